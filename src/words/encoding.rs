//! The text of a word list, whatever it was saved as.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::files;

/// With fewer bytes outside ASCII, a guess at the encoding is worse than the usual one.
const ENOUGH_TO_GUESS: usize = 12;
const SAMPLE_LINES: usize = 2000;

pub fn decode(bytes: Vec<u8>) -> String {
    // Zeros may be UTF-16. A mark in front of UTF-8 is trimmed with its line.
    let is_utf16 = Encoding::for_bom(&bytes).is_some_and(|(_, mark)| mark == 2);
    if is_utf16 || bytes.iter().take(512).any(|&byte| byte == 0) {
        return files::decode_text(&bytes).into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| decode_legacy(error.as_bytes()))
}

fn decode_legacy(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let is_utf8 = |line: &&[u8]| std::str::from_utf8(line).is_ok();
    let foreign = || lines().filter(|line| !line.is_ascii());
    let encoding = guess(foreign().filter(|line| !is_utf8(line)).take(SAMPLE_LINES));
    // A list that has grown in several editors may be UTF-8 in part. In the encodings of East Asia,
    // though, some lines pass for UTF-8 by chance.
    let mixed =
        encoding == WINDOWS_1252 || foreign().filter(is_utf8).count() * 2 > foreign().count();
    let mut text = String::with_capacity(bytes.len());
    for line in lines() {
        match std::str::from_utf8(line) {
            Ok(line) if mixed => text.push_str(line),
            _ => text.push_str(&encoding.decode_without_bom_handling(line).0),
        }
    }
    text
}

fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let sample: Vec<u8> = lines.flatten().copied().collect();
    if sample.iter().filter(|byte| !byte.is_ascii()).count() < ENOUGH_TO_GUESS {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(&sample, true);
    detector.guess(None, false)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};

    use super::*;

    #[test]
    fn the_code_pages_of_other_languages_are_recognised() {
        let russian = "выдра цапля тритон полёвка чайка собака кошка дерево";
        for (encoding, words) in [
            (WINDOWS_1252, "café"),
            (
                WINDOWS_1252,
                "crème brûlée été où garçon forêt Noël fenêtre élève château",
            ),
            (
                WINDOWS_1252,
                "AÑO NIÑO CORAZÓN JALAPEÑO MAÑANA ÁRBOL DÍA CAFÉ SEÑOR LÁPIZ PAÍS MÚSICA",
            ),
            (
                WINDOWS_1250,
                "żółw łąka gęś źrebię książka miłość wąż pszczoła",
            ),
            (WINDOWS_1251, russian),
            (WINDOWS_1251, &russian.to_uppercase()),
            (KOI8_R, russian),
            (WINDOWS_1253, "θάλασσα ουρανός δέντρο σπίτι γάτα"),
            (SHIFT_JIS, "かわうそ さぎ いもり ねずみ"),
        ] {
            let text = words.replace(' ', ";50\r\n");
            assert_eq!(decode(encoding.encode(&text).0.into_owned()), text);
        }
    }

    #[test]
    fn one_stray_line_does_not_spoil_the_rest() {
        let bytes = ["crème;50\n".as_bytes(), b"caf\xe9;50\n"].concat();
        assert_eq!(decode(bytes), "crème;50\ncafé;50\n");
    }
}
