//! Readings whose parts keep their letters together: charades, containers and reversals.

use std::collections::HashSet;

use super::{BREAKS, Cost, Device, Part, Reading, Wordplay, breaks_after};
use crate::words::letters;

/// Added for each part, since each needs words of its own in the clue.
const PART_COST: Cost = 30;

/// The cheapest ways to cut `text` into at most `most` parts.
fn cuttings(answer: &Wordplay, text: &str, most: usize, limit: usize) -> Vec<(Cost, Vec<Part>)> {
    let letters = Vec::from_iter(letters(text));
    let part = |start: usize, end: usize| {
        let form = letters[start..end].concat();
        let (part, cost) = answer.stock().part(&form)?;
        let kinship = answer.kinship(&form) + 60 * Cost::from(answer.has_a_word_in(&part.written));
        Some((part, cost + PART_COST + kinship))
    };
    cheapest_paths(letters.len(), most, limit, |start, end| {
        Vec::from_iter(part(start, end))
    })
}

/// The cheapest ways to cover `length` places with at most `most` of the parts that `between` offers.
pub fn cheapest_paths<T: Clone>(
    length: usize,
    most: usize,
    limit: usize,
    between: impl Fn(usize, usize) -> Vec<(T, Cost)>,
) -> Vec<(Cost, Vec<T>)> {
    let mut parts = Vec::new();
    let mut reaching: Vec<Vec<(Cost, Vec<usize>)>> = vec![vec![(0, Vec::new())]];
    for end in 1..=length {
        let mut paths = Vec::new();
        for (start, earlier) in reaching
            .iter()
            .enumerate()
            .filter(|(_, paths)| !paths.is_empty())
        {
            for (part, cost) in between(start, end) {
                let open = earlier.iter().filter(|(_, path)| path.len() < most);
                paths.extend(open.map(|(spent, path)| (spent + cost, path, parts.len())));
                parts.push(part);
            }
        }
        paths.sort_by_key(|(cost, ..)| *cost);
        let kept = paths.into_iter().take(limit);
        let kept =
            Vec::from_iter(kept.map(|(cost, path, last)| (cost, [&path[..], &[last]].concat())));
        reaching.push(kept);
    }
    let whole = reaching.pop().unwrap_or_default().into_iter();
    whole
        .map(|(cost, path)| (cost, path.iter().map(|&at| parts[at].clone()).collect()))
        .collect()
}

/// More parts than this make no clue.
fn most_parts(answer: &Wordplay) -> usize {
    3 + answer.length() / 4
}

pub fn charades(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let own = answer.breaks();
    // TALK TO + ME is no wordplay. Every set of the answer's own breaks may be such a cutting.
    let has_other_words = |parts: &[Part]| {
        let words = parts.iter().flat_map(|part| part.written.split(BREAKS));
        breaks_after(words.map(|word| letters(&answer.index.spell(word)).count())) != own
    };
    let wanted = limit + (1 << own.len().min(4));
    let cuttings = cuttings(answer, &answer.form, most_parts(answer), wanted).into_iter();
    cuttings
        .filter(|(_, parts)| parts.len() > 1 && has_other_words(parts))
        .map(|(cost, parts)| Reading::new(Device::Charade, parts, cost))
        .collect()
}

pub fn reversals(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let mut backwards = Vec::from_iter(letters(&answer.form));
    backwards.reverse();
    let backwards = backwards.concat();
    let cuttings = cuttings(answer, &backwards, most_parts(answer), limit).into_iter();
    cuttings
        .filter(|_| answer.length() > 1)
        .map(|(cost, parts)| Reading::new(Device::Reversal, parts, cost))
        .collect()
}

pub fn containers(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let (form, cuts) = (&answer.form, &answer.cuts[1..answer.length()]);
    let mut readings = Vec::new();
    // With a doubled letter, the same parts fit together in two places.
    let mut seen = HashSet::new();
    for (at, &start) in cuts.iter().enumerate() {
        for &end in &cuts[at + 1..] {
            let (outside, inside) = ([&form[..start], &form[end..]].concat(), &form[start..end]);
            let Some((outer, cost)) = answer.stock().part(&outside) else {
                continue;
            };
            let cost = cost + answer.kinship(&outside);
            if seen.insert((outside, inside)) {
                let inners = cuttings(answer, inside, most_parts(answer) - 1, limit).into_iter();
                readings.extend(inners.map(|(inner_cost, mut parts)| {
                    parts.insert(0, outer.clone());
                    Reading::new(Device::Container, parts, cost + inner_cost)
                }));
            }
        }
    }
    readings
}
