//! The running application.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use glib::prelude::*;

use super::accessibility::{call, connect};
use super::{Desktop, Node, wait_for};

const APP_ID: &str = "io.github.puzzlestack.PuzzleStack";

/// GTK counts a press off twice when a menu or a window drag takes the pointer before its release.
const MISCOUNTED_CLICK: &str = "Broken accounting of active state";

pub(super) const TOAST_LOG_DOMAIN: &str = "puzzlestack-toast";

/// Dropping it ends the process, and fails the test if GTK complained or the program panicked.
pub struct App {
    pub desktop: Desktop,
    process: Child,
    log: PathBuf,
    /// How much of the log has been searched for toasts.
    toasts_read: Cell<usize>,
    session: gio::DBusConnection,
    root: Option<Node>,
}

impl App {
    /// On a desktop of its own.
    pub fn start(arguments: &[&str]) -> Self {
        Desktop::new().launch(arguments)
    }

    pub(super) fn spawn(desktop: &Desktop, mut command: Command) -> Self {
        let session = connect(desktop.bus_address());
        let registry = Node::registry(&session);
        let log = desktop.path("run/application.log");
        let file = File::create(&log).unwrap();
        // GLib writes debug messages to the standard output.
        command.stdout(file.try_clone().unwrap()).stderr(file);
        let process = command.spawn().unwrap();
        let mut app = Self {
            desktop: desktop.clone(),
            process,
            log,
            toasts_read: Cell::new(0),
            session,
            root: None,
        };
        let ours = |node: &Node| node.process_id() == Some(app.process.id());
        app.root = Some(app.wait("the application to start", || {
            registry.children().into_iter().find(ours)
        }));
        app.focus_window("");
        app
    }

