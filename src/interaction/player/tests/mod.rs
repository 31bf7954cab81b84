mod aids;
mod diagramless;
mod languages;
mod record;

use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::interaction::cursor::KeyRole;
use crate::interaction::input::Arrow;
use crate::interaction::input::{Input, Key, Modifiers};
use crate::interaction::scene::{Highlight, Ink};
use crate::puzzle::crossword::{Clue, Clues, ListName, Parts, Run};
use crate::puzzle::{Crossword, Direction, Pos};
use crate::stack::{PuzzleStack, StackType};

struct Solver {
    stack: PuzzleStack,
    session: Rc<Solve>,
}

impl std::ops::Deref for Solver {
    type Target = Solve;

    fn deref(&self) -> &Solve {
        &self.session
    }
}

impl Solver {
    fn of(crossword: Crossword) -> Self {
        let stack = PuzzleStack::new(StackType::Play, Some(crossword.into()));
        let session = Solve::new(&stack, Record::default()).unwrap();
        Self { stack, session }
    }

    fn with(self, change: impl FnOnce(&mut Habits)) -> Self {
        let mut habits = self.mode().habits.get();
        change(&mut habits);
        self.mode().habits.set(habits);
        self
    }

    /// Letters are typed; the rest stand for keys.
    fn press(&self, keys: &str) -> Reply {
        let mut reply = Reply::Nothing;
        for key in keys.chars() {
            let modifiers = Modifiers {
                shift: key == '⇤',
                ..Modifiers::default()
            };
            let named = match key {
                '⇥' | '⇤' => Some(Key::Tab),
                '⌫' => Some(Key::Backspace),
                '⌦' => Some(Key::Delete),
                ' ' => Some(Key::Space),
                '↵' => Some(Key::Enter),
                '↖' => Some(Key::Home),
                '↘' => Some(Key::End),
                '←' => Some(Key::Arrow(Arrow::Left)),
                '→' => Some(Key::Arrow(Arrow::Right)),
                '↑' => Some(Key::Arrow(Arrow::Up)),
                '↓' => Some(Key::Arrow(Arrow::Down)),
                _ => None,
            };
            let input = named.map_or(Input::Text(key.into()), |key| Input::Key(key, modifiers));
            reply = self.input(&input);
        }
        reply
    }

    fn click(&self, row: usize, col: usize) {
        self.input(&Input::Click(Pos::new(row, col), Modifiers::default()));
    }

    fn at(&self) -> (&str, usize, usize) {
        let pos = self.scene().cursor.unwrap();
        (self.line().unwrap().name.leak(), pos.row, pos.col)
    }

    fn shown(&self) -> String {
        let scene = self.scene();
        let cell = |(pos, cell): (Pos, &crate::interaction::scene::SceneCell)| {
            let gap = if pos.col == 0 { " " } else { "" };
            let text = Some(cell.text.as_str()).filter(|text| !text.is_empty());
            format!("{gap}{}", text.unwrap_or("."))
        };
        scene.cells().map(cell).collect::<String>().trim().into()
    }

    fn line_named(&self, name: &str) -> usize {
        let guide = self.guide();
        guide
            .lines()
            .iter()
            .position(|line| line.name == name)
            .unwrap()
    }

    fn role(&self, name: &str) -> Role {
        self.row_states()[self.line_named(name)].role
    }

    fn undo(&self) {
        assert!(self.stack.undo().unwrap());
    }
}

const SOLUTION: &str = "CAT⇥BED⇥A⇥E";

fn ring() -> Crossword {
    Crossword::sketch("CAT A#E BED").clued()
}

/// 1 Across runs on through 1 Down, and so passes through the corner twice.
fn linked() -> Crossword {
    let mut crossword = ring();
    crossword.link(crossword.named("1A"), crossword.named("1D"));
    crossword.write_clue("3A", "Not 2 Down");
    crossword
}

/// Rows, a band round the edge, and a centre; the columns are no words.
fn banded() -> Crossword {
    let crossword = Crossword::sketch("ABC DEF GHI");
    let edge = [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 2),
        (2, 2),
        (2, 1),
        (2, 0),
        (1, 0),
    ];
    let band = Run {
        direction: None,
        cells: edge.map(|(row, col)| Pos::new(row, col)).into(),
    };
    let row = |name| {
        Clue::new(
            ListName::Across,
            [crossword.named(name).run()],
            "Row".into(),
        )
    };
    let band = Clue::new(ListName::Other("Bands".into()), [band], "Band".into());
    let adrift = Clue::new(ListName::Other("Hints".into()), [], "No cells".into());
    let clues = Clues {
        placed: [row("1A"), row("4A"), row("5A"), band, adrift]
            .map(Into::into)
            .into(),
        ..Clues::default()
    };
    let clues = clues.into();
    Crossword::assemble(Parts {
        clues,
        ..crossword.parts()
    })
    .unwrap()
}

