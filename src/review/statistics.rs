//! The figures by which constructors compare grids.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use crate::puzzle::Crossword;
use crate::puzzle::crossword::CellKind;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    pub words: usize,
    pub blocks: usize,
    pub open_cells: usize,
    /// In cells; 0 for a grid with no entries.
    pub mean_length: f64,
    /// How many entries have each length.
    pub lengths: BTreeMap<usize, usize>,
    /// How often each letter is used. A rebus counts as its letters.
    pub letters: BTreeMap<String, usize>,
}

impl Statistics {
    pub fn of(crossword: &Crossword) -> Self {
        let layout = crossword.layout();
        let mut statistics = Self {
            words: layout.entries().len(),
            ..Self::default()
        };
        let mut letters = BTreeMap::new();
        for (pos, square) in layout.squares().iter() {
            statistics.blocks += usize::from(square.kind == CellKind::Block);
            statistics.open_cells += usize::from(square.kind == CellKind::Open);
            for letter in crossword.letter(pos).as_str().graphemes(true) {
                *letters.entry(letter).or_insert(0) += 1;
            }
        }
        statistics.letters = (letters.into_iter())
            .map(|(letter, count)| (letter.to_owned(), count))
            .collect();
        for entry in layout.entries() {
            *statistics.lengths.entry(entry.len).or_default() += 1;
        }
        let total: usize = layout.entries().iter().map(|entry| entry.len).sum();
        statistics.mean_length = total as f64 / statistics.words.max(1) as f64;
        statistics
    }

    /// The blocks' share of the cells that are not void, in per cent.
    pub fn block_percentage(&self) -> f64 {
        100.0 * self.blocks as f64 / (self.blocks + self.open_cells).max(1) as f64
    }
}
