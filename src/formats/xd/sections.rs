//! Finding the sections of an xd file, by their headings or else by how their lines look.

use crate::formats::lines;
use crate::puzzle::Direction;
use crate::puzzle::crossword::MAX_SIDE;

/// A line that is not blank, with its number.
pub type Line<'a> = (usize, &'a str);

#[derive(Default)]
pub struct Sections<'a> {
    pub metadata: Vec<Line<'a>>,
    pub grid: Vec<Line<'a>>,
    pub clues: Vec<Line<'a>>,
    pub notes: Vec<Line<'a>>,
    pub design: Vec<Line<'a>>,
    pub start: Vec<Line<'a>>,
    /// The headings of sections that we do not know.
    pub skipped: Vec<Line<'a>>,
}

fn heading(line: &str) -> Option<&str> {
    let name = line
        .strip_prefix("##")?
        .strip_prefix(char::is_whitespace)?
        .trim();
    // A plain grid may have spaces between its cells, but never two letters together.
    (name
        .chars()
        .take(2)
        .filter(|letter| letter.is_alphabetic())
        .count()
        == 2)
        .then_some(name)
}

/// `Key: value`.
pub fn pair(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_word = key.starts_with(char::is_alphabetic)
        && key
            .chars()
            .all(|letter| letter.is_alphanumeric() || " \t-_".contains(letter));
    is_word.then(|| (key.trim(), value.trim()))
}

pub enum Said<'a> {
    Clue(&'a str),
    /// `A1 ^Hint: text`.
    About(&'a str, &'a str),
}

/// The direction and number that a line of the clues starts with, and the rest.
pub fn labelled(line: &str) -> Option<(Direction, &str, Said<'_>)> {
    let direction = match line.chars().next()? {
        'A' | 'a' => Direction::Across,
        'D' | 'd' => Direction::Down,
        _ => return None,
    };
    let label = line[1..].trim_start();
    let (number, rest) = label.split_at(label.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.trim_start();
    let after_stop = rest.strip_prefix('.');
    let about = after_stop
        .map_or(rest, str::trim_start)
        .strip_prefix('^')
        .and_then(pair);
    let said = match (about, after_stop) {
        (Some((key, value)), None) => Said::About(key, value),
        (Some((key, value)), Some(text)) if !text.contains('~') => Said::About(key, value),
        (_, text) => Said::Clue(text?),
    };
    (!number.is_empty()).then_some((direction, number, said))
}

/// Unlike `labelled`, never true of a row of the grid.
fn is_clue(line: &str) -> bool {
    line.contains(char::is_whitespace) && labelled(line).is_some()
}

/// The lines that are neither blank nor part of a comment.
fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut in_comment = false;
    let last_end = text
        .rfind("-->")
        .map_or(0, |end| text[..end].lines().count());
    lines::numbered(text).filter(move |&(number, line)| {
        let hidden = in_comment || line.starts_with("<!--") && number <= last_end;
        in_comment = hidden && !line.contains("-->");
        !hidden && !line.is_empty()
    })
}

pub fn is_one(text: &str) -> bool {
    const KEYS: [&str; 6] = ["title", "author", "editor", "copyright", "date", "rebus"];
    let is_known = |(key, _): (&str, _)| KEYS.iter().any(|known| key.eq_ignore_ascii_case(known));
    let mut head = content(text).map_while(|(_, line)| pair(line));
    head.any(is_known)
        || content(text).any(|(_, line)| {
            heading(line).is_some_and(|name| name.eq_ignore_ascii_case("grid"))
                || is_clue(line) && line.contains('~')
        })
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut sections = Self::default();
        let mut current: Option<(Line, String)> = None;
        let mut previous = 0;
        let clues = content(text).filter(|(_, line)| is_clue(line) && line.contains('~'));
        let last_clue = clues.last().map_or(usize::MAX, |(number, _)| number);
        for line @ (number, text) in content(text) {
            if sections.grid.len() > MAX_SIDE {
                break;
            }
            let blanks = number - std::mem::replace(&mut previous, number) - 1;
            if let Some(name) = heading(text) {
                current = Some(((number, name), name.to_lowercase()));
                continue;
            }
            let Some((heading, name)) = &current else {
                // After the last clue, one blank line is enough to start the notes.
                let blanks = if number > last_clue {
                    2 * blanks
                } else {
                    blanks
                };
                sections.unheaded(text, blanks).push(line);
                continue;
            };
            match name.as_str() {
                "metadata" | "meta" => sections.metadata.push(line),
                "grid" => sections.grid.push(line),
                "clues" => sections.clues.push(line),
                "notes" => sections.notes.push(line),
                "design" => sections.design.push(line),
                "start" => sections.start.push(line),
                _ if sections
                    .skipped
                    .last()
                    .is_some_and(|last| last.0 == heading.0) => {}
                _ => sections.skipped.push(*heading),
            }
        }
        sections
    }

    /// Two blank lines should part the sections, but people leave one, or none, or double them all.
    fn unheaded(&mut self, line: &str, blanks: usize) -> &mut Vec<Line<'a>> {
        let is_row = |(_, last): &Line| {
            let width = |row: &str| row.chars().take(1024).count();
            blanks == 0 || !line.contains(' ') && width(last) == width(line) && blanks < 2
        };
        if !self.notes.is_empty() {
            &mut self.notes
        } else if is_clue(line)
            || !self.clues.is_empty() && (blanks < 2 || labelled(line).is_some())
        {
            &mut self.clues
        } else if self.grid.is_empty() && (pair(line).is_some() || line.contains(' ')) {
            &mut self.metadata
        } else if self.clues.is_empty() && self.grid.last().is_none_or(is_row) {
            &mut self.grid
        } else {
            &mut self.notes
        }
    }
}
