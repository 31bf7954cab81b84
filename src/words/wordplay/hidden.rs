//! Words and phrases that hide the answer: those in the lists, and everyday words put side by side.

use std::collections::HashMap;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::stock::Item;
use super::vocabulary::{self, Class, Entry};
use super::{Cost, Device, Part, Reading, Wordplay, begins_with, breaks_after, has_run, joining};
use crate::words::list::LONGEST_WORD;
use crate::words::{Word, letters};

/// Added for each word of a made-up phrase, which has yet to be made to mean something.
const WORD_COST: Cost = 22;
const REPEAT_COST: Cost = 9;
/// A word that starts or ends with the answer hardly hides it, and a long one is often made from it.
const EDGE_COST: Cost = 70;
/// Words tried at each end, for each place at which the answer may be cut.
const ENDS_TRIED: usize = 10;
/// Of the words in a made-up phrase.
const RAREST: Cost = 60;
/// Of each length, from the best score down. Only a short, common run such as ING or ANT is in more.
const MOST_HIDING: usize = 400;

type End<'a> = (Cost, Class, Word<'a>);

static EVERYDAY: LazyLock<Vec<&(&str, Entry)>> = LazyLock::new(|| {
    let entries = vocabulary::entries().iter();
    entries
        .filter(|(_, entry)| entry.rarity <= RAREST)
        .collect()
});

pub fn readings(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let mut readings = listed(answer);
    readings.extend(made_up(answer, limit));
    readings
}

fn reading(answer: &Wordplay, parts: Vec<Part>, start: usize, cost: Cost) -> Reading {
    Reading {
        hidden: start..start + answer.length(),
        ..Reading::new(Device::Hidden, parts, cost)
    }
}

fn listed(answer: &Wordplay) -> Vec<Reading> {
    let finder = Finder::new(&answer.form);
    let hides = |form: &[u8]| has_run(form, answer.form.as_bytes());
    // One letter hides anywhere, and is not worth a clue.
    let lengths = (answer.length() + 1..=LONGEST_WORD).filter(|_| answer.length() > 1);
    let words =
        lengths.flat_map(|length| (answer.index.words_whose_form(length, hides)).take(MOST_HIDING));
    let hiding = words.filter_map(|word| {
        let places = finder.find_iter(word.form.as_bytes()).map(|at| {
            let (start, end) = (letters(&word.form[..at]).count(), at + answer.form.len());
            let breaks = answer.index.breaks(word);
            let is_edge = |place| place == 0 || breaks.contains(&place);
            let edges = Cost::from(is_edge(start))
                + Cost::from(end == word.form.len() || is_edge(start + answer.length()));
            let spans = breaks
                .iter()
                .any(|&place| start < place && place < start + answer.length());
            // A phrase that hides it within one word is only that word over again.
            let is_fair = edges < 2 && (spans || breaks.is_empty());
            let inside = breaks.iter().filter_map(|place| place.checked_sub(start));
            let is_fair = is_fair && !(spans && answer.is_restated_by(&Vec::from_iter(inside)));
            let in_one_word = 22 + edges * (EDGE_COST + 5 * answer.length() as Cost);
            is_fair.then_some((if spans { edges * 14 } else { in_one_word }, start))
        });
        let (cost, start) = places.flatten().min()?;
        (!answer.is_inflected_in(word.form)).then_some(())?;
        let kinship =
            answer.kinship(word.form) + 60 * Cost::from(answer.has_a_word_in(word.written));
        let cost = cost + vocabulary::rate(word).0 + kinship;
        Some(reading(answer, vec![Part::word(word.written)], start, cost))
    });
    hiding.collect()
}

