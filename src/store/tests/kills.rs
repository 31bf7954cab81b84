//! Killing a process while it writes history.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::*;

const TEST_NAME: &str = "store::tests::kills::a_killed_writer_leaves_an_exact_prefix";
/// Set for the copy of this test that is the writer.
const WRITER_FOLDER: &str = "PUZZLESTACK_TEST_WRITER";

fn keep_marks(stack: &PuzzleStack) {
    stack.connect_changed(|stack, new_frame, _| {
        if new_frame {
            stack.set_data(&MARK, stack.place().head);
        }
    });
}

/// Makes the next frame, which depends only on those before it.
fn push_next(stack: &PuzzleStack) {
    let id = stack.place().head + 1;
    let mut rng = fastrand::Rng::with_seed(id.into());
    let undone = if rng.u32(..6) == 0 { 2 } else { 0 };
    (stack.jump_to(stack.head_depth().saturating_sub(undone))).unwrap();
    let mut grid = crossword(stack);
    grid.set_title(&id.to_string());
    grid.set_answer(Pos::new(0, rng.usize(..3)), &rng.uppercase().to_string());
    let step = Step::new(ChangeType::State, format!("Step {id}"));
    stack.push_step(step, grid).unwrap();
}

fn stored(store: &Store) -> Option<(PuzzleStack, Recorder)> {
    let library = store.library().unwrap();
    assert!(library.items.len() <= 1);
    Some(resume(store, library.items.first()?.history?))
}

/// Ends by a kill, or when the test that reads its output has gone.
fn write_for_ever(folder: &Path) -> ! {
    println!("\nstarted");
    let store = Store::new(folder.to_owned());
    let (stack, _recorder) = stored(&store).unwrap_or_else(|| {
        let stack = new_stack(StackType::Edit);
        let recorder = store.record(&stack);
        (stack, recorder)
    });
    keep_marks(&stack);
    loop {
        for _ in 0..=stack.place().head % 5 {
            push_next(&stack);
        }
        store.flush().wait().unwrap();
        println!("durable {}", stack.place().head);
    }
}

/// Returns the last frame that the writer reported durable.
fn kill_a_writer(folder: &Path, rng: &mut fastrand::Rng) -> Option<u32> {
    let mut writer = Command::new(std::env::current_exe().unwrap())
        .args([TEST_NAME, "--exact", "--nocapture"])
        .env(WRITER_FOLDER, folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(writer.stdout.take().unwrap());
    let mut lines = output.lines().map(Result::unwrap);
    // One kill in four falls while the database is being created or recovered.
    let cue = if rng.u32(..4) == 0 {
        "started"
    } else {
        "durable"
    };
    let first = lines.find(|line| line.starts_with(cue)).unwrap();
    std::thread::sleep(Duration::from_micros(rng.u64(..8000)));
    writer.kill().unwrap();
    assert_eq!(writer.wait().unwrap().code(), None);
    let reports = [first].into_iter().chain(lines);
    (reports.filter_map(|line| line.strip_prefix("durable ")?.parse().ok())).max()
}

#[test]
fn a_killed_writer_leaves_an_exact_prefix() {
    if let Some(folder) = std::env::var_os(WRITER_FOLDER) {
        write_for_ever(Path::new(&folder));
    }
    let mut rng = fastrand::Rng::with_seed(4);
    for _database in 0..10 {
        let folder = tempdir().unwrap();
        let expected = new_stack(StackType::Edit);
        keep_marks(&expected);
        for _kill in 0..20 {
            let durable = kill_a_writer(folder.path(), &mut rng);
            let store = Store::new(folder.path().to_owned());
            let checked = expected.place().head;
            match stored(&store) {
                None => assert_eq!((durable, checked), (None, 0)),
                Some((stack, _recorder)) => {
                    let head = stack.place().head;
                    assert!(head >= durable.unwrap_or(0).max(checked));
                    while expected.place().head < head {
                        push_next(&expected);
                    }
                    (checked..=head).for_each(|id| assert_same_frame(&stack, &expected, id));
                    assert_same_frame(&stack, &expected, rng.u32(..=head));
                    assert_eq!(stack.head_depth(), expected.head_depth());
                    stack.jump_to(stack.head_depth()).unwrap();
                    assert_eq!(stack.data(&MARK), Some(head));
                }
            }
            assert_eq!(notices(&store), []);
            shut(store);
        }
    }
}

#[test]
fn a_database_whose_making_was_cut_short_is_made_again() {
    let (making, left) = (tempdir().unwrap(), tempdir().unwrap());
    let connection = rusqlite::Connection::open(making.path().join(database::FILE_NAME)).unwrap();
    // More than the cache holds, so that the file is written before the commit.
    let unfinished = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)";
    connection.execute_batch(unfinished).unwrap();
    for file in fs::read_dir(&making).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), left.path().join(file.file_name())).unwrap();
    }

    let store = Store::new(left.path().to_owned());
    stored_draft(&store, "kept", None);

    assert_eq!(store.library().unwrap().items.len(), 1);
    assert_eq!(notices(&store), []);
}
