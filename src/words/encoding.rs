//! The text of a word list, whatever it was saved as.

use crate::files;

pub fn decode(bytes: Vec<u8>) -> String {
    // Zeros may be UTF-16. A mark in front of UTF-8 is trimmed with its line.
    if memchr::memchr(0, &bytes[..bytes.len().min(512)]).is_some() {
        return files::decode_text(&bytes).into_owned();
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| files::decode_text(error.as_bytes()).into_owned())
}
