use super::*;

#[test]
fn undo_leaves_the_help_and_the_time_on_record() {
    let solver = Solver::of(ring());
    solver.run(Command::Check(Scope::Grid));
    assert!(solver.attempt().help_used().is_empty(), "nothing was told");
    solver.press("cx");
    solver.spend(Duration::from_secs(65));
    solver.run(Command::Check(Scope::Entry));
    assert!(solver.puzzle().guess(Pos::new(0, 1)).marked_wrong);
    solver.run(Command::ClearMistakes);
    assert_eq!(solver.shown(), "C.. ... ...");
    solver.run(Command::Reveal(Scope::Entry));
    assert!(!solver.puzzle().guess(Pos::new(0, 0)).revealed);
    solver.run(Command::Restart);
    solver.undo();
    assert_eq!(solver.shown(), "CAT ... ...");
    solver.stack.jump_to(0).unwrap();
    let attempt = solver.attempt();
    assert_eq!(attempt.help_used(), ["2 checks", "2 letters revealed"]);
    assert_eq!(clock_text(attempt.seconds()), "1:05");
}

#[test]
fn checking_as_you_type_marks_at_once_and_counts_as_help() {
    let solver = Solver::of(ring()).with(|habits| habits.checks_as_typed = true);
    solver.press("cx");
    let wrong = [0, 1].map(|col| solver.puzzle().guess(Pos::new(0, col)).marked_wrong);
    assert_eq!(wrong, [false, true]);
    assert_eq!(solver.attempt().help_used(), ["Checked while typing"]);
}

#[test]
fn rewinding_passes_over_a_corrected_slip() {
    let solver = Solver::of(ring());
    solver.press("cx⌫at⇥bud⇥a");
    solver.run(Command::Rewind);
    assert_eq!(solver.shown(), "CAT ... B..");
    assert_eq!(solver.at(), ("3 Across", 2, 1));
    assert!(solver.stack.can_redo());
    assert_eq!(solver.attempt().help_used(), ["1 rewind"]);

    solver.stack.redo().unwrap();
    solver.stack.forget_past();
    solver.press("d⇥a⇥e↑⌦e↑⌦e");
    solver.run(Command::Rewind);
    assert_eq!(solver.shown(), "CAT A.E BUD", "no step was without it");
}

#[test]
fn a_what_if_is_dropped_whole_even_after_reopening() {
    let mut solver = Solver::of(ring());
    solver.press("c");
    solver.run(Command::BeginWhatIf);
    solver.press("↖dog");
    solver.session = Solve::new(&solver.stack, solver.record()).unwrap();
    assert_eq!(solver.at(), ("1 Across", 0, 2));
    assert_eq!(
        solver.scene().cell(Pos::new(0, 0)).unwrap().ink,
        Ink::Preview
    );
    solver.run(Command::DropWhatIf);
    assert_eq!(solver.shown(), "C.. ... ...");
    solver.undo();
    solver.run(Command::BeginWhatIf);
    solver.press("t");
    solver.run(Command::KeepWhatIf);
    assert!(!solver.is_in_what_if());
    assert_eq!(solver.shown(), "DOT ... ...");
}

#[test]
fn a_dropped_what_if_keeps_what_was_revealed_and_a_rewind_past_it_ends_it() {
    let solver = Solver::of(ring());
    solver.run(Command::BeginWhatIf);
    solver.run(Command::Reveal(Scope::Entry));
    solver.press("⇥x");
    solver.run(Command::DropWhatIf);
    assert_eq!(solver.shown(), "CAT ... ...");
    solver.press("x");
    solver.run(Command::BeginWhatIf);
    solver.run(Command::Rewind);
    assert!(!solver.is_in_what_if());
}

