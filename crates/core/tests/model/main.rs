//! TMD, TOD, meshes and poses, against files and arithmetic that are made independently.

mod animation;
mod boxes;
mod collision;
mod matrices;
mod meshes;
mod parsing;

use clutch_core::art::Depth;
use clutch_core::model::TextureSource;
use clutch_core::rect::Rect;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use test_support::model::files::{corners_of, Poly, KINDS};
use test_support::model::{files, float};

fn seeded() -> Config {
    Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A whole 4-bit page at (640, 256), which is what [`any_poly`] reads.
const PAGE: TextureSource = TextureSource {
    pixels: Rect::new(640, 256, 64, 256),
    clut: Rect::new(32, 480, 16, 1),
    depth: Depth::Four,
    spare_rows: 0,
};

/// A face of any kind. Its points are few, so that faces share some.
fn any_poly() -> impl Strategy<Value = Poly> {
    let point = prop::array::uniform3((-3..4i16).prop_map(|step| step * 10_900));
    let shading = any::<([[i16; 3]; 4], [[u8; 3]; 4], [[u8; 2]; 4])>();
    (
        prop::sample::select(&KINDS[..]),
        any::<[bool; 2]>(),
        prop::array::uniform4(point),
        shading,
        0..4u16,
    )
        .prop_map(
            |((mode, flag, _), [blended, double], points, (normals, colors, uv), blend)| Poly {
                mode: mode | u8::from(blended) << 1,
                flag: flag | u8::from(double) << 1,
                points: points[..corners_of(mode)].to_vec(),
                normals,
                colors,
                uv,
                cba: 480 << 6 | 2,
                tsb: 26 | blend << 5,
            },
        )
}
