//! What an input does to a puzzle, and how a puzzle looks, with no toolkit involved.

pub mod board;
pub mod coins;
pub mod compare;
pub mod cursor;
pub mod editor;
pub mod input;
mod outcome;
pub mod picking;
pub mod player;
pub mod scene;
pub mod words;

pub use input::{Input, Key};
pub use outcome::Outcome;
pub use scene::Scene;
