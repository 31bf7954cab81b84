//! Opening, saving and closing a window's document.

use std::path::PathBuf;

use adw::ResponseAppearance::{Destructive, Suggested};
use adw::prelude::*;

use super::Window;
use crate::formats::board;
use crate::stack::StackType;
use crate::ui::dialogs;
use crate::ui::document::{Document, Purpose};

impl Window {
    pub(super) fn choose_and_open(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            let suffixes = [
                "ipuz",
                "puz",
                "jpz",
                "xd",
                "cfp",
                "xml",
                "txt",
                board::EXTENSION,
            ];
            if let Some(path) =
                dialogs::choose_to_open(&window, &tr!("Open Puzzle"), &tr!("Puzzles"), &suffixes)
                    .await
            {
                // Whoever opens a file from the editor is at work, not at play.
                let editing = window
                    .document()
                    .is_some_and(|document| document.stack().stack_type() == StackType::Edit);
                window.open(
                    path,
                    if editing {
                        Purpose::Edit
                    } else {
                        Purpose::Suitable
                    },
                );
            }
        });
    }

    pub fn open(&self, path: PathBuf, purpose: Purpose) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            match Document::open(path, purpose).await {
                Ok((document, warnings)) => {
                    let window = window.present_document(&document);
                    if !warnings.is_empty() {
                        window.show_toast(&warnings.join(" "));
                    }
                }
                Err(cause) => dialogs::tell(&window, &tr!("Could Not Open the Puzzle"), &cause),
            }
        });
    }

    pub(super) fn start_saving(&self, choose: bool) {
        let window = self.clone();
        glib::spawn_future_local(async move { window.save(choose).await });
    }

    /// Whether the document was saved. A file in another format is never written over: it could not hold everything.
    async fn save(&self, choose: bool) -> bool {
        let Some(frame) = self.frame() else {
            return false;
        };
        let document = frame.document();
        frame.page().grid().finish_editing(true);
        let mut path = document
            .path()
            .filter(|path| !choose && document.is_own_format(path));
        if path.is_none() {
            path =
                dialogs::choose_to_save(self, &tr!("Save Puzzle"), &document.suggested_path(None))
                    .await;
        }
        let Some(path) = path else { return false };
        let saved = match document.is_own_format(&path) {
            true => document.save_to(path.clone()).await,
            false => Err(tr!(
                "Only a file named like “{name}” can hold all of this puzzle. For other formats, use Export.",
                name = document
                    .suggested_path(None)
                    .file_name()
                    .unwrap_or_default()
                    .display(),
            )),
        };
        match &saved {
            Ok(()) => self.show_toast(&tr!(
                "Saved “{name}”",
                name = path.file_name().unwrap_or_default().display()
            )),
            Err(cause) => dialogs::tell(self, &tr!("Could Not Save the Puzzle"), cause),
        }
        saved.is_ok()
    }

    pub(super) fn has_work_to_lose(&self) -> bool {
        self.document()
            .is_some_and(|document| document.can_be_saved() && document.stack().is_modified())
    }

    /// Whether the document may go, having asked if that would lose work.
    pub(super) async fn may_leave(&self) -> bool {
        let Some(document) = self.document().filter(|_| self.has_work_to_lose()) else {
            return true;
        };
        let body = tr!(
            "“{title}” has unsaved changes. Changes that are not saved will be lost.",
            title = document.title()
        );
        let choices = [(tr!("_Discard"), Destructive), (tr!("_Save"), Suggested)];
        match dialogs::decide(self, &tr!("Save Changes?"), &body, &choices).await {
            Some(0) => true,
            Some(_) => self.save(false).await,
            None => false,
        }
    }

    pub(super) fn return_to_library(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            if window.may_leave().await {
                window.show_library();
            }
        });
    }
}
