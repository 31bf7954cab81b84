//! The command line. Subcommands run before GTK starts, so they need no display.

mod arrange;
mod board;
mod check;
mod coins;
mod convert;
mod dialogue;
mod fill;
mod pages;
mod status;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Make and solve word puzzles
#[derive(Parser)]
#[command(name = "puzzlestack", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the word board as text
    Board(board::Arguments),
    /// Play coin swap as text
    Coins(coins::Arguments),
    /// Convert a puzzle to another format, or print it to a file
    Convert(convert::Arguments),
    /// Review a crossword's grid and clues
    Check(check::Arguments),
    /// Fill a grid with words
    Fill(fill::Arguments),
    /// List the words that match a pattern
    Words(words::Arguments),
    /// Lay out a list of words as a crossword
    Arrange(arrange::Arguments),
}

/// Runs the `puzzlestack` program on the process's arguments and returns its exit status.
pub fn run() -> ExitCode {
    crate::i18n::init();
    let Some(command) = Arguments::parse().command else {
        return crate::ui::run();
    };
    status::report(match command {
        Command::Board(arguments) => board::run(arguments),
        Command::Coins(arguments) => coins::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Fill(arguments) => fill::run(arguments),
        Command::Words(arguments) => words::run(arguments),
        Command::Arrange(arguments) => arrange::run(arguments),
    })
}
