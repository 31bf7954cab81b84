use std::collections::HashSet;

use super::*;
use crate::puzzle::crossword::{CellKind, ListName, Symmetry};
use crate::puzzle::{Direction, Pos};

fn found(crossword: &Crossword, convention: Convention, rule: Rule) -> Vec<Finding> {
    let mut findings = Review::by_rules(crossword, convention).findings;
    findings.retain(|finding| finding.rule == rule);
    findings
}

fn messages(crossword: &Crossword, convention: Convention, rule: Rule) -> Vec<String> {
    let findings = found(crossword, convention, rule).into_iter();
    findings.map(|finding| finding.message).collect()
}

fn lattice() -> Crossword {
    Crossword::sketch("BREAD L#A#R EAGLE N#E#S DARTS")
}

fn british(crossword: &Crossword, rule: Rule) -> Vec<String> {
    messages(crossword, Convention::British, rule)
}

#[test]
fn a_sound_finished_puzzle_has_no_findings() {
    let mut crossword = lattice();
    for name in ["1A", "4A", "5A", "1D", "2D", "3D"] {
        crossword.write_clue(name, "Something apt (5)");
    }
    let review = Review::of(&crossword);
    assert_eq!(review.findings, []);
    assert_eq!(review.summary(), "6 words · 4 blocks · no warnings");
}

#[test]
fn a_blank_grid_has_only_work_to_do() {
    let review = Review::of(&Crossword::blank(5, 5).unwrap());
    let messages: Vec<_> = review.findings.iter().map(|f| &f.message).collect();
    assert_eq!(
        messages,
        ["25 cells are empty", "10 clues are still to be written"]
    );
    assert_eq!(review.count(Severity::ToDo), 2);
}

#[test]
fn no_template_gets_a_warning() {
    for template in crate::puzzle::crossword::templates::all() {
        let mut findings = Review::of(&template).findings;
        findings.retain(|finding| finding.severity() != Severity::ToDo);
        assert_eq!(findings, [], "{}", template.picture());
    }
}

#[test]
fn the_smaller_part_is_the_one_cut_off() {
    let walled = Crossword::sketch(".#... .#... .#...");
    let findings = found(&walled, Convention::FreeForm, Rule::Connected);
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].cells, [0, 1, 2].map(|row| Pos::new(row, 0)));

    let mut barred = Crossword::blank(2, 4).unwrap();
    let wall = [Pos::new(0, 1), Pos::new(1, 1)];
    barred.set_bars(wall, Direction::Across, true, Symmetry::None);
    assert_eq!(found(&barred, Convention::Barred, Rule::Connected).len(), 1);
}

#[test]
fn any_symmetry_will_do() {
    let breaches = |picture| {
        let findings = found(
            &Crossword::sketch(picture),
            Convention::American,
            Rule::Symmetric,
        );
        findings.first().map(|finding| finding.cells.clone())
    };
    for picture in [
        "#... .... ...#",
        "#..# .... ....",
        "#.. ... ...",
        "..# ... ...",
    ] {
        assert_eq!(breaches(picture), None, "{picture}");
    }
    assert_eq!(
        breaches("##... ..... ..... ....#"),
        Some(vec![Pos::new(0, 1), Pos::new(3, 3)])
    );
}

#[test]
fn american_grids_are_fully_checked_with_no_short_entries() {
    let american = |crossword, rule| messages(&crossword, Convention::American, rule);
    assert_eq!(
        american(lattice(), Rule::Unchecked)[0],
        "1 Across has 2 unchecked cells"
    );
    assert_eq!(
        american(Crossword::sketch("#.. ... ..."), Rule::ShortEntry),
        [
            "1 Across is shorter than three letters",
            "3 Down is shorter than three letters"
        ]
    );
}

