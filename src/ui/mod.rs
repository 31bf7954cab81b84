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
mod library;
mod memory;
mod optional;
mod page;
mod player;
mod preferences;
mod print;
mod repairs;
mod review;
mod rows;
mod settings;
mod shortcuts;
mod split;
mod thumbnail;
mod wheel;
mod when;
mod window;
mod words;
mod worker;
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
