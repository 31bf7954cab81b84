//! Starts the application on a private desktop, drives it with xdotool and reads it over AT-SPI.
//!
//! With `PUZZLESTACK_SCREENSHOTS` set to a folder, [`App::screenshot`] and every failing test leave
//! a picture there. `PUZZLESTACK_TEST_ENV` holds `NAME=value` words for the application alone.

mod accessibility;
mod app;
mod desktop;
mod grid;
mod portal;
mod windows;

use std::time::{Duration, Instant};

pub use accessibility::Node;
pub use app::App;
pub use desktop::Desktop;
pub use windows::Area;

/// Generous, because a loaded machine must not fail a test. A passing test never waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `look` finds something, and fails with `missing()` if it never does.
#[track_caller]
pub fn wait_for<T>(missing: impl FnOnce() -> String, mut look: impl FnMut() -> Option<T>) -> T {
    let patience = std::env::var("PUZZLESTACK_TEST_PATIENCE")
        .ok()
        .and_then(|seconds| seconds.parse().ok());
    let deadline = Instant::now() + patience.map_or(PATIENCE, Duration::from_secs);
    let mut pause = Duration::from_millis(10);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting: {}", missing());
        std::thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(400));
    }
}
