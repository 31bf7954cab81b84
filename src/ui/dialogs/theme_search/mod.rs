//! Find Theme Entries: a window beside the puzzle for the searches that a theme starts from.

mod results;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::i18n::translate;
use crate::log::OrLog;
use crate::ui::compat::children::remove_children;
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::task::Task;
use crate::ui::support::{set_accessible_name, template_widget};
use crate::words::search::{Kind, Query, SearchError};
use results::{Entry, Line};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Pattern,
    Hidden,
    Add,
    Drop,
    Swap,
    Anagram,
    Regex,
}

/// Each with its name, and what to type.
const WAYS: [(Way, &str, &str); 7] = [
    (
        Way::Pattern,
        translatable!("Pattern"),
        translatable!(
            "Type a pattern such as *(CAT|DOG)*\n\n? is any letter, and * any number of them\n@ is a vowel, and # a consonant\n[JQ] is J or Q, and [^JQ] neither"
        ),
    ),
    (
        Way::Hidden,
        translatable!("Hidden Across Words"),
        translatable!(
            "Type a word to find the phrases that hide it, as “human touch” hides ANT. Try several at once with (ANT|BEE)."
        ),
    ),
    (
        Way::Add,
        translatable!("Add Letters"),
        translatable!(
            "Type letters to find the entries that become others when they are added. ? is any letter."
        ),
    ),
    (
        Way::Drop,
        translatable!("Drop Letters"),
        translatable!(
            "Type letters to find the entries that become others when they are dropped. ? is any letter."
        ),
    ),
    (
        Way::Swap,
        translatable!("Swap Letters"),
        translatable!(
            "Type the old letters and the new, to find the entries that the swap turns into others."
        ),
    ),
    (
        Way::Anagram,
        translatable!("Anagram"),
        translatable!(
            "Type letters to find the entries that have them in any order. ? and * add others."
        ),
    ),
    (
        Way::Regex,
        translatable!("Regular Expression"),
        translatable!("Type an expression such as ^CAT.+S$. It sees only an entry’s letters."),
    ),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/theme_search/dialog.ui")]
    pub struct ThemeSearch {
        #[template_child]
        pub kind: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub lengths: TemplateChild<gtk::Entry>,
        #[template_child]
        pub search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub replacement: TemplateChild<gtk::Entry>,
        #[template_child]
        pub phrases: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub grouped: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub list: TemplateChild<gtk::Box>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub use_them: TemplateChild<gtk::Button>,
        #[template_child]
        pub clear: TemplateChild<gtk::Button>,
        /// They stay chosen from one search to the next.
        pub chosen: RefCell<Vec<Entry>>,
        pub more: Cell<u32>,
        pub searching: Task,
    }

    impl ObjectImpl for ThemeSearch {}
    impl WidgetImpl for ThemeSearch {}
    impl WindowImpl for ThemeSearch {}
}

template_widget! {
    pub struct ThemeSearch: Window, named "PuzzleThemeSearch",
    with bind_template_instance_callbacks
}

pub fn present(window: &impl IsA<gtk::Window>) {
    let mut open = (gtk::Window::list_toplevels().into_iter())
        .filter_map(|other| other.downcast::<ThemeSearch>().ok());
    if let Some(dialog) =
        open.find(|dialog| dialog.transient_for().as_ref() == Some(window.as_ref()))
    {
        return dialog.present();
    }
    let dialog: ThemeSearch = glib::Object::builder()
        .property("transient-for", window.as_ref())
        .build();
    let names = gtk::StringList::from_iter(WAYS.iter().map(|(_, name, _)| translate(name)));
    dialog.imp().kind.set_model(Some(&names));
    lexicon().on_load(&dialog, ThemeSearch::search);
    dialog.show_chosen();
    dialog.search();
    dialog.imp().search.grab_focus();
    dialog.present();
}

#[gtk::template_callbacks]
impl ThemeSearch {
    #[template_callback]
    fn leave(&self) {
        self.close();
    }

    #[template_callback]
    fn search_afresh(&self) {
        self.imp().more.set(0);
        self.search();
    }

    /// `None` until enough is typed.
    fn query(&self, way: Way) -> Result<Option<Query>, SearchError> {
        let imp = self.imp();
        let (text, new) = (imp.search.text(), imp.replacement.text());
        let pairs = |from: &str, to: &str| {
            let (from, to) = (from.to_owned(), to.to_owned());
            Query::new(Kind::Pairs { from, to }, "*")
        };
        let mut query = match way {
            _ if text.trim().is_empty() => return Ok(None),
            Way::Swap if new.trim().is_empty() => return Ok(None),
            Way::Swap => pairs(&text, &new),
            Way::Add => pairs("", &text),
            Way::Drop => pairs(&text, ""),
            Way::Pattern => Query::new(Kind::Pattern, &text),
            Way::Hidden => Query::new(Kind::Hidden, &text),
            Way::Anagram => Query::new(Kind::Anagram, &text),
            Way::Regex => Query::new(Kind::Regex, text.trim()),
        };
        query.lengths = imp.lengths.text().parse()?;
        query.only_phrases = imp.phrases.is_active();
        Ok(Some(query))
    }

