#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use puzzlestack_fuzz::{Format, exercise};

fuzz_target!(|bytes: &[u8]| -> Corpus { exercise(bytes, Format::Ipuz) });
