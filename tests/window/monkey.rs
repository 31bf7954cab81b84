//! Seeded random keys and clicks on each screen. `PUZZLESTACK_MONKEY_EVENTS` sets how many.

use std::fs;

use crate::harness::{App, Area, Desktop};
use crate::screens::Screen;

const KEYS: &str = "a e i o n r s t a e i o n r s t 1 2 3 4 5 period bar underscore asterisk asciitilde less ampersand \
    Left Right Up Down shift+Right shift+Down alt+Left alt+Down Home End BackSpace Delete ctrl+Delete Insert \
    ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+plus ctrl+minus ctrl+0 ctrl+l ctrl+k ctrl+j ctrl+g ctrl+r \
    ctrl+b ctrl+f ctrl+period ctrl+shift+k ctrl+shift+g F2 F5 ctrl+F5 Tab shift+Tab F6 space";
/// Each of these may end a dialog or a stage, so they come only once in a batch, near its end.
const LEAVING_KEYS: &str =
    "Escape Escape Escape Return Return Return ctrl+Return alt+1 alt+2 alt+3 alt+4";
const BATCH: usize = 25;
/// Its buttons would only leave the screen.
const HEADER_HEIGHT: i32 = 60;

fn key(random: &mut fastrand::Rng, keys: &str) -> String {
    let keys: Vec<_> = keys.split_whitespace().collect();
    format!("key --delay 2 {}", keys[random.usize(..keys.len())])
}

/// A key, a click, a drag or a turn of the wheel, as commands for xdotool.
fn event(random: &mut fastrand::Rng, area: Area) -> String {
    let mut somewhere = || {
        let x = area.left + random.i32(10..area.width - 10);
        let y = area.top + random.i32(HEADER_HEIGHT..area.height - 10);
        format!("mousemove {x} {y}")
    };
    let (here, there) = (somewhere(), somewhere());
    match random.u8(..20) {
        0..=3 => format!("{here} click --delay 0 1"),
        4 => format!("{here} mousedown 1 {there} mouseup 1"),
        5 => format!("{here} click --delay 0 {}", random.u8(3..=5)),
        _ => key(random, KEYS),
    }
}

/// Gives the X id of the window that it began on.
fn play_batch(app: &App, random: &mut fastrand::Rng) -> String {
    let area = app.centre_front();
    let window = app.focused_window();
    let mut events: Vec<_> = (1..BATCH).map(|_| event(random, area)).collect();
    events.insert(random.usize(BATCH - 6..BATCH), key(random, LEAVING_KEYS));
    let commands = events.join(" ");
    app.desktop
        .xdotool(&commands.split(' ').collect::<Vec<_>>());
    app.catch_up();
    window
}

/// What undoing everything must give back.
fn state(app: &App, screen: &Screen) -> String {
    let mut picture: Vec<_> = app.picture().chars().collect();
    if screen.name == "coins" {
        // Choosing another number of coins starts a new game.
        picture.dedup();
    } else if screen.is_in_editor() {
        let file = app.desktop.path("mini.ipuz");
        let written = || {
            fs::metadata(&file)
                .and_then(|metadata| metadata.modified())
                .ok()
        };
        let before = written();
        app.action("save");
        app.wait_until("the file to be saved", || written() != before);
        return fs::read_to_string(&file).unwrap();
    }
    picture.into_iter().collect()
}

/// The keyboard can reach Close, Back and Next Puzzle. The work is then found again, as a user would
/// find it. `title` is the first that the window had.
fn return_to_page(app: App, screen: &Screen, title: &str) -> App {
    let desktop = app.desktop.clone();
    if screen.is_in_library() {
        // A puzzle that was chosen may open late, and in a second window.
        app.wait_until("the library", || {
            if app.close_dialogs() && app.is_enabled("library") {
                app.action("library");
                app.catch_up();
            }
            !app.is_running() || app.is_enabled("add-folder")
        });
    }
    let has_left = || {
        app.is_enabled("add-folder") != screen.is_in_library()
            || screen.is_in_player() && app.title() != title
    };
    if !app.close_dialogs() {
        app.expect_exit();
    } else if screen.is_in_library() || !has_left() {
        return app;
    } else {
        drop(app);
    }
    screen.start(&desktop, &[])
}

/// Input that was still on its way may spoil a try.
fn return_to_screen(mut app: App, screen: &Screen, title: &str) -> App {
    for _ in 0..10 {
        app = return_to_page(app, screen, title);
        if screen.is_in_player() && !app.is_enabled("check-grid") {
            // A solved puzzle takes no more input.
            app.undo_everything();
        }
        if screen.is_dialog && screen.is_in_editor() {
            // A dialog may need a whole word under the cursor.
            app.undo_everything();
            app.action("zoom-fit");
            app.click_cell(2, 2);
        }
        app.catch_up();
        screen.show_again(&app);
        let has_opened = |_| {
            app.catch_up();
            app.focus_front()
        };
        if !screen.is_dialog || (0..30).any(has_opened) {
            screen.press_keys(&app);
            return app;
        }
    }
    panic!("{} does not open again", screen.name);
}

fn let_loose(name: &str) {
    let screen = Screen::named(&name.replace('_', "-"));
    let events =
        std::env::var("PUZZLESTACK_MONKEY_EVENTS").map_or(100, |events| events.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(name.bytes().map(u64::from).sum());
    let desktop = Screen::furnish(Desktop::for_random_input());
    let (mut start, mut title) = (None, String::new());
    let mut app = screen.open_after(&desktop, |app| {
        title = app.title();
        start = (!screen.is_in_library()).then(|| state(app, screen));
    });
    for _ in 0..events / BATCH {
        let window = play_batch(&app, &mut random);
        if !(screen.is_dialog && app.is_front_dialog(&window, screen.dialogs_below)) {
            app = return_to_screen(app, screen, &title);
        }
    }
    let app = return_to_page(app, screen, &title);
    if let Some(start) = start {
        app.undo_everything();
        assert_eq!(state(&app, screen), start);
    }
}

macro_rules! monkeys {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let_loose(stringify!($name));
        }
    )*};
}

monkeys!(library grid clues style metadata review design history player board coins);
monkeys!(clue_help link entries corner search goals scratchpad diagramless);
monkeys!(new_crossword theme gallery find_theme word_list add_words import_table resize compare);
monkeys!(preferences word_lists rescoring score_word definition);
monkeys!(export export_page print print_worksheet word_search);
monkeys!(statistics about_puzzle shortcuts about);
