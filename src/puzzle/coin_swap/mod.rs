//! Coin swap: two rows of coins change ends by sliding and jumping, never backwards.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::PuzzleId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Coin {
    /// Starts on the left and moves right.
    X,
    /// Starts on the right and moves left.
    O,
}

impl Coin {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }

    fn forward(self) -> isize {
        match self {
            Self::X => 1,
            Self::O => -1,
        }
    }
}

/// Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub coin: Coin,
    pub from: usize,
    pub to: usize,
}

impl Move {
    pub fn is_jump(self) -> bool {
        self.from.abs_diff(self.to) == 2
    }

    pub fn describe(self) -> String {
        let (coin, from, to) = (self.coin.symbol(), self.from + 1, self.to + 1);
        if self.is_jump() {
            tr!(
                "{coin} jumps from {from} to {to}",
                coin = coin,
                from = from,
                to = to
            )
        } else {
            tr!(
                "{coin} slides from {from} to {to}",
                coin = coin,
                from = from,
                to = to
            )
        }
    }
}

/// Why a coin cannot move, in the order in which the causes are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The source or the destination is not a position.
    #[error("{}", tr!("That position is off the board"))]
    OffBoard,
    /// The source holds no coin.
    #[error("{}", tr!("That square is empty, so there is no coin to move"))]
    EmptySource,
    /// The coin would go backwards, or nowhere.
    #[error("{}", tr!("Wrong direction: X moves only right, and O only left"))]
    WrongDirection,
    /// The destination holds a coin.
    #[error("{}", tr!("The destination is taken: a coin needs an empty square"))]
    Taken,
    /// The destination is more than two squares away.
    #[error("{}", tr!("Too far: a coin slides one square or jumps over one coin"))]
    TooFar,
    /// The coin would jump one of its own kind.
    #[error("{}", tr!("A coin can jump only over an opponent"))]
    NoOpponent,
}

/// What a stuck player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Play(Move),
    /// The game cannot be won until this many moves are undone.
    Undo(usize),
}

impl Hint {
    pub fn describe(self) -> String {
        match self {
            Self::Play(step) => tr!("Hint: {step}", step = step.describe()),
            Self::Undo(moves) => trn!(
                "There is no win from here: undo {n} move",
                "There is no win from here: undo {n} moves",
                moves
            ),
        }
    }
}

/// A game of coin swap: where the coins lie, and the moves that took them there.
///
/// ```
/// use puzzlestack::{CoinSwap, MoveError};
///
/// let start = CoinSwap::new(2).unwrap();
/// assert_eq!(start.play(1, 2).unwrap().to_string(), "X   X O O");
/// assert_eq!(start.play(0, 2), Err(MoveError::NoOpponent));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct CoinSwap {
    id: PuzzleId,
    squares: Arc<[Option<Coin>]>,
    moves: Arc<[Move]>,
}

impl CoinSwap {
    pub(crate) const PAIRS: RangeInclusive<usize> = 2..=8;

    /// The opening position with `pairs` coins a side, or `None` unless that is from 2 to 8.
    pub fn new(pairs: usize) -> Option<Self> {
        Self::PAIRS.contains(&pairs).then(|| Self::opening(pairs))
    }

    fn opening(pairs: usize) -> Self {
        let side = |coin| std::iter::repeat_n(Some(coin), pairs);
        Self {
            id: PuzzleId::fresh(),
            squares: side(Coin::X).chain([None]).chain(side(Coin::O)).collect(),
            moves: Arc::default(),
        }
    }

    pub(crate) fn id(&self) -> PuzzleId {
        self.id
    }

    pub(crate) fn with_id(&self, id: PuzzleId) -> Self {
        Self { id, ..self.clone() }
    }

    /// The number of coins a side.
    pub fn pairs(&self) -> usize {
        self.squares.len() / 2
    }

    pub(crate) fn squares(&self) -> &[Option<Coin>] {
        &self.squares
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every win takes exactly this many moves.
    pub(crate) fn moves_to_win(&self) -> usize {
        self.pairs() * (self.pairs() + 2)
    }

    pub(crate) fn restarted(&self) -> Self {
        Self::opening(self.pairs()).with_id(self.id)
    }

    /// The game after moving the coin at `from` to `to`. Positions count from 0.
    pub fn play(&self, from: usize, to: usize) -> Result<Self, MoveError> {
        let step = check(&self.squares, from, to)?;
        let mut squares = self.squares.to_vec();
        squares.swap(from, to);
        Ok(Self {
            id: self.id,
            squares: squares.into(),
            moves: self.moves.iter().copied().chain([step]).collect(),
        })
    }

    /// Moves the coin at `from` to the one empty square, which is the only place it could go.
    pub(crate) fn advance(&self, from: usize) -> Result<Self, MoveError> {
        self.play(from, gap(&self.squares))
    }

    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        legal_moves(&self.squares)
    }

