use super::*;
use crate::interaction::cursor::{Cursor, KeyHabits};
use crate::interaction::input::{Arrow, Input, Key, Modifiers};
use crate::puzzle::crossword::{CellKind, Symmetry};
use crate::puzzle::{Direction, Puzzle, Size};
use crate::stack::{PuzzleStack, StackType};

/// The editor without its window.
struct Desk {
    crossword: Crossword,
    view: View,
    moving: Option<Move>,
    stack: PuzzleStack,
}

impl Desk {
    fn new(crossword: Crossword) -> Self {
        let stack = PuzzleStack::new(StackType::Edit, Some(crossword.clone().into()));
        Self {
            view: Cursor::first(crossword.layout()).into(),
            crossword,
            moving: None,
            stack,
        }
    }

    /// Gives the reason for a refusal.
    fn act(&mut self, act: impl FnOnce(Editing, &mut Option<Move>) -> Outcome) -> Option<String> {
        match act(
            Editing {
                crossword: &self.crossword,
                view: &self.view,
            },
            &mut self.moving,
        ) {
            Outcome::View(view) => self.view = view,
            Outcome::Edit { puzzle, view, step } => {
                self.stack.push_step(step, puzzle.clone()).unwrap();
                (self.crossword, self.view) = (puzzle, view);
            }
            Outcome::Refused(reason) => return Some(reason),
            Outcome::Ignored | Outcome::Ask(_) => {}
        }
        None
    }

    fn input(&mut self, input: Input) -> Option<String> {
        self.act(|editing, _| editing.input(&input, KeyHabits::default()))
    }

    fn run(&mut self, command: Command) -> Option<String> {
        self.act(|editing, _| editing.run(command))
    }

    fn nudge(&mut self, arrow: Arrow) -> Option<String> {
        self.act(|editing, moving| editing.nudge(arrow, moving))
    }

    fn key(&mut self, key: Key) {
        self.input(Input::Key(key, Modifiers::default()));
    }

    fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.input(Input::Text(letter.into()));
        }
    }

    fn go(&mut self, name: &str) {
        self.view = Cursor::at_start(self.crossword.named(name)).into();
    }

    fn tray(&self) -> Vec<String> {
        self.crossword
            .clues()
            .tray
            .iter()
            .map(|clue| clue.text.plain())
            .collect()
    }

    fn is_flagged(&self, name: &str) -> bool {
        self.crossword
            .answer_changed(self.crossword.clue_of(self.crossword.named(name)).unwrap())
    }
}

fn desk(picture: &str) -> Desk {
    Desk::new(Crossword::sketch(picture))
}

fn lattice() -> Desk {
    Desk::new(Crossword::sketch("BREAD L#A#R EAGLE N#E#S DARTS").clued())
}

#[test]
fn letters_advance_and_backspace_steps_back() {
    let mut desk = desk(".... .... ....");
    desk.type_text("añж");
    assert_eq!(desk.crossword.picture(), "AÑЖ. .... ....");
    assert_eq!(desk.stack.undo_label().unwrap(), "Typed Ж at 1 Across");
    desk.key(Key::Backspace);
    assert_eq!(desk.crossword.picture(), "AÑ.. .... ....");
    desk.key(Key::Home);
    desk.key(Key::Space);
    assert_eq!(
        (desk.crossword.picture().as_str(), desk.view.cursor.pos),
        (".Ñ.. .... ....", Pos::new(0, 1))
    );
}

