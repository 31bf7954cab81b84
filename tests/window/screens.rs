//! Every screen and dialog: named controls, no focus trap, and a layout that holds at 360 px.

use std::collections::HashSet;
use std::fs;

use crate::harness::{App, Desktop, Node};

/// How to reach a screen: the program's arguments, then window actions.
pub struct Screen {
    pub name: &'static str,
    arguments: &'static [&'static str],
    actions: &'static [&'static str],
    /// Follows the actions, for a dialog that no action opens.
    way: fn(&App),
    /// The dialogs that are open under it.
    pub dialogs_below: usize,
    /// Pressed once it is open, for a later page of a dialog.
    keys: &'static str,
    /// Text that shows that it is there.
    sign: &'static str,
    pub is_dialog: bool,
    /// Like a dialog, it has a surface of its own.
    is_popover: bool,
}

const EDIT: &[&str] = &["--edit", "mini.ipuz"];
const PLAY: &[&str] = &["--play", "mini.ipuz"];
const BOARD: &[&str] = &["--new", "word-board"];
const PLACED: &[&str] = &["campus.wordboard"];
const UNPLACED: &[&str] = &["unplaced.wordboard"];

const fn page(
    name: &'static str,
    arguments: &'static [&'static str],
    actions: &'static [&'static str],
    sign: &'static str,
) -> Screen {
    Screen {
        name,
        arguments,
        actions,
        way: |_| (),
        dialogs_below: 0,
        keys: "",
        sign,
        is_dialog: false,
        is_popover: false,
    }
}

const fn dialog(
    name: &'static str,
    arguments: &'static [&'static str],
    actions: &'static [&'static str],
    sign: &'static str,
) -> Screen {
    Screen {
        is_dialog: true,
        ..page(name, arguments, actions, sign)
    }
}

const SCREENS: &[Screen] = &[
    page("library", &[], &[], "First Steps"),
    page("grid", EDIT, &["stage-grid"], "1 Across"),
    page("clues", EDIT, &["stage-clues"], "clues written"),
    page("clue-help", EDIT, &["clue-help"], "Meanings"),
    page("link", EDIT, &["link"], "Click the entry"),
    page("style", EDIT, &["stage-style"], "Styling"),
    page("metadata", EDIT, &["stage-metadata"], "Publisher"),
    page("entries", EDIT, &["list-entries"], "weakest first"),
    page("corner", EDIT, &["improve-corner"], "Discard"),
    page("search", EDIT, &["search-words"], "Anagram"),
    page("review", EDIT, &["review"], "Statistics"),
    page("history", EDIT, &["toggle-block", "history"], "Blocked"),
    page("design", EDIT, &["design"], "Design 1 of"),
    page("player", PLAY, &[], "Across"),
    page("scratchpad", PLAY, &["scratchpad"], "Pencil In")
        .in_popover()
        .then("c a r e"),
    page("diagramless", &["--play", "steps.ipuz"], &[], "Across"),
    page("board", BOARD, &[], "Arrange"),
    page("coins", &["--new", "coin-swap"], &[], "Hint"),
    dialog("new-crossword", &[], &["new-crossword"], "Blank 15×15"),
    dialog("theme", &[], &["new-from-theme"], "Theme Entries"),
    dialog("word-list", &[], &["new-from-list"], "Add"),
    dialog("statistics", &[], &["statistics"], "Longest Streak"),
    dialog("preferences", &[], &["preferences"], "Preferences"),
    dialog("word-lists", EDIT, &["word-lists"], "Minimum Score"),
    dialog("find-theme", &[], &["find-theme"], "Phrases only"),
    dialog("resize", EDIT, &["resize"], "Resize Grid"),
    dialog("shortcuts", &[], &["shortcuts"], "Any Puzzle"),
    dialog("print-worksheet", PLACED, &["print"], "Versions"),
    dialog("word-search", UNPLACED, &["print"], "Directions"),
    page("goals", EDIT, &["fill-goals"], "Theme Words").in_popover(),
    dialog("gallery", &[], &["new-from-theme"], "Choose a Grid").then("ctrl+Return"),
    dialog("import-table", BOARD, &["add-words"], "Words: Column 1")
        .then("o x comma e l k Return y a k comma g n u"),
    dialog("export", EDIT, &["export"], "Export"),
    dialog("export-page", BOARD, &["export"], "Word Bank"),
    dialog("print", EDIT, &["print"], "Layout"),
    dialog("score-word", EDIT, &["score-word"], "Score"),
    dialog("definition", EDIT, &["define-word"], "From WordNet"),
    dialog("about-puzzle", PLAY, &["about-puzzle"], "First Steps"),
    dialog("add-words", BOARD, &["add-words"], "Add"),
    dialog("about", &[], &["about"], "Acknowledgements"),
    Screen {
        way: compare_with_the_start,
        ..dialog("compare", EDIT, &["toggle-block"], "Restore All")
    },
    Screen {
        way: adjust_a_list,
        dialogs_below: 1,
        ..dialog("rescoring", EDIT, &["word-lists"], "Cap At")
    },
];

