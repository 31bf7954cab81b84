//! The fields that edit one clue. There is one set, which moves to the current row of the list.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::fields;
use super::rich_field::{FieldEvent, RichField};
use super::workbench::Workbench;
use crate::interaction::clue_help::{Insertion, finished, inserted};
use crate::interaction::editor::CluePart;
use crate::puzzle::crossword::{Clue, Row, enumeration};
use crate::puzzle::text::Emphasis;
use crate::puzzle::{Crossword, RichText};
use crate::ui::support::template_widget;
use crate::ui::support::window::InWindow;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/clue_editor.ui")]
    pub struct ClueEditor {
        #[template_child]
        pub text: TemplateChild<RichField>,
        #[template_child]
        pub flag: TemplateChild<gtk::Box>,
        #[template_child]
        pub earlier_answer: TemplateChild<gtk::Label>,
        #[template_child]
        pub more: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub enumeration: TemplateChild<gtk::Entry>,
        #[template_child]
        pub extras: TemplateChild<gtk::Box>,
        #[template_child]
        pub note: TemplateChild<RichField>,
        #[template_child]
        pub explanation: TemplateChild<RichField>,
        pub bench: OnceCell<Workbench>,
        pub row: RefCell<Option<Row>>,
    }

    impl ObjectImpl for ClueEditor {}
    impl WidgetImpl for ClueEditor {}
}

template_widget! {
    pub struct ClueEditor: Box, named "PuzzleClueEditor",
    holds [RichField],
    with bind_template_instance_callbacks
}

#[gtk::template_callbacks]
impl ClueEditor {
    /// `done` is called for Enter, with whether Shift was held.
    pub fn attach(&self, bench: &Workbench, done: impl Fn(bool) + Clone + 'static) {
        let imp = self.imp();
        imp.bench.get_or_init(|| bench.clone());
        imp.more
            .bind_property("active", &*imp.extras, "visible")
            .sync_create()
            .build();
        for (field, part) in [
            (&imp.text, CluePart::Text),
            (&imp.note, CluePart::Note),
            (&imp.explanation, CluePart::Explanation),
        ] {
            let done = done.clone();
            field.connect_event(clone!(
                #[weak(rename_to = editor)]
                self,
                #[weak]
                bench,
                move |event| match event {
                    FieldEvent::Edited(value) => editor.write(part, value),
                    FieldEvent::Pause => bench.stack().end_typing(),
                    FieldEvent::Done { backwards } => done(backwards),
                }
            ));
        }
        fields::connect_line(
            &*imp.enumeration,
            bench,
            clone!(
                #[weak(rename_to = editor)]
                self,
                move |_, text| editor.write(CluePart::Enumeration, text.into())
            ),
        );
        imp.enumeration.connect_activate(move |_| done(false));
    }

    pub fn fields(&self) -> [gtk::Widget; 4] {
        let imp = self.imp();
        [
            imp.text.get().upcast(),
            imp.enumeration.get().upcast(),
            imp.note.get().upcast(),
            imp.explanation.get().upcast(),
        ]
    }

    pub fn focus_text(&self) {
        self.imp().text.focus_at(-1);
    }

    /// Leaves the caret where it is.
    pub fn take_focus(&self) {
        if self.is_mapped() {
            self.imp().text.grab_focus();
        }
    }

    /// Calls `moved` when the clue's caret or selection may have changed.
    pub fn connect_caret_moved(&self, moved: impl Fn() + 'static) {
        let buffer = self.imp().text.buffer();
        buffer.connect_notify_local(None, move |_, _| moved());
    }

    pub fn selected(&self) -> String {
        let text = &self.imp().text;
        let selected = text
            .value()
            .plain()
            .get(text.selection())
            .map(str::to_owned);
        selected.filter(|_| self.is_mapped()).unwrap_or_default()
    }

    pub fn before_caret(&self) -> String {
        let text = &self.imp().text;
        let before = text
            .value()
            .plain()
            .get(..text.selection().start)
            .map(str::to_owned);
        before.unwrap_or_default()
    }

