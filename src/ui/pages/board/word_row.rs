//! One word in the list, with its buttons.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::interaction::board::Command;
use crate::puzzle::word_board::{Entry, WordId};
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;

/// All that a row shows.
#[derive(Clone, PartialEq)]
pub struct Line {
    pub entry: Entry,
    /// Its place among the moves, from 1, or else in the tray.
    pub number: usize,
    pub problem: Option<String>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/board/word_row.ui")]
    pub struct WordRow {
        #[template_child]
        pub number: TemplateChild<gtk::Label>,
        #[template_child]
        pub word: TemplateChild<gtk::Label>,
        #[template_child]
        pub detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub respell: TemplateChild<gtk::Button>,
        #[template_child]
        pub pin: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub remove: TemplateChild<gtk::Button>,
        pub id: OnceCell<WordId>,
        pub order: Cell<(bool, usize)>,
        pub line: RefCell<Option<Line>>,
    }

    impl ObjectImpl for WordRow {}
    impl WidgetImpl for WordRow {}
}

template_widget! {
    pub struct WordRow: ListBoxRow, named "PuzzleBoardWordRow"
}

impl WordRow {
    pub fn new(id: WordId, run: Rc<dyn Fn(Command)>) -> Self {
        let row: Self = glib::Object::new();
        row.imp().id.get_or_init(|| id);
        row.imp().pin.connect_clicked(clone!(
            #[strong]
            run,
            move |_| run(Command::TogglePin(id))
        ));
        row.imp().respell.connect_clicked(clone!(
            #[strong]
            run,
            move |_| run(Command::Respell(id))
        ));
        row.connect_state_flags_changed(|row, _| row.imp().respell.set_visible(row.is_selected()));
        let drag = gtk::DragSource::builder()
            .actions(gtk::gdk::DragAction::MOVE)
            .build();
        drag.connect_prepare(|drag, _, _| {
            let row = drag.widget().and_downcast::<Self>()?;
            Some(gtk::gdk::ContentProvider::for_value(&row.to_value()))
        });
        drag.connect_drag_begin(clone!(
            #[weak]
            row,
            #[strong]
            run,
            move |drag, _| {
                drag.set_icon(
                    Some(&gtk::WidgetPaintable::new(Some(&*row.imp().word))),
                    0,
                    0,
                );
                run(Command::PickUp(id));
            }
        ));
        row.add_controller(drag);
        row.imp().remove.connect_clicked(clone!(
            #[weak]
            row,
            move |_| {
                run(if row.is_placed() {
                    Command::Lift(id)
                } else {
                    Command::Delete(id)
                });
            }
        ));
        row
    }

    pub fn is_placed(&self) -> bool {
        self.order().0
    }

    /// The tray comes first, then the moves from the newest back.
    pub fn order(&self) -> (bool, usize) {
        self.imp().order.get()
    }

    /// What activating the row asks for.
    pub fn command(&self) -> Option<Command> {
        let id = *self.imp().id.get()?;
        Some(if self.is_placed() {
            Command::Select(id)
        } else {
            Command::PickUp(id)
        })
    }

    pub fn show_line(&self, line: Line) {
        let imp = self.imp();
        if imp.line.replace(Some(line.clone())).as_ref() == Some(&line) {
            return;
        }
        let Line {
            entry,
            number,
            problem,
        } = line;
        let (word, placed) = (entry.word.label(), entry.spot.is_some());
        imp.order
            .set((placed, if placed { usize::MAX - number } else { number }));
        imp.number.set_text(&number.to_string());
        imp.number.set_visible(placed);
        imp.word.set_text(&word);

        imp.detail.set_css_classes(&[
            "caption",
            if problem.is_some() {
                "error"
            } else {
                "dim-label"
            },
        ]);
        let parts = [
            problem,
            entry.spot.map(|spot| spot.describe()),
            Some(entry.word.clue().to_owned()),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .collect();
        imp.detail.set_text(&parts.join(" · "));
        imp.detail.set_visible(!parts.is_empty());
        self.set_tooltip_text(imp.detail.is_visible().then(|| parts.join("\n")).as_deref());
        set_accessible_name(self, &word);
        self.update_property(&[gtk::accessible::Property::Description(&parts.join(". "))]);

        imp.pin.set_visible(placed);
        imp.pin.set_active(entry.pinned);
        set_accessible_name(&*imp.pin, &tr!("Pin {word}", word = word));
        let (icon, action) = if placed {
            (
                "list-remove-symbolic",
                tr!("Take {word} off the board", word = word),
            )
        } else {
            ("user-trash-symbolic", tr!("Delete {word}", word = word))
        };
        imp.remove.set_icon_name(icon);
        imp.remove.set_tooltip_text(Some(&action));
        set_accessible_name(&*imp.remove, &action);
    }
}
