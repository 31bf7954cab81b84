//! What an input does to a puzzle, and how a puzzle looks, with no toolkit involved.

pub mod cursor;
pub mod input;
pub mod scene;

pub use input::{Input, Key, Modifiers};
pub use scene::Scene;
