//! Saved history: its size on disk, the time to reopen it, and the time to list a large library.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::Criterion;
use puzzlestack::bench::Database;

/// The last is the worst case: one step short of a snapshot.
const LENGTHS: [usize; 3] = [10, 100_000, 100_095];
const LIBRARY_SIZE: usize = 5_000;

/// The bytes that the calling thread has passed to `write` and its kin, by Linux's count.
fn written_by_this_thread() -> u64 {
    let counters = fs::read_to_string("/proc/thread-self/io").ok();
    let written = counters.as_ref().and_then(|text| {
        let mut lines = text.lines();
        lines.find_map(|line| line.strip_prefix("wchar: ")?.parse().ok())
    });
    written.expect("the kernel counts each thread's I/O")
}

fn size_of(folder: &Path) -> u64 {
    let files = fs::read_dir(folder).unwrap();
    let sizes = files.map(|file| file.unwrap().metadata().unwrap().len());
    sizes.sum()
}

fn reopening(criterion: &mut Criterion, steps: usize) {
    let folder = tempfile::tempdir().unwrap();
    let before = written_by_this_thread();
    let database = Database::open(folder.path());
    let id = database.write(steps).unwrap();
    database.close();
    let written = written_by_this_thread() - before;
    let each = size_of(folder.path()) / steps as u64;
    println!("{steps} steps: {each} bytes on disk each; the main thread wrote {written} bytes");

    // From a closed database to a stack that is ready to use.
    let reopen = |_| -> Duration {
        let start = Instant::now();
        let database = Database::open(folder.path());
        let stack = database.reopen(id).unwrap();
        let elapsed = start.elapsed();
        assert_eq!(stack.depth(), steps);
        drop(stack);
        database.close();
        elapsed
    };
    criterion.bench_function(&format!("reopen/{steps}"), |bencher| {
        bencher.iter_custom(|count| (0..count).map(reopen).sum());
    });
}

fn listing(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::open(folder.path());
    for _ in 0..LIBRARY_SIZE {
        database.write(1).unwrap();
    }
    criterion.bench_function(&format!("list/{LIBRARY_SIZE}"), |bencher| {
        bencher.iter(|| assert_eq!(database.list().unwrap(), LIBRARY_SIZE));
    });
    database.close();
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for steps in LENGTHS {
        reopening(&mut criterion, steps);
    }
    listing(&mut criterion);
    criterion.final_summary();
}
