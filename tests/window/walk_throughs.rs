//! The manual's four walk-throughs, step by step. `build-aux/make-pictures` runs them for its pictures.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{App, Desktop, Node};
use crate::print::{choose_layout, save_pdf};

/// The block of text in a page's steps, which its reader is asked to type.
fn example(page: &str) -> String {
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(page);
    let text = fs::read_to_string(file).unwrap();
    let is_indented = |line: &&str| line.starts_with("       ");
    let block = text.lines().skip_while(|line| !is_indented(line));
    Vec::from_iter(block.take_while(is_indented).map(str::trim)).join("\n")
}

fn picture_folder() -> Option<PathBuf> {
    std::env::var_os("PUZZLESTACK_PICTURES").map(PathBuf::from)
}

/// Of the window that has the keyboard, once it has stopped changing.
fn take_picture(app: &App, name: &str) {
    let Some(folder) = picture_folder() else {
        return;
    };
    app.desktop.xdotool(&["mousemove", "1279", "899"]);
    let window = app.focused_window();
    let mut last = None;
    let picture = app.wait("the window to be still", || {
        app.catch_up();
        let mut import = app.desktop.command("import");
        import.args(["-window", &window, "-depth", "8", "ppm:-"]);
        let now = import.output().unwrap().stdout;
        assert!(!now.is_empty(), "import took no picture");
        last.replace(now.clone()).filter(|last| *last == now)
    });
    fs::write(folder.join(format!("{name}.ppm")), picture).unwrap();
}

fn start() -> App {
    let desktop = Desktop::new();
    desktop.set_gtk_setting("gtk-print-backends", "file");
    desktop.launch(&[])
}

fn grid_card(app: &App, number: usize) -> Node {
    let start = format!("Grid {number}: ");
    app.wait(&start, || {
        app.search(|node| node.name().starts_with(&start) && node.has_area())
    })
}

fn type_theme(app: &App, theme: &str) {
    app.click("Crossword from a Theme");
    app.expect_windows(2);
    app.wait_until("the field", || app.find("Theme entries").is_focused());
    app.type_text(theme);
}

/// Gives the row and column at which `answer` starts.
fn open_first_grid(app: &App, answer: &str) -> (usize, usize) {
    app.point_at(&grid_card(app, 1), &["click", "1"]);
    app.click("Open with Fill");
    app.expect_windows(1);
    app.wait("the editor", || {
        let picture = app.picture();
        let mut rows = picture.split(' ').enumerate();
        rows.find_map(|(row, letters)| Some((row + 1, letters.find(answer)? + 1)))
    })
}

fn set_number(app: &App, name: &str, number: &str) {
    let is_field = |node: &Node| node.role() == "spin button" && node.name().contains(name);
    let field = app.wait(name, || app.search(|it| is_field(it) && it.has_area()));
    // Its middle may be the minus button.
    let to_text = (12 - field.extents().2 / 2).to_string();
    app.point_at(
        &field,
        &["mousemove_relative", "--", &to_text, "0", "click", "1"],
    );
    app.key("ctrl+a");
    app.type_text(number);
    app.key("Tab");
}

fn export(app: &App, file: &str) -> puzzlestack::Crossword {
    app.key("alt+e");
    app.choose_file(&app.desktop.path(file), 2);
    app.expect_text(&format!("Exported “{file}”"));
    let loaded = puzzlestack::load(app.desktop.path(file)).unwrap();
    loaded.puzzle.into_crossword().unwrap()
}

fn has_clue(crossword: &puzzlestack::Crossword, answer: &str, clue: &str) -> bool {
    let mut entries = crossword.entries().into_iter();
    entries.any(|entry| entry.answer() == answer && entry.clue().as_deref() == Some(clue))
}