#[test]
fn each_symmetry_mirrors_a_block_in_one_step() {
    for (symmetry, picture) in [
        (Symmetry::None, ".#.. .... .... ...."),
        (Symmetry::HalfTurn, ".#.. .... .... ..#."),
        (Symmetry::QuarterTurn, ".#.. ...# #... ..#."),
        (Symmetry::LeftRight, ".##. .... .... ...."),
        (Symmetry::TopBottom, ".#.. .... .... .#.."),
        (Symmetry::Diagonal, ".#.. #... .... ...."),
    ] {
        let mut desk = desk(".... .... .... ....");
        desk.run(Command::SetSymmetry(symmetry));
        desk.key(Key::Arrow(Arrow::Right));
        let depth = desk.stack.depth();
        desk.type_text(".");
        assert_eq!(desk.crossword.picture(), picture);
        assert_eq!(
            (desk.stack.depth(), desk.stack.change_type()),
            (depth + 1, ChangeType::Grid)
        );
        desk.key(Key::Arrow(Arrow::Right));
        desk.type_text("|_");
        assert_eq!(symmetry.breaches(desk.crossword.layout()), []);
    }
}

#[test]
fn a_bar_splits_an_entry() {
    let mut desk = desk("..... .....");
    desk.key(Key::Arrow(Arrow::Right));
    desk.type_text("|");
    let across = desk
        .crossword
        .layout()
        .entries()
        .iter()
        .filter(|entry| entry.direction == Direction::Across);
    assert_eq!(
        across.map(|entry| entry.len).collect::<Vec<_>>(),
        [2, 3, 3, 2]
    );
}

#[test]
fn clearing_an_entry_spares_finished_crossings() {
    let mut desk = desk("BAT O.E W.D");
    desk.run(Command::Clear);
    assert_eq!(desk.crossword.picture(), "B.T O.E W.D");
}

#[test]
fn a_locked_entry_survives_everything_that_clears() {
    let mut desk = desk("BAT ORE WED");
    desk.run(Command::ToggleLock);
    assert_eq!(desk.run(Command::Clear).unwrap(), "1 Across is locked");
    assert!(desk.input(Input::Text("x".into())).is_some());
    assert!(desk.run(Command::DeleteLine(Direction::Across)).is_some());
    desk.go("5A");
    assert!(
        desk.input(Input::Text(".".into())).is_some(),
        "its mirror is locked"
    );
    desk.run(Command::SelectAll);
    desk.key(Key::Delete);
    assert_eq!(desk.crossword.picture(), "BAT ... ...");
}

#[test]
fn a_phrase_sets_letters_and_enumeration() {
    let mut desk = desk("....... .......");
    assert_eq!(
        desk.run(Command::Phrase("tea".into())).unwrap(),
        "That is 3 letters, but 1 Across takes 7"
    );
    desk.run(Command::Phrase("A go-cart".into()));
    assert_eq!(desk.crossword.picture(), "AGOCART .......");
    assert_eq!(
        desk.crossword
            .clue_of(desk.crossword.named("1A"))
            .unwrap()
            .enumeration,
        "1,2-4"
    );
}

#[test]
fn text_is_pasted_as_a_grid_a_word_or_a_table() {
    for (text, direction, picture) in [
        ("AB\r\n.[SUN]\r\n", Direction::Across, "AB. .SUN. ..."),
        ("o.k", Direction::Down, "O.. K.. ..."),
        ("a\t\tb\nc\td", Direction::Across, "A.B CD. ..."),
        ("A#", Direction::Across, "A#. ... .#."),
    ] {
        let mut desk = desk("... ... ...");
        desk.view.cursor.direction = direction;
        desk.act(|editing, _| editing.paste_text(text));
        assert_eq!(desk.crossword.picture(), picture);
    }
    assert!(
        desk("... ...")
            .act(|editing, _| editing.paste_text("LONGER"))
            .is_some()
    );
}

#[test]
fn a_clue_goes_with_a_word_that_is_cut_and_pasted() {
    let mut desk = desk("CAT ... ...");
    desk.crossword.write_clue("1A", "Mouser");
    desk.crossword.write_clue("4A", "Chaser of 1-Across");
    let clip = Editing {
        crossword: &desk.crossword,
        view: &desk.view,
    }
    .copy();
    assert_eq!(clip.to_text(), "CAT");
    desk.run(Command::Cut);
    desk.go("3D");
    desk.run(Command::Paste(clip));
    assert_eq!(desk.crossword.clue_text("3D"), "Mouser");
    assert_eq!(desk.crossword.clue_text("4A"), "Chaser of 3-Down");
}

