//! A solver's guesses, measured against the answers.

use unicode_segmentation::UnicodeSegmentation;

use super::{Crossword, Letter};
use crate::puzzle::Pos;

impl Letter {
    /// Whether `guess` is right for this answer. As in print, a rebus may be entered by its first
    /// letter, and a cell that reads two ways by either or both.
    pub fn accepts(&self, guess: &Self) -> bool {
        let alternatives = self.alternatives().iter().map(String::as_str);
        let written: Vec<_> = std::iter::once(self.as_str()).chain(alternatives).collect();
        let readings = || {
            let halves = written.iter().flat_map(|reading| reading.split('/'));
            written.iter().copied().chain(halves)
        };
        let is_reading = |text: &str| !text.is_empty() && readings().any(|reading| reading == text);
        let guess = guess.as_str();
        is_reading(guess)
            || guess.split('/').all(is_reading)
            || readings().any(|reading| reading.graphemes(true).next() == Some(guess))
    }
}

impl Crossword {
    /// A cell marked as given that has no answer to give is the solver's to fill.
    pub(crate) fn is_given(&self, pos: Pos) -> bool {
        self.style(pos).given && !self.letter(pos).is_empty()
    }

    /// Whether the solver sees no letter in a cell.
    pub(crate) fn is_gap(&self, pos: Pos) -> bool {
        self.guess(pos).letter.is_empty() && !self.is_given(pos)
    }

    /// Whether the solver may change a cell.
    pub(crate) fn takes_guesses(&self, pos: Pos) -> bool {
        self.layout.is_open(pos) && !self.is_given(pos) && !self.guess(pos).revealed
    }

    /// Whether the answers are known. A few cells without one are meant to stay blank.
    pub(crate) fn has_solution(&self) -> bool {
        let (known, all) = tally(self.cells_not_given(), |pos| !self.letter(pos).is_empty());
        known * 4 > all * 3
    }

    /// The cells that a solver must fill.
    pub(crate) fn cells_to_solve(&self) -> impl Iterator<Item = Pos> {
        let has_solution = self.has_solution();
        self.cells_not_given()
            .filter(move |&pos| !has_solution || !self.letter(pos).is_empty())
    }

    /// How many of the cells to solve are filled, and how many there are.
    pub(crate) fn progress(&self) -> (usize, usize) {
        tally(self.cells_to_solve(), |pos| !self.is_gap(pos))
    }

    fn cells_not_given(&self) -> impl Iterator<Item = Pos> {
        self.layout.open_cells().filter(|&pos| !self.is_given(pos))
    }
}

fn tally(cells: impl Iterator<Item = Pos>, counts: impl Fn(Pos) -> bool) -> (usize, usize) {
    cells.fold((0, 0), |(counted, all), pos| {
        (counted + usize::from(counts(pos)), all + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_accepts_each_of_its_readings() {
        let accepts = |answer: &[&str], guess| {
            Letter::with_readings(answer.iter().copied()).accepts(&Letter::new(guess))
        };
        assert!(accepts(&["MOON"], "moon") && accepts(&["MOON"], "m"));
        assert!(!accepts(&["MOON"], "MO") && !accepts(&["MOON"], ""));
        for answer in [&["B", "C"][..], &["B/C"]] {
            assert!(["B", "C", "B/C", "C/B"].map(|guess| accepts(answer, guess)) == [true; 4]);
            assert!(!accepts(answer, "D") && !accepts(answer, "B/D") && !accepts(answer, "/"));
        }
        assert!(!accepts(&["Ñ"], "N"));
    }

    #[test]
    fn given_and_blank_cells_are_no_part_of_progress() {
        let mut crossword = Crossword::sketch("CAT A.E BED");
        crossword.edit_styles([Pos::new(0, 0)], |style| style.given = true);
        crossword.set_guess_text(Pos::new(0, 1), "X");
        assert_eq!(crossword.progress(), (1, 7));
        assert_eq!(Crossword::sketch("C.. ...").progress(), (0, 6));
    }
}
