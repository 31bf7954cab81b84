//! A scored word list, as read from one file.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

use super::alphabet::Census;
use super::builtin;
use super::form::{Accents, grid_form, letters};
use super::{DEFAULT_SCORE, Score, Word};
use crate::files;
use crate::formats::scored_words::{self, LineFault};
use crate::formats::word_pairs::read_spreadsheet;
use crate::puzzle::Language;

const LIMIT_MB: u64 = 256;
/// In letters. The filler keeps one bit for each place in a word.
pub const LONGEST_WORD: usize = 64;
const KEPT_BAD_LINES: usize = 1000;
/// About this many entries show what kind of list it is.
const SAMPLE: usize = 200;

/// Why a list could not be used at all.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("{}", tr!("Cannot read {file}: {cause}", file = .0.display(), cause = files::cause(.1)))]
    Unreadable(PathBuf, io::Error),
    #[error("{}", tr!("{file} is not a word list: it needs a word on each line, such as OTTER;50", file = .0.display()))]
    NoWords(PathBuf),
}

/// A line that was left out. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub number: usize,
    pub fault: LineFault,
}

impl fmt::Display for BadLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let number = self.number;
        out.write_str(&match self.fault {
            LineFault::NoWord => tr!("line {number} has no word", number = number),
            LineFault::BadScore => tr!(
                "the score on line {number} is not a number",
                number = number
            ),
            LineFault::NotText => tr!("line {number} is not readable text", number = number),
            LineFault::TooLong => tr!("the word on line {number} is too long", number = number),
            LineFault::Title => tr!("line {number} looks like a title", number = number),
            LineFault::Total => tr!("line {number} looks like a total", number = number),
            LineFault::Markup => tr!("line {number} has a web page’s markup", number = number),
        })
    }
}

/// Brings a list's scores into line with other lists'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rescoring {
    pub shift: Score,
    /// The highest score after the shift.
    pub cap: Option<Score>,
}

/// What a sample of a list's entries shows.
#[derive(Clone, Copy, Debug)]
struct Nature {
    is_english: bool,
    has_word_breaks: bool,
}

/// The entries of one list, repeats included.
#[derive(Debug)]
pub struct WordList {
    /// Then its entries are those of [`builtin`], and it holds none itself.
    is_builtin: bool,
    nature: OnceLock<Nature>,
    text: String,
    pub(super) language: Language,
    /// What follows reads one length at a time, and then finds it in the cache.
    by_length: Vec<OfLength>,
    bad_lines: Vec<BadLine>,
    bad_line_count: usize,
}

/// The entries of one length, in the order of their lines.
#[derive(Clone, Debug, Default)]
struct OfLength {
    forms: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// In the list's text.
    written_at: u32,
    /// In the forms of its length.
    form_at: u32,
    written_bytes: u16,
    form_bytes: u16,
    score: Score,
}

impl OfLength {
    /// `written` is a range of the list's text. The caller appends the form.
    #[inline(always)]
    fn push_entry(
        &mut self,
        written: Range<usize>,
        form_bytes: usize,
        score: Score,
    ) -> Result<(), LineFault> {
        let too_long = |_| LineFault::TooLong;
        self.entries.push(Entry {
            written_at: written.start.try_into().map_err(too_long)?,
            form_at: self.forms.len().try_into().map_err(too_long)?,
            written_bytes: written.len().try_into().map_err(too_long)?,
            form_bytes: form_bytes.try_into().map_err(too_long)?,
            score,
        });
        Ok(())
    }
}

