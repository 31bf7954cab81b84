//! `puzzlestack check`.

use super::status::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Outcome {
    Err("not available".into())
}
