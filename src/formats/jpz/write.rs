//! From a crossword to Crossword Compiler's XML.

use super::{FIELDS, zipped};
use crate::formats::builder::list_word;
use crate::formats::xml::escape;
use crate::formats::{Fault, colour, html};
use crate::puzzle::crossword::{CellKind, Colour, Corner, Field, Row, Run};
use crate::puzzle::{Crossword, Direction, Pos, RichText};

const NAMESPACE: &str = "http://crossword.info/xml/";

/// With an end tag, which some readers need, and without the attributes that are empty.
fn element(name: &str, attributes: &[(&str, &str)], content: &str) -> String {
    let mut xml = format!("<{name}");
    for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
        xml += &format!(" {name}=\"{}\"", escape(value).replace('\n', "&#10;"));
    }
    format!("{xml}>{content}</{name}>")
}

/// An element with each child on a line of its own.
fn parent(
    name: &str,
    attributes: &[(&str, &str)],
    children: impl IntoIterator<Item = String>,
) -> String {
    let lines: String = children.into_iter().map(|child| child + "\n").collect();
    element(name, attributes, &format!("\n{lines}"))
}

/// Long texts keep their line breaks as they are, as other programs write them.
fn markup(text: &RichText, long: bool) -> String {
    let mut xml = String::new();
    for span in text.spans() {
        let mut content = escape(&span.text);
        if !long {
            content = content.replace('\n', "<br></br>");
        }
        let mut tags: Vec<_> = html::tags_of(span.emphasis).collect();
        if tags.is_empty() && text.has_emphasis() {
            tags.push("span");
        }
        xml += &tags
            .iter()
            .rfold(content, |inner, tag| element(tag, &[], &inner));
    }
    xml
}

pub fn write(crossword: &Crossword, elapsed: Option<u64>) -> Result<Vec<u8>, Fault> {
    let field = |field| {
        let long = matches!(
            field,
            Field::Introduction | Field::Notes | Field::Explanation
        );
        markup(crossword.details().field(field), long)
    };
    let optional =
        |name, content: String| (!content.is_empty()).then(|| element(name, &[], &content));
    let metadata = FIELDS.into_iter().filter_map(|(which, name)| match which {
        Field::Title | Field::Author | Field::Copyright => Some(element(name, &[], &field(which))),
        _ => optional(name, field(which)),
    });
    let puzzle = [
        Some(parent("metadata", &[], metadata)),
        optional("instructions", field(Field::Introduction)),
        Some(parent(
            "crossword",
            &[],
            [grid(crossword)]
                .into_iter()
                .chain(words_and_clues(crossword)),
        )),
    ];
    let namespace = format!("{NAMESPACE}rectangular-puzzle");
    let puzzle = parent(
        "rectangular-puzzle",
        &[("xmlns", &namespace)],
        puzzle.into_iter().flatten(),
    );

    let closing = Some(field(Field::Explanation)).filter(|text| !text.is_empty());
    let closing = closing.map(|text| element("completion", &[("only-if-correct", "true")], &text));
    let timer =
        elapsed.map(|seconds| element("timer", &[("initial-value", &seconds.to_string())], ""));
    let settings: Vec<_> = closing.into_iter().chain(timer).collect();
    let (root, children) = if settings.is_empty() {
        ("crossword-compiler", vec![puzzle])
    } else {
        (
            "crossword-compiler-applet",
            vec![parent("applet-settings", &[], settings), puzzle],
        )
    };
    let root = parent(root, &[("xmlns", &format!("{NAMESPACE}{root}"))], children);
    Ok(zipped::zip(&format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n"
    ))?)
}

fn grid(crossword: &Crossword) -> String {
    let look = element("grid-look", &[("numbering-scheme", "normal")], "");
    let cells = crossword.size().positions().map(|pos| cell(crossword, pos));
    let (width, height) = (crossword.cols().to_string(), crossword.rows().to_string());
    parent(
        "grid",
        &[("width", &width), ("height", &height)],
        [look].into_iter().chain(cells),
    )
}

