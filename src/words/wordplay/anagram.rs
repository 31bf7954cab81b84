//! Anagrams of one word or several.
//!
//! Words with the same letters form a group. Groups are taken in order of cost, so a branch ends as
//! soon as the words still to come cannot beat the worst reading kept, and the last word is looked up.

use std::collections::{BinaryHeap, HashMap};

use super::stock::{Bag, Item, Stock};
use super::{Cost, Device, Part, Reading, Wordplay, vocabulary};

const MOST_WORDS: usize = 6;
/// Added for each word, so that few long words beat many short ones.
const WORD_COST: Cost = 26;
/// Added for each better reading that has the same word, so that a screen is not all one idea.
const REPEAT_COST: Cost = 3;
const SCRAP_COST: Cost = 70;
/// So that the search spends its room on phrases that have a word with the right start.
const OTHER_START_COST: Cost = 40;
/// A word that is being typed is not worth finishing as a rarer one, or beside one.
const RAREST_FINISH: Cost = 70;
/// Groups tried for each number of words. Only answers of about 18 letters or more use them up.
const STEPS: usize = 3_000_000;
/// So many are ranked however few are asked for, so that asking for more keeps the first in place.
const FEWEST_RANKED: usize = 400;

#[derive(Clone, Copy)]
struct Group {
    bag: Bag,
    cost: Cost,
    length: u32,
    number: u32,
}

struct Search<'a> {
    stock: &'a Stock<'a>,
    by_bag: HashMap<Bag, Group, foldhash::fast::RandomState>,
    chosen: Vec<u32>,
    kept: BinaryHeap<(Cost, Vec<u32>)>,
    room: usize,
    steps_left: usize,
}

impl Search<'_> {
    fn bound(&self) -> Cost {
        let worst = self.kept.peek().filter(|_| self.kept.len() == self.room);
        worst.map_or(Cost::MAX, |(cost, _)| *cost)
    }

    fn keep(&mut self, cost: Cost, last: &[u32]) {
        if cost < self.bound() {
            self.kept.push((cost, [&self.chosen, last].concat()));
            if self.kept.len() > self.room {
                self.kept.pop();
            }
        }
    }

    /// Spends the `length` letters of `bag` on two `words` or more, from `groups`, which all fit it.
    fn spend(&mut self, bag: Bag, length: u32, words: u32, spent: Cost, groups: &[Group]) {
        let longest = groups.iter().map(|group| group.length).max().unwrap_or(0);
        let mut fitting = Vec::new();
        for (at, group) in groups.iter().enumerate() {
            if spent + words * group.cost >= self.bound() || self.steps_left == 0 {
                return;
            }
            self.steps_left -= 1;
            let (rest, left, spent) = (bag - group.bag, length - group.length, spent + group.cost);
            if left > longest * (words - 1) {
                continue;
            }
            if words == 2 {
                let last = self.by_bag.get(&rest).copied();
                if let Some(last) = last.filter(|last| last.number >= group.number) {
                    self.keep(spent + last.cost, &[group.number, last.number]);
                }
                continue;
            }
            let dearest = self.bound() - spent - (words - 2) * group.cost;
            let later = &groups[at..];
            let later = &later[..later.partition_point(|other| other.cost < dearest)];
            self.steps_left = self.steps_left.saturating_sub(later.len() / 4);
            fitting.clear();
            let fits = |other: &&Group| self.stock.without(rest, other.bag).is_some();
            fitting.extend(later.iter().filter(fits));
            self.chosen.push(group.number);
            self.spend(rest, left, words - 1, spent, &fitting);
            self.chosen.pop();
        }
    }
}

pub fn readings(answer: &Wordplay, limit: usize) -> Vec<Reading> {
    let cost = |item: &Item| {
        // Letters that stay in their order are not much of an anagram.
        let is_unmoved = item.length > 3 && answer.has_run(item.word.form);
        let unmoved = if is_unmoved {
            2 * item.length as Cost
        } else {
            0
        };
        item.cost + unmoved + answer.kinship(item.word.form)
    };
    let is_new = |words: &[Item]| !spells_in_turn(&answer.form, words);
    arrangements(answer, limit, cost, is_new)
}

/// The words that use up the letters, whether or not they move them.
pub fn completions(rest: &Wordplay, limit: usize) -> Vec<Reading> {
    without_scraps(arrangements(rest, limit, |item| item.cost, |_| true))
}

/// Likewise, with a first word that goes on from the letters `begun`. None is the `answer` itself.
pub fn finishes(rest: &Wordplay, begun: &str, answer: &str, limit: usize) -> Vec<Reading> {
    let goes_on = |form: &str| form.len() > begun.len() && form.starts_with(begun);
    let cost = |item: &Item| item.cost + OTHER_START_COST * Cost::from(!goes_on(item.word.form));
    let is_fit = |item: &Item| vocabulary::rate(item.word).0 <= RAREST_FINISH;
    let is_wanted = |words: &[Item]| {
        words.iter().any(|item| goes_on(item.word.form))
            && words.iter().all(is_fit)
            && !spells_in_turn(answer, words)
    };
    let mut endings = without_scraps(arrangements(rest, limit, cost, is_wanted));
    for ending in &mut endings {
        let parts = &mut ending.parts;
        let first = (parts.iter()).position(|part| goes_on(&rest.index.spell(&part.written)));
        parts[..=first.unwrap_or(0)].rotate_right(1);
    }
    endings
}

