//! Wavefront OBJ, as people save it.

use std::fs;

use clutch_assets::model::Compiled;
use clutch_assets::Result;
use clutch_core::color::Rgb;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use test_support::model::depth::real;
use test_support::model::samples::obj_box;

const MTL: &str = "newmtl dull red\nKd 1 0.2 0\n";
/// An L of three square metres, whose outline is not convex.
const ELL: &str = "mtllib my paint.mtl\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nvn 0 0 1\nusemtl dull red\nf 1//1 2//1 3//1 4//1 5//1 6//1\n";

pub fn open(obj: &str, mtl: &str) -> Result<Compiled> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("My Paint.mtl"), mtl).unwrap();
    fs::write(folder.path().join("a.obj"), obj).unwrap();
    Compiled::open(&folder.path().join("a.obj"))
}

/// In square metres, with both sides of a face that has two.
pub fn area(model: &Compiled) -> f64 {
    let faces = model.faces(None).unwrap();
    let triangles = faces.iter().flat_map(|face| face.points.windows(3));
    triangles
        .map(|it| real(it[1] - it[0]).cross(real(it[2] - it[0])).length() / 2.0 / 65_536.0)
        .sum()
}

#[test]
fn a_concave_face_keeps_its_outline_its_colour_and_both_its_sides() {
    let model = open(ELL, MTL).unwrap();
    assert_eq!(area(&model), 6.0);
    assert_eq!(model.meshes().colors().iter().collect::<Vec<_>>(), [Rgb::new(255, 51, 0)]);
    // Blender writes linear colours.
    let model = open(ELL, &format!("# Blender 4.2 MTL File\n{MTL}")).unwrap();
    assert_eq!(model.meshes().colors().iter().collect::<Vec<_>>(), [Rgb::new(255, 124, 0)]);
}

#[test]
fn the_way_that_it_was_saved_makes_no_difference() {
    let expected = open(ELL, MTL).unwrap().words;
    let saves: [fn(&str) -> String; 4] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r").trim_end().into(),
        |text| text.replace("\nv ", "\n\n# é\n  v\t").replace("0.2", "0,2"),
        |text| text.replace(" 4//1", " \\\n4//1").replace("6//1", "-1//-1 # last"),
    ];
    for save in saves {
        assert_eq!(open(&save(ELL), &save(MTL)).unwrap().words, expected);
    }
}

#[test]
fn faults_are_named_with_their_line() {
    let faults = [
        (ELL.replace("v 2 1 0", "v 2 one 0"), MTL, "a.obj:3: \"one\" is not a number"),
        (ELL.replace("6//1", "7//1"), MTL, "a.obj:10: \"7//1\" names a vertex"),
        (ELL.replace("my paint", "lost"), MTL, "a.obj:1: it needs the file \"lost.mtl\""),
        (
            ELL.into(),
            "newmtl dull red\nmap_Kd -s 1 1 1 C:\\art\\lost.png",
            "Paint.mtl:2: it needs the file",
        ),
        ("v 0 0 0\n".into(), MTL, "no mesh to convert"),
    ];
    for (obj, mtl, expected) in faults {
        let error = open(&obj, mtl).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn any_faces_give_an_error_or_sound_meshes(
        points in prop::collection::vec([-3..3, -3..3, -900..900], 3..8),
        faces in prop::collection::vec(prop::collection::vec(-8..0, 3..7), 1..5),
    ) {
        let mut text = obj_box("box", [0.0; 3], [1.0; 3]);
        text.extend(points.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")));
        text.extend(faces.iter().map(|face| format!("f {}\n", face.iter().map(i32::to_string).collect::<Vec<_>>().join(" "))));
        if let Ok(model) = open(&text, "") {
            prop_assert!(area(&model) > 0.0);
        }
    }
}
