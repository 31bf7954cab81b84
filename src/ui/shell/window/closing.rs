//! Leaving a document. Work that is safe in the saved history needs no question.

use adw::ResponseAppearance::{Destructive, Suggested};
use adw::prelude::*;
use adw::subclass::prelude::*;

use super::Window;
use crate::ui::support::prompts;
use crate::ui::support::storage::STORE;

impl Window {
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.imp().saving.borrow().is_some()
            || self
                .document()
                .is_some_and(|document| document.has_unsaved_work())
    }

    /// Whether the document may go, having asked if that would lose work.
    pub(super) async fn may_leave(&self) -> bool {
        if let Some(outcome) = self.imp().saving.take()
            && outcome.recv().await == Ok(false)
        {
            return false;
        }
        let Some(document) = self
            .document()
            .filter(|document| document.has_unsaved_work())
        else {
            return true;
        };
        if STORE.flush().get().await.is_ok() {
            return true;
        }
        let body = tr!(
            "“{title}” has unsaved changes, and history cannot be kept. Changes that are not saved will be lost.",
            title = document.title()
        );
        let choices = [(tr!("_Discard"), Destructive), (tr!("_Save"), Suggested)];
        match prompts::decide(self, &tr!("Save Changes?"), &body, &choices).await {
            Some(0) => true,
            Some(_) => self.save(false).await,
            None => false,
        }
    }

    pub(super) fn return_to_library(&self) {
        let is_test = (self.finished_document()).is_some_and(|it| it.is_test_solve());
        // Its editor is in the window behind, unless that was closed.
        if is_test && self.application().is_some_and(|it| it.windows().len() > 1) {
            return self.close();
        }
        let window = self.clone();
        glib::spawn_future_local(async move {
            if window.may_leave().await {
                window.show_library();
            }
        });
    }
}