#[test]
fn a_constructor_goes_from_a_theme_to_a_published_grid() {
    let app = start();
    type_theme(&app, &example("constructor.md"));
    app.expect_text("Lengths: 9 with 9, 9 with 9");
    app.resize(440, 780);
    take_picture(&app, "theme");
    app.resize(830, 780);
    app.click("Design");
    if picture_folder().is_some() {
        grid_card(&app, 6);
        app.find("More");
        take_picture(&app, "gallery");
    }
    let (row, column) = open_first_grid(&app, "SALADDAYS");
    app.key("F7");
    app.find("Back to Suggestions");
    take_picture(&app, "editor");
    let designed = app.picture();
    app.click("Improve");
    app.click("Discard");
    app.expect_grid(&designed);

    app.click("Clues");
    app.expect_text("clues written");
    app.click_cell(row, column + 1);
    app.wait_until("the clue's field", || app.find("Clue").is_focused());
    app.type_text("Time of youth\n");
    app.expect_text("1 of ");
    app.click("Metadata");
    app.type_text("Light Lunch\nAnon");
    app.key("alt+5");
    app.expect_text("still to be written");
    app.key("ctrl+s");
    app.choose_file(&app.desktop.path("lunch.ipuz"), 1);
    app.expect(|| app.title(), "Light Lunch");

    app.key("ctrl+shift+e");
    app.expect_windows(2);
    app.click("Across Lite (.puz)");
    app.expect_text("no clue");
    let published = export(&app, "lunch.puz");
    assert!(has_clue(&published, "SALADDAYS", "Time of youth"));
}

#[test]
fn a_setter_sends_a_small_cryptic_as_a_web_page() {
    const CLUE: &str = "Dirty room converted into sleeping quarters";
    let app = start();
    type_theme(&app, "Dormitory");
    app.click("Grid Options");
    app.click("Style");
    app.expect_surfaces(3);
    app.key("Down Return");
    app.expect_surfaces(2);
    set_number(&app, "Columns", "9");
    set_number(&app, "Rows", "9");
    app.expect_text("British · 9×9");
    app.click("Design");
    let (row, column) = open_first_grid(&app, "DORMITORY");

    app.click("Clues");
    app.expect_text("clues written");
    app.click_cell(row, column + 1);
    app.key("F3");
    app.click("DIRTY ROOM");
    app.expect(|| app.find("Clue").text(), "Dirty room");
    app.type_text(" converted into sleeping quarters");
    app.key("ctrl+shift+Left ctrl+shift+Left ctrl+u End");
    app.expect(|| app.find("Clue").text(), CLUE);
    take_picture(&app, "clue-help");
    app.key("ctrl+s");
    app.choose_file(&app.desktop.path("cryptic.ipuz"), 1);
    app.expect_text("Saved “cryptic.ipuz”");
    app.key("ctrl+t");
    app.expect_windows(2);
    app.click("End the Test");
    app.expect_windows(1);

    app.key("ctrl+shift+e");
    app.expect_windows(2);
    app.click("Web Page");
    app.expect_text("Allow Revealing");
    take_picture(&app, "export");
    assert!(has_clue(&export(&app, "cryptic.html"), "DORMITORY", CLUE));
}

#[test]
fn a_teacher_turns_a_list_into_a_class_set_and_a_word_search() {
    let app = start();
    app.click("Puzzle from a Word List");
    app.expect_windows(2);
    app.type_text(&example("teacher.md"));
    app.expect_text("8 words · 8 clues");
    app.key("ctrl+Home");
    take_picture(&app, "word-list");
    app.click("Add");
    app.expect_windows(1);
    app.expect_text("Placed (8)");

    app.key("ctrl+p");
    app.expect_windows(2);
    app.expect_text("Page 1 of 2");
    set_number(&app, "Versions", "3");
    app.expect_text("Page 1 of 6");
    take_picture(&app, "class-set");
    let class_set = save_pdf(&app);
    assert!(class_set.contains("Version C") && class_set.contains("The Solar System"));
    fs::remove_file(app.desktop.path("pages.pdf")).unwrap();

    app.close_dialogs();
    app.key("ctrl+p");
    app.expect_windows(2);
    choose_layout(&app, "End");
    app.expect_text("List the Clues");
    let search = save_pdf(&app);
    assert!(search.contains("JUPITER") && !search.contains("The largest planet"));
}

#[test]
fn a_solver_finishes_a_first_puzzle() {
    let app = start();
    app.expect_text("Today’s Mini");
    app.expect_text("First Steps");
    take_picture(&app, "start");
    app.scroll_and_click("First Steps");
    app.expect_cursor(1, 2);
    app.type_text("race\tmerry");
    app.key("ctrl+g");
    app.expect_cell(2, 2, "wrong");
    take_picture(&app, "player");

    app.key("ctrl+r");
    app.expect_grid("#RACE M.... ..... ..... ....#");
    app.type_text("arry\temcee\tneeds\tundo");
    app.expect_grid("#RACE MARRY EMCEE NEEDS UNDO#");
    app.expect_text("Solved");
}
