//! History that outlives the window, whatever goes wrong.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::{App, Desktop};

pub const DATABASE: &str = ".local/share/puzzlestack/history.sqlite3";

/// A 3×3 crossword whose first row is `top`.
pub fn mini(title: &str, top: &str) -> String {
    let top: Vec<_> = top.chars().collect();
    let puzzle = serde_json::json!({
        "version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
        "title": title, "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 2, 3], [4, 0, 0], [5, 0, 0]],
        "solution": [top, ["O", "R", "E"], ["W", "E", "D"]],
        "clues": {"Across": [[1, "Top"], [4, "Mine find"], [5, "Swap rings"]],
                  "Down": [[1, "Left"], [2, "Middle"], [3, title]]},
    });
    puzzle.to_string()
}

pub fn edit_mini(desktop: &Desktop) -> App {
    fs::write(desktop.path("mini.ipuz"), mini("Mini", "BAT")).unwrap();
    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    app.expect_grid("BAT ORE WED");
    app.expect_cursor(1, 1);
    app
}

/// The mini with its first two letters retyped, and not saved.
pub fn edited_mini(desktop: &Desktop) -> App {
    let app = edit_mini(desktop);
    app.type_text("cu");
    app.expect_grid("CUT ORE WED");
    app
}

/// Kills the application as soon as `query` finds a row in its database.
pub fn kill_once_stored(app: App, query: &str) {
    wait_until_stored(&app, query);
    app.kill();
}

fn wait_until_stored(app: &App, query: &str) {
    let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
    let is_stored = || {
        rusqlite::Connection::open_with_flags(app.desktop.path(DATABASE), flags)?
            .prepare(query)?
            .exists([])
    };
    app.wait_until("the history to be written", || is_stored() == Ok(true));
}

fn on_disk(app: &App) -> String {
    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(app.desktop.path("mini.ipuz")).unwrap()).unwrap();
    let top = json["solution"][0].as_array().unwrap();
    top.iter().map(|letter| letter.as_str().unwrap()).collect()
}

fn write_outside(desktop: &Desktop, top: &str) {
    fs::write(desktop.path("new"), mini("Mini", top)).unwrap();
    fs::rename(desktop.path("new"), desktop.path("mini.ipuz")).unwrap();
}

pub fn answer(app: &App, button: &str) {
    app.expect_windows(2);
    app.click(button);
    app.expect_windows(1);
}

#[test]
fn a_kill_loses_neither_work_nor_undo_nor_redo() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    app.key("b ctrl+z");
    kill_once_stored(
        app,
        "SELECT 1 FROM histories WHERE head = 3 AND current = 2",
    );

    // A finished puzzle would go to the player, had it not been left in the editor.
    let app = desktop.launch(&["mini.ipuz"]);
    app.expect_grid("CUT ORE WED");
    app.expect_cursor(1, 3);
    assert_eq!(
        (app.title(), on_disk(&app)),
        ("• Mini".into(), "BAT".into())
    );
    app.key("ctrl+y");
    app.expect_grid("CUB ORE WED");
    app.key("ctrl+z ctrl+z ctrl+z");
    app.expect_grid("BAT ORE WED");
    app.expect(|| app.title(), "Mini");
}

#[test]
fn a_kill_in_the_middle_of_a_clue_loses_nothing() {
    let desktop = Desktop::new();
    let clue = |app: &App| {
        app.search(|node| node.role() == "text" && node.is_focused())
            .map(|field| field.text())
    };
    let app = edited_mini(&desktop);
    app.key("alt+2");
    app.expect(|| clue(&app), Some("Top".to_owned()));
    app.key("ctrl+a");
    app.type_text("Slice, as with a kni");
    kill_once_stored(
        app,
        "SELECT 1 FROM frames WHERE instr(delta, CAST('kni' AS BLOB))",
    );

    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    app.expect_text("Slice, as with a kni");
    // A slow machine may have paused long enough to make several steps of the typing.
    let mut steps = 0;
    while !app.find("Undo").description().contains("Typed U") {
        app.action("undo");
        steps += 1;
    }
    app.expect(|| clue(&app), Some("Top".to_owned()));
    app.key("ctrl+z");
    app.expect_grid("CAT ORE WED");
    (0..=steps).for_each(|_| app.action("redo"));
    app.expect(|| clue(&app), Some("Slice, as with a kni".to_owned()));
}

