mod clues;
mod words;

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
