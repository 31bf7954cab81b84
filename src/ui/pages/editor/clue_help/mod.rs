//! The panel beside the clue: meanings, wordplay and earlier clues for its answer.

mod earlier;
mod items;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::clue_editor::ClueEditor;
use crate::document::Document;
use crate::interaction::clue_help::{Draft, Item, Question, Topic, device_name};
use crate::puzzle::Crossword;
use crate::puzzle::crossword::{Kind, Vocabulary};
use crate::store::OpenPuzzle;
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::words::definitions::Dictionary;
use crate::words::wordplay::Device;
use items::{Choice, Listener};

/// Someone who is typing or passing through entries is not kept waiting for rows that they will not read.
const PAUSE: Duration = Duration::from_millis(120);
/// Wrapping a row's text takes a millisecond or two, and a key must not wait for a whole list of them.
const NEW_ROWS_A_FRAME: usize = 3;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/clue_help/panel.ui")]
    pub struct ClueHelp {
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub wordplay: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub earlier: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub trail: TemplateChild<gtk::Box>,
        #[template_child]
        pub kind: TemplateChild<gtk::Label>,
        #[template_child]
        pub fodder: TemplateChild<gtk::Entry>,
        #[template_child]
        pub list: TemplateChild<gtk::Box>,
        pub editor: OnceCell<ClueEditor>,
        pub document: glib::WeakRef<Document>,
        pub vocabulary: Cell<Option<Vocabulary>>,
        /// The current entry's answer, if it is finished.
        pub answer: RefCell<Option<String>>,
        /// The way from a button at the top to the topic on show, which is the last.
        pub topics: RefCell<Vec<Topic>>,
        pub more: Cell<u32>,
        pub asked: RefCell<Option<Question>>,
        pub wanted: RefCell<Vec<Item>>,
        pub is_adding_rows: Cell<bool>,
        pub shown: RefCell<Vec<(Item, gtk::Widget)>>,
        pub pause: Cell<Option<glib::JoinHandle<()>>>,
        pub finding: Task,
        pub indexing: Task,
        pub index_trouble: RefCell<Option<String>>,
    }

    impl ObjectImpl for ClueHelp {}

    impl WidgetImpl for ClueHelp {
        fn map(&self) {
            self.parent_map();
            self.obj().index_earlier_clues();
            self.obj().refresh();
        }
    }
}

template_widget! {
    pub struct ClueHelp: Box, named "PuzzleClueHelp",
    with bind_template_instance_callbacks
}

#[gtk::template_callbacks]
impl ClueHelp {
    pub fn attach(&self, editor: &ClueEditor, kind: Kind) {
        let imp = self.imp();
        imp.editor.get_or_init(|| editor.clone());
        imp.wordplay.set_active(kind == Kind::Cryptic);
        self.choose_topic();
        editor.connect_caret_moved(clone!(
            #[weak(rename_to = help)]
            self,
            move || help.refresh()
        ));
        lexicon().on_load(self, Self::ask_again);
    }

    /// Its own clues are not listed as earlier ones.
    pub fn set_document(&self, document: &Document) {
        self.imp().document.set(Some(document));
    }

    /// `answer` is `None` unless the cursor is in a finished entry.
    pub fn follow(&self, crossword: &Crossword, answer: Option<String>) {
        let imp = self.imp();
        let vocabulary = Some(crossword.vocabulary());
        if imp.vocabulary.replace(vocabulary) != vocabulary {
            imp.asked.take();
        }
        if imp.answer.replace(answer.clone()) != answer {
            if !imp.search.text().is_empty() {
                imp.search.set_text("");
            }
            imp.fodder.set_text("");
            // The parts of a reading belong to one answer, and a kind that suited it may not suit the next.
            imp.topics.borrow_mut().truncate(1);
        }
        self.refresh();
    }

    #[template_callback]
    fn choose_topic(&self) {
        let imp = self.imp();
        imp.topics.replace(vec![
            match (imp.wordplay.is_active(), imp.earlier.is_active()) {
                (true, _) => Topic::Wordplay,
                (_, true) => Topic::EarlierClues,
                _ => Topic::Meanings,
            },
        ]);
        if imp.earlier.is_active() && !imp.indexing.is_running() {
            self.index_earlier_clues();
        }
        self.ask();
    }

    #[template_callback]
    fn go_back(&self) {
        self.imp().topics.borrow_mut().pop();
        self.ask();
    }

    #[template_callback]
    fn leave(&self) {
        self.imp().search.set_text("");
        self.focus_clue();
    }

    fn focus_clue(&self) {
        if let Some(editor) = self.imp().editor.get() {
            editor.take_focus();
        }
    }

    fn index_earlier_clues(&self) {
        let work = |stop: &_| earlier::catch_up(stop).err().map(|error| error.to_string());
        self.imp().indexing.run(self, work, |help, trouble| {
            help.imp().index_trouble.replace(trouble);
            if help.imp().earlier.is_active() {
                help.ask_again();
            }
        });
    }

    fn ask_again(&self) {
        self.imp().finding.cancel();
        self.imp().asked.take();
        self.ask();
    }

    /// Asks once the keys have rested.
    #[template_callback]
    fn refresh(&self) {
        if !self.is_mapped() {
            return;
        }
        let help = self.downgrade();
        let pause = glib::spawn_future_local(async move {
            glib::timeout_future(PAUSE).await;
            if let Some(help) = help.upgrade() {
                help.ask();
            }
        });
        if let Some(earlier) = self.imp().pause.replace(Some(pause)) {
            earlier.abort();
        }
    }

