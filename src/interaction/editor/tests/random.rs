//! Long runs of random edits.

use std::sync::Arc;

use super::*;
use crate::formats::{self, Format, Options};
use crate::puzzle::crossword::ClueId;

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
    match random.u8(..18) {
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
        14 | 15 => {
            let length = desk
                .view
                .entry(&desk.crossword)
                .map_or(0, |entry| entry.len);
            let letters: String = (1..length).map(|_| random.char('A'..='B')).collect();
            desk.run(Command::Phrase(format!("A {letters}")))
        }
        _ => desk.nudge([Arrow::Left, Arrow::Right, Arrow::Up, Arrow::Down][random.usize(..4)]),
    };
}

/// A file keeps no ids.
fn without_ids(crossword: &Crossword) -> Crossword {
    let mut parts = crossword.parts();
    let clues = Arc::make_mut(&mut parts.clues);
    for clue in clues.placed.iter_mut().chain(&mut clues.tray) {
        Arc::make_mut(clue).id = ClueId::default();
    }
    Crossword::from_parts(parts).unwrap()
}

#[test]
fn random_edits_lose_no_clue_and_are_saved_and_undone_exactly() {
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
        let puzzle = Puzzle::from(desk.crossword.clone());
        let file = formats::write(&puzzle, Format::Ipuz, Options::default()).unwrap();
        let reopened = formats::read(&file.bytes, "saved.ipuz").unwrap().puzzle;
        assert_eq!(
            without_ids(&reopened.into_crossword().unwrap()),
            without_ids(&desk.crossword),
            "seed {seed}"
        );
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
