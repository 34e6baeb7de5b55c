//! Prepared meshes hold just what their files did.

use clutch_core::art::Depth;
use clutch_core::model::*;
use clutch_core::rect::Rect;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::files::{tmd, tod, Poly, Step};
use crate::{any_poly, seeded, PAGE};

/// A face's blend mode, and each corner's position, normal, colour and texel.
type Side = (Option<u16>, Vec<([i16; 3], Option<[i16; 3]>, [u8; 3], Option<[u8; 2]>)>);

fn sides_of(poly: &Poly) -> Vec<Side> {
    let blend =
        (poly.mode & 2 != 0).then_some(if poly.is_textured() { poly.tsb >> 5 & 3 } else { 0 });
    let side = |order: [usize; 4], sign: i16| {
        let corners = order[..poly.points.len()].iter().map(|&corner| {
            let normal = poly.is_lit().then(|| poly.normal(corner).map(|v| v.saturating_mul(sign)));
            (
                poly.points[corner],
                normal,
                poly.color(corner),
                poly.is_textured().then_some(poly.uv[corner]),
            )
        });
        (blend, corners.collect())
    };
    let back = (poly.flag & 2 != 0 && poly.points.len() > 2).then(|| side([0, 2, 1, 3], -1));
    [side([0, 1, 2, 3], 1)].into_iter().chain(back).collect()
}

fn side_of(face: Face) -> Side {
    let corners = face.used_corners().iter().map(|&Corner { position, normal, color, uv }| {
        (
            position,
            face.lit.then_some(normal),
            [color.r, color.g, color.b],
            face.texture.map(|_| uv),
        )
    });
    (face.blend.map(|blend| blend as u16), corners.collect())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn meshes_hold_the_faces_of_their_file(objects in vec(vec(any_poly(), 0..150), 0..3)) {
        let mut storage = vec![0; MeshBuilder::most_words(objects.len(), objects.concat().len())];
        let meshes = Meshes::from_tmd(&tmd(&objects), &[PAGE], &mut storage)?;
        prop_assert_eq!(meshes.iter().count(), objects.len());
        for (mesh, polys) in Meshes::from_words(meshes.words())?.iter().zip(&objects) {
            let mut expected: Vec<_> = polys.iter().flat_map(sides_of).collect();
            let mut actual: Vec<_> = mesh.faces().map(side_of).collect();
            expected.sort();
            actual.sort();
            prop_assert_eq!(actual, expected);
            let lengths = polys.iter().flat_map(|poly| &poly.points).map(|point| {
                point.iter().map(|&v| f64::from(v).powi(2)).sum::<f64>().sqrt()
            });
            let slack = f64::from(mesh.radius()) - lengths.fold(0.0, f64::max);
            prop_assert!((0.0..=1.0).contains(&slack));
        }
    }

    #[test]
    fn storage_is_enough_or_an_error(objects in vec(vec(any_poly(), 0..3), 0..3)) {
        let file = tmd(&objects);
        let words = Meshes::from_tmd(&file, &[PAGE], &mut [0; 512])?.words().to_vec();
        for size in 0..words.len() + 2 {
            let mut storage = vec![!0; size];
            let made = Meshes::from_tmd(&file, &[PAGE], &mut storage).map(|meshes| meshes.words());
            prop_assert_eq!(made, if size < words.len() { Err(ModelError::StorageFull) } else { Ok(&words[..]) });
        }
    }
}

fn textured(
    tsb: u16,
    cba: u16,
    uv: [[u8; 2]; 3],
    sources: &[TextureSource],
) -> Result<Face, ModelError> {
    let uv = [uv[0], uv[1], uv[2], [0; 2]];
    let poly = Poly { mode: 0x24, points: vec![[0; 3]; 3], uv, cba, tsb, ..Poly::default() };
    let mut storage = [0; 64];
    let meshes = Meshes::from_tmd(&tmd(&[vec![poly]]), sources, &mut storage)?;
    let face = meshes.get(0).unwrap().faces().next().unwrap();
    Ok(face)
}

