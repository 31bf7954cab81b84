//! The shape of a grid, and the entries and numbers that follow from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cell::{CellKind, Square};
use crate::puzzle::{Direction, Grid, Pos, Size};

/// A straight run of two or more open cells, from edge, block, void or bar to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub direction: Direction,
    pub start: Pos,
    pub len: usize,
    /// In the standard numbering; [`Layout::label`] gives the number to show.
    pub number: usize,
}

impl Entry {
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Pos> + ExactSizeIterator + Clone {
        (0..self.len).map(move |index| self.start.step(self.direction, index))
    }

    pub fn end(self) -> Pos {
        self.start.step(self.direction, self.len - 1)
    }

    pub fn contains(self, pos: Pos) -> bool {
        let end = self.end();
        (self.start.row..=end.row).contains(&pos.row)
            && (self.start.col..=end.col).contains(&pos.col)
    }

    pub fn run(self) -> Run {
        Run {
            direction: Some(self.direction),
            cells: self.cells().collect(),
        }
    }
}

/// The cells that a clue or a cross-reference is tied to. Unlike an entry, it outlives a change of shape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Run {
    /// The direction of its entry, or `None` for a path that is no entry, such as a winding one.
    pub direction: Option<Direction>,
    pub cells: Vec<Pos>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    squares: Grid<Square>,
    own_labels: Option<BTreeMap<Pos, String>>,
    /// Across entries and then Down ones, each in reading order.
    entries: Vec<Entry>,
}

impl Layout {
    /// `own_labels` are the numbers that a file brings. They are kept only if they are not the standard ones.
    pub fn new(mut squares: Grid<Square>, own_labels: Option<BTreeMap<Pos, String>>) -> Self {
        let size = squares.size();
        for pos in size.positions() {
            let Some(&square) = squares.get(pos) else {
                continue;
            };

            let tidy = Square {
                bar_right: square.bar_right && pos.col + 1 < size.cols,
                bar_below: square.bar_below && pos.row + 1 < size.rows,
                ..square
            };
            squares.set(pos, tidy);
        }
        let mut layout = Self {
            squares,
            own_labels: None,
            entries: Vec::new(),
        };
        layout.entries = layout.find_entries();
        layout.drop_stray_locks();
        layout.own_labels = own_labels.filter(|labels| *labels != layout.standard_labels());
        layout
    }

    /// Only an entry can be unlocked, so a cell that is left in none loses its lock.
    fn drop_stray_locks(&mut self) {
        for pos in self.size().positions() {
            let mut square = self.square(pos);
            for direction in Direction::BOTH {
                if square.is_locked_in(direction)
                    && !self.joined(pos, direction)
                    && !self.continues_before(pos, direction)
                {
                    *square.lock_mut(direction) = false;
                    self.squares.set(pos, square);
                }
            }
        }
    }

