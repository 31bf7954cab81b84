//! Push, undo and redo on a 21×21 grid with no listeners, and the memory that a frame keeps.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion};
use puzzlestack::{ChangeType, Crossword, Pos, PuzzleStack, StackType, Step};

const SIDE: usize = 21;
const DEPTHS: [usize; 2] = [1_000, 100_000];
/// Operations timed in a row, few enough to stay near the depth being measured.
const BURST: usize = 500;

static BYTES_HELD: AtomicUsize = AtomicUsize::new(0);

struct CountingAllocator;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_HELD.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The next edits of a stack's crossword, each of which changes one letter.
fn edits(stack: &PuzzleStack, count: usize) -> impl Iterator<Item = (Step, Crossword)> + use<> {
    let mut crossword = stack.puzzle().unwrap().into_crossword().unwrap();
    (stack.depth()..).take(count).map(move |turn| {
        let letter = char::from(b'A' + (turn % 26) as u8);
        let pos = Pos::new(turn / SIDE % SIDE, turn % SIDE);
        crossword.set_answer(pos, &letter.to_string());
        let step = Step::new(ChangeType::State, format!("Typed {letter} at 117 Across"));
        (step, crossword.clone())
    })
}

fn stack_of(depth: usize) -> PuzzleStack {
    let crossword = Crossword::blank(SIDE, SIDE).unwrap();
    let stack = PuzzleStack::new(StackType::Edit, Some(crossword.into()));
    for (step, crossword) in edits(&stack, depth) {
        stack.push_step(step, crossword).unwrap();
    }
    assert_eq!(stack.depth(), depth);
    stack
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed() / BURST as u32
}

fn push(depth: usize) -> Duration {
    let stack = stack_of(depth);
    let edits: Vec<_> = edits(&stack, BURST).collect();
    timed(|| {
        for (step, crossword) in edits {
            stack.push_step(step, crossword).unwrap();
        }
    })
}

fn undo_and_redo(stack: &PuzzleStack) -> (Duration, Duration) {
    let undo = timed(|| (0..BURST).for_each(|_| assert!(black_box(stack).undo().unwrap())));
    let redo = timed(|| (0..BURST).for_each(|_| assert!(black_box(stack).redo().unwrap())));
    (undo, redo)
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for depth in DEPTHS {
        let before = BYTES_HELD.load(Relaxed);
        let stack = stack_of(depth);
        let kept = (BYTES_HELD.load(Relaxed) - before) / depth;
        println!("{depth} frames: {kept} bytes kept per one-letter frame");

        let mut measure = |name, burst: &dyn Fn() -> Duration| {
            criterion.bench_with_input(BenchmarkId::new(name, depth), &(), |bencher, ()| {
                bencher.iter_custom(|count| (0..count).map(|_| burst()).sum());
            });
        };
        measure("push", &|| push(depth));
        measure("undo", &|| undo_and_redo(&stack).0);
        measure("redo", &|| undo_and_redo(&stack).1);
    }
    criterion.final_summary();
}
