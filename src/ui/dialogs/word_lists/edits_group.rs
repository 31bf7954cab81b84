//! The user's bans, scores and additions, in the preferences.

use std::path::Path;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::editing::{edit, rescore};
use crate::background::on_worker;
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::prompts;
use crate::ui::support::template_widget;
use crate::ui::support::toast::toast;
use crate::ui::widgets::rows::{icon_button, remove_all};
use crate::words::edits::{Edit, WordEdits};
use crate::words::{Accents, grid_form};

const MOST_SHOWN: usize = 20;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/word_lists/edits_group.ui")]
    pub struct EditsGroup {
        #[template_child]
        pub filter: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub note: TemplateChild<gtk::Label>,
        #[template_child]
        pub export: TemplateChild<gtk::Button>,
    }

    impl ObjectImpl for EditsGroup {
        fn constructed(&self) {
            self.parent_constructed();
            lexicon().on_load(&*self.obj(), super::EditsGroup::refresh);
            self.obj().connect_map(super::EditsGroup::refresh);
        }
    }

    impl WidgetImpl for EditsGroup {}
}

template_widget! {
    pub struct EditsGroup: PreferencesGroup, named "PuzzleWordEdits",
    with bind_template_instance_callbacks
}

#[gtk::template_callbacks]
impl EditsGroup {
    #[template_callback]
    fn refresh(&self) {
        let (imp, collection) = (self.imp(), lexicon().collection());
        let edits = collection.as_ref().map(|collection| &collection.edits);
        let all = Vec::from_iter(edits.into_iter().flatten().flat_map(WordEdits::iter));
        let wanted = grid_form(&imp.filter.text(), Accents::Fold);
        let is_wanted =
            |(word, _): &&(&str, Edit)| grid_form(word, Accents::Fold).contains(&wanted);
        let found = Vec::from_iter(all.iter().filter(is_wanted));

        let had_focus = imp.list.focus_child().is_some();
        remove_all(&imp.list);
        for &&(word, edit) in found.iter().take(MOST_SHOWN) {
            imp.list.append(&row(word, edit));
        }
        imp.list.set_visible(!found.is_empty());
        if had_focus {
            imp.list.child_focus(gtk::DirectionType::TabForward);
        }
        imp.filter
            .set_visible(all.len() > MOST_SHOWN || !wanted.is_empty());
        imp.export.set_sensitive(!all.is_empty());
        let note = match (edits, found.len().saturating_sub(MOST_SHOWN)) {
            (Some(Err(error)), _) => error.to_string(),
            (Some(_), _) if all.is_empty() => tr!("Words that you ban, rescore or add appear here"),
            (Some(_), _) if found.is_empty() => tr!("No word matches"),
            (_, 0) => String::new(),
            (_, more) => trn!("and {n} more", "and {n} more", more),
        };
        imp.note.set_visible(!note.is_empty());
        imp.note.set_text(&note);
    }

    #[template_callback]
    fn add_word(&self) {
        if let Some(window) = self.root() {
            glib::spawn_future_local(rescore(window.upcast(), None));
        }
    }

    #[template_callback]
    async fn export(&self) {
        let name = tr!("My Words") + ".dict";
        let Some(path) =
            prompts::choose_to_save(self, &tr!("Export Your Edits"), Path::new(&name)).await
        else {
            return;
        };
        match on_worker(move || WordEdits::of_user()?.export(&path)).await {
            Ok(()) => {
                let toast = toast(&tr!("Exported. Banned words have the score 0."));
                if let Some(window) = self.root().and_downcast::<adw::PreferencesWindow>() {
                    window.add_toast(toast);
                }
            }
            Err(error) => prompts::tell(self, &tr!("Your Edits Were Not Exported"), &error),
        }
    }
}

fn row(word: &str, change: Edit) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .use_markup(false)
        .title_lines(crate::ui::widgets::rows::row_lines(word, 1))
        .build();
    row.set_title(&word.to_uppercase());
    let state = gtk::Label::new(Some(&match change {
        Edit::Ban => tr!("Banned"),
        Edit::Score(score) => tr!("Scores {score}", score = score),
    }));
    state.add_css_class("dim-label");
    row.add_suffix(&state);
    let name = tr!("Forget the Edit of {word}", word = word.to_uppercase());
    let forget = icon_button("user-trash-symbolic", &name, &name);
    let word = word.to_owned();
    forget.connect_clicked(move |button| {
        if let Some(window) = button.root() {
            glib::spawn_future_local(edit(window.upcast(), word.clone(), None));
        }
    });
    row.add_suffix(&forget);
    row
}
