//! The Clues stage's panel: the lists, in which the current entry's clue is edited, and the tray.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::clue_editor::ClueEditor;
use super::clue_help::ClueHelp;
use super::clue_tray::ClueTray;
use super::fields;
use super::link_bar::LinkBar;
use super::row_widgets::{self, RowWidgets};
use super::workbench::{Panel, Workbench};
use crate::interaction::editor::{ClueRows, PanelFocus, View};
use crate::puzzle::Crossword;
use crate::puzzle::crossword::Row;
use crate::stack::{ChangeType, Stage};
use crate::ui::support::later::Later;
use crate::ui::support::settings::settings;
use crate::ui::support::template_widget;
use crate::ui::support::window::InWindow;
use crate::ui::widgets::split::Split;

/// A huge grid's clues are listed a page at a time, since every row is a widget to be laid out.
const PAGE: usize = 250;
const HELP_KEY: &str = "show-clue-help";
/// The stage's share of the window while it has the help to show as well.
const SHARE_WITH_HELP: f64 = 0.62;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/clues_stage.ui")]
    pub struct CluesStage {
        #[template_child]
        pub progress: TemplateChild<gtk::Label>,
        #[template_child]
        pub next_unwritten: TemplateChild<gtk::Button>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub pager: TemplateChild<gtk::Box>,
        #[template_child]
        pub page_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub tray: TemplateChild<ClueTray>,
        #[template_child]
        pub editor: TemplateChild<ClueEditor>,
        #[template_child]
        pub help: TemplateChild<ClueHelp>,
        #[template_child]
        pub helping: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub link_bar: TemplateChild<LinkBar>,
        pub bench: OnceCell<Workbench>,
        /// The puzzle that the rows show.
        pub listed: RefCell<Option<Crossword>>,
        pub rows: RefCell<ClueRows>,
        /// A key in a clue paints its field first.
        pub listing: Later,
        /// The index of the row that the first widget shows.
        pub page_start: Cell<usize>,
        pub widgets: OnceCell<RowWidgets>,
        pub current: Cell<Option<usize>>,
        /// A row that the cursor cannot stand for, since it has no cells or shares them, and the view it was chosen in.
        pub chosen: RefCell<Option<(usize, View)>>,
    }

    impl ObjectImpl for CluesStage {}
    impl WidgetImpl for CluesStage {}
}