/// By keys alone, so that it works in every language.
fn compare_with_the_start(app: &App) {
    let in_history = || app.search(|node| node.role() == "list item" && node.is_focused());
    app.wait_until("a step to have the focus", || {
        // The action closes the panel if it is open.
        app.action("history");
        app.catch_up();
        in_history().is_some()
    });
    app.key("End");
    app.catch_up();
    app.key("alt+c");
}

fn adjust_a_list(app: &App) {
    crate::words::prepare(&app.desktop, "bat;60\n", "BAT ###");
    app.expect_windows(2);
    // The form takes its width from the window under it.
    app.resize(360, 680);
    app.wait_until("narrow preferences", || {
        app.windows().last().is_some_and(|it| it.extents().2 <= 370)
    });
    let is_menu =
        |node: &Node| node.role().ends_with("button") && node.name().contains("mine.dict");
    let menu = app.wait("the list's menu", || app.search(is_menu));
    app.point_at(&menu, &["click", "1"]);
    app.expect_surfaces(3);
    app.key("Down Return");
    app.wait_until("the form", || {
        app.windows().len() == 3 && app.search(|node| node.role() == "menu").is_none()
    });
}

impl Screen {
    const fn then(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    const fn in_popover(self) -> Self {
        Self {
            is_popover: true,
            ..self
        }
    }

    pub fn press_keys(&self, app: &App) {
        if !self.keys.is_empty() {
            app.key(self.keys);
        }
    }

    pub fn named(name: &str) -> &'static Self {
        SCREENS.iter().find(|screen| screen.name == name).unwrap()
    }

    pub fn is_in_library(&self) -> bool {
        self.arguments.is_empty()
    }

    pub fn is_in_editor(&self) -> bool {
        self.arguments == EDIT
    }

    pub fn is_in_player(&self) -> bool {
        self.arguments.first() == Some(&"--play")
    }

    pub fn desktop() -> Desktop {
        Self::furnish(Desktop::new())
    }

    /// With the files that the screens open.
    pub fn furnish(desktop: Desktop) -> Desktop {
        fs::write(
            desktop.path("mini.ipuz"),
            include_str!("../../data/puzzles/mini.ipuz"),
        )
        .unwrap();
        let placed = include_str!("../../data/boards/campus.wordboard");
        let mut unplaced: serde_json::Value = serde_json::from_str(placed).unwrap();
        for word in unplaced["words"].as_array_mut().unwrap() {
            word.as_object_mut().unwrap().remove("at");
        }
        fs::write(desktop.path(PLACED[0]), placed).unwrap();
        fs::write(desktop.path(UNPLACED[0]), unplaced.to_string()).unwrap();
        let diagramless = include_str!("../fixtures/diagramless-progress.ipuz");
        fs::write(desktop.path("steps.ipuz"), diagramless).unwrap();
        desktop
    }

    /// Its first page, with any work that is there already.
    pub fn start(&self, desktop: &Desktop, environment: &[(&str, &str)]) -> App {
        let app = desktop.launch_with(self.arguments, environment);
        let ready = if self.is_in_library() {
            "add-folder"
        } else {
            "zoom-in"
        };
        app.wait_until("the first page", || app.is_enabled(ready));
        app
    }

    /// `prepare` sees the window before any action opens a panel or a dialog.
    fn reach(
        &self,
        desktop: &Desktop,
        environment: &[(&str, &str)],
        prepare: impl FnOnce(&App),
    ) -> App {
        let app = self.start(desktop, environment);
        prepare(&app);
        self.actions.iter().for_each(|action| app.action(action));
        (self.way)(&app);
        app.expect_windows(1 + self.dialogs_below + usize::from(self.is_dialog || self.is_popover));
        self.press_keys(&app);
        app
    }

