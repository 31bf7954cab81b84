//! The dialog that takes a pasted or opened word list, and shows how it is read.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::import_table::{self, Ticks};
use crate::background::on_worker;
use crate::formats::word_pairs::{self, Choices, Skipped, TooMany, WordPairs};
use crate::puzzle::WordBoard;
use crate::puzzle::word_board::Word;
use crate::ui::compat::text_scrollbar::paint_scrollbar_first;
use crate::ui::support::prompts;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::widgets::rows::shortening_factory;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/board/import.ui")]
    pub struct ImportDialog {
        #[template_child]
        pub text: TemplateChild<gtk::TextView>,
        #[template_child]
        pub open: TemplateChild<gtk::Button>,
        #[template_child]
        pub add: TemplateChild<gtk::Button>,
        #[template_child]
        pub title: TemplateChild<gtk::Entry>,
        #[template_child]
        pub swap: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub sample: TemplateChild<gtk::Label>,
        #[template_child]
        pub skipped_area: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub skipped: TemplateChild<gtk::TextView>,
        #[template_child]
        pub table_area: TemplateChild<gtk::Widget>,
        #[template_child]
        pub word_column: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub clue_column: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub header: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub table: TemplateChild<gtk::ListBox>,
        pub choices: Cell<Choices>,
        pub ticks: Ticks,
        /// The list that the table shows.
        pub list: RefCell<WordPairs>,
        /// The controls are being set from the list, so their signals are not the user's.
        pub showing: Cell<bool>,
        pub board: OnceCell<WordBoard>,
        pub reading: Task,
    }

    impl ObjectImpl for ImportDialog {}
    impl WidgetImpl for ImportDialog {}
    impl WindowImpl for ImportDialog {}
}

template_widget! {
    pub struct ImportDialog: Window, named "PuzzleImportDialog"
}

impl ImportDialog {
    pub fn open(
        parent: &impl IsA<gtk::Widget>,
        board: WordBoard,
        text: &str,
        add: impl Fn(&WordPairs) + 'static,
    ) {
        let dialog: Self = glib::Object::new();
        let imp = dialog.imp();
        imp.title.set_visible(board.title().is_empty());
        imp.board.get_or_init(|| board);
        dialog.set_transient_for(parent.root().and_downcast_ref::<gtk::Window>());
        paint_scrollbar_first(&imp.text);
        paint_scrollbar_first(&imp.skipped);
        imp.text.buffer().connect_changed(clone!(
            #[weak]
            dialog,
            move |_| dialog.read(Self::show_reading)
        ));
        imp.swap.connect_toggled(clone!(
            #[weak]
            dialog,
            move |_| dialog.read(Self::show_reading)
        ));
        imp.header.connect_toggled(clone!(
            #[weak]
            dialog,
            move |header| {
                dialog.choose(|choices| choices.header = Some(header.is_active()));
            }
        ));
        for column in [&imp.word_column, &imp.clue_column] {
            column.set_factory(Some(&shortening_factory()));
            column.connect_selected_notify(clone!(
                #[weak]
                dialog,
                move |_| dialog.choose_columns()
            ));
        }
        imp.open.connect_clicked(clone!(
            #[weak]
            dialog,
            move |_| {
                glib::spawn_future_local(dialog.open_file());
            }
        ));
        let add = Rc::new(add);
        imp.add.connect_clicked(clone!(
            #[weak]
            dialog,
            move |_| {
                // The preview may be a keystroke behind, so the text is read once more.
                let add = add.clone();
                dialog.read(move |dialog, read| match read {
                    Ok(mut list) if !list.words.is_empty() && dialog.is_visible() => {
                        let title = dialog.imp().title.text().trim().to_owned();
                        if !title.is_empty() {
                            list.title = Some(title);
                        }
                        list.words.retain(|word| dialog.imp().ticks.has(word));
                        dialog.close();
                        add(&list);
                    }
                    read => dialog.show_reading(read),
                });
            }
        ));
        dialog.show_reading(Ok(WordPairs::default()));
        dialog.set_text(text);
        dialog.present();
    }

    fn choose(&self, change: impl FnOnce(&mut Choices)) {
        let imp = self.imp();
        if !imp.showing.get() {
            let mut choices = imp.choices.get();
            change(&mut choices);
            imp.choices.set(choices);
            self.read(Self::show_reading);
        }
    }

    /// The choices show the columns as they are after any swap.
    fn choose_columns(&self) {
        let imp = self.imp();
        let word = imp.word_column.selected() as usize;
        let clue = (imp.clue_column.selected() as usize).checked_sub(1);
        self.choose(|choices| {
            choices.columns = Some((word, clue));
            imp.swap.set_active(false);
        });
    }