#[test]
fn the_word_limit_depends_on_the_size() {
    for (side, most) in [(15, 78), (21, 140)] {
        let mut crossword = Crossword::blank(side, side).unwrap();
        for pos in crossword.size().positions() {
            if pos.col % 2 == 1 && pos.col + 2 < side {
                crossword.set_bars([pos], Direction::Across, true, Symmetry::None);
                let over = crossword.layout().entries().len() > most;
                let findings = found(&crossword, Convention::American, Rule::WordCount);
                assert_eq!(findings.len(), usize::from(over));
            }
        }
        assert!(crossword.layout().entries().len() > most);
    }
}

/// One entry along the top, checked wherever `below` is open.
fn checked_by(below: &str) -> Crossword {
    Crossword::sketch(&format!("{} {below}", ".".repeat(below.len())))
}

fn top_entry_breaks(below: &str, convention: Convention, rule: Rule) -> bool {
    let findings = found(&checked_by(below), convention, rule);
    (findings.iter()).any(|finding| finding.message.starts_with("1 Across"))
}

#[test]
fn british_entries_are_about_half_checked() {
    let breaks = |below, rule| top_entry_breaks(below, Convention::British, rule);
    assert!(!breaks("#.#.#", Rule::Unchecked));
    assert!(breaks("#.##.#", Rule::Unchecked));
    assert!(!breaks(".##.#.", Rule::UncheckedRun));
    assert!(breaks("..###..", Rule::UncheckedRun));
}

#[test]
fn barred_entries_follow_the_table() {
    let table = [0, 1, 1, 2, 2, 3, 3, 4, 4, 4];
    for (len, most) in (3..).zip(table) {
        for (unchecked, broken) in [(most, false), (most + 1, true)] {
            let below = "#".repeat(unchecked) + &".".repeat(len - unchecked);
            let breaks = top_entry_breaks(&below, Convention::Barred, Rule::Unchecked);
            assert_eq!(breaks, broken, "{below}");
        }
    }
}

#[test]
fn a_lattice_does_not_count_as_too_many_blocks() {
    let lattice = Crossword::sketch(&["......."; 4].join(" .#.#.#. "));
    assert!(british(&lattice, Rule::BlockCount).is_empty());
    assert_eq!(
        messages(&lattice, Convention::American, Rule::BlockCount),
        ["More than one cell in six is a block (18.4%)"]
    );
}

#[test]
fn a_free_form_grid_may_have_any_shape() {
    let loose = Crossword::sketch("TEACHER E###### A###### C###### H######");
    let review = Review::by_rules(&loose, Convention::FreeForm);
    assert_eq!(review.summary(), "2 words · no warnings");
}

#[test]
fn the_runs_of_a_variety_grid_are_not_answers() {
    let mut crossword = Crossword::sketch("AA AA");
    assert!(Review::of(&crossword).count(Severity::Broken) > 0);
    crossword.edit_clue_of(crossword.named("1A"), |clue| {
        (clue.list, clue.text) = (ListName::Other("Bands".to_owned()), "Lava".into());
    });
    let as_read = Crossword::assemble(crossword.parts()).unwrap();
    assert_eq!(Review::of(&as_read).findings, []);
}

#[test]
fn only_finished_answers_repeat_or_share_a_stem() {
    let crossword = Crossword::sketch("CAT# #### CAT# #### CATS #### DO.# #### DO.#");
    assert_eq!(
        british(&crossword, Rule::RepeatedAnswer),
        ["CAT is repeated: 1 Across, 2 Across"]
    );
    assert_eq!(
        british(&crossword, Rule::SharedStem),
        ["These share a stem: CAT (1 Across), CATS (3 Across)"]
    );
}

