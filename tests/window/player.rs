//! Solving a crossword.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{App, Desktop, Node};

pub const FILE: &str = "farm.ipuz";

pub fn farm() -> Value {
    json!({
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Farm",
        "intro": "Two animals & a rock",
        "explanation": "Both animals start in the corner",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 2, 3], [4, 0, 0], [5, 0, 0]],
        "solution": [["C", "A", "T"], ["O", "R", "E"], ["W", "E", "D"]],
        "clues": {
            "Across": [[1, "<i>Purring</i> pet"], [4, "Mined rock"], [5, "Swap rings"]],
            "Down": [[1, "Larger than 1 Across"], [2, "Exist"], [3, "Short for Edward"]],
        },
    })
}

pub fn play(puzzle: &Value) -> App {
    let desktop = Desktop::new();
    fs::write(desktop.path(FILE), puzzle.to_string()).unwrap();
    let app = desktop.launch(&["--play", FILE]);
    app.expect_cursor(1, 1);
    app
}

fn is_timer(node: &Node) -> bool {
    let name = node.name();
    let time = name.split_once(':');
    time.is_some_and(|(_, seconds)| seconds.parse::<u8>().is_ok()) && node.role() == "label"
}

pub fn timer(app: &App) -> Option<String> {
    app.search(is_timer).map(|label| label.name())
}

#[test]
fn a_puzzle_is_solved_by_keyboard_and_replayed() {
    let app = play(&farm());
    app.expect_text("Two animals & a rock");
    app.type_text("cat\tore\twet");
    app.expect_text("The grid is full, but something in it is wrong");
    assert!(!app.cell(3, 3).contains("wrong"));
    assert!(!app.shows("Both animals"));

    app.type_text("d");
    app.expect_text("Solved");
    app.expect_text("No help used");
    app.expect_text("Both animals start in the corner");

    app.click("Replay");
    app.find("End Replay");
    app.find("Play Replay");
    app.expect_grid("CAT ORE WED");
    app.click("Replay position");
    app.wait_until("an earlier step", || app.picture().ends_with('.'));
    app.click("End Replay");
    app.expect_grid("CAT ORE WED");
}

#[test]
fn a_puzzle_is_solved_by_clicking_clues() {
    let app = play(&farm());
    let row = |name| app.find(name).description();
    app.click("1 Down: Larger than 1 Across");
    app.expect(|| row("1 Across: Purring pet"), "Related clue");
    app.type_text("cow");
    app.expect(|| row("5 Across: Swap rings"), "Crossing clue");
    for (clue, at, rest) in [
        ("5 Across: Swap rings", 3, "ed"),
        ("1 Across: Purring pet", 1, "at"),
        ("4 Across: Mined rock", 2, "re"),
    ] {
        app.expect(
            || row("1 Down: Larger than 1 Across").contains("Filled in"),
            true,
        );
        app.click(clue);
        app.expect_cursor(at, 2);
        app.type_text(rest);
    }
    app.expect_text("No help used");
}

#[test]
fn rebus_and_pencil() {
    let mut puzzle = farm();
    puzzle["solution"][0][0] = json!("SC");
    let app = play(&puzzle);
    app.key("Insert");
    app.find("Letters for this cell");
    app.type_text("sc");
    app.key("Return");
    app.expect_cursor(1, 2);
    app.type_text(".a.t");
    app.expect_grid("SCAT ... ...");
    app.expect_cell(1, 2, "pencil");
    assert!(!app.cell(1, 3).contains("pencil"));
    app.click("Pencil");
    app.type_text("\tore\twed");
    app.expect_cell(2, 1, "pencil");
    app.expect_text("No help used");
}

#[test]
fn help_stays_on_record_through_undo_and_restart() {
    let app = play(&farm());
    app.type_text("cut\tore");
    app.key("ctrl+g");
    app.expect_cell(1, 2, "wrong");
    app.key("ctrl+r");
    app.expect_grid("C.. ... ...");
    app.expect_cursor(1, 2);
    app.key("ctrl+shift+k");
    app.expect_cell(1, 3, "revealed");
    app.action("restart");
    app.expect_grid("... ... ...");
    app.key("ctrl+z");
    app.expect_grid("CAT ... ...");
    app.key("ctrl+z");
    app.expect_grid("C.. ... ...");
    app.type_text("at\tore\twed");
    app.expect_text("1 check · 2 letters revealed · 1 rewind");
}

