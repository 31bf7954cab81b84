//! Reading and writing puzzle files.

pub mod board;
pub mod word_pairs;
