//! Why no fill exists, and what the constructor can do about it.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::autofill::{Options, Outcome, autofill};
use super::model::Model;
use super::network::Network;
use super::problem::{Problem, Rules};
use super::search::Search;
use crate::words::{Index, Score};

const MOST_BLAMED: usize = 6;
const MOST_TO_CLEAR: usize = 4;
const MOST_MINIMUMS: usize = 3;
/// How far the minimum is lowered at a time.
const SCORE_STEP: Score = 5;

/// A change that may let the grid be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayOut {
    /// Erase this entry, as [`Problem::without`] does.
    Clear(usize),
    LowerMinimum(Score),
}

/// The entries where a finished search failed most.
pub(super) fn blame(search: &Search) -> Vec<usize> {
    let slots = search.network.model.slots.iter().map(|slot| slot.entry);
    let mut ranked: Vec<_> = search.wipeouts.iter().copied().zip(slots).collect();
    ranked.sort_by_key(|&(wipeouts, _)| std::cmp::Reverse(wipeouts));
    let most = ranked.first().map_or(0, |&(wipeouts, _)| wipeouts);
    let blamed = ranked
        .into_iter()
        .take_while(|&(wipeouts, _)| wipeouts * 5 >= most);
    blamed.take(MOST_BLAMED).map(|(_, entry)| entry).collect()
}

/// When a slot runs out of words before any guess: a few entries that contradict one another,
/// none of which can be spared.
pub(super) fn blame_at_once(
    problem: &Problem,
    model: &Model,
    rules: &Rules,
    emptied: usize,
) -> Vec<usize> {
    const MOST_TO_SHRINK: usize = 40;
    let contradict = |entries: &[usize]| {
        Network::new(&Model::new(problem, model.index, rules, entries))
            .propagate()
            .is_err()
    };
    let mut slots = vec![emptied];
    loop {
        let mut entries: Vec<_> = slots.iter().map(|&slot| model.slots[slot].entry).collect();
        if contradict(&entries) {
            for at in (0..entries.len()).rev() {
                let spared = entries.remove(at);
                if !contradict(&entries) {
                    entries.insert(at, spared);
                }
            }
            return entries;
        }
        let ring: BTreeSet<_> = slots
            .iter()
            .flat_map(|&slot| model.crossings(slot))
            .filter(|slot| !slots.contains(slot))
            .collect();
        if ring.is_empty() || slots.len() >= MOST_TO_SHRINK {
            // The cause is far away: the same word forced twice, or the edge of a selection.
            return vec![model.slots[emptied].entry];
        }
        slots.extend(ring.into_iter().take(MOST_TO_SHRINK - slots.len()));
    }
}

/// The changes that bear on the blamed entries, the likeliest of each kind first. None has been tried.
pub fn likely_ways_out(
    problem: &Problem,
    index: &Index,
    rules: &Rules,
    blamed: &[usize],
) -> Vec<WayOut> {
    let entries = problem.entries();
    let mut suspects: Vec<_> = (0..entries.len())
        .filter_map(|entry| {
            let own = problem.own_cells(entry);
            let nearness = |pos: &crate::puzzle::Pos| {
                let distance = |entry: &usize| {
                    entries[*entry]
                        .iter()
                        .map(|at| at.row.abs_diff(pos.row) + at.col.abs_diff(pos.col))
                        .min()
                };
                blamed
                    .iter()
                    .filter_map(distance)
                    .map(|distance| 0.25_f32.powi(distance as i32))
                    .sum::<f32>()
            };
            (!own.is_empty()).then(|| (own.iter().map(nearness).sum::<f32>(), entry))
        })
        .collect();
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut ways: Vec<_> = suspects
        .iter()
        .take(MOST_TO_CLEAR)
        .map(|&(_, entry)| WayOut::Clear(entry))
        .collect();

    let model = Model::new(problem, index, rules, blamed);
    let mut minimum = rules.min_score;
    for step in 1..=MOST_MINIMUMS {
        let lower = model.slots.iter().filter_map(|slot| {
            let scores = slot.shelf.scores();
            let next = *scores.get(slot.shelf.count_from(minimum))?;
            // The last offer admits every word.
            let lowest = *scores.last()?;
            Some(if step == MOST_MINIMUMS {
                lowest
            } else {
                next.min(minimum.saturating_sub(SCORE_STEP)).max(lowest)
            })
        });
        let Some(lower) = (if step == MOST_MINIMUMS {
            lower.min()
        } else {
            lower.max()
        }) else {
            break;
        };
        minimum = lower;
        ways.push(WayOut::LowerMinimum(minimum));
    }
    ways
}

/// Tries the likely ways out for `patience` each, and returns those that gave a fill: any entries
/// to clear, then the highest minimum. Blocks until it is done or `stop` is set.
pub fn proven_ways_out(
    problem: &Problem,
    index: &Index,
    rules: &Rules,
    blamed: &[usize],
    patience: Duration,
    stop: &AtomicBool,
) -> Vec<WayOut> {
    let mut proven = Vec::new();
    for way in likely_ways_out(problem, index, rules, blamed) {
        let mut options = Options {
            rules: rules.clone(),
            time_limit: Some(patience),
            ..Options::default()
        };
        let changed = match way {
            WayOut::Clear(entry) => problem.without(entry),
            WayOut::LowerMinimum(minimum) => {
                options.rules.min_score = minimum;
                problem.clone()
            }
        };
        if let Outcome::Filled(_) = autofill(&changed, index, &options, stop, |_| {}) {
            proven.push(way);
            if let WayOut::LowerMinimum(_) = way {
                break;
            }
        }
    }
    proven
}
