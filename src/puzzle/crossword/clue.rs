//! Clues, which are tied to cells and never to numbers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Extra, Letter, Run};
use crate::puzzle::{Direction, Pos, RichText};

/// Stays with a clue through renumbering, moving and a wait in the tray.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ClueId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ListName {
    #[default]
    Across,
    Down,
    /// Such as "Diagonal" or "Bands".
    Other(String),
}

impl From<Direction> for ListName {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Across => Self::Across,
            Direction::Down => Self::Down,
        }
    }
}

impl ListName {
    pub fn direction(&self) -> Option<Direction> {
        match self {
            Self::Across => Some(Direction::Across),
            Self::Down => Some(Direction::Down),
            Self::Other(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClueList {
    pub name: ListName,
    /// Shown in place of the name.
    pub heading: Option<String>,
}

/// One entry's share of an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub run: Run,
    /// The letters that the clue was written for. Left empty, it is taken from the grid.
    pub written_for: Vec<Letter>,
}

impl From<Run> for Part {
    fn from(run: Run) -> Self {
        Self {
            run,
            written_for: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clue {
    pub id: ClueId,
    pub list: ListName,
    /// Several for linked entries; none for a clue that a file ties to no cells.
    pub parts: Vec<Part>,
    /// Shown in place of the number of its first cell.
    pub own_label: Option<String>,
    pub text: RichText,
    /// Without brackets, such as `5,2-4`.
    pub enumeration: String,
    /// For the constructor alone.
    pub note: String,
    /// Shown after solving.
    pub explanation: RichText,
    /// What each cross-reference in the text pointed at, if anything. Left empty, it is worked out.
    pub references: Vec<Option<Run>>,
    pub extra: Extra,
}

impl Clue {
    pub fn new(list: ListName, runs: impl IntoIterator<Item = Run>, text: RichText) -> Self {
        Self {
            list,
            parts: runs.into_iter().map(Part::from).collect(),
            text,
            ..Self::default()
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        self.parts
            .iter()
            .flat_map(|part| part.run.cells.iter().copied())
    }

    /// Whether it holds words of the constructor's, which must never be dropped.
    pub fn is_written(&self) -> bool {
        !(self.text.is_empty() && self.note.is_empty() && self.explanation.is_empty())
    }

    /// The answer with accents or apostrophes that the grid lacks, as ipuz's `answer` field has it.
    pub fn spelling(&self) -> Option<&str> {
        self.extra.get("answer")?.as_str()
    }

    pub fn set_spelling(&mut self, spelling: String) {
        self.extra.insert("answer".into(), spelling.into());
    }

    /// The answer that it was written for, with `?` for a cell that was empty.
    pub fn written_for(&self) -> String {
        super::pattern(self.parts.iter().flat_map(|part| &part.written_for))
    }
}

/// An entry need not have a clue.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clues {
    /// In the order shown. A crossword adds any that are missing, Across and Down included.
    pub lists: Vec<ClueList>,
    pub placed: Vec<Arc<Clue>>,
    /// Clues whose entries have gone, oldest first.
    pub tray: Vec<Arc<Clue>>,
}

impl Clues {
    pub fn all(&self) -> impl Iterator<Item = &Arc<Clue>> {
        self.placed.iter().chain(&self.tray)
    }

    pub(super) fn unused_id(&self) -> ClueId {
        ClueId(
            self.all()
                .map(|clue| clue.id.0)
                .max()
                .unwrap_or(0)
                .saturating_add(1),
        )
    }
}
