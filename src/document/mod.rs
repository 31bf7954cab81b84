//! A puzzle's stack, its saved history, and the file that it is saved to.

mod disk;
mod opening;
mod outside;
mod saving;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gio::prelude::*;
use glib::subclass::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use opening::{Opened, Source};
pub use outside::{Outside, Theirs};

use crate::formats;
use crate::puzzle::Puzzle;
use crate::stack::{PuzzleStack, StackType};
use crate::store::{Claim, FileLink, HistoryId, Mark, Recorder, Standing, Store, Summary};

/// The documents that are open on one store. A clone is the same set.
#[derive(Clone)]
pub struct Documents {
    store: Store,
    /// Those whose history is being recorded.
    open: Rc<RefCell<Vec<glib::WeakRef<Document>>>>,
}

/// Whether a crossword is opened to be made or to be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, glib::Variant)]
pub enum Purpose {
    /// Solving if it is finished, and editing if it is a draft.
    Suitable,
    Edit,
    Play,
}

impl Purpose {
    /// As it is passed to the running application.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Suitable => "",
            Self::Edit => "edit",
            Self::Play => "play",
        }
    }

    pub fn from_hint(hint: &str) -> Self {
        [Self::Edit, Self::Play]
            .into_iter()
            .find(|purpose| purpose.hint() == hint)
            .unwrap_or(Self::Suitable)
    }

    fn stack_type(self, puzzle: &Puzzle) -> StackType {
        match (puzzle, self) {
            (Puzzle::CoinSwap(_), _) | (Puzzle::Crossword(_), Self::Play) => StackType::Play,
            (Puzzle::Crossword(crossword), Self::Suitable) if crossword.is_ready_to_solve() => {
                StackType::Play
            }
            _ => StackType::Edit,
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Document)]
    pub struct Document {
        #[property(get, construct_only)]
        stack: OnceCell<PuzzleStack>,
        pub(super) documents: OnceCell<Documents>,
        /// The file that it was opened from or last saved to, as it was then.
        pub(super) file: RefCell<Option<FileLink>>,
        #[property(get = |this: &Self| Some(this.file.borrow().as_ref()?.path.clone()))]
        path: PhantomData<Option<PathBuf>>,
        /// Of the file that it had, until another document took that.
        pub(super) lost_path: RefCell<Option<PathBuf>>,
        pub(super) is_missing: Cell<bool>,
        /// Whether its ending is that of another format than its content's.
        pub(super) is_misnamed: Cell<bool>,
        pub(super) recorder: RefCell<Option<Recorder>>,
        pub(super) standing: Cell<Standing>,
        pub(super) turns: disk::Turns,
        pub(super) watch: RefCell<Option<outside::Watch>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Document {
        const NAME: &str = "PuzzleDocument";
        type Type = super::Document;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Document {}
}

glib::wrapper! {
    pub struct Document(ObjectSubclass<imp::Document>);
}

impl Documents {
    pub fn new(store: Store) -> Self {
        let open = Rc::default();
        Self { store, open }
    }

    /// An untitled puzzle. A crossword to play is a test solve, of which nothing is kept.
    pub fn start(&self, puzzle: impl Into<Puzzle>, purpose: Purpose) -> Document {
        let puzzle = puzzle.into();
        let has_letters = Summary::of(&puzzle)
            .marks(false)
            .any(|mark| mark == Mark::Filled);
        let is_crossword = matches!(puzzle, Puzzle::Crossword(_));
        let stack = PuzzleStack::new(purpose.stack_type(&puzzle), Some(puzzle));
        if is_crossword && stack.stack_type() == StackType::Play {
            return self.add(&stack, None);
        }
        if has_letters {
            stack.set_saved_frame(None);
        }
        self.add(&stack, Some(self.store.record(&stack)))
    }

    fn add(&self, stack: &PuzzleStack, recorder: Option<Recorder>) -> Document {
        let document: Document = glib::Object::builder().property("stack", stack).build();
        if recorder.is_some() {
            self.open.borrow_mut().push(document.downgrade());
        }
        document.imp().recorder.replace(recorder);
        document.imp().documents.get_or_init(|| self.clone());
        document
    }

    fn find(&self, is_it: impl Fn(&Document) -> bool) -> Option<Document> {
        let open = self.open.borrow();
        open.iter().filter_map(glib::WeakRef::upgrade).find(is_it)
    }
}

impl Document {
    fn documents(&self) -> &Documents {
        let documents = self.imp().documents.get();
        documents.expect("only `Documents` makes a document")
    }

    /// Lets go of the history and the file, even while something still holds the document.
    pub fn close(&self) {
        self.imp().recorder.take();
        self.imp().watch.take();
        let mut open = self.documents().open.borrow_mut();
        open.retain(|other| other.upgrade().is_some_and(|other| other != *self));
    }

    pub fn is_recorded(&self) -> bool {
        self.imp().recorder.borrow().is_some()
    }

    pub fn is_play(&self) -> bool {
        self.stack().stack_type() == StackType::Play
    }

    pub fn is_test_solve(&self) -> bool {
        self.is_play() && !self.is_recorded()
    }

    /// Whether the saved history is all that stands between some work and its loss.
    pub fn has_unsaved_work(&self) -> bool {
        self.is_recorded()
            && self.can_be_saved()
            && (self.stack().is_modified() || self.imp().is_missing.get())
    }

    /// The value kept beside the history, where undo cannot reach it.
    pub fn record<T: DeserializeOwned>(&self) -> Option<T> {
        self.imp().recorder.borrow().as_ref()?.record()
    }

    pub fn set_record(&self, record: &impl Serialize, standing: Standing) {
        self.imp().standing.set(standing);
        if let Some(recorder) = &*self.imp().recorder.borrow() {
            recorder.set_record(record, standing);
        }
    }

    /// As last recorded in this run. Until then it has the time on the file's timer.
    pub fn standing(&self) -> Standing {
        self.imp().standing.get()
    }

    /// The time to write into a file.
    pub fn elapsed(&self) -> Option<u64> {
        Some(self.standing().seconds.into()).filter(|&seconds| seconds > 0)
    }

    pub fn history(&self) -> Option<HistoryId> {
        Some(self.imp().recorder.borrow().as_ref()?.id())
    }

    fn file(&self) -> Option<FileLink> {
        self.imp().file.borrow().clone()
    }

    fn is_at(&self, path: &Path) -> bool {
        self.path().as_deref() == Some(path)
    }

    fn link(&self, file: FileLink, claim: Claim) {
        let is_rival = |other: &Self| other != self && !other.is_play() && other.is_at(&file.path);
        if let Some(rival) = self.documents().find(is_rival).filter(|_| !self.is_play()) {
            rival.lose_file(claim);
        }
        self.imp().lost_path.take();
        self.record_file(file.clone(), claim);
        self.set_file(Some(file));
    }

    /// Takes a file's path, but not its content: the next look at it meets any change.
    fn relink(&self, file: FileLink) {
        let known = self.file().filter(|known| known.hash != file.hash);
        let path = file.path.clone();
        self.link(
            FileLink {
                path,
                ..known.unwrap_or(file)
            },
            Claim::Take,
        );
        self.look_soon();
    }

    fn lose_file(&self, claim: Claim) {
        self.imp().lost_path.replace(self.path());
        if claim == Claim::Overwrite || self.stack().place().head > 0 {
            self.stack().set_saved_frame(None);
        }
        self.set_file(None);
        self.look_soon();
    }

    fn record_file(&self, file: FileLink, claim: Claim) {
        if let Some(recorder) = &*self.imp().recorder.borrow() {
            recorder.set_file(file, claim);
        }
    }

    fn set_file(&self, file: Option<FileLink>) {
        let before = self.path();
        self.imp().is_missing.set(false);
        self.imp().file.replace(file);
        if self.path() != before {
            self.aim_watch();
            self.notify_path();
        }
    }

    pub fn title(&self) -> String {
        let (own, fallback) = match self.stack().puzzle() {
            Some(Puzzle::Crossword(crossword)) => (crossword.title(), tr!("Untitled Crossword")),
            Some(Puzzle::WordBoard(board)) => (board.title().to_string(), tr!("Word Board")),
            _ => (String::new(), tr!("Coin Swap")),
        };
        let stem = self
            .path()
            .and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
        let own = own.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(own)
            .filter(|own| !own.is_empty())
            .or(stem)
            .unwrap_or(fallback)
    }

    /// The ending of the one format that holds all of this kind of puzzle.
    fn extension(&self) -> Option<&'static str> {
        match self.stack().puzzle()? {
            Puzzle::Crossword(_) => Some("ipuz"),
            Puzzle::WordBoard(_) => Some(formats::board::EXTENSION),
            Puzzle::CoinSwap(_) => None,
        }
    }

    pub fn can_be_saved(&self) -> bool {
        self.extension().is_some()
    }

    /// A name with no ending will do, since the document portal lets us add none.
    pub fn is_own_format(&self, path: &Path) -> bool {
        self.extension().is_some_and(|own| {
            (path.extension()).is_none_or(|given| given.eq_ignore_ascii_case(own))
        })
    }

    /// Beside its file, or named after its title.
    pub fn suggested_path(&self, extension: Option<&str>) -> PathBuf {
        let extension = extension.or(self.extension()).unwrap_or_default();
        match self.path() {
            Some(path) => path.with_extension(extension),
            None => format!(
                "{}.{extension}",
                self.title()
                    .replace('/', "-")
                    .chars()
                    .take(60)
                    .collect::<String>()
            )
            .into(),
        }
    }
}
