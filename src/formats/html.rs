//! The HTML of clues and notes, to and from rich text. Nothing that it refers to is ever loaded.

use std::collections::HashSet;

use crate::puzzle::RichText;
use crate::puzzle::text::Emphasis;

/// The first name of each is the one written.
const TAGS: [(Emphasis, &[&str]); 6] = [
    (Emphasis::BOLD, &["b", "strong"]),
    (Emphasis::ITALIC, &["i", "em", "cite"]),
    (Emphasis::UNDERLINE, &["u", "ins"]),
    (Emphasis::STRUCK, &["s", "strike", "del"]),
    (Emphasis::SUBSCRIPT, &["sub"]),
    (Emphasis::SUPERSCRIPT, &["sup"]),
];
const BLOCKS: [&str; 9] = ["p", "div", "li", "tr", "hr", "h1", "h2", "h3", "blockquote"];

struct Tag<'a> {
    name: String,
    closing: bool,
    attributes: &'a str,
    len: usize,
}

/// The tag at the start of `text`, which begins with `<`.
fn tag(text: &str) -> Option<Tag<'_>> {
    let end = text[1..].find(['<', '>'])? + 1;
    let inside = text[end..].starts_with('>').then(|| &text[1..end])?;
    let body = inside.strip_prefix('/').unwrap_or(inside);
    let (name, attributes) =
        body.split_at(body.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let well_formed = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && (attributes.trim().trim_matches('/').is_empty()
            || attributes.starts_with(char::is_whitespace) && attributes.contains('='));
    well_formed.then(|| Tag {
        name: name.to_ascii_lowercase(),
        closing: body.len() < inside.len(),
        attributes,
        len: end + 1,
    })
}

fn tags(html: &str) -> impl Iterator<Item = Tag<'_>> {
    html.match_indices('<')
        .filter_map(|(start, _)| tag(&html[start..]))
}

/// Whether reading it leaves out a picture or the address of a link.
pub fn has_media(html: &str) -> bool {
    tags(html).any(|tag| matches!(&*tag.name, "img" | "a") && tag.attributes.contains('='))
}

pub fn read(html: &str) -> RichText {
    let html = super::lines::with_line_feeds(html.trim());
    let closed: HashSet<_> = tags(&html)
        .filter(|tag| tag.closing)
        .map(|tag| tag.name)
        .collect();
    let mut reading = Reading::default();
    let mut rest = &*html;
    let mut comments_end = true;
    while let Some(start) = rest.find('<') {
        reading.push(&decode_entities(&rest[..start]));
        rest = &rest[start..];
        if comments_end && rest.starts_with("<!--") {
            match rest.split_once("-->") {
                Some((_, after)) => rest = after,
                None => comments_end = false,
            }
            continue;
        }
        // A clue such as "<Sigh>" is no tag.
        let is_markup = |tag: &Tag| {
            closed.contains(&tag.name) || !tag.attributes.is_empty() || is_known(&tag.name)
        };
        match tag(rest).filter(is_markup) {
            Some(tag) => {
                rest = &rest[tag.len..];
                if reading.obey(&tag) {
                    rest = rest.strip_prefix('\n').unwrap_or(rest);
                }
            }
            None => {
                reading.push("<");
                rest = &rest[1..];
            }
        }
    }
    reading.push(&decode_entities(rest));
    reading.text
}

fn is_known(name: &str) -> bool {
    matches!(name, "br" | "span" | "wbr" | "center")
        || BLOCKS.contains(&name)
        || emphasis_of(name).is_some()
}

#[derive(Default)]
struct Reading {
    text: RichText,
    /// How many tags of each of `TAGS` are open.
    open: [usize; TAGS.len()],
    after_block: bool,
}

impl Reading {
    fn push(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let open = TAGS.iter().zip(self.open).filter(|(_, open)| *open > 0);
        let emphasis = open.fold(Emphasis::NONE, |all, ((one, _), _)| all.with(*one));
        if std::mem::take(&mut self.after_block) && !self.text.is_empty() {
            self.text.push("\n", Emphasis::NONE);
        }
        self.text.push(text, emphasis);
    }

