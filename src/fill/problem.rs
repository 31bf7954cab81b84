//! What is to be filled, and with which words.

use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::Pos;
use crate::words::{DEFAULT_MIN_SCORE, Score};

/// A grid as the filler sees it: entries that cross at cells, some of which already hold text.
/// An entry is known by its position in [`Problem::entries`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    entries: Vec<Vec<Pos>>,
    /// More than one letter in a rebus cell.
    fixed: BTreeMap<Pos, String>,
    selection: Option<BTreeSet<Pos>>,
    /// Cells whose text is never offered for clearing.
    locked: BTreeSet<Pos>,
}

/// Which words may be used. The constructor's own complete entries need not obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub min_score: Score,
    /// Beyond those that the index leaves out.
    pub banned: Vec<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            min_score: DEFAULT_MIN_SCORE,
            banned: Vec::new(),
        }
    }
}

impl Problem {
    /// No cell may lie in more than two entries.
    pub fn new(entries: Vec<Vec<Pos>>, fixed: BTreeMap<Pos, String>) -> Self {
        Self {
            entries,
            fixed,
            selection: None,
            locked: BTreeSet::new(),
        }
    }

    /// Fills these cells alone. An entry that runs out of them is left so that a word completes it.
    pub fn within(mut self, selection: impl IntoIterator<Item = Pos>) -> Self {
        self.selection = Some(selection.into_iter().collect());
        self
    }

    pub(super) fn with_locked(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.locked = cells.into_iter().collect();
        self
    }

    /// The problem with an entry erased, but for locked cells and those of complete crossings.
    pub fn without(&self, entry: usize) -> Self {
        let mut cleared = self.clone();
        for pos in self.own_cells(entry) {
            cleared.fixed.remove(&pos);
            if let Some(selection) = &mut cleared.selection {
                selection.insert(pos);
            }
        }
        cleared
    }

    /// The cells of an entry that hold text which is neither locked nor part of another complete entry.
    pub fn own_cells(&self, entry: usize) -> Vec<Pos> {
        let others =
            (0..self.entries.len()).filter(|&other| other != entry && self.is_complete(other));
        let needed: BTreeSet<_> = others.flat_map(|other| &self.entries[other]).collect();
        let cells = self.entries.get(entry).into_iter().flatten().copied();
        cells
            .filter(|pos| {
                self.fixed.contains_key(pos) && !needed.contains(pos) && !self.locked.contains(pos)
            })
            .collect()
    }

    pub fn entries(&self) -> &[Vec<Pos>] {
        &self.entries
    }

    pub fn is_complete(&self, entry: usize) -> bool {
        self.entries[entry]
            .iter()
            .all(|pos| self.fixed.contains_key(pos))
    }

    /// The entry's text, with `?` for each empty cell.
    pub fn pattern(&self, entry: usize) -> String {
        self.entries[entry]
            .iter()
            .map(|&pos| self.text(pos).unwrap_or("?"))
            .collect()
    }

    pub(super) fn text(&self, pos: Pos) -> Option<&str> {
        self.fixed.get(&pos).map(String::as_str)
    }

    pub(super) fn is_wanted(&self, pos: Pos) -> bool {
        !self.fixed.contains_key(&pos)
            && self
                .selection
                .as_ref()
                .is_none_or(|cells| cells.contains(&pos))
    }

    /// The entries that have a cell to fill.
    pub(super) fn wanted_entries(&self) -> Vec<usize> {
        let wanted = |&entry: &usize| self.entries[entry].iter().any(|&pos| self.is_wanted(pos));
        (0..self.entries.len()).filter(wanted).collect()
    }

    pub(super) fn incomplete_entries(&self) -> Vec<usize> {
        (0..self.entries.len())
            .filter(|&entry| !self.is_complete(entry))
            .collect()
    }
}
