//! The application's windows as the X server sees them, and the work of a window manager.

use super::{App, Node, wait_for};

/// On the screen.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl App {
    /// The X id and the name of each window on the screen, oldest first.
    pub(super) fn surfaces(&self) -> Vec<(String, String)> {
        let ids = self.desktop.xdotool(&[
            "search",
            "--onlyvisible",
            "--pid",
            &self.process_id().to_string(),
        ]);
        let mut ids: Vec<u64> = ids.lines().filter_map(|id| id.parse().ok()).collect();
        ids.sort_unstable();
        let name = |id: u64| {
            (
                id.to_string(),
                self.desktop.xdotool(&["getwindowname", &id.to_string()]),
            )
        };
        ids.into_iter().map(name).collect()
    }

    /// Gives the keyboard to the newest window whose title has `title` in it. There is no window
    /// manager to do that when a dialog opens or closes.
    #[track_caller]
    pub fn focus_window(&self, title: &str) {
        self.wait_until(
            &format!("a window named {title:?} to take the focus"),
            || {
                let Some((id, _)) = self
                    .surfaces()
                    .into_iter()
                    .rfind(|(id, name)| name.contains(title) && !self.is_popup(id))
                else {
                    return false;
                };
                self.desktop
                    .xdotool(&["windowraise", &id, "windowfocus", &id, "getwindowfocus"])
                    == id
            },
        );
    }

    /// Waits until there are `count` windows and dialogs, and gives the keyboard to the newest.
    #[track_caller]
    pub fn expect_windows(&self, count: usize) {
        self.expect_surfaces(count);
        self.focus_window("");
    }

    /// Waits until there are `count` windows, dialogs and popovers.
    #[track_caller]
    pub fn expect_surfaces(&self, count: usize) {
        self.expect(|| self.surfaces().len(), count);
    }

    /// Of the window that has the keyboard.
    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowfocus", "getwindowname"])
    }

    pub fn resize(&self, width: i32, height: i32) {
        self.desktop.xdotool(&[
            "getwindowfocus",
            "windowsize",
            &(width + 10).to_string(),
            &(height + 10).to_string(),
        ]);
        let fits = |window: &Node| (window.extents().2 - width).abs() <= 10;
        self.wait_until(&format!("the window to be {width} wide"), || {
            self.windows().iter().any(fits)
        });
    }

    /// The width below which the window that has the keyboard cannot go.
    pub fn least_width(&self) -> i32 {
        let id = self.focused_window();
        let hints = self
            .desktop
            .command("xprop")
            .args(["-id", &id, "WM_NORMAL_HINTS"])
            .output()
            .unwrap();
        let hints = String::from_utf8_lossy(&hints.stdout);
        let (_, least) = hints.split_once("minimum size: ").unwrap();
        least.split(' ').next().unwrap().parse::<i32>().unwrap() - 10
    }

    /// A menu or a tooltip, which gets its keys through its window.
    pub(super) fn is_popup(&self, id: &str) -> bool {
        let facts = self.desktop.command("xwininfo").args(["-id", id]).output();
        // One that has gone meanwhile is no window to use either.
        !String::from_utf8_lossy(&facts.unwrap().stdout).contains("Override Redirect State: no")
    }

    /// Escapes from menus and dialogs until one window is left. `false` if the application has ended.
    pub fn close_dialogs(&self) -> bool {
        let mut tries = 0;
        let mut settled = || {
            let surfaces = self.surfaces();
            let is_dialog = self.focus_front();
            if surfaces.len() > 1 {
                // A window whose drag began after the button was let go follows the pointer until a click.
                self.desktop
                    .xdotool(&["mousemove", "1270", "5", "click", "--delay", "0", "1"]);
                // Escape does not close a second window.
                self.key(if is_dialog && tries % 7 == 6 {
                    "ctrl+w"
                } else {
                    "Escape"
                });
                tries += 1;
            }
            (surfaces.len() == 1 && !self.windows().is_empty()).then_some(true)
        };
        wait_for(
            || format!("{:?} to close", self.surfaces()),
            || {
                if self.is_running() {
                    settled()
                } else {
                    Some(false)
                }
            },
        )
    }

    /// The X id of the window that has the keyboard.
    pub fn focused_window(&self) -> String {
        self.desktop.xdotool(&["getwindowfocus"])
    }

    /// Puts the front window well away from the screen's edges, and tells where it is.
    pub fn centre_front(&self) -> Area {
        let geometry = self.wait("a window", || {
            self.focus_front();
            let commands = "getwindowfocus windowmove 1100 1000 getwindowgeometry --shell";
            let geometry = self
                .desktop
                .xdotool(&commands.split(' ').collect::<Vec<_>>());
            geometry.contains("X=1100\n").then_some(geometry)
        });
        let number = |name: &str| {
            let value = geometry.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap().parse().unwrap()
        };
        Area {
            left: number("X="),
            top: number("Y="),
            width: number("WIDTH="),
            height: number("HEIGHT="),
        }
    }

    /// Gives the keyboard to the newest window or dialog, and tells whether it is a dialog.
    pub fn focus_front(&self) -> bool {
        let surfaces = self.surfaces();
        let front =
            (0..surfaces.len()).rfind(|&index| index == 0 || !self.is_popup(&surfaces[index].0));
        front.is_some_and(|front| {
            let id = &surfaces[front].0;
            self.desktop
                .xdotool(&["windowraise", id, "windowfocus", id]);
            front > 0
        })
    }

    /// Whether the window with this X id is open over one other and its `dialogs_below`, with no menu.
    pub fn is_front_dialog(&self, id: &str, dialogs_below: usize) -> bool {
        matches!(&self.surfaces()[..], [_, below @ .., (dialog, _)] if dialog == id && below.len() == dialogs_below)
    }
}
