//! What an input comes to in the word board and in coin swap.

use crate::stack::ChangeType;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Puzzle, View> {
    Ignored,
    View(View),
    Edit {
        puzzle: Puzzle,
        view: View,
        change: ChangeType,
        label: String,
    },
    Refused(String),
}