#[test]
fn revealing_the_grid_asks_first() {
    let app = play(&farm());
    app.key("ctrl+shift+g");
    app.expect_windows(2);
    assert_eq!(app.picture(), "... ... ...");
    app.click("Reveal");
    app.expect_text("9 letters revealed");
    app.find("Revealed");
    assert!(!app.shows("Solved"));
}

#[test]
fn a_what_if_is_dropped_or_kept() {
    let app = play(&farm());
    app.type_text("c");
    app.key("ctrl+i");
    app.type_text("ub");
    app.expect_cell(1, 3, "B");
    app.click("Drop");
    app.wait_until("the letters to go", || app.cell(1, 2).contains("empty"));
    app.key("Home ctrl+i");
    app.type_text("cat");
    app.click("Keep");
    app.expect_grid("CAT ... ...");
}

#[test]
fn preferences_change_the_keys_and_hide_the_timer() {
    let app = play(&farm());
    app.wait("the timer", || timer(&app).filter(|time| time != "0:00"));
    app.key("ctrl+comma");
    app.expect_windows(2);
    app.key("alt+f alt+c alt+t");
    app.expect(|| timer(&app), None);
    app.key("Escape");
    app.expect_windows(1);
    app.key("Right a Home c x");
    app.expect_grid("CAX ... ...");
    app.expect_cell(1, 3, "wrong");
}

#[test]
fn a_pause_hides_the_puzzle() {
    let app = play(&farm());
    app.key("ctrl+t");
    app.wait_until("the pause", || app.find("Resume").is_focused());
    app.key("x Return");
    app.expect_cursor(1, 1);
    app.type_text("c");
    app.expect_grid("C.. ... ...");
}

#[test]
fn a_locked_puzzle_is_verified_by_its_checksum_and_unlocked_by_its_key() {
    let desktop = Desktop::new();
    let locked = include_bytes!("../fixtures/locked-with-1234.puz");
    fs::write(desktop.path("prize.puz"), locked).unwrap();
    let app = desktop.launch(&["prize.puz"]);
    app.expect_cursor(1, 1);
    app.type_text("cat\tore\twed");
    app.expect_text("No help used");
    app.key("ctrl+z t");
    app.expect_text("Not quite");

    app.action("unlock");
    app.expect_windows(2);
    app.type_text("4321");
    app.key("Return");
    app.expect_text("That key does not unlock this puzzle");
    app.expect_windows(2);
    app.type_text("1234");
    app.key("Return");
    app.expect_windows(1);
    app.expect_text("The solution is unlocked");
    app.key("ctrl+l");
    app.expect_cell(3, 3, "wrong");
    app.key("ctrl+p");
    app.expect_windows(2);
    crate::print::choose_layout(&app, "Down");
    assert!(crate::print::save_pdf(&app).contains("WED"));
}

#[test]
fn undo_closes_the_field_over_a_cell() {
    let app = play(&farm());
    app.key("c a Insert");
    app.find("Letters for this cell");
    app.key("ctrl+z");
    app.expect_cursor(1, 2);
    assert!(!app.shows("Letters for this cell"));
}

#[test]
fn a_puzzle_with_no_solution_says_so_even_in_a_narrow_window() {
    let mut puzzle = farm();
    puzzle.as_object_mut().unwrap().remove("solution");
    let app = play(&puzzle);
    app.resize(360, 640);
    app.type_text("cat\tore\twed");
    app.expect_text("Filled in");
    app.expect_text("cannot be checked");
    app.click("Previous Clue");
    app.expect_cursor(2, 1);
    app.key("alt+Return");
    app.expect_windows(2);
    app.expect_text("3×3");
    app.key("Escape");
    app.expect_windows(1);
    app.action("library");
    app.expect_text("Finished");
}

