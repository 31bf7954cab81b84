//! The Word Lists page of the preferences.

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::edits_group::EditsGroup;
use super::languages_group::LanguagesGroup;
use super::list_row::{WordListRow, store};
use crate::background::on_worker;
use crate::ui::support::lexicon::{HINTS_KEY, MINIMUM_KEY, lexicon, sources};
use crate::ui::support::prompts;
use crate::ui::support::settings::settings;
use crate::ui::support::template_widget;
use crate::words::sources::Source;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/word_lists/lists_page.ui")]
    pub struct WordListsPage {
        #[template_child]
        pub lists: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub minimum: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub hints: TemplateChild<gtk::Switch>,
    }

    impl ObjectImpl for WordListsPage {
        fn constructed(&self) {
            self.parent_constructed();
            settings()
                .bind(MINIMUM_KEY, &*self.minimum, "value")
                .build();
            settings().bind(HINTS_KEY, &*self.hints, "active").build();
            lexicon().watch(&*self.obj(), super::WordListsPage::refresh);
            self.obj().connect_map(super::WordListsPage::refresh);
        }
    }

    impl WidgetImpl for WordListsPage {}
}

template_widget! {
    pub struct WordListsPage: PreferencesPage, named "PuzzleWordListsPage",
    holds [EditsGroup, LanguagesGroup],
    with bind_template_instance_callbacks
}

#[gtk::template_callbacks]
impl WordListsPage {
    fn refresh(&self) {
        let (lists, count) = (&self.imp().lists, sources().len() as i32);
        while let Some(row) = lists.row_at_index(count) {
            lists.remove(&row);
        }
        for index in 0..count {
            let row = lists.row_at_index(index).and_downcast().unwrap_or_else(|| {
                let row: WordListRow = glib::Object::new();
                lists.append(&row);
                row
            });
            row.refresh();
        }
    }

    /// A new list comes first, as one's own scores usually should.
    #[template_callback]
    async fn add_list(&self) {
        let suffixes = ["dict", "txt", "csv", "tsv", "lst", "dic"];
        let Some(path) =
            prompts::choose_to_open(self, &tr!("Add a Word List"), &tr!("Word Lists"), &suffixes)
                .await
        else {
            return;
        };
        let source = Source::file(&path);
        match on_worker(move || source.read().map(|_| source)).await {
            Ok(source) => store(self.upcast_ref(), |sources| {
                let known = sources.iter().position(|other| other.path == source.path);
                let source = known.map_or(source, |known| sources.remove(known));
                sources.insert(
                    0,
                    Source {
                        enabled: true,
                        ..source
                    },
                );
            }),
            Err(error) => prompts::tell(self, &tr!("The List Was Not Added"), &error),
        }
    }
}
