//! xd's markup, such as `{/italic/}`.

use crate::puzzle::RichText;
use crate::puzzle::text::Emphasis;

/// Small capitals, the last, are read as plain text.
const MARKS: [(char, Emphasis); 7] = [
    ('*', Emphasis::BOLD),
    ('/', Emphasis::ITALIC),
    ('_', Emphasis::UNDERLINE),
    ('-', Emphasis::STRUCK),
    ('~', Emphasis::SUBSCRIPT),
    ('^', Emphasis::SUPERSCRIPT),
    ('=', Emphasis::NONE),
];

/// Links, pictures and coloured text, each with which of its `|`-separated parts is the text.
const COMPOUNDS: [(char, usize); 3] = [('@', 0), ('!', 1), ('#', 0)];

/// Whether reading it leaves out a picture or the address of a link.
pub fn has_media(source: &str) -> bool {
    source.contains("{@") && source.contains("@}") || source.contains("{!") && source.contains("!}")
}

pub fn read(source: &str) -> RichText {
    let mut text = RichText::default();
    append(source, Emphasis::NONE, &mut text);
    text.trimmed()
}

fn append(source: &str, outer: Emphasis, text: &mut RichText) {
    let marks = MARKS
        .iter()
        .map(|(mark, _)| mark)
        .chain(COMPOUNDS.iter().map(|(mark, _)| mark));
    let last_ends: Vec<_> = marks
        .map(|mark| (*mark, source.rfind(&format!("{mark}}}"))))
        .collect();
    // A span that is never closed is text.
    let closes_after = |mark, at| {
        last_ends
            .iter()
            .any(|&(known, end)| known == mark && end >= Some(at))
    };
    let mut open = [0_usize; MARKS.len()];
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let second = source[at + first.len_utf8()..]
            .chars()
            .next()
            .unwrap_or_default();
        let index_of = |mark| MARKS.iter().position(|(known, _)| *known == mark);
        let opens = first == '{' && closes_after(second, at + 2);
        let used = MARKS.iter().zip(open).filter(|(_, open)| *open > 0);
        let emphasis = used.fold(outer, |all, ((_, one), _)| all.with(*one));

        if let Some(index) = index_of(second).filter(|_| opens) {
            open[index] += 1;
            at += 2;
        } else if let Some((mark, part)) =
            COMPOUNDS.iter().find(|(mark, _)| opens && *mark == second)
        {
            let inside = source[at + 2..]
                .split(&format!("{mark}}}"))
                .next()
                .unwrap_or_default();
            append(
                inside.split('|').nth(*part).unwrap_or_default().trim(),
                emphasis,
                text,
            );
            at += inside.len() + 4;
        } else if let Some(index) =
            index_of(first).filter(|&index| second == '}' && open[index] > 0)
        {
            open[index] -= 1;
            at += 2;
        } else {
            text.push(first.encode_utf8(&mut [0; 4]), emphasis);
            at += first.len_utf8();
        }
    }
}

pub fn write(text: &RichText) -> String {
    let mut source = String::new();
    for span in text.trimmed().spans() {
        let marks = MARKS
            .iter()
            .filter(|(_, one)| *one != Emphasis::NONE && span.emphasis.has(*one));
        source.extend(marks.clone().flat_map(|(mark, _)| ['{', *mark]));
        source += &span.text.replace('\r', "");
        source.extend(marks.rev().flat_map(|(mark, _)| [*mark, '}']));
    }
    source
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_nest_and_compounds_leave_their_text() {
        let source = "{*A {/b/}*} {@ {_c_} | https://example.org @} {! d.png | d !} {=e=}";
        assert_eq!(write(&read(source)), "{*A *}{*{/b/}*} {_c_} d e");
    }

    #[test]
    fn braces_that_are_no_markup_stay() {
        for text in ["{1, 2}", "{/ open", "shut /}", "{/}", "{@}", "{"] {
            assert_eq!(read(text), text.into());
        }
    }
}
