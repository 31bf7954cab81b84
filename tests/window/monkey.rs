//! Seeded random keys and clicks on each page. `PUZZLESTACK_MONKEY_EVENTS` sets how many.

use std::fs;

use crate::harness::App;
use crate::screens::{SCREENS, Screen};

const KEYS: &str = "a e i o n r s t a e i o n r s t 1 2 3 4 5 period bar underscore asterisk asciitilde less ampersand \
    Left Right Up Down shift+Right shift+Down alt+Left alt+Down Home End BackSpace Delete ctrl+Delete Insert Escape \
    ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+plus ctrl+minus ctrl+0 ctrl+l ctrl+k ctrl+j ctrl+g ctrl+r \
    ctrl+b ctrl+f ctrl+period ctrl+Return ctrl+shift+k ctrl+shift+g F2 F5 alt+1 alt+2 alt+3 alt+4 Tab shift+Tab F6 space Return";

/// Presses, clicks and drags below the header bar, whose buttons would only leave the page.
fn batch(random: &mut fastrand::Rng, events: usize) -> Vec<String> {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let event = |_| {
        let mut somewhere =
            || format!("mousemove {} {}", random.u32(10..1070), random.u32(60..730));
        let (here, there) = (somewhere(), somewhere());
        match random.u8(..20) {
            0..=3 => format!("{here} click 1"),
            4 => format!("{here} mousedown 1 {there} mouseup 1"),
            5 => format!("{here} click {}", random.u8(3..=5)),
            _ => format!("key --delay 2 {}", keys[random.usize(..keys.len())]),
        }
    };
    (0..events)
        .map(event)
        .collect::<Vec<_>>()
        .join(" ")
        .split(' ')
        .map(str::to_owned)
        .collect()
}

/// What undoing everything must give back.
fn state(app: &App, screen: &Screen) -> String {
    let mut picture: Vec<_> = app.picture().chars().collect();
    match screen.name {
        "library" => return String::new(),
        // Choosing another number of coins starts a new game.
        "coins" => picture.dedup(),
        "player" | "board" => {}
        _ => {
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
    }
    picture.into_iter().collect()
}

fn let_loose(name: &str) {
    let screen = SCREENS.iter().find(|screen| screen.name == name).unwrap();
    let events =
        std::env::var("PUZZLESTACK_MONKEY_EVENTS").map_or(150, |events| events.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(name.bytes().map(u64::from).sum());
    let desktop = Screen::desktop();
    let mut start = String::new();
    let mut app = screen.open_after(&desktop, |app| start = state(app, screen));
    for _ in 0..events / 50_usize {
        let batch = batch(&mut random, 50);
        desktop.xdotool(&batch.iter().map(String::as_str).collect::<Vec<_>>());
        // The keyboard can still reach Close and Back. The work is then found again, as a user would find it.
        if !app.close_dialogs() {
            app.expect_exit();
            app = screen.resume(&desktop);
        } else if app.is_enabled("add-folder") != (name == "library") {
            drop(app);
            app = screen.resume(&desktop);
        }
    }
    if name != "library" {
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

monkeys!(library grid clues style metadata review history player board coins);
