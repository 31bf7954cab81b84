//! The history and the `PuzzleStack` object over it.
