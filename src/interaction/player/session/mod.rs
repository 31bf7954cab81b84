//! One solver at one crossword: the rules, joined to a Play stack and a record.

mod commands;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use glib::prelude::*;

use super::Outcome;
use super::answers::{Answers, Finish, Solution};
use super::guide::{Guide, Line, Spot};
use super::keys::{Habits, Situation};
use super::record::{Attempt, Record};
use crate::interaction::{Input, Key};
use crate::puzzle::{Crossword, Pos, Puzzle};
use crate::stack::{DataKey, PuzzleStack, StackError, Step};
pub use commands::Command;

const CURSOR: DataKey<Spot> = DataKey::new("play-cursor");
/// Which of the record's attempts a frame belongs to, if not the first.
const ATTEMPT: DataKey<usize> = DataKey::new("play-attempt");

/// On a frame with a mistake, the depth of the last one without. It spares a rewind from reading
/// every frame between out of a saved history.
const LAST_CLEAN: DataKey<usize> = DataKey::new("play-last-clean");

/// What is left for the window to do, besides showing the new state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Nothing,
    Say(String),
    /// Let the solver type several letters into a cell, starting from these.
    EditInCell(Pos, String),
    /// The puzzle has just been solved.
    Celebrate,
}

/// Its state is in cells because the stack calls back into it during a push.
pub struct Session {
    stack: PuzzleStack,
    listener: RefCell<Option<glib::SignalHandlerId>>,
    guide: Guide,
    grid: RefCell<Crossword>,
    pub(super) answers: RefCell<Answers>,
    /// `None` in a grid with no open cell.
    pub(super) spot: Cell<Option<Spot>>,
    /// The grid as it was when a what-if began.
    pub(super) before_what_if: RefCell<Option<Crossword>>,
    record: RefCell<Record>,
    attempt: Cell<usize>,
    last_clean: Cell<Option<usize>>,
    pub pencil: Cell<bool>,
    pub habits: Cell<Habits>,
}

impl Session {
    /// `None` unless the stack holds a crossword. It hears of changes before any later listener.
    pub fn new(stack: &PuzzleStack, mut record: Record) -> Option<Rc<Self>> {
        let grid = stack.puzzle()?.into_crossword()?;
        let guide = Guide::new(&grid);
        let answers = Answers::of(record.unlock(&grid).unwrap_or_else(|| grid.clone()));
        let marked = record.what_if.and_then(|frame| stack.puzzle_of(frame));
        if record.attempts.is_empty() {
            record.attempts.push(Attempt::default());
        }
        let session = Rc::new(Self {
            stack: stack.clone(),
            listener: RefCell::default(),
            spot: Cell::new(guide.first()),
            guide,
            grid: RefCell::new(grid),
            answers: RefCell::new(answers),
            before_what_if: RefCell::new(marked.and_then(Puzzle::into_crossword)),
            record: RefCell::new(record),
            attempt: Cell::default(),
            last_clean: Cell::default(),
            pencil: Cell::default(),
            habits: Cell::default(),
        });
        session.follow_stack(false);
        let weak = Rc::downgrade(&session);
        let listener = stack.connect_changed(move |_, new_frame, _| {
            if let Some(session) = weak.upgrade() {
                session.follow_stack(new_frame);
            }
        });
        session.listener.replace(Some(listener));
        Some(session)
    }

    fn follow_stack(&self, new_frame: bool) {
        if let Some(grid) = self.stack.puzzle().and_then(Puzzle::into_crossword) {
            self.grid.replace(grid);
        }
        if new_frame {
            self.store_cursor();
            if self.attempt.get() > 0 {
                self.stack.set_data(&ATTEMPT, self.attempt.get());
            }
        } else {
            let stored = self.stack.data(&CURSOR);
            let restored = stored.and_then(|spot| self.guide.restored(spot));
            self.spot.set(restored.or(self.spot.get()));
            let last = self.record.borrow().attempts.len() - 1;
            let attempt = self.stack.data(&ATTEMPT).unwrap_or(0);
            self.attempt.set(attempt.min(last));
        }
        self.follow_mistakes(new_frame);
        // Read from the grid, so as to count what a file says was revealed in another program.
        let grid = self.grid();
        let revealed = grid
            .layout()
            .open_cells()
            .filter(|&pos| grid.guess(pos).revealed);
        self.note(|attempt| attempt.revealed.extend(revealed));
        if self.finish() == Finish::Solved {
            self.note(|attempt| attempt.is_solved = true);
            self.mark_what_if(false);
        }
    }

    fn follow_mistakes(&self, new_frame: bool) {
        if self.is_clean(&self.grid()) {
            let is_certain = self.solution() == Solution::Known;
            self.last_clean.set(is_certain.then(|| self.stack.depth()));
        } else if !new_frame {
            self.last_clean.set(self.stack.data(&LAST_CLEAN));
        } else if let Some(depth) = self.last_clean.get() {
            self.stack.set_data(&LAST_CLEAN, depth);
        }
    }