    fn search(&self) {
        let imp = self.imp();
        let (way, _, hint) = *WAYS.get(imp.kind.selected() as usize).unwrap_or(&WAYS[0]);
        imp.replacement.set_visible(way == Way::Swap);
        imp.searching.cancel();
        let note = match (self.query(way), lexicon().collection()) {
            (Ok(None), _) => translate(hint),
            (Err(error), _) => error.to_string(),
            (_, None) => tr!("Reading the word lists…"),
            (Ok(Some(query)), Some(collection)) => {
                let (is_grouped, more) = (imp.grouped.is_active(), imp.more.get());
                let work = move |_: &_| results::lines(&collection.index, &query, is_grouped, more);
                return imp.searching.run(self, work, Self::display);
            }
        };
        self.display(vec![Line::Note(note)]);
    }

    fn display(&self, lines: Vec<Line>) {
        let imp = self.imp();
        if imp.list.focus_child().is_some() {
            imp.search.grab_focus();
        }
        remove_children(&*imp.list);
        lines
            .into_iter()
            .for_each(|line| imp.list.append(&self.row(line)));
        if imp.more.get() == 0 {
            imp.scroller.vadjustment().set_value(0.0);
        }
    }

    fn row(&self, line: Line) -> gtk::Widget {
        let label = |text: &str, class: &str| {
            let label = gtk::Label::builder()
                .label(text)
                .xalign(0.0)
                .css_classes([class]);
            label
                .wrap(true)
                .wrap_mode(pango::WrapMode::WordChar)
                .margin_start(4)
                .margin_top(9)
                .margin_bottom(3)
        };
        let button = |text: String, length: Option<usize>| {
            let button = gtk::Button::builder()
                .label(text)
                .halign(gtk::Align::Start)
                .css_classes(["flat"])
                .build();
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| match length {
                    Some(length) => dialog.imp().lengths.set_text(&length.to_string()),
                    None => {
                        dialog.imp().more.update(|more| more + 1);
                        dialog.search();
                    }
                }
            ));
            button.upcast()
        };
        match line {
            Line::Note(text) => label(&text, "dim-label").build().upcast(),
            Line::Heading(text) => label(&text, "heading").build().upcast(),
            Line::Entry(entry, from) => self.entry_row(entry, from),
            Line::AllOfLength(length) => {
                button(tr!("All of Length {length}", length = length), Some(length))
            }
            Line::More => button(tr!("Show More"), None),
        }
    }

    fn entry_row(&self, entry: Entry, from: Option<String>) -> gtk::Widget {
        let text = from.map_or(entry.written.clone(), |from| {
            format!("{from} → {}", entry.written)
        });
        let label = gtk::Label::builder()
            .label(&text)
            .xalign(0.0)
            .hexpand(true)
            .margin_start(6);
        let length = gtk::Label::builder()
            .label(entry.length.to_string())
            .css_classes(["dim-label", "numeric"]);
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 12);
        content.append(
            &label
                .wrap(true)
                .wrap_mode(pango::WrapMode::WordChar)
                .build(),
        );
        content.append(&length.build());
        let check = gtk::CheckButton::builder().child(&content).build();
        check.set_active(self.imp().chosen.borrow().contains(&entry));
        let name = trn!(
            "{entry}, {n} letter",
            "{entry}, {n} letters",
            entry.length,
            entry = text
        );
        set_accessible_name(&check, &name);
        check.connect_toggled(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |check| {
                let mut chosen = dialog.imp().chosen.take();
                chosen.retain(|other| *other != entry);
                chosen.extend(check.is_active().then(|| entry.clone()));
                dialog.imp().chosen.replace(chosen);
                dialog.show_chosen();
            }
        ));
        check.upcast()
    }

    fn show_chosen(&self) {
        let (imp, chosen) = (self.imp(), self.imp().chosen.borrow());
        let lengths = Vec::from_iter(chosen.iter().map(|entry| entry.length.to_string()));
        imp.summary.set_text(&match chosen.len() {
            0 => tr!("Tick the entries to use"),
            count => trn!(
                "{n} chosen: {lengths}",
                "{n} chosen: {lengths}",
                count,
                lengths = lengths.join(", ")
            ),
        });
        imp.summary.set_tooltip_text(Some(&self.chosen_text()));
        imp.use_them.set_sensitive(!chosen.is_empty());
        imp.clear.set_visible(!chosen.is_empty());
    }

    fn chosen_text(&self) -> String {
        let chosen = self.imp().chosen.borrow();
        Vec::from_iter(chosen.iter().map(|entry| entry.written.as_str())).join("\n")
    }

    #[template_callback]
    fn clear_chosen(&self) {
        self.imp().search.grab_focus();
        self.imp().chosen.take();
        self.show_chosen();
        self.search();
    }

    #[template_callback]
    fn use_chosen(&self) {
        let (window, text) = (self.transient_for(), self.chosen_text());
        self.close();
        if let Some(window) = window {
            let started = window.activate_action("win.new-from-entries", Some(&text.to_variant()));
            started.or_log("start a crossword from a theme");
        }
    }
}
