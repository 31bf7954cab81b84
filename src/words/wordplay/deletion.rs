//! Longer words that leave the answer when letters are taken out.

use super::{Cost, Device, Part, Reading, Wordplay, begins_with, has_run, stock, vocabulary};
use crate::words::{Word, letters};

const MOST_REMOVED: usize = 5;

pub fn readings(answer: &Wordplay) -> Vec<Reading> {
    let form = answer.form.as_bytes();
    let mut readings = Vec::new();
    for removed in 1..=MOST_REMOVED.min(answer.length() + 1) {
        // A stretch that is taken out leaves one half of the answer whole, at one end.
        let (head, tail) = (&form[..form.len().div_ceil(2)], &form[form.len() / 2..]);
        let could_be = |source: &[u8]| {
            begins_with(source, head)
                || begins_with(&source[source.len().saturating_sub(tail.len())..], tail)
                || removed == 2 && has_run(source, form)
        };
        for word in answer
            .index
            .words_whose_form(answer.length() + removed, could_be)
        {
            let ways = [
                without_a_stretch(answer, word),
                (removed == 2)
                    .then(|| without_its_ends(answer, word))
                    .flatten(),
            ];
            let best = ways.into_iter().flatten().min_by_key(|(_, cost)| *cost);
            if let Some((mut parts, cost)) = best.filter(|_| {
                !answer.has_a_word_in(word.written) && !answer.is_inflected_in(word.form)
            }) {
                parts.insert(0, Part::word(word.written));
                let cost = cost + vocabulary::rate(word).0 + answer.kinship(word.form);
                readings.push(Reading::new(Device::Deletion, parts, cost));
            }
        }
    }
    readings
}

fn without_a_stretch(answer: &Wordplay, word: Word) -> Option<(Vec<Part>, Cost)> {
    let (form, source) = (answer.form.as_str(), word.form);
    let same = |(one, other): &(u8, u8)| one == other;
    let head = form.bytes().zip(source.bytes()).take_while(same).count();
    let tail = form
        .bytes()
        .rev()
        .zip(source.bytes().rev())
        .take_while(same)
        .count();
    if head + tail < form.len() {
        return None;
    }
    let cuts = answer
        .cuts
        .iter()
        .filter(|&&cut| cut <= head && form.len() - cut <= tail);
    let ways = cuts.filter_map(|&cut| {
        let removed = source.get(cut..source.len() - (form.len() - cut))?;
        let is_at_an_end = cut == 0 || cut == form.len();
        if is_at_an_end && letters(removed).count() == 1 {
            return Some((vec![Part::letters(removed)], 0));
        }
        let listed = answer.index.find(removed);
        let (part, cost) =
            stock::part(removed, listed.map(|word| (word, vocabulary::rate(word).0)))?;
        // A longer word that starts or ends with the answer is most often made from it.
        let kinship = if is_at_an_end {
            6 * answer.length() as Cost
        } else {
            0
        };
        Some((vec![part], cost + kinship))
    });
    ways.min_by_key(|(_, cost)| *cost)
}

fn without_its_ends(answer: &Wordplay, word: Word) -> Option<(Vec<Part>, Cost)> {
    word.form.contains(&answer.form).then_some(())?;
    let (first, last) = (letters(word.form).next()?, letters(word.form).last()?);
    let inside = &word.form[first.len()..word.form.len() - last.len()];
    (inside == answer.form).then(|| (vec![Part::letters(first), Part::letters(last)], 14))
}
