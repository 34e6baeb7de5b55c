//! Boxes are found however their sides are given, and keep their looks.

use clutch_core::color::Rgb;
use clutch_core::model::mesh::blocks::{BLOCKS, BLOCK_SIDES, HIDES_NEXT};
use clutch_core::model::mesh::layout::slot;
use clutch_core::model::*;
use proptest::prelude::*;

use crate::seeded;

const SIDES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [5, 4, 7, 6], [4, 0, 6, 2], [1, 5, 3, 7], [4, 5, 0, 1], [2, 3, 6, 7]];

/// A box at `x`, whose front is `front` units from the middle to each edge.
fn sides(x: i16, front: i16) -> Vec<Face> {
    let corner = |bits: usize| {
        let (half, z) = if bits < 4 { (front, -50) } else { (50, 50) };
        [x + [-half, half][bits & 1], [-half, half][bits >> 1 & 1], z]
    };
    SIDES.map(|side| Face::quad(side.map(corner)).flat_lit()).to_vec()
}

/// A face's colour and normal, and its corners clockwise from the least.
fn looks(face: Face) -> (u32, [i16; 3], [[i16; 3]; 4]) {
    let mut rim = [0, 1, 3, 2].map(|corner| face.corners[corner].position);
    let least = (0..4).min_by_key(|&corner| rim[corner]).unwrap();
    rim.rotate_left(least);
    (face.corners[0].color.word(), face.corners[0].normal, rim)
}

/// How many blocks `faces` make, and how many of them all hide the next.
fn prepare(faces: &[Face]) -> (usize, usize) {
    let mut storage = vec![0; MeshBuilder::most_words(1, faces.len())];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add(faces.iter().copied()).unwrap();
    count(builder.finish().unwrap().get(0).unwrap(), faces)
}

/// The same for a mesh, which must look as `faces` do.
fn count(mesh: mesh::Geometry, faces: &[Face]) -> (usize, usize) {
    let sorted = |mut all: Vec<_>| {
        all.sort();
        all
    };
    let given = sorted(faces.iter().copied().map(looks).collect());
    assert_eq!(sorted(mesh.faces().map(looks).collect()), given);

    let (mut blocks, mut hiding) = (0, 0);
    for run in mesh.clusters().flat_map(|cluster| cluster.runs()) {
        let records: Vec<_> = run.records().collect();
        hiding += records.iter().filter(|record| record[3] & HIDES_NEXT != 0).count();
        for block in records.chunks(6).filter(|_| run.header & BLOCKS != 0) {
            let first = slot(block[0][0], 0);
            let corners = |record: &[u32]| {
                [0, 1, 2, 3].map(|corner| (slot(record[0], corner) - first) as usize / 8)
            };
            assert_eq!(
                (first % 64, block.iter().map(|record| corners(record)).collect()),
                (0, BLOCK_SIDES.to_vec())
            );
            blocks += 1;
        }
    }
    (blocks, hiding)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damaged_meshes_bake_or_are_refused(flips in prop::collection::vec((0..60_usize, 0..32_u32), 1..6)) {
        let mut storage = [0; 128];
        let mut builder = MeshBuilder::new(&mut storage);
        builder.add([sides(0, 50), sides(100, 20)].concat()).unwrap();
        let mut words = builder.finish().unwrap().words().to_vec();
        flips.into_iter().for_each(|(word, bit): (usize, u32)| words[word] ^= 1_u32 << bit);
        let part = Part { id: 0, model_id: 1, attributes: Attributes(0), transform: Transform::IDENTITY };
        let (meshes, mut storage) = (Meshes::from_words(&words)?, [0; 4096]);
        let mut builder = MeshBuilder::new(&mut storage);
        if builder.add_parts(meshes, ObjectList::InOrder, &[part; 9]).is_ok() {
            let faces = |meshes: Meshes| meshes.get(0).unwrap().faces().count();
            prop_assert_eq!(faces(builder.finish()?), 9 * faces(meshes));
        }
    }

    #[test]
    fn sides_may_come_in_any_order_and_start_at_any_corner(
        mut faces in Just(sides(0, 50)).prop_shuffle(),
        turns in prop::array::uniform6(0..4),
    ) {
        for (face, turns) in faces.iter_mut().zip(turns) {
            (0..turns).for_each(|_| face.corners = [1, 3, 0, 2].map(|corner| face.corners[corner]));
        }
        let stray = sides(500, 50)[0];
        prop_assert_eq!(prepare(&[&[stray], &faces[..], &sides(-500, 50), &[stray]].concat()), (2, 6));
    }
}

#[test]
fn only_parallel_sides_that_look_outwards_hide_each_other() {
    assert_eq!(prepare(&sides(0, 20)), (1, 1));
    let mut room = sides(0, 50);
    room.iter_mut().for_each(|face| face.corners.swap(1, 2));
    assert_eq!(prepare(&room), (1, 0));
}

#[test]
fn boxes_of_several_colours_or_that_share_vertices_make_no_block() {
    let mut colored = sides(0, 50);
    colored = colored.into_iter().zip(1..).map(|(face, n)| face.colored(Rgb::hex(n))).collect();
    assert_eq!(prepare(&colored), (0, 0));
    // The second shares four vertices with the first.
    assert_eq!(prepare(&[sides(0, 50), sides(100, 50)].concat()), (1, 3));
}

#[test]
fn many_boxes_span_clusters() {
    let (blocks, _) = prepare(&(0..40).flat_map(|n| sides(200 * n, 50)).collect::<Vec<_>>());
    assert_eq!(blocks, 40);
}

#[test]
fn baked_boxes_stay_blocks_unless_they_touch() {
    let mut storage = [0; 128];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add(sides(0, 50)).unwrap();
    let meshes = builder.finish().unwrap();
    for (step, blocks) in [(200, 30), (100, 15)] {
        let part = |n: i16| Part {
            id: 0,
            model_id: 1,
            attributes: Attributes(0),
            transform: Transform::at(Vec3::from([n * step, 0, 0])),
        };
        let mut storage = [0; 2048];
        let mut builder = MeshBuilder::new(&mut storage);
        builder
            .add_parts(meshes, ObjectList::InOrder, &(0..30).map(part).collect::<Vec<_>>())
            .unwrap();
        let faces: Vec<_> = (0..30).flat_map(|n| sides(n * step, 50)).collect();
        assert_eq!(count(builder.finish().unwrap().get(0).unwrap(), &faces), (blocks, 90));
    }
}
