//! The undo line as a list, newest first, in which each run of typing is folded into one row.
//!
//! Rows are found by searching, so that listing a long history does not read it.

use std::collections::BTreeMap;

use super::{Frame, PuzzleStack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Step,
    /// Stands for its newest frame.
    Fold,
    /// A step of the open fold above it.
    Inner,
}

/// At `start`, `removed` rows gave way to `added` ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    pub start: u32,
    pub removed: u32,
    pub added: u32,
}

#[derive(Default)]
pub(crate) struct Timeline {
    /// The head as the rows show it.
    head: Option<Frame>,
    /// The number of steps in each open fold.
    open: BTreeMap<u32, u32>,
}

impl Timeline {
    pub fn len(&self) -> u32 {
        self.rows_from(0)
    }

    /// The rows of a fold and of all newer ones.
    fn rows_from(&self, fold: u32) -> u32 {
        let folds = self.head.as_ref().map_or(0, |head| head.fold + 1);
        let inner: u32 = self.open.range(fold..).map(|(_, steps)| steps).sum();
        folds.saturating_sub(fold) + inner
    }

    /// Catches up with the stack. After a single push or amendment, only the top rows change.
    pub fn follow(&mut self, stack: &PuzzleStack) -> Option<Splice> {
        let head = stack.frame(stack.place().head)?;
        let first_changed = match &self.head {
            Some(known) if *known == head => return None,
            Some(known) if known.id == head.id => head.fold,
            Some(known) if known.id + 1 == head.id => stack.frame(head.older?)?.fold,
            _ => 0,
        };
        let removed = self.rows_from(first_changed);
        self.open.split_off(&first_changed);
        self.head = Some(head);
        Some(Splice {
            start: 0,
            removed,
            added: self.rows_from(first_changed),
        })
    }

    pub fn row(&self, stack: &PuzzleStack, index: u32) -> Option<(RowKind, Frame)> {
        let head = self.head.as_ref()?;
        let mut folds_above = index;
        for (&fold, &steps) in self.open.iter().rev() {
            let Some(inner) = folds_above.checked_sub(head.fold - fold + 1) else {
                break;
            };
            if inner < steps {
                let depth = last_of(stack, head, fold)?.depth.checked_sub(inner)?;
                return Some((RowKind::Inner, stack.frame_at(depth as usize)?));
            }
            folds_above -= steps;
        }
        let last = last_of(stack, head, head.fold.checked_sub(folds_above)?)?;
        Some(if last.fold_since == last.depth {
            (RowKind::Step, last)
        } else {
            (RowKind::Fold, last)
        })
    }

    pub fn is_open(&self, frame: &Frame) -> bool {
        self.open.contains_key(&frame.fold)
    }

    /// The row of a frame's fold.
    pub fn index_of(&self, frame: &Frame) -> u32 {
        self.rows_from(frame.fold + 1)
    }

    /// Opens or closes the fold that ends with `last`. Only the rows below its own are spliced.
    pub fn toggle(&mut self, last: &Frame) -> Splice {
        let steps = last.depth - last.fold_since + 1;
        let (removed, added) = match self.open.remove(&last.fold) {
            Some(shown) => (shown, 0),
            None => (0, *self.open.entry(last.fold).or_insert(steps)),
        };
        Splice {
            start: self.index_of(last) + 1,
            removed,
            added,
        }
    }
}

fn last_of(stack: &PuzzleStack, head: &Frame, fold: u32) -> Option<Frame> {
    // Every fold has at least one frame.
    let (mut low, mut high) = (fold, head.depth.checked_sub(head.fold - fold)?);
    while low < high {
        let middle = high - (high - low) / 2;
        if stack.frame_at(middle as usize)?.fold <= fold {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    stack.frame_at(low as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Crossword;
    use crate::stack::{ChangeType, StackType, Step};

    fn push(stack: &PuzzleStack, is_typing: bool) {
        let mut crossword = stack.puzzle().unwrap().into_crossword().unwrap();
        crossword.set_title(&stack.place().head.to_string());
        let step = Step::new(ChangeType::State, "");
        (stack.push_step(Step { is_typing, ..step }, crossword)).unwrap();
    }

    fn new_stack() -> PuzzleStack {
        PuzzleStack::new(StackType::Edit, Some(Crossword::sketch("..").into()))
    }

    /// The newest and oldest depth of each row.
    fn spans(timeline: &Timeline, stack: &PuzzleStack) -> Vec<(u32, u32)> {
        let span = |index| match timeline.row(stack, index).unwrap() {
            (RowKind::Fold, last) => (last.depth, last.fold_since),
            (_, frame) => (frame.depth, frame.depth),
        };
        assert_eq!(timeline.row(stack, timeline.len()), None);
        (0..timeline.len()).map(span).collect()
    }

    #[test]
    fn typing_folds_up_to_another_step_or_a_save() {
        let (stack, mut timeline) = (new_stack(), Timeline::default());
        for is_typing in [true, true, false, true, true] {
            push(&stack, is_typing);
        }
        stack.mark_saved();
        push(&stack, true);
        timeline.follow(&stack);
        let folded = [(6, 6), (5, 4), (3, 3), (2, 1), (0, 0)];
        assert_eq!(spans(&timeline, &stack), folded);

        timeline.toggle(&stack.frame_at(5).unwrap());
        let open = [(6, 6), (5, 4), (5, 5), (4, 4), (3, 3), (2, 1), (0, 0)];
        assert_eq!(spans(&timeline, &stack), open);
    }

    #[test]
    fn a_list_that_applies_the_splices_stays_true() {
        let mut rng = fastrand::Rng::with_seed(3);
        let (stack, mut timeline) = (new_stack(), Timeline::default());
        let mut list = Vec::new();
        for _ in 0..400 {
            let mut toggled = None;
            match rng.u32(..100) {
                0..10 => drop(stack.jump_to(stack.depth().saturating_sub(rng.usize(..5)))),
                10 => stack.forget_past(),
                11..35 => {
                    let row = timeline.row(&stack, rng.u32(..=timeline.len()));
                    if let Some((RowKind::Fold, last)) = row {
                        toggled = Some(timeline.toggle(&last));
                    }
                }
                roll => push(&stack, roll > 50),
            }
            let splice = toggled.or_else(|| timeline.follow(&stack));
            let rows = spans(&timeline, &stack);
            if let Some(splice) = splice {
                let start = splice.start as usize;
                let added = rows[start..][..splice.added as usize].iter().copied();
                list.splice(start..start + splice.removed as usize, added);
            }
            assert_eq!(list, rows);
        }
    }
}
