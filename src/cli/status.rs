//! How a subcommand ends: its exit status and its `warning:` and `error:` lines.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// The answer is no: there is no fill or no match, rules are broken, or words are left over.
    No = 3,
    OutOfTime = 4,
}

pub type Outcome = Result<Status, Box<dyn std::error::Error>>;

/// Standard error may be closed, and `eprintln!` would then panic.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// `endings` is a list in words.
pub fn wrong_ending(output: &Path, endings: &str) -> clap::Error {
    let message = format!("{}: the name must end in {endings}\n", output.display());
    clap::Error::raw(ErrorKind::InvalidValue, message)
}

pub fn report(outcome: Outcome) -> ExitCode {
    let error = match outcome {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(2);
    }
    // A reader such as `head` that has seen enough is no failure.
    if error.downcast_ref::<io::Error>().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error}"));
    ExitCode::FAILURE
}