    /// From the page that it belongs to, with no dialog open.
    pub fn show_again(&self, app: &App) {
        // These actions would also close what they open.
        let is_open = self.name == "history" && app.shows("Versions")
            || self.name == "entries" && app.shows("weakest first")
            || self.name == "clue-help" && app.shows("Meanings");
        if let Some(action) = self.actions.last().filter(|_| !is_open) {
            app.action(action);
        }
        (self.way)(app);
    }

    pub fn open(&self, desktop: &Desktop) -> App {
        self.open_after(desktop, |_| ())
    }

    pub fn open_after(&self, desktop: &Desktop, prepare: impl FnOnce(&App)) -> App {
        let app = self.reach(desktop, &[], prepare);
        app.expect_text(self.sign);
        app
    }
}

const CONTROLS: [&str; 15] = [
    "push button",
    "toggle button",
    "check box",
    "checkbox",
    "radio button",
    "radio",
    "switch",
    "text",
    "spin button",
    "combo box",
    "slider",
    "page tab",
    "tab",
    "table",
    "table cell",
];

/// GTK falls back on a widget's type for its name.
fn is_named(node: &Node) -> bool {
    let name = node.name();
    !name.trim().is_empty()
        && !["Gtk", "Adw", "Puzzle"]
            .iter()
            .any(|prefix| name.starts_with(prefix) && !name.contains(' '))
}

/// The path to each control that has no name. A part of a named control, such as a drop-down's button, needs none.
fn unnamed(node: &Node, path: &str, found: &mut Vec<String>) {
    let path = format!("{path} > {} {:?}", node.role(), node.name());
    let is_control = CONTROLS.contains(&node.role().as_str());
    if is_control && !is_named(node) && node.has_area() {
        found.push(path);
    } else if !is_control || node.role() == "table" {
        node.children()
            .iter()
            .for_each(|child| unnamed(child, &path, found));
    }
}

/// F6 leaves the grid, and Tab everything else. Either way the focus must come round again.
fn assert_focus_goes_round(app: &App, name: &str) {
    let focused = || {
        let window = app.windows().pop()?;
        let in_grid = || {
            window
                .find(&mut |node| node.role() == "table")?
                .children()
                .into_iter()
                .find(Node::is_focused)
        };
        window
            .descendants()
            .into_iter()
            .rfind(Node::is_focused)
            .or_else(in_grid)
    };
    let mut visited = HashSet::new();
    let mut now = focused();
    for _ in 0..120 {
        let before = now;
        let in_grid = before
            .as_ref()
            .is_some_and(|node| node.name().starts_with("Row "));
        app.key(if in_grid { "F6" } else { "Tab" });
        let what = format!(
            "the focus to leave {:?} in {name}",
            before.as_ref().map(Node::name)
        );
        now = app.wait(&what, || Some(focused()).filter(|now| *now != before));
        if now
            .as_ref()
            .is_some_and(|node| !visited.insert(node.path().to_owned()))
        {
            return assert!(visited.len() > 1, "{name} has one stop for the focus");
        }
    }
    panic!("the focus never came round in {name}");
}

#[test]
fn every_control_has_a_name() {
    let mut found = Vec::new();
    for screen in SCREENS {
        let app = screen.open(&Screen::desktop());
        unnamed(app.windows().last().unwrap(), screen.name, &mut found);
        app.screenshot(&format!("screen-{}", screen.name));
    }
    assert!(
        found.is_empty(),
        "controls without a name:\n{}",
        found.join("\n")
    );
}

#[test]
fn the_items_of_a_menu_have_names() {
    let app = Screen::named("grid").open(&Screen::desktop());
    app.click("Main Menu");
    let is_item = |node: &Node| node.role().ends_with("menu item");
    app.wait("the menu", || app.search(is_item));
    app.wait_until("every item to have a name", || {
        app.search(|node| is_item(node) && node.has_area() && !is_named(node))
            .is_none()
    });
    assert!(is_item(&app.find("Keyboard Shortcuts")));
}

fn assert_no_trap(is_wanted: impl Fn(&Screen) -> bool) {
    let screens = SCREENS
        .iter()
        .filter(|screen| screen.name != "about-puzzle");
    for screen in screens.filter(|screen| is_wanted(screen)) {
        assert_focus_goes_round(&screen.open(&Screen::desktop()), screen.name);
    }
}

