//! Files are replaced whole or not at all, and drafts do not pile up.

use std::fs;
use std::io::Write;
use std::path::Path;

use clutch_files::{write, write_all, Draft};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn one_failure_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, inner] = ["old", "new", "inner"].map(|name| folder.path().join(name));
    write(&old, b"earlier").unwrap();
    fs::create_dir(&inner).unwrap();
    let error = write_all(&[(&old, "1"), (&new, "2"), (&inner, "3")]).unwrap_err();
    assert!(error.to_string().contains("inner: this is a folder"), "{error}");
    assert_eq!(fs::read(old).unwrap(), b"earlier");
    assert_eq!(names(folder.path()), ["inner", "old"]);
}

#[test]
fn an_abandoned_draft_is_removed_and_one_in_use_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let draft = Draft::new(&folder.path().join("slow")).unwrap();
    draft.file().write_all(b"half").unwrap();
    for name in [".clutch-killed.part", "download.part"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    write(folder.path().join("quick"), b"whole").unwrap();
    draft.keep().unwrap();
    assert_eq!(names(folder.path()), ["download.part", "quick", "slow"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["art/real", "link"].map(|name| folder.path().join(name));
    write(&real, b"earlier").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    write(&link, b"later").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(real).unwrap(), b"later");
}
