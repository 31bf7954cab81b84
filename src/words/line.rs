//! One line of a word list.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::{DEFAULT_SCORE, Score};

/// In order of preference: phrases hold commas and spaces more often than semicolons.
pub const SEPARATORS: [char; 7] = [';', '\t', ',', '|', ':', '=', ' '];

/// Why a line was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoWord,
    BadScore,
    NotText,
    TooLong,
    Title,
}

/// A line that was left out. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub number: usize,
    pub fault: Fault,
}

impl fmt::Display for BadLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let number = self.number;
        out.write_str(&match self.fault {
            Fault::NoWord => tr!("line {number} has no word", number = number),
            Fault::BadScore => tr!(
                "the score on line {number} is not a number",
                number = number
            ),
            Fault::NotText => tr!("line {number} is not readable text", number = number),
            Fault::TooLong => tr!("the word on line {number} is too long", number = number),
            Fault::Title => tr!("line {number} looks like a title", number = number),
        })
    }
}

pub enum Line<'a> {
    Entry {
        written: &'a str,
        score: Score,
    },
    /// Column names, as a spreadsheet saves them.
    Header,
    Blank,
}

pub fn parse(line: &str, separator: char) -> Result<Line<'_>, Fault> {
    let line = trim(line);
    if is_remark(line) {
        return Ok(Line::Blank);
    }
    let (mut written, mut score) = fields(line, separator);
    if written.len() == line.len() {
        // Lists get pasted together, and OTTER,50 must not become the word OTTER50.
        let mut others = SEPARATORS[..4].iter().map(|&other| fields(line, other));
        let scored = |(word, score): &(&str, &str)| {
            word.ends_with(|last: char| !last.is_numeric())
                && (parse_score(score).is_some() || is_heading(score))
        };
        (written, score) = others.find(scored).unwrap_or((written, score));
    }
    entry(written, score)
}

fn is_heading(score: &str) -> bool {
    score.eq_ignore_ascii_case("score")
}

pub fn entry<'a>(written: &'a str, score: &str) -> Result<Line<'a>, Fault> {
    if written
        .contains(|letter: char| letter == '\u{fffd}' || letter.is_control() && letter != '\t')
    {
        return Err(Fault::NotText);
    }
    match parse_score(score) {
        Some(score) => Ok(Line::Entry { written, score }),
        None if score.is_empty() => Ok(Line::Entry {
            written,
            score: DEFAULT_SCORE,
        }),
        None if is_heading(score) => Ok(Line::Header),
        None => Err(Fault::BadScore),
    }
}

pub struct PlainLine<'a> {
    pub written: &'a str,
    pub letters: usize,
    pub score: Score,
    /// In bytes, without its end.
    pub length: usize,
}

/// Reads the first line of `text` if it is like `Sea otter;50`, as nearly every line is, many times
/// faster than [`parse`] can.
#[inline(always)]
pub fn parse_plain(text: &str, separator: char) -> Option<PlainLine<'_>> {
    let bytes = text.as_bytes();
    let (mut end, mut letters) = (0, 0);
    let score = loop {
        let window: &[u8; 20] = bytes[end..].first_chunk()?;
        let run = leading_letters(*window.first_chunk()?);
        if run == 0 {
            return None;
        }
        (end, letters) = (end + run, letters + run);
        match window[run..] {
            [b' ' | b'\'' | b'-', ..] if separator != ' ' => end += 1,
            [
                after,
                tens @ b'0'..=b'9',
                units @ b'0'..=b'9',
                b'\n' | b'\r',
                ..,
            ] if char::from(after) == separator => {
                break Score::from(tens - b'0') * 10 + Score::from(units - b'0');
            }
            _ => return None,
        }
    };
    Some(PlainLine {
        written: &text[..end],
        letters,
        score,
        length: end + 3,
    })
}

/// Tests all sixteen bytes at once: each sum leaves its answer in the top bit of the byte.
#[inline(always)]
fn leading_letters(bytes: [u8; 16]) -> usize {
    const EACH: u128 = u128::MAX / 255;
    let bytes = u128::from_le_bytes(bytes);
    let capitals = bytes & (EACH * 0x5f);
    let at_least = |least: u8| capitals + EACH * u128::from(0x80 - least);
    let letters = at_least(b'A') & !at_least(b'Z' + 1) & !bytes;
    (!letters & (EACH * 0x80)).trailing_zeros() as usize / 8
}

/// Also drops the byte-order marks of joined files and the end-of-file mark of DOS.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}')
    })
}

/// A comment, a spreadsheet's empty row or its `sep=` line. `#MeToo;50` is an entry.
pub fn is_remark(line: &str) -> bool {
    let comment = ["#", "//", "```"]
        .iter()
        .any(|start| line.starts_with(start))
        && line
            .split(SEPARATORS[0])
            .nth(1)
            .and_then(parse_score)
            .is_none();
    comment || is_blank(line) || line.trim_start_matches('"').starts_with("sep=")
}

pub fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|letter| letter == '"' || SEPARATORS.contains(&letter))
}

/// The word and the score, trimmed and unquoted. Anything after them is a comment.
pub fn fields(line: &str, separator: char) -> (&str, &str) {
    if separator == ' ' {
        let scored = line
            .rsplit_once(' ')
            .filter(|(_, score)| parse_score(score).is_some());
        return scored.map_or((line, ""), |(word, score)| (unquote(word), score));
    }
    let quoted = line.strip_prefix('"').and_then(|inner| {
        let mut closers = inner
            .match_indices('"')
            .map(|(at, _)| (&inner[..at], &inner[at + 1..]));
        closers.find_map(|(word, rest)| {
            let rest = rest.trim_start_matches(' ');
            Some((
                word,
                rest.strip_prefix(separator)
                    .or(rest.is_empty().then_some(rest))?,
            ))
        })
    });
    let Some((word, rest)) = quoted.or_else(|| line.split_once(separator)) else {
        return (line, "");
    };
    // Columns lined up with several tabs.
    let rest = rest.trim_start_matches('\t');
    let score = match rest.trim_start().strip_prefix('"') {
        Some(inner) => inner.split('"').next(),
        None => rest.split(separator).next(),
    };
    (trim(word), trim(score.unwrap_or_default()))
}

pub fn unquote(field: &str) -> &str {
    trim(field).trim_matches('"')
}

/// A spreadsheet may write 50 as 50.0, 50,00 or ５０.
pub fn parse_score(field: &str) -> Option<Score> {
    let field = trim(field);
    field.parse().ok().or_else(|| {
        let field: String = field.nfkc().collect();
        let number: f64 = field.replace(',', ".").replace('−', "-").parse().ok()?;
        (number.abs() <= f64::from(Score::MAX)).then(|| number.round() as Score)
    })
}