    fn is_clean(&self, grid: &Crossword) -> bool {
        self.answers.borrow().mistakes(grid).next().is_none()
    }

    pub fn guide(&self) -> &Guide {
        &self.guide
    }

    pub fn grid(&self) -> Crossword {
        self.grid.borrow().clone()
    }

    /// The clue that the cursor is on.
    pub fn line(&self) -> Option<&Line> {
        Some(self.guide.line(self.spot.get()?))
    }

    pub fn finish(&self) -> Finish {
        self.answers.borrow().finish(&self.grid.borrow())
    }

    pub fn solution(&self) -> Solution {
        self.answers.borrow().solution
    }

    pub fn record(&self) -> Record {
        self.record.borrow().clone()
    }

    pub fn attempt(&self) -> Attempt {
        self.record.borrow().attempts[self.attempt.get()].clone()
    }

    pub fn is_in_what_if(&self) -> bool {
        self.before_what_if.borrow().is_some()
    }

    /// Whether time still counts. A full grid that cannot be checked is as finished as it can be.
    pub fn is_timed(&self) -> bool {
        !self.attempt().is_solved && self.finish() != Finish::Unverified
    }

    pub fn spend(&self, time: Duration) {
        if self.is_timed() {
            self.note(|attempt| attempt.spend(time));
        }
    }

    /// Whether `key` opens a locked solution, which then stays open.
    pub fn unlock(&self, key: &str) -> bool {
        let Some(answers) = self.answers.borrow().unlocked(key) else {
            return false;
        };
        self.answers.replace(answers);
        self.record.borrow_mut().key = Some(key.to_owned());
        true
    }

    pub fn input(&self, input: &Input) -> Reply {
        if let Input::Key(Key::Insert | Key::Escape, _) = input {
            return self.run(Command::Rebus);
        }
        match self.judge(|situation| situation.input(input)) {
            None | Some(Outcome::Ignored) => Reply::Nothing,
            Some(Outcome::Moved(spot)) => self.move_to(Some(spot)),
            Some(Outcome::Edit { .. }) if self.finish() == Finish::Solved => already_solved(),
            Some(Outcome::Edit {
                crossword,
                spot,
                step,
            }) => {
                let is_letter = matches!(input, Input::Text(_) | Input::Rebus(..));
                let can_check = self.solution() == Solution::Known;
                if is_letter && can_check && self.habits.get().checks_as_typed {
                    self.note(|attempt| attempt.checked_as_typed = true);
                }
                self.push(step, crossword, Some(spot))
            }
        }
    }

    fn judge<T>(&self, rule: impl FnOnce(Situation) -> T) -> Option<T> {
        Some(rule(Situation {
            grid: &self.grid.borrow(),
            guide: &self.guide,
            answers: &self.answers.borrow(),
            habits: self.habits.get(),
            pencil: self.pencil.get(),
            spot: self.spot.get()?,
        }))
    }

    /// The cursor is kept on the current frame, for undo to return to and a restart to resume at.
    fn store_cursor(&self) {
        if let Some(spot) = self.spot.get() {
            self.stack.set_data(&CURSOR, spot);
        }
    }

    fn move_to(&self, spot: Option<Spot>) -> Reply {
        self.spot.set(spot.or(self.spot.get()));
        self.store_cursor();
        Reply::Nothing
    }

    fn push(&self, step: Step, grid: Crossword, then: Option<Spot>) -> Reply {
        let was_solved = self.finish() == Finish::Solved;
        self.store_cursor();
        self.spot.set(then.or(self.spot.get()));
        match self.stack.push_step(step, grid) {
            Ok(()) if !was_solved && self.finish() == Finish::Solved => Reply::Celebrate,
            Ok(()) => Reply::Nothing,
            Err(error) => error.into(),
        }
    }

    fn note(&self, change: impl FnOnce(&mut Attempt)) {
        let attempt = &mut self.record.borrow_mut().attempts[self.attempt.get()];
        if !attempt.is_solved {
            change(attempt);
        }
    }

    fn mark_what_if(&self, is_on: bool) {
        self.before_what_if.replace(is_on.then(|| self.grid()));
        self.record.borrow_mut().what_if = is_on.then(|| self.stack.place().current);
    }

    /// For a history of one frame. A what-if that began on a frame now forgotten is kept.
    pub fn follow_forgetting(&self) {
        let begins_here = self.before_what_if.borrow().as_ref() == Some(&self.grid());
        self.mark_what_if(begins_here);
    }

    /// The grid at a depth of the history, for a replay or a rewind.
    pub fn grid_at(&self, depth: usize) -> Option<Crossword> {
        self.stack.puzzle_at(depth)?.into_crossword()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(listener) = self.listener.take() {
            self.stack.disconnect(listener);
        }
    }
}

impl From<StackError> for Reply {
    fn from(error: StackError) -> Self {
        Self::Say(error.to_string())
    }
}

fn already_solved() -> Reply {
    Reply::Say(tr!("The puzzle is solved. Restart it to solve it again."))
}
