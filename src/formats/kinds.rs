//! The kinds of puzzle that come in crossword formats but are no crosswords.

use super::{Cause, Fault};

/// The refusal for a kind, if a file's name for it is one of these.
pub fn refused(name: &str) -> Option<Fault> {
    let kind = match name {
        "acrostic" => tr!("acrostic"),
        "sudoku" => tr!("sudoku"),
        "kakuro" => tr!("kakuro"),
        "wordsearch" | "word-search" => tr!("word search"),
        "coded" | "codeword" | "codewords" => tr!("coded puzzle"),
        "nonogram" => tr!("nonogram"),
        _ => return None,
    };
    Some(Cause::OtherKind(kind).into())
}
