//! The Grid stage's panel: the tools that shape the grid, the current entry, and words for it.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::workbench::Workbench;
use crate::interaction::editor::Command;
use crate::puzzle::crossword::Entry;
use crate::ui::words::WordsPanel;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/editor/grid_stage.ui")]
    pub struct GridStage {
        #[template_child]
        pub tools: TemplateChild<gtk::Box>,
        #[template_child]
        pub separator: TemplateChild<gtk::Separator>,
        #[template_child]
        pub entry_bar: TemplateChild<gtk::Box>,
        #[template_child]
        pub entry_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub phrase: TemplateChild<gtk::Entry>,
        #[template_child]
        pub lock: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub words: TemplateChild<WordsPanel>,
        pub bench: OnceCell<Workbench>,
        /// The entry and letters for which the phrase field was last filled in.
        pub shown: RefCell<Option<(Entry, String)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GridStage {
        const NAME: &str = "PuzzleGridStage";
        type Type = super::GridStage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            WordsPanel::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for GridStage {}
    impl WidgetImpl for GridStage {}
    impl BoxImpl for GridStage {}
}

glib::wrapper! {
    pub struct GridStage(ObjectSubclass<imp::GridStage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl GridStage {
    pub fn attach(&self, bench: &Workbench) {
        self.imp().bench.get_or_init(|| bench.clone());
        bench.watch(self, Self::refresh);
        let make_room = glib::clone!(
            #[weak(rename_to = imp)]
            self.imp(),
            move |filling: bool| {
                imp.tools.set_visible(!filling);
                imp.separator.set_visible(!filling);
                imp.entry_bar.set_visible(!filling);
            }
        );
        self.imp().words.attach(bench, make_room);
    }

    pub fn word_actions(&self) -> Vec<gio::Action> {
        self.imp().words.actions()
    }

    pub fn focus_phrase(&self) {
        self.imp().phrase.grab_focus();
    }

    fn refresh(&self) {
        let imp = self.imp();
        let Some(bench) = imp.bench.get() else { return };
        let crossword = bench.crossword();
        let entry = bench.view().entry(&crossword);
        imp.entry_bar.set_sensitive(entry.is_some());
        imp.entry_name.set_text(&entry.map_or_else(
            || tr!("No entry"),
            |entry| crossword.layout().entry_name(entry),
        ));
        let locked = entry.is_some_and(|entry| crossword.layout().is_entry_locked(entry));
        imp.lock.set_active(locked);
        imp.lock.set_icon_name(if locked {
            "changes-prevent-symbolic"
        } else {
            "changes-allow-symbolic"
        });

        let shown = entry.map(|entry| (entry, crossword.answer(crossword.phrase_cells(entry))));
        if *imp.shown.borrow() != shown {
            imp.phrase
                .set_text(shown.as_ref().map_or("", |(_, letters)| letters));
            imp.shown.replace(shown);
        }
    }

    #[template_callback]
    fn enter_phrase(&self) {
        let Some(bench) = self.imp().bench.get() else {
            return;
        };
        let phrase = self.imp().phrase.text();
        let mut refused = false;
        bench.act(|editing| {
            let outcome = editing.run(Command::Phrase(phrase.into()));
            refused = matches!(outcome, crate::interaction::editor::Outcome::Refused(_));
            outcome
        });
        if !refused {
            bench.grid().grab_focus();
        }
    }

    #[template_callback]
    fn toggle_lock(&self) {
        self.imp()
            .bench
            .get()
            .inspect(|bench| bench.run(Command::ToggleLock));
    }
}
