//! Art and its normal map.

use std::path::PathBuf;

use clutch_assets::{Converted, Green, Image, Pixels, Rgba};
use clutch_core::palette::Normals;

const SIDE: usize = 48;

/// The direction of each pixel of a ball, with y downward.
fn ball(at: usize) -> Option<[f64; 3]> {
    let [x, y] = [at % SIDE, at / SIDE].map(|pixel| (pixel as f64 + 0.5) / 24.0 - 1.0);
    (x * x + y * y < 1.0).then(|| [x, y, (1.0 - x * x - y * y).sqrt()])
}

fn picture(color: impl Fn(usize, [f64; 3]) -> Rgba) -> Image {
    let pixel = |at| ball(at).map_or([0; 4], |normal| color(at, normal));
    Image::from_rgba(SIDE, SIDE, (0..SIDE * SIDE).map(pixel).collect())
}

fn map(green: f64) -> Image {
    picture(|_, [x, y, z]| [x, y * green, z, 1.0].map(|part| ((part + 1.0) * 127.5).round() as u8))
}

/// The mean angle, in degrees, between what the entries say and the true directions.
fn error((art, normals): &(Converted, Normals), truth: impl Fn(usize) -> Option<[f64; 3]>) -> f64 {
    let Pixels::Indexed(indices) = &art.image.pixels else { panic!("it is indexed") };
    let angle = |(at, &index): (usize, &u8)| {
        let stored = normals.get(index).map(f64::from);
        let along: f64 = truth(at)?.iter().zip(stored).map(|(a, b)| a * b).sum();
        Some(
            (along / stored.iter().map(|it| it * it).sum::<f64>().sqrt())
                .min(1.0)
                .acos()
                .to_degrees(),
        )
    };
    let angles: Vec<_> = indices.iter().enumerate().filter_map(angle).collect();
    angles.iter().sum::<f64>() / angles.len() as f64
}

#[test]
fn few_colours_stay_exact_and_each_entry_faces_as_its_pixels_do_whichever_way_green_points() {
    let art =
        picture(|at, _| [[255, 0, 0, 255], [0, 0, 0, 255], [0, 255, 255, 128]][at / SIDE / 16]);
    for (green, notes) in [(-1.0, 0), (1.0, 1)] {
        let lit = Converted::lit(art.clone(), &map(green), None, None).unwrap();
        assert_eq!((lit.0.mode.bits(), lit.0.image.notes.len()), (8, notes));
        assert_eq!(lit.0.image.rgba(), art.rgba());
        assert!(error(&lit, ball) < 4.0, "{}", error(&lit, ball));
    }
    let told = Converted::lit(art, &map(1.0), None, Some(Green::Up)).unwrap();
    assert!(error(&told, |at| ball(at).map(|[x, y, z]| [x, -y, z])) < 4.0);
}

#[test]
fn true_colour_shares_its_entries_between_colours_and_directions() {
    let art = picture(|at, _| [(at % SIDE * 5) as u8, (at / SIDE * 5) as u8, 99, 255]);
    let lit = Converted::lit(art.clone(), &map(-1.0), None, None).unwrap();
    assert!(error(&lit, ball) < 4.0 && lit.0.image.notes[0].contains("256 entries"));
    assert!(test_support::photographs::error(&art.rgba(), &lit.0.image.rgba()) < 2.0 * 1800.0);
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_robot_faces_as_its_map_says() {
    let folder = PathBuf::from(std::env::var_os("CLUTCH_IMPORTS").unwrap()).join("picture");
    let [art, map] =
        ["robot.png", "robot-normal.png"].map(|it| Image::open(folder.join(it)).unwrap());
    let (lit, pixels, map) =
        (Converted::lit(art.clone(), &map, None, None).unwrap(), art.rgba(), map.rgba());
    // Its chin is green, so green points down.
    let truth = |at: usize| {
        let normal = [0, 1, 2].map(|part| f64::from(map[at][part]) / 127.5 - 1.0);
        let length = normal.iter().map(|it| it * it).sum::<f64>().sqrt();
        (pixels[at][3] == 255).then_some(normal.map(|part| part / length))
    };
    assert!(error(&lit, truth) < 4.0, "{}", error(&lit, truth));
}
