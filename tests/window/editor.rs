//! Making a crossword.

use std::fs;

use crate::harness::{App, Desktop, Node};

const MINI: &str = r##"{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
    "title": "Small <i>Hours</i>", "dimensions": {"width": 3, "height": 3},
    "puzzle": [[1, 2, 3], [4, {"cell": 0, "style": {"shapebg": "circle"}}, 0], [5, 0, 0]],
    "solution": [["B", "A", "T"], ["O", "R", "E"], ["W", "E", "D"]],
    "clues": {"Across": [[1, "Cave flier"], [4, "Mine find"], [5, "Swap rings"]],
              "Down": [[1, "Partner of 4-Across"], [2, "Exist"], [3, "Short Edward"]]}}"##;

pub fn edit_mini() -> App {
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

pub fn saved(app: &App, name: &str) -> String {
    app.key("ctrl+s");
    app.wait_until("the puzzle to be saved", || !app.title().starts_with('•'));
    fs::read_to_string(app.desktop.path(name)).unwrap()
}

#[test]
fn a_mini_is_built_in_four_stages_undone_to_nothing_and_redone() {
    let app = App::start(&[]);
    app.action("new-crossword");
    app.expect_windows(2);
    app.screenshot("new-crossword");
    for field in ["Columns", "Rows"] {
        let spin = app.wait(field, || {
            app.search(|node| node.name() == field && node.role() == "spin button")
        });
        app.point_at(
            &spin,
            &["mousemove_relative", "--", "-36", "0", "click", "1"],
        );
        app.key("ctrl+a 3 Tab");
    }
    app.expect_text("Blank 3×3");
    app.click("Create");
    app.expect_windows(1);
    app.expect_grid("... ... ...");
    app.expect_cursor(1, 1);
    app.type_text("bat\tore\twed");

    app.key("alt+2");
    app.type_text("Swap rings\nPartner of 4-Across\nExist\nShort Edward\nFlier in ");
    app.key("ctrl+i");
    app.type_text("Dracula\nMine find");
    app.key("alt+3 asterisk");
    app.click("Blue Background");
    app.expect_cell(2, 1, "circled, shaded");
    app.screenshot("style-stage");
    app.key("alt+4");
    app.type_text("Small Hours\nAnon");
    app.key("ctrl+s");
    app.choose_file(&app.desktop.path("mini.ipuz"), 1);
    app.expect(|| app.title(), "Small Hours");
    app.screenshot("metadata-stage");
    assert_eq!(app.find("Author").text(), "Anon");
    let first = fs::read_to_string(app.desktop.path("mini.ipuz")).unwrap();
    for kept in [
        "Flier in <i>Dracula</i>",
        "Mine find",
        "circle",
        "99C1F1",
        "Anon",
    ] {
        assert!(first.contains(kept), "{kept} is missing from {first}");
    }

    app.key("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
    app.expect_text("5 of 6 clues written");
    assert!(
        app.find("Clue").is_focused(),
        "undo returns to the clue's field"
    );
    app.key(&"ctrl+z ".repeat(40));
    app.expect_grid("... ... ...");
    app.expect_cursor(1, 1);
    assert!(!app.is_enabled("undo"));
    assert_ne!(saved(&app, "mini.ipuz"), first);

    app.key(&"ctrl+y ".repeat(40));
    app.expect(|| app.title(), "• Small Hours");
    app.wait_until("the last step", || !app.is_enabled("redo"));
    assert_eq!(saved(&app, "mini.ipuz"), first);
}

fn set_layout(app: &App, layout: &str, variant: &str) {
    let mut command = app.desktop.command("setxkbmap");
    command.args([layout, "-variant", variant, "-option", "compose:menu"]);
    assert!(command.status().unwrap().success());
}

#[test]
fn the_grid_takes_any_alphabet_a_rebus_and_the_clipboard() {
    let app = edit_mini();
    set_layout(&app, "us", "intl");
    app.key("dead_tilde n Multi_key o slash");
    app.expect_grid("ÑØT ORE WED");
    set_layout(&app, "gr", "");
    app.key("dead_acute Greek_omega");
    app.expect_grid("ÑØΏ ORE WED");
    set_layout(&app, "ru,us", ",");
    app.key("Cyrillic_zhe");
    app.expect_grid("ÑØЖ ORE WED");
    // Ф is on the key of A.
    app.key("ctrl+Cyrillic_ef");
    app.expect_cell(3, 3, "selected");
    set_layout(&app, "us", "");
    app.key("Escape End");
    app.expect_cursor(1, 3);

    app.key("Insert");
    app.type_text("moon\n");
    app.expect_grid("ÑØMOON ORE WED");
    app.key("Escape x Escape");
    app.expect_cursor(1, 3);
    app.key("Home shift+Right shift+Right ctrl+x");
    app.expect_grid("... ORE WED");
    app.click_cell(3, 1);
    app.expect_cursor(3, 1);
    app.key("ctrl+v");
    app.expect_grid("... ORE ÑØMOON");
    app.key("alt+Up alt+Up");
    app.expect_grid("ÑØMOON ORE ...");
    app.key("ctrl+l Delete");
    app.expect_text("1 Across is locked");
}

#[test]
fn a_resize_is_a_step_and_a_damaged_file_disturbs_nothing() {
    let app = edit_mini();
    app.action("insert-column-right");
    app.expect_grid("B.AT O.RE W.ED");
    app.action("transpose");
    app.expect_grid("BOW ... ARE TED");
    app.key("ctrl+z ctrl+z");
    app.expect_grid("BAT ORE WED");
    app.key("F2");
    app.type_text("i do\n");
    app.expect_grid("IDO ORE WED");

    fs::write(app.desktop.path("broken.ipuz"), &MINI[..200]).unwrap();
    app.key("ctrl+o");
    app.choose_file(&app.desktop.path("broken.ipuz"), 1);
    app.expect_text("Could Not Open the Puzzle");
    app.expect_text("broken.ipuz");
    app.expect_grid("IDO ORE WED");
}

#[test]
fn a_setter_bars_a_grid_and_enters_a_phrase() {
    let desktop = Desktop::new();
    fs::write(desktop.path("grid.txt"), ".......\n".repeat(3)).unwrap();
    let app = desktop.launch(&["--edit", "grid.txt"]);
    app.expect_cursor(1, 1);
    app.key("End Left bar");
    app.expect_cell(3, 1, "bar to the right");
    app.key("F2");
    app.type_text("ice ages\n");
    app.expect_text("That is 7 letters, but 1 Across takes 6");
    app.key("Escape");
    app.expect_cursor(1, 6);
    app.key("F2");
    app.type_text("ice age\n");
    app.expect_grid("ICEAGE. ....... .......");
    app.expect(
        || app.find("Word or phrase for this entry").text(),
        "ICE AGE",
    );
    app.key("alt+2");
    app.expect(|| app.find("Enumeration").text(), "3,3");

    app.key("F2");
    app.type_text("on time");
    app.key("alt+2");
    app.expect_grid("ONTIME. ....... .......");
    app.expect(|| app.find("Enumeration").text(), "2,4");
    app.key("ctrl+z");
    app.expect_grid("ICEAGE. ....... .......");
    app.expect(
        || app.find("Word or phrase for this entry").text(),
        "ICE AGE",
    );
}

#[test]
fn a_phrase_that_was_not_entered_yet_is_saved() {
    let app = edit_mini();
    app.key("F2");
    app.type_text("cat");
    app.key("ctrl+s");
    app.expect_text("Saved");
    app.expect_grid("CAT ORE WED");
    let saved = fs::read_to_string(app.desktop.path("mini.ipuz")).unwrap();
    assert!(saved.contains(r#"["C","A","T"]"#));
}

#[test]
fn arrow_keys_ahead_of_the_templates_do_not_hang() {
    let app = App::start(&[]);
    app.key("--delay 0 ctrl+n Down Down Down Up");
    app.expect_windows(2);
    app.key("Escape");
    app.expect_windows(1);
}

#[test]
fn a_popover_that_goes_with_its_field_gives_the_keyboard_back() {
    let app = App::start(&["--new", "crossword"]);
    app.expect_cursor(1, 1);
    app.key("Insert");
    app.find("Letters for this cell");
    app.key("shift+F10");
    app.expect_surfaces(2);
    app.action("stage-style");
    app.expect_windows(1);
    app.key("alt+1 q");
    app.expect_cell(1, 1, "column 1, Q");
}

#[test]
fn undo_empties_the_field_over_a_cell_then_goes_on_to_the_puzzle() {
    let app = App::start(&["--new", "crossword"]);
    app.expect_cursor(1, 1);
    app.key("q Insert");
    let field = app.find("Letters for this cell");
    app.type_text("ab");
    app.expect(|| field.text(), "ab");
    app.key("ctrl+z");
    app.expect(|| field.text(), "");
    assert!(app.cell(1, 1).contains("column 1, Q"));
    app.key("ctrl+z");
    app.expect_cell(1, 1, "empty");
}

#[test]
fn a_rebus_stays_in_its_cell_when_a_command_moves_the_cursor() {
    let desktop = Desktop::new();
    fs::write(desktop.path("grid.txt"), "...\n###\nQ.Z\n").unwrap();
    let app = desktop.launch(&["--edit", "grid.txt"]);
    app.expect_cursor(1, 1);
    app.key("Insert");
    app.find("Letters for this cell");
    app.type_text("heart");
    app.key("ctrl+g");
    app.expect_grid("HEART.. ### Q.Z");
    app.expect_cursor(3, 1);
}

#[test]
fn closing_waits_for_a_save() {
    let desktop = Desktop::new();
    let file = desktop.path("mini.ipuz");
    fs::write(&file, include_str!("../../data/puzzles/mini.ipuz")).unwrap();
    let app = desktop.launch(&["--edit", "mini.ipuz"]);
    app.expect_cursor(1, 2);
    app.key("--delay 0 q ctrl+s ctrl+w");
    app.expect_exit();
    let saved = puzzlestack::load(file)
        .unwrap()
        .puzzle
        .into_crossword()
        .unwrap();
    assert_eq!(saved.answer_at(puzzlestack::Pos::new(0, 1)), Some("Q"));
}

#[test]
fn the_page_may_be_left_while_the_grid_bounces_off_its_edge() {
    let app = App::start(&["--new", "crossword"]);
    app.expect_cursor(1, 1);
    app.key("--repeat 5 ctrl+plus");
    // The paste keeps the grid alive for a moment after its page has gone.
    let input = "click --delay 0 --repeat 25 4 key --delay 0 ctrl+v click --delay 0 4 key alt+Home";
    app.point_at_cell(2, 2, &input.split(' ').collect::<Vec<_>>());
    app.expect_text("Word Board");
    app.key("ctrl+q");
    app.expect_exit();
}

fn edit_grid(grid: &str) -> App {
    let desktop = Desktop::new();
    fs::write(desktop.path("grid.txt"), grid).unwrap();
    let app = desktop.launch(&["--edit", "grid.txt"]);
    app.expect_cursor(1, 1);
    app
}

#[test]
fn blocks_are_typed_along_with_letters() {
    let app = edit_grid(&"........\n".repeat(3));
    app.type_text("...juice");
    app.expect_grid("###JUICE ........ .....###");
}

#[test]
fn the_header_has_the_title_and_undo_says_when_it_changes_stage() {
    let app = edit_mini();
    let has_title = |title: &str| {
        let is_title = |node: &Node| node.role() == "label" && node.name() == title;
        app.wait(title, || {
            app.search(|node| is_title(node) && node.has_area())
        });
    };
    has_title("Small Hours");
    app.key("c alt+3");
    has_title("• Small Hours");
    app.expect_text("Styling");
    app.key("ctrl+z");
    app.expect_text("Now in Grid. Undone: Typed C at 1 Across");
    has_title("Small Hours");
}

#[test]
fn a_click_between_cells_sets_a_bar_only_in_a_barred_grid() {
    let app = edit_grid(&".....\n".repeat(5));
    let click_edge = |row, column, (right, down): (i32, i32)| {
        let reach = app.cell_node(row, column).extents().2 / 2 - 4;
        let (x, y) = ((right * reach).to_string(), (down * reach).to_string());
        app.point_at_cell(row, column, &["mousemove_relative", &x, &y, "click", "1"]);
    };
    click_edge(1, 2, (1, 0));
    app.expect_cursor(1, 2);
    assert!(!app.is_enabled("undo"));

    app.key("bar");
    app.expect_cell(1, 2, "bar to the right");
    click_edge(2, 4, (0, 1));
    app.expect_cell(2, 4, "bar below");
    app.expect_cell(3, 2, "bar below");
    click_edge(1, 2, (1, 0));
    app.wait_until("the bar to go", || {
        !app.cell(1, 2).contains("bar to the right")
    });
    app.expect_cursor(1, 2);
}

#[test]
fn a_mirrored_block_says_what_it_took_and_can_be_undone() {
    let app = edit_grid("....\n....\n....\nNEED\n");
    app.type_text(".");
    app.expect_grid("#... .... .... NEE#");
    app.expect_text("The mirrored block took a letter from NEED");
    app.key("ctrl+z");
    app.expect_grid(".... .... .... NEED");
}

#[test]
fn redo_puts_the_caret_after_what_was_typed() {
    let app = edit_mini();
    app.key("alt+4");
    app.wait_until("the title's field", || app.find("Title").is_focused());
    app.key("ctrl+a");
    app.type_text("Ann Lee");
    app.expect(|| app.title(), "• Ann Lee");
    app.key("ctrl+z");
    app.expect(|| app.title(), "Small Hours");
    app.key("ctrl+y");
    app.expect(|| app.title(), "• Ann Lee");
    app.type_text("s");
    app.expect(|| app.title(), "• Ann Lees");
}

#[test]
fn redo_puts_the_caret_where_a_letter_was_erased() {
    let app = edit_mini();
    app.key("alt+4");
    app.wait_until("the title's field", || app.find("Title").is_focused());
    app.key("End Left Left BackSpace BackSpace");
    app.expect(|| app.title(), "• Small Hrs");
    app.key("ctrl+z");
    app.expect(|| app.title(), "Small Hours");
    app.key("ctrl+y");
    app.expect(|| app.title(), "• Small Hrs");
    app.type_text("e");
    app.expect(|| app.title(), "• Small Hers");
}

#[test]
fn the_button_that_dismisses_a_toast_has_a_name() {
    let app = edit_mini();
    app.key("ctrl+l");
    app.wait_until("a toast that can be dismissed", || {
        app.key("Delete");
        app.search(|node| node.name() == "Dismiss").is_some()
    });
}
