//! What pages and dialogs ask of their window.

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::Window;
use crate::document::{Purpose, Source};
use crate::ui::dialogs::export;
use crate::ui::support::announce;
use crate::ui::support::storage::documents;
use crate::ui::support::toast::{toast, undo_toast};
use crate::ui::support::window::WindowRequest;

impl Window {
    /// Gives `None` if the request had nothing to act on.
    pub(super) fn grant(&self, request: WindowRequest) -> Option<()> {
        match request {
            WindowRequest::Toast(message) => self.show_toast(&message),
            WindowRequest::ToastWithUndo(message, seconds) => {
                self.add_toast(undo_toast(&message, seconds), &message);
            }
            WindowRequest::Announce(message) => self.speak(&message),
            WindowRequest::OpenFile(path, purpose) => self.open(path, purpose),
            WindowRequest::OpenHistory(id, path) => self.open_source(Source::History(id, path)),
            WindowRequest::Solve(packed) => self.open_source(Source::Bundled(packed.puzzle()?)),
            WindowRequest::OpenMini(date) => self.open_mini(date.parse().ok()?),
            WindowRequest::OpenNext => self.open_next()?,
            WindowRequest::Start(packed, purpose, message) => {
                let window = self.present_document(&documents().start(packed.puzzle()?, purpose));
                window.show_toast(&message?);
            }
            WindowRequest::Replace(packed) => {
                let (window, game) = (self.clone(), packed.puzzle()?);
                // The control that asked must outlive its signal.
                glib::idle_add_local_once(move || {
                    window.show_document(&documents().start(game, Purpose::Play));
                });
            }
            WindowRequest::Export => export::present(self.upcast_ref(), self.finished_document()?),
        }
        Some(())
    }

    pub(super) fn show_toast(&self, message: &str) {
        self.add_toast(toast(message), message);
    }

    fn add_toast(&self, toast: adw::Toast, spoken: &str) {
        let imp = self.imp();
        self.dismiss_toast();
        imp.toast.set(Some(&toast));
        toast.connect_dismissed(glib::clone!(
            #[weak]
            imp,
            move |toast| {
                if imp.toast.upgrade().as_ref() == Some(toast) {
                    imp.toast.set(None);
                }
            }
        ));
        imp.toasts.add_toast(toast);
        self.speak(spoken);
    }

    pub(super) fn dismiss_toast(&self) {
        if let Some(toast) = self.imp().toast.upgrade() {
            toast.dismiss();
        }
    }

    pub(super) fn speak(&self, message: &str) {
        // The label is laid out though nobody sees it, which must not hold up the grid's frame.
        let (announcer, message) = (self.imp().announcer.downgrade(), message.to_owned());
        glib::idle_add_local_once(move || {
            if let Some(announcer) = announcer.upgrade() {
                announce::through(&announcer, &message);
            }
        });
    }
}
