//! A scored word list, as read from one file.

use std::io;
use std::path::{Path, PathBuf};

use super::alphabet::Census;
use super::form::{self, Accents};
use super::line::{self, BadLine, Fault, Line};
use super::{Score, Word};
use crate::files;

const LIMIT_MB: u64 = 256;
/// In letters. The filler keeps one bit for each place in a word.
pub const LONGEST_WORD: usize = 64;
/// How far down a spreadsheet's column names may stand, under its title rows.
const HEADER_LINES: usize = 10;
const KEPT_BAD_LINES: usize = 1000;

/// Why a list could not be used at all.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("{}", tr!("Cannot read {file}: {cause}", file = .0.display(), cause = files::cause(.1)))]
    Unreadable(PathBuf, io::Error),
    #[error("{}", tr!("{file} is not a word list: it needs a word on each line, such as OTTER;50", file = .0.display()))]
    NoWords(PathBuf),
}

/// Where an entry's two forms stand in the list's text.
#[derive(Clone, Copy, Debug)]
struct Entry {
    written_at: u32,
    form_at: u32,
    score: Score,
    written_bytes: u16,
    form_bytes: u8,
    letters: u8,
}

/// The entries of one list in the order of its lines, repeats included.
#[derive(Debug, Default)]
pub struct WordList {
    text: String,
    /// The grid forms that differ from what is written. Their offsets follow those of `text`.
    forms: String,
    entries: Vec<Entry>,
    bad_lines: Vec<BadLine>,
    bad_line_count: usize,
}

impl WordList {
    /// Reads a file in any common encoding. Bad lines are noted, and the rest load.
    pub fn read(path: &Path, accents: Accents) -> Result<Self, ListError> {
        let bytes = files::read_limited(path, LIMIT_MB)
            .map_err(|error| ListError::Unreadable(path.to_owned(), error))?;
        let list = Self::parse(super::encoding::decode(bytes), accents);
        // Some lines of any binary file pass for words.
        let binary = list.bad_line_count > list.len()
            && list
                .bad_lines
                .iter()
                .any(|line| line.fault == Fault::NotText);
        if list.entries.is_empty() || binary {
            return Err(ListError::NoWords(path.to_owned()));
        }
        Ok(list)
    }

    /// The English list that comes with the program.
    pub fn builtin() -> Self {
        Self::parse(super::builtin::text(), Accents::Fold)
    }

    pub fn parse(text: impl Into<String>, accents: Accents) -> Self {
        let text = text.into();
        let separator = line::separator(&text);
        let bytes = text.as_bytes();
        let mut list = Self::default();
        list.entries.reserve(bytes.len() / 10);
        let (mut start, mut number) = (0, 0);
        while start < bytes.len() {
            number += 1;
            let rest = &bytes[start..];
            let length = match plain_line(rest) {
                Some((letters, score, length)) if separator == ';' => {
                    list.entries.push(Entry {
                        written_at: start as u32,
                        form_at: start as u32,
                        score,
                        written_bytes: letters.into(),
                        form_bytes: letters,
                        letters,
                    });
                    length
                }
                _ => {
                    let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    match line::parse(&text[start..start + length], separator) {
                        Ok(Line::Entry { written, score }) => {
                            let spell =
                                |forms: &mut String| form::push_grid_form(forms, written, accents);
                            if let Err(fault) = list.push(&text, written, score, spell) {
                                list.reject(number, fault);
                            }
                        }
                        Ok(Line::Header) if number <= HEADER_LINES => {
                            list.drop_title_rows(separator, &text)
                        }
                        Ok(_) => {}
                        Err(fault) => list.reject(number, fault),
                    }
                    length
                }
            };
            start += length + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
        }
        list.text = text;
        list
    }

    /// A list of written forms, grid forms and scores. What is no word is left out.
    pub(super) fn from_words(words: &[(&str, String, Score)]) -> Self {
        let text: String = words.iter().map(|(written, ..)| *written).collect();
        let mut list = Self::default();
        let mut rest = text.as_str();
        for (written, form, score) in words {
            let (written, after) = rest.split_at(written.len());
            let _ = list.push(&text, written, *score, |forms| forms.push_str(form));
            rest = after;
        }
        list.text = text;
        list
    }