    /// Whether the two sides have changed ends.
    pub fn is_won(&self) -> bool {
        is_won(&self.squares)
    }

    /// Whether no coin can move although the game is not won.
    pub fn is_dead_end(&self) -> bool {
        !self.is_won() && self.legal_moves().is_empty()
    }

    /// `None` once the game is won.
    pub(crate) fn hint(&self) -> Option<Hint> {
        if self.is_won() {
            return None;
        }
        let mut squares = self.squares.to_vec();
        let mut lost = HashSet::new();
        if let Some(step) = winning_move(&mut squares, &mut lost) {
            return Some(Hint::Play(step));
        }
        let undone = self.moves.iter().rev().position(|step| {
            squares.swap(step.from, step.to);
            winning_move(&mut squares, &mut lost).is_some()
        });
        undone.map(|index| Hint::Undo(index + 1))
    }
}

/// Two coins a side.
impl Default for CoinSwap {
    fn default() -> Self {
        Self::opening(*Self::PAIRS.start())
    }
}

/// Compares content, not identity.
impl PartialEq for CoinSwap {
    fn eq(&self, other: &Self) -> bool {
        self.squares == other.squares && self.moves == other.moves
    }
}

impl Eq for CoinSwap {}

/// The coins separated by spaces, as in `X X   O O`.
impl fmt::Display for CoinSwap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.squares.iter().map(|s| s.map_or(" ", Coin::symbol));
        f.write_str(&symbols.collect::<Vec<_>>().join(" "))
    }
}

fn check(squares: &[Option<Coin>], from: usize, to: usize) -> Result<Move, MoveError> {
    let (Some(source), Some(destination)) = (squares.get(from), squares.get(to)) else {
        return Err(MoveError::OffBoard);
    };
    let coin = source.ok_or(MoveError::EmptySource)?;
    match (to as isize - from as isize) * coin.forward() {
        ..=0 => Err(MoveError::WrongDirection),
        _ if destination.is_some() => Err(MoveError::Taken),
        3.. => Err(MoveError::TooFar),
        2 if squares[from.midpoint(to)] == Some(coin) => Err(MoveError::NoOpponent),
        _ => Ok(Move { coin, from, to }),
    }
}

fn gap(squares: &[Option<Coin>]) -> usize {
    squares.iter().take_while(|square| square.is_some()).count()
}

fn legal_moves(squares: &[Option<Coin>]) -> Vec<Move> {
    let to = gap(squares);
    (to.saturating_sub(2)..=to + 2)
        .filter_map(|from| check(squares, from, to).ok())
        .collect()
}

fn is_won(squares: &[Option<Coin>]) -> bool {
    let pairs = squares.len() / 2;
    squares[pairs].is_none() && squares[..pairs].iter().all(|&s| s == Some(Coin::O))
}

/// Coins never go back, so the search ends; `lost` keeps it to a few thousand positions.
fn winning_move(
    squares: &mut [Option<Coin>],
    lost: &mut HashSet<Vec<Option<Coin>>>,
) -> Option<Move> {
    if lost.contains(&*squares) {
        return None;
    }
    let found = legal_moves(squares).into_iter().find(|step| {
        squares.swap(step.from, step.to);
        let wins = is_won(squares) || winning_move(squares, lost).is_some();
        squares.swap(step.from, step.to);
        wins
    });
    if found.is_none() {
        lost.insert(squares.to_vec());
    }
    found
}

/// A saved game, before it is known to be whole.
#[derive(Deserialize)]
struct Stored {
    id: PuzzleId,
    squares: Arc<[Option<Coin>]>,
    moves: Arc<[Move]>,
}

impl TryFrom<Stored> for CoinSwap {
    type Error = String;

    fn try_from(Stored { id, squares, moves }: Stored) -> Result<Self, String> {
        let pairs = squares.len() / 2;
        let count = |kind| squares.iter().filter(|&&square| square == kind).count();
        let whole = Self::PAIRS.contains(&pairs)
            && [Some(Coin::X), Some(Coin::O), None].map(count) == [pairs, pairs, 1]
            && moves.iter().all(|m| m.from.max(m.to) < squares.len());
        whole
            .then_some(Self { id, squares, moves })
            .ok_or_else(|| tr!("the coins are not those of a game"))
    }
}
