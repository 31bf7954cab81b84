//! The cursor in a crossword, and the moves that the editor and the player share.

use serde::{Deserialize, Serialize};

use super::input::Arrow;
use crate::puzzle::crossword::{Entry, Layout};
use crate::puzzle::{Direction, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub pos: Pos,
    pub direction: Direction,
}

/// What Space or Enter does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyRole {
    /// Space erases and advances; Enter goes to the next entry.
    #[default]
    Usual,
    Turn,
}

/// The keys that people disagree about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyHabits {
    pub space: KeyRole,
    pub enter: KeyRole,
    /// An arrow across the current direction turns the cursor before it moves it.
    pub arrows_turn_first: bool,
}

impl Default for KeyHabits {
    fn default() -> Self {
        Self {
            space: KeyRole::Usual,
            enter: KeyRole::Usual,
            arrows_turn_first: true,
        }
    }
}

impl Cursor {
    /// On the first open cell, going Across if it can.
    pub fn first(layout: &Layout) -> Self {
        let pos = layout.open_cells().next().unwrap_or_default();
        let mut directions = Direction::BOTH.into_iter();
        let direction = directions.find(|&direction| layout.entry_at(pos, direction).is_some());
        Self {
            pos,
            direction: direction.unwrap_or_default(),
        }
    }

    pub fn at_start(entry: Entry) -> Self {
        Self {
            pos: entry.start,
            direction: entry.direction,
        }
    }

    pub fn at(self, pos: Pos) -> Self {
        Self { pos, ..self }
    }

    pub fn turned(self) -> Self {
        Self {
            direction: self.direction.turned(),
            ..self
        }
    }

    pub fn entry(self, layout: &Layout) -> Option<Entry> {
        layout.entry_at(self.pos, self.direction)
    }

    /// Turned, if the only entry through its cell runs the other way.
    pub fn along_an_entry(self, layout: &Layout) -> Self {
        let turn = self.entry(layout).is_none() && self.turned().entry(layout).is_some();
        if turn { self.turned() } else { self }
    }

    /// After a click: a click on the cursor's own cell turns it.
    pub fn clicked(self, pos: Pos, layout: &Layout) -> Self {
        if pos == self.pos {
            self.turned()
        } else {
            self.at(pos).along_an_entry(layout)
        }
    }

    /// After an arrow key. It comes to rest on the first cell that way for which `can_stop` holds.
    pub fn arrowed(
        self,
        arrow: Arrow,
        layout: &Layout,
        habits: KeyHabits,
        can_stop: impl Fn(Pos) -> bool,
    ) -> Self {
        let crosses = arrow.direction() != self.direction;
        if crosses && habits.arrows_turn_first && self.turned().entry(layout).is_some() {
            return self.turned();
        }
        let ahead = std::iter::successors(arrow.from(self.pos), |&pos| arrow.from(pos));
        let stop = ahead
            .take_while(|&pos| layout.size().contains(pos))
            .find(|&pos| can_stop(pos));
        let direction = if habits.arrows_turn_first {
            arrow.direction()
        } else {
            self.direction
        };
        stop.map_or(self, |pos| Self { pos, direction })
    }

    /// Every entry, from the one after the cursor's round to its own: Across entries, then Down.
    pub fn entries_onward(self, layout: &Layout, backwards: bool) -> Vec<Entry> {
        let start = self.entry(layout).map_or(self.pos, |entry| entry.start);
        let here = (self.direction, start);
        let mut entries = layout.entries().to_vec();
        let passed = entries.partition_point(|entry| {
            let key = (entry.direction, entry.start);
            key < here || key == here && !backwards
        });
        entries.rotate_left(passed);
        if backwards {
            entries.reverse();
        }
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Crossword;

    #[test]
    fn entries_wrap_from_across_to_down_and_back() {
        let crossword = Crossword::sketch("... .#. ...");
        let next = |name, backwards| {
            Cursor::at_start(crossword.named(name)).entries_onward(crossword.layout(), backwards)[0]
        };
        assert_eq!(next("3A", false), crossword.named("1D"));
        assert_eq!(next("2D", false), crossword.named("1A"));
        assert_eq!(next("1A", true), crossword.named("2D"));
    }

    #[test]
    fn an_arrow_across_the_direction_turns_first() {
        let crossword = Crossword::sketch("... .#. ...");
        let down = |cursor: Cursor| {
            cursor.arrowed(
                Arrow::Down,
                crossword.layout(),
                KeyHabits::default(),
                |_| true,
            )
        };
        let turned = down(Cursor::default());
        assert_eq!(turned, Cursor::default().turned());
        assert_eq!(down(turned).pos, Pos::new(1, 0));
    }
}
