//! Reading the library and its added folders, away from the main loop.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::{Library, bundled};
use crate::formats;
use crate::store::Shelves;
use crate::ui::support::prompts;
use crate::ui::support::storage::STORE;
use crate::ui::support::task::Job;
use crate::ui::support::window::InWindow;

/// While a large folder is read, the list is brought up to date this often.
const FILES_BETWEEN_LISTINGS: usize = 1000;

enum News {
    Listed(Shelves),
    Progress(f64),
}

impl Library {
    pub(super) fn reload(&self) {
        let hide_progress = |library: &Self, _| library.imp().progress.set_visible(false);
        (self.imp().loading).run_with_progress(self, load, Self::hear, hide_progress);
    }

    fn hear(&self, news: News) {
        let imp = self.imp();
        match news {
            News::Listed(shelves) => {
                imp.contents.replace(shelves);
                self.display();
            }
            News::Progress(fraction) => self.show_progress(fraction),
        }
    }

    pub(super) fn show_progress(&self, fraction: f64) {
        self.imp().progress.set_visible(true);
        self.imp().progress.set_fraction(fraction);
    }

    pub(super) fn choose_folder(&self) {
        let library = self.clone();
        glib::spawn_future_local(async move {
            if let Some(folder) =
                prompts::choose_folder(&library, &tr!("Add Folder to Library")).await
            {
                library.add_folder(folder);
            }
        });
    }

    pub fn add_folder(&self, folder: PathBuf) {
        let name = folder.file_name().unwrap_or(folder.as_os_str()).display();
        // Its puzzles may be below the edge of the window.
        let news = tr!("Added “{name}” further down this page", name = name);
        // Documents know their files by their real names too.
        self.change(
            STORE.add_folder(folder.canonicalize().unwrap_or(folder)),
            move |library| library.toast(&news),
        );
    }
}

/// Blocks. Without a store there are still the bundled puzzles, and the store has said what is wrong.
pub fn read_shelves() -> Shelves {
    Shelves::new(STORE.library().unwrap_or_default(), bundled::items())
}

fn load(job: &Job<News>) {
    let list = || job.report(News::Listed(read_shelves()));
    list();
    // A file that trips up a reader is remembered as no puzzle, or it would do so at every start.
    let read = |path: &Path| {
        Some(
            std::panic::catch_unwind(|| formats::load(path))
                .ok()?
                .ok()?
                .puzzle,
        )
    };
    let scanned = STORE.scan_folders(is_puzzle, read, |done, total| {
        job.report(News::Progress(done as f64 / total as f64));
        if done > 0 && done % FILES_BETWEEN_LISTINGS == 0 {
            list();
        }
        match job.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if scanned == Ok(true) {
        list();
    }
}

/// Text and XML files are left out: few are puzzles.
fn is_puzzle(path: &Path) -> bool {
    let endings = ["ipuz", "puz", "jpz", "xd", "cfp", formats::board::EXTENSION];
    path.extension().is_some_and(|own| {
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    })
}
