use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::puzzle::{Crossword, Pos};

const MARK: DataKey<u32> = DataKey::new("mark");
const EDITS: [ChangeType; 5] = [
    ChangeType::Puzzle,
    ChangeType::Grid,
    ChangeType::State,
    ChangeType::Metadata,
    ChangeType::Guess,
];
const STAGES: [Stage; 4] = [Stage::Grid, Stage::Clues, Stage::Style, Stage::Metadata];

fn blank() -> Crossword {
    Crossword::blank(2, 2).unwrap()
}

fn stack_of(stack_type: StackType) -> PuzzleStack {
    PuzzleStack::new(stack_type, Some(blank().into()))
}

fn edited(stack: &PuzzleStack, edit: impl FnOnce(&mut Crossword)) -> Puzzle {
    let mut crossword = stack.puzzle().unwrap().into_crossword().unwrap();
    edit(&mut crossword);
    crossword.into()
}

fn titled(stack: &PuzzleStack, title: &str) -> Puzzle {
    edited(stack, |crossword| crossword.set_title(title))
}

fn retitle(stack: &PuzzleStack, title: &str) {
    (stack.push_change(ChangeType::Metadata, titled(stack, title))).unwrap();
}

fn title(puzzle: Option<Puzzle>) -> String {
    puzzle.unwrap().into_crossword().unwrap().title()
}

#[derive(Clone)]
struct OracleFrame {
    puzzle: Puzzle,
    step: Step,
    mark: Option<u32>,
    is_saved: bool,
}

/// The plainest undo there is: the current frame is the top of `done`.
struct Oracle {
    done: Vec<OracleFrame>,
    undone: Vec<OracleFrame>,
    stage: Stage,
    abandoned: Vec<Puzzle>,
}

type Signal = (bool, ChangeType);

impl Oracle {
    fn top(&mut self) -> &mut OracleFrame {
        self.done.last_mut().unwrap()
    }

    fn flags(&mut self) -> [bool; 3] {
        let is_modified = !self.top().is_saved;
        [self.done.len() > 1, !self.undone.is_empty(), is_modified]
    }

    fn push(&mut self, step: Step, puzzle: Puzzle) -> Option<Signal> {
        if puzzle.id() != self.top().puzzle.id() {
            self.done.clear();
            self.abandoned.clear();
        } else if puzzle == self.top().puzzle {
            return None;
        } else if let Some(head) = self.undone.first() {
            self.abandoned.insert(0, head.puzzle.clone());
        }
        self.undone.clear();
        self.stage = step.stage;
        let signal = (true, step.change_type);
        self.done.push(OracleFrame {
            puzzle,
            step,
            mark: None,
            is_saved: false,
        });
        Some(signal)
    }

    fn jump(&mut self, depth: usize) -> Option<Signal> {
        if depth >= self.done.len() + self.undone.len() {
            return None;
        }
        let mut crossed = Vec::new();
        while self.done.len() != depth + 1 {
            let (from, to) = if self.done.len() > depth + 1 {
                (&mut self.done, &mut self.undone)
            } else {
                (&mut self.undone, &mut self.done)
            };
            let frame = from.pop().unwrap();
            crossed.push(frame.step.change_type);
            self.stage = frame.step.stage;
            to.push(frame);
        }
        crossed.dedup();
        match crossed[..] {
            [] => None,
            [shared] => Some((false, shared)),
            _ => Some((false, ChangeType::Puzzle)),
        }
    }
}

