//! How rare English words are, and how they sound. `build-aux/make_vocabulary.py` makes the table.
//!
//! A list's score says how welcome a word is in a grid, which is not how well it is known.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use flate2::read::GzDecoder;

use super::{BREAKS, Cost};
use crate::words::{Accents, Word, grid_form};

/// Of a word that the table lacks.
const UNKNOWN: Cost = 75;
const PHRASE_COST: Cost = 14;

static TEXT: LazyLock<String> = LazyLock::new(|| {
    let compressed = include_bytes!("../../../data/clues/vocabulary.txt.gz");
    let mut text = String::with_capacity(compressed.len() * 3);
    GzDecoder::new(&compressed[..])
        .read_to_string(&mut text)
        .expect("the embedded table is compressed UTF-8");
    text
});

static ENTRIES: LazyLock<Vec<(&str, Entry)>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.splitn(4, ' ');
        let (form, rarity, class) = (fields.next()?, fields.next()?, fields.next()?);
        let sounds = fields.next().unwrap_or_default();
        let each = sounds.split_ascii_whitespace();
        let entry = Entry {
            rarity: rarity.parse().ok()?,
            class: Class::named(class),
            sounds,
            phonemes: each.fold(!0, |shared, sound| shared & phonemes(sound)),
        };
        Some((form, entry))
    };
    TEXT.lines().filter_map(entry).collect()
});

static BY_FORM: LazyLock<HashMap<&str, &Entry, foldhash::fast::RandomState>> =
    LazyLock::new(|| ENTRIES.iter().map(|(form, entry)| (*form, entry)).collect());

/// In the order in which such words tend to stand in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Subject,
    Verb,
    Preposition,
    Determiner,
    Adverb,
    Adjective,
    Noun,
}

impl Class {
    fn named(letter: &str) -> Self {
        match letter {
            "s" => Self::Subject,
            "v" => Self::Verb,
            "p" => Self::Preposition,
            "d" => Self::Determiner,
            "r" => Self::Adverb,
            "a" => Self::Adjective,
            _ => Self::Noun,
        }
    }

    /// How oddly the two read, one after the other.
    pub fn before(self, next: Self) -> Cost {
        use Class::*;
        match (self, next) {
            (Determiner | Adjective, Noun) | (Subject, Verb) | (Preposition, Determiner) => 0,
            (Determiner | Adverb, Adjective) | (Verb, Determiner | Preposition) => 4,
            (Noun | Verb | Preposition, Noun) | (Noun, Verb | Preposition) | (Verb, Adverb) => 8,
            (Adjective | Verb | Preposition, Adjective) | (Adverb, Verb) => 12,
            _ => 20,
        }
    }

    /// How oddly a phrase ends with it.
    pub fn at_end(self) -> Cost {
        match self {
            Self::Determiner | Self::Subject => 20,
            Self::Preposition => 6,
            _ => 0,
        }
    }
}

pub struct Entry {
    pub rarity: Cost,
    pub class: Class,
    sounds: &'static str,
    /// Those that all its sounds have.
    phonemes: u64,
}

/// A bit for each. Two may share one.
pub fn phonemes(sound: &str) -> u64 {
    let phonemes = sound.bytes().filter(|&byte| byte != b'!');
    phonemes.fold(0, |bits, byte| bits | 1 << (byte % 64))
}

impl Entry {
    /// A quick test that most words fail.
    pub fn may_be_said_with(&self, phonemes: u64) -> bool {
        self.phonemes & !phonemes == 0
    }

    /// Each has a character for a phoneme, and comes with whether it drops an R.
    pub fn sounds(&self) -> impl Iterator<Item = (&'static str, bool)> + use<> {
        let sounds = self.sounds.split_ascii_whitespace();
        sounds.map(|sound| (sound.trim_end_matches('!'), sound.ends_with('!')))
    }
}

pub fn entries() -> &'static [(&'static str, Entry)] {
    &ENTRIES
}

pub fn entry(form: &str) -> Option<&'static Entry> {
    BY_FORM.get(form).copied()
}

/// From 0, for the commonest words. A phrase is somewhat rarer than its rarest word.
pub fn rarity(written: &str) -> u32 {
    let of = |word: &str| entry(&grid_form(word, Accents::Fold)).map_or(UNKNOWN, |it| it.rarity);
    let rarest = written.split(BREAKS).map(of).max().unwrap_or(UNKNOWN);
    rarest + PHRASE_COST * Cost::from(written.contains(BREAKS))
}

/// What it costs to use a word, and its class. Where the table lacks it, its score has to do.
pub fn rate(word: Word) -> (Cost, Class) {
    let by_score = |plain: i32| (plain + 50 - word.score.clamp(0, 60)) as Cost;
    let unwelcome = if word.score <= 25 { 30 } else { 0 };
    if let Some(entry) = entry(word.form) {
        return (entry.rarity + unwelcome, entry.class);
    }
    // What lists hold for want of better: initials, affixes, scraps of phrases and short oddities.
    let is_glue = word.written.bytes().filter(u8::is_ascii_uppercase).count() == word.form.len()
        && word.form.len() <= 5
        || word.written.starts_with('-')
        || word.written.ends_with(['-', '.'])
        || word.score < 48 && word.form.len() <= 4;
    let plain = match word.written.contains(BREAKS) {
        _ if is_glue => 90,
        true if word.score > 40 => 55,
        _ => 66,
    };
    (by_score(plain) + unwelcome, Class::Noun)
}