#[test]
fn a_definition_is_given_away_only_with_its_answer() {
    let mut crossword = ring();
    crossword.edit_clue_of(crossword.named("1A"), |clue| clue.toggle_definition(0..4));
    let solver = Solver::of(crossword);
    let is_revealed = |name| solver.row_states()[solver.line_named(name)].is_revealed;
    solver.press("c");
    assert!(!is_revealed("1 Across"));
    solver.run(Command::Reveal(Scope::Entry));
    assert!(is_revealed("1 Across") && !is_revealed("2 Down"));
    let line = solver.line().unwrap();
    assert!(line.defined.as_ref().unwrap().has_emphasis() && !line.text.has_emphasis());
}

#[test]
fn tab_passes_over_finished_answers_and_still_moves_in_a_full_grid() {
    let solver = Solver::of(ring());
    solver.press("cat⇥⇥");
    assert_eq!(solver.at(), ("1 Down", 1, 0));
    solver.press("⇥⇥");
    assert_eq!(solver.at(), ("3 Across", 2, 0));
    solver.press("bed⇥x⇥x");
    assert_eq!(solver.finish(), Finish::Wrong);
    solver.press("⇥");
    assert_eq!(solver.at(), ("1 Across", 0, 0));
    solver.press("⇤");
    assert_eq!(solver.at(), ("2 Down", 0, 2));
}

#[test]
fn erasing_keys() {
    let solver = Solver::of(ring());
    solver.press("cat⌫⌫");
    assert_eq!((solver.shown().as_str(), solver.at().2), ("C.. ... ...", 1));
    solver.press("at↖ ⌦");
    assert_eq!((solver.shown().as_str(), solver.at().2), ("..T ... ...", 1));
}

#[test]
fn undo_puts_the_cursor_where_the_letter_was_typed() {
    let solver = Solver::of(ring());
    solver.press("c⇥b⇥");
    solver.undo();
    assert_eq!(solver.at(), ("3 Across", 2, 0));
    assert_eq!(solver.shown(), "C.. ... ...");
}

#[test]
fn the_disputed_keys_follow_the_habits() {
    let solver = Solver::of(ring()).with(|habits| habits.skips_filled = true);
    solver.press("→a↖c");
    assert_eq!(solver.at().2, 2);
    solver.press("t↖x");
    assert_eq!(solver.at().2, 1, "a correction skips nothing");

    let solver = Solver::of(ring()).with(|habits| habits.entry_end = EntryEnd::NextEntry);
    solver.press("→at");
    assert_eq!(solver.at(), ("1 Across", 0, 0));
    solver.press("cat");
    assert_eq!(solver.at(), ("3 Across", 2, 0));

    let solver = Solver::of(ring()).with(|habits| habits.keys.space = KeyRole::Turn);
    solver.press(" ");
    assert_eq!(solver.at(), ("1 Down", 0, 0));
    solver.press("→");
    assert_eq!(solver.at(), ("1 Across", 0, 0));
    let solver = solver.with(|habits| habits.keys.arrows_turn_first = false);
    solver.press("↓");
    assert_eq!(solver.at(), ("1 Down", 1, 0));
}

#[test]
fn typing_runs_on_through_linked_entries() {
    let solver = Solver::of(linked());
    assert_eq!(solver.role("1 Down"), Role::Related);
    solver.press("catca");
    assert_eq!(solver.scene().direction, Some(Direction::Down));
    assert_eq!(solver.shown(), "CAT A.. ...");
    solver.press("⇥");
    assert_eq!(solver.role("2 Down"), Role::Related);
    let scene = solver.scene();
    assert_eq!(
        scene.cell(Pos::new(1, 2)).unwrap().highlight,
        Highlight::Related
    );
    solver.run(Command::GoTo(solver.line_named("1 Down")));
    assert_eq!(solver.at(), ("1/1 Across", 2, 0));
    assert_eq!(solver.role("3 Across"), Role::Crossing);
}

#[test]
fn a_winding_answer_is_typed_along_its_path() {
    let solver = Solver::of(banded());
    assert_eq!(solver.guide().headings(), ["Across", "Bands", "Hints"]);
    solver.press("↓");
    assert_eq!(solver.at(), ("4 Across", 1, 0));
    solver.click(0, 0);
    solver.click(0, 0);
    solver.press("abcfihgd");
    assert_eq!(solver.shown(), "ABC D.F GHI");
    assert_eq!(solver.press("⇥e"), Reply::Celebrate);
}

