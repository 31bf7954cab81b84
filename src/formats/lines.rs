//! Text as people save it: any line ends, any padding.

use std::borrow::Cow;

pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    // Converting to CRLF twice leaves two carriage returns.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    Cow::Owned(text.replace('\r', "\n"))
}

/// Without white space, stray byte-order marks, or the padding and end mark of old systems.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(is_padding)
}

pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Each line with its number from 1, trimmed.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(trimmed))
}

pub fn windows_1252(bytes: &[u8]) -> String {
    let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes);
    text.into_owned()
}
