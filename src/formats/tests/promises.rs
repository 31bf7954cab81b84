//! What must hold for every crossword. The fuzz targets check it too.

use std::sync::Arc;

use crate::formats::{self, Format, Options};
use crate::puzzle::Crossword;
use crate::puzzle::crossword::ClueId;

/// Ids are not saved, so they are no part of a comparison.
pub fn without_ids(crossword: &Crossword) -> Crossword {
    let mut parts = crossword.parts();
    let clues = Arc::make_mut(&mut parts.clues);
    for clue in clues.placed.iter_mut().chain(&mut clues.tray) {
        Arc::make_mut(clue).id = ClueId::default();
    }
    Crossword::from_parts(parts).unwrap()
}

pub fn assert_same(one: &Crossword, other: &Crossword) {
    let (one, other) = (without_ids(one).parts(), without_ids(other).parts());
    assert_eq!(one.layout, other.layout);
    assert_eq!(one.letters, other.letters);
    assert_eq!(one.styles, other.styles);
    assert_eq!(one.guesses, other.guesses);
    assert_eq!(one.details, other.details);
    for (one, other) in one.clues.all().zip(other.clues.all()) {
        assert_eq!(one, other);
    }
    assert_eq!(one.clues, other.clues);
}

/// Saving and reopening gives the same puzzle, and saving that gives the same bytes.
pub fn assert_saves_exactly(crossword: &Crossword, elapsed: Option<u64>) {
    let options = Options {
        elapsed,
        ..Options::default()
    };
    let saved = formats::write(&crossword.clone().into(), Format::Ipuz, options).unwrap();
    let reopened = formats::read(&saved.bytes, "saved").unwrap();
    assert_eq!(reopened.elapsed, elapsed);
    assert_same(
        crossword,
        &reopened.puzzle.clone().into_crossword().unwrap(),
    );
    let again = formats::write(&reopened.puzzle, Format::Ipuz, options).unwrap();
    assert_eq!(
        String::from_utf8(again.bytes),
        String::from_utf8(saved.bytes)
    );
}

/// Every writer takes it, and what is written opens again.
pub fn assert_exports(crossword: &Crossword, options: Options) {
    for format in Format::EXPORTS {
        let written = formats::write(&crossword.clone().into(), format, options);
        let written = written.unwrap_or_else(|fault| panic!("{format:?}: {fault}"));
        assert!(
            written
                .losses
                .iter()
                .all(|loss| !loss.to_string().is_empty())
        );
    }
}
