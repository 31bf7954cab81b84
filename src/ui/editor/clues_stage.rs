//! The Clues stage's panel: the lists, in which the current entry's clue is edited, and the tray.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::clue_editor::ClueEditor;
use super::clue_row::{self, ClueRow};
use super::clue_tray::ClueTray;
use super::fields;
use super::workbench::{Panel, PanelPlace, Workbench};
use crate::interaction::editor::{ClueRows, View};
use crate::puzzle::Crossword;
use crate::puzzle::crossword::Row;
use crate::stack::Stage;
use crate::ui::page::InWindow;

/// A huge grid's rows are made a batch at a time, so that the window stays responsive.
const ROWS_AT_ONCE: usize = 250;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/editor/clues_stage.ui")]
    pub struct CluesStage {
        #[template_child]
        pub progress: TemplateChild<gtk::Label>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub tray: TemplateChild<ClueTray>,
        #[template_child]
        pub editor: TemplateChild<ClueEditor>,
        pub bench: OnceCell<Workbench>,
        /// The puzzle that the rows show, once all of them are made.
        pub listed: RefCell<Option<Crossword>>,
        pub rows: RefCell<ClueRows>,
        pub widgets: RefCell<Vec<ClueRow>>,
        pub current: Cell<Option<usize>>,
        /// A row that the cursor cannot stand for, since it has no cells or shares them, and the view it was chosen in.
        pub chosen: RefCell<Option<(usize, View)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CluesStage {
        const NAME: &str = "PuzzleCluesStage";
        type Type = super::CluesStage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            ClueEditor::ensure_type();
            ClueTray::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CluesStage {}
    impl WidgetImpl for CluesStage {}
    impl BoxImpl for CluesStage {}
}

glib::wrapper! {
    pub struct CluesStage(ObjectSubclass<imp::CluesStage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl CluesStage {
    pub fn attach(&self, bench: &Workbench) {
        self.imp().bench.get_or_init(|| bench.clone());
        self.imp().editor.attach(
            bench,
            clone!(
                #[weak(rename_to = stage)]
                self,
                move |backwards| {
                    stage.go_on(backwards, |_| true);
                }
            ),
        );
        self.imp().list.set_header_func(clone!(
            #[weak(rename_to = stage)]
            self,
            move |row, _| {
                let rows = stage.imp().rows.borrow();
                let heading = rows
                    .headings
                    .iter()
                    .find(|(first, _)| Ok(*first) == usize::try_from(row.index()));
                clue_row::set_heading(row, heading.map(|(_, heading)| heading.as_str()));
            }
        ));
        bench.set_panel(Stage::Clues, self);
        bench.watch(self, Self::refresh);
    }

    /// Gives the focus to the current entry's clue, or to the first if the cursor is in no entry.
    pub fn focus_clue(&self) {
        if self.imp().current.get().is_some() {
            self.imp().editor.focus_text();
        } else {
            self.go_on(false, |_| true);
        }
    }

    pub fn next_unwritten(&self) {
        if !self.go_on(false, |row| !row.is_written()) {
            self.toast(&tr!("Every clue is written"));
        }
    }

    pub fn link(&self) {
        self.imp()
            .current
            .get()
            .inspect(|_| self.imp().editor.link());
    }

    fn go_on(&self, backwards: bool, wanted: impl Fn(&Row) -> bool) -> bool {
        let next = self
            .imp()
            .rows
            .borrow()
            .next(self.imp().current.get(), backwards, wanted);
        next.inspect(|&index| self.edit_row(index)).is_some()
    }

    #[template_callback]
    fn choose_row(&self, row: &gtk::ListBoxRow) {
        usize::try_from(row.index())
            .ok()
            .inspect(|&index| self.edit_row(index));
    }

    fn edit_row(&self, index: usize) {
        let imp = self.imp();
        let Some((bench, row)) = imp
            .bench
            .get()
            .zip(imp.rows.borrow().rows.get(index).cloned())
        else {
            return;
        };
        bench.stack().end_typing();
        bench.jump_to(
            &row.entry
                .map_or_else(|| row.cells.clone(), |entry| entry.cells().collect()),
        );
        if imp.current.get() != Some(index) && row.clue.is_some() {
            imp.chosen.replace(Some((index, bench.view())));
            self.refresh();
        }
        imp.editor.focus_text();
    }

    fn refresh(&self) {
        let imp = self.imp();
        let Some(bench) = imp
            .bench
            .get()
            .filter(|bench| bench.stage() == Stage::Clues)
        else {
            return;
        };
        let (crossword, view) = (bench.crossword(), bench.view());
        let had_focus = imp.editor.focus_child().is_some();
        let is_listed = imp.listed.borrow().as_ref() == Some(&crossword);
        if !is_listed {
            imp.rows.replace(ClueRows::of(&crossword));
        }
        imp.chosen.borrow_mut().take_if(|(index, chosen_in)| {
            *chosen_in != view || *index >= imp.rows.borrow().rows.len()
        });
        let chosen = imp.chosen.borrow().as_ref().map(|(index, _)| *index);
        let current = chosen.or_else(|| imp.rows.borrow().current(&view, &crossword));
        let moved = imp.current.replace(current) != current;
        if moved {
            self.lift_editor(bench);
        }
        if !is_listed {
            self.list_rows(&crossword, current.unwrap_or(0));
            imp.tray.show_clues(bench, &crossword.clues().tray);
        }
        let Some(index) = current else { return };
        imp.editor
            .show_row(&imp.rows.borrow().rows[index], &crossword);
        if moved {
            imp.widgets.borrow()[index].take_editor(&*imp.editor);
            if had_focus {
                imp.editor.focus_text();
            }
            self.scroll_to_current();
        }
    }

    fn lift_editor(&self, bench: &Workbench) {
        let imp = self.imp();
        if imp.editor.focus_child().is_some() {
            bench.grid().grab_focus();
        }
        imp.widgets
            .borrow()
            .iter()
            .filter(|row| row.holds(&*imp.editor))
            .for_each(|row| row.give_up_editor(&*imp.editor));
    }

    fn list_rows(&self, crossword: &Crossword, needed: usize) {
        let imp = self.imp();
        let (rows, mut widgets) = (imp.rows.borrow(), imp.widgets.borrow_mut());
        let count = rows
            .rows
            .len()
            .min((widgets.len() + ROWS_AT_ONCE).max(needed + 1));
        let kept = count.min(widgets.len());
        for spare in widgets.drain(kept..) {
            imp.list.remove(&spare.widget);
        }
        widgets.resize_with(count, || {
            let row = ClueRow::new();
            imp.list.append(&row.widget);
            row
        });
        widgets
            .iter()
            .zip(&rows.rows)
            .for_each(|(widget, row)| widget.show(row, crossword));
        imp.list.invalidate_headers();
        let (written, total) = rows.progress();
        imp.progress.set_text(&trn!(
            "{written} of {n} clue written",
            "{written} of {n} clues written",
            total,
            written = written
        ));

        imp.listed
            .replace((count == rows.rows.len()).then(|| crossword.clone()));
        if count < rows.rows.len() {
            glib::idle_add_local_once(clone!(
                #[weak(rename_to = stage)]
                self,
                move || stage.refresh()
            ));
        }
    }

    /// The row has just grown, and its text field learns its height a frame late.
    fn scroll_to_current(&self) {
        let frames_left = Cell::new(3);
        self.add_tick_callback(move |stage, _| {
            let imp = stage.imp();
            let row = imp
                .current
                .get()
                .and_then(|index| imp.list.row_at_index(index as i32));
            if let Some(bounds) = row.and_then(|row| row.compute_bounds(&*imp.list)) {
                let (top, context) = (f64::from(bounds.y()), 44.0);
                let adjustment = imp.scroller.vadjustment();
                let context = if adjustment.page_size() > f64::from(bounds.height()) + 2.0 * context
                {
                    context
                } else {
                    0.0
                };
                adjustment.clamp_page(top - context, top + f64::from(bounds.height()) + context);
            }
            frames_left.set(frames_left.get() - 1);
            (frames_left.get() > 0).into()
        });
    }
}

impl Panel for CluesStage {
    fn place(&self) -> PanelPlace {
        fields::place(&self.imp().scroller, &self.imp().editor.fields())
    }

    fn return_to(&self, place: &PanelPlace) {
        let imp = self.imp();
        if imp.current.get().is_none() {
            return;
        }
        if place.field.is_some_and(|(field, _)| field > 1) {
            imp.editor.show_extras();
        }
        fields::return_to(place, &imp.scroller, &imp.editor.fields());
        self.scroll_to_current();
    }
}