    fn show_table(&self, list: WordPairs) {
        let imp = self.imp();
        imp.showing.set(true);
        if imp.list.borrow().columns != list.columns {
            let names = || {
                (1..).zip(&list.columns).map(|(number, first): (usize, _)| {
                    let cut = if first.chars().count() > 20 {
                        "…"
                    } else {
                        ""
                    };
                    let first = String::from_iter(first.chars().take(20)) + cut;
                    format!("{number} ({})", first.replace(char::is_control, " "))
                })
            };
            let words = names().map(|column| tr!("Words: Column {column}", column = column));
            let clues = names().map(|column| tr!("Clues: Column {column}", column = column));
            imp.word_column
                .set_model(Some(&gtk::StringList::from_iter(words)));
            let clues = [tr!("No Clues")].into_iter().chain(clues);
            imp.clue_column
                .set_model(Some(&gtk::StringList::from_iter(clues)));
        }
        imp.word_column
            .set_selected(u32::try_from(list.word_column).unwrap_or(0));
        imp.clue_column
            .set_selected(list.clue_column.map_or(0, |clue| clue as u32 + 1));
        imp.header.set_active(list.has_header);
        imp.showing.set(false);
        imp.table_area.set_visible(!list.columns.is_empty());
        let changed = clone!(
            #[weak(rename_to = dialog)]
            self,
            move || dialog.show_count()
        );
        import_table::show(&imp.table, &list, &imp.ticks, Rc::new(changed));
        imp.list.replace(list);
    }

    fn show_count(&self) {
        let (imp, list) = (self.imp(), self.imp().list.borrow());
        let ticked = Vec::from_iter(list.words.iter().filter(|word| imp.ticks.has(word)));
        imp.summary.set_text(&summary(&ticked, &list));
        imp.add.set_sensitive(!ticked.is_empty());
    }

    fn set_text(&self, text: &str) {
        self.imp().choices.take();
        let buffer = self.imp().text.buffer();
        // As user actions, so that the field's undo brings back what a file replaced.
        buffer.begin_user_action();
        buffer.delete(&mut buffer.start_iter(), &mut buffer.end_iter());
        buffer.insert_at_cursor(text);
        buffer.end_user_action();
        buffer.place_cursor(&buffer.start_iter());
        self.imp().text.grab_focus();
    }

    async fn open_file(self) {
        let suffixes = [&word_pairs::EXTENSIONS[..], &["txt", "md"]].concat();
        let Some(path) =
            prompts::choose_to_open(&self, &tr!("Open Word List"), &tr!("Word Lists"), &suffixes)
                .await
        else {
            return;
        };
        match on_worker(move || word_pairs::read_text(&path)).await {
            Ok(text) => self.set_text(&text),
            Err(error) => prompts::tell(&self, &tr!("The List Cannot Be Opened"), &error),
        }
    }

    fn read(&self, done: impl FnOnce(&Self, Result<WordPairs, TooMany>) + 'static) {
        let imp = self.imp();
        let (buffer, board) = (
            imp.text.buffer(),
            imp.board.get().cloned().unwrap_or_default(),
        );
        let text = buffer.text(&buffer.start_iter(), &buffer.end_iter(), false);
        let choices = Choices {
            swap: imp.swap.is_active(),
            ..imp.choices.get()
        };
        (imp.reading).run(
            self,
            move |_| WordPairs::parse(&text, &board, choices),
            done,
        );
    }

    fn show_reading(&self, read: Result<WordPairs, TooMany>) {
        let imp = self.imp();
        imp.summary
            .set_css_classes(if read.is_ok() { &[] } else { &["error"] });
        let refusal = read.as_ref().err().map(ToString::to_string);
        let list = read.unwrap_or_default();
        imp.title.set_placeholder_text(list.title.as_deref());
        imp.sample
            .set_text(&list.words.first().map(sample).unwrap_or_default());
        let skipped: Vec<_> = list.skipped.iter().map(Skipped::to_string).collect();
        imp.skipped.buffer().set_text(&skipped.join("\n"));
        imp.skipped_area.set_visible(!skipped.is_empty());
        self.show_table(list);
        self.show_count();
        if let Some(refusal) = refusal {
            imp.summary.set_text(&refusal);
        }
    }
}

/// Shows at a glance whether words and clues were taken the right way round.
fn sample(first: &Word) -> String {
    match first.clue() {
        "" => tr!("First word: {word}", word = first.label()),
        clue => tr!(
            "First word: {word}, with the clue “{clue}”",
            word = first.label(),
            clue = clue
        ),
    }
}

fn summary(words: &[&Word], list: &WordPairs) -> String {
    let clued = words.iter().filter(|word| !word.clue().is_empty()).count();
    let lost = list.skipped.iter().filter(|line| line.is_loss()).count();
    let mut parts = vec![
        trn!("{n} word", "{n} words", words.len()),
        trn!("{n} clue", "{n} clues", clued),
    ];
    if lost > 0 {
        parts.push(trn!("{n} line left out", "{n} lines left out", lost));
    }
    parts.join(" · ")
}
