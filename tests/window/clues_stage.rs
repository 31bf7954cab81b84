//! Writing clues.

use std::fs;

use crate::editor::{edit_mini, saved};
use crate::harness::{App, Desktop};

fn expect_clue_field(app: &App, entry: &str) {
    app.wait_until(&format!("the clue of {entry} to have the focus"), || {
        let field = app.find("Clue");
        field.is_focused() && field.description().starts_with(entry)
    });
}

#[test]
fn clues_wait_in_the_tray_are_flagged_and_can_be_linked() {
    let app = edit_mini();
    app.type_text(".");
    app.key("alt+2");
    app.expect_text("4 clues are waiting for their entries");
    app.screenshot("clue-tray");
    assert!(saved(&app, "mini.ipuz").contains("Cave flier"));

    app.click_cell(1, 1);
    app.expect_cursor(1, 1);
    app.type_text(".");
    app.expect_text("6 of 6 clues written");
    app.key("alt+1 c alt+2");
    app.expect_text("Written for BAT");
    app.screenshot("clues-stage");
    app.click("Still Fits");
    app.wait_until("the flag to go", || {
        !app.shows("Cave flier, The answer has changed")
    });

    app.key("ctrl+k");
    app.expect_text("Click the entry in which 1 Across goes on");
    app.click_cell(2, 1);
    app.expect_text("4 Across, ORE, See 1 Across");
    app.expect_text("1 clue is waiting");
    app.resize(360, 640);
    app.screenshot("clues-narrow");
}

#[test]
fn a_click_in_the_clues_stage_leads_to_the_clue_and_pasted_lines_are_joined() {
    let app = edit_mini();
    app.key("shift+Right shift+Down ctrl+c Escape alt+2");
    expect_clue_field(&app, "4 Across");
    let one_line = app.find("Clue").extents().3;
    app.click_cell(3, 2);
    expect_clue_field(&app, "5 Across");
    app.type_text(" with ");
    app.key("ctrl+v");
    app.expect(|| app.find("Clue").text(), "Swap rings with BA OR");
    app.type_text(&" and so on".repeat(6));
    app.key("Return");
    expect_clue_field(&app, "1 Down");
    app.expect(|| app.find("Clue").extents().3, one_line);
    app.key("shift+Return");
    expect_clue_field(&app, "5 Across");
    app.wait_until("the field to show all its lines", || {
        app.find("Clue").extents().3 > one_line
    });
    app.expect_grid("BAT ORE WED");

    app.key("alt+5");
    app.expect_text("Findings");
    app.click("Clues");
    app.expect_text("6 of 6 clues written");
}

#[test]
fn a_huge_grid_lists_its_clues_in_pages() {
    let desktop = Desktop::new();
    let row = "..#".repeat(8) + "\n";
    let grid = (row.repeat(2) + &"#".repeat(24) + "\n").repeat(8);
    fs::write(desktop.path("huge.txt"), grid).unwrap();
    let app = desktop.launch(&["--edit", "huge.txt"]);
    app.expect_cursor(1, 1);
    app.key("alt+2 shift+Return");
    app.type_text("Last of all");
    app.expect_text("251–256 of 256");
    app.expect_text("1 of 256 clues written");
    app.screenshot("clue-pages");
    app.click("Later Clues");
    expect_clue_field(&app, "1 Across");
    app.key("ctrl+z");
    app.expect_text("251–256 of 256");
    app.expect_text("0 of 256 clues written");
}

#[test]
fn the_entry_to_link_is_chosen_in_the_grid_or_the_list() {
    let app = edit_mini();
    let start_linking = || {
        expect_clue_field(&app, "1");
        app.key("ctrl+k");
        app.expect_text("Click the entry in which");
    };
    app.key("alt+2");
    start_linking();
    app.key("x Return");
    app.expect_text("Choose an entry other than 1 Across");
    app.key("Tab Escape");
    assert!(!app.is_enabled("undo"));

    start_linking();
    app.key("Tab Tab Return");
    app.expect_text("5 Across, WED, See 1 Across");
    start_linking();
    app.click("Unlink");
    app.expect_text("5 Across, WED, Swap rings");

    start_linking();
    app.click_cell(2, 2);
    app.expect_surfaces(2);
    app.key("Down Return");
    app.expect_text("2 Down, ARE, See 1 Across");

    start_linking();
    let row = app.wait("a row", || {
        app.search(|node| node.name().starts_with("4 Across, ORE"))
    });
    app.point_at(&row, &["click", "1"]);
    app.expect_text("4 Across, ORE, See 1 Across");
    app.expect_grid("BAT ORE WED");
}

#[test]
fn the_note_opens_in_view() {
    let app = edit_mini();
    app.resize(360, 560);
    app.key("alt+2 shift+Return");
    expect_clue_field(&app, "3 Down");
    app.click("Note and Explanation");
    app.wait_until("the note to be in view, with the focus", || {
        let note = app.find("Private note");
        let (_, top, _, height) = note.extents();
        note.is_focused() && top + height <= app.find("Metadata").extents().1
    });
}

#[test]
fn the_rows_keep_their_order_wherever_the_fields_go() {
    let app = edit_mini();
    let from_the_top = || {
        let list = app.search(|node| node.role() == "list" && node.name() == "Clues");
        let mut rows = list.map(|list| list.children()).unwrap_or_default();
        rows.sort_by_key(|row| row.extents().1);
        let start = |name: String| name.split(',').next().unwrap().to_owned();
        Vec::from_iter(rows.iter().map(|row| start(row.name()))).join(", ")
    };
    app.key("alt+2");
    for (keys, entry) in [
        ("Return", "4 Across"),
        ("Return Return", "1 Down"),
        ("Return Return Return", "1 Across"),
        ("shift+Return", "3 Down"),
        ("shift+Return shift+Return shift+Return", "5 Across"),
    ] {
        app.key(keys);
        expect_clue_field(&app, entry);
        app.expect(
            from_the_top,
            "Across, 1 Across, 4 Across, 5 Across, Down, 1 Down, 2 Down, 3 Down",
        );
        let holder =
            app.search(|node| node.role() == "list item" && node.name().starts_with(entry));
        assert!(holder.unwrap().descendants().contains(&app.find("Clue")));
    }
    app.type_text("!\nSo");
    app.expect_text("5 Across, WED, Swap rings!");
    app.expect_text("1 Down, BOW, Partner of 4-AcrossSo");
    app.key("ctrl+z");
    app.expect(|| app.find("Clue").text(), "Partner of 4-Across");
    app.expect_text("5 Across, WED, Swap rings!");
}