impl WordList {
    /// Reads a spreadsheet, or a file in any common encoding. Bad lines are noted, and the rest load.
    pub fn read(path: &Path, accents: Accents) -> Result<Self, ListError> {
        let text = files::read_limited(path, LIMIT_MB)
            .and_then(|bytes| match read_spreadsheet(&bytes) {
                Some(cells) => cells.map_err(io::Error::other),
                None => files::decode_text(bytes),
            })
            .map_err(|error| ListError::Unreadable(path.to_owned(), error))?;
        let list = Self::parse(text, accents);
        // Some lines of any binary file pass for words.
        let binary = list.bad_line_count > list.len()
            && list
                .bad_lines
                .iter()
                .any(|line| line.fault == LineFault::NotText);
        if list.len() == 0 || binary {
            return Err(ListError::NoWords(path.to_owned()));
        }
        Ok(list)
    }

    /// The English list that comes with the program.
    pub fn builtin() -> Self {
        Self {
            is_builtin: true,
            ..Self::empty()
        }
    }

    pub(super) fn is_builtin(&self) -> bool {
        self.is_builtin
    }

    pub fn rescored(mut self, Rescoring { shift, cap }: Rescoring) -> Self {
        for entry in (self.by_length.iter_mut()).flat_map(|group| &mut group.entries) {
            entry.score = (entry.score.saturating_add(shift)).min(cap.unwrap_or(Score::MAX));
        }
        self
    }

    /// Whether what the built-in list knows of a word holds here. In Spanish COLOR is not American.
    pub(super) fn is_english(&self) -> bool {
        self.is_builtin || self.nature().is_english
    }

    fn nature(&self) -> Nature {
        *self.nature.get_or_init(|| {
            let step = self.len().div_ceil(SAMPLE).max(1);
            let sample = (0..=LONGEST_WORD).flat_map(|length| {
                let numbers = (0..self.count(length)).step_by(step);
                numbers.map(move |number| self.word_as_listed(length, number))
            });
            let (mut words, mut known, mut phrases) = (0, 0, 0);
            for word in sample {
                words += 1;
                known += usize::from(builtin::find(word.form).is_some());
                phrases += usize::from(has_word_break(word.written));
            }
            Nature {
                is_english: self
                    .language
                    .tag()
                    .map_or(known * 4 >= words, |tag| tag == "en"),
                has_word_breaks: phrases * 50 > words,
            }
        })
    }

    pub fn parse(text: impl Into<String>, accents: Accents) -> Self {
        let mut text = text.into();
        let mut list = Self::empty();
        if let Accents::Of(language) = accents {
            list.language = language;
        }
        let has_plain_words = list.language.is_none();
        // The words that the text holds only in another form, such as over two lines.
        let mut rewritten = String::new();
        scored_words::read(
            &text,
            #[inline(always)]
            |number, word| {
                let added = word.and_then(
                    #[inline(always)]
                    |word| {
                        let start = match &word.written {
                            Cow::Borrowed("") => return Err(LineFault::NoWord),
                            Cow::Borrowed(part) => part.as_ptr().addr() - text.as_ptr().addr(),
                            Cow::Owned(written) => {
                                rewritten.push_str(written);
                                text.len() + rewritten.len() - written.len()
                            }
                        };
                        let score = word.score.unwrap_or(DEFAULT_SCORE);
                        match word.plain_letters.filter(|_| has_plain_words) {
                            Some(letters) => list.push_plain(start, &word.written, letters, score),
                            None => {
                                let form = grid_form(&word.written, accents);
                                list.push_word(start..start + word.written.len(), &form, score)
                            }
                        }
                    },
                );
                if let Err(fault) = added {
                    list.reject(number, fault);
                }
            },
        );
        text += &rewritten;
        // Plain lines left this until now, when it takes no time.
        list.by_length
            .iter_mut()
            .for_each(|group| group.forms.make_ascii_uppercase());
        list.text = text;
        list
    }

    fn empty() -> Self {
        Self {
            is_builtin: false,
            nature: OnceLock::new(),
            text: String::new(),
            language: Language::NONE,
            by_length: vec![OfLength::default(); LONGEST_WORD + 1],
            bad_lines: Vec::new(),
            bad_line_count: 0,
        }
    }

