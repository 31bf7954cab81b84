//! What the dialog does with a web page besides saving it.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::ContentProvider;

use super::Export;
use crate::background::on_worker;
use crate::formats::Format;
use crate::log::OrLog;
use crate::render::web::{BlogPost, embed_code};
use crate::ui::support::toast::toast;
use crate::ui::support::{browser, prompts};

impl Export {
    pub(super) fn set_up_sharing(&self) {
        let group = gio::SimpleActionGroup::new();
        let add = |name: &str, act: fn(Self)| {
            let (action, dialog) = (gio::SimpleAction::new(name, None), self.downgrade());
            action.connect_activate(move |_, _| {
                if let Some(dialog) = dialog.upgrade() {
                    act(dialog);
                }
            });
            group.add_action(&action);
        };
        add("open-in-browser", |dialog| {
            glib::spawn_future_local(dialog.open_in_browser());
        });
        add("copy-embed-code", Self::copy_embed_code);
        add("copy-clues", |dialog| {
            glib::spawn_future_local(dialog.copy_clues());
        });
        self.insert_action_group("share", Some(&group));
    }

    fn confirm(&self, message: &str) {
        self.imp().toasts.add_toast(toast(message));
    }

    async fn open_in_browser(self) {
        let Some((_, page)) = self.imp().ready.borrow().clone() else {
            return;
        };
        browser::show(&self, "preview.html", page).await;
    }

    fn copy_embed_code(self) {
        if let Some(crossword) = self.crossword() {
            let path = self.suggested_path(Format::WebPage).unwrap_or_default();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            self.clipboard().set_text(&embed_code(&crossword, &name));
            self.confirm(&tr!("Copied code that embeds “{name}”", name = name));
        }
    }

    async fn copy_clues(self) {
        let Some(crossword) = self.crossword() else {
            return;
        };
        let post = match on_worker(move || Ok::<_, String>(BlogPost::new(&crossword))).await {
            Ok(post) => post,
            Err(cause) => return prompts::tell(&self, &tr!("Could Not Export"), &cause),
        };
        // Without this, some programs take the bytes for Latin-1.
        let html = format!("<meta charset=\"utf-8\">{}", post.html);
        let both = ContentProvider::new_union(&[
            ContentProvider::for_bytes("text/html", &glib::Bytes::from_owned(html)),
            ContentProvider::for_value(&post.text.to_value()),
        ]);
        let copied = self.clipboard().set_content(Some(&both));
        if copied.or_log("copy the clues").is_some() {
            self.confirm(&tr!("Copied the clues"));
        }
    }
}
