//! What the TMD parser takes, and what it refuses.

use clutch_core::model::tmd::Primitive;
use clutch_core::model::{Meshes, ModelError, Place, Section, Shape, Tmd};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::files::{corners_of, tmd, Poly, KINDS};
use crate::{any_poly, seeded, PAGE};

/// Where the first primitive of a one-object file starts.
const PRIMITIVE: usize = 12 + 28;
const FIRST: Place =
    Place { section: Section::Primitive { object: 0, index: 0 }, offset: PRIMITIVE };

fn one(mode: u8, flag: u8) -> Vec<u8> {
    tmd(&[vec![Poly { mode, flag, points: vec![[1, 2, 3]; corners_of(mode)], ..Poly::default() }]])
}

fn with(mut file: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

fn error(file: &[u8]) -> ModelError {
    Tmd::parse(file).unwrap_err()
}

#[test]
fn each_kind_needs_exactly_its_listed_length() {
    for (mode, flag, words) in KINDS {
        let file = one(mode, flag);
        assert_eq!(usize::from(file[PRIMITIVE + 1]), words, "mode {mode:#x}");
        assert!(Tmd::parse(&file).is_ok());
        assert_eq!(
            error(&with(file, PRIMITIVE + 1, &[words as u8 - 1])),
            ModelError::BadLength(FIRST)
        );
    }
}

#[test]
fn either_unlit_bit_makes_a_polygon_unlit() {
    for (mode, flag) in [(0x21, 0), (0x20, 1)] {
        let file = one(mode, flag);
        let object = Tmd::parse(&file).unwrap().objects().next().unwrap();
        let Some(Primitive::Polygon(polygon)) = object.primitives().next() else { panic!() };
        assert_eq!((polygon.normals, &polygon.vertices[..3]), (None, &[0, 1, 2][..]));
    }
}

#[test]
fn bad_indices_are_errors() {
    let (normal, last_vertex) = (PRIMITIVE + 8, PRIMITIVE + 14);
    assert_eq!(error(&with(one(0x20, 0), normal, &[3])), ModelError::BadNormal(FIRST));
    assert_eq!(error(&with(one(0x20, 0), last_vertex, &[3])), ModelError::BadVertex(FIRST));
    assert_eq!(
        ModelError::BadVertex(FIRST).to_string(),
        "offset 40: object 0, primitive 0: a vertex index is out of range"
    );
}

#[test]
fn bad_headers_are_errors() {
    assert_eq!(error(&with(one(0x20, 0), 0, &[0x10])), ModelError::NotTmd);
    assert_eq!(error(&with(one(0x20, 0), 4, &[1])), ModelError::MappedTmd);
    assert_eq!(
        error(&with(one(0x20, 0), 8, &[0xFF; 4])),
        ModelError::Truncated(Place { section: Section::Header, offset: 0 })
    );
    for field in 0..5 {
        let file = with(one(0x20, 0), 12 + 4 * field, &[0xFF; 4]);
        assert_eq!(
            error(&file),
            ModelError::Truncated(Place { section: Section::Object(0), offset: 12 })
        );
    }
}

#[test]
fn objects_cannot_multiply_the_work_by_sharing_primitives() {
    let entry = [0, 0, 0, 0, 28 * 1000, 5000, 0].map(u32::to_le_bytes).concat();
    let header = [0x41, 0, 1000].map(u32::to_le_bytes).concat();
    let file = [header, entry.repeat(1000), vec![0; 4 * 5000]].concat();
    assert!(matches!(
        error(&file),
        ModelError::BadLength(Place { section: Section::Object(..=10), .. })
    ));
}

#[test]
fn a_sprite_has_one_vertex_and_its_first_and_last_texels() {
    // Vertex 2, page 5, texel (250, 9), CLUT 0x7800 and, where the mode has no size, 3 by 300.
    let sprite = |mode: u8, vertex: u8| {
        with(one(0x20, 0), PRIMITIVE + 3, &[mode, vertex, 0, 5, 0, 250, 9, 0, 0x78, 3, 0, 44, 1])
    };
    for (mode, last) in [(0x64, [252, 255]), (0x6C, [250, 9]), (0x76, [255, 16]), (0x7C, [255, 24])]
    {
        let file = sprite(mode, 2);
        let object = Tmd::parse(&file).unwrap().objects().next().unwrap();
        let Some(Primitive::Polygon(read)) = object.primitives().next() else { panic!() };
        let mapping = read.mapping.unwrap();
        assert_eq!((read.shape, read.vertices[0], read.blended), (Shape::Sprite, 2, mode == 0x76));
        assert_eq!((mapping.page, mapping.clut), (5, 0x7800));
        assert_eq!(mapping.uv[..2], [[250, 9], last]);
    }
    assert_eq!(error(&sprite(0x64, 3)), ModelError::BadVertex(FIRST));
    assert_eq!(error(&with(sprite(0x64, 2), PRIMITIVE + 1, &[2])), ModelError::BadLength(FIRST));
}

#[test]
fn an_unknown_primitive_is_listed_and_then_refused() {
    let file = with(one(0x20, 0), PRIMITIVE + 3, &[0x84]);
    let object = Tmd::parse(&file).unwrap().objects().next().unwrap();
    assert_eq!(object.primitives().collect::<Vec<_>>(), [Primitive::Other { mode: 0x84 }]);
    assert_eq!(
        Meshes::from_tmd(&file, &[], &mut [0; 64]),
        Err(ModelError::Unsupported(FIRST, 0x84))
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_truncation_is_an_error(objects in vec(vec(any_poly(), 1..4), 1..3)) {
        let file = tmd(&objects);
        for length in 0..file.len() {
            prop_assert!(Tmd::parse(&file[..length]).is_err());
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_whole(
        polys in vec(any_poly(), 1..8),
        damage in vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = tmd(&[polys]);
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        if let Ok(meshes) = Meshes::from_tmd(&file, &[PAGE], &mut [0; 1024]) {
            let primitives: usize = Tmd::parse(&file)?.objects().map(|o| o.primitive_count()).sum();
            let faces = meshes.iter().flat_map(|mesh| mesh.faces()).count();
            prop_assert!((primitives..=2 * primitives).contains(&faces));
        }
    }
}
