//! Reviewing a crossword while it is being made.

use std::fs;

use crate::harness::{App, Desktop, Node};

const SHORT: &str = "3 Down is shorter than three letters";

fn edit(grid: &str) -> App {
    let desktop = Desktop::new();
    fs::write(desktop.path("grid.txt"), grid.replace(' ', "\n")).unwrap();
    let app = desktop.launch(&["--edit", "grid.txt"]);
    app.expect_grid(grid);
    app
}

#[test]
fn a_finding_jumps_to_its_cells_and_is_waived_as_a_step() {
    let app = edit("#AT ORE WED");
    app.click("Review: 6 words · 1 block · 2 warnings");
    app.click(&format!("Broken rule: {SHORT}"));
    app.expect_cursor(2, 1);
    app.screenshot("review");

    app.click(&format!("Waive: {SHORT}"));
    app.expect_text("6 words · 1 block · 1 warning");
    app.key("ctrl+z");
    app.expect_text("2 warnings");
    app.key("ctrl+y");
    app.click(&format!("Restore: {SHORT}"));
    app.expect_text("2 warnings");

    app.click("Statistics");
    app.find("Length 2: 2 words");
    app.find("E: 2 times");
    app.screenshot("review-statistics");
}

#[test]
fn the_review_follows_the_typing_and_works_by_keyboard() {
    let app = edit("BAT ORE WED");
    app.expect_cursor(1, 1);
    app.type_text("ore");
    app.expect_text("6 words · 0 blocks · 1 warning");
    app.key("alt+5");
    let repeated = app.find("Broken rule: ORE is repeated: 1 Across, 4 Across");
    app.wait_until("the finding to have the focus", || repeated.is_focused());
    app.key("Return");
    app.expect_cursor(1, 1);
    app.key("ctrl+z");
    app.expect_text("no warnings");
    app.expect(|| app.shows("ORE is repeated"), false);
}

#[test]
fn the_rules_are_chosen_as_a_step() {
    let app = edit("#AT ORE WED");
    app.click("Review: 6 words · 1 block · 2 warnings");
    app.click("Rules");
    app.wait_until("the rules to be listed", || app.shows("Free-form"));
    app.key("End Return");
    app.expect_text("6 words · no warnings");
    app.key("ctrl+z");
    app.expect_text("2 warnings");
    assert!(!app.is_enabled("undo"));
}

#[test]
fn a_finding_about_clues_leads_to_the_clue() {
    let app = edit("BAT ORE WED");
    app.click_cell(3, 3);
    app.key("alt+5");
    app.click("Still to do: 6 clues are still to be written");
    app.wait_until("the clue's field to have the focus", || {
        let is_field = |node: &Node| node.role() == "text" && node.is_focused();
        app.search(is_field).is_some()
    });
    app.type_text("A bat, say");
    app.key("alt+5");
    app.find("Advice: The clue for 1 Across gives its answer away with “bat”");
    app.find("Still to do: 5 clues are still to be written");
}
