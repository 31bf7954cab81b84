//! The windows. Every use of GTK and libadwaita is below this module.
//!
//! A [`window::Window`] shows the library, or one [`document::Document`] through the
//! [`page::Page`] for its kind of puzzle. Pages learn of edits from the document's stack alone.

mod about;
mod actions;
mod advice_line;
mod announce;
mod application;
mod board;
mod coins;
mod dialogs;
mod document;
mod editor;
mod export;
mod grid_view;
mod history;
mod latest;
mod library;
mod memory;
mod optional;
mod page;
mod player;
mod popovers;
mod preferences;
mod print;
mod review;
mod settings;
mod shortcuts;
mod split;
mod thumbnail;
mod wheel;
mod when;
mod window;
mod words;
mod x11;

pub use application::{Launch, run};
pub use document::Purpose;

const APP_ID: &str = "io.github.puzzlestack.PuzzleStack";
const RESOURCES: &str = "/io/github/puzzlestack/PuzzleStack";

/// Gives a control the name that a screen reader speaks.
fn set_accessible_name(widget: &impl gtk::prelude::IsA<gtk::Accessible>, name: &str) {
    gtk::prelude::AccessibleExtManual::update_property(
        widget,
        &[gtk::accessible::Property::Label(name)],
    );
}

/// The lines to allow `text` in a row. GTK warns when it may shorten a text that is narrower than an ellipsis.
fn row_lines(text: &str, most: i32) -> i32 {
    if text.chars().count() < 8 { 0 } else { most }
}

/// Names the list view's own widget around `row`, which is what takes the focus.
fn name_list_item(row: &impl gtk::prelude::IsA<gtk::Widget>, name: String) {
    use gtk::prelude::*;
    let (row, weak) = (row.as_ref(), row.as_ref().downgrade());
    let name_it = move || {
        let row = weak.upgrade().filter(|row| row.root().is_some());
        let item = row.and_then(|row| row.parent());
        item.inspect(|item| set_accessible_name(item, &name));
    };
    // Newer GTKs bind a row while that widget is still floating, and a reference to it would free it.
    match row.root() {
        Some(_) => name_it(),
        None => _ = glib::idle_add_local_once(name_it),
    }
}
