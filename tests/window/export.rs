//! Exporting a crossword.

use std::fs;

use crate::harness::{App, Desktop};

const DRAFT: &str = r##"{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
    "title": "Mini", "dimensions": {"width": 3, "height": 3}, "R&D <b>": true,
    "puzzle": [[1, 2, 3], [4, 0, 0], [5, 0, 0]],
    "solution": [["B", "A", "T"], ["O", "R", "E"], ["W", "E", "D"]],
    "clues": {"Across": [[1, "Cave <i>flier</i>"], [4, "Mine find"], [5, "Swap rings"]],
              "Down": [[1, "Knot"], [2, "Exist"], [3, "Short Edward"]]},
    "io.github.puzzlestack:progress": {"version": 1, "seconds": 1507},
    "io.github.puzzlestack:draft": {"version": 1,
        "clues": [{"clue": {"list": "Down", "number": "1"}, "note": "Too easy"}]}}"##;

fn start_export() -> App {
    let desktop = Desktop::new();
    fs::write(desktop.path("mini.ipuz"), DRAFT).unwrap();
    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    app.expect_cursor(1, 1);
    app.key("ctrl+shift+e");
    app.expect_windows(2);
    app.expect_text("Nothing Is Lost");
    app
}

#[test]
fn the_losses_are_listed_before_a_lossy_export() {
    let app = start_export();
    app.click("Across Lite (.puz)");
    app.expect_text("Italics, bold and the like are dropped from 1 text");
    app.expect_text("R&D <b>");
    assert!(!app.shows("1 private note is dropped"));
    app.key("alt+s");
    app.expect_text("1 private note is dropped");
    app.screenshot("export");

    app.key("alt+e");
    app.choose_file(&app.desktop.path("copy.puz"), 2);
    app.expect_text("Exported “copy.puz”");

    let copy = puzzlestack::load(app.desktop.path("copy.puz")).unwrap();
    let bytes = fs::read(app.desktop.path("copy.puz")).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.split_once("LTIM").unwrap().1.contains("1507,"));
    assert_eq!(copy.puzzle.into_crossword().unwrap().title(), "Mini");
    assert_eq!(
        fs::read_to_string(app.desktop.path("mini.ipuz")).unwrap(),
        DRAFT
    );
}

#[test]
fn a_copy_for_solvers_has_no_notes_and_is_named_for_its_format() {
    let app = start_export();
    app.key("alt+e");
    app.choose_file(&app.desktop.path("copy.xd"), 2);
    app.expect_text("“copy.xd” names another format");
    app.click("Close");
    app.expect_windows(2);
    assert!(!app.desktop.path("copy.xd").exists());

    app.key("alt+e");
    app.choose_file(&app.desktop.path("copy.ipuz"), 2);
    app.expect_text("Exported “copy.ipuz”");
    let copy = fs::read_to_string(app.desktop.path("copy.ipuz")).unwrap();
    assert!(copy.contains("Cave <i>flier</i>") && !copy.contains("Too easy"));
}
