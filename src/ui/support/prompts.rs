//! The dialogs that every page needs: a message, a decision, and choosing a file.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use adw::prelude::*;

use crate::log::OrLog;

thread_local! {
    static LAST_SAVED_IN: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

fn window_of(widget: &impl IsA<gtk::Widget>) -> Option<gtk::Window> {
    widget.root().and_downcast()
}

pub fn tell(parent: &impl IsA<gtk::Widget>, heading: &str, body: &str) {
    let dialog = adw::MessageDialog::new(window_of(parent).as_ref(), Some(heading), Some(body));
    dialog.add_response("close", &tr!("_Close"));
    dialog.set_default_response(Some("close"));
    dialog.present();
}

/// Offers Cancel and the `choices`, and gives the index of the one chosen.
pub async fn decide(
    parent: &impl IsA<gtk::Widget>,
    heading: &str,
    body: &str,
    choices: &[(String, adw::ResponseAppearance)],
) -> Option<usize> {
    let dialog = adw::MessageDialog::new(window_of(parent).as_ref(), Some(heading), Some(body));
    answer(dialog, choices).await
}

/// Like [`decide`], for a dialog that has more in it.
pub async fn answer(
    dialog: adw::MessageDialog,
    choices: &[(String, adw::ResponseAppearance)],
) -> Option<usize> {
    dialog.add_response("close", &tr!("_Cancel"));
    dialog.set_default_response(Some("close"));
    for (index, (label, appearance)) in choices.iter().enumerate() {
        let id = index.to_string();
        dialog.add_response(&id, label);
        dialog.set_response_appearance(&id, *appearance);
        if *appearance == adw::ResponseAppearance::Suggested {
            dialog.set_default_response(Some(&id));
        }
    }
    let (sender, receiver) = async_channel::bounded(1);
    dialog.connect_response(None, move |_, id| {
        let _ = sender.try_send(id.parse().ok());
    });
    dialog.present();
    drop(dialog);
    receiver.recv().await.ok().flatten()
}

/// `suffixes` are the file name endings to show, without their dots.
pub async fn choose_to_open(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    kind: &str,
    suffixes: &[&str],
) -> Option<PathBuf> {
    let chooser = chooser(parent, title, gtk::FileChooserAction::Open);
    chooser.add_filter(&filter(kind, suffixes));
    let everything = filter(&tr!("All Files"), &[]);
    everything.add_pattern("*");
    chooser.add_filter(&everything);
    chosen(chooser).await
}

/// `suggestion` is a file name, with the folder to start in if there is one. A chosen name with no
/// ending gets the suggestion's, where that is safe.
pub async fn choose_to_save(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    suggestion: &Path,
) -> Option<PathBuf> {
    let chooser = chooser(parent, title, gtk::FileChooserAction::Save);
    let documents = glib::user_special_dir(glib::UserDirectory::Documents);
    let beside = suggestion.parent().map(Path::to_owned);
    let last = LAST_SAVED_IN.with_borrow(Clone::clone);
    let mut folders = [beside, last, documents].into_iter().flatten();
    let folder = (folders.find(|folder| folder.is_dir())).unwrap_or_else(glib::home_dir);
    chooser
        .set_current_folder(Some(&gio::File::for_path(folder)))
        .or_log("suggest a folder");
    chooser.set_current_name(&suggestion.file_name().unwrap_or_default().to_string_lossy());
    let path = chosen(chooser).await?;
    LAST_SAVED_IN.set(path.parent().map(Path::to_owned));
    Some(with_ending(path, suggestion))
}

/// The longer name must not replace a file unasked, and the document portal does not grant it.
fn with_ending(chosen: PathBuf, suggestion: &Path) -> PathBuf {
    let portals = [
        glib::user_runtime_dir().join("doc"),
        "/run/flatpak/doc".into(),
    ];
    let completed = chosen.with_extension(suggestion.extension().unwrap_or_default());
    let is_granted = !portals.iter().any(|portal| chosen.starts_with(portal));
    match chosen.extension().is_none() && is_granted && !completed.exists() {
        true => completed,
        false => chosen,
    }
}

/// Why a name that was chosen for saving is refused.
pub fn names_another_format(path: &Path, extension: &str) -> String {
    tr!(
        "“{name}” names another format. Choose a name that ends in .{extension}.",
        name = path.file_name().unwrap_or_default().display(),
        extension = extension
    )
}

pub async fn choose_folder(parent: &impl IsA<gtk::Widget>, title: &str) -> Option<PathBuf> {
    chosen(chooser(parent, title, gtk::FileChooserAction::SelectFolder)).await
}

fn chooser(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    action: gtk::FileChooserAction,
) -> gtk::FileChooserNative {
    let chooser =
        gtk::FileChooserNative::new(Some(title), window_of(parent).as_ref(), action, None, None);
    chooser.set_modal(true);
    chooser
}

fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    filter
}

async fn chosen(chooser: gtk::FileChooserNative) -> Option<PathBuf> {
    let accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    chooser.file().filter(|_| accepted)?.path()
}

/// For a dialog that is a plain window.
pub fn close_on_escape(dialog: &impl IsA<gtk::Window>) {
    let keys = gtk::ShortcutController::new();
    let close = gtk::NamedAction::new("window.close");
    keys.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("Escape"),
        Some(close),
    ));
    dialog.as_ref().add_controller(keys);
}

/// A message with a text that scrolls.
pub fn tell_at_length(parent: &gtk::Widget, heading: &str, body: &str, markup: &str) {
    let text = gtk::Label::builder()
        .label(markup)
        .use_markup(true)
        .wrap(true)
        .xalign(0.0)
        .yalign(0.0);
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .min_content_height(220)
        .child(
            &text
                .wrap_mode(pango::WrapMode::WordChar)
                .max_width_chars(52)
                .build(),
        )
        .build();
    let dialog = adw::MessageDialog::new(window_of(parent).as_ref(), Some(heading), Some(body));
    dialog.set_extra_child(Some(&scroller));
    dialog.add_response("close", &tr!("_Close"));
    dialog.set_default_response(Some("close"));
    dialog.present();
}
