//! Puzzle values and their rules.