    /// A list of written forms, grid forms and scores. What is no word is left out.
    pub(super) fn from_words(words: &[(&str, String, Score)]) -> Self {
        let mut list = Self::empty();
        for (written, form, score) in words {
            let start = list.text.len();
            list.text += written;
            let _ = list.push_word(start..list.text.len(), form, *score);
        }
        list
    }

    #[inline(always)]
    fn push_plain(
        &mut self,
        start: usize,
        written: &str,
        letters: usize,
        score: Score,
    ) -> Result<(), LineFault> {
        let group = self.by_length.get_mut(letters).ok_or(LineFault::TooLong)?;
        group.push_entry(start..start + written.len(), letters, score)?;
        if letters == written.len() {
            group.forms.push_str(written);
        } else {
            let letters = written.bytes().filter(u8::is_ascii_alphabetic);
            group.forms.extend(letters.map(char::from));
        }
        Ok(())
    }

    fn push_word(
        &mut self,
        written: Range<usize>,
        form: &str,
        score: Score,
    ) -> Result<(), LineFault> {
        if form.is_empty() {
            return Err(LineFault::NoWord);
        }
        let length = if form.is_ascii() {
            form.len()
        } else {
            letters(form).count()
        };
        let group = self.by_length.get_mut(length).ok_or(LineFault::TooLong)?;
        group.push_entry(written, form.len(), score)?;
        group.forms.push_str(form);
        Ok(())
    }

    fn reject(&mut self, number: usize, fault: LineFault) {
        self.bad_line_count += 1;
        if self.bad_lines.len() < KEPT_BAD_LINES {
            self.bad_lines.push(BadLine { number, fault });
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        (0..=LONGEST_WORD).map(|length| self.count(length)).sum()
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
        match self.is_builtin {
            true => builtin::count(length),
            false => self.by_length[length].entries.len(),
        }
    }

    /// An English list with no word breaks borrows those of the built-in list.
    pub(super) fn word(&self, length: usize, number: usize) -> Word<'_> {
        if self.is_builtin {
            return builtin::entry(length, number).word();
        }
        let word = self.word_as_listed(length, number);
        let nature = self.nature();
        let borrows = nature.is_english && !nature.has_word_breaks && !has_word_break(word.written);
        let ours = borrows.then(|| builtin::find(word.form)).flatten();
        match ours.map(|entry| entry.word().written) {
            Some(written) if has_word_break(written) => Word { written, ..word },
            _ => word,
        }
    }

    fn word_as_listed(&self, length: usize, number: usize) -> Word<'_> {
        let entry = self.by_length[length].entries[number];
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
        if self.is_builtin {
            let entry = builtin::entry(length, number);
            return (entry.form(), entry.score());
        }
        let group = &self.by_length[length];
        let entry = group.entries[number];
        let start = entry.form_at as usize;
        (
            &group.forms[start..start + usize::from(entry.form_bytes)],
            entry.score,
        )
    }

    /// For each entry of one length, whether its form passes.
    pub(super) fn test_forms(&self, length: usize, passes: impl Fn(&[u8]) -> bool) -> Vec<bool> {
        match self.is_builtin {
            true => builtin::forms(length).map(passes).collect(),
            false => (0..self.count(length))
                .map(|number| passes(self.form_and_score(length, number).0.as_bytes()))
                .collect(),
        }
    }

    pub(super) fn count_letters<'a>(&'a self, census: &mut Census<'a>) {
        if self.is_builtin {
            census.add(builtin::LETTERS);
        }
        for (length, group) in self.by_length.iter().enumerate() {
            if group.forms.is_ascii() {
                census.add(&group.forms);
            } else {
                // End to end, one word's last letter might join the next one's first.
                (0..group.entries.len())
                    .for_each(|number| census.add(self.form_and_score(length, number).0));
            }
        }
    }
}

fn has_word_break(written: &str) -> bool {
    written.contains([' ', '-'])
}

#[cfg(test)]
mod tests;