#[test]
fn a_moved_entry_takes_its_clue_and_spares_what_it_passes() {
    let mut desk = desk("C.T# DOGS .... #...");
    desk.run(Command::SetSymmetry(Symmetry::None));
    desk.crossword.write_clue("1A", "Unfinished");
    desk.nudge(Arrow::Down);
    desk.nudge(Arrow::Down);
    assert_eq!(desk.crossword.picture(), "...# DOGS C.T# #...");
    assert_eq!(desk.crossword.clue_text("5A"), "Unfinished");
    assert!(desk.nudge(Arrow::Left).is_some());
}

#[test]
fn clues_and_references_follow_a_transposition_and_a_new_row() {
    let mut desk = lattice();
    desk.crossword.write_clue("1D", "See 4-Across or 3 down");
    desk.run(Command::Transpose);
    assert_eq!(desk.crossword.clue_text("1A"), "See 2-Down or 5 across");
    assert_eq!(desk.crossword.clue_text("2D"), "Clue for EAGLE");
    assert!(!desk.is_flagged("2D"));

    desk.view = View::default();
    desk.run(Command::InsertLine {
        line: Direction::Across,
        after: false,
    });
    assert_eq!(desk.crossword.clue_text("6A"), "See 3-Down or 8 across");
    assert!(desk.is_flagged("3D") && !desk.is_flagged("6A"));
    assert_eq!(desk.tray(), [""; 0]);
}

#[test]
fn a_clue_waits_in_the_tray_until_its_answer_returns() {
    let mut desk = lattice();
    desk.run(Command::Resize(Size::new(4, 5)));
    assert_eq!(desk.tray(), ["Clue for DARTS"]);
    desk.run(Command::Resize(Size::new(5, 5)));
    desk.go("5A");
    desk.type_text("darts");
    assert_eq!(
        (desk.crossword.clue_text("5A").as_str(), desk.tray().len()),
        ("Clue for DARTS", 0)
    );
    assert!(!desk.is_flagged("1D"));
}

#[test]
fn a_changed_answer_flags_its_clue_until_it_is_confirmed() {
    let mut desk = lattice();
    desk.type_text("t");
    assert!(desk.is_flagged("1A") && desk.is_flagged("1D") && !desk.is_flagged("4A"));
    let id = desk
        .crossword
        .clue_of(desk.crossword.named("1A"))
        .unwrap()
        .id;
    desk.crossword.confirm_clue(id);
    assert!(!desk.is_flagged("1A"));
}

#[test]
fn a_reference_to_a_vanished_entry_is_dead_until_it_returns() {
    let mut desk = lattice();
    desk.crossword.write_clue("1A", "See 4-Across");
    let target = |desk: &Desk| {
        let clue = desk.crossword.clue_of(desk.crossword.named("1A")).unwrap();
        clue.cross_references(desk.crossword.layout())[0].entry
    };
    desk.view.cursor.pos = Pos::new(2, 1);
    desk.type_text(".");
    assert_eq!(target(&desk), None);
    desk.type_text(".");
    assert_eq!(target(&desk), Some(desk.crossword.named("4A")));
}

#[test]
fn linking_shelves_the_later_clue_and_unlinking_brings_it_back() {
    let mut crossword = lattice().crossword;
    let (first, later) = (crossword.named("1A"), crossword.named("3D"));
    crossword.link(first, later);
    let clue = crossword.clue_covering(later).unwrap().clone();
    assert_eq!(
        (crossword.clue_label(&clue), crossword.enumeration(&clue)),
        ("1/3".into(), "5,5".into())
    );
    assert_eq!(crossword.clues().tray.len(), 1);
    crossword.unlink(clue.id);
    assert_eq!(crossword.clue_text("3D"), "Clue for DRESS");
}

