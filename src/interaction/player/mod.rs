//! Solving a crossword: where the cursor goes, what keys do, the help on offer and the record of it.

mod answers;
mod guide;
mod help;
mod keys;
mod record;
mod session;
#[cfg(test)]
mod tests;
mod view;

pub use answers::{Finish, Solution};
pub use guide::{Guide, Line};
pub use help::Scope;
pub use keys::{EntryEnd, Habits};
pub use record::{Attempt, Record, clock_text};
pub use session::{Command, Reply, Session};
pub use view::{Role, RowState};

use crate::puzzle::Crossword;
use crate::stack::Step;
use guide::Spot;

/// What an input or a request for help comes to.
#[derive(Debug)]
enum Outcome {
    Ignored,
    Moved(Spot),
    Edit {
        crossword: Crossword,
        spot: Spot,
        step: Step,
    },
}
