//! jpz, xd, Across Lite text and .cfp.

use super::*;
use crate::puzzle::crossword::{Field, Kind, Shape};
use crate::puzzle::{Direction, Pos};

#[test]
fn jpz_lists_are_known_by_their_title_or_their_shape() {
    let crossword = open(jpz_with(
        "<word id='a' x='1-3' y='1'><cells x='3' y='1-3'/></word><word id='b' x='2' y='1-3'/>
         <word id='c' x='3-1' y='1-3'/>
         <clues><title>Horizontal</title><clue word='a' number='1,3' format='3,3'>
           <span>Two</span>
           <i>parts</i>&nbsp;R&D<br>more
         </clue></clues>
         <clues><title> DOWN: </title><clue word='b' number='2'><![CDATA[1 < 2]]></clue>
           <clue word='a' number='3' is-link='1'>See 1</clue></clues>
         <clues><title>Theme: up</title><clue word='c' number='T'>Back</clue></clues>",
    ));
    assert_eq!(
        clue_lines(&crossword),
        [
            "Across 1,3 BATTED: Two <i>parts</i>\u{a0}R&amp;D<br/>more",
            "Down 2 ARE: 1 &lt; 2",
            "Down 3 TED: See 1",
            "Clues T TRW: Back",
        ]
    );
    let headings = crossword
        .listing()
        .into_iter()
        .map(|section| section.heading);
    assert_eq!(
        Vec::from_iter(headings),
        ["Horizontal", "Down", "Theme: up"]
    );
    assert!(crossword.details().show_enumerations);
    assert_eq!(
        clue_lines(&open(written(&crossword, Format::Jpz))),
        clue_lines(&crossword)
    );
}

#[test]
fn jpz_applet_settings_fill_in_for_the_metadata() {
    let settings = "<applet-settings><title>Mini</title><timer initial-value='42'/>\
        <completion>A pun.</completion><clues/></applet-settings><rectangular-puzzle>";
    let loaded = crate::formats::read(
        jpz_with("")
            .replace("<rectangular-puzzle>", settings)
            .as_bytes(),
        "file",
    )
    .unwrap();
    assert_eq!(loaded.elapsed, Some(42));
    let crossword = loaded.puzzle.into_crossword().unwrap();
    assert_eq!(crossword.title(), "Mini");
    assert_eq!(
        crossword.details().field(Field::Explanation).plain(),
        "A pun."
    );
}

#[test]
fn jpz_damage_is_placed() {
    assert_eq!(
        refusal(jpz_with("<word id='1' x='1-4' y='1'/>")),
        "file: line 2, column 1: “x” and “y” do not name cells of the grid"
    );
    assert!(
        refusal(jpz_with("<clues></word>")).starts_with("file: line 2, column 8: “word” is closed")
    );
    assert!(refusal(&jpz_with("")[..100]).starts_with("file: line 1, column "));
}

#[test]
fn jpz_obeys_its_declared_encoding() {
    let text = jpz_with("").replace("'B'", "'Ж'");
    let declared = format!("<?xml version='1.0' encoding='windows-1251'?>{text}");
    assert_eq!(
        open(encoding_rs::WINDOWS_1251.encode(&declared).0).picture(),
        "ЖAT ORE WED"
    );
}

#[test]
fn an_xd_full_stop_is_a_block_or_unfilled_as_the_answers_show() {
    assert_eq!(
        open("Title: T\n\n\n.AT\nORE\n\n\nA1. Near ~ AT\n").picture(),
        "#AT ORE"
    );
    assert_eq!(
        open("Title: T\n\n\n.AT\nORE\n\n\nA1. Flier ~ .AT\n").picture(),
        ".AT ORE"
    );
    assert_eq!(open("Title: T\n\n\n.AT\nOR#\n").picture(), ".AT OR#");
    assert_eq!(open("## Grid\n.A?\nORE\n").picture(), "#A. ORE");
}

