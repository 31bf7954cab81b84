//! The user's word edits, as the command line meets them.

use std::fs;
use std::process::Command;

#[test]
fn edits_lie_above_the_built_in_list_but_not_above_named_lists() {
    let data = tempfile::tempdir().unwrap();
    let (folder, list) = (data.path().join("puzzlestack"), data.path().join("a.dict"));
    fs::create_dir(&folder).unwrap();
    let edits = include_str!("fixtures/word-edits-v1.json");
    fs::write(folder.join("word-edits.json"), edits).unwrap();
    fs::write(&list, "OTTER;5\n").unwrap();
    let words = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlestack"));
        command.env("XDG_DATA_HOME", data.path()).arg("words");
        String::from_utf8(command.args(arguments).output().unwrap().stdout).unwrap()
    };

    assert_eq!(words(&["OTTE?"]), "OTTER;70\n");
    assert_eq!(words(&["ETUI"]), "");
    let named = words(&["OTTE?", "--words", list.to_str().unwrap()]);
    assert_eq!(named, "OTTER;5\n");
}