    pub fn insert(&self, insertion: Insertion) {
        let imp = self.imp();
        if !self.is_mapped() {
            if let Some(bench) = imp.bench.get() {
                bench.grid().toast(&tr!("Move to an entry first"));
            }
            return;
        }
        match insertion {
            Insertion::Words(words) => {
                let (text, end) = inserted(&imp.text.value(), imp.text.selection(), &words);
                imp.text.edit(text, end);
            }
            Insertion::Finish(words) => {
                let (text, end) = finished(&imp.text.value(), imp.text.selection(), &words);
                imp.text.edit(text, end);
            }
            Insertion::Clue(text) => imp.text.edit(text.clone(), text.plain().len()),
            Insertion::Explanation(words) => {
                let mut text = imp.explanation.value();
                text.push(if text.is_empty() { "" } else { "; " }, Emphasis::NONE);
                text.push(&words, Emphasis::NONE);
                self.show_extras();
                imp.explanation.edit(text, 0);
                self.take_focus();
            }
        }
    }

    #[template_callback]
    pub fn mark_definition(&self) {
        if let Some((bench, row)) = self.context().filter(|_| self.is_mapped()) {
            let (text, words) = (&self.imp().text, self.imp().text.selection());
            bench.stack().end_typing();
            if bench.act(|editing| editing.mark_definition(&row, words.clone())) {
                let before = text
                    .value()
                    .plain()
                    .get(..words.end)
                    .map_or(0, |text| text.chars().count());
                text.focus_at(before as i32);
                self.announce(&bench.stack().undo_label().unwrap_or_default());
            }
        }
    }

    /// The button that opens the note and the explanation also leads into them.
    pub fn connect_extras_opened(&self, opened: impl Fn() + 'static) {
        self.imp().more.connect_clicked(clone!(
            #[weak(rename_to = imp)]
            self.imp(),
            move |more| match more.is_active() {
                true => {
                    imp.note.focus_at(-1);
                    opened();
                }
                false => imp.obj().take_focus(),
            }
        ));
    }

    pub fn show_extras(&self) {
        self.imp().more.set_active(true);
    }

    pub fn show_row(&self, row: &Row, crossword: &Crossword) {
        let imp = self.imp();
        let moved = imp
            .row
            .replace(Some(row.clone()))
            .is_none_or(|old| old.cells != row.cells);
        let blank = Clue::default();
        let clue = row.clue.as_deref().unwrap_or(&blank);
        imp.text.set_value(&clue.text);
        imp.text.set_marks(clue.definitions());
        imp.note.set_value(&clue.note.as_str().into());
        imp.explanation.set_value(&clue.explanation);
        (imp.text).update_property(&[gtk::accessible::Property::Description(&self.subject())]);
        if moved || enumeration::unbracketed(&imp.enumeration.text()) != clue.enumeration {
            fields::show_text(&*imp.enumeration, &clue.enumeration);
        }
        let lengths = row.clue.as_ref().map_or_else(
            || row.cells.len().to_string(),
            |clue| crossword.enumeration(clue),
        );
        imp.enumeration
            .set_placeholder_text(Some(&format!("({lengths})")));
        imp.flag.set_visible(crossword.answer_changed(clue));
        imp.earlier_answer
            .set_text(&tr!("Written for {answer}", answer = clue.written_for()));
        if moved && !(clue.note.is_empty() && clue.explanation.is_empty()) {
            self.show_extras();
        }
    }

    /// The entry and its answer, for a screen reader.
    pub fn subject(&self) -> String {
        let subject = self.context().map(|(bench, row)| {
            let crossword = bench.crossword();
            let answer = crossword.answer(row.cells.iter().copied());
            format!("{}, {answer}", row.name(&crossword))
        });
        subject.unwrap_or_default()
    }

    fn context(&self) -> Option<(&Workbench, Row)> {
        Some((self.imp().bench.get()?, self.imp().row.borrow().clone()?))
    }

    fn write(&self, part: CluePart, text: RichText) {
        if let Some((bench, row)) = self.context() {
            bench.act_in(Some(&format!("clue {part:?}")), |editing| {
                editing.write_clue(&row, part, text)
            });
        }
    }

    fn emphasise(&self, emphasis: Emphasis) {
        let imp = self.imp();
        let field = if imp.explanation.is_focus() {
            &imp.explanation
        } else {
            &imp.text
        };
        field.grab_focus();
        field.toggle(emphasis);
    }

    #[template_callback]
    fn italicise(&self) {
        self.emphasise(Emphasis::ITALIC);
    }

    #[template_callback]
    fn embolden(&self) {
        self.emphasise(Emphasis::BOLD);
    }

    #[template_callback]
    fn confirm(&self) {
        let Some((bench, row)) = self.context() else {
            return;
        };
        self.focus_text();
        bench.act(|editing| editing.confirm_clue(&row));
    }
}