fn random_edit(desk: &mut Desk, random: &mut fastrand::Rng) {
    let size = desk.crossword.size();
    let mut pos = || Pos::new(random.usize(..size.rows), random.usize(..size.cols));
    let (pos, corner) = (pos(), pos());
    let direction = Direction::BOTH[random.usize(..2)];
    desk.view = View {
        anchor: (random.u8(..5) == 0).then_some(corner),
        ..Cursor { pos, direction }.into()
    };
    let clip = desk.crossword.copy(
        &crate::puzzle::grid::Rect::between(pos, corner)
            .positions()
            .collect::<Vec<_>>(),
    );
    match random.u8(..16) {
        0..=2 => desk.input(Input::Text(random.char('A'..='C').into())),
        3 | 4 => desk.run(Command::Toggle(CellKind::Block)),
        5 => desk.run(Command::ToggleBar(direction)),
        6 => desk.run(Command::Toggle(CellKind::Void)),
        7 => desk.run(Command::Resize(Size::new(
            random.usize(2..8),
            random.usize(2..8),
        ))),
        8 => desk.run(Command::InsertLine {
            line: direction,
            after: random.bool(),
        }),
        9 => desk.run(Command::DeleteLine(direction)),
        10 => desk.run(Command::Transpose),
        11 => {
            desk.run([Command::Cut, Command::Clear, Command::ToggleLock][random.usize(..3)].clone())
        }
        12 => desk.run(Command::Paste(clip)),
        13 => desk.run(Command::SetSymmetry(Symmetry::ALL[random.usize(..6)])),
        _ => desk.nudge([Arrow::Left, Arrow::Right, Arrow::Up, Arrow::Down][random.usize(..4)]),
    };
}

#[test]
fn random_edits_lose_no_clue_and_undo_exactly() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut desk = Desk::new(Crossword::sketch("ABCAB B#A#C CABCA A#C#B BCABC").clued());
        let texts = |crossword: &Crossword| {
            let written = crossword.clues().all().filter(|clue| clue.is_written());
            let mut texts: Vec<_> = written.map(|clue| clue.text.plain()).collect();
            texts.sort();
            texts
        };
        let mut expected = texts(&desk.crossword);
        let mut past = vec![desk.crossword.clone()];
        for step in 0..60 {
            random_edit(&mut desk, &mut random);
            if desk.stack.depth() == past.len() {
                past.push(desk.crossword.clone());
            }
            let unclued = desk
                .view
                .entry(&desk.crossword)
                .filter(|&entry| desk.crossword.clue_covering(entry).is_none());
            if let Some(entry) = unclued {
                let (text, other) = (
                    format!("Written at step {step}"),
                    random.choice(desk.crossword.layout().entries()).copied(),
                );
                let other = other.filter(|_| random.u8(..4) == 0);
                desk.act(|editing, _| {
                    editing.edit(String::new(), editing.view.clone(), |crossword| {
                        crossword.edit_clue_of(entry, |clue| clue.text = text.as_str().into());
                        other
                            .into_iter()
                            .for_each(|other| crossword.link(entry, other));
                    })
                });
                past.push(desk.crossword.clone());
                expected.push(text);
                expected.sort();
            }
            assert_eq!(texts(&desk.crossword), expected, "seed {seed}, step {step}");
            let placed = &desk.crossword.clues().placed;
            let starts: std::collections::HashSet<_> = placed
                .iter()
                .map(|clue| desk.crossword.first_entry(clue).unwrap())
                .collect();
            assert_eq!(starts.len(), placed.len(), "seed {seed}, step {step}");
        }
        for earlier in past.into_iter().rev() {
            assert_eq!(
                desk.stack.puzzle(),
                Some(Puzzle::from(earlier)),
                "seed {seed}"
            );
            desk.stack.undo().unwrap();
        }
        assert!(!desk.stack.can_undo());
    }
}
