//! Guessing letters until every slot has one word, or no guess is left.

use fastrand::Rng;

use super::kernels::vectorised;
use super::levels::Levels;
use super::model::{Model, NO_SLOT};
use super::network::{Conflict, Network};
use crate::words::bits::{BLOCK, ones};

/// A word for each slot.
pub type Solution = Vec<u32>;

/// Says whether to stop, given how many letters have been tried since it was last asked.
pub type Stop<'a> = &'a dyn Fn(u64) -> bool;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Found(Solution),
    Exhausted,
    /// Out of failures, or told to stop.
    Undecided,
}

#[derive(Clone, Copy)]
struct Guess {
    spot: usize,
    code: usize,
    save: usize,
}

/// A code that a spot cannot have while the guesses of its reason stand.
#[derive(Clone, Copy)]
struct Refutation {
    spot: usize,
    code: usize,
    reason: Levels,
    /// The latest guess of the reason.
    latest: Option<usize>,
    /// How many guesses stood when it was last applied.
    depth: usize,
}

pub struct Search<'a> {
    pub network: Network<'a>,
    pub rng: Rng,
    /// For each spot, how much it has had to do with failures, the recent ones above all.
    pub blame: Vec<f32>,
    bump: f32,
    /// The code that each spot last had.
    pub phase: Vec<u8>,
    /// For each length, how much each 64 words count when a code is chosen.
    weights: Vec<Vec<[f32; 8]>>,
    guesses: Vec<Guess>,
    refutations: Vec<Refutation>,
    /// The spots to decide.
    pub open: Vec<u32>,
    pub noise: f32,
    pub failures: u64,
    /// For each slot, how often it has run out of words.
    pub wipeouts: Vec<u64>,
    nodes: u64,
    asked_at_work: u64,
}

impl<'a> Search<'a> {
    pub fn new(network: Network<'a>, seed: u64) -> Self {
        let model = network.model;
        let spots = model.spots.len();
        let open = (0..spots as u32).filter(|&spot| network.codes(spot as usize).count_ones() > 1);
        Self {
            open: open.collect(),
            network,
            rng: Rng::with_seed(seed),
            blame: vec![1.0; spots],
            bump: 1.0,
            phase: vec![u8::MAX; spots],
            weights: weights(model, 0.5),
            guesses: Vec::new(),
            refutations: Vec::new(),
            noise: 0.5,
            failures: 0,
            wipeouts: vec![0; model.slots.len()],
            nodes: 0,
            asked_at_work: 0,
        }
    }

    /// Searches afresh from the network's state. What it proves about that state stays in it.
    pub fn run(
        &mut self,
        failures: u64,
        stop: Stop,
        mut check: impl FnMut(&mut Network) -> Result<(), Levels>,
    ) -> Verdict {
        let last_failure = self.failures.saturating_add(failures);
        let verdict = loop {
            if let Err(reason) = self.settle(&mut check) {
                self.failures += 1;
                if !self.backtrack(reason) {
                    break Verdict::Exhausted;
                }
            } else if self.failures > last_failure
                || self.is_time_to_ask() && stop(std::mem::take(&mut self.nodes))
            {
                break Verdict::Undecided;
            } else if let Some(spot) = self.choose_spot() {
                let code = self.choose_code(spot);
                let save = self.network.save();
                self.network
                    .narrow(spot, 1 << code, Levels::only(self.guesses.len()));
                self.guesses.push(Guess { spot, code, save });
                self.phase[spot] = code as u8;
                self.nodes += 1;
            } else {
                let slots = 0..self.network.model.slots.len();
                break Verdict::Found(slots.map(|slot| self.network.best(slot)).collect());
            }
        };
        self.undo_from(0);
        self.refutations.clear();
        verdict
    }

    pub fn set_greed(&mut self, greed: f32) {
        self.weights = weights(self.network.model, greed);
    }

    fn is_time_to_ask(&mut self) -> bool {
        const ABOUT_A_MILLISECOND: u64 = 300_000;
        let due = self.network.work + self.nodes * self.open.len() as u64
            > self.asked_at_work + ABOUT_A_MILLISECOND;
        if due {
            self.asked_at_work = self.network.work;
        }
        due
    }

    fn settle(
        &mut self,
        check: &mut impl FnMut(&mut Network) -> Result<(), Levels>,
    ) -> Result<(), Levels> {
        loop {
            if let Err(conflict) = self.network.propagate() {
                self.lay_blame(&conflict);
                return Err(conflict.reason);
            }
            check(&mut self.network)?;
            if self.network.is_settled() {
                return Ok(());
            }
        }
    }

    /// Takes back the latest guess that had a part in a failure, and rules it out.
    fn backtrack(&mut self, reason: Levels) -> bool {
        let Some(level) = reason.latest(self.guesses.len()) else {
            return false;
        };
        let Guess { spot, code, .. } = self.guesses[level];
        self.refutations.push(Refutation {
            spot,
            code,
            reason: reason.above(level),
            latest: reason.latest(level),
            depth: level + 1,
        });
        self.undo_from(level);
        true
    }