#[test]
fn the_stack_agrees_with_two_plain_stacks() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let stack = stack_of(StackType::Edit);
        let mut oracle = Oracle {
            done: vec![OracleFrame {
                puzzle: stack.puzzle().unwrap(),
                step: Step::start(),
                mark: None,
                is_saved: true,
            }],
            undone: Vec::new(),
            stage: Stage::Grid,
            abandoned: Vec::new(),
        };
        let signals = Rc::new(RefCell::new(Vec::new()));
        let notified = Rc::new(RefCell::new(Vec::new()));
        let (heard, noted) = (signals.clone(), notified.clone());
        stack.connect_changed(move |stack, new_frame, change_type| {
            (heard.borrow_mut()).push(((new_frame, change_type), stack.puzzle()));
        });
        stack.connect_notify_local(None, move |_, spec| noted.borrow_mut().push(spec.name()));

        for turn in 0..200 {
            let flags_before = oracle.flags();
            let depth = stack.depth();
            let mut jump = |depth, moved: Result<bool, _>| {
                let signal = oracle.jump(depth);
                assert_eq!(moved, Ok(signal.is_some()));
                signal
            };
            let expected = match rng.u32(..100) {
                0..20 => jump(depth.saturating_sub(1), stack.undo()),
                20..32 => jump(depth + 1, stack.redo()),
                32..40 => {
                    let target = rng.usize(..stack.head_depth() + 3);
                    jump(target, stack.jump_to(target))
                }
                40..50 => {
                    stack.set_data(&MARK, turn);
                    oracle.top().mark = Some(turn);
                    None
                }
                50..54 => {
                    stack.mark_saved();
                    let frames = oracle.done.iter_mut().chain(&mut oracle.undone);
                    frames.for_each(|frame| frame.is_saved = false);
                    oracle.top().is_saved = true;
                    None
                }
                roll => {
                    let (change_type, puzzle) = if roll == 99 {
                        (ChangeType::Puzzle, blank().into())
                    } else {
                        let kinds = 2 + seed as usize % 4;
                        let text = rng.u8(..6).to_string();
                        (EDITS[rng.usize(..kinds)], titled(&stack, &text))
                    };
                    let step = Step::new(change_type, turn.to_string());
                    let step = step.in_stage(rng.choice(STAGES).unwrap());
                    stack.push_step(step.clone(), puzzle.clone()).unwrap();
                    oracle.push(step, puzzle)
                }
            };

            let top = oracle.top().clone();
            let expected = expected.map(|signal| (signal, Some(top.puzzle.clone())));
            assert_eq!(signals.take(), Vec::from_iter(expected), "seed {seed}");
            let flags = oracle.flags();
            let names = ["can-undo", "can-redo", "modified"];
            let flipped = (0..3).filter(|&n| flags[n] != flags_before[n]);
            assert_eq!(notified.take(), Vec::from_iter(flipped.map(|n| names[n])));
            assert_eq!(names.map(|name| stack.property::<bool>(name)), flags);
            assert_eq!(stack.puzzle(), Some(top.puzzle));
            assert_eq!(stack.change_type(), top.step.change_type);
            assert_eq!(stack.stage(), oracle.stage);
            assert_eq!(stack.data(&MARK), top.mark);
            assert_eq!(stack.depth(), oracle.done.len() - 1);
            let label = |frame: &OracleFrame| frame.step.label.to_string();
            assert_eq!(stack.undo_label(), oracle.done[1..].last().map(label));
            assert_eq!(stack.redo_label(), oracle.undone.last().map(label));
            let versions = stack.versions().into_iter();
            let versions = versions.filter_map(|frame| stack.puzzle_of(frame.id));
            assert_eq!(Vec::from_iter(versions), oracle.abandoned);
        }
    }
}

#[test]
fn an_empty_stack_takes_only_a_puzzle() {
    for stack_type in [StackType::Edit, StackType::Play] {
        let stack = PuzzleStack::new(stack_type, None);
        for &change_type in &EDITS[1..] {
            let pushed = stack.push_change(change_type, blank());
            assert_eq!(pushed, Err(StackError::NoPuzzle));
        }
        assert_eq!((stack.undo(), stack.puzzle()), (Ok(false), None));

        stack.push_change(ChangeType::Puzzle, blank()).unwrap();
        assert!(stack.puzzle().is_some());
        assert!(!stack.can_undo() && !stack.is_modified());
    }
}

#[test]
fn a_play_stack_takes_only_guesses() {
    let stack = stack_of(StackType::Play);
    let guessed = edited(&stack, |grid| grid.set_guess_text(Pos::new(0, 0), "A"));
    let answered = edited(&stack, |grid| grid.set_answer(Pos::new(0, 0), "A"));
    for &change_type in &EDITS[..4] {
        let pushed = stack.push_change(change_type, guessed.clone());
        assert_eq!(pushed, Err(StackError::NotAGuess));
    }
    let pushed = stack.push_change(ChangeType::Guess, answered);
    assert_eq!(pushed, Err(StackError::NotAGuess));
    assert!(!stack.can_undo());

    stack.push_change(ChangeType::Guess, guessed).unwrap();
    assert!(stack.can_undo());
}

#[test]
fn an_edit_of_another_puzzle_is_refused() {
    let pushed = stack_of(StackType::Edit).push_change(ChangeType::State, blank());
    assert_eq!(pushed, Err(StackError::OtherPuzzle));
}