    fn find_entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut number = 1;
        for start in self.size().positions() {
            let before = entries.len();
            for direction in Direction::BOTH {
                if !self.continues_before(start, direction) && self.joined(start, direction) {
                    let joins =
                        (0..).take_while(|&n| self.joined(start.step(direction, n), direction));
                    entries.push(Entry {
                        direction,
                        start,
                        len: joins.count() + 1,
                        number,
                    });
                }
            }
            number += usize::from(entries.len() > before);
        }
        entries.sort_unstable();
        entries.shrink_to_fit();
        entries
    }

    fn standard_labels(&self) -> BTreeMap<Pos, String> {
        self.entries
            .iter()
            .map(|entry| (entry.start, entry.number.to_string()))
            .collect()
    }

    pub fn size(&self) -> Size {
        self.squares.size()
    }

    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    /// Outside the grid all is void.
    pub fn square(&self, pos: Pos) -> Square {
        self.squares
            .get(pos)
            .copied()
            .unwrap_or(Square::of(CellKind::Void))
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.square(pos).kind == CellKind::Open
    }

    pub fn open_cells(&self) -> impl DoubleEndedIterator<Item = Pos> {
        self.size().positions().filter(|&pos| self.is_open(pos))
    }

    /// Whether a word runs on from `pos` into the next cell.
    pub fn joined(&self, pos: Pos, direction: Direction) -> bool {
        self.is_open(pos)
            && !self.square(pos).bar_after(direction)
            && self.is_open(pos.step(direction, 1))
    }

    fn continues_before(&self, pos: Pos, direction: Direction) -> bool {
        pos.back(direction)
            .is_some_and(|before| self.joined(before, direction))
    }

    pub fn has_bars(&self) -> bool {
        self.squares
            .iter()
            .any(|(_, square)| square.bar_right || square.bar_below)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry_starting(&self, start: Pos, direction: Direction) -> Option<Entry> {
        let key = |entry: &Entry| (entry.direction, entry.start);
        let index = self
            .entries
            .binary_search_by_key(&(direction, start), key)
            .ok()?;
        Some(self.entries[index])
    }

    /// The entry that passes through `pos`.
    pub fn entry_at(&self, mut pos: Pos, direction: Direction) -> Option<Entry> {
        while self.continues_before(pos, direction) {
            pos = pos.back(direction)?;
        }
        self.entry_starting(pos, direction)
    }

    /// The entry that has exactly the cells of `run`.
    pub fn entry_of(&self, run: &Run) -> Option<Entry> {
        let entry = self.entry_starting(*run.cells.first()?, run.direction?)?;
        entry.cells().eq(run.cells.iter().copied()).then_some(entry)
    }

    pub fn entry_labelled(&self, label: &str, direction: Direction) -> Option<Entry> {
        if let Some(labels) = &self.own_labels {
            let mut starts = labels.iter().filter(|(_, own)| *own == label);
            return starts.find_map(|(&start, _)| self.entry_starting(start, direction));
        }
        let key = |entry: &Entry| (entry.direction, entry.number);
        let index = self
            .entries
            .binary_search_by_key(&(direction, label.parse().ok()?), key)
            .ok()?;
        Some(self.entries[index])
    }

    /// The run along `cells`: an entry's if they are one, or else a free path.
    pub fn run_along(&self, cells: Vec<Pos>) -> Run {
        let mut run = Run {
            direction: None,
            cells,
        };
        for direction in Direction::BOTH {
            run.direction = Some(direction);
            if self.entry_of(&run).is_some() {
                return run;
            }
        }
        Run {
            direction: None,
            ..run
        }
    }

    pub fn own_labels(&self) -> Option<&BTreeMap<Pos, String>> {
        self.own_labels.as_ref()
    }

    /// The number shown in a cell.
    pub fn label(&self, pos: Pos) -> Option<String> {
        match &self.own_labels {
            Some(labels) => labels.get(&pos).cloned(),
            None => Direction::BOTH
                .into_iter()
                .find_map(|direction| self.entry_starting(pos, direction))
                .map(|entry| entry.number.to_string()),
        }
    }

    /// Such as "17 Across".
    pub fn entry_name(&self, entry: Entry) -> String {
        let Some(number) = self.label(entry.start) else {
            return tr!(
                "{direction} at row {row}, column {column}",
                direction = entry.direction.name(),
                row = entry.start.row + 1,
                column = entry.start.col + 1
            );
        };
        let name = match entry.direction {
            Direction::Across => tr!("{number} Across", number = number),
            Direction::Down => tr!("{number} Down", number = number),
        };
        name.trim().to_owned()
    }

    pub fn is_cell_locked(&self, pos: Pos) -> bool {
        let square = self.square(pos);
        square.locked_across || square.locked_down
    }

    pub fn is_entry_locked(&self, entry: Entry) -> bool {
        entry
            .cells()
            .all(|pos| self.square(pos).is_locked_in(entry.direction))
    }
}