#[test]
fn xd_with_headings_has_design_start_and_clue_data() {
    let file = "## GRID\n❶AT\nORE\nWED\n<!--\n## Grid\n-->\n## clues\nA1. a ~ b ~ CAT ~ BAT\nA1 ^Hint: Purrs\n\
        D1. Two\\lines ~ COW\nA5. Marry ~ WE|D\n## Metadata\nrebus: ❶=C ❶=B\ndate: Not set\n## Design\n\
        <style>O, P { background: circle }\nL {\n bar-left: true\n}</style>\nO.P\n..L\n...\n\
        ## Start\n...\n.R.\n...\n## Notes\nOne\n\nTwo\n## Extras\nx\n";
    let crossword = open(file);
    assert_eq!(
        clue_lines(&crossword),
        [
            "Across 1 CAT: a ~ b",
            "Across 5 WED: Marry",
            "Down 1 COW: Two<br/>lines"
        ]
    );
    assert_eq!(crossword.letter(Pos::new(0, 0)).alternatives(), ["B"]);
    assert_eq!(crossword.style(Pos::new(0, 2)).shape, Some(Shape::Circle));
    assert!(
        crossword
            .layout()
            .square(Pos::new(1, 1))
            .bar_after(Direction::Across)
    );
    assert!(crossword.style(Pos::new(1, 1)).given);
    assert_eq!(crossword.clues().placed[1].enumeration, "2,1");
    assert_eq!(
        crossword.details().fields,
        [(Field::Notes, "One\n\nTwo".into())].into()
    );
    assert_eq!(
        warnings(file),
        ["line 32: the section “Extras” is left out"]
    );
    assert_eq!(lost(&crossword, Format::Xd), []);
}

#[test]
fn xd_says_which_lines_it_cannot_use() {
    let file = "Rebus: 1=SUN,2=MOON\n\n\n12\nAB\n\n\nA1. Sky ~ SUNMOON\nA3. Start ~ AC\nwhat?\nD9. Lost ~ X\n";
    assert_eq!(open(file).picture(), "SUNMOON AB");
    assert_eq!(
        warnings(file),
        [
            "line 9: the answer differs from the grid, whose letters are used",
            "line 10: this line cannot be understood, and is left out",
            "the grid has no entry for the clue 9 Down",
        ]
    );
}

const TEXT: &str = "<ACROSS PUZZLE v2>\n<TITLE>\n<AUTHOR>\n<COPYRIGHT>\n<SIZE>\n3x2\n<GRID>\n1a#\nBC:\n\
    <REBUS>\nMARK;\n1:MOON:M\n<ACROSS>\n<Sigh>\n<GRID>\n<DOWN>\nOne\nTwo\n<NOTEPAD>\nA\n  <DOWN>\n";

#[test]
fn across_lite_text_has_rebuses_circles_and_clues_in_brackets() {
    let crossword = open(TEXT);
    assert_eq!(
        clue_lines(&crossword)[..2],
        ["Across 1 MOONA#: &lt;Sigh&gt;", "Across 3 BC: &lt;GRID&gt;"]
    );
    assert_eq!(crossword.style(Pos::new(0, 1)).shape, Some(Shape::Circle));
    assert_eq!(crossword.details().kind, Kind::Diagramless);
    assert_eq!(
        crossword.details().field(Field::Notes).plain(),
        "A\n  <DOWN>"
    );
}

#[test]
fn across_lite_text_is_checked_against_its_grid() {
    assert_eq!(
        refusal(TEXT.replace("Two\n", "")),
        "file: line 16: <DOWN> has 1 clue, but the grid needs 2"
    );
    assert_eq!(
        refusal(TEXT.replace("3x2", "2x3")),
        "file: line 7: the grid has 3×2 cells, but <SIZE> says 2×3"
    );
}

#[test]
fn a_crossfire_draft_has_unfilled_cells_and_html_in_its_clues() {
    let file = "<CROSSFIRE>\n<GRID width='2'>\nA-\n.B\n</GRID><WORDS>\
        <WORD dir='DOWN' num='2'>&lt;i&gt;Odd&lt;/i&gt;</WORD></WORDS></CROSSFIRE>";
    assert_eq!(clue_lines(&open(file)), ["Down 2 ?B: <i>Odd</i>"]);
    assert!(refusal(file.replace(".B", ".BC")).starts_with("file: line 4: this row"));
}

#[test]
fn jpz_words_and_clues_may_follow_the_crossword_element() {
    let rest = "<word id='9' x='1-3' y='1'/><clues><title>Across</title><clue word='9' number='1'>Flier</clue></clues>";
    let file = jpz_with("").replace("</crossword>", &format!("</crossword>{rest}"));
    assert_eq!(clue_lines(&open(file)), ["Across 1 BAT: Flier"]);
}

#[test]
fn an_ipuz_kind_of_crossword_may_stand_alone() {
    let barred = open(ipuz_with(json!({"kind": ["https://libipuz.org/barred#1"]})));
    promises::assert_saves_exactly(&barred, None);
}
