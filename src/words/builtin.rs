//! The English list that is built in, so that filling needs no set-up.
//!
//! `build-aux/make_word_list.py` makes it and `build-aux/pack_words.rs` lays it out. It is read in
//! place, so only the lengths that a grid needs ever come into memory.

use super::labels::Labels;
use super::{Score, Word};

/// Entries from this score up are fit to print; those below are obscure, strained or unpleasant.
pub const DEFAULT_MIN_SCORE: i32 = 40;

pub(super) const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const RECORD_BYTES: usize = 7;

/// The entries of one length, in the order of their grid forms.
struct OfLength {
    forms: &'static str,
    written: &'static str,
    /// For each entry: where it starts in `written`, in three bytes; its bytes there; its score;
    /// its score in a British puzzle; its labels.
    records: &'static [u8],
}

static BY_LENGTH: &[OfLength] = include!(concat!(env!("OUT_DIR"), "/words.rs"));

#[derive(Clone, Copy)]
pub struct Entry {
    length: usize,
    number: usize,
}

impl Entry {
    #[inline(always)]
    fn byte(self, at: usize) -> u8 {
        BY_LENGTH[self.length].records[self.number * RECORD_BYTES + at]
    }

    #[inline]
    pub fn form(self) -> &'static str {
        let start = self.number * self.length;
        &BY_LENGTH[self.length].forms[start..start + self.length]
    }

    #[inline]
    pub fn score(self) -> Score {
        self.byte(4).into()
    }

    #[inline]
    pub fn british_score(self) -> Score {
        self.byte(5).into()
    }

    #[inline]
    pub fn labels(self) -> Labels {
        Labels::from_bits(self.byte(6))
    }

    pub fn word(self) -> Word<'static> {
        let start = u32::from_le_bytes([self.byte(0), self.byte(1), self.byte(2), 0]) as usize;
        Word {
            form: self.form(),
            written: &BY_LENGTH[self.length].written[start..start + usize::from(self.byte(3))],
            score: self.score(),
        }
    }
}

#[inline]
pub(super) fn count(length: usize) -> usize {
    (BY_LENGTH.get(length)).map_or(0, |group| group.records.len() / RECORD_BYTES)
}

/// `number` is less than the [`count`] of that length.
#[inline]
pub(super) fn entry(length: usize, number: usize) -> Entry {
    Entry { length, number }
}

pub(super) fn forms(length: usize) -> impl Iterator<Item = &'static [u8]> {
    let forms = BY_LENGTH.get(length).map_or("", |group| group.forms);
    forms.as_bytes().chunks_exact(length.max(1))
}

pub fn find(form: &str) -> Option<Entry> {
    let (mut low, mut high) = (0, count(form.len()));
    while low < high {
        let middle = entry(form.len(), low.midpoint(high));
        match middle.form().cmp(form) {
            std::cmp::Ordering::Less => low = middle.number + 1,
            std::cmp::Ordering::Equal => return Some(middle),
            std::cmp::Ordering::Greater => high = middle.number,
        }
    }
    None
}

/// The list as `entry;score` lines, each entry as it is written: `Ice Age;50`, `it's a go;50`.
#[cfg(any(test, feature = "bench"))]
pub fn text() -> String {
    let of_length = |length| (0..count(length)).map(move |number| entry(length, number).word());
    let words = (0..BY_LENGTH.len()).flat_map(of_length);
    String::from_iter(words.map(|word| format!("{};{}\n", word.written, word.score)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::{Accents, grid_form};

    fn score_of(list: &str, entry: &str) -> Option<i32> {
        let (_, rest) = list.split_once(&format!("\n{entry};"))?;
        rest.lines().next()?.parse().ok()
    }

    #[test]
    fn every_line_is_an_entry_and_a_score() {
        let list = text();
        for line in list.lines() {
            let (entry, score) = line.split_once(';').expect(line);
            assert!(entry.is_ascii() && entry.len() >= 2, "{line}");
            assert!((1..=100).contains(&score.parse::<i32>().expect(line)));
        }
        assert!(list.lines().count() > 300_000);
    }

    #[test]
    fn everyday_entries_are_usable_obscure_ones_are_not_and_slurs_are_absent() {
        let list = text();
        for entry in ["otter", "ice cream", "gave up", "Paris"] {
            assert!(score_of(&list, entry) >= Some(DEFAULT_MIN_SCORE), "{entry}");
        }
        assert!(score_of(&list, "ecocide").unwrap() < DEFAULT_MIN_SCORE);
        assert_eq!(score_of(&list, "wetback"), None);
    }

    #[test]
    fn entries_are_in_order_and_are_found_by_their_forms() {
        for length in 0..BY_LENGTH.len() {
            let forms = (0..count(length)).map(|number| entry(length, number).form());
            assert!(forms.is_sorted_by(|a, b| a < b), "{length}");
            for number in (0..count(length)).step_by(97) {
                let word = entry(length, number).word();
                assert_eq!(grid_form(word.written, Accents::Fold), word.form);
                assert_eq!(find(word.form).map(Entry::word), Some(word));
            }
        }
        for absent in ["", "QQQQ", "ÑU", &"Z".repeat(99)] {
            assert!(find(absent).is_none());
        }
    }

    #[test]
    fn lively_entries_outrank_plain_words_and_those_outrank_strained_ones() {
        let score = |form| find(form).expect(form).score();
        for lively in ["PICKLEBALL", "BANHMI", "TAYLORSWIFT", "DOOMSCROLL"] {
            assert!(score(lively) > score("DEPARTMENT"), "{lively}");
        }
        for staple in ["REPO", "NEATO", "ECOLI", "CROC", "DEPARTMENT"] {
            assert!(score(staple) >= DEFAULT_MIN_SCORE, "{staple}");
        }
        for strained in ["SOPHISTICATING", "HIDED"] {
            assert!(score(strained) < DEFAULT_MIN_SCORE, "{strained}");
        }
    }
}
