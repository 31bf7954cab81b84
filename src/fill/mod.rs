//! Suggestions, autofill and free-form layout.

pub mod arrange;
mod autofill;
#[cfg(feature = "bench")]
pub mod bench;
mod crossword;
mod explain;
mod hints;
mod improve;
mod kernels;
mod kin;
mod ledger;
mod levels;
mod model;
mod network;
mod problem;
mod result;
mod search;
mod taste;
#[cfg(test)]
mod tests;

pub use autofill::{Event, Options, Outcome, autofill};
pub use explain::{WayOut, likely_ways_out, proven_ways_out};
pub use hints::{EntryHint, Hints, hints};
pub use problem::{Problem, Rules};
pub use result::{Choice, Fill};