#[test]
fn quitting_asks_nothing_and_reverting_can_be_undone() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    app.key("ctrl+q");
    app.expect_exit();

    fs::rename(desktop.path("mini.ipuz"), desktop.path("moved.ipuz")).unwrap();
    let app = desktop.launch(&["moved.ipuz"]);
    app.expect_grid("CUT ORE WED");
    app.action("revert");
    app.expect_grid("BAT ORE WED");
    app.expect(|| app.title(), "Mini");
    app.key("ctrl+z");
    app.expect_grid("CUT ORE WED");
}

#[test]
fn a_word_board_and_a_game_of_coins_are_kept_too() {
    let desktop = Desktop::new();
    let app = desktop.launch(&["--new", "coin-swap"]);
    app.click_cell(1, 2);
    kill_once_stored(app, "SELECT 1 FROM histories WHERE current = 1");
    let app = desktop.launch(&["--new", "word-board"]);
    app.expect_cell(1, 1, "empty");
    app.type_text("stack\n\n");
    kill_once_stored(
        app,
        "SELECT 1 FROM histories WHERE current = 1 AND NOT is_play",
    );

    let app = desktop.launch(&[]);
    for summary in ["1 move", "1 word"] {
        let row = app.wait(summary, || {
            app.search(|node| node.name().starts_with(summary))
        });
        app.point_at(&row, &["click", "1"]);
        app.action("undo");
        app.expect(|| app.is_enabled("redo"), true);
        app.action("library");
    }
    app.expect_text("0 moves");
    app.expect_text("0 words");
}

#[test]
fn a_file_has_one_window() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    std::os::unix::fs::symlink("mini.ipuz", desktop.path("link.ipuz")).unwrap();
    fs::write(desktop.path("other.ipuz"), mini("Other", "HAT")).unwrap();
    for file in ["link.ipuz", "other.ipuz"] {
        assert!(
            desktop
                .application()
                .args(["--edit", file])
                .status()
                .unwrap()
                .success()
        );
    }
    app.focus_window("Other");
    app.expect_grid("HAT ORE WED");
    assert_eq!(app.windows().len(), 2);
}

#[test]
fn an_outside_edit_becomes_a_step() {
    let app = edit_mini(&Desktop::new());
    write_outside(&app.desktop, "HAT");
    app.expect_grid("HAT ORE WED");
    app.expect(|| app.find("Undo").description(), "Undo “Changed outside”");
    app.key("ctrl+z");
    app.expect_grid("BAT ORE WED");
}

#[test]
fn when_both_sides_have_changed_both_are_kept() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    write_outside(&desktop, "HAT");
    answer(&app, "Cancel");
    app.key("ctrl+s");
    answer(&app, "Keep Mine");
    app.expect(|| on_disk(&app), "CUT");
    app.key("ctrl+z");
    app.expect_grid("HAT ORE WED");
    app.key("ctrl+q");
    app.expect_exit();

    write_outside(&desktop, "RAT");
    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    answer(&app, "Load the File");
    app.expect_grid("RAT ORE WED");
    app.key("ctrl+z");
    app.expect_grid("HAT ORE WED");
}

#[test]
fn a_change_made_while_the_question_is_open_is_kept_too() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    write_outside(&desktop, "HAT");
    answer(&app, "Cancel");
    app.key("ctrl+s");
    app.expect_windows(2);
    write_outside(&desktop, "RAT");
    app.click("Keep Mine");
    app.expect(|| on_disk(&app), "CUT");
    app.action("undo");
    app.expect_grid("RAT ORE WED");
}

#[test]
fn the_work_on_a_spoilt_file_opens_in_its_place() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    app.key("ctrl+q");
    app.expect_exit();
    fs::write(desktop.path("mini.ipuz"), "").unwrap();

    let app = desktop.launch(&["mini.ipuz"]);
    app.expect_grid("CUT ORE WED");
    app.expect_text("it cannot be read");
    app.key("ctrl+s");
    answer(&app, "Replace");
    app.expect(|| app.title(), "Mini");
    assert_eq!(on_disk(&app), "CUT");
}