    fn question(&self) -> Question {
        let (imp, editor) = (self.imp(), self.imp().editor.get());
        let topic = imp.topics.borrow().last().cloned().unwrap_or_default();
        let some = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        // The parts of a reading stay while their words are put in place of a selection.
        let selected = editor
            .filter(|_| !matches!(topic, Topic::Parts(_)))
            .and_then(|editor| some(&editor.selected()));
        let followed = selected.or_else(|| imp.answer.borrow().clone());
        let hint = followed.clone().unwrap_or_else(|| tr!("Look up a word"));
        if imp.search.placeholder_text().as_deref() != Some(&hint) {
            imp.search.set_placeholder_text(Some(&hint));
        }
        let subject = some(&imp.search.text()).or(followed).unwrap_or_default();
        let (apart, clue) = (imp.fodder.text(), editor.map(ClueEditor::before_caret));
        let draft = match topic {
            Topic::Device(Device::Anagram) if some(&apart).is_some() => {
                Some(Draft::Apart(apart.to_string()))
            }
            Topic::Device(Device::Anagram) => clue.map(Draft::Clue),
            Topic::Wordplay => (clue.zip(lexicon().collection()))
                .and_then(|(clue, lists)| Draft::under_way(&subject, clue, &lists.index)),
            _ => None,
        };
        Question {
            subject,
            topic,
            draft,
            more: imp.more.get(),
        }
    }

    fn ask(&self) {
        let imp = self.imp();
        let Some(vocabulary) = imp.vocabulary.get().filter(|_| self.is_mapped()) else {
            return;
        };
        let mut question = self.question();
        let asked = imp.asked.borrow().clone();
        let is_new = (asked.as_ref()).is_some_and(|asked| {
            (&asked.subject, &asked.topic) != (&question.subject, &question.topic)
        });
        if is_new {
            imp.more.set(0);
            question.more = 0;
        }
        if asked.as_ref() == Some(&question) {
            return;
        }
        imp.asked.replace(Some(question.clone()));
        self.show_trail(&question.topic);
        let note = |text: String| {
            imp.finding.cancel();
            self.display(vec![Item::Note(text)], true);
        };
        let done = move |help: &Self, items| help.display(items, is_new);
        if question.subject.is_empty() {
            note(tr!(
                "Finish this entry, type a word above, or select words in the clue."
            ));
        } else if question.topic == Topic::EarlierClues {
            let reading = imp
                .indexing
                .is_running()
                .then(|| tr!("Reading your library…"));
            let puzzle = imp.document.upgrade().map(|document| OpenPuzzle {
                history: document.history(),
                path: document.path(),
            });
            let puzzle = puzzle.unwrap_or_default();
            match reading.or_else(|| imp.index_trouble.borrow().clone()) {
                Some(text) => note(text),
                None => imp
                    .finding
                    .run(self, move |_| earlier::items(&question, &puzzle), done),
            }
        } else if let Some(collection) = lexicon().collection() {
            let work = move |_: &_| {
                question.answer(
                    collection.index.for_vocabulary(vocabulary),
                    Dictionary::installed().as_ref(),
                )
            };
            imp.finding.run(self, work, done);
        } else {
            note(tr!("Reading the word lists…"));
        }
    }

    fn show_trail(&self, topic: &Topic) {
        let imp = self.imp();
        let device = match topic {
            Topic::Device(device) => Some(*device),
            Topic::Parts(reading) => Some(reading.device),
            _ => None,
        };
        let has_fodder = *topic == Topic::Device(Device::Anagram);
        if imp.trail.focus_child().is_some() && !has_fodder {
            self.focus_clue();
        }
        imp.trail.set_visible(device.is_some());
        imp.kind
            .set_text(&device.map(device_name).unwrap_or_default());
        imp.fodder.set_visible(has_fodder);
    }

    fn display(&self, items: Vec<Item>, is_new: bool) {
        let imp = self.imp();
        imp.wanted.replace(items);
        if is_new {
            imp.scroller.vadjustment().set_value(0.0);
        }
        if !imp.is_adding_rows.replace(true) {
            self.add_tick_callback(|help, _| {
                help.imp().is_adding_rows.set(!help.add_rows());
                help.imp().is_adding_rows.get().into()
            });
        }
    }

    /// Rows that are on show already are kept, since most keys change only a few. True once all are there.
    fn add_rows(&self) -> bool {
        let imp = self.imp();
        let listener: Listener = Rc::new(clone!(
            #[weak(rename_to = help)]
            self,
            move |choice| help.choose(choice)
        ));
        let (wanted, mut old) = (imp.wanted.borrow().clone(), imp.shown.take());
        let (mut shown, mut missing) = (Vec::<(Item, gtk::Widget)>::new(), 0);
        for item in wanted {
            let kept = old.iter().position(|(other, _)| *other == item);
            missing += usize::from(kept.is_none());
            let widget = match kept {
                Some(at) => old.remove(at).1,
                None if missing <= NEW_ROWS_A_FRAME => items::widget(&item, &listener),
                None => continue,
            };
            let before = shown.last().map(|(_, widget)| widget);
            if kept.is_none() || widget.prev_sibling().as_ref() != before {
                widget.insert_after(&*imp.list, before);
            }
            shown.push((item, widget));
        }
        for (_, widget) in old {
            if imp.list.focus_child().as_ref() == Some(&widget) {
                imp.search.grab_focus();
            }
            imp.list.remove(&widget);
        }
        imp.shown.replace(shown);
        missing <= NEW_ROWS_A_FRAME
    }

    fn choose(&self, choice: Choice) {
        let imp = self.imp();
        match choice {
            Choice::Insert(insertion) => {
                if let Some(editor) = imp.editor.get() {
                    editor.insert(insertion);
                }
                return imp.fodder.set_text("");
            }
            Choice::Open(topic) => imp.topics.borrow_mut().push(topic),
            Choice::More => imp.more.set(imp.more.get() + 1),
        }
        self.ask();
    }
}
