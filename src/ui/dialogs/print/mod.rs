//! The print dialog: the choices, a live preview, and the way to a printer or a file.

mod preview;
mod printer;
mod subject;
mod wording;

use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;

use gtk::gdk::{Key, ModifierType};

use crate::background::on_worker;
use crate::fill::word_search::Directions;
use crate::formats::Format;
use crate::interaction::player::Record;
use crate::log::OrLog;
use crate::puzzle::Puzzle;
use crate::puzzle::crossword::Convention;
use crate::render::page::{
    ClassSet, Document, FileType, Given, Options, PageLayout, Paper, PrintError,
};
use crate::stack::StackType;
use crate::ui::support::prompts;
use crate::ui::support::settings::settings;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::support::toast::toast;
use crate::ui::support::window::InWindow;
use crate::ui::widgets::split::Split;
use preview::Preview;
use subject::Subject;
use wording::Wording;

// Each in the order of its row's list.
const LAYOUTS: [PageLayout; 5] = [
    PageLayout::Puzzle,
    PageLayout::Solution,
    PageLayout::Manuscript,
    PageLayout::Worksheet,
    PageLayout::WordSearch,
];
const DIRECTIONS: [Directions; 3] = [Directions::Straight, Directions::Diagonal, Directions::All];
const PAPERS: [Paper; 2] = [Paper::A4, Paper::Letter];
const GIVEN: [Given; 3] = [Given::None, Given::First, Given::Crossings];

const SAVE_ACTIONS: [(&str, FileType); 3] = [
    ("print.save-pdf", FileType::Pdf),
    ("print.save-svg", FileType::Svg),
    ("print.save-png", FileType::Png),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/print/dialog.ui")]
    pub struct PrintDialog {
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub preview: TemplateChild<Preview>,
        #[template_child]
        pub caveats_bar: TemplateChild<gtk::Box>,
        #[template_child]
        pub more_caveats: TemplateChild<gtk::Button>,
        #[template_child]
        pub caveats: TemplateChild<gtk::Label>,
        #[template_child]
        pub save: TemplateChild<adw::SplitButton>,
        #[template_child]
        pub layout: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub paper: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub worksheet_group: TemplateChild<gtk::Widget>,
        #[template_child]
        pub word_bank: TemplateChild<gtk::Switch>,
        #[template_child]
        pub given: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub answer_key: TemplateChild<gtk::Switch>,
        #[template_child]
        pub contact_group: TemplateChild<gtk::Widget>,
        #[template_child]
        pub contact: TemplateChild<gtk::TextView>,
        #[template_child]
        pub large_print_row: TemplateChild<gtk::Widget>,
        #[template_child]
        pub large_print: TemplateChild<gtk::Switch>,
        #[template_child]
        pub ink_saver: TemplateChild<gtk::Switch>,
        #[template_child]
        pub left_handed_row: TemplateChild<gtk::Widget>,
        #[template_child]
        pub left_handed: TemplateChild<gtk::Switch>,
        #[template_child]
        pub guesses_row: TemplateChild<gtk::Widget>,
        #[template_child]
        pub guesses: TemplateChild<gtk::Switch>,
        #[template_child]
        pub search_group: TemplateChild<gtk::Widget>,
        #[template_child]
        pub directions: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub lists_clues: TemplateChild<gtk::Switch>,
        #[template_child]
        pub class_group: TemplateChild<gtk::Widget>,
        #[template_child]
        pub versions_row: TemplateChild<gtk::Widget>,
        #[template_child]
        pub versions: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub grid_alone: TemplateChild<gtk::Switch>,
        #[template_child]
        pub title: TemplateChild<gtk::Entry>,
        #[template_child]
        pub instructions: TemplateChild<gtk::Entry>,
        #[template_child]
        pub word_lengths: TemplateChild<gtk::Switch>,
        #[template_child]
        pub wording: TemplateChild<adw::ExpanderRow>,
        pub words: OnceCell<Wording>,
        pub subject: OnceCell<Arc<Subject>>,
        pub all_caveats: RefCell<String>,
        pub laying_out: Task,
    }

    pub fn set_up_class(class: &mut <PrintDialog as ObjectSubclass>::Class) {
        class.install_action_async("print.print", None, |dialog, _, _| async move {
            let outcome = dialog.print().await;
            dialog.report(&tr!("Could Not Print"), outcome);
        });
        for (name, file_type) in SAVE_ACTIONS {
            class.install_action_async(name, None, move |dialog, _, _| async move {
                let outcome = dialog.save(file_type).await;
                dialog.report(&tr!("Could Not Save"), outcome);
            });
        }
        class.add_binding_action(Key::Escape, ModifierType::empty(), "window.close");
        class.add_binding_action(Key::p, ModifierType::CONTROL_MASK, "print.print");
        class.add_binding_action(Key::s, ModifierType::CONTROL_MASK, "print.save-pdf");
    }

    impl ObjectImpl for PrintDialog {
        fn constructed(&self) {
            self.parent_constructed();
            // Libadwaita 1.2 gives the arrow a tooltip and no name.
            if let Some(arrow) = self.save.last_child() {
                crate::ui::support::set_accessible_name(&arrow, &self.save.dropdown_tooltip());
            }
        }
    }
    impl WidgetImpl for PrintDialog {}
    impl WindowImpl for PrintDialog {}
}