#[test]
fn a_handler_may_read_and_store_but_not_move() {
    let stack = stack_of(StackType::Edit);
    let outcomes = Rc::new(RefCell::new(Vec::new()));
    let seen = outcomes.clone();
    stack.connect_changed(move |stack, _, _| {
        stack.set_data(&MARK, 7);
        let echo = stack.push_change(ChangeType::Metadata, titled(stack, "echo"));
        (seen.borrow_mut()).extend([echo.err(), stack.undo().err(), stack.redo().err()]);
    });
    retitle(&stack, "one");
    stack.undo().unwrap();

    assert_eq!(outcomes.take(), [Some(StackError::Busy); 6]);
    assert!(stack.can_redo());
    assert_eq!(stack.data(&MARK), Some(7));
}

#[test]
fn a_key_of_another_type_finds_nothing() {
    let stack = stack_of(StackType::Edit);
    stack.set_data(&MARK, 7);
    assert_eq!(stack.data(&DataKey::<String>::new("mark")), None);
}

#[test]
fn a_run_of_typing_is_one_frame_until_something_ends_it() {
    let start = Instant::now();
    let depth_after = |interrupt: fn(&PuzzleStack), field: &str, pause: u64| {
        let stack = stack_of(StackType::Edit);
        let key = |field, text, milliseconds| {
            let at = start + Duration::from_millis(milliseconds);
            let step = Step::new(ChangeType::Metadata, text);
            (stack.push_typing_at(at, field, step, titled(&stack, text))).unwrap();
        };
        key("title", "a", 0);
        key("title", "ab", 1500);
        interrupt(&stack);
        key(field, "abc", 1500 + pause);
        assert_eq!(title(stack.puzzle()), "abc");
        assert_eq!(stack.undo_label().unwrap(), "abc");
        stack.depth()
    };
    assert_eq!(depth_after(|_| (), "title", 1999), 1);
    assert_eq!(depth_after(|_| (), "title", 2000), 2);
    assert_eq!(depth_after(|_| (), "author", 1), 2);
    assert_eq!(depth_after(PuzzleStack::end_typing, "title", 1), 2);
    assert_eq!(depth_after(PuzzleStack::mark_saved, "title", 1), 2);
    assert_eq!(depth_after(|stack| retitle(stack, "x"), "title", 1), 3);
    let undo_and_redo = |stack: &PuzzleStack| assert_eq!(stack.undo(), stack.redo());
    assert_eq!(depth_after(undo_and_redo, "title", 1), 2);
}

#[test]
fn restoring_a_version_is_a_step_of_its_own() {
    let stack = stack_of(StackType::Edit);
    retitle(&stack, "first");
    stack.undo().unwrap();
    retitle(&stack, "second");

    let version = stack.puzzle_of(stack.versions()[0].id).unwrap();
    stack.restore("Restored", version).unwrap();

    assert_eq!(title(stack.puzzle()), "first");
    stack.undo().unwrap();
    assert_eq!(title(stack.puzzle()), "second");
}

#[test]
fn only_a_few_undone_letters_are_a_minor_version() {
    let is_minor = |typed: &[bool]| {
        let stack = stack_of(StackType::Edit);
        for (turn, &is_typing) in typed.iter().enumerate() {
            let step = Step::new(ChangeType::State, "");
            let puzzle = titled(&stack, &turn.to_string());
            stack.push_step(Step { is_typing, ..step }, puzzle).unwrap();
        }
        stack.jump_to(0).unwrap();
        retitle(&stack, "instead");
        stack.is_minor_version(&stack.versions()[0])
    };
    assert!(is_minor(&[true; 3]));
    assert!(!is_minor(&[true; 4]));
    assert!(!is_minor(&[false, true]));
}

#[test]
fn a_name_makes_a_version_until_it_is_removed() {
    let stack = stack_of(StackType::Edit);
    stack.set_name(0, " Empty ");
    assert_eq!(stack.versions()[0].name.as_deref(), Some("Empty"));
    stack.set_name(0, " ");
    assert_eq!(stack.versions(), []);
}

#[test]
fn forgetting_keeps_only_the_present() {
    let stack = stack_of(StackType::Edit);
    retitle(&stack, "first");
    retitle(&stack, "second");
    stack.undo().unwrap();
    stack.set_data(&MARK, 3);

    stack.forget_past();

    assert!(!stack.can_undo() && !stack.can_redo() && stack.is_modified());
    assert_eq!(title(stack.puzzle()), "first");
    assert_eq!(stack.data(&MARK), Some(3));
}

#[test]
fn a_long_history_is_dropped_without_recursion() {
    let mut history = History::new(0, Step::start(), 0);
    let step = Step::new(ChangeType::State, "");
    for value in 1..=200_000 {
        history.push(value, step.clone(), 0);
    }
    history.go_to(3).unwrap();
    assert_eq!(*history.value(), 3);
}
