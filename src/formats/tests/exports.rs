//! What each export drops, and that it says so.

use super::*;
use crate::formats::{export, save, write};
use crate::puzzle::crossword::{CellKind, Corner, Field, Kind, Shape, Symmetry};
use crate::puzzle::text::Emphasis;
use crate::puzzle::{Direction, Pos, WordBoard};

const MIDDLE: Pos = Pos::new(1, 1);

/// The losses in .puz, jpz and xd after one edit of the mini.
#[track_caller]
fn assert_losses(edit: impl FnOnce(&mut Crossword), expected: [&[Lost]; 3]) {
    let mut crossword = mini();
    edit(&mut crossword);
    let lost = [Format::Puz, Format::Jpz, Format::Xd].map(|format| lost(&crossword, format));
    assert_eq!(lost, expected);
}

#[test]
fn losses_of_the_grid_are_exact() {
    use Lost::*;
    let void = |mini: &mut Crossword| {
        *mini = Crossword::sketch("_AT ORE WED").clued();
    };
    assert_losses(void, [&[Voids], &[], &[]]);
    let barred = |mini: &mut Crossword| {
        *mini = Crossword::sketch("BAT ORE WED");
        mini.set_bars([MIDDLE], Direction::Across, true, Symmetry::None);
        *mini = mini.clone().clued();
    };
    assert_losses(barred, [&[Bars, Clues, UncluedEntries], &[], &[]]);
    assert_losses(
        |mini| mini.set_answer(MIDDLE, ""),
        [&[EmptyCells], &[], &[]],
    );
    let style = |edit: fn(&mut crate::puzzle::crossword::Style)| {
        move |mini: &mut Crossword| mini.edit_styles([MIDDLE], edit)
    };
    assert_losses(
        style(|style| style.shaded = true),
        [&[ShadingAsCircles], &[], &[]],
    );
    assert_losses(style(|style| style.given = true), [&[Givens], &[], &[]]);
    assert_losses(
        style(|style| style.shape = Some(Shape::Star)),
        [&[ShapesAsCircles]; 3],
    );
    let mark = style(|style| drop(style.marks.insert(Corner::TopRight, "a".into())));
    assert_losses(mark, [&[Marks], &[], &[Marks]]);
    assert_losses(
        |mini| mini.set_guess_text(MIDDLE, "q"),
        [&[], &[], &[Guesses]],
    );
}

#[test]
fn losses_of_the_clues_are_exact() {
    let clue = |edit: fn(&mut crate::puzzle::crossword::Clue)| {
        move |mini: &mut Crossword| mini.edit_clue_of(mini.named("4A"), edit)
    };
    let italic = clue(|clue| clue.text = clue.text.toggled(0..4, Emphasis::ITALIC));
    assert_losses(italic, [&[Lost::Emphasis], &[], &[]]);
    assert_losses(
        clue(|clue| clue.note = "Weak".into()),
        [&[Lost::Notes], &[Lost::Notes], &[]],
    );
    assert_losses(
        clue(|clue| clue.explanation = "Pun".into()),
        [&[Lost::Explanations], &[], &[]],
    );
    assert_losses(
        clue(|clue| clue.text = "a\\b".into()),
        [&[], &[], &[Lost::ClueText]],
    );
    let hidden = clue(|clue| clue.enumeration = "2,1".into());
    assert_losses(hidden, [&[Lost::Enumerations], &[Lost::Enumerations], &[]]);
    let shown =
        |mini: &mut Crossword| mini.edit_details(|details| details.show_enumerations = true);
    assert_losses(
        shown,
        [
            &[Lost::EnumerationsInText],
            &[],
            &[Lost::EnumerationsInText],
        ],
    );
    let link = |mini: &mut Crossword| mini.link(mini.named("1A"), mini.named("5A"));
    let unlinked = &[Lost::Links, Lost::Tray];
    assert_losses(link, [unlinked, &[Lost::Tray], unlinked]);
}