/// For each cut, the best words that end with what is before it, and that start with what is after it.
fn ends<'a>(answer: &Wordplay<'a>) -> [Vec<Vec<End<'a>>>; 2] {
    let (form, cuts) = (answer.form.as_str(), &answer.cuts);
    let mut ends: [Vec<Vec<End>>; 2] = [(); 2].map(|()| vec![Vec::new(); cuts.len()]);
    // The cuts that are worth trying for a word's last byte, and for its first.
    let mut tried = [(); 2].map(|()| vec![Vec::new(); 256]);
    for (at, &cut) in cuts.iter().enumerate().take(answer.length()).skip(1) {
        tried[0][usize::from(form.as_bytes()[cut - 1])].push(at);
        tried[1][usize::from(form.as_bytes()[cut])].push(at);
    }
    for (other, entry) in EVERYDAY.iter() {
        let bytes = other.as_bytes();
        for (side, byte) in [bytes[bytes.len() - 1], bytes[0]].into_iter().enumerate() {
            for &at in &tried[side][usize::from(byte)] {
                let (before, after) = form.as_bytes().split_at(cuts[at]);
                let shared = if side == 0 { before } else { after };
                let Some(rest @ 1..) = bytes.len().checked_sub(shared.len()) else {
                    continue;
                };
                if !begins_with(&bytes[if side == 0 { rest } else { 0 }..], shared) {
                    continue;
                }
                let (best, cost) = (&mut ends[side][at], entry.rarity + rest as Cost);
                let may_be_kept = best.len() < ENDS_TRIED || cost < best[ENDS_TRIED - 1].0;
                if let Some(word) = may_be_kept.then(|| answer.index.find(other)).flatten() {
                    let cost = vocabulary::rate(word).0 + rest as Cost + answer.kinship(other);
                    let place = best.partition_point(|kept| kept.0 <= cost);
                    best.insert(place, (cost, entry.class, word));
                    best.truncate(ENDS_TRIED);
                }
            }
        }
    }
    ends
}

fn made_up(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let [firsts, lasts] = ends(answer);
    let stock = answer.stock().items.iter();
    let inner: HashMap<_, _> = stock
        .filter(|item| item.cost <= RAREST && answer.has_run(item.word.form))
        .map(|item| (item.word.form, item))
        .collect();
    let mut found: Vec<(Cost, usize, Vec<Word>)> = Vec::new();
    for (from, firsts) in firsts
        .iter()
        .enumerate()
        .filter(|(_, ends)| !ends.is_empty())
    {
        for (to, lasts) in lasts
            .iter()
            .enumerate()
            .skip(from)
            .filter(|(_, ends)| !ends.is_empty())
        {
            let between = |start: usize, end: usize| {
                let form = &answer.form[answer.cuts[from + start]..answer.cuts[from + end]];
                let priced = |item: &&Item<'_>| item.cost + WORD_COST + answer.kinship(form);
                Vec::from_iter(inner.get(form).map(|item| (*item, priced(item))))
            };
            for (middle_cost, middle) in joining::cheapest_paths(to - from, 3, 2, between) {
                let lengths = middle.iter().map(|item| item.length);
                let lengths = [from].into_iter().chain(lengths).chain([0]);
                if answer.is_restated_by(&breaks_after(lengths)) {
                    continue;
                }
                for (first, last) in firsts
                    .iter()
                    .flat_map(|first| lasts.iter().map(move |last| (first, last)))
                {
                    let classes = middle.iter().map(|item| item.class).chain([last.1]);
                    let (oddness, _) = classes.fold((0, first.1), |(sum, earlier), class| {
                        (sum + earlier.before(class), class)
                    });
                    let words = middle.iter().map(|item| item.word);
                    let words = [first.2].into_iter().chain(words).chain([last.2]).collect();
                    let cost = first.0 + middle_cost + last.0 + 2 * WORD_COST + oddness;
                    found.push((cost, from, words));
                }
            }
        }
    }
    found.sort_by_key(|(cost, ..)| *cost);
    let mut uses: HashMap<&str, Cost> = HashMap::new();
    let mut cuts: HashMap<usize, Cost> = HashMap::new();
    for (cost, from, words) in &mut found {
        for end in [words[0], words[words.len() - 1]] {
            let uses = uses.entry(end.form).or_default();
            *cost += *uses * REPEAT_COST;
            *uses += 1;
        }
        let uses = cuts.entry(*from).or_default();
        *cost += *uses;
        *uses += 1;
    }
    found.sort_by_key(|(cost, ..)| *cost);
    let readings = found.into_iter().take(limit).map(|(cost, from, words)| {
        let parts = words.iter().map(|word| Part::word(word.written));
        reading(
            answer,
            parts.collect(),
            letters(words[0].form).count() - from,
            cost,
        )
    });
    readings.collect()
}