    /// Returns whether the tag ended a line.
    fn obey(&mut self, tag: &Tag) -> bool {
        let name = tag.name.as_str();
        if let Some(index) = TAGS.iter().position(|(_, names)| names.contains(&name)) {
            let open = &mut self.open[index];
            if tag.closing {
                *open = open.saturating_sub(1);
            } else if !tag.attributes.ends_with('/') {
                *open += 1;
            }
        } else if name == "br" {
            self.push("\n");
            return true;
        } else if BLOCKS.contains(&name) {
            self.after_block = true;
            return true;
        }
        false
    }
}

/// A `&` that starts no entity stays as it is.
pub fn decode_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)));
        match known {
            Some((character, rest)) => decoded.extend([&character, rest]),
            None => decoded.extend(["&", piece]),
        }
    }
    decoded
}

fn entity(name: &str) -> Option<String> {
    let Some(number) = name.strip_prefix('#') else {
        let written = format!("&{name};");
        let decoded = html_escape::decode_html_entities(&written);
        return (decoded != written).then(|| decoded.into_owned());
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => number.parse().ok()?,
    };
    match u8::try_from(code) {
        Ok(0) => None,
        // As in browsers, 128 to 159 are the quotes and dashes of Windows-1252.
        Ok(byte) => Some(super::lines::windows_1252(&[byte])),
        Err(_) => char::from_u32(code).map(String::from),
    }
}

pub fn emphasis_of(tag: &str) -> Option<Emphasis> {
    let found = TAGS.iter().find(|(_, names)| names.contains(&tag));
    found.map(|(emphasis, _)| *emphasis)
}

/// The names of the tags that give an emphasis, outermost first.
pub fn tags_of(emphasis: Emphasis) -> impl DoubleEndedIterator<Item = &'static str> {
    let used = TAGS.iter().filter(move |(one, _)| emphasis.has(*one));
    used.map(|(_, names)| names[0])
}

/// `read` gives the text back exactly.
pub fn write(text: &RichText) -> String {
    let mut html = String::new();
    for span in text.spans() {
        html.extend(tags_of(span.emphasis).flat_map(|name| ["<", name, ">"]));
        let escaped = html_escape::encode_text(&span.text);
        html += &escaped.replace('\n', "<br/>").replace('\r', "&#13;");
        html.extend((tags_of(span.emphasis).rev()).flat_map(|name| ["</", name, ">"]));
    }
    // Readers trim, so white space at an end is spelt out. U+0085 would come back as an ellipsis.
    let spelt = |space: char| match space {
        '\u{85}' => "<span>\u{85}</span>".to_owned(),
        _ => format!("&#{};", u32::from(space)),
    };
    if let Some(last) = html.chars().next_back().filter(|last| last.is_whitespace()) {
        html.replace_range(html.len() - last.len_utf8().., &spelt(last));
    }
    if let Some(first) = html.chars().next().filter(|first| first.is_whitespace()) {
        html.replace_range(..first.len_utf8(), &spelt(first));
    }
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(html: &str) -> String {
        write(&read(html))
    }

    #[test]
    fn known_tags_are_kept_and_others_leave_their_text() {
        assert_eq!(
            tidied("<EM>A <strong>b</strong></EM> <font color='red'>c</font><!-- d -->"),
            "<i>A </i><b><i>b</i></b> c"
        );
        assert_eq!(
            tidied("<p>One</p>\n<p>Two<br>\r\n3</p>"),
            "One<br/>Two<br/>3"
        );
        assert_eq!(tidied("Never <i>closed"), "Never <i>closed</i>");
    }

    #[test]
    fn what_only_looks_like_markup_is_text() {
        for text in [
            "1 < 2 & 3 > 2",
            "<Sigh>",
            "R&B; <3",
            "a <b and c> d",
            "<!--",
        ] {
            assert_eq!(read(text), text.into());
        }
    }

    #[test]
    fn entities_are_decoded_once() {
        let text = read("&quot;Caf&eacute;&#34; &#x1F987; it&#146;s &amp;lt; &#0;");
        assert_eq!(text.plain(), "\"Café\" 🦇 it’s &lt; &#0;");
    }
}
