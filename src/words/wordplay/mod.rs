//! Ways to build an answer from other words, for cryptic clues.
//!
//! Every part has a cost, which is low for an everyday word or a usual abbreviation. A reading costs
//! the sum of its parts, and more if it merely takes a word apart at its joints. The cheapest come first.

mod anagram;
mod deletion;
mod fodder;
mod hidden;
mod homophone;
mod joining;
mod reading;
mod stock;
pub mod tables;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::cell::OnceCell;
use std::collections::HashSet;

use super::stems::stems;
use super::{Index, letters};
pub use fodder::{Fodder, last_word};
pub use reading::{Device, Part, Piece, Reading};
use stock::Stock;
pub use vocabulary::rarity;

/// So that the counts of an answer's letters fit one machine word.
pub const MOST_LETTERS: usize = 32;
/// More than anyone reads. It bounds the work.
pub const MOST_READINGS: usize = 2000;

type Cost = u32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordplayError {
    #[error("{}", tr!("Wordplay needs at least one letter"))]
    NoLetters,
    #[error("{}", tr!("Wordplay takes up to {most} letters, and this has {count}", most = MOST_LETTERS, count = .0))]
    TooLong(usize),
}

/// An answer, and the words to build it from.
pub struct Wordplay<'a> {
    index: &'a Index,
    form: String,
    /// Where in the form each letter starts, and then its end.
    cuts: Vec<usize>,
    /// The forms of the answer's own words.
    words: Vec<String>,
    stock: OnceCell<Stock<'a>>,
}

impl<'a> Wordplay<'a> {
    pub fn of(text: &str, index: &'a Index) -> Result<Self, WordplayError> {
        let form = index.spell(text);
        let mut cuts = vec![0];
        cuts.extend(letters(&form).scan(0, |end, letter| {
            *end += letter.len();
            Some(*end)
        }));
        match cuts.len() - 1 {
            0 => return Err(WordplayError::NoLetters),
            count if count > MOST_LETTERS => return Err(WordplayError::TooLong(count)),
            _ => {}
        }
        let listed = index.find(&form).filter(|_| !text.trim().contains(BREAKS));
        let words = listed.map_or(text, |word| word.written).split(BREAKS);
        let words = words.map(|word| index.spell(word));
        Ok(Self {
            words: words.filter(|word| !word.is_empty()).collect(),
            index,
            form,
            cuts,
            stock: OnceCell::new(),
        })
    }

    /// The best readings of one kind, best first.
    pub fn readings(&self, device: Device, limit: usize) -> Vec<Reading> {
        let limit = limit.clamp(1, MOST_READINGS);
        let mut readings = match device {
            Device::Anagram => anagram::readings(self, limit + limit / 4 + 2),
            Device::Charade => joining::charades(self, limit),
            Device::Container => joining::containers(self, limit),
            Device::Reversal => joining::reversals(self, limit),
            Device::Deletion => deletion::readings(self),
            Device::Hidden => hidden::readings(self, 2 * limit),
            Device::Homophone => homophone::readings(self, limit),
        };
        readings.sort_by_key(|reading| reading.cost);
        // A listed phrase may also be found word by word.
        let mut seen = HashSet::new();
        let mut sources = HashSet::new();
        let is_wanted = |reading: &Reading| {
            !(reading.parts.iter()).any(|part| stock::is_stray_abbreviation(&part.written))
                && seen.insert(reading.to_string())
                && self.has_a_new_source(reading, &mut sources)
        };
        readings.into_iter().filter(is_wanted).take(limit).collect()
    }

    /// ORCHESTRA PITS adds nothing to ORCHESTRA PIT. `known` has the stems of the earlier sources.
    fn has_a_new_source(&self, reading: &Reading, known: &mut HashSet<String>) -> bool {
        let source = match reading.device {
            Device::Hidden => reading.words(),
            Device::Deletion => reading.parts[0].written.clone(),
            _ => return true,
        };
        let (start, last) = source.rsplit_once(BREAKS).unwrap_or(("", &source));
        let start = self.index.spell(start);
        let stems = stems(&self.index.spell(last)).into_iter();
        let stems = Vec::from_iter(stems.map(|stem| format!("{start}{stem}")));
        let is_new = !stems.iter().any(|stem| known.contains(stem));
        if is_new {
            known.extend(stems);
        }
        is_new
    }

    fn length(&self) -> usize {
        self.cuts.len() - 1
    }

    fn has_run(&self, form: &str) -> bool {
        has_run(self.form.as_bytes(), form.as_bytes())
    }

    fn stock(&self) -> &Stock<'a> {
        self.stock.get_or_init(|| Stock::of(&self.form, self.index))
    }

    /// How many letters stand before each break between the answer's own words.
    fn breaks(&self) -> Vec<usize> {
        breaks_after(self.words.iter().map(|word| letters(word).count()))
    }

    /// The words of "sTALK TO MEn" are only those of TALK TO ME again. `breaks` count from the answer's start.
    fn is_restated_by(&self, breaks: &[usize]) -> bool {
        self.words.len() > 1 && self.breaks().iter().all(|own| breaks.contains(own))
    }

    /// CARPETS is no way to clue CARPET, but CORNER may be for CORN.
    fn is_inflected_in(&self, form: &str) -> bool {
        is_form_of(form, &self.form) && !form.ends_with("ER")
    }

    /// ICE CREAM without ICE is no wordplay.
    fn has_a_word_in(&self, phrase: &str) -> bool {
        let mut words = phrase.split(BREAKS);
        phrase.contains(BREAKS) && words.any(|word| self.kinship(&self.index.spell(word)) > 0)
    }

    /// What a part costs for being one of the answer's own words, or a form of one.
    fn kinship(&self, form: &str) -> Cost {
        let is_kin = |word: &String| is_form_of(word, form) || is_form_of(form, word);
        match form.len() > 2 && (self.words.iter().any(is_kin) || is_kin(&self.form)) {
            true => 60,
            false => 0,
        }
    }
}

const BREAKS: [char; 2] = [' ', '-'];

/// Where one word ends and the next begins, for words of these lengths.
fn breaks_after(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut ends = Vec::from_iter(lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    }));
    ends.pop();
    ends
}

/// Most words differ at once, so a call to compare memory would cost more than it saves.
#[inline]
fn begins_with(text: &[u8], start: &[u8]) -> bool {
    text.len() >= start.len() && text.iter().zip(start).all(|(one, other)| one == other)
}

/// On texts as short as words, this beats the searchers that prepare for long ones.
#[inline]
fn has_run(text: &[u8], run: &[u8]) -> bool {
    let start = run.first_chunk::<2>();
    let mut places = text.windows(run.len());
    places.any(|place| place.first_chunk() == start && place == run)
}

fn is_form_of(word: &str, stem: &str) -> bool {
    const ENDINGS: [&str; 9] = ["", "S", "ES", "ED", "ING", "ER", "ERS", "LY", "NESS"];
    let ends_so = |stem: &str| {
        word.strip_prefix(stem)
            .is_some_and(|rest| ENDINGS.contains(&rest))
    };
    // Both ways below need the same start, and most pairs lack it.
    if word.as_bytes().first() != stem.as_bytes().first() {
        return false;
    }
    word == stem
        || stem.len() > 2 && ends_so(stem)
        || stem.len() > 3
            && stem
                .strip_suffix('E')
                .is_some_and(|bare| word != bare && ends_so(bare))
}
