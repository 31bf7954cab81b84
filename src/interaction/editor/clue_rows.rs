//! The Clues stage's list: one line for each clue or unclued entry, and the way from one to the next.

use super::View;
use crate::puzzle::Crossword;
use crate::puzzle::crossword::{Clue, ClueId, Row};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClueRows {
    pub rows: Vec<Row>,
    /// Each list's heading, with the index of its first row.
    pub headings: Vec<(usize, String)>,
}

impl ClueRows {
    pub fn of(crossword: &Crossword) -> Self {
        let mut all = Self::default();
        for section in crossword.listing() {
            all.headings.push((all.rows.len(), section.heading));
            all.rows.extend(section.rows);
        }
        all
    }

    /// The row to edit from this place. For a later entry of a linked answer, that is the first's.
    pub fn current(&self, view: &View, crossword: &Crossword) -> Option<usize> {
        if !view.picked.is_empty() {
            return self.rows.iter().position(|row| row.cells == view.picked);
        }
        let entry = view.entry(crossword)?;
        let own = self.rows.iter().position(|row| row.entry == Some(entry))?;
        match (&self.rows[own].clue, &self.rows[own].continues) {
            (None, Some(head)) => self.index_of(head.id),
            _ => Some(own),
        }
    }

    /// Whether both have as many rows under the same headings.
    pub fn has_outline_of(&self, other: &Self) -> bool {
        self.rows.len() == other.rows.len() && self.headings == other.headings
    }

    pub fn index_of(&self, id: ClueId) -> Option<usize> {
        self.rows
            .iter()
            .position(|row| row.clue.as_ref().is_some_and(|clue| clue.id == id))
    }

    /// The nearest `wanted` row past `from`, wrapping round. Rows that only say "See…" are passed over.
    pub fn next(
        &self,
        from: Option<usize>,
        backwards: bool,
        wanted: impl Fn(&Row) -> bool,
    ) -> Option<usize> {
        let count = self.rows.len();
        let from = from.unwrap_or(if backwards {
            0
        } else {
            count.saturating_sub(1)
        });
        let mut onward =
            (1..=count).map(|step| (from + if backwards { count - step } else { step }) % count);
        onward.find(|&index| needs_clue(&self.rows[index]) && wanted(&self.rows[index]))
    }

    /// How many clues are written, and how many are needed.
    pub fn progress(&self) -> (usize, usize) {
        let needed = self.rows.iter().filter(|row| needs_clue(row));
        (
            needed.clone().filter(|row| row.is_written()).count(),
            needed.count(),
        )
    }
}

fn needs_clue(row: &Row) -> bool {
    row.continues.is_none()
}

impl Row {
    /// In the words of its enumeration, unless a letter is missing.
    pub fn finished_answer(&self, crossword: &Crossword) -> Option<String> {
        let answer = match &self.clue {
            Some(clue) => crossword.phrase(clue),
            None => crossword.answer(self.cells.iter().copied()),
        };
        Some(answer).filter(|answer| !answer.is_empty() && !answer.contains('?'))
    }

    pub fn is_written(&self) -> bool {
        self.clue.as_ref().is_some_and(|clue| !clue.text.is_empty())
    }

    /// Such as "17 Across", for a step's label.
    pub fn name(&self, crossword: &Crossword) -> String {
        self.entry.map_or_else(
            || self.label.clone(),
            |entry| crossword.layout().entry_name(entry),
        )
    }

    pub fn edit_clue(&self, crossword: &mut Crossword, edit: impl FnOnce(&mut Clue)) {
        match (&self.clue, self.entry) {
            (Some(clue), _) => crossword.edit_clue(clue.id, edit),
            (None, Some(entry)) => crossword.edit_clue_of(entry, edit),
            (None, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interaction::cursor::Cursor;

    #[test]
    fn a_linked_entry_leads_to_its_first_and_needs_no_clue() {
        let mut crossword = Crossword::sketch("BAT ORE WED");
        crossword.link(crossword.named("1A"), crossword.named("4A"));
        crossword.write_clue("5A", "Swap rings");
        let rows = ClueRows::of(&crossword);
        let view = Cursor::at_start(crossword.named("4A")).into();
        assert_eq!(rows.current(&view, &crossword), Some(0));
        assert_eq!(rows.progress(), (1, 5));
        assert_eq!(rows.next(Some(0), false, |_| true), Some(2));
        assert_eq!(rows.next(Some(0), false, |row| !row.is_written()), Some(3));
        assert_eq!(rows.next(Some(0), true, |_| true), Some(5));
    }
}
