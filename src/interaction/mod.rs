//! What an input does to a puzzle, and how a puzzle looks, with no toolkit involved.