template_widget! {
    pub struct PrintDialog: Window, named "PuzzlePrintDialog",
    holds [Split, Preview],
    with bind_template_instance_callbacks,
    then imp::set_up_class
}

/// For the puzzle that the window shows. A word board is printed as the crossword that it makes.
pub fn present(parent: &gtk::Window, shown: &crate::document::Document) {
    let puzzle = shown.stack().puzzle();
    let board = puzzle.clone().and_then(Puzzle::into_word_board);
    let board = board.filter(|board| board.entries().next().is_some());
    let crossword = match &board {
        Some(board) => board.to_crossword(),
        None => puzzle.and_then(Puzzle::into_crossword),
    };
    if board.is_none() && crossword.is_none() {
        return parent.toast(&tr!("There are no words to print"));
    }
    let crossword = crossword.map(|crossword| {
        let record: Option<Record> = shown.record();
        (record.and_then(|record| record.unlock(&crossword))).unwrap_or(crossword)
    });
    let path = shown.suggested_path(Some(FileType::Pdf.extension()));
    let dialog: PrintDialog = glib::Object::builder()
        .property("transient-for", parent)
        .property("default-width", parent.width().min(900))
        .property("default-height", parent.height().min(720))
        .build();
    let imp = dialog.imp();
    dialog.bind_settings();
    let subject = Subject {
        crossword,
        board: board.map(|board| (board.clone(), ClassSet::new(board, fastrand::u64(..)))),
        path,
        is_draft: shown.stack().stack_type() == StackType::Edit,
    };
    dialog.start_from(&subject);
    imp.subject.get_or_init(|| Arc::new(subject));
    dialog.lay_out();
    dialog.present();
    imp.layout.grab_focus();
}

#[gtk::template_callbacks]
impl PrintDialog {
    fn bind_settings(&self) {
        let (imp, settings) = (self.imp(), settings());
        for (key, switch) in [
            ("print-large", &imp.large_print),
            ("print-ink-saver", &imp.ink_saver),
            ("print-left-handed", &imp.left_handed),
            ("print-word-bank", &imp.word_bank),
            ("print-answer-key", &imp.answer_key),
        ] {
            settings.bind(key, &**switch, "active").build();
        }
        settings
            .bind("print-contact", &imp.contact.buffer(), "text")
            .build();
        let paper = match settings.string("print-paper").as_str() {
            "a4" => Paper::A4,
            "letter" => Paper::Letter,
            _ => Paper::local(),
        };
        select(&imp.paper, &PAPERS, paper);
        imp.paper.connect_selected_notify(move |row| {
            // Settings that cannot be written are no reason not to print.
            settings
                .set_string("print-paper", selected(row, &["a4", "letter"]))
                .or_log("keep the paper size");
        });
    }

