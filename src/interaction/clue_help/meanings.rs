//! Definitions, synonyms and abbreviations.

use super::{Insertion, Item, Question};
use crate::words::definitions::{self, Definition, Dictionary};
use crate::words::wordplay::tables;
use crate::words::{Accents, grid_form};

const MOST_SYNONYMS: usize = 24;

/// The senses, vulgar ones included, or else a sentence that says why there are none.
fn look_up(word: &str, dictionary: Option<&Dictionary>) -> Result<Vec<Definition>, String> {
    let dictionary = dictionary.ok_or_else(|| {
        tr!("Definitions and synonyms need WordNet. Install the wordnet-base package.")
    })?;
    match dictionary.define_all(word) {
        Ok(senses) if senses.is_empty() => {
            Err(tr!("WordNet does not define “{word}”.", word = word))
        }
        senses => senses.map_err(|error| error.to_string()),
    }
}

pub fn of_subject(question: &Question, dictionary: Option<&Dictionary>) -> Vec<Item> {
    let word = &question.subject;
    let mut items = Vec::new();
    let mut senses = look_up(word, dictionary).unwrap_or_else(|why| {
        items.push(Item::Note(why));
        Vec::new()
    });
    let count = senses.len();
    senses.retain(|sense| !sense.is_vulgar || question.more > 0);
    let synonyms = definitions::synonyms(&senses)
        .into_iter()
        .take(MOST_SYNONYMS);
    items.extend(Item::words(&tr!("Synonyms"), synonyms));
    items.extend(Item::words(
        &tr!("Stands for"),
        tables::abbreviations_of(word),
    ));
    items.extend(stock_words(word));
    for group in
        senses.chunk_by(|a, b| a.part == b.part && a.headword.eq_ignore_ascii_case(&b.headword))
    {
        let (headword, part) = (&group[0].headword, group[0].part.label());
        items.push(Item::heading(format!("{headword}, {part}")));
        items.extend(group.iter().map(|sense| Item::Finding {
            text: sense.meaning.as_str().into(),
            source: sense.synonyms.join(", "),
            insertion: Insertion::Words(sense.meaning.clone()),
            parts: None,
        }));
    }
    if senses.len() < count {
        let hidden = count - senses.len();
        items.push(Item::More(trn!(
            "Show {n} Vulgar Sense",
            "Show {n} Vulgar Senses",
            hidden
        )));
    }
    items
}

fn stock_words(letters: &str) -> Option<Item> {
    let abbreviation = tables::abbreviation(&grid_form(letters, Accents::Fold))?;
    Item::words(&tr!("Often clued as"), &abbreviation.meanings)
}

/// The words that a clue may use for one part of a reading.
pub fn of_part(written: &str, is_word: bool, dictionary: Option<&Dictionary>) -> Vec<Item> {
    let mut items = Vec::from_iter(stock_words(written));
    // A dictionary's senses of two letters are chemical elements and states.
    if is_word && (items.is_empty() || written.len() > 2) {
        items.extend(match look_up(written, dictionary) {
            Ok(mut senses) => {
                senses.retain(|sense| !sense.is_vulgar);
                let synonyms = definitions::synonyms(&senses).into_iter();
                Item::words(&tr!("Synonyms"), synonyms.take(MOST_SYNONYMS))
            }
            Err(why) => Some(Item::Note(why)),
        });
    }
    items
}
