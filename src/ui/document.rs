//! A puzzle's stack, and the file that it is saved to.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use glib::prelude::*;
use glib::subclass::prelude::*;

use crate::formats;
use crate::puzzle::Puzzle;
use crate::stack::{PuzzleStack, StackType};

/// Whether a crossword is opened to be made or to be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        /// The file that it was opened from or last saved to.
        #[property(get, set, nullable)]
        path: RefCell<Option<PathBuf>>,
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

impl Document {
    pub fn new(puzzle: impl Into<Puzzle>, purpose: Purpose) -> Self {
        let puzzle = puzzle.into();
        let stack = PuzzleStack::new(purpose.stack_type(&puzzle), Some(puzzle));
        glib::Object::builder().property("stack", stack).build()
    }

    /// Gives the document and any warnings about its file, or else the cause.
    pub async fn open(path: PathBuf, purpose: Purpose) -> Result<(Self, Vec<String>), String> {
        let source = path.clone();
        let loaded =
            on_worker(move || formats::load(&source).map_err(|error| error.to_string())).await?;
        let document = Self::new(loaded.puzzle, purpose);
        document.set_path(Some(path));
        Ok((
            document,
            loaded.warnings.iter().map(ToString::to_string).collect(),
        ))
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

    pub fn is_own_format(&self, path: &Path) -> bool {
        path.extension()
            .zip(self.extension())
            .is_some_and(|(given, own)| given.eq_ignore_ascii_case(own))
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

    pub async fn save_to(&self, path: PathBuf) -> Result<(), String> {
        let stack = self.stack();
        stack.end_typing();
        let (Some(puzzle), Some(frame)) = (stack.puzzle(), stack.frame_at(stack.depth())) else {
            return Ok(());
        };
        let target = path.clone();
        on_worker(move || {
            formats::save(&target, &puzzle)
                .map(drop)
                .map_err(|error| error.to_string())
        })
        .await?;
        // Editing went on meanwhile, so the saved frame need not be the current one.
        stack.set_saved_frame(Some(frame.id));
        self.set_path(Some(path));
        Ok(())
    }
}

async fn on_worker<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    gio::spawn_blocking(work)
        .await
        .unwrap_or_else(|_| Err(tr!("an internal error occurred")))
}
