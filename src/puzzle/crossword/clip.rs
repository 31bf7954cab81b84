//! Cells lifted out of a grid, to be pasted or moved.

use std::collections::{BTreeMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::editing::edit_square;
use super::{CellKind, Crossword, Letter, Run, SharedStyle, Square, Symmetry};
use crate::puzzle::{Direction, Grid, Pos};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct ClipCell {
    kind: CellKind,
    letter: Letter,
    /// Text brings neither bars nor style, and leaves those in the grid alone.
    trimmings: Option<(Square, SharedStyle)>,
}

/// Positions count from the top left corner of what was copied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    cells: BTreeMap<Pos, ClipCell>,
}

impl Clip {
    /// A line a row: `#` a block, `_` a void, `.` or `?` an empty cell, and a rebus in square
    /// brackets. Cells from a spreadsheet are parted by tabs. Other punctuation is passed over.
    pub fn from_text(text: &str) -> Self {
        let lines = text
            .trim_matches(['\n', '\r'])
            .lines()
            .take(super::MAX_SIDE + 1);
        let cells = lines.enumerate().flat_map(|(row, line)| {
            let texts = if line.contains('\t') {
                line.split('\t').collect()
            } else {
                cell_texts(line)
            };
            let cells = texts
                .into_iter()
                .take(super::MAX_SIDE + 1)
                .map(ClipCell::from_text);
            cells
                .enumerate()
                .map(move |(col, cell)| (Pos::new(row, col), cell))
        });
        Self {
            cells: cells.collect(),
        }
    }

    pub fn to_text(&self) -> String {
        let mut lines: Vec<Vec<String>> = Vec::new();
        for (pos, cell) in &self.cells {
            lines.resize(pos.row + 1, Vec::new());
            lines[pos.row].resize(pos.col, ".".to_owned());
            let text = cell.letter.as_str();
            lines[pos.row].push(match cell.kind {
                CellKind::Block => "#".to_owned(),
                CellKind::Void => "_".to_owned(),
                CellKind::Open if text.is_empty() => ".".to_owned(),
                CellKind::Open
                    if cell.letter.is_rebus() || !text.starts_with(char::is_alphanumeric) =>
                {
                    format!("[{text}]")
                }
                CellKind::Open => text.to_owned(),
            });
        }
        lines
            .iter()
            .map(|line| line.concat())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// One row of plain text is a word, which is pasted the way the cursor runs.
    pub fn along(mut self, direction: Direction) -> Self {
        let is_word = self
            .cells
            .iter()
            .all(|(pos, cell)| pos.row == 0 && cell.trimmings.is_none());
        if is_word && direction == Direction::Down {
            self.cells = self
                .cells
                .into_iter()
                .map(|(pos, cell)| (pos.transposed(), cell))
                .collect();
        }
        self
    }

    /// Whether it is a straight line of open cells, which brings no shape of its own.
    pub fn is_a_word(&self) -> bool {
        let all = |holds: fn(&Pos) -> bool| self.cells.keys().all(holds);
        self.cells.len() > 1
            && (all(|pos| pos.row == 0) || all(|pos| pos.col == 0))
            && self.cells.values().all(|cell| cell.kind == CellKind::Open)
    }

    /// The cells that it would cover.
    pub fn targets(&self, origin: Pos) -> impl Iterator<Item = Pos> {
        self.cells
            .keys()
            .map(move |pos| Pos::new(origin.row + pos.row, origin.col + pos.col))
    }
}

fn cell_texts(mut line: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    while let Some(first) = line
        .graphemes(true)
        .next()
        .filter(|_| texts.len() <= super::MAX_SIDE)
    {
        if let Some((rebus, rest)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            texts.push(rebus);
            line = rest;
            continue;
        }
        if first.starts_with(|sign: char| sign.is_alphanumeric() || "#_.?".contains(sign)) {
            texts.push(first);
        }
        line = &line[first.len()..];
    }
    texts
}

impl ClipCell {
    fn from_text(text: &str) -> Self {
        match text.trim() {
            "#" => Self {
                kind: CellKind::Block,
                ..Self::default()
            },
            "_" => Self {
                kind: CellKind::Void,
                ..Self::default()
            },
            "." | "?" => Self::default(),
            text => Self {
                letter: Letter::new(text),
                ..Self::default()
            },
        }
    }
}

fn corner(cells: &[Pos]) -> Pos {
    let least = |side: fn(&Pos) -> usize| cells.iter().map(side).min().unwrap_or(0);
    Pos::new(least(|pos| pos.row), least(|pos| pos.col))
}

impl Crossword {
    pub(crate) fn copy(&self, cells: &[Pos]) -> Clip {
        let corner = corner(cells);
        let lift = |&pos: &Pos| {
            let square = self.layout.square(pos);
            let trimmings = Some((square, self.shared_style(pos)));
            let cell = ClipCell {
                kind: square.kind,
                letter: self.letter(pos).clone(),
                trimmings,
            };
            (Pos::new(pos.row - corner.row, pos.col - corner.col), cell)
        };
        Clip {
            cells: cells.iter().map(lift).collect(),
        }
    }

