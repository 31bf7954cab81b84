//! Choosing any set of cells in a grid that is not being edited.

use std::collections::BTreeSet;

use super::scene::Highlight;
use super::{Input, Key, Scene};
use crate::puzzle::grid::Rect;
use crate::puzzle::{Pos, Size};

#[derive(Clone, Debug, Default)]
pub struct Picker {
    cursor: Pos,
    /// The corner from which a drag or Shift extends, and the cells that were picked before it.
    anchor: Pos,
    earlier: BTreeSet<Pos>,
    pub cells: BTreeSet<Pos>,
}

impl Picker {
    pub fn new(cells: BTreeSet<Pos>) -> Self {
        let cursor = cells.first().copied().unwrap_or_default();
        Self {
            cursor,
            anchor: cursor,
            earlier: BTreeSet::new(),
            cells,
        }
    }

    pub fn apply(&mut self, input: &Input, size: Size) {
        match *input {
            Input::Click(pos, held) if held.shift => self.extend(pos),
            Input::Click(pos, held) => {
                if !held.control {
                    self.cells.clear();
                }
                self.toggle(pos);
            }
            Input::Drag(pos) => self.extend(pos),
            Input::Key(Key::Space, _) => self.toggle(size.clamp(self.cursor)),
            Input::Key(Key::Control('a'), _) => self.cells = size.positions().collect(),
            Input::Key(Key::Arrow(arrow), held) => {
                let pos = size.clamp(arrow.from(self.cursor).unwrap_or(self.cursor));
                if held.shift {
                    self.extend(pos);
                } else {
                    self.move_to(pos);
                }
            }
            _ => {}
        }
    }

    pub fn show(&self, scene: &mut Scene) {
        scene.cursor = Some(scene.size().clamp(self.cursor));
        scene.highlight(self.cells.iter().copied(), Highlight::Selected);
    }

    fn move_to(&mut self, pos: Pos) {
        (self.cursor, self.anchor) = (pos, pos);
        self.earlier.clone_from(&self.cells);
    }

    fn toggle(&mut self, pos: Pos) {
        if !self.cells.remove(&pos) {
            self.cells.insert(pos);
        }
        self.move_to(pos);
    }

    fn extend(&mut self, pos: Pos) {
        self.cursor = pos;
        self.cells.clone_from(&self.earlier);
        (self.cells).extend(Rect::between(self.anchor, pos).positions());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interaction::input::Arrow;
    use crate::interaction::input::Modifiers;

    fn picked(inputs: &[Input]) -> Vec<(usize, usize)> {
        let mut picker = Picker::default();
        for input in inputs {
            picker.apply(input, Size::new(2, 3));
        }
        picker.cells.iter().map(|pos| (pos.row, pos.col)).collect()
    }

    #[test]
    fn the_pointer_picks_rectangles_and_control_adds_to_them() {
        let click = |row, col, control| {
            let held = Modifiers {
                control,
                ..Modifiers::default()
            };
            Input::Click(Pos::new(row, col), held)
        };
        let drag = |row, col| Input::Drag(Pos::new(row, col));
        let inputs = [
            click(1, 1, false),
            click(0, 0, false),
            drag(0, 2),
            drag(0, 1),
            click(1, 2, true),
        ];
        assert_eq!(picked(&inputs), [(0, 0), (0, 1), (1, 2)]);
    }

    #[test]
    fn the_keyboard_picks_as_much() {
        let key = |key, shift| {
            let held = Modifiers {
                shift,
                ..Modifiers::default()
            };
            Input::Key(key, held)
        };
        let (right, down) = (Key::Arrow(Arrow::Right), Key::Arrow(Arrow::Down));
        let inputs = [
            key(Key::Space, false),
            key(right, false),
            key(right, false),
            key(down, true),
            key(down, true),
        ];
        assert_eq!(picked(&inputs), [(0, 0), (0, 2), (1, 2)]);
    }
}
