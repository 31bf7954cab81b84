//! A solve, and the file that it came from.

use std::fs;

use serde_json::{Value, json};

use crate::harness::App;
use crate::history::kill_once_stored;
use crate::player::{FILE, farm, play, timer};

#[test]
fn a_killed_solve_resumes_at_the_same_cell_under_a_new_name() {
    let app = play(&farm());
    app.type_text("cut\tor");
    app.key("ctrl+g Down");
    app.expect_cell(1, 2, "wrong");
    app.expect(
        || app.find("3 Down: Short for Edward").description(),
        "Current clue",
    );
    // The store writes in order, so once it has a later time it has the cursor too.
    let time = timer(&app).unwrap();
    let (minutes, seconds) = time.split_once(':').unwrap();
    let desktop = app.desktop.clone();
    kill_once_stored(
        app,
        &format!("SELECT 1 FROM histories WHERE seconds > {minutes} * 60 + {seconds}"),
    );
    fs::rename(desktop.path(FILE), desktop.path("renamed.ipuz")).unwrap();

    let app = desktop.launch(&["renamed.ipuz"]);
    app.expect_grid("CUT OR. ...");
    app.expect_cursor(2, 3);
    assert_eq!(
        app.find("3 Down: Short for Edward").description(),
        "Current clue"
    );
    assert_ne!(timer(&app).unwrap(), "0:00");
    app.key("ctrl+z ctrl+z");
    app.expect_grid("CUT O.. ...");
    app.key("ctrl+r");
    app.type_text("at\tore\twed");
    app.expect_text("1 check · 1 rewind");
}

#[test]
fn saving_writes_progress_into_the_file_and_another_desktop_picks_it_up() {
    let app = play(&farm());
    app.type_text("cub");
    app.wait("the timer", || timer(&app).filter(|time| time != "0:00"));
    app.key("ctrl+s");
    let read =
        || serde_json::from_slice::<Value>(&fs::read(app.desktop.path(FILE)).unwrap()).unwrap();
    app.expect(|| read()["saved"][0].clone(), json!(["C", "U", "B"]));
    let saved = read();
    for (field, value) in farm().as_object().unwrap() {
        assert_eq!(&saved[field], value);
    }
    let elsewhere = play(&saved);
    elsewhere.expect_grid("CUB ... ...");
    assert_ne!(timer(&elsewhere).unwrap(), "0:00");
}

#[test]
fn progress_outlasts_a_corrected_clue_but_not_another_puzzle() {
    let mut app = play(&farm());
    app.type_text("cub");
    app.expect_grid("CUB ... ...");
    let desktop = app.desktop.clone();
    let corrected = farm().to_string().replace("Exist", "Live");
    let another = corrected.replace("\"D\"", "\"N\"");
    for (file, grid) in [(corrected, "CUB ... ..."), (another, "... ... ...")] {
        app.key("ctrl+q");
        app.expect_exit();
        fs::write(desktop.path(FILE), file).unwrap();
        app = desktop.launch(&[FILE]);
        app.expect_text("2 Down: Live");
        app.expect_grid(grid);
    }
}

#[test]
fn saving_keeps_the_guesses_that_another_program_put_in_the_file() {
    let app = play(&farm());
    app.type_text("cub");
    app.expect_grid("CUB ... ...");
    let mut theirs = farm();
    theirs["saved"] = json!([["", "", ""], ["O", "R", "E"], ["", "", ""]]);
    fs::write(app.desktop.path(FILE), theirs.to_string()).unwrap();
    app.key("ctrl+s");
    app.expect_text("Saved “farm.ipuz”");
    app.expect_grid("CUB ... ...");
    app.key("ctrl+z");
    app.expect_grid("... ORE ...");
}

/// `PUZZLESTACK_TEST_PUZZLES` names a folder to go through in place of the fixtures.
#[test]
fn every_file_that_opens_can_be_shown_and_typed_into() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats");
    let folder = std::env::var("PUZZLESTACK_TEST_PUZZLES").unwrap_or(fixtures.into());
    let app = App::start(&[]);
    let mut played = 0;
    for file in fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        let run = |arguments: &[&str]| {
            let output = app
                .desktop
                .application()
                .args(arguments)
                .arg(&file)
                .output();
            output.unwrap().status.code()
        };
        if run(&["check"]) == Some(1) {
            continue;
        }
        eprintln!("{}", file.display());
        assert_eq!(run(&["--play"]), Some(0));
        app.wait_until("the player", || app.is_enabled("next-clue"));
        // A file may come solved, or share its progress with another.
        app.action("restart");
        app.key("Tab End Down q");
        let undo = app.find("Undo");
        app.wait_until("a letter to be typed", || {
            undo.description().contains("Typed Q") || {
                app.key("Tab q");
                false
            }
        });
        app.screenshot(&format!("played-{}", file.file_name().unwrap().display()));
        app.action("library");
        app.wait_until("the library", || app.is_enabled("add-folder"));
        played += 1;
    }
    assert!(played >= 10);
}

#[test]
fn progress_taken_from_a_file_brings_its_time() {
    let app = play(&farm());
    app.type_text("c");
    app.expect_grid("C.. ... ...");
    let desktop = app.desktop.clone();
    app.key("ctrl+q");
    app.expect_exit();
    let mut further = farm();
    further["saved"] = json!([["C", "A", "T"], [0, 0, 0], [0, 0, 0]]);
    further["io.github.puzzlestack:progress"] = json!({"version": 1, "seconds": 1500});
    fs::write(desktop.path(FILE), further.to_string()).unwrap();

    let app = desktop.launch(&["--play", FILE]);
    app.expect_grid("CAT ... ...");
    app.wait("the file's time", || {
        timer(&app).filter(|time| time.starts_with("25:"))
    });
}
