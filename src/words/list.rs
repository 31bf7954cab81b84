//! A scored word list, as read from one file.

use std::io;
use std::path::{Path, PathBuf};

use super::alphabet::Census;
use super::form::{Accents, grid_form, letters};
use super::line::{self, BadLine, Fault, Line, PlainLine};
use super::table::{HEADER_LINES, Table};
use super::{Score, Word};
use crate::files;

const LIMIT_MB: u64 = 256;
/// In letters. The filler keeps one bit for each place in a word.
pub const LONGEST_WORD: usize = 64;
const KEPT_BAD_LINES: usize = 1000;

/// Why a list could not be used at all.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("{}", tr!("Cannot read {file}: {cause}", file = .0.display(), cause = files::cause(.1)))]
    Unreadable(PathBuf, io::Error),
    #[error("{}", tr!("{file} is not a word list: it needs a word on each line, such as OTTER;50", file = .0.display()))]
    NoWords(PathBuf),
}

/// The entries of one list, repeats included.
#[derive(Debug)]
pub struct WordList {
    text: String,
    /// By length. What follows reads one length at a time, and then finds it in the cache.
    racks: Vec<Rack>,
    bad_lines: Vec<BadLine>,
    bad_line_count: usize,
}

/// The entries of one length, in the order of their lines.
#[derive(Clone, Debug, Default)]
struct Rack {
    forms: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// In the list's text.
    written_at: u32,
    /// In the rack's forms.
    form_at: u32,
    written_bytes: u16,
    form_bytes: u16,
    score: Score,
}

impl Rack {
    /// `written` is a part of `text`. The caller appends the form.
    #[inline(always)]
    fn push_entry(
        &mut self,
        text: &str,
        written: &str,
        form_bytes: usize,
        score: Score,
    ) -> Result<(), Fault> {
        let written_at = written.as_ptr().addr() - text.as_ptr().addr();
        let too_long = |_| Fault::TooLong;
        self.entries.push(Entry {
            written_at: written_at.try_into().map_err(too_long)?,
            form_at: self.forms.len().try_into().map_err(too_long)?,
            written_bytes: written.len().try_into().map_err(too_long)?,
            form_bytes: form_bytes.try_into().map_err(too_long)?,
            score,
        });
        Ok(())
    }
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
        if list.len() == 0 || binary {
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
        let table = Table::of(&text);
        let separator = table.separator;
        let mut list = Self::empty();
        let (mut rest, mut number) = (text.as_str(), 0);
        while !rest.is_empty() {
            number += 1;
            let plain = line::parse_plain(rest, separator).filter(|_| table.is_plain(number));
            let (added, length) = match plain {
                Some(line) => (list.push_plain(&text, &line), line.length),
                None => {
                    let length =
                        memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
                    let added = table
                        .parse(&rest[..length], number)
                        .and_then(|line| match line {
                            Line::Entry { written, score } => {
                                let form = grid_form(written, accents);
                                list.push_word(&text, written, &form, score)
                            }
                            Line::Header if number <= HEADER_LINES => {
                                list.drop_title_rows(separator, &text);
                                Ok(())
                            }
                            Line::Header | Line::Blank => Ok(()),
                        });
                    (added, length)
                }
            };
            if let Err(fault) = added {
                list.reject(number, fault);
            }
            let line_end = &rest[length..];
            rest = line_end
                .strip_prefix("\r\n")
                .or(line_end.get(1..))
                .unwrap_or_default();
        }
        // Plain lines left this until now, when it takes no time.
        list.racks
            .iter_mut()
            .for_each(|rack| rack.forms.make_ascii_uppercase());
        list.text = text;
        list
    }

    fn empty() -> Self {
        Self {
            text: String::new(),
            racks: vec![Rack::default(); LONGEST_WORD + 1],
            bad_lines: Vec::new(),
            bad_line_count: 0,
        }
    }

    /// A list of written forms, grid forms and scores. What is no word is left out.
    pub(super) fn from_words(words: &[(&str, String, Score)]) -> Self {
        let text: String = words.iter().map(|(written, ..)| *written).collect();
        let mut list = Self::empty();
        let mut rest = text.as_str();
        for (written, form, score) in words {
            let (written, after) = rest.split_at(written.len());
            let _ = list.push_word(&text, written, form, *score);
            rest = after;
        }
        list.text = text;
        list
    }

    #[inline(always)]
    fn push_plain(&mut self, text: &str, line: &PlainLine) -> Result<(), Fault> {
        let rack = self.racks.get_mut(line.letters).ok_or(Fault::TooLong)?;
        rack.push_entry(text, line.written, line.letters, line.score)?;
        if line.letters == line.written.len() {
            rack.forms.push_str(line.written);
        } else {
            let letters = line.written.bytes().filter(u8::is_ascii_alphabetic);
            rack.forms.extend(letters.map(char::from));
        }
        Ok(())
    }

    fn push_word(
        &mut self,
        text: &str,
        written: &str,
        form: &str,
        score: Score,
    ) -> Result<(), Fault> {
        if form.is_empty() {
            return Err(Fault::NoWord);
        }
        let length = if form.is_ascii() {
            form.len()
        } else {
            letters(form).count()
        };
        let rack = self.racks.get_mut(length).ok_or(Fault::TooLong)?;
        rack.push_entry(text, written, form.len(), score)?;
        rack.forms.push_str(form);
        Ok(())
    }

    fn reject(&mut self, number: usize, fault: Fault) {
        self.bad_line_count += 1;
        if self.bad_lines.len() < KEPT_BAD_LINES {
            self.bad_lines.push(BadLine { number, fault });
        }
    }

    /// What stands above the column names is a title, unless it has scores.
    fn drop_title_rows(&mut self, separator: char, text: &str) {
        let has_score = |entry: &Entry| {
            let after = &text[entry.written_at as usize + usize::from(entry.written_bytes)..];
            let after = after.trim_start_matches(['"', ' ', separator]);
            after.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        };
        self.racks
            .iter_mut()
            .for_each(|rack| rack.entries.retain(has_score));
        self.bad_lines.clear();
        self.bad_line_count = 0;
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.racks.iter().map(|rack| rack.entries.len()).sum()
    }

    /// The first thousand lines that were left out.
    pub fn bad_lines(&self) -> &[BadLine] {
        &self.bad_lines
    }

    pub fn bad_line_count(&self) -> usize {
        self.bad_line_count
    }

    /// The number of entries of one length.
    #[inline]
    pub(super) fn count(&self, length: usize) -> usize {
        self.racks[length].entries.len()
    }

    pub(super) fn word(&self, length: usize, number: usize) -> Word<'_> {
        let entry = self.racks[length].entries[number];
        let (form, score) = self.form_and_score(length, number);
        let written = &self.text[entry.written_at as usize..][..entry.written_bytes.into()];
        Word {
            form,
            written,
            score,
        }
    }

    #[inline]
    pub(super) fn form_and_score(&self, length: usize, number: usize) -> (&str, Score) {
        let rack = &self.racks[length];
        let entry = rack.entries[number];
        let start = entry.form_at as usize;
        (
            &rack.forms[start..start + usize::from(entry.form_bytes)],
            entry.score,
        )
    }

    pub(super) fn count_letters<'a>(&'a self, census: &mut Census<'a>) {
        for (length, rack) in self.racks.iter().enumerate() {
            if rack.forms.is_ascii() {
                census.add(&rack.forms);
            } else {
                // End to end, one word's last letter might join the next one's first.
                (0..rack.entries.len())
                    .for_each(|number| census.add(self.form_and_score(length, number).0));
            }
        }
    }
}

#[cfg(test)]
mod tests;
