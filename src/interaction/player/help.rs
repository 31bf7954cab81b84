//! Checking, revealing and clearing.

use std::collections::BTreeSet;

use super::answers::Solution;
use super::keys::Situation;
use crate::puzzle::crossword::Guess;
use crate::puzzle::{Crossword, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Letter,
    Entry,
    Grid,
}

/// Why help cannot be given. None of these tells the solver anything, so none counts as help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HelpError {
    #[error("{}", tr!("The solution is locked"))]
    Locked,
    #[error("{}", tr!("This puzzle has no solution, so it cannot be checked"))]
    NoSolution,
    #[error("{}", tr!("There is nothing to check yet"))]
    NothingToCheck,
    #[error("{}", tr!("There is nothing more to reveal here"))]
    NothingToReveal,
}

/// A grid after help, and the cells that the help concerned.
pub struct Helped {
    pub grid: Crossword,
    pub cells: BTreeSet<Pos>,
}

impl Situation<'_> {
    /// The wrong letters in a part of the grid.
    pub(super) fn mistakes(self, scope: Scope) -> Result<BTreeSet<Pos>, HelpError> {
        let verdict = |pos| self.answers.is_right(self.grid, pos);
        let mut cells = self.cells(scope);
        cells.retain(|&pos| verdict(pos).is_some());
        if cells.is_empty() {
            return Err(self.excuse(HelpError::NothingToCheck));
        }
        cells.retain(|&pos| verdict(pos) == Some(false));
        Ok(cells)
    }

    pub(super) fn check(self, scope: Scope) -> Result<Helped, HelpError> {
        Ok(self.changed(self.mistakes(scope)?, |pos| Guess {
            marked_wrong: true,
            ..self.grid.guess(pos).clone()
        }))
    }

    pub(super) fn clear_mistakes(self) -> Result<Helped, HelpError> {
        Ok(self.changed(self.mistakes(Scope::Grid)?, |_| Guess::default()))
    }

    /// Letters that are already right stay the solver's own.
    pub(super) fn reveal(self, scope: Scope) -> Result<Helped, HelpError> {
        let mut cells = self.cells(scope);
        cells.retain(|&pos| self.grid.takes_guesses(pos) && !self.answers.letter(pos).is_empty());
        if cells.is_empty() {
            return Err(self.excuse(HelpError::NothingToReveal));
        }
        cells.retain(|&pos| self.answers.is_right(self.grid, pos) != Some(true));
        Ok(self.changed(cells, |pos| Guess {
            letter: self.answers.letter(pos).clone(),
            revealed: true,
            ..Guess::default()
        }))
    }

    fn excuse(self, otherwise: HelpError) -> HelpError {
        match self.answers.solution {
            Solution::Known => otherwise,
            Solution::Locked => HelpError::Locked,
            Solution::Missing => HelpError::NoSolution,
        }
    }

    fn cells(self, scope: Scope) -> BTreeSet<Pos> {
        match scope {
            Scope::Letter => [self.spot.pos].into(),
            Scope::Entry => self.guide.line(self.spot).cells.iter().copied().collect(),
            Scope::Grid => self.grid.layout().open_cells().collect(),
        }
    }

    fn changed(self, cells: BTreeSet<Pos>, guess: impl Fn(Pos) -> Guess) -> Helped {
        let mut grid = self.grid.clone();
        for &pos in &cells {
            grid.set_guess(pos, guess(pos));
        }
        Helped { grid, cells }
    }
}