#[test]
fn a_save_that_fails_is_told_and_editing_goes_on() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    fs::set_permissions(desktop.path("mini.ipuz"), fs::Permissions::from_mode(0o444)).unwrap();
    app.key("ctrl+s");
    app.expect_text("the file is read-only");
    app.expect_windows(2);
    app.key("Return");
    app.expect_windows(1);
    app.type_text("b");
    app.expect_grid("CUB ORE WED");
    assert_eq!(
        (app.title(), on_disk(&app)),
        ("• Mini".into(), "BAT".into())
    );
}

#[test]
fn a_second_process_gets_a_history_of_its_own() {
    let desktop = Desktop::new();
    let first = edited_mini(&desktop);
    wait_until_stored(&first, "SELECT 1 FROM histories WHERE current = 2");
    // Another session of the same user, as over SSH.
    let (data, file) = (desktop.path(".local/share"), desktop.path("mini.ipuz"));
    let second = Desktop::new().launch_with(
        &["--edit", file.to_str().unwrap()],
        &[("XDG_DATA_HOME", data.to_str().unwrap())],
    );
    second.expect_text("also open elsewhere");
    second.expect_cursor(1, 1);
    second.type_text("h");
    second.expect_grid("HAT ORE WED");
    first.type_text("b");
    first.expect_grid("CUB ORE WED");
    for app in [first, second] {
        app.key("ctrl+q");
        app.expect_exit();
    }

    let app = desktop.launch(&[]);
    app.expect_text("Unsaved");
    let mut kept = [0, 1].map(|index| {
        let row = app.wait("both drafts", || {
            let nodes = app.windows().first()?.descendants().into_iter();
            nodes
                .filter(|node| node.role() == "label" && node.name().contains("Unsaved"))
                .nth(index)
        });
        app.point_at(&row, &["click", "1"]);
        app.expect_cell(3, 3, "D");
        let picture = app.picture();
        app.action("library");
        picture
    });
    kept.sort();
    assert_eq!(kept, ["CUB ORE WED", "HAT ORE WED"]);
}

#[test]
fn a_renamed_file_is_followed_and_a_deleted_or_spoilt_one_is_reported() {
    let desktop = Desktop::new();
    let app = edited_mini(&desktop);
    let (path, renamed) = (desktop.path("mini.ipuz"), desktop.path("renamed.ipuz"));
    fs::rename(&path, &renamed).unwrap();
    app.expect_text("The file is now “renamed.ipuz”");
    fs::rename(&renamed, &path).unwrap();
    app.expect_text("The file is now “mini.ipuz”");

    fs::remove_file(&path).unwrap();
    app.expect_text("was moved or deleted");
    app.screenshot("history-warning");
    app.key("ctrl+s");
    app.expect(|| app.title(), "Mini");
    assert_eq!(on_disk(&app), "CUT");

    fs::write(&path, "someone's notes").unwrap();
    app.expect_text("it cannot be read");
    app.key("ctrl+s");
    answer(&app, "Cancel");
    assert_eq!(fs::read_to_string(&path).unwrap(), "someone's notes");
}

#[test]
fn without_saved_history_closing_asks_first() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path(".local/share")).unwrap();
    fs::write(
        desktop.path(".local/share/puzzlestack"),
        "a file in the way",
    )
    .unwrap();
    let app = edited_mini(&desktop);
    app.expect_text("History cannot be kept");
    app.key("ctrl+w");
    app.expect_windows(2);
    app.click("Save");
    app.expect_exit();
    assert!(
        fs::read_to_string(desktop.path("mini.ipuz"))
            .unwrap()
            .contains("\"U\"")
    );
}

#[test]
fn a_damaged_database_is_reported_and_replaced() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path(DATABASE).parent().unwrap()).unwrap();
    fs::write(desktop.path(DATABASE), "no database ".repeat(100)).unwrap();
    let app = edited_mini(&desktop);
    app.expect_text("The old one is kept as");
    kill_once_stored(app, "SELECT 1 FROM histories WHERE current = 2");
}