#[test]
fn a_long_clue_leaves_room_for_its_number() {
    let mut puzzle = farm();
    puzzle["clues"]["Across"][1][1] = json!("What is dug up and smelted, ".repeat(4));
    let app = play(&puzzle);
    let short = app.find("1 Across").extents().2;
    app.key("Tab");
    app.expect_cursor(2, 1);
    let name = app.find("4 Across");
    app.point_at(&name, &[]);
    assert!(name.extents().2 >= short - 2);
}

#[test]
fn the_timer_stops_while_another_window_has_the_focus() {
    let app = play(&farm());
    app.wait("the timer", || timer(&app).filter(|time| time != "0:00"));
    fs::write(
        app.desktop.path("other.ipuz"),
        farm()
            .to_string()
            .replace("Farm", "Other")
            .replace("Exist", "Live"),
    )
    .unwrap();
    app.desktop
        .application()
        .arg("other.ipuz")
        .status()
        .unwrap();
    app.expect_windows(2);
    let time_in = |window: usize| {
        let label = app.windows()[window].find(&mut is_timer);
        label.map(|label| label.name())
    };
    let lets_time_pass = || {
        for _ in 0..2 {
            let before = time_in(1);
            app.wait_until("the other timer to tick", || time_in(1) != before);
        }
    };
    lets_time_pass();
    let stopped = time_in(0);
    lets_time_pass();
    assert_eq!(time_in(0), stopped);
    app.focus_window("Farm");
    app.wait_until("the timer to run again", || time_in(0) != stopped);
}

#[test]
fn a_puzzle_opens_in_the_editor_and_a_test_solve_leaves_the_draft_alone() {
    let app = play(&farm());
    app.action("edit-puzzle");
    app.expect_windows(2);
    app.expect_grid("CAT ORE WED");
    app.action("test-solve");
    app.expect_windows(3);
    app.expect_grid("... ... ...");
    app.type_text("dog");
    app.expect_grid("DOG ... ...");
    assert!(!app.is_enabled("edit-puzzle"));
    app.key("ctrl+w");
    app.expect_windows(2);
    app.expect_grid("CAT ORE WED");
    assert!(!app.is_enabled("undo"));

    app.action("test-solve");
    app.expect_windows(3);
    app.click("End the Test");
    app.expect_windows(2);
    app.expect_grid("CAT ORE WED");
}

#[test]
fn the_clue_lists_are_reached_and_used_by_keyboard() {
    let app = play(&farm());
    app.key("F6");
    let first = app.find("1 Across: Purring pet");
    app.key("Tab Tab Tab Tab Tab Tab Tab Tab");
    app.wait_until("the list to have the focus", || first.is_focused());
    app.key("Down Return");
    app.expect_cursor(2, 1);
}

#[test]
fn a_choice_of_keys_holds_in_the_player_and_the_editor() {
    let app = play(&farm());
    app.key("ctrl+comma");
    app.expect_windows(2);
    app.click("Space");
    app.expect_text("Turns");
    app.key("Down Return");
    app.wait_until("the choice", || !app.shows("Erases and advances"));
    app.key("Escape");
    app.expect_windows(1);
    app.type_text(" cow");
    app.expect_grid("C.. O.. W..");
    app.action("edit-puzzle");
    app.expect_windows(2);
    app.expect_grid("CAT ORE WED");
    app.type_text(" bo");
    app.expect_grid("BAT ORE WED");
}

#[test]
fn a_huge_clue_is_cut_and_a_huge_list_has_rows_only_near_the_current_clue() {
    let mut puzzle = farm();
    let loose = (0..3000).map(|number| json!({"label": "x", "clue": format!("Loose {number}")}));
    let last = json!({"label": "y", "clue": "Last of many", "cells": [[2, 2], [3, 3]]});
    puzzle["clues"]["Extra"] = loose.chain([last]).collect();
    puzzle["clues"]["Across"][0][1] = "long ".repeat(20_000).into();
    let app = play(&puzzle);
    app.expect_text(&format!("1 Across: {}…", "long ".repeat(200)));
    assert!(!app.shows("Extra y: Last of many"));
    app.key("shift+Tab");
    app.expect_text("Extra y: Last of many");
    assert!(!app.shows("Extra x: Loose 0"));
}