    /// Takes back guesses, keeping the refutations that did not depend on them.
    fn undo_from(&mut self, level: usize) {
        let Some(guess) = self.guesses.get(level) else {
            return;
        };
        self.network.restore(guess.save);
        self.guesses.truncate(level);
        let undone = self
            .refutations
            .partition_point(|refutation| refutation.depth <= level);
        let mut kept = undone;
        for at in undone..self.refutations.len() {
            let refutation = self.refutations[at];
            if refutation.latest.is_none_or(|latest| latest < level) {
                self.network
                    .narrow(refutation.spot, !(1 << refutation.code), refutation.reason);
                self.refutations[kept] = Refutation {
                    depth: level,
                    ..refutation
                };
                kept += 1;
            }
        }
        self.refutations.truncate(kept);
    }

    fn lay_blame(&mut self, conflict: &Conflict) {
        self.wipeouts[conflict.slot] += 1;
        let places = self.network.model.places_of(conflict.slot);
        let share = self.bump / conflict.places.count_ones().max(1) as f32;
        for place in ones(conflict.places) {
            self.blame[places[place].spot as usize] += share;
        }
        for place in places {
            self.blame[place.spot as usize] += self.bump * 0.0;
        }
        if self.failures % 16 == 0 {
            let keep = 0.95;
            self.blame
                .iter_mut()
                .for_each(|blame| *blame = 1.0 + (*blame - 1.0) * keep);
        }
    }

    fn choose_spot(&mut self) -> Option<usize> {
        let network = &self.network;
        let model = network.model;
        let mut best = (f32::INFINITY, None);
        {
            let mut bs = (f32::INFINITY, None);
            for slot in 0..model.slots.len() {
                let count = network.count(slot);
                if count > 1 {
                    let mut w = 0.01;
                    for place in model.places_of(slot) {
                        if !network.codes(place.spot as usize).is_power_of_two()
                            && place.crossing.slot != NO_SLOT
                        {
                            w += self.blame[place.spot as usize];
                        }
                    }
                    let key = (count as f32).powf(1.0) / w;
                    if key < bs.0 {
                        bs = (key, Some(slot));
                    }
                }
            }
            for place in model.places_of(bs.1?) {
                let spot = place.spot as usize;
                let codes = network.codes(spot);
                if codes.is_power_of_two() {
                    continue;
                }
                let other = if place.crossing.slot == NO_SLOT {
                    1e9
                } else {
                    network.count(place.crossing.slot as usize) as f32
                };
                let key = other.powf(1.0) * (codes.count_ones() as f32).powf(0.0)
                    / self.blame[spot].powf(1.0);
                if key < best.0 {
                    best = (key, Some(spot));
                }
            }
            best.1
        }
    }

    fn choose_code(&mut self, spot: usize) -> usize {
        let codes = self.network.codes(spot);
        let model = self.network.model;
        let mut merit = [1.0; 64];
        vectorised(
            #[inline(always)]
            || {
                for side in model.spots[spot]
                    .sides
                    .into_iter()
                    .filter(|side| side.slot != NO_SLOT)
                {
                    let weights = &self.weights[model.slots[side.slot as usize].length];
                    for (merit, weight) in merit.iter_mut().zip(self.network.tally(side, weights)) {
                        *merit *= weight;
                    }
                }
            },
        );
        if let Some(merit) = merit.get_mut(usize::from(self.phase[spot])) {
            *merit *= 1.0;
        }
        let mut best = (-1.0, 0);
        for code in ones(codes) {
            let merit = merit[code] * (1.0 + self.noise * self.rng.f32());
            if merit > best.0 {
                best = (merit, code);
            }
        }
        best.1
    }
}

/// The best word counts `e^greed` times as much as the worst that is admitted.
fn weights(model: &Model, greed: f32) -> Vec<Vec<[f32; 8]>> {
    let longest = model
        .slots
        .iter()
        .map(|slot| slot.length)
        .max()
        .unwrap_or(0);
    let mut weights = vec![Vec::new(); longest + 1];
    for slot in &model.slots {
        let scores = &slot.shelf.scores()[..slot.admitted];
        if let ([], Some(&best), Some(&worst)) =
            (&weights[slot.length][..], scores.first(), scores.last())
        {
            let range = (best as f32 - worst as f32).max(1.0);
            let weight = |word: usize| {
                (greed * (*scores.get(word).unwrap_or(&worst) as f32 - best as f32) / range).exp()
            };
            let block = |block| std::array::from_fn(|lane| weight(block * BLOCK + lane * 64 + 32));
            weights[slot.length] = (0..scores.len().div_ceil(BLOCK)).map(block).collect();
        }
    }
    weights
}
