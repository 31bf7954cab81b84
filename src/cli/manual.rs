//! Man pages and shell completions, made from the same definitions as `--help`.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::status::{Outcome, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write them
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Outcome {
    clap_mangen::generate_to(super::Arguments::command(), &folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(
            shell,
            &mut super::Arguments::command(),
            "puzzlestack",
            &folder,
        )?;
    }
    Ok(Status::Done)
}
