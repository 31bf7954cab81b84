use std::sync::LazyLock;

use super::*;
use crate::words::{Accents, WordList, grid_form};

static BUILTIN: LazyLock<Index> = LazyLock::new(Index::builtin);

fn index(text: &str) -> Index {
    Index::of(&[WordList::parse(text, Accents::Fold).into()])
}

fn form(text: &str) -> String {
    grid_form(text, Accents::Fold)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn shown(answer: &str, device: Device, index: &Index) -> Vec<String> {
    let readings = Wordplay::of(answer, index).unwrap().readings(device, 20);
    readings.iter().map(Reading::to_string).collect()
}

fn spells(reading: &Reading, answer: &str) -> bool {
    let parts = Vec::from_iter(reading.parts.iter().map(|part| form(&part.written)));
    let (all, first, later) = (parts.concat(), &parts[0], parts[1..].concat());
    let cuts =
        |text: &str| Vec::from_iter((0..=text.len()).filter(|&at| text.is_char_boundary(at)));
    let inserted = |text: &str, at: usize| [&text[..at], &later, &text[at..]].concat();
    match reading.device {
        Device::Anagram => all != answer && sorted(all.chars()) == sorted(answer.chars()),
        Device::Charade => parts.len() > 1 && all == answer,
        Device::Reversal => all.chars().rev().eq(answer.chars()),
        Device::Container => {
            let mut inside = cuts(first)
                .into_iter()
                .filter(|&at| 0 < at && at < first.len());
            !later.is_empty() && inside.any(|at| inserted(first, at) == answer)
        }
        Device::Deletion if parts.len() == 3 => *first == [&parts[1], answer, &parts[2]].concat(),
        Device::Deletion => cuts(answer)
            .into_iter()
            .any(|at| inserted(answer, at) == *first),
        Device::Hidden => {
            let capitals = reading
                .to_string()
                .replace(|letter: char| !letter.is_uppercase(), "");
            all != answer && all.contains(answer) && capitals == answer
        }
        Device::Homophone => {
            let said = |words: &[String]| {
                words.iter().fold(vec![String::new()], |starts, word| {
                    let ends = || vocabulary::entry(word).unwrap().sounds();
                    let longer = starts
                        .iter()
                        .flat_map(|start| ends().map(move |(end, _)| format!("{start}{end}")));
                    longer.collect()
                })
            };
            let own = said(&[answer.to_owned()]);
            all != answer && said(&parts).iter().any(|sound| own.contains(sound))
        }
    }
}

#[test]
fn every_reading_spells_its_answer_in_any_alphabet() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut counts = [0; Device::ALL.len()];
    for alphabet in ["aest", "inor", "дома"] {
        let alphabet = Vec::from_iter(alphabet.chars());
        let mut word = |most: usize| -> String {
            (0..random.usize(1..=most))
                .map(|_| alphabet[random.usize(..4)])
                .collect()
        };
        let lines = (0..300).map(|line| match line % 4 {
            0 => format!("{} {};50\n", word(4), word(4)),
            _ => format!("{};{}\n", word(6), line % 70),
        });
        let index = index(&String::from_iter(lines));
        for _ in 0..20 {
            let answer = form(&word(8));
            let wordplay = Wordplay::of(&answer, &index).unwrap();
            for device in Device::ALL
                .into_iter()
                .filter(|&device| device != Device::Homophone)
            {
                let readings = wordplay.readings(device, 30);
                counts[device as usize] += readings.len();
                for reading in readings {
                    assert!(spells(&reading, &answer), "{answer}: {device:?} {reading}");
                }
            }
        }
    }
    assert!(counts[..6].iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn every_reading_of_an_english_word_spells_or_sounds_it() {
    let mut random = fastrand::Rng::with_seed(18);
    let everyday = vocabulary::entries()
        .iter()
        .filter(|(form, entry)| entry.rarity < 30 && form.len() < 8);
    let everyday = Vec::from_iter(everyday.map(|(form, _)| *form));
    let mut homophones = 0;
    for round in 0..12 {
        let answer = everyday[random.usize(..everyday.len())];
        let wordplay = Wordplay::of(answer, &BUILTIN).unwrap();
        let devices = if round < 3 {
            &Device::ALL[..]
        } else {
            &[Device::Homophone]
        };
        for reading in devices
            .iter()
            .flat_map(|&device| wordplay.readings(device, 50))
        {
            assert!(spells(&reading, answer), "{answer}: {reading}");
            homophones += usize::from(reading.device == Device::Homophone);
        }
    }
    assert!(homophones > 0);
}

#[test]
fn a_longer_word_is_found_wherever_its_extra_letters_fall() {
    for answer in ["XY", "XYZ", "WXYZ", "VWXYZ", "ÑXÖZ"] {
        let places = (0..=answer.len()).filter(|&at| answer.is_char_boundary(at));
        let mut sources = Vec::from_iter(places.map(|at| {
            let source = format!("{}CAT{}", &answer[..at], &answer[at..]);
            (Device::Deletion, source)
        }));
        sources.push((Device::Deletion, format!("Q{answer}K")));
        sources.push((Device::Hidden, format!("QQ{answer}K")));
        for (device, source) in sources {
            let list = WordList::parse(format!("cat\n{source}"), Accents::Keep);
            let index = Index::of(&[list.into()]);
            let readings = Wordplay::of(answer, &index).unwrap().readings(device, 20);
            let is_found = |reading: &Reading| reading.parts[0].written == source;
            assert!(readings.iter().any(is_found), "{answer} in {source}");
        }
    }
}

#[test]
fn a_phrase_is_not_offered_as_its_own_words() {
    let charades = shown("talk to me", Device::Charade, &BUILTIN);
    assert!(charades.contains(&"TALK + TOME".to_owned()));
    for restated in ["TALK TO + ME ", "TALK + TO + ME "] {
        assert!(!charades.iter().any(|text| text.starts_with(restated)));
    }
    assert!(!charades[0].starts_with("TALK TO"));
    let hidden = shown("talk to me", Device::Hidden, &BUILTIN);
    assert!(!hidden.iter().any(|text| text.contains("TALK TO ME")));
    assert!(hidden.iter().any(|text| text.contains("TALK TOME")));
}

#[test]
fn well_known_readings_are_among_the_first_twenty() {
    let examples = Vec::from_iter(include_str!("known.txt").lines().skip(1));
    let is_missed = |example: &&&str| {
        let [kind, answer, known] = Vec::from_iter(example.split("; "))[..] else {
            panic!("{example}");
        };
        let device = Device::ALL
            .into_iter()
            .find(|device| device.id() == kind)
            .unwrap();
        let words = |text: &str| match device {
            Device::Anagram => sorted(text.split(BREAKS).map(form)),
            Device::Hidden => vec![form(text)],
            _ => text.split(BREAKS).map(form).collect(),
        };
        let readings = Wordplay::of(answer, &BUILTIN).unwrap().readings(device, 20);
        !readings
            .iter()
            .any(|reading| words(&reading.words()) == words(known))
    };
    let missed = Vec::from_iter(examples.iter().filter(is_missed));
    println!("missed: {missed:?}");
    assert_eq!(examples.len(), 50);
    assert!(missed.len() <= 5, "{missed:#?}");
}

#[test]
fn readings_are_written_with_signs_and_meanings() {
    let index = index("one\npat\nin\nlager\nstar\nbank rate\nsource\nsauce\nnight");
    for (answer, device, first) in [
        ("drone", Device::Charade, "DR [doctor, drive] + ONE"),
        ("paint", Device::Container, "PAT (IN [home, popular])"),
        ("regal", Device::Reversal, "LAGER <"),
        ("tar", Device::Deletion, "STAR - S [south, small]"),
        ("kra", Device::Hidden, "banK RAte"),
        ("knight", Device::Homophone, "NIGHT"),
        ("sauce", Device::Homophone, "SOURCE [with a silent r]"),
    ] {
        assert_eq!(shown(answer, device, &index)[0], first);
    }
}

#[test]
fn an_everyday_word_beats_a_livelier_rare_one() {
    let index = index("tinsel;70\nsilent;45\ninlets;60");
    assert_eq!(shown("listen", Device::Anagram, &index)[0], "SILENT");
}

#[test]
fn cutting_the_answer_up_is_no_anagram() {
    let index = index("car\npet\ncarpet\nact\nper");
    assert_eq!(shown("carpet", Device::Anagram, &index).len(), 1);
}

#[test]
fn too_many_letters_or_none_are_refused() {
    let index = index("a");
    let error = |text: &str| Wordplay::of(text, &index).err();
    assert_eq!(error(&"ab".repeat(50)), Some(WordplayError::TooLong(100)));
    assert_eq!(error("?!"), Some(WordplayError::NoLetters));
    let different = "abcdefghijklmnopqrstuvwxyz012345";
    assert!(shown(different, Device::Anagram, &index).is_empty());
}

#[test]
fn fodder_tells_what_is_left_and_what_would_finish_it() {
    let index = index("dirty\nroom\nmoor");
    let fodder = Fodder::of("DORMITORY", "Dirty", &index);
    assert_eq!((&*fodder.left, &*fodder.extra), ("OMOR", ""));
    let words = Vec::from_iter(fodder.completions(&index, 2).iter().map(Reading::words));
    assert_eq!(words, ["room", "moor"]);
    let wrong = Fodder::of("DORMITORY", "dirty mess", &index);
    assert_eq!(wrong.extra, "ESS");
    assert!(wrong.completions(&index, 2).is_empty());
    let ending = |text| Fodder::ending("DORMITORY", text, &index);
    assert_eq!(ending("Sleep in a dirty ro"), Some("dirty ro"));
    assert_eq!(ending("dirty "), Some("dirty "));
    assert_eq!(ending("Sleep here "), None);
}

#[test]
fn the_tables_cover_every_device_and_work_both_ways() {
    assert!(
        Device::ALL
            .into_iter()
            .all(|device| tables::indicators(device).len() > 1)
    );
    assert!(
        tables::ABBREVIATIONS
            .keys()
            .all(|letters| form(letters) == *letters)
    );
    assert_eq!(tables::abbreviations_of("Doctor")[..2], ["DR", "MO"]);
}

#[test]
fn a_half_typed_word_is_finished_but_never_as_the_answer() {
    let index = index("anger\nrange\nran\ndirty\nroom");
    let finishes = |answer, typed| {
        let endings = Fodder::of(answer, typed, &index).finishes(&index, 5);
        Vec::from_iter(endings.iter().map(Reading::words))
    };
    assert_eq!(finishes("ANGER", "ran"), ["range"]);
    assert_eq!(finishes("DORMITORY", "ro"), ["room dirty"]);
    assert_eq!(finishes("DORMITORY", "dirty r"), ["room"]);
    assert!(finishes("ANGER", "ran ").is_empty() && finishes("ANGER", "ang").is_empty());
}

#[test]
fn an_answer_at_the_edge_of_one_word_is_poorly_hidden() {
    let best = &shown("tally", Device::Hidden, &BUILTIN)[..5];
    assert!(best.iter().all(|text| text.contains(' ')), "{best:?}");
}

#[test]
fn an_inflection_of_a_finding_is_left_out() {
    let index = index("orchestra pit;60\norchestra pits;50\ndanger\ndangers");
    assert_eq!(shown("strap", Device::Hidden, &index), ["orcheSTRA Pit"]);
    assert_eq!(shown("anger", Device::Deletion, &index).len(), 1);
}

#[test]
fn a_dotted_abbreviation_is_a_part_only_if_the_table_has_it() {
    let index = index("ter.\nrain\nSt.");
    let uses = |answer, part: &str| {
        let readings = shown(answer, Device::Charade, &index);
        readings.iter().any(|reading| reading.starts_with(part))
    };
    assert!(uses("strain", "ST") && !uses("terrain", "TER"));
}
