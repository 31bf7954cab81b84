//! Splits a list into rows of cells, whatever stands between them.
//!
//! A CSV reader will not do: notes mix separators and leave quotes open, and it would swallow the
//! lines that follow an open quote.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One that spreadsheets write, around cells that may be quoted.
    Column(char),
    /// One that people type, once a line.
    Mark(&'static [&'static str]),
}

use Separator::{Column, Mark};

const COMMA: Separator = Column(',');
const TAB: Separator = Column('\t');
const SEPARATORS: [Separator; 7] = [
    TAB,
    Column(';'),
    COMMA,
    Column('|'),
    Mark(&[":"]),
    Mark(&[" --", " -", "- ", "--", " –", "– ", "—"]),
    Mark(&["=", "→"]),
];

/// These also occur inside a phrase, so they count only where the whole list agrees.
const DOUBTFUL: [Separator; 3] = [Mark(&["  "]), Mark(&["–"]), Mark(&["-"])];

/// Worksheet generators on the web ask for a word, a space and its clue.
const SPACE: Separator = Mark(&[" "]);

impl Separator {
    /// Where it first starts and ends in a line.
    fn find(self, line: &str) -> Option<(usize, usize)> {
        match self {
            Column(mark) => line.find(mark).map(|start| (start, start + 1)),
            Mark(marks) => (marks.iter())
                .filter_map(|mark| line.find(mark).map(|start| (start, start + mark.len())))
                .min_by_key(|&(start, _)| start),
        }
    }
}