#[test]
fn a_what_if_does_not_outlast_the_frame_that_it_began_on() {
    let mut solver = Solver::of(ring());
    solver.press("c");
    solver.run(Command::BeginWhatIf);
    solver.press("a");
    solver.stack.forget_past();
    solver.follow_forgetting();
    solver.press("↖dog");
    solver.session = Solve::new(&solver.stack, solver.record()).unwrap();
    assert!(!solver.is_in_what_if());
}

#[test]
fn a_solved_time_outlasts_undo_and_a_second_attempt() {
    let solver = Solver::of(ring());
    solver.spend(Duration::from_secs(30));
    assert_eq!(solver.press(SOLUTION), Reply::Celebrate);
    assert!(matches!(solver.press("x"), Reply::Say(_)));
    solver.undo();
    solver.spend(Duration::from_secs(5));
    solver.stack.redo().unwrap();
    solver.run(Command::Restart);
    solver.press("c");
    solver.spend(Duration::from_secs(2));
    assert_eq!(solver.attempt().seconds(), 2);
    solver.undo();
    solver.undo();
    assert_eq!(solver.finish(), Finish::Solved);
    assert_eq!(solver.attempt().seconds(), 30);
}

#[test]
fn a_replay_lights_up_each_step() {
    let solver = Solver::of(ring());
    solver.press(SOLUTION);
    let scene = solver.replay(2).unwrap().scene;
    let lit = |col| scene.cell(Pos::new(0, col)).unwrap().highlight == Highlight::Changed;
    assert_eq!([0, 1, 2].map(lit), [false, true, false]);
    assert_eq!(solver.stack.depth(), 8);
}

#[test]
fn a_replay_follows_the_clue_and_the_clock() {
    let solver = Solver::of(ring());
    for keys in ["↓c", "ab", "⇥⇥⇥⇥⇥"] {
        solver.spend(Duration::from_secs(10));
        solver.press(keys);
    }
    solver.run(Command::GoTo(solver.line_named("3 Across")));
    solver.press("e");
    let step = |depth| {
        let Replayed { line, seconds, .. } = solver.replay(depth).unwrap();
        (
            line.map(|(_, line)| line.name).unwrap_or_default(),
            seconds.unwrap(),
        )
    };
    let expected = [("", 0), ("1 Down", 10), ("1 Down", 20), ("3 Across", 30)];
    assert_eq!(
        [0, 1, 3, 4].map(step),
        expected.map(|(name, time)| (name.to_owned(), time))
    );
}

#[test]
fn a_revealed_grid_is_no_solve() {
    let solver = Solver::of(ring());
    solver.press("cat⇥bed⇥a");
    assert_eq!(solver.run(Command::Reveal(Scope::Grid)), Reply::Nothing);
    assert!(solver.attempt().is_revealed);
    solver.run(Command::Restart);
    solver.run(Command::Reveal(Scope::Letter));
    assert_eq!(solver.press(SOLUTION), Reply::Celebrate);
    assert!(!solver.attempt().is_revealed);

    let solver = Solver::of(ring());
    for _ in 0..4 {
        assert_eq!(solver.run(Command::Reveal(Scope::Entry)), Reply::Nothing);
        solver.press("⇥");
    }
    assert!(solver.attempt().is_solved && solver.attempt().is_revealed);
}

#[test]
fn a_record_with_a_revealed_diagram_is_read() {
    let stored = include_str!("../../../../tests/fixtures/solving-record-revealed.json");
    let record: Record = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&record).unwrap(), stored.trim());
    assert!(record.attempts[0].is_revealed);
    assert_eq!(record.attempts[0].help_used(), ["Diagram shown"]);
}

#[test]
fn a_record_of_the_first_format_is_read() {
    let stored = include_str!("../../../../tests/fixtures/solving-record-1.json");
    let record: Record = serde_json::from_str(stored).unwrap();
    let written = serde_json::to_string(&record).unwrap();
    assert_eq!(written, stored.trim());
    assert_eq!(record.attempts[0].seconds(), 65);
}