    fn start_from(&self, subject: &Subject) {
        let imp = self.imp();
        let layouts = imp.layout.model().and_downcast::<gtk::StringList>();
        if let Some(layouts) = layouts.filter(|_| subject.board.is_some()) {
            layouts.append(&tr!("Word Search"));
        }
        imp.versions_row.set_visible(subject.board.is_some());
        select(&imp.directions, &DIRECTIONS, Directions::default());
        let crossword = subject.crossword.as_ref();
        let layout = match crossword.map(|crossword| crossword.convention()) {
            None => PageLayout::WordSearch,
            Some(Convention::FreeForm) => PageLayout::Worksheet,
            Some(_) => PageLayout::Puzzle,
        };
        select(&imp.layout, &LAYOUTS, layout);
        (imp.title).set_placeholder_text(crossword.map(|crossword| crossword.title()).as_deref());
        (imp.word_lengths)
            .set_active(crossword.is_none_or(|crossword| crossword.details().show_enumerations));
        let changed = glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move || dialog.lay_out()
        );
        (imp.words).get_or_init(|| Wording::new(&imp.wording, subject.language(), changed));
    }

    fn options(&self) -> Options {
        let imp = self.imp();
        Options {
            wording: imp.words.get().map(Wording::chosen).unwrap_or_default(),
            title: imp.title.text().into(),
            instructions: imp.instructions.text().into(),
            word_lengths: Some(imp.word_lengths.is_active()),
            grid_alone: imp.grid_alone.is_active(),
            versions: imp.versions.value() as usize,
            directions: selected(&imp.directions, &DIRECTIONS),
            lists_clues: imp.lists_clues.is_active(),
            layout: selected(&imp.layout, &LAYOUTS),
            paper: selected(&imp.paper, &PAPERS),
            large_print: imp.large_print.is_active(),
            ink_saver: imp.ink_saver.is_active(),
            left_handed: imp.left_handed.is_active(),
            with_guesses: imp.guesses.is_active(),
            contact: imp.contact.buffer().property("text"),
            word_bank: imp.word_bank.is_active(),
            given: selected(&imp.given, &GIVEN),
            without_answer_key: !imp.answer_key.is_active(),
        }
    }

    /// Work for another thread that lays out the pages as they are chosen now.
    fn pages(&self) -> Option<impl FnOnce() -> Result<Document, PrintError> + Send + use<>> {
        let (subject, options) = (self.imp().subject.get()?.clone(), self.options());
        Some(move || subject.pages(&options, |_| ControlFlow::Continue(())))
    }

    #[template_callback]
    fn change_layout(&self) {
        self.imp().preview.rewind();
        self.lay_out();
    }

    #[template_callback]
    fn lay_out(&self) {
        let Some(subject) = self.imp().subject.get().cloned() else {
            return;
        };
        self.show_choices();
        let options = self.options();
        self.imp().laying_out.run_with_progress(
            self,
            move |job| {
                let pages = subject.pages(&options, |done| {
                    job.report_if_idle(done);
                    match job.is_cancelled() {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                });
                (subject.caveats(options.layout, pages.as_ref().ok()), pages)
            },
            |dialog, done: f64| {
                let percent = (done * 100.0).round();
                dialog.show_caveats(&tr!(
                    "Arranging the versions… {percent}%",
                    percent = percent
                ));
            },
            |dialog, laid_out| {
                if let Some((caveats, pages)) = laid_out {
                    dialog.show_caveats(&caveats);
                    dialog.show_pages(pages);
                }
            },
        );
    }

    /// The first stands over the preview, and the others are a click away.
    fn show_caveats(&self, text: &str) {
        let (imp, mut lines) = (self.imp(), text.lines());
        imp.caveats.set_text(lines.next().unwrap_or_default());
        imp.more_caveats.set_visible(lines.next().is_some());
        imp.caveats_bar.set_visible(!text.is_empty());
        imp.all_caveats.replace(text.to_owned());
    }

    #[template_callback]
    fn list_caveats(&self) {
        let body = self.imp().all_caveats.borrow().replace('\n', "\n\n");
        prompts::tell(self, &tr!("Before You Print"), &body);
    }

    fn show_choices(&self) {
        let imp = self.imp();
        let layout = selected(&imp.layout, &LAYOUTS);
        let is_started = imp
            .subject
            .get()
            .and_then(|subject| subject.crossword.as_ref())
            .is_some_and(|crossword| {
                let mut open = crossword.layout().open_cells();
                open.any(|pos| !crossword.guess(pos).letter.is_empty())
            });
        // Without clues a worksheet always has its word bank.
        let crossword = imp.subject.get().and_then(|it| it.crossword.as_ref());
        let has_clues = crossword.is_some_and(|crossword| {
            let mut entries = crossword.layout().entries().iter();
            entries.any(|&entry| {
                crossword
                    .clue_covering(entry)
                    .is_some_and(|clue| !clue.text.is_empty())
            })
        });
        if let Some(row) = imp.word_bank.ancestor(adw::ActionRow::static_type()) {
            row.set_visible(has_clues);
        }
        imp.worksheet_group
            .set_visible(layout == PageLayout::Worksheet);
        imp.search_group
            .set_visible(layout == PageLayout::WordSearch);
        imp.class_group.set_visible(matches!(
            layout,
            PageLayout::Worksheet | PageLayout::WordSearch
        ));
        imp.contact_group
            .set_visible(layout == PageLayout::Manuscript);
        imp.large_print_row
            .set_visible(layout != PageLayout::Manuscript);
        imp.left_handed_row
            .set_visible(layout == PageLayout::Puzzle);
        imp.guesses_row
            .set_visible(layout == PageLayout::Puzzle && is_started);
    }

    fn show_pages(&self, document: Result<Document, PrintError>) {
        for name in SAVE_ACTIONS
            .map(|(name, _)| name)
            .into_iter()
            .chain(["print.print"])
        {
            self.action_set_enabled(name, document.is_ok());
        }
        let imp = self.imp();
        match document {
            Ok(document) => imp.preview.show_document(Arc::new(document)),
            Err(error) => imp.preview.show_refusal(&sentence(error)),
        }
    }

    async fn print(&self) -> Result<(), String> {
        let Some(pages) = self.pages() else {
            return Ok(());
        };
        let document = on_worker(|| pages().map_err(sentence)).await?;
        if printer::print(self, Arc::new(document)).await? {
            self.close();
        }
        Ok(())
    }

    /// The dialog stays open, since a puzzle and its solution are often wanted together.
    async fn save(&self, file_type: FileType) -> Result<(), String> {
        let Some((pages, subject)) = self.pages().zip(self.imp().subject.get()) else {
            return Ok(());
        };
        let name = subject
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let name = match self.options().layout {
            PageLayout::Puzzle | PageLayout::Worksheet => name.into_owned(),
            PageLayout::WordSearch => tr!("{name} (word search)", name = name),
            PageLayout::Solution => tr!("{name} (solution)", name = name),
            PageLayout::Manuscript => tr!("{name} (manuscript)", name = name),
        };
        let suggestion = subject
            .path
            .with_file_name(format!("{name}.{}", file_type.extension()));
        let Some(path) = prompts::choose_to_save(self, &tr!("Save Pages"), &suggestion).await
        else {
            return Ok(());
        };
        let file_type = FileType::of_path(&path).unwrap_or(file_type);
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if Format::of_path(&path).is_some() {
            return Err(prompts::names_another_format(&path, file_type.extension()));
        }
        on_worker(move || pages().map_err(sentence)?.save(&path, file_type)).await?;
        let message = tr!("Saved “{name}”", name = name);
        self.imp().toasts.add_toast(toast(&message));
        Ok(())
    }

    fn report(&self, heading: &str, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            prompts::tell(self, heading, &cause);
        }
    }
}

/// Errors are written to follow a file's name.
fn sentence(error: PrintError) -> String {
    let cause = error.to_string();
    let mut letters = cause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn selected<T: Copy, const N: usize>(row: &adw::ComboRow, values: &[T; N]) -> T {
    values[(row.selected() as usize).min(N - 1)]
}

fn select<T: PartialEq>(row: &adw::ComboRow, values: &[T], value: T) {
    let index = values.iter().position(|known| *known == value);
    row.set_selected(index.unwrap_or(0) as u32);
}
