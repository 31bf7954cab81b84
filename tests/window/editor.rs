//! Making a crossword.

use std::fs;

use crate::harness::{App, Desktop};

const MINI: &str = r##"{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
    "title": "Small <i>Hours</i>", "dimensions": {"width": 3, "height": 3},
    "puzzle": [[1, 2, 3], [4, {"cell": 0, "style": {"shapebg": "circle"}}, 0], [5, 0, 0]],
    "solution": [["B", "A", "T"], ["O", "R", "E"], ["W", "E", "D"]],
    "clues": {"Across": [[1, "Cave flier"], [4, "Mine find"], [5, "Swap rings"]],
              "Down": [[1, "Partner of 4-Across"], [2, "Exist"], [3, "Short Edward"]]}}"##;

fn edit_mini() -> App {
    let desktop = Desktop::new();
    fs::write(desktop.path("mini.ipuz"), MINI).unwrap();
    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    app.expect_grid("BAT ORE WED");
    app.expect_cursor(1, 1);
    app
}

#[test]
fn a_crossword_is_edited_undone_and_saved() {
    let app = edit_mini();
    assert!(!app.is_enabled("undo"));
    app.key("ctrl+z");
    app.type_text("cu");
    app.click_cell(3, 1);
    app.expect_cursor(3, 1);
    app.type_text(".");
    app.expect_grid("CU# ORE #ED");
    app.expect_cell(3, 2, "number 5");
    app.expect(
        || app.find("Undo").description(),
        "Undo “Blocked row 3, column 1”",
    );
    app.screenshot("editor");

    app.key("ctrl+z ctrl+z");
    app.expect_grid("CAT ORE WED");
    app.expect_cursor(1, 2);
    app.key("ctrl+y");
    app.expect_grid("CUT ORE WED");
    app.key("ctrl+z ctrl+shift+z ctrl+s");
    app.expect(|| app.title(), "Small Hours");

    let saved = fs::read_to_string(app.desktop.path("mini.ipuz")).unwrap();
    let json: serde_json::Value = serde_json::from_str(&saved).unwrap();
    assert_eq!(json["solution"][0], serde_json::json!(["C", "U", "T"]));
    for kept in [
        "Small <i>Hours</i>",
        "circle",
        "Swap rings",
        "Partner of 4-Across",
    ] {
        assert!(saved.contains(kept), "{kept} is missing from {saved}");
    }
}
