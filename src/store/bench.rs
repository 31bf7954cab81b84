//! What benches/history.rs needs of the store. It is no part of the library's interface.

use std::error::Error;
use std::path::Path;

use super::{HistoryId, Lookup, Store, StoreError};
use crate::interaction::cursor::Cursor;
use crate::puzzle::{Crossword, Pos};
use crate::stack::{ChangeType, DataKey, PuzzleStack, StackType, Step};

const CURSOR: DataKey<Cursor> = DataKey::new("editor-cursor");

/// A history database.
pub struct Database(Store);

impl Database {
    /// Creates it in `folder` on first use.
    pub fn open(folder: &Path) -> Self {
        Self(Store::new(folder.to_owned()))
    }

    /// Stores a fully clued 21×21 grid and `steps` edits of one letter, each with its cursor.
    pub fn write(&self, steps: usize) -> Result<HistoryId, Box<dyn Error>> {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut crossword = clued_grid(&mut rng)?;
        let cells: Vec<Pos> = crossword.layout().open_cells().collect();
        let stack = PuzzleStack::new(StackType::Edit, Some(crossword.clone().into()));
        let recorder = self.0.record(&stack);
        while stack.depth() < steps {
            let pos = cells[stack.depth() % cells.len()];
            let letter = rng.uppercase().to_string();
            crossword.set_answer(pos, &letter);
            let step = Step::new(ChangeType::State, format!("Typed {letter} at 117 Across"));
            stack.push_step(step.typing(), crossword.clone())?;
            let direction = crate::Direction::Across;
            stack.set_data(&CURSOR, Cursor { pos, direction });
        }
        Ok(recorder.id())
    }

    /// Does what opening a puzzle does.
    pub fn reopen(&self, id: HistoryId) -> Result<PuzzleStack, StoreError> {
        let found = self.0.find(Lookup::History(id)).wait()?;
        Ok(found.ok_or(StoreError::Unreadable)?.resume()?.0)
    }

    /// Reads the library, and counts its items.
    pub fn list(&self) -> Result<usize, StoreError> {
        Ok(self.0.library()?.items.len())
    }

    /// Returns once everything is written and the database is closed.
    pub fn close(self) {
        let notices = self.0.notices();
        drop(self);
        while notices.recv_blocking().is_ok() {}
    }
}

fn clued_grid(rng: &mut fastrand::Rng) -> Result<Crossword, Box<dyn Error>> {
    let mut crossword = Crossword::blank(21, 21)?;
    for pos in crossword.size().positions() {
        crossword.set_block(pos, (pos.row + pos.col) % 6 == 5);
    }
    for entry in crossword.layout().entries().to_vec() {
        let text: String = (0..30).map(|_| rng.lowercase()).collect();
        crossword.edit_clue_of(entry, |clue| clue.text = text.as_str().into());
    }
    Ok(crossword)
}