#[test]
fn the_words_of_a_phrase_count_as_stems() {
    let mut crossword = Crossword::sketch("ICEAGE ###### ICECAP");
    assert!(british(&crossword, Rule::SharedStem).is_empty());
    crossword.set_enumeration(crossword.named("1A"), "ice age");
    crossword.set_enumeration(crossword.named("2A"), "ice-cap");
    assert_eq!(british(&crossword, Rule::SharedStem).len(), 1);
}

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
fn a_waiver_outlasts_renumbering_and_covers_one_finding() {
    let short = |crossword: &Crossword| {
        let findings = found(crossword, Convention::American, Rule::ShortEntry);
        let waived = findings.into_iter().filter(|finding| finding.waived);
        waived.map(|finding| finding.message).collect::<Vec<_>>()
    };
    let start = Crossword::sketch("..... ..... ..... ..#..");
    let key = &found(&start, Convention::American, Rule::ShortEntry)[0].key;
    assert_eq!(key, "short-entry:4,1:4,2");
    let mut waived = with_waiver(&start, key, true);
    assert_eq!(with_waiver(&waived, key, false), start);
    assert_eq!(short(&waived), ["8 Across is shorter than three letters"]);
    waived.set_block(Pos::new(0, 0), true);
    assert_eq!(short(&waived), ["7 Across is shorter than three letters"]);
}

#[test]
fn statistics_count_cells_and_letters() {
    let mut crossword = Crossword::sketch("AB._ C#D#");
    crossword.set_answer(Pos::new(0, 2), "AA");
    let statistics = Statistics::of(&crossword);
    assert_eq!((statistics.words, statistics.blocks), (3, 2));
    assert_eq!(statistics.lengths, [(2, 2), (3, 1)].into());
    assert_eq!(statistics.letters["A"], 3);
    assert!((statistics.mean_length - 7.0 / 3.0).abs() < 1e-9);
}

#[test]
fn keys_are_distinct_and_cells_inside_for_any_grid() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let (rows, cols) = (random.usize(1..8), random.usize(1..8));
        let mut cell = || ['#', '_', '.', 'A', 'A', 'S', 'É'][random.usize(..7)];
        let rows: Vec<String> = (0..rows)
            .map(|_| (0..cols).map(|_| cell()).collect())
            .collect();
        let crossword = Crossword::sketch(&rows.join(" ")).clued();
        for convention in [
            Convention::American,
            Convention::British,
            Convention::Barred,
            Convention::FreeForm,
        ] {
            let mut keys = HashSet::new();
            for finding in Review::by_rules(&crossword, convention).findings {
                let mut cells = finding.cells.iter();
                assert!(cells.all(|&pos| crossword.size().contains(pos)));
                assert!(keys.insert(finding.key.clone()), "{finding:?} in {rows:?}");
            }
        }
    }
}

fn lists(text: &str) -> crate::words::Index {
    use crate::words::{Accents, Index, WordList};
    Index::of(&[WordList::parse(text, Accents::Fold).into()])
}

/// The answers stand in rows of their own.
fn rows_of(answers: &str) -> Crossword {
    let rows = answers.split(' ').map(|answer| format!("{answer:#<12}"));
    Crossword::sketch(&Vec::from_iter(rows).join(" ############ "))
}

fn with_lists(crossword: &Crossword, words: &str, rule: Rule) -> Vec<String> {
    let review = Review::new(crossword, Convention::British, Some(&lists(words)));
    let found = review
        .findings
        .into_iter()
        .filter(|finding| finding.rule == rule);
    found.map(|finding| finding.message).collect()
}

#[test]
fn echoes_are_found_with_the_word_breaks_of_the_lists() {
    let echoes = |answers| with_lists(&rows_of(answers), "qat den", Rule::SharedStem);
    assert_eq!(
        echoes("QATDEN DENS"),
        ["These share a stem: DENS (2 Across), QATDEN (1 Across)"]
    );
    for answers in [
        "ADEQUATE INADEQUATE",
        "EYE EYEROLL",
        "TEACUP ICEDTEA",
        "OPPOSE OPPOSITE",
        "ISIT ITIS ITSALLALIE",
    ] {
        assert_eq!(echoes(answers).len(), 1, "{answers}");
    }
    assert_eq!(echoes("ERAS ERASED ALA ALAS CAR CARPET"), [""; 0]);
}

