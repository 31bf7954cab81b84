use super::*;

#[test]
fn a_reference_dies_with_its_entry() {
    let mut crossword = lattice();
    crossword.write_clue("1A", "Goes with 5-Across");
    crossword.write_clue("5A", "Pub game");
    assert!(british(&crossword, Rule::DeadReference).is_empty());
    let row = (0..5).map(|col| Pos::new(4, col));
    crossword.set_kind(row, CellKind::Block, Symmetry::None);
    assert_eq!(
        british(&crossword, Rule::DeadReference),
        ["The clue for 1 Across refers to an entry that is not in the grid: 5-Across"]
    );
    assert_eq!(
        british(&crossword, Rule::ClueInTray),
        ["The clue for DARTS waits in the tray: “Pub game”"]
    );
}

#[test]
fn enumerations_add_up() {
    let mut crossword = lattice();
    crossword.write_clue("1A", "Film (1999)");
    crossword.write_clue("1D", "Runs on (5,5)");
    crossword.write_clue("3D", "See 1 down");
    crossword.set_answer(Pos::new(2, 1), "AA");
    crossword.set_enumeration(crossword.named("4A"), "eaa gle");
    assert!(british(&crossword, Rule::Enumeration).is_empty());
    crossword.write_clue("5A", "Pub game (2,4)");
    crossword.set_enumeration(crossword.named("2D"), "a-b");
    assert_eq!(
        british(&crossword, Rule::Enumeration),
        [
            "5 Across has 5 cells, but its enumeration (2,4) adds up to 6",
            "2 Down has 5 cells, but its enumeration (1-1) adds up to 2"
        ]
    );
}

#[test]
fn a_clue_can_give_an_answer_away() {
    let mut crossword = lattice();
    crossword.write_clue("1A", "Hidden in cornbreads");
    crossword.write_clue("4A", "Bird that's eager");
    crossword.write_clue("5A", "Game with a dart");
    assert_eq!(
        british(&crossword, Rule::GivenAway),
        [
            "The clue for 4 Across contains EAGER, the answer to 2 Down",
            "The clue for 5 Across gives its answer away with “dart”"
        ]
    );
    let mut phrase = Crossword::sketch("ICEAGE");
    phrase.write_clue("1A", "The Ice Age, say");
    assert_eq!(british(&phrase, Rule::GivenAway).len(), 1);
}

#[test]
fn a_changed_answer_calls_for_another_look() {
    let mut crossword = lattice();
    crossword.write_clue("5A", "Pub game");
    crossword.set_answer(Pos::new(4, 1), "I");
    assert_eq!(
        british(&crossword, Rule::AnswerChanged),
        ["The clue for 5 Across was written for DARTS, and the answer is now DIRTS"]
    );
}

#[test]
fn an_unclosed_quotation_mark_gets_advice() {
    let mut crossword = lattice();
    crossword.write_clue("1A", "\"Our daily food (5)");
    let findings = found(&crossword, Convention::British, Rule::Unclosed);
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].severity(), Severity::Advice);
}

#[test]
fn bare_numbers_in_a_cryptic_are_followed_or_flagged() {
    let mut crossword = lattice();
    crossword.edit_details(|details| details.set_convention(Convention::British));
    crossword.write_clue("1A", "Like 4 and 50, or 5a and 2 Down (5)");
    let before = crossword.clone();
    crossword.transpose().unwrap();
    assert_eq!(
        crossword.clue_text("1D"),
        "Like 4 and 50, or 3d and 4 Across (5)"
    );
    assert_eq!(
        british(&crossword, Rule::StaleNumber),
        ["The clue for 1 Down says 4, and the entry that had this number is now 2 Down"]
    );

    let mut back = crossword.clone();
    back.transpose().unwrap();
    assert_eq!(back.clues(), before.clues());
    crossword.write_clue("1D", "Not like 4 and 50");
    assert_eq!(british(&crossword, Rule::StaleNumber).len(), 1);
    crossword.write_clue("1D", "Not like 2 and 50");
    assert_eq!(british(&crossword, Rule::StaleNumber), [""; 0]);
}

#[test]
fn a_cryptic_should_show_its_word_lengths_in_one_way_or_the_other() {
    let count = |crossword: &Crossword| british(crossword, Rule::HiddenLengths).len();
    let mut crossword = lattice();
    crossword.write_clue("1A", "Beard trimmed for money");
    assert_eq!(count(&crossword), 0);
    crossword.edit_details(|details| details.set_convention(Convention::British));
    let findings = found(&crossword, Convention::British, Rule::HiddenLengths);
    assert_eq!(findings[0].severity(), Severity::Advice);
    let mut shown = crossword.clone();
    shown.edit_details(|details| details.show_enumerations = true);
    crossword.write_clue("1A", "Beard trimmed for money (5)");
    assert_eq!((count(&shown), count(&crossword)), (0, 0));
}