template_widget! {
    pub struct CluesStage: Box, named "PuzzleCluesStage",
    holds [Split, ClueHelp, ClueEditor, ClueTray, LinkBar],
    with bind_template_instance_callbacks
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
                let (rows, index) = (stage.imp().rows.borrow(), stage.index_of(row));
                let list = rows.headings.iter().rfind(|(first, _)| *first <= index);
                let heading = list.filter(|(first, _)| *first == index || row.index() == 0);
                row_widgets::set_heading(row, heading.map(|(_, heading)| heading.as_str()));
            }
        ));
        let imp = self.imp();
        imp.link_bar.attach(
            bench,
            clone!(
                #[weak(rename_to = stage)]
                self,
                move || _ = stage.focus_current_clue()
            ),
        );
        imp.editor.connect_extras_opened(clone!(
            #[weak(rename_to = stage)]
            self,
            move || stage.scroll_to_current()
        ));
        imp.help
            .attach(&imp.editor, bench.crossword().details().kind);
        settings().bind(HELP_KEY, &*imp.helping, "active").build();
        self.make_room_for_help();
        // Whether the rows show enumerations is metadata.
        bench.watch_panel(Stage::Clues, self, ChangeType::ALL, Self::refresh);
    }

    fn bench(&self) -> &Workbench {
        self.imp().bench.get().expect("`attach` sets the workbench")
    }

    fn widgets(&self) -> &RowWidgets {
        (self.imp().widgets).get_or_init(|| RowWidgets::of(&self.imp().list))
    }

    fn make_room_for_help(&self) {
        let Some(split) = self.ancestor(Split::static_type()).and_downcast::<Split>() else {
            return;
        };
        split.connect_narrow_notify(clone!(
            #[weak(rename_to = stage)]
            self,
            move |_| stage.scroll_to_current()
        ));
        let usual = (split.side_share(), split.below_share());
        let share = clone!(
            #[weak]
            split,
            move |help: &ClueHelp| {
                let (side, below) = if help.is_mapped() {
                    (SHARE_WITH_HELP, SHARE_WITH_HELP)
                } else {
                    usual
                };
                split.set_side_share(side);
                split.set_below_share(below);
                split.queue_resize();
            }
        );
        self.imp().help.connect_map(share.clone());
        self.imp().help.connect_unmap(share);
        self.imp().helping.connect_toggled(clone!(
            #[weak(rename_to = stage)]
            self,
            move |_| stage.scroll_to_current()
        ));
    }

    pub fn toggle_help(&self) {
        let imp = self.imp();
        if imp.help.focus_child().is_some() {
            imp.editor.take_focus();
        }
        // From another stage, the key always leads to the help.
        imp.helping.set_active(!imp.help.is_mapped());
    }

    pub fn mark_definition(&self) {
        self.imp().editor.mark_definition();
    }

    /// Gives the focus to the current entry's clue, or to the nearest if the cursor is in no entry.
    pub fn focus_clue(&self) {
        let bench = self.bench();
        if self.imp().current.get().is_none() {
            bench
                .session()
                .set_view(bench.view().in_nearest_entry(&bench.crossword()));
        }
        if !self.focus_current_clue() {
            self.go_on(false, |_| true);
        }
    }

    /// False if the cursor is in no entry.
    pub fn focus_current_clue(&self) -> bool {
        let has_clue = self.imp().current.get().is_some();
        if has_clue {
            self.imp().editor.focus_text();
        }
        has_clue
    }

    pub fn next_unwritten(&self) {
        if !self.go_on(false, |row| !row.is_written()) {
            self.toast(&tr!("Every clue is written"));
        }
    }

    pub fn link(&self) {
        if let Some(row) = self.imp().current.get().and_then(|index| self.row(index)) {
            self.imp().link_bar.start(row);
        }
    }

    pub fn link_bar(&self) -> &LinkBar {
        &self.imp().link_bar
    }

    fn row(&self, index: usize) -> Option<Row> {
        self.imp().rows.borrow().rows.get(index).cloned()
    }

    fn go_on(&self, backwards: bool, wanted: impl Fn(&Row) -> bool) -> bool {
        self.go_from(self.imp().current.get(), backwards, wanted)
    }

    fn go_from(
        &self,
        from: impl Into<Option<usize>>,
        backwards: bool,
        wanted: impl Fn(&Row) -> bool,
    ) -> bool {
        let next = self
            .imp()
            .rows
            .borrow()
            .next(from.into(), backwards, wanted);
        if let Some(index) = next {
            self.edit_row(index);
        }
        next.is_some()
    }

    #[template_callback]
    fn choose_row(&self, row: &gtk::ListBoxRow) {
        let index = self.index_of(row);
        if !self
            .link_bar()
            .choose(self.row(index).and_then(|row| row.entry))
        {
            self.edit_row(index);
        }
    }

    fn index_of(&self, row: &gtk::ListBoxRow) -> usize {
        self.imp().page_start.get() + usize::try_from(row.index()).unwrap_or(0)
    }

    #[template_callback]
    fn show_earlier(&self) {
        self.go_from(self.imp().page_start.get(), true, |_| true);
    }

    #[template_callback]
    fn show_later(&self) {
        let imp = self.imp();
        let end = imp.page_start.get() + self.widgets().count();
        self.go_from(end.saturating_sub(1), false, |_| true);
    }

    fn edit_row(&self, index: usize) {
        let (imp, bench) = (self.imp(), self.bench());
        let Some(row) = self.row(index) else {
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
        let (imp, bench) = (self.imp(), self.bench());
        let (crossword, view) = (bench.crossword(), bench.view());
        let had_focus = imp.editor.focus_child().is_some();
        let is_listed = imp.listed.replace(Some(crossword.clone())).as_ref() == Some(&crossword);
        let has_new_outline = !is_listed && {
            let old = imp.rows.replace(ClueRows::of(&crossword));
            !imp.rows.borrow().has_outline_of(&old)
        };
        imp.chosen.borrow_mut().take_if(|(index, chosen_in)| {
            *chosen_in != view || *index >= imp.rows.borrow().rows.len()
        });
        let chosen = imp.chosen.borrow().as_ref().map(|(index, _)| *index);
        let current = chosen.or_else(|| imp.rows.borrow().current(&view, &crossword));
        let moved = imp.current.replace(current) != current;
        let last = imp.rows.borrow().rows.len().saturating_sub(1);
        let page_start = current.unwrap_or(imp.page_start.get()).min(last) / PAGE * PAGE;
        let has_other_rows = imp.page_start.replace(page_start) != page_start || has_new_outline;
        if moved && (has_other_rows || current.is_none()) {
            if had_focus {
                bench.grid().grab_focus();
            }
            self.widgets().lift_editor(&*imp.editor);
        }
        if has_other_rows {
            self.list_rows();
        } else if !is_listed {
            imp.listing.run(self, Self::list_rows);
        }
        let answer =
            current.and_then(|index| imp.rows.borrow().rows[index].finished_answer(&crossword));
        imp.help.follow(&crossword, answer);
        if let Some(index) = current {
            (imp.editor).show_row(&imp.rows.borrow().rows[index], &crossword);
            if moved {
                self.move_editor(index - page_start, had_focus);
            }
        }
        if has_other_rows || moved {
            imp.list.invalidate_headers();
        }
    }

    fn move_editor(&self, place: usize, had_focus: bool) {
        let editor = &*self.imp().editor;
        self.widgets().place_editor(editor, place);
        self.list_rows();
        if had_focus {
            editor.focus_text();
            // The field may have kept the focus, and then nothing else ends its step or tells of its new entry.
            self.bench().stack().end_typing();
            self.announce(&editor.subject());
        }
        self.scroll_to_current();
    }

    fn list_rows(&self) {
        let imp = self.imp();
        let Some(crossword) = &imp.listed.borrow().clone() else {
            return;
        };
        imp.tray.show_clues(self.bench(), &crossword.clues().tray);
        let rows = imp.rows.borrow();
        let (start, all) = (imp.page_start.get(), rows.rows.len());
        let count = PAGE.min(all - start);
        self.widgets().show(&rows.rows[start..][..count], crossword);
        let (written, total) = rows.progress();
        imp.next_unwritten.set_visible(written < total);
        imp.progress.set_text(&trn!(
            "{written} of {n} clue written",
            "{written} of {n} clues written",
            total,
            written = written
        ));

        imp.pager.set_visible(count < all);
        imp.page_name.set_text(&tr!(
            "{first}–{last} of {all}",
            first = start + 1,
            last = start + count,
            all = all
        ));
    }

    /// The row has just grown, and its text field learns its height a frame late.
    fn scroll_to_current(&self) {
        let frames_left = Cell::new(3);
        self.add_tick_callback(move |stage, _| {
            let imp = stage.imp();
            let row = imp
                .current
                .get()
                .and_then(|index| imp.list.row_at_index((index - imp.page_start.get()) as i32));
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
            // The row may be taller than the list, and the field in use comes first.
            let field = stage.root().and_then(|root| root.focus());
            let field = field.filter(|field| field.is_ancestor(&*imp.editor));
            if let Some(bounds) = field.and_then(|field| field.compute_bounds(&*imp.list)) {
                let (top, bottom) = (bounds.y(), bounds.y() + bounds.height());
                (imp.scroller.vadjustment()).clamp_page(top.into(), bottom.into());
            }
            frames_left.set(frames_left.get() - 1);
            (frames_left.get() > 0).into()
        });
    }
}

impl Panel for CluesStage {
    fn focus(&self) -> PanelFocus {
        fields::focus(&self.imp().scroller, &self.imp().editor.fields())
    }

    fn return_to(&self, focus: &PanelFocus) {
        let imp = self.imp();
        if imp.current.get().is_none() {
            return;
        }
        if focus.field.is_some_and(|(field, _)| field > 1) {
            imp.editor.show_extras();
        }
        fields::return_to(focus, &imp.scroller, &imp.editor.fields());
        self.scroll_to_current();
    }
}
