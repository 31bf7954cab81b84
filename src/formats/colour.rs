//! Colours as files give them.

use crate::puzzle::crossword::Colour;

/// Six hexadecimal digits, or three after a `#`.
pub fn read(text: &str) -> Option<Colour> {
    match text
        .trim()
        .strip_prefix('#')
        .filter(|digits| digits.len() == 3)
    {
        Some(short) => Colour::from_hex(&String::from_iter(short.chars().flat_map(|d| [d, d]))),
        None => Colour::from_hex(text),
    }
}

/// What stands for shading in a format that has only colours.
pub const SHADE: Colour = Colour(0xDC, 0xDC, 0xDC);
