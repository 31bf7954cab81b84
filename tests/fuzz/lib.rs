//! The puzzle model and the formats alone, so that fuzzing needs neither GTK nor a public API.

#[macro_use]
#[path = "../../src/i18n.rs"]
mod i18n;

#[path = "../../src/files.rs"]
mod files;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/formats/tests/promises.rs"]
mod promises;
#[path = "../../src/puzzle/mod.rs"]
mod puzzle;

use libfuzzer_sys::Corpus;

pub use formats::Format;
use formats::Options;

/// Reads the bytes, and runs every writer on whatever opens.
pub fn exercise(bytes: &[u8], format: Format) -> Corpus {
    let loaded = match formats::read(bytes, "input") {
        Ok(loaded) if loaded.format == format => loaded,
        Ok(_) => return Corpus::Reject,
        Err(error) => {
            assert!(error.to_string().starts_with("input: "));
            return Corpus::Keep;
        }
    };
    let crossword = loaded.puzzle.into_crossword().unwrap();
    promises::assert_saves_exactly(&crossword, loaded.elapsed);
    let options = [Options::default(), Options::FOR_SOLVERS][bytes.len() % 2];
    promises::assert_exports(&crossword, options);
    if matches!(format, Format::Ipuz | Format::Puz) {
        formats::with_progress(bytes, "input".as_ref(), &crossword, Some(1)).unwrap();
        crossword.guesses_match_scramble();
        crossword.unlocked("1234");
    }
    Corpus::Keep
}