#[test]
fn linked_entries_do_not_echo_themselves() {
    let mut crossword = rows_of("BAKED BAKING");
    crossword.link(crossword.named("1A"), crossword.named("2A"));
    assert!(british(&crossword, Rule::SharedStem).is_empty());
}

#[test]
fn a_clue_gives_away_a_word_of_a_phrase_but_not_a_direction() {
    let mut crossword = rows_of("PIZZAPARTY BASH DOWN");
    crossword.write_clue("2A", "Big party, as at 3-Down or 1 down");
    assert_eq!(
        with_lists(&crossword, "pizza party", Rule::GivenAway),
        ["The clue for 2 Across contains “party”, which is in PIZZA PARTY (1 Across)"]
    );
    crossword.write_clue("2A", "Knock down");
    assert_eq!(with_lists(&crossword, "bash", Rule::GivenAway).len(), 1);
}

#[test]
fn an_entry_that_no_word_fits_at_any_score_is_a_finding() {
    assert_eq!(
        with_lists(
            &rows_of("..E..V ..E..L ....... Ж.."),
            "shekel;1\nvivid",
            Rule::NoWordFits
        ),
        ["No word in the lists fits 1 Across (??E??V)"]
    );
}

#[test]
fn as_many_blocks_as_print_has_get_no_advice() {
    for (blocks, advised) in [(38, false), (41, false), (42, true)] {
        let mut crossword = Crossword::blank(15, 15).unwrap();
        let cells = crossword.size().positions().take(blocks);
        crossword.set_kind(cells, CellKind::Block, Symmetry::None);
        let findings = found(&crossword, Convention::American, Rule::BlockCount);
        assert_eq!(findings.len(), usize::from(advised), "{blocks}");
    }
}

#[test]
fn a_themeless_has_at_most_72_words() {
    for (bars, too_many) in [(42, false), (43, true)] {
        let mut crossword = Crossword::blank(15, 15).unwrap();
        let cells = crossword
            .size()
            .positions()
            .filter(|pos| pos.col % 4 == 2 && pos.col < 12);
        crossword.set_bars(cells.take(bars), Direction::Across, true, Symmetry::None);
        assert!(found(&crossword, Convention::American, Rule::WordCount).is_empty());
        crossword.edit_details(|details| details.themeless = true);
        let findings = found(&crossword, Convention::American, Rule::WordCount);
        assert_eq!(findings.len(), usize::from(too_many));
    }
}

#[test]
fn a_locked_or_dummy_solution_is_named_and_not_reviewed() {
    let said = |crossword: &Crossword| {
        let findings = Review::of(&crossword.clone().clued()).findings.into_iter();
        Vec::from_iter(findings.map(|finding| finding.message))
    };
    assert_eq!(
        said(&Crossword::sketch("XXX XXX XXX")),
        ["There is no solution: every cell holds X"]
    );
    let mut locked = Crossword::sketch("... ... ...");
    let scramble = crate::puzzle::crossword::Scramble {
        checksum: 1,
        letters: "ABCDEFGHI".into(),
        rebuses: Default::default(),
    };
    locked.edit_details(|details| details.scramble = Some(scramble));
    assert_eq!(
        said(&locked),
        ["The solution is locked, so the answers are not reviewed"]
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
fn letters_that_merely_touch_on_a_board_are_a_finding() {
    use crate::puzzle::{Direction, Pos, WordBoard};
    let board = WordBoard::default()
        .place("cat", Pos::new(0, 0), Direction::Across)
        .unwrap();
    let board = board.place("cow", Pos::new(0, 0), Direction::Down).unwrap();
    let strays = |board: &WordBoard| {
        let findings = Review::of(&board.to_crossword().unwrap())
            .findings
            .into_iter();
        Vec::from_iter(
            findings
                .filter(|it| it.rule == Rule::StrayEntry)
                .map(|it| it.key),
        )
    };
    assert_eq!(strays(&board), [""; 0]);
    let board = board
        .place("ox", Pos::new(1, 0), Direction::Across)
        .unwrap();
    assert_eq!(strays(&board), ["stray-entry:AX"]);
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
