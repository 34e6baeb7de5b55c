//! Colour keys, and grids with margins and spacing.

use clutch_assets::{Converted, Grid, Image, Options};

use crate::files::*;

fn keyed(image: Image, key: &str) -> Converted {
    let image = image.with_color_key(key.parse().unwrap()).unwrap();
    Converted::new(image, &Options::default()).unwrap()
}

#[test]
fn a_key_is_exactly_a_colour_or_an_entry() {
    let colors = vec![[255, 0, 255, 255], RED, [250, 0, 250, 255]];
    let indexed = Image::from_indices(3, 1, vec![0, 1, 2], colors.clone());
    for key in ["0", "magenta", "#FF00FF", "ff00ff", "#f0f"] {
        assert_eq!(shown(&keyed(indexed.clone(), key), 0), [0, 0x001F, 0x7C1F], "{key}");
    }
    assert_says(&keyed(indexed, "000000").image.notes[0], &["nothing in it matches"]);
    let direct = Image::from_rgba(3, 1, colors);
    assert_eq!(shown(&keyed(direct.clone(), "magenta"), 0), [0, 0x001F, 0x7C1F]);
    assert_says(
        &direct.with_color_key("1".parse().unwrap()).unwrap_err().to_string(),
        &["#RRGGBB"],
    );

    let rows =
        Image::decode(&tim(8, &[block(2, &[0x7C1F, 1, 2, 3]), block(1, &[0x1010])])).unwrap();
    let art = keyed(rows, "#f800f8");
    assert_eq!([shown(&art, 0), shown(&art, 1)], [[0, 1, 0, 1], [0, 3, 0, 3]]);
}

#[test]
fn a_grid_leaves_out_its_margin_and_spacing_whatever_follows_the_last_cell() {
    let grid = Grid { cell: [4, 1], margin: [2, 1], spacing: [1, 3] };
    let sheet = |width: usize, height: usize| {
        let index = |at: usize| (at / width * 16 + at % width) as u8;
        Image::from_indices(width, height, (0..width * height).map(index).collect(), vec![RED; 256])
    };
    let expected = [0x12, 0x17, 0x52, 0x57].map(|first| [first, first + 1, first + 2, first + 3]);
    for (width, height) in [(13, 7), (11, 6), (12, 9)] {
        assert_eq!(indices(&sheet(width, height).into_grid(grid).unwrap()), expected.concat());
    }
    let huge = Grid { margin: [usize::MAX; 2], ..grid };
    for (width, grid) in [(15, grid), (5, grid), (13, huge), (13, Grid::default())] {
        assert_says(&sheet(width, 7).into_grid(grid).unwrap_err().to_string(), &["`spacing`"]);
    }
}
