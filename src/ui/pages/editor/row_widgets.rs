//! The rows of the Clues stage's list, one of which holds the clue's fields.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;

use crate::puzzle::crossword::Row;
use crate::puzzle::{Crossword, RichText};
use crate::render::text::attributes;
use crate::ui::support::set_accessible_name;

pub struct RowWidgets {
    list: gtk::ListBox,
    /// The list sorts itself into this order.
    rows: Rc<RefCell<Vec<ClueRow>>>,
}

impl RowWidgets {
    pub fn of(list: &gtk::ListBox) -> Self {
        let rows = Rc::<RefCell<Vec<ClueRow>>>::default();
        let order = Rc::downgrade(&rows);
        list.set_sort_func(move |one, other| {
            let rows = order.upgrade().unwrap_or_default();
            let place = |widget: &gtk::ListBoxRow| {
                rows.borrow().iter().position(|row| row.widget == *widget)
            };
            place(one).cmp(&place(other)).into()
        });
        let list = list.clone();
        Self { list, rows }
    }

    pub fn count(&self) -> usize {
        self.rows.borrow().len()
    }

    pub fn show(&self, rows: &[Row], crossword: &Crossword) {
        let kept = rows.len().min(self.count());
        let spare = self.rows.borrow_mut().split_off(kept);
        spare.iter().for_each(|row| self.list.remove(&row.widget));
        for _ in kept..rows.len() {
            self.rows.borrow_mut().push(ClueRow::new());
            self.list.append(&self.widget(self.count() - 1));
        }
        for (widget, row) in self.rows.borrow().iter().zip(rows) {
            widget.show(row, crossword);
        }
    }

    fn widget(&self, place: usize) -> gtk::ListBoxRow {
        self.rows.borrow()[place].widget.clone()
    }

    /// Shows the clue's fields in place of a row's text. Call [`Self::show`] next.
    ///
    /// The row that has them trades places with that one, since GTK would style them all anew in another.
    pub fn place_editor(&self, editor: &impl IsA<gtk::Widget>, place: usize) {
        let holder = self.rows.borrow().iter().position(|row| row.holds(editor));
        match holder {
            None => self.rows.borrow()[place].take_editor(editor),
            Some(holder) if holder == place => {}
            Some(holder) => {
                self.shift(holder, place);
                self.shift(if holder < place { place - 1 } else { place + 1 }, holder);
            }
        }
    }

    fn shift(&self, from: usize, to: usize) {
        let row = self.rows.borrow_mut().remove(from);
        self.rows.borrow_mut().insert(to, row);
        self.widget(to).changed();
    }

    pub fn lift_editor(&self, editor: &impl IsA<gtk::Widget>) {
        let rows = self.rows.borrow();
        let holder = rows.iter().find(|row| row.holds(editor));
        holder.inspect(|row| row.give_up_editor(editor));
    }
}

#[derive(PartialEq)]
struct Content {
    name: String,
    label: String,
    answer: String,
    text: RichText,
    flagged: bool,
}

struct ClueRow {
    widget: gtk::ListBoxRow,
    column: gtk::Box,
    number: gtk::Label,
    answer: gtk::Label,
    text: gtk::Label,
    flag: gtk::Image,
    shown: RefCell<Option<Content>>,
}

impl ClueRow {
    fn new() -> Self {
        let number = gtk::Label::builder()
            .width_chars(3)
            .max_width_chars(8)
            .ellipsize(pango::EllipsizeMode::End);
        let number = number
            .xalign(1.0)
            .valign(gtk::Align::Start)
            .css_classes(["heading", "numeric"])
            .build();
        let answer = gtk::Label::builder()
            .xalign(0.0)
            .hexpand(true)
            .ellipsize(pango::EllipsizeMode::End);
        let answer = answer.css_classes(["answer", "dim-label"]).build();
        let flag = gtk::Image::builder()
            .icon_name("dialog-warning-symbolic")
            .css_classes(["warning"])
            .build();
        flag.set_tooltip_text(Some(&tr!("The answer has changed")));
        let text = gtk::Label::builder()
            .xalign(0.0)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
            .build();

        let top = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        top.append(&answer);
        top.append(&flag);
        let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
        column.append(&top);
        column.append(&text);
        let line = gtk::Grid::builder().column_spacing(10).build();
        line.attach(&number, 0, 0, 1, 1);
        line.attach(&column, 1, 0, 1, 1);
        // Enter goes from clue to clue, so Tab need not stop at each.
        let widget = gtk::ListBoxRow::builder()
            .child(&line)
            .focusable(false)
            .build();
        Self {
            widget,
            column,
            number,
            answer,
            text,
            flag,
            shown: RefCell::default(),
        }
    }

    fn show(&self, row: &Row, crossword: &Crossword) {
        let content = Content {
            name: row.name(crossword),
            label: row.label.clone(),
            answer: row.clue.as_ref().map_or_else(
                || crossword.answer(row.cells.iter().copied()),
                |clue| crossword.phrase(clue),
            ),
            text: crossword.row_text_with_definition(row),
            flagged: row
                .clue
                .as_ref()
                .is_some_and(|clue| crossword.answer_changed(clue)),
        };
        if self.shown.borrow().as_ref() == Some(&content) {
            return;
        }
        let text = if content.text.is_empty() {
            tr!("No clue yet")
        } else {
            content.text.plain()
        };
        self.number.set_text(&content.label);
        self.answer.set_text(&content.answer);
        self.text.set_text(&text);
        self.text.set_attributes(Some(&attributes(&content.text)));
        self.text
            .set_opacity(if content.text.is_empty() { 0.55 } else { 1.0 });
        self.flag.set_visible(content.flagged);
        let flag = content.flagged.then(|| tr!("The answer has changed"));
        let spoken = [
            Some(content.name.clone()),
            Some(content.answer.clone()),
            Some(text),
            flag,
        ];
        set_accessible_name(
            &self.widget,
            &spoken.into_iter().flatten().collect::<Vec<_>>().join(", "),
        );
        self.shown.replace(Some(content));
    }

    fn holds(&self, editor: &impl IsA<gtk::Widget>) -> bool {
        editor.parent().as_ref() == Some(self.column.upcast_ref())
    }

    fn take_editor(&self, editor: &impl IsA<gtk::Widget>) {
        self.column.append(editor);
        self.set_editing(true);
    }

    fn give_up_editor(&self, editor: &impl IsA<gtk::Widget>) {
        self.column.remove(editor);
        self.set_editing(false);
    }

    fn set_editing(&self, editing: bool) {
        self.text.set_visible(!editing);
        self.widget.set_activatable(!editing);
        if editing {
            self.widget.add_css_class("current")
        } else {
            self.widget.remove_css_class("current")
        }
    }
}

pub fn set_heading(row: &gtk::ListBoxRow, heading: Option<&str>) {
    let old = row
        .header()
        .and_downcast::<gtk::Label>()
        .map(|label| label.text());
    if old.as_deref() != heading {
        let label = |text| {
            gtk::Label::builder()
                .label(text)
                .xalign(0.0)
                .ellipsize(pango::EllipsizeMode::End)
                .css_classes(["heading"])
                .build()
        };
        row.set_header(heading.map(label).as_ref());
    }
}
