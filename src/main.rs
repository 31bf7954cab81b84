//! The `puzzlestack` program.

fn main() -> std::process::ExitCode {
    puzzlestack::run()
}
