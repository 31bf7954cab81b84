//! The solution of a locked .puz, which a four-digit key unscrambles and a checksum vouches for.

use std::sync::Arc;

use super::{Crossword, Letter, Scramble};
use crate::puzzle::Pos;

/// The sum that .puz uses throughout.
pub fn checksum(start: u16, bytes: &[u8]) -> u16 {
    let add = |sum: u16, &byte: &u8| sum.rotate_right(1).wrapping_add(byte.into());
    bytes.iter().fold(start, add)
}

impl Crossword {
    /// The scramble, unless editing has since changed the grid under it.
    pub(crate) fn scramble(&self) -> Option<&Scramble> {
        let scramble = self.details().scramble.as_ref()?;
        let open = scramble
            .letters
            .chars()
            .map(|cell| !matches!(cell, '.' | ':'));
        let cells = || self.size().positions();
        let fits = open.eq(cells().map(|pos| self.layout().is_open(pos)))
            && scramble
                .letters
                .chars()
                .all(|cell| u8::try_from(cell).is_ok())
            && cells().all(|pos| self.letter(pos).is_empty());
        fits.then_some(scramble)
    }

    fn by_columns(&self) -> Vec<Pos> {
        let mut cells: Vec<_> = self.layout().open_cells().collect();
        cells.sort_by_key(|pos| pos.transposed());
        cells
    }

    /// Whether a solver's full grid has the checksum of the locked solution. A rebus counts by its first letter.
    pub(crate) fn guesses_match_scramble(&self) -> bool {
        let first = |pos: Pos| self.guess(pos).letter.as_str().bytes().next();
        let letters: Option<Vec<_>> = self.by_columns().into_iter().map(first).collect();
        self.scramble()
            .zip(letters)
            .is_some_and(|(scramble, letters)| checksum(0, &letters) == scramble.checksum)
    }

    /// The same puzzle with its answers, if this is its key.
    pub(crate) fn unlocked(&self, key: &str) -> Option<Crossword> {
        let scramble = self.scramble()?;
        let digits = key
            .trim()
            .chars()
            .map(|digit| Some(digit.to_digit(10)? as u8));
        let key = digits.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let stored: Vec<_> = scramble.letters.chars().map(|cell| cell as u8).collect();
        let (cells, size) = (self.by_columns(), self.size());
        let scrambled = cells
            .iter()
            .filter_map(|&pos| Some(stored[size.index(pos)?]));
        let letters = unscramble(scrambled.collect(), key)?;
        if checksum(0, &letters) != scramble.checksum {
            return None;
        }
        let mut parts = self.parts();
        for (pos, letter) in cells.into_iter().zip(letters) {
            let rebus = scramble.rebuses.get(&size.index(pos)?);
            let letter = rebus.map_or_else(
                || Letter::new(&char::from(letter).to_string()),
                |text| Letter::new(text),
            );
            parts.letters.set(pos, letter);
        }
        Arc::make_mut(&mut parts.details).scramble = None;
        // The clues take their answers from the grid again.
        for clue in &mut Arc::make_mut(&mut parts.clues).placed {
            for part in &mut Arc::make_mut(clue).parts {
                part.written_for.clear();
            }
        }
        Some(Crossword::assemble(parts).ok()?.with_id(self.id()))
    }
}

fn unscramble(mut letters: Vec<u8>, key: [u8; 4]) -> Option<Vec<u8>> {
    if !letters.iter().all(u8::is_ascii_uppercase) {
        return None;
    }
    for turn in key.into_iter().rev().map(usize::from) {
        let (pairs, odd_one) = letters.as_chunks::<2>();
        let half = |side: usize| pairs.iter().map(move |pair| pair[side]);
        letters = half(1)
            .chain(half(0))
            .chain(odd_one.iter().copied())
            .collect();
        if turn < letters.len() {
            letters.rotate_right(turn);
        }
        for (letter, shift) in letters.iter_mut().zip(key.iter().cycle()) {
            *letter = b'A' + (*letter - b'A' + 26 - shift) % 26;
        }
    }
    Some(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_values_come_out() {
        assert_eq!(checksum(0, b"BATOREWED"), 0x8C8E);
        let letters = unscramble(b"NNIHTZPORSCMN".to_vec(), [1, 2, 3, 4]);
        assert_eq!(letters.unwrap(), b"BREADLAREAGLE");
    }
}
