//! Changes to the size and orientation of a grid.

use std::sync::Arc;

use super::{Clues, Crossword, CrosswordError, Layout, Run, Symmetry, references};
use crate::puzzle::{Direction, Grid, Pos, Size};

impl Crossword {
    /// Adds or drops rows at the bottom and columns at the right. Clues follow their entries.
    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<(), CrosswordError> {
        self.reshape(Size::new(rows, cols), Some, false)
    }

    /// Inserts a row (a line that runs Across) or a column before the one at `index`.
    pub(crate) fn insert_line(
        &mut self,
        line: Direction,
        index: usize,
    ) -> Result<(), CrosswordError> {
        let shift = |place: usize| Some(place + usize::from(place >= index));
        self.shift_lines(line, 1, shift)
    }

    pub(crate) fn delete_line(
        &mut self,
        line: Direction,
        index: usize,
    ) -> Result<(), CrosswordError> {
        let shift = |place: usize| (place != index).then(|| place - usize::from(place > index));
        self.shift_lines(line, -1, shift)
    }

    fn shift_lines(
        &mut self,
        line: Direction,
        added: isize,
        shift: impl Fn(usize) -> Option<usize>,
    ) -> Result<(), CrosswordError> {
        let Size { rows, cols } = self.size();
        match line {
            Direction::Across => {
                let size = Size::new(rows.saturating_add_signed(added), cols);
                self.reshape(size, |pos| Some(Pos::new(shift(pos.row)?, pos.col)), false)
            }
            Direction::Down => {
                let size = Size::new(rows, cols.saturating_add_signed(added));
                self.reshape(size, |pos| Some(Pos::new(pos.row, shift(pos.col)?)), false)
            }
        }
    }

    /// Swaps rows with columns, and so Across with Down.
    pub(crate) fn transpose(&mut self) -> Result<(), CrosswordError> {
        let mut clues = Clues::clone(&self.clues);
        for clue in clues.placed.iter_mut().chain(&mut clues.tray) {
            if let Some(direction) = clue.list.direction() {
                Arc::make_mut(clue).list = direction.turned().into();
            }
        }
        self.clues = Arc::new(clues);
        self.edit_details(|details| details.symmetry = details.symmetry.map(Symmetry::transposed));
        self.reshape(
            Size::new(self.cols(), self.rows()),
            |pos| Some(pos.transposed()),
            true,
        )
    }

    fn reshape(
        &mut self,
        size: Size,
        to: impl Fn(Pos) -> Option<Pos>,
        turns: bool,
    ) -> Result<(), CrosswordError> {
        Self::check_size(size)?;
        let anywhere = &to;
        let to = |pos| to(pos).filter(|&pos| size.contains(pos));
        let old = self.layout.clone();
        let mut squares = carried(old.squares(), size, to);
        if turns {
            squares = Grid::from_fn(size, |pos| old.square(pos.transposed()).transposed());
        }
        let own_labels = old.own_labels().map(|labels| {
            labels
                .iter()
                .filter_map(|(&pos, label)| Some((to(pos)?, label.clone())))
                .collect()
        });
        self.letters = carried(&self.letters, size, to);
        self.styles = carried(&self.styles, size, to);
        self.guesses = carried(&self.guesses, size, to);

        let new = Layout::new(squares.clone(), None);
        self.set_layout(Layout::new(squares, own_labels), |run| {
            let moved = Run {
                direction: run
                    .direction
                    .map(|direction| if turns { direction.turned() } else { direction }),
                cells: run.cells.iter().filter_map(|&pos| to(pos)).collect(),
            };
            // An entry that has grown or shrunk is still the same entry.
            let around = old
                .entry_of(run)
                .and_then(|_| new.entry_at(*moved.cells.first()?, moved.direction?));
            // Cells beyond a new edge are remembered, since the grid may grow back.
            let remembered: Option<_> = run.cells.iter().map(|&pos| anywhere(pos)).collect();
            match (around, remembered) {
                (Some(entry), _) if moved.cells.iter().all(|&pos| entry.contains(pos)) => {
                    entry.run()
                }
                (_, Some(cells)) => Run { cells, ..moved },
                (_, None) => references::lost(&moved),
            }
        });
        Ok(())
    }
}

fn carried<T: Clone + Default + Eq>(
    layer: &Grid<T>,
    size: Size,
    to: impl Fn(Pos) -> Option<Pos>,
) -> Grid<T> {
    let mut new = Grid::new(size);
    for (pos, cell) in layer.iter() {
        if let Some(pos) = to(pos) {
            new.set(pos, cell.clone());
        }
    }
    new
}
