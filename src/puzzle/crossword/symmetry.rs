//! The symmetries that blocks, voids and bars can keep.

use serde::{Deserialize, Serialize};

use super::Layout;
use crate::puzzle::{Direction, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Symmetry {
    None,
    HalfTurn,
    QuarterTurn,
    LeftRight,
    TopBottom,
    Diagonal,
}

impl Symmetry {
    pub const ALL: [Self; 6] = [
        Self::None,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::LeftRight,
        Self::TopBottom,
        Self::Diagonal,
    ];

    pub fn name(self) -> String {
        match self {
            Self::None => tr!("No Symmetry"),
            Self::HalfTurn => tr!("Half Turn"),
            Self::QuarterTurn => tr!("Quarter Turn"),
            Self::LeftRight => tr!("Left–Right Mirror"),
            Self::TopBottom => tr!("Top–Bottom Mirror"),
            Self::Diagonal => tr!("Diagonal"),
        }
    }

    /// The symmetry that a grid has, preferring the customary half turn.
    pub fn of(layout: &Layout) -> Self {
        let mut kept = Self::ALL[1..].iter().copied();
        let holds = |symmetry: &Self| {
            symmetry.fits(layout.size()) && symmetry.breaches(layout).next().is_none()
        };
        kept.find(holds).unwrap_or(Self::None)
    }

    pub fn fits(self, size: Size) -> bool {
        size.rows == size.cols || !matches!(self, Self::QuarterTurn | Self::Diagonal)
    }

    /// `pos` itself, then its mirror cells. A cell on an axis is repeated.
    pub fn images(self, pos: Pos, size: Size) -> Vec<Pos> {
        if !size.contains(pos) || !self.fits(size) {
            return vec![pos];
        }
        let (up, left) = (size.rows - 1 - pos.row, size.cols - 1 - pos.col);
        match self {
            Self::None => vec![pos],
            Self::HalfTurn => vec![pos, Pos::new(up, left)],
            Self::QuarterTurn => {
                vec![
                    pos,
                    Pos::new(pos.col, up),
                    Pos::new(up, left),
                    Pos::new(left, pos.row),
                ]
            }
            Self::LeftRight => vec![pos, Pos::new(pos.row, left)],
            Self::TopBottom => vec![pos, Pos::new(up, pos.col)],
            Self::Diagonal => vec![pos, pos.transposed()],
        }
    }

    /// The bar after `pos` and its mirrors, each as the cell before it and the direction it stops.
    pub fn bar_images(self, pos: Pos, direction: Direction, size: Size) -> Vec<(Pos, Direction)> {
        let beyond = pos.step(direction, 1);
        if !size.contains(beyond) {
            return Vec::new();
        }
        let sides = self
            .images(pos, size)
            .into_iter()
            .zip(self.images(beyond, size));
        sides
            .map(|(one, other)| {
                let stopped = if one.row == other.row {
                    Direction::Across
                } else {
                    Direction::Down
                };
                (one.min(other), stopped)
            })
            .collect()
    }

    /// The cells whose kind or bars differ from their mirror's.
    pub fn breaches(self, layout: &Layout) -> impl Iterator<Item = Pos> {
        let size = layout.size();
        let breaks = move |&pos: &Pos| {
            let square = layout.square(pos);
            let bar_differs = |direction| {
                square.bar_after(direction)
                    && (self.bar_images(pos, direction, size).into_iter())
                        .any(|(image, stopped)| !layout.square(image).bar_after(stopped))
            };
            self.images(pos, size)
                .into_iter()
                .any(|image| layout.square(image).kind != square.kind)
                || Direction::BOTH.into_iter().any(bar_differs)
        };
        size.positions().filter(breaks)
    }

    pub fn transposed(self) -> Self {
        match self {
            Self::LeftRight => Self::TopBottom,
            Self::TopBottom => Self::LeftRight,
            other => other,
        }
    }
}
