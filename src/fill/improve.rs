//! Changing a fill a patch at a time: to raise its scores, or to be rid of a banned word.

use fastrand::Rng;

use super::levels::Levels;
use super::model::{Model, NO_SLOT};
use super::network::Network;
use super::search::{Search, Solution, Stop, Verdict};
use crate::words::Score;

const GREED: f32 = 4.0;
const FIRST_REACH: f32 = 10.0;
const REACH_STEP: f32 = 2.5;
/// The search of a patch may fail this often, and once more for every so many steps with no gain.
const FAILURES: u64 = 20;
const STEPS_A_FAILURE: u32 = 10;
const REPAIR_FAILURES: u64 = 300;

/// A further rule that a fill must keep. It fails with the guesses that broke it.
pub type Check<'a> = &'a dyn Fn(&Network) -> Result<(), Levels>;

pub struct Improver<'a> {
    search: Search<'a>,
    /// For each slot, how many slots to clear around it: more when few prove too few.
    reach: Vec<f32>,
    /// Steps since the total last rose.
    stale: u32,
}

impl<'a> Improver<'a> {
    pub fn new(network: Network<'a>, seed: u64) -> Self {
        Self {
            reach: vec![FIRST_REACH; network.model.slots.len()],
            search: Search::new(network, seed, GREED),
            stale: 0,
        }
    }

    /// Looks for a fill with a better word in one weak slot and a total no lower.
    /// [`Verdict::Exhausted`] means that no fill at all has a higher total.
    pub fn step(&mut self, fill: &[u32], stop: Stop, check: Check) -> Verdict {
        let model = self.search.network.model;
        let score =
            |slot: usize, word: u32| i64::from(model.slots[slot].shelf.scores()[word as usize]);
        let network = &self.search.network;
        let shortfall =
            |slot| ((score(slot, network.best(slot)) - score(slot, fill[slot])) as f32).sqrt();
        let Some(weak) = draw(&mut self.search.rng, (0..fill.len()).map(shortfall)) else {
            return Verdict::Exhausted;
        };
        let size = self.reach[weak] as usize;
        let whole = size >= fill.len();
        let patch = match whole {
            true => (0..fill.len()).collect(),
            false => grow_patch(model, &mut self.search.rng, &[weak], size),
        };
        let total = |fill: &[u32]| {
            patch
                .iter()
                .map(|&slot| score(slot, fill[slot]))
                .sum::<i64>()
        };
        let goal = total(fill) + i64::from(whole);
        let failures = FAILURES + u64::from(self.stale / STEPS_A_FAILURE);
        let verdict = refill(&mut self.search, fill, &patch, failures, stop, |network| {
            if !whole {
                keep_from(
                    network,
                    weak,
                    score(weak, fill[weak]) + 1,
                    Levels::default(),
                );
            }
            check(network)?;
            keep_within_reach(network, &patch, goal)
        });
        self.stale = self.stale.saturating_add(1);
        match &verdict {
            Verdict::Found(new) if total(new) > total(fill) => self.stale = 0,
            Verdict::Found(_) => {}
            Verdict::Exhausted if whole => return Verdict::Exhausted,
            Verdict::Exhausted => self.reach[weak] += REACH_STEP,
            Verdict::Undecided => self.reach[weak] = (self.reach[weak] - 1.0).max(2.0),
        }
        if verdict == Verdict::Exhausted {
            Verdict::Undecided
        } else {
            verdict
        }
    }
}

/// Keeps as much of an old fill as it easily can, clearing ever more around the words that must go.
pub fn repair(
    search: &mut Search,
    old: &[Option<u32>],
    stop: Stop,
    check: Check,
) -> Option<Solution> {
    let network = &search.network;
    let is_gone =
        |&slot: &usize| old[slot].is_none_or(|word| !network.members(slot).contains(&word));
    let gone: Vec<_> = (0..old.len()).filter(is_gone).collect();
    let old: Vec<_> = old.iter().map(|word| word.unwrap_or(0)).collect();
    for extra in 0..old.len() - gone.len() {
        let patch = grow_patch(
            search.network.model,
            &mut search.rng,
            &gone,
            gone.len() + extra,
        );
        if let Verdict::Found(solution) =
            refill(search, &old, &patch, REPAIR_FAILURES, stop, |network| {
                check(network)
            })
        {
            return Some(solution);
        }
        if stop(0) {
            break;
        }
    }
    None
}

