//! The crossword editor: the grid, beside the panel of one of four stages.
//!
//! The page holds the stages, the `review` and the `words` panel, and hands each the [`Workbench`],
//! their only tie to the session and to one another. `commands` lists the actions and their keys.
//! What any of them does to the crossword is decided in [`crate::interaction::editor`].

mod clue_editor;
mod clue_help;
mod clue_tray;
mod clues_stage;
mod commands;
mod fields;
mod grid_stage;
mod link_bar;
mod metadata_stage;
mod new_puzzle;
mod review;
mod rich_field;
mod row_widgets;
mod size_rows;
mod style_stage;
mod vocabulary_rows;
pub mod words;
pub mod workbench;

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

pub use commands::{ACTIONS, GRID_ACTIONS};
pub use new_puzzle::choose_new_crossword;

use crate::document::{Document, Purpose};
use crate::interaction::editor::{Editing, Move, Request};
use crate::interaction::input::{Input, Modifiers};
use crate::puzzle::{Crossword, PuzzleId};
use crate::stack::{ChangeType, Stage};
use crate::ui::pages::editor::review::ReviewPanel;
use crate::ui::pages::page::{Header, Page};
use crate::ui::support::template_widget;
use crate::ui::support::window::{InWindow, Packed, WindowRequest};
use crate::ui::widgets::grid_view::GridView;
use crate::ui::widgets::split::Split;
use clues_stage::CluesStage;
use grid_stage::GridStage;
use metadata_stage::MetadataStage;
use style_stage::StyleStage;
use workbench::Workbench;

/// The pages of the template's view stack.
const STAGES: [(Stage, &str); 4] = [
    (Stage::Grid, "grid"),
    (Stage::Clues, "clues"),
    (Stage::Style, "style"),
    (Stage::Metadata, "metadata"),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/editor.ui")]
    pub struct Editor {
        #[template_child]
        pub grid: TemplateChild<GridView>,
        #[template_child]
        pub status: TemplateChild<adw::Bin>,
        #[template_child]
        pub side: TemplateChild<gtk::Stack>,
        #[template_child]
        pub stages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub grid_stage: TemplateChild<GridStage>,
        #[template_child]
        pub clues_stage: TemplateChild<CluesStage>,
        #[template_child]
        pub style_stage: TemplateChild<StyleStage>,
        #[template_child]
        pub metadata_stage: TemplateChild<MetadataStage>,
        #[template_child]
        pub switcher: TemplateChild<adw::ViewSwitcher>,
        #[template_child]
        pub switcher_bar: TemplateChild<adw::ViewSwitcherBar>,
        #[template_child]
        pub test_solve: TemplateChild<gtk::Button>,
        #[template_child]
        pub menu: TemplateChild<gio::MenuModel>,
        #[template_child]
        pub cell_menu: TemplateChild<gio::MenuModel>,
        pub bench: OnceCell<Workbench>,
        pub moving: RefCell<Option<Move>>,
    }

    impl ObjectImpl for Editor {}
    impl WidgetImpl for Editor {}
}

template_widget! {
    pub struct Editor: Box, named "PuzzleEditor",
    holds [Split, GridView, GridStage, CluesStage, StyleStage, MetadataStage]
}

impl Editor {
    pub fn new(document: &Document, crossword: Crossword) -> Self {
        let editor: Self = glib::Object::new();
        let imp = editor.imp();
        let bench = imp
            .bench
            .get_or_init(|| Workbench::new(&document.stack(), crossword, &imp.grid));
        imp.grid_stage.attach(bench);
        imp.clues_stage.attach(bench);
        imp.clues_stage.imp().help.set_document(document);
        imp.style_stage.attach(bench);
        imp.metadata_stage.attach(bench);
        imp.grid.connect_input(clone!(
            #[weak]
            editor,
            move |input| editor.take_input(input)
        ));
        imp.stages.connect_visible_child_name_notify(clone!(
            #[weak]
            editor,
            move |stages| {
                let name = stages.visible_child_name();
                let shown = STAGES
                    .iter()
                    .find(|(_, page)| name.as_deref() == Some(page));
                if let Some(&(stage, _)) =
                    shown.filter(|(stage, _)| *stage != editor.bench().stage())
                {
                    editor.enter_stage(stage);
                }
            }
        ));
        // The tab of the stage that the review covers is already pressed, so it sends no signal.
        for switcher in [
            imp.switcher.upcast_ref::<gtk::Widget>(),
            imp.switcher_bar.upcast_ref(),
        ] {
            let click = gtk::GestureClick::new();
            click.set_propagation_phase(gtk::PropagationPhase::Capture);
            click.connect_pressed(clone!(
                #[weak]
                editor,
                move |_, _, _, _| editor.show_stage()
            ));
            switcher.add_controller(click);
        }
        bench.connect_shown_stage_notify(clone!(
            #[weak]
            editor,
            move |_| editor.show_stage()
        ));
        let status_line = ReviewPanel::attach(bench, &imp.side, imp.stages.upcast_ref());
        imp.status.set_child(Some(&status_line));
        bench
            .session()
            .listen(&editor, ChangeType::CONTENT, Self::refresh_actions);
        bench.watch(&editor, ChangeType::ALL, Self::offer_edges);
        editor
    }