    /// All that the application has written so far.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// The letter that `ps` shows.
    fn process_state(&self) -> Option<char> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        status.split_once("State:\t")?.1.chars().next()
    }

    pub fn is_running(&self) -> bool {
        self.process_state().is_some_and(|state| state != 'Z')
    }

    pub(super) fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Polls until `look` finds something.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        wait_for(
            || format!("{what}\nThe window shows: {:?}", self.texts()),
            || {
                let found = look();
                assert!(
                    found.is_some() || self.is_running(),
                    "the application ended before {what}"
                );
                found
            },
        )
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait(what, || holds().then_some(()));
    }

    /// Waits until `read` gives the expected value, and shows the last one if it never does.
    #[track_caller]
    pub fn expect<T: PartialEq<U> + std::fmt::Debug, U: std::fmt::Debug>(
        &self,
        read: impl Fn() -> T,
        expected: U,
    ) {
        let holds = || {
            let equal = read() == expected;
            assert!(
                equal || self.is_running(),
                "the application ended before it showed {expected:?}"
            );
            equal.then_some(())
        };
        wait_for(
            || format!("expected {expected:?}, but have {:?}", read()),
            holds,
        );
    }

    /// Windows and dialogs, oldest first.
    pub fn windows(&self) -> Vec<Node> {
        self.root.iter().flat_map(Node::children).collect()
    }

    /// Counts rounds and not time, since a history may have thousands of steps.
    pub fn undo_everything(&self) {
        let at_first_step = (0..1000).any(|round| {
            // A dialog may have opened late.
            if round % 10 == 0 {
                self.close_dialogs();
            }
            self.key("--delay 1 --repeat 20 ctrl+z");
            self.catch_up();
            !self.is_enabled("undo")
        });
        assert!(at_first_step, "undo never reached the first step");
    }

    /// Waits until the main thread rests, and so has dealt with the input so far, or has ended.
    pub fn catch_up(&self) {
        let mut rests = 0;
        self.wait_until("the main thread to rest", || {
            let is_busy = matches!(self.process_state(), Some('R' | 'D'));
            // Once could be a mere wait for the X server.
            rests = if is_busy { 0 } else { rests + 1 };
            rests == 2 || !self.is_running()
        });
    }

    /// Presses keys as xdotool names them, parted by spaces: `"ctrl+z Tab"`.
    pub fn key(&self, keys: &str) {
        self.desktop
            .xdotool(&[&["key"], &keys.split_whitespace().collect::<Vec<_>>()[..]].concat());
    }

    /// A new line is typed as Enter.
    pub fn type_text(&self, text: &str) {
        self.desktop
            .xdotool(&["type", "--", &text.replace('\n', "\r")]);
    }

    /// The first widget that is `wanted`, and its window, looking in the newest window first.
    pub(super) fn locate(&self, mut wanted: impl FnMut(&Node) -> bool) -> Option<(Node, Node)> {
        self.windows()
            .into_iter()
            .rev()
            .find_map(|window| Some((window.find(&mut wanted)?, window)))
    }

    pub fn search(&self, wanted: impl FnMut(&Node) -> bool) -> Option<Node> {
        self.locate(wanted).map(|(node, _)| node)
    }

    #[track_caller]
    fn locate_named(&self, name: &str) -> (Node, Node) {
        // Libadwaita 1.2 says the name of some buttons twice.
        let named = |node: &Node| {
            [name.to_owned(), format!("{name} {name}")].contains(&node.name().replace('_', ""))
        };
        let control = |node: &Node| named(node) && node.role() != "label" && node.has_area();
        let any = |node: &Node| named(node) && node.has_area();
        self.wait(&format!("a widget named {name:?}"), || {
            self.locate(control).or_else(|| self.locate(any))
        })
    }

    /// Waits for the widget with this accessible name, preferring a control to its label.
    #[track_caller]
    pub fn find(&self, name: &str) -> Node {
        self.locate_named(name).0
    }

    /// The names of all widgets but cells.
    pub fn texts(&self) -> Vec<String> {
        let names = self
            .windows()
            .into_iter()
            .flat_map(|window| window.descendants())
            .map(|node| node.name());
        names
            .filter(|name| !name.is_empty() && !name.starts_with("Gtk") && !name.starts_with("Adw"))
            .collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.search(|node| node.name().contains(text)).is_some()
    }

    /// Waits for a label, toast or control that has `text` in it.
    #[track_caller]
    pub fn expect_text(&self, text: &str) {
        self.wait_until(&format!("the text {text:?}"), || {
            self.shows(text) | self.has_toasted(text)
        });
    }

    /// On a busy machine a toast can come and go between two looks at the window, so the log is
    /// asked too. Each toast counts once, and none from before the last one that counted.
    fn has_toasted(&self, text: &str) -> bool {
        let log = self.log();
        let mut end = self.toasts_read.get();
        let found = log[end..].split_inclusive('\n').any(|line| {
            end += line.len();
            line.contains(TOAST_LOG_DOMAIN) && line.contains(text)
        });
        if found {
            self.toasts_read.set(end);
        }
        found
    }

    /// Clicks the widget with this name with the pointer.
    #[track_caller]
    pub fn click(&self, name: &str) {
        let (node, window) = self.locate_named(name);
        self.wait_until(&format!("{name:?} to be sensitive"), || node.is_sensitive());
        self.point(&node, &window, &["click", "1"]);
    }

    /// Turns the wheel until the widget with this name is in the window, and clicks it.
    #[track_caller]
    pub fn scroll_and_click(&self, name: &str) {
        self.wait_until(&format!("{name:?} to come into view"), || {
            let (node, window) = self.locate_named(name);
            let (_, top, _, height) = node.extents();
            let button = match top {
                ..50 => "4",
                _ if top + height > window.extents().3 => "5",
                _ => return true,
            };
            self.point(&window, &window, &["click", "--repeat", "3", button]);
            self.catch_up();
            false
        });
        self.click(name);
    }

    /// Moves the pointer to the middle of a widget in the newest window, then runs xdotool's `commands`.
    pub fn point_at(&self, node: &Node, commands: &[&str]) {
        self.point(node, self.windows().last().unwrap(), commands);
    }

    pub(super) fn point(&self, node: &Node, window: &Node, commands: &[&str]) {
        let mut last = None;
        let settled =
            || Some(node.extents()).filter(|&now| last.replace(now) == Some(now) && now.2 > 0);
        let (left, top, width, height) = self.wait("the widget to be laid out", settled);
        self.wait_out_toast(node, window, (left + width / 2, top + height / 2));
        // Tooltips and menus have the application's name, which is also the library's title.
        let (popups, surfaces): (Vec<_>, Vec<_>) =
            (self.surfaces().into_iter()).partition(|(id, _)| self.is_popup(id));
        let title = window.name();
        let (id, _) = surfaces
            .iter()
            .rfind(|(_, name)| *name == title)
            .or(surfaces.last())
            .unwrap();
        // Without a compositor GTK draws a border of its own, which AT-SPI leaves out. GTK 4.22
        // also leaves out the room around a widget, which mostly makes 10 to 17 pixels.
        let is_new = |root: &Node| root.toolkit_version().starts_with("4.22");
        let border = if self.root.iter().any(is_new) { 14 } else { 5 };
        let (x, y) = (
            (left + width / 2 + border).to_string(),
            (top + height / 2 + border).to_string(),
        );
        let movement = ["mousemove", "--window", id, &x, &y];
        if !popups.is_empty() {
            // A tooltip would take the click of a pointer that jumps onto it, so it is given time to go.
            self.desktop.xdotool(&movement);
            self.catch_up();
        }
        self.desktop.xdotool(&[&movement, commands].concat());
    }

    /// A toast would take a click that is meant for what lies under it.
    fn wait_out_toast(&self, node: &Node, window: &Node, (x, y): (i32, i32)) {
        const TOAST_ROOM: i32 = 120;
        if !self.log().contains(TOAST_LOG_DOMAIN) || y < window.extents().3 - TOAST_ROOM {
            return;
        }
        let is_in_the_way = |toast: &Node| {
            let (left, _, width, _) = toast.extents();
            (left..left + width).contains(&x) && !toast.descendants().contains(node)
        };
        self.wait_until("the toast to go", || {
            let toast = window.find(&mut |node| node.name() == "AdwToastWidget");
            let is_covered = toast.as_ref().is_some_and(is_in_the_way);
            if is_covered {
                // It would stay for as long as the pointer is on it.
                self.desktop.xdotool(&["mousemove", "0", "0"]);
            }
            !is_covered
        });
    }

    /// Activates a `win.` action of the newest window, as a menu item would.
    #[track_caller]
    pub fn action(&self, name: &str) {
        self.action_with(name, &[]);
    }

    #[track_caller]
    pub fn action_with(&self, name: &str, parameter: &[glib::Variant]) {
        self.wait_until(&format!("the action {name} to be enabled"), || {
            self.is_enabled(name)
        });
        let arguments = (
            name,
            parameter,
            std::collections::HashMap::<String, glib::Variant>::new(),
        );
        self.call_window("Activate", arguments.to_variant())
            .unwrap();
    }

    pub fn is_enabled(&self, action: &str) -> bool {
        let description = self.call_window("Describe", (action,).to_variant());
        description.is_some_and(|reply| reply.child_value(0).child_value(0).get() == Some(true))
    }

    fn call_window(&self, method: &str, arguments: glib::Variant) -> Option<glib::Variant> {
        let windows = format!("/{}/window", APP_ID.replace('.', "/"));
        let listing = call(
            &self.session,
            (APP_ID, &windows),
            "org.freedesktop.DBus.Introspectable",
            "Introspect",
            None,
        )?;
        let listing: String = listing.child_value(0).get()?;
        let newest = listing
            .split('"')
            .filter_map(|word| word.parse::<u32>().ok())
            .max()?;
        call(
            &self.session,
            (APP_ID, &format!("{windows}/{newest}")),
            "org.gtk.Actions",
            method,
            Some(arguments),
        )
    }

    /// Answers the file chooser that is about to open over `windows_before` windows.
    #[track_caller]
    pub fn choose_file(&self, path: &Path, windows_before: usize) {
        self.expect_windows(windows_before + 1);
        let (chooser, _) = self.surfaces().pop().unwrap();
        let path = path.to_str().unwrap();
        let field = || {
            self.windows()
                .last()?
                .find(&mut |node| node.role() == "text" && node.is_focused())
        };
        // Completion can add to what is typed, so the path is typed until it stands there whole.
        self.wait_until("the path to be typed", || {
            self.key("ctrl+l ctrl+a");
            // Ctrl+L also hides the field, so it is pressed again only after a fair wait.
            if (0..10).all(|_| field().is_none()) {
                return false;
            }
            self.type_text(path);
            self.key("shift+End Delete");
            (0..20).any(|_| field().is_some_and(|field| field.text() == path))
        });
        self.wait_until("the chooser to close", || {
            let open = self.surfaces().iter().any(|(id, _)| *id == chooser);
            if open {
                self.desktop
                    .xdotool(&["windowfocus", &chooser, "key", "Return"]);
            }
            !open
        });
        self.focus_window("");
    }

    /// Saves a picture of the screen if `PUZZLESTACK_SCREENSHOTS` names a folder.
    pub fn screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("PUZZLESTACK_SCREENSHOTS") {
            let file = Path::new(&folder).join(format!("{name}.png"));
            let _ = self
                .desktop
                .command("import")
                .args(["-pause", "1", "-window", "root", "-trim"])
                .arg(file)
                .status();
        }
    }

    /// Ends the process as `kill -9` does.
    pub fn kill(self) {}

    /// Waits for the process to end by itself, successfully.
    #[track_caller]
    pub fn expect_exit(mut self) {
        let status = wait_for(
            || "the application to end".into(),
            || self.process.try_wait().unwrap(),
        );
        assert!(status.success(), "{status}");
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let test = std::thread::current()
            .name()
            .unwrap_or("test")
            .replace("::", "-");
        if std::thread::panicking() {
            self.screenshot(&format!("failed-{test}"));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("The application wrote:\n{log}");
        } else {
            let is_complaint = |line: &str| {
                ["CRITICAL", "WARNING", "panicked"]
                    .iter()
                    .any(|word| line.contains(word))
                    && !(self.desktop.has_random_input() && line.contains(MISCOUNTED_CLICK))
            };
            assert!(
                !log.lines().any(is_complaint),
                "the application wrote:\n{log}"
            );
        }
    }
}
