//! A crossword as the simpler formats have it: the standard numbering, and at most one clue for each entry.

use std::collections::HashMap;
use std::sync::Arc;

use super::Fault;
use super::builder::Builder;
use crate::puzzle::crossword::{Clue, Colour, Entry, Row, Style};
use crate::puzzle::{Crossword, RichText};

pub struct Flat {
    pub crossword: Crossword,
    rows: HashMap<Entry, Row>,
}

impl Flat {
    pub fn with_bars(crossword: &Crossword) -> Result<Self, Fault> {
        Self::new(crossword, Builder::with_grid_of(crossword))
    }

    pub fn without_bars(crossword: &Crossword) -> Result<Self, Fault> {
        let mut builder = Builder::with_grid_of(crossword);
        for pos in crossword.size().positions() {
            builder.edit_square(pos, |square| {
                (square.bar_right, square.bar_below) = (false, false)
            });
        }
        Self::new(crossword, builder)
    }

    fn new(crossword: &Crossword, mut builder: Builder) -> Result<Self, Fault> {
        builder.number_as_standard();
        builder.details.show_enumerations = crossword.details().show_enumerations;
        let layout = builder.layout();
        let mut chosen: HashMap<Entry, &Arc<Clue>> = HashMap::new();
        let rank = |clue: &Clue| (!clue.text.is_empty(), clue.list.direction().is_some());
        for clue in &crossword.clues().placed {
            let first = clue
                .parts
                .first()
                .map(|part| layout.run_along(part.run.cells.clone()));
            if let Some(entry) = first.and_then(|run| layout.entry_of(&run))
                && chosen
                    .get(&entry)
                    .is_none_or(|other| rank(other) < rank(clue))
            {
                chosen.insert(entry, clue);
            }
        }
        for (entry, clue) in chosen {
            let mut clue = Clue::clone(clue);
            clue.list = entry.direction.into();
            clue.parts[0].run = entry.run();
            clue.own_label = None;
            builder.add_clue(clue)?;
        }
        // Assembling gives the cross-references their new numbers.
        let crossword = builder.assemble()?;
        let rows = crossword
            .listing()
            .into_iter()
            .flat_map(|section| section.rows);
        let rows = rows.filter_map(|row| Some((row.entry?, row))).collect();
        Ok(Self { crossword, rows })
    }

    pub fn clue(&self, entry: Entry) -> Option<&Clue> {
        self.rows.get(&entry)?.clue.as_deref()
    }

    /// What a solver reads: the clue with its enumeration, or "See 5 Across".
    pub fn text(&self, entry: Entry) -> RichText {
        let row = self.rows.get(&entry);
        row.map(|row| self.crossword.row_text(row))
            .unwrap_or_default()
    }
}

/// The background, unless it is the white that some programs give every cell.
pub fn tint(style: &Style) -> Option<Colour> {
    style
        .background
        .filter(|&colour| colour != Colour(255, 255, 255))
}

pub fn is_tinted(style: &Style) -> bool {
    style.shaded || tint(style).is_some()
}