    pub fn bench(&self) -> &Workbench {
        self.imp()
            .bench
            .get()
            .expect("an editor is made with its workbench")
    }

    /// All windows share the word lists, which are spelled for the one in front.
    fn follow_language(&self) {
        let spell = |editor: &Self| {
            crate::ui::support::lexicon::lexicon().spell_in(editor.bench().crossword().language())
        };
        spell(self);
        self.bench()
            .session()
            .listen(self, &[crate::stack::ChangeType::Puzzle], spell);
        let focus = gtk::EventControllerFocus::new();
        focus.connect_enter(glib::clone!(
            #[weak(rename_to = editor)]
            self,
            move |_| spell(&editor)
        ));
        self.add_controller(focus);
    }

    fn offer_edges(&self) {
        let bench = self.bench();
        let editing = Editing {
            crossword: &bench.crossword(),
            view: &bench.view(),
        };
        let offered = bench.stage() == Stage::Grid && editing.takes_edges();
        self.imp().grid.set_takes_edges(offered);
    }

    fn take_input(&self, input: Input) {
        if self.imp().clues_stage.link_bar().take_input(&input) {
            return;
        }
        let opens_menu = matches!(input, Input::SecondaryClick(_));
        let is_plain_click = matches!(input, Input::Click(_, held) if held == Modifiers::default());
        let inputs = match input {
            Input::Text(text) => {
                let letters = self.bench().crossword().language().typed(&text, |_| false);
                letters.into_iter().map(Input::Text).collect()
            }
            other => vec![other],
        };
        for input in inputs {
            match Request::of(&input, &self.bench().view()) {
                Some(request) => self.grant(request),
                None => {
                    _ = self.bench().act(|editing| {
                        editing.input(&input, crate::ui::support::settings::key_habits())
                    })
                }
            }
        }
        if opens_menu {
            self.imp().grid.pop_up(&*self.imp().cell_menu);
        }
        // Whoever clicks an entry while writing clues goes on to type a clue, not over the answer.
        if is_plain_click && self.imp().clues_stage.is_mapped() {
            self.imp().clues_stage.focus_current_clue();
        }
    }

    /// As the user does it, which also moves the focus.
    fn enter_stage(&self, stage: Stage) {
        self.imp().grid.finish_editing(true);
        self.bench().stack().end_typing();
        self.imp().grid.grab_focus();
        self.bench().session().set_stage(stage);
        match stage {
            Stage::Clues => self.imp().clues_stage.focus_clue(),
            Stage::Metadata => self.imp().metadata_stage.focus_title(),
            _ => {}
        }
    }

    fn show_stage(&self) {
        let (imp, stage) = (self.imp(), self.bench().stage());
        // A panel that is about to be hidden must not take the focus with it.
        if imp.side.focus_child().is_some() {
            imp.grid.grab_focus();
        }
        if let Some((_, name)) = STAGES.iter().find(|(known, _)| *known == stage) {
            imp.stages.set_visible_child_name(name);
        }
        imp.side.set_visible_child(&*imp.stages);
    }

    fn test_solve(&self) {
        self.finish_editing();
        let mut draft = self.bench().crossword().with_id(PuzzleId::fresh());
        draft.clear_guesses();
        self.request(WindowRequest::Start(
            Packed::new(draft),
            Purpose::Play,
            None,
        ));
    }
}

impl Page for Editor {
    fn widget(&self) -> gtk::Widget {
        self.clone().upcast()
    }

    fn grid(&self) -> GridView {
        self.imp().grid.get()
    }

    fn header(&self) -> Header {
        let imp = self.imp();
        Header {
            end: Some(imp.test_solve.get().upcast()),
            menu: Some(imp.menu.get()),
        }
    }

    fn actions(&self) -> Vec<gio::Action> {
        [
            ACTIONS.bind(self),
            GRID_ACTIONS.bind(self),
            self.imp().grid_stage.word_actions(),
            vec![self.symmetry_action()],
        ]
        .concat()
    }

    fn part(&self) -> Option<String> {
        let stages = &self.imp().stages;
        Some(stages.page(&stages.visible_child()?).title()?.into())
    }

    fn finish_editing(&self) {
        self.imp().grid.finish_editing(true);
        self.imp().grid_stage.keep_phrase();
    }

    fn shown(&self) {
        let imp = self.imp();
        self.follow_language();
        self.refresh_actions();
        self.bench().redraw();
        imp.grid.grab_focus();
        self.bench().start();
    }
}