    /// The letters along these cells, as a word that can be pasted in either direction.
    pub(crate) fn copy_word(&self, cells: impl Iterator<Item = Pos>) -> Clip {
        let lift = |(col, pos)| {
            (
                Pos::new(0, col),
                ClipCell {
                    letter: self.letter(pos).clone(),
                    ..ClipCell::default()
                },
            )
        };
        Clip {
            cells: cells.enumerate().map(lift).collect(),
        }
    }

    /// What falls outside the grid is left out. Blocks and bars get their mirrors.
    pub(crate) fn paste(&mut self, clip: &Clip, origin: Pos, symmetry: Symmetry) {
        let placed: Vec<_> = clip
            .targets(origin)
            .zip(clip.cells.values().cloned())
            .collect();
        let squares = self.put(&placed, symmetry);
        self.set_squares(squares, Run::clone);
    }

    /// Moves cells with their styles and clues, leaving empty cells behind. `None` if they would leave the grid.
    /// With `word`, the cells are an entry: its ends are closed off where it lands, and other bars stay.
    pub(crate) fn move_cells(
        &mut self,
        cells: &[Pos],
        (rows, cols): (isize, isize),
        word: Option<Direction>,
        symmetry: Symmetry,
    ) -> Option<()> {
        let size = self.size();
        let to = |pos: Pos| pos.offset(rows, cols).filter(|&pos| size.contains(pos));
        let mut clip = self.copy(cells);
        let mut placed = BTreeMap::new();
        for &pos in cells {
            let left = if word.is_some() {
                self.layout.square(pos)
            } else {
                Square::default()
            };
            placed.insert(
                pos,
                ClipCell {
                    trimmings: Some((left, None)),
                    ..ClipCell::default()
                },
            );
        }
        let targets: Vec<_> = clip.targets(to(corner(cells))?).collect();
        for (&pos, cell) in targets.iter().zip(clip.cells.values_mut()) {
            if let (Some(direction), Some((square, _))) = (word, &mut cell.trimmings) {
                *square = self.layout.square(pos);
                *square.bar_mut(direction) = false;
            }
            placed.insert(Some(pos).filter(|&pos| size.contains(pos))?, cell.clone());
        }
        if let Some(direction) = word {
            self.close_ends(
                &mut placed,
                (*targets.first()?, *targets.last()?),
                direction,
            );
        }
        let squares = self.put(&placed.into_iter().collect::<Vec<_>>(), symmetry);
        let lifted: HashSet<_> = cells.iter().copied().collect();
        self.set_squares(squares, |run| {
            match run.cells.iter().all(|pos| lifted.contains(pos)) {
                true => Run {
                    direction: run.direction,
                    cells: run.cells.iter().filter_map(|&pos| to(pos)).collect(),
                },
                false => run.clone(),
            }
        });
        Some(())
    }

    fn close_ends(
        &self,
        placed: &mut BTreeMap<Pos, ClipCell>,
        (first, last): (Pos, Pos),
        direction: Direction,
    ) {
        let after = last.step(direction, 1);
        let barred = self.layout.has_bars();
        for (before_the_edge, outside) in [
            (first.back(direction), first.back(direction)),
            (Some(last), Some(after)),
        ] {
            let (Some(pos), Some(outside)) = (before_the_edge, outside) else {
                continue;
            };
            if !self.layout.is_open(outside) {
                continue;
            }
            if !barred {
                placed.insert(
                    outside,
                    ClipCell {
                        kind: CellKind::Block,
                        ..ClipCell::default()
                    },
                );
                continue;
            }
            let as_it_is = || {
                self.copy(&[pos])
                    .cells
                    .into_values()
                    .next()
                    .unwrap_or_default()
            };
            if let Some((square, _)) = &mut placed.entry(pos).or_insert_with(as_it_is).trimmings {
                *square.bar_mut(direction) = true;
            }
        }
    }

    /// Writes letters and styles, and gives the squares to set. A mirror never overrides what was put.
    fn put(&mut self, placed: &[(Pos, ClipCell)], symmetry: Symmetry) -> Grid<Square> {
        let size = self.size();
        let mut squares = self.layout.squares().clone();
        for (pos, cell) in placed {
            let old = self.layout.square(*pos);
            for image in symmetry
                .images(*pos, size)
                .into_iter()
                .filter(|_| cell.kind != old.kind)
            {
                edit_square(&mut squares, image, |square| square.kind = cell.kind);
            }
            let Some((new, _)) = cell.trimmings else {
                continue;
            };
            for direction in Direction::BOTH
                .into_iter()
                .filter(|&way| new.bar_after(way) != old.bar_after(way))
            {
                for (image, stopped) in symmetry.bar_images(*pos, direction, size) {
                    edit_square(&mut squares, image, |square| {
                        *square.bar_mut(stopped) = new.bar_after(direction)
                    });
                }
            }
        }
        for (pos, cell) in placed {
            self.letters.set(*pos, cell.letter.clone());
            edit_square(&mut squares, *pos, |square| square.kind = cell.kind);
            if let Some((_, style)) = &cell.trimmings {
                self.styles.set(*pos, style.clone());
            }
        }
        squares
    }
}
