use super::*;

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
