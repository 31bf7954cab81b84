//! Improving a corner: filling again what is filled, and what each alternative gains and loses.

use std::collections::{BTreeMap, BTreeSet};

use super::{Filling, Phase};
use crate::fill::{Fill, Outcome, Problem};
use crate::interaction::editor::View;
use crate::interaction::words::entries::echoes_in;
use crate::puzzle::{Crossword, Pos};
use crate::words::{Index, Score};

/// So many are found without being asked for.
const ALTERNATIVES: usize = 5;
/// For each, in letters tried: about half a second.
pub const EFFORT: u64 = 25_000;
/// Fills that differ in no more cells than this are one idea.
const TWIN_CELLS: usize = 2;
/// After so many twins, a corner is taken to have nothing new.
const MOST_TWINS: usize = 8;

#[derive(Clone, Debug)]
pub struct Corner {
    /// The letters that may change.
    pub cells: Vec<Pos>,
    /// What the grid has there now.
    pub present: Fill,
    /// Whether the search that starts from the present fill has been made.
    pub is_begun: bool,
    /// The answer that the constructor wants to be rid of.
    pub unwanted: Option<String>,
    /// Fills that were too like an alternative to be listed.
    pub twins: Vec<Fill>,
    /// Whether the constructor has picked the alternative on show.
    pub is_chosen: bool,
    /// What to try if the unwanted answer cannot go.
    wider: Option<Box<Filling>>,
    /// By the letters of an alternative, the answers of each echo that it brings in.
    new_echoes: BTreeMap<BTreeMap<Pos, String>, Vec<Vec<String>>>,
}

impl Corner {
    fn new_echoes(&self, fill: &Fill) -> &[Vec<String>] {
        self.new_echoes
            .get(&fill.letters)
            .map_or(&[], Vec::as_slice)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// Its average score, and how that differs from the present one.
    pub title: String,
    pub gains: String,
    pub loses: String,
    /// Those that the grid does not have now.
    pub echoes: String,
}

impl Filling {
    /// Refills the selection, or else the corner around the current entry, whose word must go unless
    /// it is locked. Locked letters stay, and so do the entries that no list has, unless they are
    /// all within the selection.
    pub fn improving(
        crossword: Crossword,
        view: &View,
        min_score: Score,
        index: &Index,
    ) -> Result<Self, String> {
        let problem = Problem::of(&crossword);
        let refilling = |area: Vec<Pos>, unwanted: Option<String>, wider: Option<Self>| {
            let cells = problem.erasable(area.iter().copied());
            if cells.is_empty() {
                return Err(tr!("There are no unlocked letters here to improve"));
            }
            let erased = problem.erased(&cells).within(area.iter().copied());
            let corner = Corner {
                present: problem.as_fill_of(&erased, index),
                cells,
                is_begun: false,
                unwanted,
                twins: Vec::new(),
                is_chosen: false,
                wider: wider.map(Box::new),
                new_echoes: BTreeMap::new(),
            };
            Self::with_corner(crossword.clone(), Some(area), min_score, Some(corner))
        };
        if view.has_selection() {
            let cells = BTreeSet::from_iter(view.selection());
            let is_within = |entry: usize| {
                problem.entries()[entry]
                    .iter()
                    .all(|pos| cells.contains(pos))
            };
            let area = problem.sparing_own_words(cells.clone(), index, is_within);
            return refilling(area, None, None);
        }
        let entry = (view.entry(&crossword))
            .and_then(|entry| problem.number_of(&crossword, entry))
            .ok_or_else(|| tr!("Move to an entry, or select some cells"))?;
        let own = problem.entries()[entry].iter().copied();
        let can_go = problem.is_complete(entry) && !problem.erasable(own).is_empty();
        let unwanted = can_go.then(|| problem.pattern(entry));
        let (area, wider) = (
            problem.corner(entry, index),
            problem.wider_corner(entry, index),
        );
        let wider = Some(wider).filter(|wider| can_go && *wider != area);
        let wider = wider.and_then(|wider| refilling(wider, unwanted.clone(), None).ok());
        refilling(area, unwanted, wider)
    }

    /// Takes the end of one of a corner's searches, and asks for the next if there is to be one.
    pub(super) fn finish_in_corner(&mut self, outcome: Outcome) {
        let is_searching = self.is_searching();
        let Some(corner) = self.corner.as_mut().filter(|_| is_searching) else {
            return;
        };
        corner.is_begun = true;
        let is_mended = self.broken.take().is_some();
        self.phase = Phase::Resting;
        let goes_on = match outcome {
            Outcome::Filled(fill) if fill.letters == corner.present.letters => true,
            Outcome::Filled(fill) if self.fills.iter().any(|old| are_twins(old, &fill)) => {
                corner.twins.push(fill);
                self.exhausted = corner.twins.len() >= MOST_TWINS;
                !self.exhausted
            }
            Outcome::Filled(fill) => {
                // An alternative that nobody asked for leaves the one on show alone.
                if is_mended || self.fills.len() >= ALTERNATIVES {
                    (self.shown, corner.is_chosen) = (self.fills.len(), true);
                }
                self.fills.push(fill);
                !is_mended && self.fills.len() < ALTERNATIVES
            }
            _ if self.fills.is_empty() && corner.unwanted.is_some() => {
                if let Some(wider) = corner.wider.take() {
                    *self = *wider;
                }
                return;
            }
            Outcome::NoFill { blamed } if self.fills.is_empty() => {
                return self.phase = Phase::NoFill { blamed, ways: None };
            }
            Outcome::NoFill { .. } | Outcome::NoOther => return self.exhausted = true,
            Outcome::Stopped => false,
        };
        if goes_on {
            self.phase = Phase::Seeking { tried: 0 };
        }
    }

