//! Comparing pictures.

use clutch_emulator::Picture;

#[test]
fn a_mismatch_names_the_first_pixel_and_draws_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let difference = folder.path().join("new/diff.png");
    let expected = Picture::from_words(2, &[1, 2, 3, 4]);
    Picture::from_words(2, &[1, 2, 3, 0x8004]).compare(&expected, &difference).unwrap();
    assert!(!difference.exists());

    let message = Picture::from_words(2, &[1, 9, 3, 8])
        .compare(&expected, &difference)
        .unwrap_err()
        .to_string();
    assert!(
        message
            .starts_with("2 pixels differ; the first, at (1, 0), is 0x0009 and should be 0x0002"),
        "{message}"
    );
    let panels = Picture::load(&difference).unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| panels.word(x, 0)), [1, 2, 1, 9, 0, 0x7C1F]);
}

#[test]
fn a_missing_reference_is_written_and_fails_and_another_size_fails() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("title.png");
    let picture = Picture::from_words(2, &[0, 0x7FFF, 0, 0]);
    assert!(picture.compare_with_file(&reference).is_err());
    picture.compare_with_file(&reference).unwrap();
    assert!(picture.crop(0, 0, 2, 1).compare_with_file(&reference).is_err());
    assert!(folder.path().join("title.diff.png").exists());
}