#[test]
fn no_editor_page_traps_the_focus() {
    assert_no_trap(|screen| !screen.is_dialog && !screen.is_popover && screen.is_in_editor());
}

#[test]
fn no_other_page_traps_the_focus() {
    assert_no_trap(|screen| !screen.is_dialog && (screen.is_popover || !screen.is_in_editor()));
}

#[test]
fn no_dialog_traps_the_focus() {
    assert_no_trap(|screen| screen.is_dialog);
}

#[test]
fn every_screen_fits_a_narrow_window_in_german() {
    let mut too_wide = Vec::new();
    for screen in SCREENS {
        let desktop = Screen::desktop();
        desktop.set_gtk_setting("gtk-decoration-layout", ":minimize,maximize,close");
        let locale = desktop.compile_translation("de");
        let environment = [
            ("LANGUAGE", "de"),
            ("TEXTDOMAINDIR", locale.to_str().unwrap()),
            ("ADW_DEBUG_COLOR_SCHEME", "prefer-dark"),
        ];
        let app = screen.reach(&desktop, &environment, |app| app.resize(360, 680));
        app.catch_up();
        app.screenshot(&format!("narrow-{}", screen.name));
        // A window that is asked to be narrower than its content keeps the width that it needs.
        too_wide.extend(
            Some(app.least_width())
                .filter(|&width| width > 360)
                .map(|width| format!("{} needs {width}", screen.name)),
        );
    }
    assert_eq!(too_wide, [""; 0]);
}

#[test]
fn large_text_high_contrast_and_right_to_left_leave_the_grid_as_it_is() {
    for screen in SCREENS
        .iter()
        .filter(|screen| ["clues", "player", "board"].contains(&screen.name))
    {
        let desktop = Screen::desktop();
        desktop.set_gtk_setting("gtk-font-name", "Cantarell 16");
        let environment = [
            ("GTK_DEBUG", "invert-text-dir"),
            ("ADW_DEBUG_HIGH_CONTRAST", "1"),
        ];
        let app = screen.reach(&desktop, &environment, |_| ());
        app.expect_text(screen.sign);
        app.screenshot(&format!("mirrored-{}", screen.name));
        let left_of = |node: Node| node.extents().0;
        app.wait_until("a mirrored header", || {
            left_of(app.find("Undo")) > left_of(app.find("Main Menu"))
        });
        app.wait_until("column 1 on the left", || {
            left_of(app.cell_node(2, 1)) < left_of(app.cell_node(2, 2))
        });
    }
}

#[test]
fn refusals_and_undo_are_announced() {
    let app = Screen::named("grid").open(&Screen::desktop());
    let announced = |text: &str| {
        app.wait(text, || {
            app.search(|node| node.role() == "alert" && node.name().contains(text))
        })
    };
    app.key("ctrl+l Delete");
    announced("1 Across is locked");
    app.key("ctrl+z");
    announced("Undone: Locked 1 Across");
}

#[test]
fn the_shortcuts_and_the_credits_open() {
    let app = App::start(&[]);
    app.key("ctrl+question");
    app.expect_windows(2);
    app.expect_text("Block, with its mirror: .");
    app.expect_text("Redo: Shift+Ctrl+Z, Ctrl+Y");
    app.expect_text("Move the coin at that position: 1 to 9");
    let rows = app.windows().pop().unwrap().descendants();
    for row in rows.iter().filter(|node| node.role() == "list item") {
        let parts = row.descendants();
        assert!(!parts.iter().any(|part| part.name() == "GtkImage"));
    }
    app.screenshot("shortcuts");
    app.key("Escape");
    app.expect_windows(1);
    app.action("about");
    app.expect_windows(2);
    app.screenshot("about");
    app.click("Acknowledgements");
    app.expect_text("WordNet");
    app.key("Escape");
    app.click("Legal");
    app.expect_text("rusqlite");
}

#[test]
fn a_new_window_has_the_size_of_the_last() {
    let app = App::start(&[]);
    app.resize(500, 600);
    app.key("ctrl+q");
    let desktop = app.desktop.clone();
    app.expect_exit();
    let app = desktop.launch(&[]);
    app.expect(|| (app.windows()[0].extents().2 - 500).abs() <= 10, true);
}
