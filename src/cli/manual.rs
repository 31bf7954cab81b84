//! Man pages and shell completions, made from the same definitions as `--help`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, CommandFactory, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;

use super::status::{Outcome, Status};
use super::{Arguments, EXIT_STATUS};

/// It stands apart from the other commands, since completions would offer even a hidden one.
pub fn command() -> Command {
    let folder = Arg::new("folder").value_parser(value_parser!(PathBuf));
    Command::new("manual").hide(true).arg(folder.required(true))
}

/// `None` if another command was asked for.
pub fn run(matches: &ArgMatches) -> Option<Outcome> {
    let folder: &PathBuf = matches.subcommand_matches("manual")?.get_one("folder")?;
    Some(write(folder))
}

fn write(folder: &Path) -> Outcome {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    for command in program.get_subcommands().chain([&program]) {
        let page = Man::new(command.clone().after_long_help(None))
            .source(concat!("puzzlestack ", env!("CARGO_PKG_VERSION")));
        let mut text = Vec::new();
        page.render(&mut text)?;
        text.extend(format!(".SH \"EXIT STATUS\"\n{EXIT_STATUS}\n").bytes());
        fs::write(folder.join(page.get_filename()), text)?;
    }
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut Arguments::command(), "puzzlestack", folder)?;
    }
    Ok(Status::Done)
}
