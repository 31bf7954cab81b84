//! What the word lists offer a constructor, and what taking an offer does to the crossword.

mod advice;
mod filling;
mod marks;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Question, Search};
pub use filling::{Filling, Phase, ways_out};

use super::Scene;
use super::scene::Ink;
use crate::puzzle::crossword::{Entry, Letter};
use crate::puzzle::{Crossword, Pos};
use crate::words::{Index, Score};

/// A word as a row of a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub form: String,
    pub written: String,
    /// `None` if no list has it.
    pub score: Option<Score>,
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    None,
    /// How much choice it leaves the crossings, from 1 to 4.
    Room(u8),
    /// Where a fill puts it, and that entry's name.
    Entry(Entry, String),
}

impl Offer {
    /// The word in a finished entry, with the spaces that its list or its enumeration gives it.
    pub fn in_entry(crossword: &Crossword, entry: Entry, index: &Index) -> Option<Self> {
        if !crossword.is_filled(entry.cells()) {
            return None;
        }
        let answer = crossword.answer(entry.cells());
        let listed = index.find(&answer);
        let clue = crossword
            .clue_covering(entry)
            .filter(|clue| clue.cells().count() == entry.len);
        let written = listed.map(|word| word.written.to_owned());
        Some(Self {
            form: index.spell(&answer),
            written: written
                .or(clue.map(|clue| crossword.phrase(clue)))
                .unwrap_or(answer),
            score: listed.map(|word| word.score),
            detail: Detail::None,
        })
    }

    pub fn title(&self) -> String {
        self.written.to_uppercase()
    }
}

/// Shows letters on offer. Those that the grid already has stay as they are.
fn preview<'a>(scene: &mut Scene, letters: impl IntoIterator<Item = (&'a Pos, &'a String)>) {
    for (&pos, text) in letters {
        scene.edit([pos], |cell| {
            if cell.ink == Ink::Ghost || cell.text.as_str() != text {
                (cell.text, cell.ink, cell.heat) = (Letter::new(text), Ink::Preview, 0);
            }
        });
    }
}
