//! The Export dialog: a format, whom the copy is for, and what that choice loses.

mod sharing;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::background::on_worker;
use crate::document::Document;
use crate::files;
use crate::formats::{self, Fault, Format, Options, Written};
use crate::i18n::translate;
use crate::puzzle::{Crossword, Puzzle};
use crate::render::web;
use crate::ui::support::prompts;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::support::window::InWindow;
use crate::ui::widgets::rows::remove_all;

const FORMATS: [(Format, &str, &str); 5] = [
    (
        Format::WebPage,
        translatable!("Web Page"),
        translatable!("One file that anyone can solve in a browser"),
    ),
    (
        Format::Ipuz,
        translatable!("ipuz"),
        translatable!("Holds everything"),
    ),
    (
        Format::Puz,
        translatable!("Across Lite (.puz)"),
        translatable!("The most widely read, for plain grids"),
    ),
    (
        Format::Jpz,
        translatable!("Crossword Compiler (.jpz)"),
        translatable!("Holds bars, colours and linked entries"),
    ),
    (
        Format::Xd,
        translatable!("xd"),
        translatable!("Text that any editor opens"),
    ),
];

thread_local! {
    /// People export to one format again and again.
    static CHOSEN: Cell<Option<Format>> = const { Cell::new(None) };
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/export/export.ui")]
    pub struct Export {
        #[template_child]
        pub export: TemplateChild<gtk::Button>,
        #[template_child]
        pub formats: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub for_solvers: TemplateChild<gtk::Switch>,
        #[template_child]
        pub outcome: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub losses: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub file_options: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub web_options: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub solution: TemplateChild<gtk::Switch>,
        #[template_child]
        pub check: TemplateChild<gtk::Switch>,
        #[template_child]
        pub reveal: TemplateChild<gtk::Switch>,
        #[template_child]
        pub word_bank: TemplateChild<gtk::Switch>,
        #[template_child]
        pub sharing: TemplateChild<gtk::ActionBar>,
        pub document: OnceCell<Document>,
        /// Counts the choices, so that a worker's answer to an earlier one is dropped.
        pub preparing: Task,
        /// The very bytes whose losses are on show.
        pub ready: RefCell<Option<(Format, Vec<u8>)>>,
    }

    impl ObjectImpl for Export {}
    impl WidgetImpl for Export {}
    impl WindowImpl for Export {}
}

template_widget! {
    pub struct Export: Window, named "PuzzleExport", with bind_template_instance_callbacks
}

pub fn present(window: &gtk::Window, document: Document) {
    let dialog: Export = glib::Object::builder()
        .property("transient-for", window)
        .build();
    prompts::close_on_escape(&dialog);
    dialog.imp().document.get_or_init(|| document);
    dialog.set_up_sharing();
    let mut first = None;
    for (format, name, purpose) in FORMATS {
        let button = gtk::CheckButton::builder()
            .valign(gtk::Align::Center)
            .active(format == dialog.format())
            .build();
        button.set_group(first.as_ref());
        let row = adw::ActionRow::builder()
            .title(translate(name))
            .subtitle(translate(purpose))
            .activatable_widget(&button)
            .build();
        row.add_prefix(&button);
        dialog.imp().formats.add(&row);
        button.connect_toggled(glib::clone!(
            #[weak]
            dialog,
            move |button| {
                if button.is_active() {
                    CHOSEN.set(Some(format));
                    dialog.prepare();
                }
            }
        ));
        if button.is_active() {
            GtkWindowExt::set_focus(&dialog, Some(&button));
        }
        first.get_or_insert(button);
    }
    dialog.prepare();
    dialog.present();
}

#[gtk::template_callbacks]
impl Export {
    fn puzzle(&self) -> Option<Puzzle> {
        self.imp().document.get()?.stack().puzzle()
    }

    fn crossword(&self) -> Option<Crossword> {
        match self.puzzle()? {
            Puzzle::WordBoard(board) => board.to_crossword(),
            other => other.into_crossword(),
        }
    }

    fn format(&self) -> Format {
        CHOSEN.get().unwrap_or_else(|| match self.puzzle() {
            Some(Puzzle::WordBoard(_)) => Format::WebPage,
            _ => Format::Ipuz,
        })
    }

    fn suggested_path(&self, format: Format) -> Option<PathBuf> {
        let document = self.imp().document.get()?;
        let suggestion = document.suggested_path(Some(format.extension()));
        Some(beside(suggestion, document.path()))
    }

    /// Writes the export on a worker, to show what it loses.
    #[template_callback]
    fn prepare(&self) {
        let imp = self.imp();
        let Some(document) = imp.document.get() else {
            return;
        };
        let format = self.format();
        let is_page = format == Format::WebPage;
        imp.file_options.set_visible(!is_page);
        imp.web_options.set_visible(is_page);
        imp.sharing.set_visible(is_page);
        let options = match imp.for_solvers.is_active() {
            true => Options::FOR_SOLVERS,
            false => Options {
                elapsed: document.elapsed(),
                ..Options::default()
            },
        };
        let web_options = web::Options {
            solution: imp.solution.is_active(),
            check: imp.check.is_active(),
            reveal: imp.reveal.is_active(),
            word_bank: imp.word_bank.is_active(),
        };

        imp.ready.take();
        imp.export.set_sensitive(false);
        imp.sharing.set_sensitive(false);
        let Some(crossword) = self.crossword() else {
            return self.show_outcome(&tr!("Cannot Export"), &tr!("Place some words first."));
        };
        self.show_outcome(&tr!("Checking…"), "");
        imp.preparing.run(
            self,
            move |_| match is_page {
                true => web::write(&crossword, web_options),
                false => formats::write(&crossword.into(), format, options),
            },
            move |dialog, written| match written {
                Ok(written) => dialog.offer(format, written),
                Err(fault) => dialog.show_outcome(&tr!("Cannot Export"), &fault.to_string()),
            },
        );
    }