fn cell(crossword: &Crossword, pos: Pos) -> String {
    let (layout, style, guess) = (
        crossword.layout(),
        crossword.style(pos),
        crossword.guess(pos),
    );
    let only_if = |holds: bool, value| if holds { value } else { "" };
    let bar_before = |direction: Direction| {
        let before = pos.back(direction);
        only_if(
            before.is_some_and(|before| layout.square(before).bar_after(direction)),
            "true",
        )
    };
    let hex = |colour: Option<Colour>| {
        colour
            .map(|colour| format!("#{}", colour.to_hex()))
            .unwrap_or_default()
    };
    let kind = match layout.square(pos).kind {
        CellKind::Open => "",
        CellKind::Block => "block",
        CellKind::Void => "void",
    };
    let background = crate::formats::flatten::tint(style).or(style.shaded.then_some(colour::SHADE));
    let attributes = [
        ("x", &*(pos.col + 1).to_string()),
        ("y", &*(pos.row + 1).to_string()),
        ("type", kind),
        ("solution", crossword.letter(pos).as_str()),
        ("number", &layout.label(pos).unwrap_or_default()),
        (
            "top-right-number",
            style
                .marks
                .get(&Corner::TopRight)
                .map_or("", String::as_str),
        ),
        ("background-shape", only_if(style.shape.is_some(), "circle")),
        ("background-color", &hex(background)),
        ("foreground-color", &hex(style.text_colour)),
        ("top-bar", bar_before(Direction::Down)),
        ("left-bar", bar_before(Direction::Across)),
        ("hint", only_if(style.given && layout.is_open(pos), "true")),
        ("solve-state", guess.letter.as_str()),
        (
            "solve-status",
            if guess.revealed {
                "revealed"
            } else {
                only_if(guess.pencil, "pencil")
            },
        ),
    ];
    element("cell", &attributes, "")
}

fn words_and_clues(crossword: &Crossword) -> Vec<String> {
    let (mut words, mut lists) = (Vec::new(), Vec::new());
    let sections = crossword.listing();
    let has_clues = sections
        .iter()
        .flat_map(|section| &section.rows)
        .any(|row| row.clue.is_some());
    for section in sections {
        let known = crossword
            .clues()
            .lists
            .iter()
            .find(|list| list.name == section.name);
        let heading = known.and_then(|list| list.heading.as_deref());
        let title = element(
            "b",
            &[],
            &escape(heading.unwrap_or(list_word(&section.name))),
        );
        let mut clues = vec![element("title", &[], &title)];
        for row in &section.rows {
            // Solvers' programs reach an entry through its word, so a grid with no clues gets words too.
            if row.clue.is_some()
                || row.continues.is_some()
                || section.name.direction().is_some() && !has_clues
            {
                let id = (words.len() + 1).to_string();
                words.push(word(&id, row));
                clues.extend(clue(crossword, &id, row));
            }
        }
        if clues.len() > 1 || !has_clues || heading.is_some() {
            lists.push(parent("clues", &[("ordering", "normal")], clues));
        }
    }
    words.extend(lists);
    words
}

fn word(id: &str, row: &Row) -> String {
    let runs: Vec<Run> = match &row.clue {
        Some(clue) => clue.parts.iter().map(|part| part.run.clone()).collect(),
        None => row.entry.map(|entry| entry.run()).into_iter().collect(),
    };
    let range = |from: usize, to: usize| match from == to {
        true => (from + 1).to_string(),
        false => format!("{}-{}", from + 1, to + 1),
    };
    let mut spans = Vec::new();
    for run in &runs {
        let straight = run.direction.is_some();
        for piece in run
            .cells
            .chunks(if straight { run.cells.len().max(1) } else { 1 })
        {
            let (first, last) = (piece[0], piece[piece.len() - 1]);
            spans.push((range(first.col, last.col), range(first.row, last.row)));
        }
    }
    if let [(x, y)] = &spans[..] {
        return element("word", &[("id", id), ("x", x), ("y", y)], "");
    }
    let cells = spans
        .iter()
        .map(|(x, y)| element("cells", &[("x", x), ("y", y)], ""));
    element("word", &[("id", id)], &cells.collect::<String>())
}

fn clue(crossword: &Crossword, word: &str, row: &Row) -> Option<String> {
    let Some(clue) = &row.clue else {
        let see = row
            .continues
            .as_ref()
            .map(|_| markup(&crossword.row_text(row), false))?;
        return Some(element(
            "clue",
            &[("word", word), ("number", &row.label)],
            &see,
        ));
    };
    let lengths = crossword.enumeration(clue);
    let shown = crossword.details().show_enumerations
        && row.continues.is_none()
        && !clue
            .text
            .plain()
            .trim_end()
            .ends_with(&format!("({lengths})"));
    let attributes = [
        ("word", word),
        ("number", &row.label),
        ("format", if shown { &lengths } else { "" }),
        ("citation", &clue.explanation.plain()),
    ];
    Some(element("clue", &attributes, &markup(&clue.text, false)))
}
