//! Words, or a few in a row, that sound like the answer.

use std::collections::{HashMap, HashSet};

use super::stock::SHORT_WORDS;
use super::{Cost, Device, Part, Reading, Wordplay, joining, vocabulary};
use crate::words::Word;

const MOST_WORDS: usize = 4;
const WORD_COST: Cost = 40;
/// Of the ways to say a phrase, only so many are tried.
const MOST_SOUNDS: usize = 8;

/// A word, and whether it sounds so only in accents that drop an R.
type Spoken<'a> = (Word<'a>, bool);

pub fn readings(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (sound, drops_r) in sounds(answer) {
        let mut by_sound: HashMap<&str, Vec<(Spoken, Cost)>> = HashMap::new();
        let (entries, phonemes) = (vocabulary::entries().iter(), vocabulary::phonemes(&sound));
        for (form, entry) in entries.filter(|(_, entry)| entry.may_be_said_with(phonemes)) {
            for (part, drops_r) in entry.sounds().filter(|(part, _)| sound.contains(part)) {
                let short = SHORT_WORDS.into_iter().find(|word| word.form == *form);
                if let Some(word) = short.or_else(|| answer.index.find(form)) {
                    let cost = vocabulary::rate(word).0 + WORD_COST + answer.kinship(form);
                    by_sound
                        .entry(part)
                        .or_default()
                        .push(((word, drops_r), cost));
                }
            }
        }
        let between = |start, end| {
            by_sound
                .get(&sound[start..end])
                .cloned()
                .unwrap_or_default()
        };
        for (cost, words) in joining::cheapest_paths(sound.len(), MOST_WORDS, limit + 2, between) {
            if String::from_iter(words.iter().map(|(word, _)| word.form)) != answer.form {
                let drops_r = drops_r || words.iter().any(|(_, drops_r)| *drops_r);
                let parts = words.iter().map(|(word, _)| Part::word(word.written));
                let cost = cost + 15 * Cost::from(drops_r);
                readings.push(Reading {
                    drops_r,
                    ..Reading::new(Device::Homophone, parts.collect(), cost)
                });
            }
        }
    }
    readings.sort_by_key(|reading| reading.cost);
    let mut seen = HashSet::new();
    readings.retain(|reading| seen.insert(reading.words()));
    readings
}

/// The ways to say the answer, each with whether it drops an R. None if a word is unknown.
fn sounds(answer: &Wordplay) -> Vec<(String, bool)> {
    let mut sounds = vec![(String::new(), false)];
    for word in &answer.words {
        let longer = sounds.iter().flat_map(|(start, dropped)| {
            let endings = vocabulary::entry(word)
                .into_iter()
                .flat_map(|entry| entry.sounds());
            endings.map(move |(end, drops_r)| (format!("{start}{end}"), *dropped || drops_r))
        });
        sounds = longer.take(MOST_SOUNDS).collect();
    }
    sounds
}
