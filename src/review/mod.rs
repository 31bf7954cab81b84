//! Grid and clue rules, and statistics.
