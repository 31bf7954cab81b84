//! Several lists merged into one, by length and score.

mod ranking;
mod theme;
#[cfg(test)]
mod vocabulary_tests;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::alphabet::{Alphabet, Census};
use super::form::{Accents, grid_form, letters};
use super::length_index::LengthIndex;
use super::list::{LONGEST_WORD, WordList};
use super::{Score, Word};
use crate::puzzle::Crossword;
use crate::puzzle::crossword::Vocabulary;
use ranking::Filter;

/// No spelling or one of three, and three switches.
const VOCABULARIES: usize = 4 << 3;

/// The words in use. Building one takes milliseconds, so an edit makes a new index.
#[derive(Debug)]
pub struct Index {
    lists: Vec<Arc<WordList>>,
    alphabet: Alphabet,
    filter: Filter,
    /// For each length, its entries from the best score down, numbered through all the lists.
    /// Like what follows, they are worked out when they are first needed.
    by_length: Vec<OnceLock<Vec<u32>>>,
    length_indexes: Vec<OnceLock<LengthIndex>>,
    /// For each length, how many of its first words are theme words.
    theme_counts: Vec<usize>,
    /// The same lists for each vocabulary.
    narrowed: Vec<OnceLock<Self>>,
}

impl Index {
    /// Merges lists, the highest priority first: a word keeps the first score that it is given.
    /// The user's edits lie above them all. A score adds or rescores a word, and `None` bans it.
    pub fn new<S: AsRef<str>>(
        lists: &[Arc<WordList>],
        edits: impl IntoIterator<Item = (S, Option<Score>)>,
    ) -> Self {
        let merged = Self::of(lists);
        let edits: Vec<_> = edits.into_iter().collect();
        if edits.is_empty() {
            return merged;
        }
        let mut banned = HashSet::new();
        let mut scored = Vec::new();
        for (text, score) in &edits {
            let form = merged.spell(text.as_ref());
            match score {
                None => _ = banned.insert(form),
                Some(score) => {
                    // A word rescored from the grid keeps the spaces and capitals of its list.
                    let listed = merged.find(&form).filter(|_| form == text.as_ref());
                    let written = listed.map_or(text.as_ref(), |word| word.written);
                    scored.push((written, form, *score));
                }
            }
        }
        let top = Arc::new(WordList::from_words(&scored));
        Self::merge([&[top], lists].concat(), banned)
    }

    /// Lists with no edits above them.
    pub fn of(lists: &[Arc<WordList>]) -> Self {
        Self::merge(lists.to_vec(), HashSet::new())
    }

    /// The built-in list alone.
    pub fn builtin() -> Self {
        Self::of(&[Arc::new(WordList::builtin())])
    }

    fn merge(lists: Vec<Arc<WordList>>, banned: HashSet<String>) -> Self {
        let mut census = Census::new();
        lists
            .iter()
            .for_each(|list| list.count_letters(&mut census));
        let filter = Filter {
            banned: Arc::new(banned),
            ..Filter::default()
        };
        let alphabet = census.finish();
        Self::unranked(lists, alphabet, filter)
    }

    fn unranked(lists: Vec<Arc<WordList>>, alphabet: Alphabet, filter: Filter) -> Self {
        Self {
            lists,
            alphabet,
            filter,
            by_length: (0..=LONGEST_WORD).map(|_| OnceLock::new()).collect(),
            length_indexes: (0..=LONGEST_WORD).map(|_| OnceLock::new()).collect(),
            theme_counts: Vec::new(),
            narrowed: (0..VOCABULARIES).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The same lists and edits with only the words that a vocabulary admits.
    pub fn with_vocabulary(&self, vocabulary: Vocabulary) -> Self {
        let filter = Filter {
            vocabulary,
            ..self.filter.clone()
        };
        let theme = Vec::from_iter(self.theme_words().map(|word| word.written));
        // Theme words are the first list, and no vocabulary leaves them out.
        let lists = self.lists[usize::from(!self.theme_counts.is_empty())..].to_vec();
        let index = Self::unranked(lists, self.alphabet.clone(), filter);
        match theme.is_empty() {
            true => index,
            false => index.with_theme_words(&theme),
        }
    }

    /// Likewise, and kept for the next time.
    pub fn for_vocabulary(&self, vocabulary: Vocabulary) -> &Self {
        if vocabulary == self.filter.vocabulary {
            return self;
        }
        let spelling = vocabulary.spelling.map_or(0, |chosen| chosen as usize + 1);
        let switches = [
            vocabulary.family_safe,
            vocabulary.avoid_names,
            vocabulary.avoid_inflections,
        ];
        let number = (switches.iter()).fold(spelling, |number, &on| number << 1 | usize::from(on));
        self.narrowed[number].get_or_init(|| self.with_vocabulary(vocabulary))
    }

    /// The words that may be suggested for a crossword, or filled into it.
    pub fn for_puzzle(&self, crossword: &Crossword) -> &Self {
        self.for_vocabulary(crossword.vocabulary())
    }

    fn ranked(&self, length: usize) -> &[u32] {
        let Some(ranked) = self.by_length.get(length) else {
            return &[];
        };
        ranked.get_or_init(|| self.filter.ranked(&self.lists, length))
    }

    #[inline]
    fn locate(&self, length: usize, entry: u32) -> (&WordList, usize) {
        let (mut list, mut number) = (0, entry as usize);
        while let Some(later) = number.checked_sub(self.lists[list].count(length)) {
            (list, number) = (list + 1, later);
        }
        (&self.lists[list], number)
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        (0..=LONGEST_WORD)
            .map(|length| self.ranked(length).len())
            .sum()
    }

    /// Text as these lists spell it: a letter keeps its accent only if some word has it.
    pub fn spell(&self, text: &str) -> String {
        let mut languages = self.lists.iter().map(|list| list.language);
        if let Some(language) = languages.find(|language| !language.is_none()) {
            return grid_form(text, Accents::Of(language));
        }
        let kept = grid_form(text, Accents::Keep);
        if kept.is_ascii() {
            return kept;
        }
        let spell = |letter: &str| match self.alphabet.contains(letter) {
            true => letter.to_owned(),
            false => grid_form(letter, Accents::Fold),
        };
        letters(&kept).map(spell).collect()
    }

    /// Looks up a word, however it is written.
    pub fn find(&self, text: &str) -> Option<Word<'_>> {
        let (length, word) = self.number_of(text)?;
        Some(self.word(length, word))
    }

    /// A word's length, and its number among the words of that length.
    pub fn number_of(&self, text: &str) -> Option<(usize, u32)> {
        let codes = self.alphabet.encode(&self.spell(text))?;
        let length = codes.len() / self.alphabet.width();
        Some((length, self.length_index(length)?.find(&codes)?))
    }

    pub fn word(&self, length: usize, word: u32) -> Word<'_> {
        let (list, number) = self.locate(length, self.ranked(length)[word as usize]);
        Word {
            score: self.filter.form_and_score(list, length, number).1,
            ..list.word(length, number)
        }
    }

