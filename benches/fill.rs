//! Word lists and the filler: loading, the first fill, hints while typing, and stopping.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use criterion::Criterion;
use fastrand::Rng;
use puzzlestack::fill_bench::Words;
use puzzlestack::{Crossword, Pos};

const LARGE_LIST: usize = 500_000;

/// The American patterns of one size that a new crossword can start from.
fn templates(side: usize) -> Vec<Crossword> {
    let patterns = include_str!("../data/templates.txt").split("\n\n");
    let patterns = patterns.filter_map(|pattern| pattern.strip_prefix("american\n"));
    let crossword = |pattern: &str| {
        let mut crossword = Crossword::blank(side, side).unwrap();
        for (row, line) in pattern.lines().enumerate() {
            for (col, _) in line.match_indices('#') {
                crossword.set_block(Pos::new(row, col), true);
            }
        }
        crossword
    };
    patterns
        .filter(|pattern| pattern.lines().count() == side)
        .map(crossword)
        .collect()
}

/// Made-up words with the lengths and letters of English: the start of one entry and the end of
/// another as long. All reach the default minimum score.
fn large_list(builtin: &str) -> String {
    let form = |line: &str| {
        line.replace(|letter: char| !letter.is_ascii_alphabetic(), "")
            .to_uppercase()
    };
    let mut real: Vec<_> = builtin
        .lines()
        .map(form)
        .filter(|form| form.len() > 2)
        .collect();
    real.sort_by_key(String::len);
    let mut rng = Rng::with_seed(1);
    let mut forms: BTreeSet<_> = real.iter().cloned().collect();
    while forms.len() < LARGE_LIST {
        let start = &real[rng.usize(..real.len())];
        let as_long = |shortest| real.partition_point(|form| form.len() < shortest);
        let end = &real[rng.usize(as_long(start.len())..as_long(start.len() + 1))];
        let cut = rng.usize(1..start.len());
        forms.insert(format!("{}{}", &start[..cut], &end[cut..]));
    }
    forms
        .iter()
        .map(|form| format!("{form};{}\n", rng.u8(40..=70)))
        .collect()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent| times[(times.len() - 1) * percent / 100];
    println!(
        "{what}, {} times: median {:.1?}, p95 {:.1?}, worst {:.1?}",
        times.len(),
        at(50),
        at(95),
        at(100)
    );
}

/// Types the best suggestion into random entries, a key at a time. Some keys are slips.
fn typing(words: &Words, slips: f32) {
    let mut rng = Rng::with_seed(2);
    let mut times = Vec::new();
    for mut crossword in templates(21) {
        let entries = Words::entries(&crossword);
        for _ in 0..30 {
            let entry = rng.usize(..entries.len());
            for (at, &pos) in entries[entry].iter().enumerate() {
                let start = Instant::now();
                let best = words.suggest(&crossword, entry);
                times.push(start.elapsed());
                let meant = best
                    .and_then(|word| word.chars().nth(at))
                    .filter(|_| rng.f32() >= slips);
                crossword.set_answer(pos, &meant.unwrap_or_else(|| rng.uppercase()).to_string());
            }
        }
    }
    report(
        &format!("hints on 21×21, {:.0}% slips", slips * 100.0),
        times,
    );
}

fn stopping(words: &Words) {
    let mut times = Vec::new();
    for crossword in [Crossword::blank(9, 9).unwrap(), templates(21).remove(0)] {
        for wait in (0..200).step_by(10) {
            let stop = AtomicBool::new(false);
            let asked = std::thread::scope(|scope| {
                scope.spawn(|| words.fill(&crossword, 2, true, &stop));
                std::thread::sleep(Duration::from_millis(wait));
                stop.store(true, Relaxed);
                Instant::now()
            });
            times.push(asked.elapsed());
        }
    }
    report("stopping", times);
}

fn main() {
    let builtin = Words::builtin_text();
    let large = large_list(&builtin);
    let words = Words::new(&large);
    typing(&words, 0.0);
    typing(&words, 0.2);
    stopping(&words);

    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300));
    let mut criterion = criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    criterion.bench_function("index the built-in list", |bench| {
        bench.iter(|| Words::new(&builtin))
    });
    criterion.bench_function("index 500,000 words", |bench| {
        bench.iter(|| Words::new(&large))
    });
    let (words, never) = (Words::new(&builtin), AtomicBool::new(false));
    for side in [15, 21] {
        let crosswords = templates(side);
        criterion.bench_function(
            &format!("fill {} templates of side {side}", crosswords.len()),
            |bench| {
                bench.iter(|| {
                    assert!(
                        crosswords
                            .iter()
                            .all(|crossword| words.fill(crossword, 1, false, &never))
                    )
                });
            },
        );
    }
    criterion.final_summary();
}
