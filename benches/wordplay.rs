//! The first screen of wordplay against loading the built-in list, and searches that try to be slow.

use std::hint::black_box;

use criterion::Criterion;
use puzzlestack::words_bench::Words;

/// Short answers hide in the most words, and long ones of common letters have the most anagrams.
const ANSWERS: [&str; 10] = [
    "in",
    "ing",
    "era",
    "carpet",
    "dormitory",
    "schoolmaster",
    "storm in a teacup",
    "procrastination",
    "restaurant lines",
    "workplace safety",
];

fn wordplay(criterion: &mut Criterion) {
    criterion.bench_function("load the list", |bencher| bencher.iter(Words::load));
    let words = Words::load();
    for answer in ANSWERS {
        criterion.bench_function(&format!("first screen/{answer}"), |bencher| {
            bencher.iter(|| words.first_screen(black_box(answer)))
        });
    }
    for letters in [32, 100] {
        let fodder = String::from_iter("etaoinshrdlu".chars().cycle().take(letters));
        criterion.bench_function(&format!("fodder/{letters} letters"), |bencher| {
            bencher.iter(|| words.first_screen(black_box(&fodder)))
        });
    }
    for (name, expression) in [
        ("ordinary", "^.(CAT|DOG).+S$"),
        ("nested", "(.*.*)*(.*)*Q$"),
        ("many states", "(.?){200}[A-M].{12}[N-Z]$"),
        ("too large", "((.{100}){100}){100}"),
    ] {
        criterion.bench_function(&format!("expression/{name}"), |bencher| {
            bencher.iter(|| words.expression(black_box(expression)))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    wordplay(&mut criterion);
    criterion.final_summary();
}
