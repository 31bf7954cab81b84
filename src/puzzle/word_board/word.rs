//! A word or phrase with its clue, split into the letters that fill squares.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::PlaceError;

const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '–'];

/// Marks that belong to a phrase's spelling and take no square, as in "o'clock" or "¿Qué tal?".
const UNWRITTEN: &str = "'’‘ʼ`´.,!?¡¿…\"“”„«»\u{ad}\u{200b}";

/// Whether É and E are the same letter where two words cross.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Accents {
    #[default]
    Count,
    /// The squares hold plain letters.
    Ignore,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    text: String,
    clue: String,
    enumeration: String,
    letters: Vec<String>,
    plain_letters: Vec<String>,
}

impl Word {
    /// A word of letters alone, as the classic game asks.
    pub fn new(text: &str) -> Result<Self, PlaceError> {
        let text = text.trim();
        match text.graphemes(true).find(|grapheme| !is_letter(grapheme)) {
            Some(other) => Err(PlaceError::NotALetter(other.to_owned())),
            None => Self::phrase(text, ""),
        }
    }

    /// A word that may also hold spaces, hyphens and punctuation.
    pub fn phrase(text: &str, clue: &str) -> Result<Self, PlaceError> {
        let text = tidy(text);
        let capitals: String = text.to_uppercase().nfc().collect();
        let mut letters = Vec::new();
        let mut enumeration = String::new();
        let (mut run, mut divider) = (0, None);
        for grapheme in capitals.graphemes(true) {
            if grapheme == " " {
                divider = divider.or(Some(','));
            } else if grapheme.starts_with(HYPHENS) {
                divider = Some('-');
            } else if is_letter(grapheme) {
                if let Some(divider) = divider.take().filter(|_| run > 0) {
                    enumeration += &format!("{run}{divider}");
                    run = 0;
                }
                letters.push(grapheme.to_owned());
                run += 1;
            } else if !UNWRITTEN.contains(grapheme) {
                return Err(PlaceError::NotALetter(grapheme.to_owned()));
            }
        }
        if letters.is_empty() {
            return Err(PlaceError::NoLetters);
        }
        Ok(Self(Arc::new(Parts {
            text,
            clue: tidy(clue),
            enumeration: format!("{enumeration}{run}"),
            plain_letters: letters.iter().map(|letter| plain(letter)).collect(),
            letters,
        })))
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// In capitals, with its spaces and hyphens.
    pub fn label(&self) -> String {
        self.0.text.to_uppercase()
    }

    pub fn clue(&self) -> &str {
        &self.0.clue
    }

    pub fn with_clue(&self, clue: &str) -> Self {
        Self(Arc::new(Parts {
            clue: tidy(clue),
            ..Parts::clone(&self.0)
        }))
    }

    /// The lengths of its parts, as in `3,5` or `6-2-3`.
    pub fn enumeration(&self) -> &str {
        &self.0.enumeration
    }

    pub fn letters(&self, accents: Accents) -> &[String] {
        match accents {
            Accents::Count => &self.0.letters,
            Accents::Ignore => &self.0.plain_letters,
        }
    }

    /// The number of squares it takes, which is never 0.
    pub fn length(&self) -> usize {
        self.0.letters.len()
    }
}

fn tidy(text: &str) -> String {
    let gap = |c: char| c.is_whitespace() || c.is_control();
    let parts: Vec<_> = text.split(gap).filter(|part| !part.is_empty()).collect();
    parts.join(" ").nfc().collect()
}

fn is_letter(grapheme: &str) -> bool {
    grapheme.starts_with(char::is_alphabetic) && !UNWRITTEN.contains(grapheme)
}

fn plain(letter: &str) -> String {
    // Spanish and Russian crosswords drop accents but keep these, which are letters of their own.
    if matches!(letter, "Ñ" | "Й") {
        return letter.to_owned();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    letter.nfd().filter(|c| !is_accent(c)).nfc().collect()
}
