//! Still models and the actors among them, in the console's order against a depth buffer.

use std::collections::HashMap;

use clutch_assets::model::{Compiled, PlacedFace};
use clutch_core::model::mesh::layout::SortPoint;
use clutch_core::model::Vec3;
use glam::{DAffine3, DMat3, DVec3};
use test_support::model::depth::{both_ways, real, wrong_pixels};
use test_support::model::samples::{obj_box, stacked_platforms};

use crate::obj::{self, area};

fn open(text: &str) -> Compiled {
    obj::open(text, "").unwrap()
}

fn one_object(boxes: &[([f64; 3], [f64; 3])]) -> Compiled {
    open(&boxes.iter().map(|&(low, high)| obj_box("all", low, high)).collect::<String>())
}

/// Whether each edge of a face is an edge of another, so that rounding to pixels opens no crack.
fn is_watertight(faces: &[PlacedFace]) -> bool {
    let mut balance = HashMap::<_, i32>::new();
    for face in faces {
        let outline: Vec<_> =
            [0, 1, 3, 2].into_iter().filter_map(|at| face.points.get(at)).collect();
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            *balance.entry((from, to)).or_default() += 1;
            *balance.entry((to, from)).or_default() -= 1;
        }
    }
    balance.values().all(|&count| count == 0)
}

/// Puts an actor 1.2 m tall at each of `places`, and looks down at it from a new side each time. It
/// returns how many of its pixels should show, how many should be hidden, and how many are wrong.
/// Faces of `level` for which `is_actor` holds count as part of it.
fn actor_pixels(
    level: &Compiled,
    places: impl Iterator<Item = Vec3>,
    is_actor: impl Fn(&PlacedFace) -> bool,
) -> [usize; 3] {
    let mut actor =
        open(&obj_box("actor", [-0.15, 0.0, -0.15], [0.15, 1.2, 0.15])).faces(None).unwrap();
    // Most faces of a character are sorted by their middles.
    actor.iter_mut().for_each(|face| face.sort = SortPoint::Middle);
    let (own, others): (Vec<_>, Vec<_>) =
        level.faces(None).unwrap().into_iter().partition(is_actor);
    let mut counts = [0; 3];
    for (feet, step) in places.zip(0..) {
        let mut faces = actor.clone();
        faces.iter_mut().flat_map(|face| &mut face.points).for_each(|point| *point += feet);
        faces.extend(own.iter().cloned());
        let count = faces.len();
        faces.extend(others.iter().cloned());
        let turn = DMat3::from_rotation_x(0.3 + f64::from(step % 4) * 0.25)
            * DMat3::from_rotation_y(f64::from(step));
        let to_view = DAffine3::from_mat3_translation(turn, DVec3::Z * 3000.0 - turn * real(feet));
        // The default view has eight units to a slot.
        let [all, alone] = [&faces[..], &faces[..count]].map(|it| both_ways(it, to_view, 400.0, 8));
        for (both, _) in all.into_iter().zip(alone).filter(|(_, alone)| alone.is_some()) {
            let [nearest, last_drawn] = both.unwrap();
            let (should_show, shows) = (nearest.face < count, last_drawn.face < count);
            counts[usize::from(!should_show)] += 1;
            // Where faces meet, rounding to pixels leaves a depth buffer no wiser.
            counts[2] +=
                usize::from(should_show != shows && last_drawn.depth > nearest.depth + 8.0);
        }
    }
    counts
}

fn scattered(upper_floor: i32) -> impl Iterator<Item = Vec3> {
    (0..24).map(move |step| {
        Vec3::new(
            step * 37 - 420,
            if step % 3 == 0 { upper_floor } else { 0 },
            step * 211 % 900 - 450,
        )
    })
}

#[test]
fn cutting_leaves_no_corner_partway_along_an_edge() {
    let model = Compiled::open(&stacked_platforms(tempfile::tempdir().unwrap().path())).unwrap();
    let faces = model.faces(None).unwrap();
    assert!(faces.len() > 50 && is_watertight(&faces));
    assert!(wrong_pixels(&model) < 0.1);
    assert_eq!(model.surfaces.len(), 24, "collision has the faces as they were");
}

#[test]
fn an_actor_stands_on_either_floor_and_is_hidden_by_the_one_above() {
    let level = Compiled::open(&stacked_platforms(tempfile::tempdir().unwrap().path())).unwrap();
    let [shown, hidden, wrong] = actor_pixels(&level, scattered(-640), |_| false);
    assert!(hidden > 1000 && shown > 1000 && wrong == 0, "{wrong} of {shown} and {hidden}");
}

