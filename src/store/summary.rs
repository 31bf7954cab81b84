//! What the library shows of a puzzle, small enough to list thousands.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};

use crate::puzzle::coin_swap::Coin;
use crate::puzzle::crossword::{CellKind, Field};
use crate::puzzle::grid::Rect;
use crate::puzzle::{CoinSwap, Crossword, Pos, Puzzle, WordBoard};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleKind {
    #[default]
    Crossword,
    WordBoard,
    CoinSwap,
}

/// One cell of a thumbnail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Void,
    Block,
    Empty,
    Filled,
    CoinX,
    CoinO,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub kind: PuzzleKind,
    pub title: String,
    pub author: String,
    /// The width of the thumbnail.
    pub columns: usize,
    /// A character a cell: `_` void, `#` block, `.` empty, `X` or `O` a coin, and `a`, `g` or `b`
    /// for one with an answer, a guess or both.
    cells: String,
    /// Words placed, or moves made.
    pub count: usize,
    pub is_won: bool,
}

impl Summary {
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Crossword(crossword) => Self::of_crossword(crossword),
            Puzzle::WordBoard(board) => Self::of_board(board),
            Puzzle::CoinSwap(game) => Self::of_coins(game),
        }
    }

    fn of_crossword(crossword: &Crossword) -> Self {
        let cell = |pos| {
            let has_answer = !crossword.letter(pos).is_empty();
            let has_guess = !crossword.guess(pos).letter.is_empty() || crossword.style(pos).given;
            match (crossword.layout().square(pos).kind, has_answer, has_guess) {
                (CellKind::Void, ..) => '_',
                (CellKind::Block, ..) => '#',
                (CellKind::Open, false, false) => '.',
                (CellKind::Open, true, false) => 'a',
                (CellKind::Open, false, true) => 'g',
                (CellKind::Open, true, true) => 'b',
            }
        };
        Self {
            kind: PuzzleKind::Crossword,
            title: crossword.title(),
            author: crossword.details().field(Field::Author).plain(),
            columns: crossword.cols(),
            cells: crossword.size().positions().map(cell).collect(),
            ..Self::default()
        }
    }

    /// Cropped to the words.
    fn of_board(board: &WordBoard) -> Self {
        let squares = board.squares();
        let (first, last) = squares.bounds().unwrap_or_default();
        let used = Rect::between(first, last);
        let cell = |pos: Pos| squares.letter(pos).map_or('_', |_| '.');
        Self {
            kind: PuzzleKind::WordBoard,
            title: board.title().to_owned(),
            columns: used.size.cols,
            cells: used.positions().map(cell).collect(),
            count: board.placed().count(),
            ..Self::default()
        }
    }

    fn of_coins(game: &CoinSwap) -> Self {
        let cell = |square: &_| match square {
            Some(Coin::X) => 'X',
            Some(Coin::O) => 'O',
            None => '.',
        };
        Self {
            kind: PuzzleKind::CoinSwap,
            columns: game.squares().len(),
            cells: game.squares().iter().map(cell).collect(),
            count: game.moves().len(),
            is_won: game.is_won(),
            ..Self::default()
        }
    }

    pub fn rows(&self) -> usize {
        self.cells.len().checked_div(self.columns).unwrap_or(0)
    }

    /// The cells in reading order, as a solver or else a constructor has filled them.
    pub fn marks(&self, is_play: bool) -> impl Iterator<Item = Mark> {
        self.cells.bytes().map(move |cell| match cell {
            b'_' => Mark::Void,
            b'#' => Mark::Block,
            b'X' => Mark::CoinX,
            b'O' => Mark::CoinO,
            b'b' => Mark::Filled,
            b'g' if is_play => Mark::Filled,
            b'a' if !is_play => Mark::Filled,
            _ => Mark::Empty,
        })
    }

    /// Rounded down, so that 100 means every cell.
    pub fn percent_filled(&self, is_play: bool) -> usize {
        let count = |kind| self.marks(is_play).filter(|&mark| mark == kind).count();
        let filled = count(Mark::Filled);
        (filled * 100)
            .checked_div(filled + count(Mark::Empty))
            .unwrap_or(0)
    }
}

impl ToSql for Summary {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let json = serde_json::to_string(self);
        (json.map(ToSqlOutput::from))
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl FromSql for Summary {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(|error| FromSqlError::Other(error.into()))
    }
}
