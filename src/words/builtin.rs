//! The English list that is built in, so that filling needs no set-up. `build-aux/make_word_list.py` makes it.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::GzDecoder;

const COMPRESSED: &[u8] = include_bytes!("../../data/words/english.dict.gz");

/// Entries from this score up are fit to print; those below are obscure, strained or unpleasant.
pub const DEFAULT_MIN_SCORE: i32 = 40;

/// The list as `entry;score` lines, each entry as it is written: `Ice Age;50`, `it's a go;50`.
pub fn text() -> Cow<'static, str> {
    let mut text = String::with_capacity(COMPRESSED.len() * 4);
    GzDecoder::new(COMPRESSED)
        .read_to_string(&mut text)
        .expect("the embedded list is compressed UTF-8");
    Cow::Owned(text)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(list.lines().count() > 150_000);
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
}