#[test]
fn a_thin_deck_hides_its_legs_and_an_actor_whose_head_is_just_beneath_it() {
    let legs = [[-1.6, -1.6], [1.4, -1.6], [-1.6, 1.4], [1.4, 1.4], [-0.1, 0.6]];
    let legs =
        legs.map(|[x, z]| obj_box(&format!("leg{x}{z}"), [x, 0.0, z], [x + 0.2, 1.4, z + 0.2]));
    let floor = obj_box("floor", [-5.0, -0.5, -5.0], [5.0, 0.0, 5.0]);
    let level =
        open(&(floor + &obj_box("deck", [-2.0, 1.4, -2.0], [2.0, 1.6, 2.0]) + &legs.concat()));
    let is_leg = |face: &PlacedFace| {
        face.points.iter().all(|point| (-358..=0).contains(&point.y) && point.x.abs() < 420)
            && face.points.iter().any(|point| point.y != face.points[0].y)
    };
    let [shown, hidden, wrong] = actor_pixels(&level, scattered(-410), is_leg);
    assert!(
        hidden > 5000 && shown > 5000 && wrong < hidden / 200,
        "{wrong} of {shown} and {hidden}"
    );
}

#[test]
fn only_the_copies_of_a_platform_that_have_room_beneath_them_are_cut_finely() {
    let slab = |name, x: f64, y: f64| obj_box(name, [x, y, 0.0], [x + 3.0, y + 0.25, 3.0]);
    let floor = obj_box("floor", [-1.0, -1.0, -1.0], [9.0, 0.0, 4.0]);
    let slabs = [slab("lying", 0.0, 0.0), slab("afar", 20.0, 1.5), slab("deck", 5.0, 1.5)];
    let model = open(&(floor + &slabs.concat()));
    let counts = [1, 2, 3].map(|mesh| model.meshes().get(mesh).unwrap().faces().count());
    assert!(counts[0] == counts[1] && counts[2] > 3 * counts[0], "{counts:?}");
}

#[test]
fn what_is_buried_in_another_solid_is_left_out_and_what_shows_is_kept() {
    let block = ([0.0; 3], [1.0; 3]);
    // The stone is wholly inside. Of the post, half a metre and a unit of overlap are left.
    let (stone, post) = (([0.1; 3], [0.2; 3]), ([0.25, 0.5, 0.25], [0.75, 1.5, 0.75]));
    let model = one_object(&[block, stone, post]);
    assert!((area(&model) - (6.0 + 0.25 + 1.0)).abs() < 0.02, "{}", area(&model));
    assert!(wrong_pixels(&model) < 0.3);

    // A rail's ends and its middle are in three posts, and it shows between them.
    let posts = [0.0, 0.5, 1.0].map(|x| ([x, 0.0, 0.0], [x + 0.25, 1.0, 0.25]));
    let fence = one_object(&[&posts[..], &[([0.1, 0.5, 0.1], [1.15, 0.6, 0.2])]].concat());
    let faces = fence.faces(None).unwrap();
    let front = DAffine3::from_translation(DVec3::new(-160.0, 141.0, 1024.0));
    let pixels = both_ways(&faces, front, 256.0, 8);
    assert!((121..200).all(|x| pixels[120 * 320 + x].is_some()));
}

#[test]
fn parts_that_pass_through_each_other_are_cut_until_they_sort_rightly() {
    // They are separate objects, which a game may move, so nothing can be left out.
    let parts = [
        obj_box("top", [-0.7, 0.6, -0.5], [0.7, 0.66, 0.5]),
        obj_box("pole", [-0.1, 0.0, -0.1], [0.1, 1.3, 0.1]),
        obj_box("drawer", [0.2, 0.45, -0.4], [0.6, 0.6, 0.4]),
    ];
    let model = open(&parts.concat());
    let (wrong, faces) = (wrong_pixels(&model), model.faces(None).unwrap());
    assert!(wrong < 1.5 && faces.len() < 150 && is_watertight(&faces), "{wrong} {}", faces.len());
}

#[test]
fn a_corner_that_the_file_has_partway_along_an_edge_is_given_to_that_edge() {
    // A cube whose top is two faces of different colours.
    let cube = obj_box("cube", [0.0; 3], [0.5; 3]).replace("f -6 -2 -1 -5\n", "");
    let top = "v 0.25 0.5 0\nv 0.25 0.5 0.5\nf 3 7 10 9\nusemtl red\nf 9 10 8 4\n";
    // Some exporters fill the seams with triangles that have no area.
    for filling in ["", "f 3 9 4\nf 8 10 7\n"] {
        let text = format!("mtllib my paint.mtl\n{cube}{top}{filling}");
        assert!(is_watertight(
            &obj::open(&text, "newmtl red\nKd 1 0 0").unwrap().faces(None).unwrap()
        ));
    }
}
