//! The puzzles that come with the application keep the rules that it holds others to.

use std::fs;
use std::process::Command;

#[test]
fn bundled_puzzles_are_finished_and_break_no_rule() {
    for name in ["mini", "daily", "cryptic"] {
        let path = format!("{}/data/puzzles/{name}.ipuz", env!("CARGO_MANIFEST_DIR"));
        let mut check = Command::new(env!("CARGO_BIN_EXE_puzzlestack"));
        let output = check.args(["check", &path]).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{name}: {report}");
        assert!(!report.contains("to-do:"), "{name}: {report}");
        assert_eq!(output.stderr, b"", "{name}");
        assert!(fs::read_to_string(path).unwrap().contains("model-written"));
    }
}