#[test]
fn tab_reaches_a_cell_that_is_in_no_entry() {
    let solver = Solver::of(Crossword::sketch("AB# ##C").clued());
    assert_eq!(solver.press("ab⇥c"), Reply::Celebrate);
}

#[test]
fn given_and_revealed_letters_cannot_be_changed() {
    let mut crossword = ring();
    crossword.edit_styles([Pos::new(0, 1)], |style| style.given = true);
    let solver = Solver::of(crossword);
    solver.run(Command::Reveal(Scope::Letter));
    solver.press("xyz⌫⌫⌫⌦");
    assert_eq!(solver.shown(), "CA. ... ...");
}

#[test]
fn pencil_is_inked_over_but_never_smudges_ink() {
    let solver = Solver::of(ring());
    let ink = |col| solver.scene().cell(Pos::new(0, col)).unwrap().ink;
    solver.press("c↖");
    solver.mode().pencil.set(true);
    solver.press("ca←");
    assert_eq!([ink(0), ink(1)], [Ink::Normal, Ink::Pencil]);
    solver.mode().pencil.set(false);
    solver.press("a");
    assert_eq!(ink(1), Ink::Normal);
}

#[test]
fn a_rebus_and_a_symbol_can_be_entered() {
    let mut crossword = Crossword::sketch("A+C");
    crossword.set_answer(Pos::new(0, 0), "MOON");
    let solver = Solver::of(crossword);
    solver.press("m←");
    let editing = Reply::EditInCell(Pos::new(0, 0), "M".into());
    assert_eq!(solver.run(Command::Rebus), editing);
    solver.input(&Input::Rebus(solver.view().unwrap().pos, "mo on".into()));
    assert_eq!(solver.press("?+c"), Reply::Celebrate);
    assert_eq!(solver.shown(), "MOON+C");
}

#[test]
fn a_puzzle_without_a_solution_cannot_be_checked() {
    let solver = Solver::of(Crossword::sketch("... .#. ..."));
    solver.press(SOLUTION);
    assert_eq!(solver.finish(), Finish::Unverified);
    let refusal = Reply::Say(help::HelpError::NoSolution.to_string());
    assert_eq!(solver.run(Command::Check(Scope::Grid)), refusal);
    assert_eq!(solver.run(Command::Reveal(Scope::Grid)), refusal);
}

#[test]
fn a_rebus_is_right_over_its_first_letter_only_in_a_file_with_none() {
    let enter = |crossword, text: &str| {
        let solver = Solver::of(crossword);
        solver.input(&Input::Rebus(Pos::new(0, 0), text.into()));
        solver.press("ts");
        solver.finish()
    };
    let mut crossword = Crossword::sketch("STS");
    assert_eq!(enter(crossword.clone(), "star"), Finish::Solved);
    assert_eq!(enter(crossword.clone(), "tsar"), Finish::Wrong);
    crossword.set_answer(Pos::new(0, 2), "SUN");
    assert_eq!(enter(crossword, "star"), Finish::Wrong);
}

#[test]
fn no_play_alters_the_puzzle_and_all_of_it_can_be_undone() {
    let mut random = fastrand::Rng::with_seed(7);
    let keys: Vec<_> = "abct.⇥⇤⌫⌦ ↵↖↘←→↑↓".chars().collect();
    let closed = Crossword::sketch("## ##");
    for start in [
        ring(),
        linked(),
        banded(),
        Crossword::sketch("A# _."),
        diagramless::steps(),
        closed,
    ] {
        let solver = Solver::of(start.clone());
        for _ in 0..600 {
            let scope = [Scope::Letter, Scope::Entry, Scope::Grid][random.usize(..3)];
            let commands = [
                Command::GoTo(random.usize(..8)),
                Command::Turn,
                Command::ShowDiagram,
                Command::Check(scope),
                Command::Reveal(scope),
                Command::ClearMistakes,
                Command::Rewind,
                Command::Restart,
                Command::BeginWhatIf,
                Command::DropWhatIf,
            ];
            match random.usize(..10) {
                0 | 1 => drop(solver.run(random.choice(commands).unwrap())),
                2 => solver.click(random.usize(..4), random.usize(..4)),
                3 => drop(solver.stack.undo()),
                _ => drop(solver.press(&random.choice(&keys).unwrap().to_string())),
            }
            assert!(solver.puzzle().differs_only_in_guesses(&start));
            let cursor = solver.scene().cursor;
            assert!(cursor.is_none_or(|pos| start.layout().is_open(pos) || solver.hides_diagram()));
        }
        solver.stack.jump_to(0).unwrap();
        assert_eq!(solver.puzzle(), start);
    }
}