/// A few letters can always be used up in scraps, which are no help beside real words.
fn without_scraps(mut endings: Vec<Reading>) -> Vec<Reading> {
    let best = endings.first().map_or(0, |ending| ending.cost);
    endings.retain(|ending| ending.cost <= best + SCRAP_COST);
    endings
}

fn arrangements(
    answer: &Wordplay,
    limit: usize,
    cost: impl Fn(&Item) -> Cost,
    is_wanted: impl Fn(&[Item]) -> bool,
) -> Vec<Reading> {
    let (stock, length) = (answer.stock(), answer.length() as u32);
    let priced = |item: &Item<'_>| {
        // In a long answer short words are seldom enough, and would use up the search.
        let shortfall = (answer.length() / 4).saturating_sub(item.length + 2) as Cost;
        cost(item) + WORD_COST + 8 * shortfall
    };
    let mut items = Vec::from_iter(stock.items.iter().map(|item| Item {
        cost: priced(item),
        ..*item
    }));
    items.sort_by_key(|item| item.cost);
    let mut search = Search {
        stock,
        by_bag: HashMap::default(),
        chosen: Vec::new(),
        kept: BinaryHeap::new(),
        room: limit.max(FEWEST_RANKED),
        steps_left: 0,
    };
    let (mut groups, mut members) = (Vec::new(), Vec::<Vec<Item>>::new());
    for item in items {
        let group = search.by_bag.entry(item.bag).or_insert_with(|| {
            let group = Group {
                bag: item.bag,
                cost: item.cost,
                length: item.length as u32,
                number: groups.len() as u32,
            };
            groups.push(group);
            members.push(Vec::new());
            group
        });
        members[group.number as usize].push(item);
    }
    if let Some(&single) = search.by_bag.get(&stock.whole) {
        search.keep(single.cost, &[single.number]);
    }
    for words in 2..=MOST_WORDS as u32 {
        search.steps_left = STEPS;
        search.spend(stock.whole, length, words, 0, &groups);
    }

    let bound = search.bound();
    let mut found = Vec::new();
    for (cheapest, numbers) in search.kept.into_sorted_vec() {
        let phrases = phrases(&numbers, &members, bound - cheapest);
        found.extend(phrases.into_iter().filter(|words| is_wanted(words)));
    }
    let mut found = Vec::from_iter(found.into_iter().map(in_natural_order));
    found.sort_by_key(|(cost, _)| *cost);
    let mut uses: HashMap<&str, Cost> = HashMap::new();
    for (cost, words) in &mut found {
        for item in words.iter() {
            let uses = uses.entry(item.word.form).or_default();
            *cost += *uses * REPEAT_COST;
            *uses += 1;
        }
    }
    found.sort_by_key(|(cost, _)| *cost);
    let reading = |(cost, words): (Cost, Vec<Item>)| {
        let parts = words.iter().map(|item| Part::word(item.word.written));
        Reading::new(Device::Anagram, parts.collect(), cost)
    };
    found.into_iter().take(limit).map(reading).collect()
}

/// Each way to take a word from each group for at most `slack` more than the cheapest way.
fn phrases<'a>(numbers: &[u32], members: &[Vec<Item<'a>>], slack: Cost) -> Vec<Vec<Item<'a>>> {
    let mut phrases = vec![(0, 0, Vec::new())];
    for (place, &number) in numbers.iter().enumerate() {
        let group = &members[number as usize];
        let is_again = place > 0 && numbers[place - 1] == number;
        let mut longer = Vec::new();
        for (extra, last, words) in &phrases {
            for (at, item) in group
                .iter()
                .enumerate()
                .skip(if is_again { *last } else { 0 })
            {
                let extra = extra + item.cost - group[0].cost;
                if extra <= slack && longer.len() < FEWEST_RANKED {
                    longer.push((extra, at, [&words[..], &[*item]].concat()));
                }
            }
        }
        phrases = longer;
    }
    phrases.into_iter().map(|(.., words)| words).collect()
}

/// The words in the order that reads best of a few, and their cost with it.
fn in_natural_order(mut words: Vec<Item>) -> (Cost, Vec<Item>) {
    let oddness = |words: &[Item]| {
        let pairs = words.windows(2).map(|pair| {
            let has_vowel = pair[1].word.form.starts_with(['A', 'E', 'I', 'O', 'U']);
            let is_wrong_article = pair[0].word.form == if has_vowel { "A" } else { "AN" };
            pair[0].class.before(pair[1].class) + 20 * Cost::from(is_wrong_article)
        });
        pairs.sum::<Cost>() + words.last().map_or(0, |last| last.class.at_end())
    };
    words.sort_by_key(|item| item.class);
    let mut best = words.clone();
    for _ in 1..words.len() {
        words.rotate_right(1);
        if oddness(&words) < oddness(&best) {
            best.clone_from(&words);
        }
    }
    let cost = best.iter().map(|item| item.cost).sum::<Cost>() + oddness(&best);
    (cost, best)
}

/// Whether the words, in some order, are just the form cut up.
fn spells_in_turn(form: &str, words: &[Item]) -> bool {
    form.is_empty()
        || (0..words.len()).any(|at| {
            let rest = form.strip_prefix(words[at].word.form);
            rest.is_some_and(|rest| {
                spells_in_turn(rest, &[&words[..at], &words[at + 1..]].concat())
            })
        })
}