#[test]
fn faces_find_their_texture_and_palette() {
    let source =
        |pixels, clut, spare_rows| TextureSource { pixels, clut, depth: Depth::Eight, spare_rows };
    let sources = [
        source(Rect::new(320, 256, 16, 32), Rect::new(0, 480, 256, 1), 3),
        source(Rect::new(336, 300, 16, 32), Rect::new(0, 490, 256, 2), 0),
        source(Rect::default(), Rect::new(256, 500, 256, 8), 0),
    ];
    let page = 5 | 16 | 1 << 7;
    let found = |cba, uv| {
        let face = textured(page, cba, uv, &sources)?;
        let FaceTexture { texture, clut, palette, row } = face.texture.unwrap();
        Ok(([texture, clut, palette, row], [0, 1, 2].map(|corner| face.corners[corner].uv)))
    };
    let (first, second) = ([[0, 0], [31, 0], [0, 31]], [[32, 44], [64, 44], [32, 76]]);
    assert_eq!(found(480 << 6, first), Ok(([0, 0, 0, 0], first)));
    assert_eq!(found(483 << 6, first), Ok(([0, 0, 0, 3], first)));
    assert_eq!(found(491 << 6, second), Ok(([1, 1, 1, 0], first)));
    assert_eq!(found(505 << 6 | 16, second), Ok(([1, 2, 5, 0], first)));

    let place = Place { section: Section::Primitive { object: 0, index: 0 }, offset: 40 };
    assert_eq!(found(484 << 6, first), Err(ModelError::MissingClut(place)));
    assert_eq!(found(480 << 6, [[200; 2]; 3]), Err(ModelError::MissingTexture(place)));
    assert_eq!(
        textured(page & !16, 480 << 6, first, &sources),
        Err(ModelError::MissingTexture(place))
    );
}

#[test]
fn a_baked_action_has_each_part_in_its_place() {
    let mut storage = [0; 512];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add([Face::triangle([[0, 0, 0], [10, 0, 0], [0, 20, 0]]).flat_lit()]).unwrap();
    let (meshes, rest) = builder.finish_and_split().unwrap();

    let moved =
        |turn, scale, shift| Step::Coordinate { add: false, turn, scale, shift: Some(shift) };
    let hide = Step::Attributes { keep: !0, set: 1 << 31 };
    let quarter = moved(Some([0, 90 * 4096, 0]), None, [100, 0, 0]);
    let mirror = moved(None, Some([-8192, 4096, 4096]), [0, 5, 0]);
    let file = tod(
        1,
        &[
            (0, vec![(1, Step::Model(1)), (2, Step::Model(2)), (1, quarter), (2, mirror)]),
            (1, vec![(1, hide)]),
            (2, vec![(2, moved(None, None, [0, 32_767, 0]))]),
        ],
    );
    let action = Action::new("", Tod::parse(&file).unwrap(), Repeat::Once);
    let mut builder = MeshBuilder::new(rest);
    let mut bake = |list, action| builder.add_action(meshes, list, &action, &mut Pose::<2>::new());
    let shared = ObjectList::Meshes(&[0, 0]);
    assert_eq!(bake(shared, action.span(0..2)), Ok(0));
    assert_eq!(bake(ObjectList::InOrder, action), Err(ModelError::MissingMesh(2)));
    assert_eq!(bake(shared, action.span(2..3)), Err(ModelError::TooLarge));

    let describe = |face: Face| {
        ([0, 1, 2].map(|corner| face.corners[corner].position), face.corners[0].normal)
    };
    let frames = builder.finish().unwrap().iter().map(|mesh| mesh.faces().map(describe).collect());
    let turned = ([[100, 0, 0], [100, 0, -10], [100, 20, 0]], [-4096, 0, 0]);
    let mirrored = ([[0, 5, 0], [0, 25, 0], [-20, 5, 0]], [0, 0, -4096]);
    assert_eq!(frames.collect::<Vec<Vec<_>>>(), [vec![turned, mirrored], vec![mirrored]]);
}

#[test]
fn object_lists_lead_from_ids_to_meshes() {
    let meshes = |list: ObjectList| [0, 1, 2, 3, 7].map(|id| list.mesh(id));
    assert_eq!(meshes(ObjectList::InOrder), [None, Some(0), Some(1), Some(2), Some(6)]);
    assert_eq!(meshes(ObjectList::Meshes(&[4, 0, 4])), [None, Some(4), Some(0), Some(4), None]);
    assert_eq!(meshes(ObjectList::Ids(&[7, 2])), [None, None, Some(1), None, Some(0)]);
}
