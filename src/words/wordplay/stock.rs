//! The words that can be made from an answer's letters.

use std::collections::{BTreeMap, HashMap};

use super::vocabulary::{self, Class};
use super::{Cost, Part, tables};
use crate::words::{Accents, Index, Word, grid_form, letters};

/// How many there are of each of the answer's letters. Each count has a spare bit above it, which
/// a subtraction clears if it takes too many.
pub type Bag = u64;

/// Words too short for most lists.
pub const SHORT_WORDS: [Word; 2] = [
    Word {
        form: "A",
        written: "a",
        score: 50,
    },
    Word {
        form: "I",
        written: "I",
        score: 50,
    },
];

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub word: Word<'a>,
    pub length: usize,
    pub bag: Bag,
    pub cost: Cost,
    pub class: Class,
}

pub struct Stock<'a> {
    pub items: Vec<Item<'a>>,
    pub whole: Bag,
    spare_bits: Bag,
    by_form: HashMap<&'a str, usize, foldhash::fast::RandomState>,
}

impl<'a> Stock<'a> {
    pub fn of(form: &str, index: &'a Index) -> Self {
        let mut counts: BTreeMap<&str, Bag> = BTreeMap::new();
        letters(form).for_each(|letter| *counts.entry(letter).or_default() += 1);
        let mut stock = Self {
            items: Vec::new(),
            whole: 0,
            spare_bits: 0,
            by_form: HashMap::default(),
        };
        let (mut units, mut ascii_units, mut shift) = (BTreeMap::new(), [0; 256], 0);
        for (letter, count) in counts {
            units.insert(letter, 1 << shift);
            if let [byte] = letter.as_bytes() {
                ascii_units[usize::from(*byte)] = 1 << shift;
            }
            stock.whole |= count << shift;
            shift += count.ilog2() + 2;
            stock.spare_bits |= 1 << (shift - 1);
        }
        let (whole, spare_bits) = (stock.whole, stock.spare_bits);
        let take = |rest, unit: Bag| without(rest, unit, spare_bits).filter(|_| unit != 0);
        let take_ascii = |form: &[u8]| {
            let mut units = form.iter().map(|&byte| ascii_units[usize::from(byte)]);
            units.try_fold(whole, take)
        };
        let listed = (1..=letters(form).count()).flat_map(|length| {
            let may_fit = move |form: &[u8]| form.len() != length || take_ascii(form).is_some();
            (index.words_whose_form(length, may_fit)).map(move |word| (length, word))
        });
        let short = SHORT_WORDS
            .into_iter()
            .filter(|word| index.find(word.form).is_none());
        for (length, word) in listed.chain(short.map(|word| (1, word))) {
            let rest = if word.form.len() == length {
                take_ascii(word.form.as_bytes())
            } else {
                let mut units = letters(word.form).map(|letter| *units.get(letter).unwrap_or(&0));
                units.try_fold(stock.whole, take)
            };
            if let Some(rest) = rest.filter(|_| !is_stray_abbreviation(word.written)) {
                let (cost, class) = vocabulary::rate(word);
                stock.by_form.insert(word.form, stock.items.len());
                stock.items.push(Item {
                    word,
                    length,
                    bag: stock.whole - rest,
                    cost,
                    class,
                });
            }
        }
        stock
    }

    /// What is left, unless `bag` lacks some of `taken`.
    #[inline]
    pub fn without(&self, bag: Bag, taken: Bag) -> Option<Bag> {
        without(bag, taken, self.spare_bits)
    }

    /// These letters of the answer as a word or an abbreviation.
    pub fn part(&self, form: &str) -> Option<(Part, Cost)> {
        let item = self.by_form.get(form).map(|&at| &self.items[at]);
        part(form, item.map(|item| (item.word, item.cost)))
    }
}

#[inline]
fn without(bag: Bag, taken: Bag, spare_bits: Bag) -> Option<Bag> {
    let rest = (bag | spare_bits) - taken;
    (rest & spare_bits == spare_bits).then_some(rest & !spare_bits)
}

/// The better of a word and an abbreviation with these letters.
pub fn part(form: &str, word: Option<(Word, Cost)>) -> Option<(Part, Cost)> {
    let word = word.filter(|(word, _)| !is_stray_abbreviation(word.written));
    let word = word.map(|(word, cost)| (Part::word(word.written), cost));
    let short = tables::abbreviation(form).map(|abbreviation| {
        let cost = if abbreviation.is_usual { 26 } else { 44 };
        (Part::letters(form), cost)
    });
    word.into_iter().chain(short).min_by_key(|(_, cost)| *cost)
}

/// Lists hold abbreviations such as TER. for the grid's sake. Solvers know only those of the table.
pub fn is_stray_abbreviation(written: &str) -> bool {
    written.ends_with('.')
        && !written.contains(' ')
        && tables::abbreviation(&grid_form(written, Accents::Fold)).is_none()
}
