//! What a word means: a few lines under a list, or every sense in a dialog.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::markup_escape_text as escaped;

use crate::background::on_worker;
use crate::interaction::words::Offer;
use crate::ui::support::prompts;
use crate::ui::support::set_accessible_name;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::widgets::split::Split;
use crate::words::definitions::{Definition as Sense, Dictionary};
use crate::words::family;

const SENSES_IN_BRIEF: usize = 4;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/words/definition.ui")]
    pub struct Definition {
        #[template_child]
        pub text: TemplateChild<gtk::Inscription>,
        pub dictionary: OnceCell<Dictionary>,
        /// The form that is shown, and whether for a family-safe puzzle.
        pub form: RefCell<Option<(String, bool)>>,
        pub lookup: Task,
    }

    impl ObjectImpl for Definition {}
    impl WidgetImpl for Definition {}
}

template_widget! {
    pub struct Definition: Box, named "PuzzleDefinition"
}

impl Definition {
    /// It is shown where a dictionary is installed, unless a narrow window needs the room.
    pub fn attach(&self) {
        let Some((dictionary, split)) =
            Dictionary::installed().zip(self.ancestor(Split::static_type()))
        else {
            return self.set_visible(false);
        };
        self.imp().dictionary.get_or_init(|| dictionary);
        split
            .bind_property("narrow", self, "visible")
            .invert_boolean()
            .sync_create()
            .build();
        self.say_nothing();
    }

    pub fn display(&self, word: Option<&Offer>) {
        let imp = self.imp();
        let family_safe = is_family_safe(self.upcast_ref());
        let form = word.map(|word| (word.form.clone(), family_safe));
        if imp.form.replace(form.clone()) == form {
            return;
        }
        let Some((word, dictionary)) = word.cloned().zip(imp.dictionary.get().cloned()) else {
            imp.lookup.cancel();
            return self.say_nothing();
        };
        imp.lookup.run(
            self,
            move |_| look_up(&dictionary, &word, family_safe).map(|senses| brief(&senses)),
            |definition, found| match found {
                Ok(markup) => definition.say(&markup, false),
                Err(why) => definition.say(&escaped(&why), true),
            },
        );
    }

    fn say_nothing(&self) {
        self.say(
            &escaped(&tr!("Point at a word to see what it means.")),
            true,
        );
    }

    fn say(&self, markup: &str, dim: bool) {
        let text = &*self.imp().text;
        text.set_markup(Some(markup));
        set_accessible_name(text, &text.text().unwrap_or_default());
        if dim {
            text.add_css_class("dim-label")
        } else {
            text.remove_css_class("dim-label")
        }
    }
}

/// Whether the puzzle of the panel that holds this widget is.
pub fn is_family_safe(widget: &gtk::Widget) -> bool {
    let panel = widget.ancestor(super::WordsPanel::static_type());
    let bench = (panel.and_downcast::<super::WordsPanel>())
        .and_then(|panel| panel.imp().bench.get().cloned());
    bench.is_some_and(|bench| bench.crossword().details().vocabulary.family_safe)
}

/// At least one sense, or else a sentence that says why not.
fn look_up(dictionary: &Dictionary, word: &Offer, family_safe: bool) -> Result<Vec<Sense>, String> {
    match dictionary.define(&word.form) {
        Ok(senses) if senses.is_empty() => Err(tr!(
            "WordNet does not define “{word}”.",
            word = word.title()
        )),
        Ok(mut senses) if family_safe => {
            family::keep_decent(&mut senses);
            match senses.is_empty() {
                true => Err(tr!(
                    "{word} has no family-safe definition.",
                    word = word.title()
                )),
                false => Ok(senses),
            }
        }
        senses => senses.map_err(|error| error.to_string()),
    }
}

fn by_headword(senses: &[Sense]) -> impl Iterator<Item = (String, &[Sense])> {
    let groups = senses.chunk_by(|a, b| (&a.headword, a.part) == (&b.headword, b.part));
    groups.map(|group| {
        let (headword, part) = (escaped(&group[0].headword), escaped(&group[0].part.label()));
        (format!("<b>{headword}</b> <i>{part}</i>"), group)
    })
}

fn brief(senses: &[Sense]) -> String {
    let groups =
        by_headword(&senses[..senses.len().min(SENSES_IN_BRIEF)]).map(|(heading, group)| {
            let meanings = Vec::from_iter(group.iter().map(|sense| sense.meaning.as_str()));
            format!("{heading} {}", escaped(&meanings.join(" · ")))
        });
    Vec::from_iter(groups).join(" · ")
}

fn in_full(senses: &[Sense]) -> String {
    let groups = by_headword(senses).map(|(mut markup, group)| {
        for (number, sense) in (1..).zip(group) {
            markup += &format!("\n{number}. {}", escaped(&sense.meaning));
            if !sense.synonyms.is_empty() {
                markup += &format!(" — <i>{}</i>", escaped(&sense.synonyms.join(", ")));
            }
        }
        markup
    });
    Vec::from_iter(groups).join("\n\n")
}

pub async fn present(parent: gtk::Widget, word: Offer, family_safe: bool) {
    let title = word.title();
    let Some(dictionary) = Dictionary::installed() else {
        return prompts::tell(
            &parent,
            &title,
            &tr!("Definitions need WordNet. Install the wordnet-base package."),
        );
    };
    match on_worker(move || look_up(&dictionary, &word, family_safe)).await {
        Ok(senses) => {
            prompts::tell_at_length(&parent, &title, &tr!("From WordNet"), &in_full(&senses))
        }
        Err(why) => prompts::tell(&parent, &title, &why),
    }
}
