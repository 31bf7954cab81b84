//! How a word list is laid out, as its first lines show.

use super::line::{self, Fault, Line, SEPARATORS, fields, is_remark, parse_score, trim};

const SAMPLE_LINES: usize = 200;
/// How far down a spreadsheet's title rows and column names may reach.
pub const HEADER_LINES: usize = 10;
const HEADER_BYTES: usize = 4096;

pub struct Table {
    pub separator: char,
    lead: Lead,
    title_lines: usize,
}

/// What the first column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lead {
    Word,
    Score,
    /// Row numbers, or nothing.
    Margin,
}

impl Table {
    pub fn of(text: &str) -> Self {
        let sample: Vec<_> = (text.split(['\n', '\r']).map(trim))
            .filter(|line| !is_remark(line))
            .take(SAMPLE_LINES)
            .collect();
        let led = |&separator| Some((separator, lead(&sample, separator)?));
        let (separator, lead) = (SEPARATORS[..4].iter().find_map(led))
            .unwrap_or_else(|| (separator(&sample), Lead::Word));
        Self {
            separator,
            lead,
            title_lines: title_lines(text, &sample, separator),
        }
    }

    /// Whether the line with this number starts with its word, if it has one.
    pub fn is_plain(&self, number: usize) -> bool {
        self.lead == Lead::Word && number > self.title_lines
    }

    pub fn parse<'a>(&self, line: &'a str, number: usize) -> Result<Line<'a>, Fault> {
        let led = line.split_once(self.separator);
        let parsed = match led.filter(|_| self.lead != Lead::Word && !is_remark(trim(line))) {
            None => line::parse(line, self.separator),
            Some((_, rest)) if self.lead == Lead::Margin => line::parse(rest, self.separator),
            Some((score, rest)) => {
                let word = fields(trim(rest), self.separator).0;
                line::entry(line::unquote(word), line::unquote(score))
            }
        };
        match parsed {
            Ok(Line::Entry { .. }) if number <= self.title_lines => Err(Fault::Title),
            other => other,
        }
    }
}

fn scored(lines: &[&str], separator: char) -> usize {
    let has_score = |line: &&&str| parse_score(fields(line, separator).1).is_some();
    lines.iter().filter(has_score).count()
}

/// The separator that puts a score in the second field of the most lines.
fn separator(sample: &[&str]) -> char {
    let merit = |&separator: &char| {
        let count = scored(sample, separator);
        // "Apollo 13" and "3:10" are entries, unless most lines look like that.
        let doubtful = matches!(separator, ' ' | ':' | '=' | ',') && count * 2 < sample.len();
        if doubtful { 0 } else { count }
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(merit);
    best.unwrap_or(SEPARATORS[0])
}

/// `None` unless most lines have a number or nothing in front of their word.
fn lead(sample: &[&str], separator: char) -> Option<Lead> {
    let leads = sample.iter().filter_map(|line| {
        let (first, rest) = line.split_once(separator)?;
        let (first, word) = (line::unquote(first), fields(rest, separator).0);
        let number = parse_score(first);
        let is_word = word.contains(char::is_alphabetic) && !word.starts_with(char::is_numeric);
        (is_word && (first.is_empty() || number.is_some())).then_some((number, rest))
    });
    let (numbers, rests): (Vec<_>, Vec<_>) = leads.unzip();
    let counts_rows = numbers.len() > 2
        && (numbers.windows(2)).all(|pair| pair[0].and_then(|row| row.checked_add(1)) == pair[1]);
    let is_margin = counts_rows || scored(&rests, separator) * 2 > rests.len();
    (numbers.len() * 2 > sample.len()).then_some(if is_margin { Lead::Margin } else { Lead::Score })
}

/// In a list with scores, lines with none that stand above a blank row at the top are its title.
fn title_lines(text: &str, sample: &[&str], separator: char) -> usize {
    let top = text[..text.floor_char_boundary(HEADER_BYTES)].replace("\r\n", "\n");
    let top = top.split(['\n', '\r']).map(trim).take(HEADER_LINES);
    let unscored = top.take_while(|line| !line.contains(char::is_numeric));
    let blank = unscored
        .enumerate()
        .filter(|(_, line)| line::is_blank(line));
    let is_scored = scored(sample, separator) * 2 > sample.len();
    let last = blank.last().filter(|_| is_scored);
    last.map_or(0, |(lines_above, _)| lines_above)
}
