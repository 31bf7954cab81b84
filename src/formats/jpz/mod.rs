//! jpz: Crossword Compiler's XML, bare or in a zip.

mod read;
mod write;
pub mod zipped;

pub use read::read;
pub use write::write;

use crate::puzzle::crossword::Field;

/// The children of `metadata`, in the order that they are written.
const FIELDS: [(Field, &str); 7] = [
    (Field::Title, "title"),
    (Field::Date, "created"),
    (Field::Author, "creator"),
    (Field::Editor, "editor"),
    (Field::Copyright, "copyright"),
    (Field::Publisher, "publisher"),
    (Field::Notes, "description"),
];

pub fn is_one(text: &str) -> bool {
    ["rectangular-puzzle", "crossword-compiler"]
        .iter()
        .any(|name| super::xml::has_element(text, name))
}
