//! Removing a puzzle or a folder from the library, with a chance to undo it. No file is touched.

use std::path::Path;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::{Library, rows};
use crate::store::{HistoryId, LibraryItem, StoreError};
use crate::ui::document::STORE;
use crate::ui::page::InWindow;

impl Library {
    pub(super) fn add_remover(&self, row: &adw::ActionRow, item: &LibraryItem) {
        let (Some(id), title) = (item.history, item.title()) else {
            return;
        };
        let button = rows::icon_button(
            "user-trash-symbolic",
            &tr!("Remove from Library"),
            &tr!("Remove “{title}”", title = title),
        );
        button.connect_clicked(clone!(
            #[weak(rename_to = library)]
            self,
            move |_| library.remove_puzzle(id, &title)
        ));
        row.add_suffix(&button);

        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak]
            button,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                (key == gtk::gdk::Key::Delete)
                    .then(|| button.emit_clicked())
                    .is_some()
                    .into()
            }
        ));
        row.add_controller(keys);
    }

    /// The history is only hidden for as long as the toast offers to undo, so a crash removes nothing.
    fn remove_puzzle(&self, id: HistoryId, title: &str) {
        self.imp().hidden.borrow_mut().insert(id);
        self.display_soon();
        self.offer_undo(
            &tr!("Removed “{title}” and its history", title = title),
            move |library, is_undone| {
                let removal = (!is_undone).then(|| STORE.remove(id));
                let library = library.clone();
                glib::spawn_future_local(async move {
                    if let Some(removal) = removal {
                        match removal.get().await {
                            Ok(()) => return library.reload(),
                            Err(StoreError::InUse) => {
                                library.toast(&tr!("A puzzle that is open cannot be removed"))
                            }
                            Err(error) => library.toast(&error.to_string()),
                        }
                    }
                    library.imp().hidden.borrow_mut().remove(&id);
                    library.display();
                });
            },
        );
    }

    pub(super) fn folder_remover(&self, folder: &Path, name: &str) -> gtk::Button {
        let button = rows::icon_button(
            "list-remove-symbolic",
            &tr!("Remove Folder from Library"),
            &tr!("Remove “{title}”", title = name),
        );
        let (folder, message) = (
            folder.to_owned(),
            tr!("Removed “{folder}” from the library", folder = name),
        );
        button.connect_clicked(clone!(
            #[weak(rename_to = library)]
            self,
            move |_| {
                drop(STORE.remove_folder(folder.clone()));
                library.reload();
                let folder = folder.clone();
                library.offer_undo(&message, move |library, is_undone| {
                    if is_undone {
                        library.add_folder(folder);
                    }
                });
            }
        ));
        button
    }

    /// Calls `settle` once: when Undo is pressed, or else when the toast goes.
    fn offer_undo(&self, message: &str, settle: impl FnOnce(&Self, bool) + 'static) {
        let Some(window) = self.window() else { return };
        self.settle_removal(false);
        let toast = adw::Toast::builder()
            .title(glib::markup_escape_text(message))
            .timeout(10)
            .build();
        toast.set_button_label(Some(&tr!("_Undo")));
        toast.set_action_name(Some("win.undo-removal"));
        window.enable("undo-removal", true);
        window.add_toast(toast.clone());
        window.speak(message);
        // The button's action may run after `dismissed`.
        toast.connect_dismissed(clone!(
            #[weak(rename_to = library)]
            self,
            move |toast| {
                glib::idle_add_local_once(clone!(
                    #[strong]
                    toast,
                    move || {
                        if library
                            .imp()
                            .removal
                            .borrow()
                            .as_ref()
                            .is_some_and(|removal| removal.toast == toast)
                        {
                            library.settle_removal(false);
                        }
                    }
                ));
            }
        ));
        self.imp().removal.replace(Some(Removal {
            toast,
            settle: Box::new(settle),
        }));
    }

    pub(super) fn settle_removal(&self, is_undone: bool) {
        if let Some(Removal { toast, settle }) = self.imp().removal.take() {
            self.window()
                .inspect(|window| window.enable("undo-removal", false));
            settle(self, is_undone);
            toast.dismiss();
        }
    }
}

type Settle = Box<dyn FnOnce(&Library, bool)>;

/// The last removal, while it can still be undone.
pub struct Removal {
    toast: adw::Toast,
    settle: Settle,
}