    /// Once the search rests, shows the best alternative unless another has been picked, and puts
    /// them all in order if their rows `may_move`. A new echo outweighs any score.
    pub fn rank(&mut self, index: &Index, may_move: bool) {
        let is_searching = self.is_searching();
        let Some(corner) = &mut self.corner else {
            return;
        };
        for fill in &self.fills {
            let find = || new_echoes(&self.crossword, fill, index);
            corner
                .new_echoes
                .entry(fill.letters.clone())
                .or_insert_with(find);
        }
        if is_searching || self.fills.is_empty() {
            return;
        }
        let mut order = Vec::from_iter(0..self.fills.len());
        order.sort_by(|&one, &other| {
            let (one, other) = (&self.fills[one], &self.fills[other]);
            let echoes = |fill: &Fill| corner.new_echoes(fill).len();
            (echoes(one).cmp(&echoes(other))).then(other.mean_score().total_cmp(&one.mean_score()))
        });
        if !corner.is_chosen {
            self.shown = order[0];
        }
        if may_move {
            self.shown = order.iter().position(|&at| at == self.shown).unwrap_or(0);
            self.fills = order.iter().map(|&at| self.fills[at].clone()).collect();
        }
    }

    /// Whether there are alternatives, and none scores more than the grid does now.
    pub(super) fn has_nothing_better(&self) -> bool {
        let Some(Corner { present, .. }) = &self.corner else {
            return false;
        };
        // An entry that is unfinished, or in no list, has no score to beat.
        let is_no_better = |fill: &Fill| {
            fill.words.len() == present.words.len() && fill.mean_score() <= present.mean_score()
        };
        !self.fills.is_empty() && self.fills.iter().all(is_no_better)
    }

    pub fn is_improving_a_corner(&self) -> bool {
        self.corner.is_some()
    }

    /// In the order of [`Self::rank`]. A plain fill has none.
    pub fn alternatives(&self) -> Vec<Alternative> {
        let Some(corner) = &self.corner else {
            return Vec::new();
        };
        let now = Problem::of(&self.crossword);
        let alternative = |fill: &Fill| {
            let changed = fill
                .words
                .iter()
                .filter(|word| !corner.present.words.contains(word));
            let mut gains: Vec<_> = changed.clone().collect();
            gains.retain(|word| self.is_finished_by(fill, word.entry));
            gains.sort_by_key(|word| std::cmp::Reverse(word.score));
            let lost = changed
                .filter(|word| now.is_complete(word.entry))
                .map(|word| {
                    let old = corner
                        .present
                        .words
                        .iter()
                        .find(|old| old.entry == word.entry);
                    let written =
                        old.map_or_else(|| now.written(word.entry), |old| old.written.clone());
                    (old.map(|old| old.score), written.to_uppercase())
                });
            let mut loses: Vec<_> = lost.collect();
            loses.sort();
            // Rounded first, so that the change is the difference of the figures on show.
            let [score, before] = [fill.mean_score(), corner.present.mean_score()]
                .map(|score| (score * 10.0).round() / 10.0);
            let echoes = corner.new_echoes(fill).iter();
            Alternative {
                echoes: Vec::from_iter(echoes.map(|answers| answers.join(" / "))).join(", "),
                title: match corner.present.words.is_empty() {
                    true => tr!("Average score {score}", score = format!("{score:.1}")),
                    false => tr!(
                        "Average score {score} ({change})",
                        score = format!("{score:.1}"),
                        change = format!("{:+.1}", score - before).replace('-', "−")
                    ),
                },
                gains: Vec::from_iter(gains.iter().map(|word| word.written.to_uppercase()))
                    .join(", "),
                loses: Vec::from_iter(loses.into_iter().map(|(_, word)| word)).join(", "),
            }
        };
        self.fills.iter().map(alternative).collect()
    }

    /// The position of the fill on show.
    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn show(&mut self, alternative: usize) {
        self.shown = alternative.min(self.fills.len().saturating_sub(1));
        if let Some(corner) = &mut self.corner {
            corner.is_chosen = true;
        }
    }
}

fn are_twins(one: &Fill, other: &Fill) -> bool {
    let letters = one.letters.iter();
    let differing = letters.filter(|&(pos, text)| other.letters.get(pos) != Some(text));
    differing.count() <= TWIN_CELLS
}

/// The answers of each echo that a fill would bring into the crossword.
fn new_echoes(crossword: &Crossword, fill: &Fill, index: &Index) -> Vec<Vec<String>> {
    let problem = Problem::of(crossword);
    let answers = |fill: &Fill| -> Vec<Vec<String>> {
        let groups = echoes_in(&problem, fill, index).into_iter();
        groups
            .map(|group| group.into_iter().map(|(_, answer)| answer).collect())
            .collect()
    };
    let (old, mut new) = (answers(&Fill::default()), answers(fill));
    new.retain(|group| {
        !old.iter()
            .any(|old| group.iter().all(|answer| old.contains(answer)))
    });
    new
}
