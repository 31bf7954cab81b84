//! Grids to start a new crossword from.
//!
//! In `data/templates.txt` a blank line parts the templates. Each is its tradition, then a line a
//! row: `#` a block, `.` an open cell, and `|`, `_` and `+` one with a bar to the right, below, or both.

use super::{
    CellKind, Convention, Crossword, CrosswordError, Kind, Layout, Parts, Square, Symmetry,
};
use crate::puzzle::{Grid, Size};

const TEMPLATES: &str = include_str!("../../../data/templates.txt");

/// An open grid with the habits of a tradition.
pub fn blank(convention: Convention, size: Size) -> Result<Crossword, CrosswordError> {
    start(convention, Grid::new(Crossword::check_size(size)?))
}

pub fn all() -> Vec<Crossword> {
    TEMPLATES.split("\n\n").filter_map(parse).collect()
}

fn parse(template: &str) -> Option<Crossword> {
    let mut lines = template.split_whitespace();
    let convention = match lines.next()? {
        "american" => Convention::American,
        "british" => Convention::British,
        "barred" => Convention::Barred,
        _ => return None,
    };
    let rows: Vec<_> = lines.map(str::as_bytes).collect();
    let squares = Grid::from_fn(Size::new(rows.len(), rows.first()?.len()), |pos| match rows
        [pos.row]
        .get(pos.col)
    {
        Some(b'#') => Square::of(CellKind::Block),
        sign => Square {
            bar_right: matches!(sign, Some(b'|' | b'+')),
            bar_below: matches!(sign, Some(b'_' | b'+')),
            ..Square::default()
        },
    });
    start(convention, squares).ok()
}

fn start(convention: Convention, squares: Grid<Square>) -> Result<Crossword, CrosswordError> {
    let mut crossword = Crossword::assemble(Parts::new(Layout::new(squares, None)))?;
    let symmetry = Symmetry::of(crossword.layout());

    crossword.edit_details(|details| {
        details.convention = Some(convention);
        details.symmetry = Some(symmetry);
        details.kind = convention.usual_kind();
        details.show_enumerations = details.kind == Kind::Cryptic;
    });
    Ok(crossword)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_is_read_and_symmetric() {
        let templates = all();
        assert_eq!(
            templates.len(),
            TEMPLATES
                .lines()
                .filter(|line| line.contains(char::is_alphabetic))
                .count()
        );
        assert!(
            templates
                .iter()
                .all(|template| template.symmetry() != Symmetry::None)
        );
    }
}