    fn show_outcome(&self, title: &str, description: &str) {
        let imp = self.imp();
        imp.outcome.set_title(&glib::markup_escape_text(title));
        imp.outcome
            .set_description(Some(&glib::markup_escape_text(description)));
        imp.losses.set_visible(false);
        remove_all(&imp.losses);
    }

    fn offer(&self, format: Format, written: Written) {
        let imp = self.imp();
        let caveat = match self.puzzle() {
            Some(Puzzle::WordBoard(board)) => board.crossword_caveat(),
            _ => None,
        };
        let losses = (written.losses.iter()).map(|loss| (loss.summary(), loss.example_list()));
        let caveat = caveat.map(|caveat| (caveat, String::new()));
        let cautions = written
            .cautions
            .iter()
            .map(|caution| (caution.clone(), String::new()));
        let losses = Vec::from_iter(cautions.chain(caveat).chain(losses));
        if !written.cautions.is_empty() {
            self.show_outcome(
                &tr!("Before You Export"),
                &tr!("Check these points before you pass the copy on."),
            );
        } else if losses.is_empty() {
            let kept = match format {
                Format::WebPage if !imp.solution.is_active() => {
                    tr!("The page holds all but the solution and your private notes.")
                }
                Format::WebPage => tr!("Private notes never go into a web page."),
                _ => tr!("This format holds all of the puzzle."),
            };
            self.show_outcome(&tr!("Nothing Is Lost"), &kept);
        } else {
            self.show_outcome(
                &tr!("Lost in This Format"),
                &tr!("Only the exported copy is affected."),
            );
        }
        for (summary, examples) in &losses {
            let row = adw::ActionRow::builder()
                .title(glib::markup_escape_text(summary))
                .subtitle(glib::markup_escape_text(examples))
                .build();
            let icon = gtk::Image::builder()
                .icon_name("dialog-warning-symbolic")
                .accessible_role(gtk::AccessibleRole::Presentation)
                .css_classes(["warning"])
                .build();
            row.add_prefix(&icon);
            imp.losses.append(&row);
            imp.losses.set_visible(true);
        }
        // A screen reader on the button says what pressing it costs.
        let told: Vec<_> = losses.into_iter().map(|(summary, _)| summary).collect();
        imp.export
            .update_property(&[gtk::accessible::Property::Description(&told.join("\n"))]);
        imp.ready.replace(Some((format, written.bytes)));
        imp.export.set_sensitive(true);
        imp.sharing.set_sensitive(true);
    }

    #[template_callback]
    async fn export(&self) {
        let ready = self.imp().ready.borrow().clone();
        let (Some((format, bytes)), Some(document)) = (ready, self.imp().document.get()) else {
            return;
        };
        let own = document.path();
        let suggestion = self.suggested_path(format).unwrap_or_default();
        let Some(path) = prompts::choose_to_save(self, &tr!("Export To"), &suggestion).await else {
            return;
        };
        let target = path.clone();
        let result = on_worker(move || write(&target, format, &bytes, own.as_deref())).await;
        if let Err(cause) = result {
            return prompts::tell(self, &tr!("Could Not Export"), &cause);
        }
        let window = self.transient_for();
        self.close();
        let name = path.file_name().unwrap_or_default().display();
        if let Some(window) = window {
            window.toast(&tr!("Exported “{name}”", name = name));
        }
    }
}

/// The suggested name, unless it is that of the file that is being edited.
fn beside(suggestion: PathBuf, own: Option<PathBuf>) -> PathBuf {
    if own.as_ref() != Some(&suggestion) {
        return suggestion;
    }
    let stem = suggestion.file_stem().unwrap_or_default().display();
    let extension = suggestion.extension().unwrap_or_default().display();
    suggestion.with_file_name(format!(
        "{}.{extension}",
        tr!("{name} (export)", name = stem)
    ))
}

fn write(path: &Path, format: Format, bytes: &[u8], own: Option<&Path>) -> Result<(), String> {
    let name = path.file_name().unwrap_or_default().display();
    if own.is_some_and(|own| files::is_same(own, path)) {
        return Err(tr!(
            "“{name}” is the file that you are editing. Choose another name for the copy.",
            name = name
        ));
    }
    let named = Format::of_path(path).or(web::is_named(path).then_some(Format::WebPage));
    if named.is_some_and(|named| named != format) {
        return Err(prompts::names_another_format(path, format.extension()));
    }
    files::write_atomically(path, bytes)
        .map_err(|error| Fault::from(error).in_file(path).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_never_replaces_the_file_that_is_being_edited() {
        let folder = tempfile::tempdir().unwrap();
        let (own, link) = (
            folder.path().join("mini.ipuz"),
            folder.path().join("link.ipuz"),
        );
        std::fs::write(&own, "draft").unwrap();
        std::os::unix::fs::symlink(&own, &link).unwrap();

        assert!(write(&link, Format::Ipuz, b"copy", Some(&own)).is_err());

        assert_eq!(std::fs::read(&own).unwrap(), b"draft");
        assert!(beside(own.clone(), Some(own)).ends_with("mini (export).ipuz"));
    }
}