    /// `written` is a part of `text`, and `spell` appends its grid form.
    fn push(
        &mut self,
        text: &str,
        written: &str,
        score: Score,
        spell: impl FnOnce(&mut String),
    ) -> Result<(), Fault> {
        let written_bytes = u16::try_from(written.len()).map_err(|_| Fault::TooLong)?;
        let start = self.forms.len();
        spell(&mut self.forms);
        let form = &self.forms[start..];
        let letters = if form.is_ascii() {
            form.len()
        } else {
            form::letters(form).count()
        };
        let sizes = (u8::try_from(form.len()), u32::try_from(text.len() + start));
        let fault = match sizes {
            _ if letters == 0 => Fault::NoWord,
            (Ok(form_bytes), Ok(form_at)) if letters <= LONGEST_WORD => {
                self.entries.push(Entry {
                    written_at: (written.as_ptr().addr() - text.as_ptr().addr()) as u32,
                    form_at,
                    score,
                    written_bytes,
                    form_bytes,
                    letters: letters as u8,
                });
                return Ok(());
            }
            _ => Fault::TooLong,
        };
        self.forms.truncate(start);
        Err(fault)
    }

    fn reject(&mut self, number: usize, fault: Fault) {
        self.bad_line_count += 1;
        if self.bad_lines.len() < KEPT_BAD_LINES {
            self.bad_lines.push(BadLine { number, fault });
        }
    }

    /// What stands above the column names is a title, unless it has scores.
    fn drop_title_rows(&mut self, separator: char, text: &str) {
        self.entries.retain(|entry| {
            let after = &text[entry.written_at as usize + usize::from(entry.written_bytes)..];
            let after = after.trim_start_matches(['"', ' ', separator]);
            after.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        });
        self.bad_lines.clear();
        self.bad_line_count = 0;
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The first thousand lines that were left out.
    pub fn bad_lines(&self) -> &[BadLine] {
        &self.bad_lines
    }

    pub fn bad_line_count(&self) -> usize {
        self.bad_line_count
    }

    #[inline]
    pub(super) fn word(&self, number: usize) -> Word<'_> {
        let entry = self.entries[number];
        Word {
            form: self.form(number),
            written: &self.text[entry.written_at as usize..][..entry.written_bytes.into()],
            score: entry.score,
        }
    }

    #[inline]
    pub(super) fn form(&self, number: usize) -> &str {
        let entry = self.entries[number];
        let at = entry.form_at as usize;
        let rest = match at.checked_sub(self.text.len()) {
            Some(at) => &self.forms[at..],
            None => &self.text[at..],
        };
        &rest[..entry.form_bytes.into()]
    }

    #[inline]
    pub(super) fn score(&self, number: usize) -> Score {
        self.entries[number].score
    }

    pub(super) fn count_letters<'a>(&'a self, census: &mut Census<'a>) {
        let mut plain = false;
        for (number, entry) in self.entries.iter().enumerate() {
            if (entry.form_at as usize) < self.text.len() {
                plain = true;
            } else {
                census.add(self.form(number));
            }
        }
        if plain {
            census.add_capitals();
        }
    }

    /// The length of each entry, in letters.
    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|entry| entry.letters.into())
    }
}

/// Reads `OTTER;50`, as nearly every line is, several times faster than the general rules can.
/// Gives the length of the word, the score and the length of the line.
#[inline]
fn plain_line(rest: &[u8]) -> Option<(u8, Score, usize)> {
    const EACH: u128 = u128::MAX / 255;
    let window: &[u8; 20] = rest.first_chunk()?;
    let head = u128::from_le_bytes(*window.first_chunk()?);
    // The top bit of each byte says whether it is a capital.
    let low = head & (EACH * 0x7f);
    let capitals = (low + EACH * (0x80 - 0x41)) & !(low + EACH * (0x80 - 0x5b)) & !head;
    let letters = (!capitals & (EACH * 0x80)).trailing_zeros() as usize / 8;
    match window[letters..] {
        [
            b';',
            tens @ b'0'..=b'9',
            units @ b'0'..=b'9',
            b'\n' | b'\r',
            ..,
        ] if letters > 0 => {
            let score = Score::from(tens - b'0') * 10 + Score::from(units - b'0');
            Some((letters as u8, score, letters + 3))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests;
