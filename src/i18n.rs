//! Translated text. Placeholders are named, so that a translation may reorder them.

use std::fmt::{Display, Write};
use std::path::PathBuf;

const DOMAIN: &str = "puzzlestack";

/// Translates a literal and fills its `{name}` placeholders: `tr!("Placed {word}", word = text)`.
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::fill(
            &$crate::i18n::translate($text),
            &[$((stringify!($name), &$value as &dyn ::std::fmt::Display)),*],
        )
    };
}

/// Like `tr!`, choosing a plural form. The count fills `{n}`: `trn!("{n} word", "{n} words", count)`.
macro_rules! trn {
    ($one:literal, $many:literal, $count:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        let count = $count;
        $crate::i18n::fill(
            &$crate::i18n::translate_plural($one, $many, u32::try_from(count).unwrap_or(u32::MAX)),
            &[
                ("n", &count as &dyn ::std::fmt::Display),
                $((stringify!($name), &$value as &dyn ::std::fmt::Display)),*
            ],
        )
    }};
}

/// Marks a literal in a constant table for translators; [`translate`] it where it is shown.
macro_rules! translatable {
    ($text:literal) => {
        $text
    };
}

/// Selects the user's language. Call it before any thread starts.
pub fn init() {
    gettextrs::setlocale(gettextrs::LocaleCategory::LcAll, "");
    // Without a catalogue the text stays English, which is no reason to stop.
    if let Some(folder) = catalogue_folder() {
        let _ = gettextrs::bindtextdomain(DOMAIN, folder);
    }
    let _ = gettextrs::bind_textdomain_codeset(DOMAIN, "UTF-8");
    let _ = gettextrs::textdomain(DOMAIN);
}

/// Beside the program's own folder, so that one binary works under any prefix.
fn catalogue_folder() -> Option<PathBuf> {
    let installed = || {
        Some(
            std::env::current_exe()
                .ok()?
                .parent()?
                .parent()?
                .join("share/locale"),
        )
    };
    std::env::var_os("TEXTDOMAINDIR")
        .map(PathBuf::from)
        .or_else(installed)
}

pub fn translate(text: &str) -> String {
    gettextrs::dgettext(DOMAIN, text)
}

pub fn translate_plural(one: &str, many: &str, count: u32) -> String {
    gettextrs::dngettext(DOMAIN, one, many, count)
}

/// Fills placeholders in one pass, so that braces in a user's text stay as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut filled = String::with_capacity(template.len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        let known = after.split_once('}').and_then(|(name, tail)| {
            let (_, value) = values.iter().find(|(known, _)| *known == name)?;
            Some((value, tail))
        });
        match known {
            Some((value, tail)) => {
                let _ = write!(filled, "{value}");
                rest = tail;
            }
            None => {
                filled.push('{');
                rest = after;
            }
        }
    }
    filled + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn braces_in_a_value_are_not_placeholders() {
        assert_eq!(tr!("{a} and {b}", a = "{b}", b = 2), "{b} and 2");
    }

    #[test]
    fn the_count_picks_the_form() {
        assert_eq!(trn!("{n} word", "{n} words", 1_usize), "1 word");
        assert_eq!(trn!("{n} word", "{n} words", 3_usize), "3 words");
    }
}