    /// The words of one length, from the best score down.
    pub(super) fn words(&self, length: usize) -> impl Iterator<Item = Word<'_>> {
        let count = self.ranked(length).len();
        (0..count as u32).map(move |word| self.word(length, word))
    }

    /// Likewise, but only those whose form passes a test, which is faster than looking at them all.
    pub(super) fn words_whose_form(
        &self,
        length: usize,
        passes: impl Fn(&[u8]) -> bool,
    ) -> impl Iterator<Item = Word<'_>> {
        // The forms are tested in the order in which they lie in memory.
        let passed = self
            .lists
            .iter()
            .map(|list| list.test_forms(length, &passes));
        let passed = Vec::from_iter(passed).concat();
        let ranked = (0..).zip(self.ranked(length));
        let found = ranked.filter(move |&(_, &entry)| passed[entry as usize]);
        found.map(move |(word, _)| self.word(length, word))
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The words of one length laid out for the filler, if there are any.
    pub fn length_index(&self, length: usize) -> Option<&LengthIndex> {
        let entries = Some(self.ranked(length)).filter(|entries| !entries.is_empty())?;
        Some(self.length_indexes[length].get_or_init(|| {
            let places = length * self.alphabet.width();
            let mut codes =
                Vec::with_capacity(entries.len() * places + super::length_index::PADDING);
            let mut scores = Vec::with_capacity(entries.len());
            for &entry in entries {
                let (list, number) = self.locate(length, entry);
                let (form, score) = self.filter.form_and_score(list, length, number);
                self.alphabet.push_codes(&mut codes, form, length);
                scores.push(score);
            }
            LengthIndex::new(places, self.alphabet.codes(), codes, scores)
        }))
    }

    /// Builds now what the first suggestions would otherwise wait for.
    #[cfg(feature = "bench")]
    pub fn prepare(&self) {
        (0..self.length_indexes.len()).for_each(|length| _ = self.length_index(length));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Arc<WordList> {
        Arc::new(WordList::parse(text, Accents::Fold))
    }

    fn score(index: &Index, text: &str) -> Option<Score> {
        index.find(text).map(|word| word.score)
    }

    #[test]
    fn the_first_score_of_a_word_wins() {
        let index = Index::of(&[list("otter;10\nOTTER;20"), list("Otter;60\nheron;55")]);
        assert_eq!(index.len(), 2);
        assert_eq!(score(&index, "otter"), Some(10));
        assert_eq!(score(&index, "HERON"), Some(55));
        assert_eq!(score(&index, "HEROT"), None);
    }

    #[test]
    fn edits_lie_above_every_list() {
        let lists = [list("sea otter;50\nheron;55"), list("HERON;60")];
        let edits = [
            ("SEAOTTER", Some(70)),
            ("Heron", None),
            ("pine marten", Some(5)),
        ];
        let index = Index::new(&lists, edits);
        let otter = index.find("SEAOTTER").unwrap();
        assert_eq!((otter.written, otter.score), ("sea otter", 70));
        assert_eq!(score(&index, "HERON"), None);
        assert_eq!(index.find("PINEMARTEN").unwrap().written, "pine marten");
    }

    #[test]
    fn accents_count_only_where_a_list_keeps_them() {
        let text = "año;60\nano;20";
        assert_eq!(score(&Index::of(&[list(text)]), "ANO"), Some(60));
        assert_eq!(score(&Index::of(&[list(text)]), "AÑO"), Some(60));
        let kept = [Arc::new(WordList::parse(text, Accents::Keep))];
        let index = Index::new(&kept, [("AÑO", Some(70))]);
        assert_eq!(score(&index, "ANO"), Some(20));
        assert_eq!(score(&index, "AÑO"), Some(70));
    }

    #[test]
    fn an_alphabet_may_have_thousands_of_letters() {
        let word = |n: u32| [n, n + 1].map(|n| char::from_u32(0x4e00 + n).unwrap());
        let text: String = (0..5000)
            .map(|n| format!("{};{n}\n", String::from_iter(word(n))))
            .collect();
        let index = Index::of(&[list(&text)]);
        assert_eq!(index.alphabet().width(), 3);
        for n in [0, 63, 64, 4095, 4999] {
            assert_eq!(score(&index, &String::from_iter(word(n))), Some(n as Score));
        }
    }

    #[test]
    fn no_lists_hold_no_words() {
        assert_eq!(score(&Index::of(&[]), "OTTER"), None);
    }
}
