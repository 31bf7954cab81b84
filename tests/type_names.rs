//! Two widgets with one type name work apart, and abort the first program that shows both.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

fn collect(folder: &Path, names: &mut Vec<String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            collect(&path, names);
        } else {
            let source = fs::read_to_string(path).unwrap();
            let named = source.split("const NAME: &str = \"").skip(1);
            names.extend(named.filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())));
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut names = Vec::new();
    collect(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &mut names,
    );
    assert!(names.iter().any(|name| name == "PuzzleWindow"));
    let mut seen = HashSet::new();
    names.retain(|name| !seen.insert(name.clone()));
    assert_eq!(names, [""; 0]);
}
