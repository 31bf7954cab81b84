//! The words of a list that is being added, each with its clue and a tick.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use adw::prelude::*;

use crate::formats::word_pairs::{Doubt, WordPairs};
use crate::puzzle::word_board::Word;
use crate::ui::support::set_accessible_name;
use crate::ui::widgets::rows::remove_all;

/// Ticks are remembered by the word, so they outlast an edit of the text.
#[derive(Clone, Default)]
pub struct Ticks(Rc<RefCell<HashSet<String>>>);

impl Ticks {
    pub fn has(&self, word: &Word) -> bool {
        !self.0.borrow().contains(word.text())
    }

    fn set(&self, text: &str, is_ticked: bool) {
        let mut unticked = self.0.borrow_mut();
        match is_ticked {
            true => unticked.remove(text),
            false => unticked.insert(text.to_owned()),
        };
    }
}

pub fn show(table: &gtk::ListBox, list: &WordPairs, ticks: &Ticks, changed: Rc<dyn Fn()>) {
    remove_all(table);
    for (word, doubt) in list.words.iter().zip(list.doubts()) {
        let tick = gtk::CheckButton::builder()
            .active(ticks.has(word))
            .valign(gtk::Align::Start)
            .build();
        set_accessible_name(&tick, &tr!("Add {word}", word = word.label()));
        let (ticks, text, changed) = (ticks.clone(), word.text().to_owned(), changed.clone());
        tick.connect_toggled(move |tick| {
            ticks.set(&text, tick.is_active());
            changed();
        });
        let content = gtk::Box::builder().spacing(6).build();
        content.append(&tick);
        content.append(&cells(word, doubt));
        let row = gtk::ListBoxRow::builder().child(&content);
        table.append(&row.activatable(false).focusable(false).build());
    }
}

fn cells(word: &Word, doubt: Option<Doubt>) -> gtk::Grid {
    let label = |text: &str| {
        let label = gtk::Label::builder().label(text).xalign(0.0);
        label
            .max_width_chars(1)
            .ellipsize(pango::EllipsizeMode::End)
            .build()
    };
    let cells = gtk::Grid::builder()
        .hexpand(true)
        .valign(gtk::Align::Center);
    let cells = cells.column_homogeneous(true).column_spacing(12).build();
    cells.attach(&label(&word.label()), 0, 0, 2, 1);
    cells.attach(&label(word.clue()), 2, 0, 3, 1);
    if let Some(doubt) = doubt {
        let reason = label(&doubt.to_string());
        reason.set_css_classes(&["caption", "warning"]);
        cells.attach(&reason, 0, 1, 5, 1);
    }
    cells
}