pub struct Row {
    /// From 1.
    pub line: usize,
    pub text: String,
    /// As written, with any spaces around them, and without the empty ones at the end.
    pub cells: Vec<String>,
    pub separator: Option<Separator>,
    pub before_blank: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// The rows that are not blank, and the separator that most of them use. Lines end in `\n`.
pub fn split(text: &str) -> (Vec<Row>, Option<Separator>) {
    let lines: Vec<_> = text
        .lines()
        .map(unlisted)
        .filter(|line| !is_divider(line))
        .collect();
    let (usual, agreed) = usual_separator(&lines);
    let mut rows: Vec<Row> = Vec::new();
    let (mut rest, mut line) = (text, 1);
    while !rest.is_empty() {
        let body = unlisted(rest);
        let first_line = body.split('\n').next().unwrap_or(body);
        let separator = match usual {
            // A quoted first cell may run over several lines.
            Some(Column(mark)) if quoted(body, |after| after.starts_with(mark)).is_some() => usual,
            _ => separator_of(first_line, usual, agreed),
        };
        let (mut cells, after) = match separator {
            Some(Column(mark)) => columns(body, mark),
            Some(mark) => {
                let (start, end) = mark.find(first_line).unwrap_or_default();
                let cells = [&first_line[..start], &first_line[end..]].map(str::to_owned);
                (cells.to_vec(), &body[first_line.len()..])
            }
            None => columns(body, '\t'),
        };
        let after = after.strip_prefix('\n').unwrap_or(after);
        let whole = &rest[..rest.len() - after.len()];
        while cells.last().is_some_and(|cell| cell.trim().is_empty()) {
            cells.pop();
        }
        if !is_divider(whole) {
            let text = whole.trim().to_owned();
            rows.push(Row {
                line,
                text,
                cells,
                separator,
                before_blank: false,
            });
        } else if let Some(last) = rows.last_mut() {
            last.before_blank = true;
        }
        line += whole.matches('\n').count();
        rest = after;
    }
    (rows, usual)
}

/// A blank line, a rule such as `|---|---|`, or the fence around a list copied from Markdown.
fn is_divider(line: &str) -> bool {
    line.starts_with("```")
        || line
            .chars()
            .all(|c| c.is_whitespace() || ",;|:\"-–—=_*+".contains(c))
}

/// Also tells whether nearly every line has it.
fn usual_separator(lines: &[&str]) -> (Option<Separator>, bool) {
    let lines = &lines[..lines.len().min(1000)];
    let tally = |separator: Separator| {
        let starts = lines.iter().filter_map(|line| separator.find(line));
        starts.fold((0, 0), |(count, sum), (start, _)| (count + 1, sum + start))
    };
    let most = SEPARATORS
        .map(|separator| tally(separator).0)
        .into_iter()
        .max()
        .unwrap_or(0);
    // Of those on about as many lines, the first to occur divides, and the others are in clues.
    let usual = (SEPARATORS
        .into_iter()
        .map(|separator| (separator, tally(separator))))
    .filter(|&(_, (count, _))| count > 0 && count * 4 >= most * 3)
    .min_by_key(|&(separator, (count, sum))| (separator != TAB, sum * 100 / count));
    let before_a_clue = |separator: &Separator| {
        let clues = lines.iter().filter_map(|line| {
            let line = line.trim();
            Some(&line[separator.find(line)?.1..])
        });
        let dividing = clues
            .filter(|clue| *separator != DOUBTFUL[2] || clue.contains(' '))
            .count();
        dividing * 3 > lines.len() * 2 && dividing > most
    };
    match (DOUBTFUL.into_iter().find(before_a_clue), usual) {
        (Some(doubtful), _) if most * 3 <= lines.len() * 2 => (Some(doubtful), true),
        _ if most * 3 <= lines.len() * 2 && are_words_with_clues(lines) => (Some(SPACE), true),
        (_, Some((usual, (count, _)))) => (Some(usual), count * 4 >= lines.len() * 3),
        _ => (None, false),
    }
}

/// Whether lines with no separator are too long for phrases, or set their first word apart in capitals.
fn are_words_with_clues(lines: &[&str]) -> bool {
    const LONGER_THAN_A_PHRASE: usize = 4;
    let is_pair = |line: &&&str| {
        line.trim().split_once(' ').is_some_and(|(word, clue)| {
            let shouted = word.chars().all(char::is_uppercase) && clue.contains(char::is_lowercase);
            let long = clue.split_whitespace().count() >= LONGER_THAN_A_PHRASE;
            // A separator within the first two words ends a word or a short phrase.
            let early = word.len() + 2 + clue.find(' ').unwrap_or(clue.len());
            let mut separators = SEPARATORS.iter().filter_map(|mark| mark.find(line.trim()));
            word.chars().count() > 2 && (shouted || long) && separators.all(|(at, _)| at > early)
        })
    };
    lines.iter().filter(is_pair).count() * 3 > lines.len() * 2
}

fn separator_of(line: &str, usual: Option<Separator>, agreed: bool) -> Option<Separator> {
    // Whatever a quoted first cell holds is text.
    let line = quoted(line, |_| true).map_or(line, |(_, after)| after);
    if line.trim().contains('\t') && usual != Some(TAB) && !agreed {
        return Some(TAB);
    }
    if agreed && usual.is_some_and(|usual| usual.find(line).is_some()) {
        return usual;
    }
    let indent = line.len() - line.trim_start().len();
    (SEPARATORS.into_iter())
        .filter_map(|separator| Some((separator, separator.find(&line[indent..])?.0)))
        .min_by_key(|&(_, start)| start)
        .map(|(separator, _)| separator)
}

/// Without numbers such as `3 ` or `3 - `, if most lines have one. On one line alone it may belong to the phrase.
pub fn unnumbered(text: &str) -> String {
    fn after_number(line: &str) -> Option<&str> {
        let line = line.trim_start_matches(' ');
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = rest.trim_start_matches([' ', '-', '–', ':']);
        let is_numbered = rest.len() < line.len() && word.len() < rest.len();
        (is_numbered && word.starts_with(char::is_alphabetic)).then_some(word)
    }
    let numbered = text.lines().filter_map(after_number).count();
    if numbered * 2 <= text.lines().filter(|line| !is_divider(line)).count().max(2) {
        return text.to_owned();
    }
    let lines = text.split_inclusive('\n');
    lines
        .map(|line| after_number(line).unwrap_or(line))
        .collect()
}

/// Without the bullet or number that a note puts first: `- `, `• `, `3. `, `3) `, `c) `.
fn unlisted(text: &str) -> &str {
    let start = text.trim_start_matches([' ', '\u{a0}']);
    let unnumbered = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = if unnumbered.len() < start.len() {
        unnumbered.strip_prefix(['.', ')'])
    } else {
        let lettered = || {
            start
                .strip_prefix(|c: char| c.is_ascii_alphabetic())?
                .strip_prefix(')')
        };
        (start.strip_prefix(['•', '◦', '▪', '·', '●', '○', '■', '☐', '\u{f0b7}']))
            .or_else(lettered)
            .or_else(|| {
                start
                    .strip_prefix(['-', '*', '–'])
                    .filter(|s| s.starts_with([' ', '\t']))
            })
    };
    after.map_or(start, |after| after.trim_start_matches([' ', '\t']))
}

/// The cells of the row that `text` starts with, and the text from that row's line end on.
fn columns(mut text: &str, mark: char) -> (Vec<String>, &str) {
    let mut cells = Vec::new();
    loop {
        let ends_cell = |after: &str| after.is_empty() || after.starts_with([mark, '\n']);
        let (cell, after) = quoted(text, ends_cell).unwrap_or_else(|| {
            let (cell, after) = text.split_at(text.find([mark, '\n']).unwrap_or(text.len()));
            (cell.to_owned(), after)
        });
        cells.push(cell);
        match after.strip_prefix(mark) {
            Some(next) => text = next,
            None => return (cells, after),
        }
    }
}

/// A cell in quotes and what follows it, if the quote closes where a cell can end.
fn quoted(text: &str, ends_cell: impl Fn(&str) -> bool) -> Option<(String, &str)> {
    let mut rest = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        let Some(more) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(' ');
            return ends_cell(after).then_some((cell, after));
        };
        cell.push('"');
        rest = more;
    }
}