/// Searches a patch while every other slot keeps its word.
fn refill(
    search: &mut Search,
    fill: &[u32],
    patch: &[usize],
    failures: u64,
    stop: Stop,
    check: impl FnMut(&mut Network) -> Result<(), Levels>,
) -> Verdict {
    let save = search.network.save();
    let mut kept = vec![true; fill.len()];
    patch.iter().for_each(|&slot| kept[slot] = false);
    for slot in (0..fill.len()).filter(|&slot| kept[slot]) {
        search.network.place(slot, fill[slot]);
    }
    let verdict = search.run(failures, stop, check);
    search.network.restore(save);
    verdict
}

/// Removes the words that would put the patch's total below the goal, whatever the others are.
fn keep_within_reach(network: &mut Network, patch: &[usize], goal: i64) -> Result<(), Levels> {
    let model = network.model;
    let best = |network: &Network, slot: usize| {
        i64::from(model.slots[slot].shelf.scores()[network.best(slot) as usize])
    };
    let (mut slack, mut reason) = (-goal, Levels::default());
    for &slot in patch {
        let score = best(network, slot);
        slack += score;
        // A slot that still has a word of the top score has done nothing to lower the total.
        if score < i64::from(model.slots[slot].shelf.scores()[0]) {
            reason = reason.union(network.reason(slot));
        }
    }
    if slack < 0 {
        return Err(reason);
    }
    for &slot in patch {
        if network.count(slot) > 1 {
            keep_from(network, slot, best(network, slot) - slack, reason);
        }
    }
    Ok(())
}

fn keep_from(network: &mut Network, slot: usize, min_score: i64, reason: Levels) {
    let shelf = network.model.slots[slot].shelf;
    if i64::from(shelf.scores()[network.worst(slot) as usize]) < min_score {
        let end = Score::try_from(min_score).map_or(0, |min_score| shelf.count_from(min_score));
        network.keep_best(slot, end, reason);
    }
}

/// Adds slots at random, favouring those that cross the patch most, since they free the most cells.
fn grow_patch(model: &Model, rng: &mut Rng, seeds: &[usize], size: usize) -> Vec<usize> {
    let mut patch = Vec::new();
    let mut inside = vec![false; model.slots.len()];
    let mut contact = vec![0.0_f32; model.slots.len()];
    while patch.len() < size {
        let pull = |slot: usize| {
            if inside[slot] {
                0.0
            } else {
                contact[slot] * contact[slot]
            }
        };
        let next = seeds
            .get(patch.len())
            .copied()
            .or_else(|| draw(rng, (0..inside.len()).map(pull)));
        let Some(slot) = next else { break };
        patch.push(slot);
        inside[slot] = true;
        model
            .crossings(slot)
            .for_each(|other| contact[other] += 1.0);
    }
    patch
}

/// An index, with a chance in proportion to its weight. `None` if every weight is zero.
fn draw(rng: &mut Rng, weights: impl Iterator<Item = f32> + Clone) -> Option<usize> {
    let mut left = rng.f32() * weights.clone().sum::<f32>();
    let mut drawn = None;
    for (at, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
        drawn = Some(at);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

/// Makes in `best` the change from `old` to `new`, unless another thread's changes are in its way.
/// Says whether the total rose.
pub fn merge(model: &Model, best: &mut Solution, old: &[u32], new: &[u32]) -> bool {
    let changed = || (0..new.len()).filter(|&slot| old[slot] != new[slot]);
    let mut merged = best.clone();
    changed().for_each(|slot| merged[slot] = new[slot]);
    let codes = |slot: usize| model.slots[slot].shelf.codes(merged[slot]);
    let fits = |slot: usize| {
        let mut places = model
            .places_of(slot)
            .iter()
            .map(|place| place.crossing)
            .zip(codes(slot));
        places.all(|(side, &code)| {
            side.slot == NO_SLOT || codes(side.slot as usize)[side.place as usize] == code
        }) && model.slots[slot]
            .rivals
            .iter()
            .all(|&rival| merged[rival as usize] != merged[slot])
    };
    let score = |slot: usize, word: u32| i64::from(model.slots[slot].shelf.scores()[word as usize]);
    let gain: i64 = changed()
        .map(|slot| score(slot, merged[slot]) - score(slot, best[slot]))
        .sum();
    if gain < 0 || !changed().all(fits) {
        return false;
    }
    *best = merged;
    gain > 0
}