#[test]
fn losses_of_the_details_are_exact() {
    let field = |field| {
        move |mini: &mut Crossword| {
            mini.edit_details(|details| details.set_field(field, "Some".into()))
        }
    };
    assert_losses(
        field(Field::Editor),
        [&[Lost::Field(Field::Editor)], &[], &[]],
    );
    assert_losses(
        field(Field::Introduction),
        [&[Lost::IntroductionInNotes], &[], &[]],
    );
    let diagramless =
        |mini: &mut Crossword| mini.edit_details(|details| details.kind = Kind::Diagramless);
    assert_losses(diagramless, [&[], &[Lost::Kind], &[Lost::Kind]]);
    let symmetry = |chosen| {
        move |mini: &mut Crossword| mini.edit_details(|details| details.symmetry = Some(chosen))
    };
    assert_losses(symmetry(Symmetry::HalfTurn), [&[]; 3]);
    assert_losses(symmetry(Symmetry::None), [&[Lost::Settings]; 3]);
}

#[test]
fn a_loss_names_what_it_concerns() {
    let crossword = open(ipuz_with(json!({
        "org.example:mood": "sunny",
        "clues": {"Across": [[1, "<i>Flier</i>"], [4, "<b>Load</b>"]], "Bands": [["A", "Rim"]]},
    })));
    let losses = write(&crossword.into(), Format::Puz, Options::default())
        .unwrap()
        .losses;
    assert_eq!(
        Vec::from_iter(losses.iter().map(ToString::to_string)),
        [
            "1 clue is dropped (Bands A)",
            "4 entries have no clue and get a blank one",
            "The heading of 1 clue list is dropped (Bands)",
            "Italics, bold and the like are dropped from 2 texts (1 Across, 4 Across)",
            "1 field from another program is dropped (org.example:mood)",
        ]
    );
}

#[test]
fn cross_references_follow_the_standard_numbering() {
    let crossword = open(ipuz_with(json!({
        "puzzle": [[10, 20, 30], [40, 0, 0], [50, 0, 0]],
        "clues": {"Across": [[10, "See 30-Down"]]},
    })));
    assert_eq!(
        open(written(&crossword, Format::Xd)).clue_text("1A"),
        "See 3-Down"
    );
    assert_eq!(
        lost(&crossword, Format::Xd),
        [Lost::Numbering, Lost::ClueText]
    );
}

#[test]
fn a_copy_for_solvers_holds_nothing_private() {
    let mut draft = Crossword::sketch("BATS OREO WEDS").clued();
    draft.write_clue("4D", "SECRET clue");
    draft.edit_clue_of(draft.named("1D"), |clue| clue.note = "SECRET note".into());
    draft.set_kind(
        (0..3).map(|row| Pos::new(row, 3)),
        CellKind::Block,
        Symmetry::None,
    );
    let mut draft = draft.clued();
    draft.set_answer(Pos::new(0, 0), "C");
    draft.set_locked(draft.named("1A"), true);
    draft.set_guess_text(MIDDLE, "SECRET");
    for format in Format::EXPORTS {
        let copy = write(&draft.clone().into(), format, Options::FOR_SOLVERS).unwrap();
        assert_eq!(copy.losses, []);
        let everything = String::from_utf8(written(&open(copy.bytes), Format::Ipuz)).unwrap();
        assert!(
            !everything.contains("SECRET") && !everything.contains(":draft"),
            "{everything}"
        );
    }
}

#[test]
fn a_plain_grid_is_read_as_it_is_written() {
    let grid = "AÑ#\n._Ж\n";
    assert_eq!(crate::formats::plain_grid(&open(grid)), grid);
    assert_eq!(open("\r\n a n\u{303} # \r\n. _ ж").picture(), "AÑ# ._Ж");
    assert!(refusal("AB#\nA!.").contains("row 2, column 2: “!” is not a letter"));
    assert!(refusal("AB#\nA.").contains("line 2: this row of the grid has 2 cells"));
    assert!(refusal("hello\n").contains("not a puzzle in a format"));
}

#[test]
fn saving_never_writes_one_format_under_the_name_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mini.PUZ");
    export(&path, &mini().into(), Format::Puz, Options::default()).unwrap();
    let before = std::fs::read(&path).unwrap();
    let error = save(&path, &mini().into()).unwrap_err();
    assert!(
        error.to_string().ends_with("a name ending in .ipuz"),
        "{error}"
    );
    assert!(
        export(
            &path,
            &WordBoard::default().into(),
            Format::Grid,
            Options::default()
        )
        .is_err()
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
