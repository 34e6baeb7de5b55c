//! Fixed-point matrices against floating-point ones.

use clutch_core::math::{Angle, Fixed};
use clutch_core::model::{Matrix, Vec3};
use proptest::array::uniform3;
use proptest::prelude::*;

use crate::float::{dot, Affine};
use crate::seeded;

fn worst_error(matrix: Matrix, expected: &Affine) -> f64 {
    let pairs = matrix.rows().into_iter().flatten().zip(expected.rows.into_iter().flatten());
    pairs.map(|(raw, exact)| (f64::from(raw) - exact * 4096.0).abs()).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rotation_and_scale_match(angles in uniform3(0..4096), scale in uniform3(1024..12_000), flip: bool) {
        let degrees = angles.map(|angle| f64::from(angle) * 360.0 / 4096.0);
        let [x, y, z] = angles.map(Angle::from_raw);
        let rotation = Matrix::rotation(x, y, z);
        let exact = Affine::new(degrees, [1.0; 3], [0.0; 3]);
        prop_assert!(worst_error(rotation, &exact) < 2.0);
        prop_assert!(Matrix::from_rows(rotation.rows()).is_rotation());
        prop_assert_eq!(Matrix::heading(y), Matrix::rotation(Angle::ZERO, y, Angle::ZERO));
        prop_assert!(worst_error(rotation.scaled(Fixed::from_raw(scale[0])).unscaled(), &exact) < 20.0);

        let scale = [if flip { -scale[0] } else { scale[0] }, scale[1], scale[2]];
        let scaled = rotation.scaled_along(scale.map(Fixed::from_raw));
        let factors = scale.map(|factor| f64::from(factor) / 4096.0);
        prop_assert!(worst_error(scaled, &Affine::new(degrees, factors, [0.0; 3])) < 6.0);
        prop_assert!(worst_error(scaled.unscaled(), &Affine::new(degrees, factors.map(f64::signum), [0.0; 3])) < 40.0);
        prop_assert_eq!(scaled.is_mirrored(), flip);
    }

    #[test]
    fn a_large_scale_is_kept(angles in uniform3(0..4096), scale in uniform3(-40..40), more in 1..900, vector in uniform3(-500..500)) {
        let degrees = angles.map(|angle| f64::from(angle) * 360.0 / 4096.0);
        let [x, y, z] = angles.map(Angle::from_raw);
        let matrix = Matrix::rotation(x, y, z).scaled_along(scale.map(Fixed::int));
        let exact = Affine::new(degrees, scale.map(|factor| f64::from(factor * more)), [0.0; 3]);
        let largest = f64::from(scale.iter().map(|factor| factor.abs()).max().unwrap() * more);
        let more = Fixed::int(more);
        for matrix in [matrix.scaled(more), Matrix::IDENTITY.scaled(more) * matrix] {
            let actual = matrix * Vec3::from(vector);
            for (part, row) in actual.to_array().into_iter().zip(exact.rows) {
                prop_assert!((f64::from(part) - dot(row, vector.map(f64::from))).abs() <= largest);
            }
            prop_assert!(actual.length() <= matrix.stretch(Vec3::from(vector).length() + 1));
            let sign: i32 = scale.iter().product();
            prop_assert!(sign == 0 || matrix.is_mirrored() == (sign < 0));
        }
    }

    #[test]
    fn stretch_bounds_every_vector(rows in uniform3(uniform3(-20_000..20_000i16)), vector: [i16; 3]) {
        let length = |v: Vec3| dot(v.to_array().map(f64::from), v.to_array().map(f64::from)).sqrt();
        let (matrix, vector) = (Matrix::from_rows(rows), Vec3::from(vector));
        prop_assert!(length(matrix * vector) <= f64::from(matrix.stretch(length(vector).ceil() as u32) + 1));
    }

    #[test]
    fn sine_and_cosine_agree_together_and_apart(step in 0..1024) {
        for angle in [0, 1, 2, 3].map(|quarter| Angle::from_raw(quarter * 1024 + step)) {
            prop_assert_eq!(angle.sin_cos(), (angle.sin(), angle.cos()));
        }
    }

    #[test]
    fn unit_vectors_keep_their_direction(parts: [i32; 3], shift in 0..28) {
        let parts = parts.map(|part| part >> shift);
        let exact = parts.map(f64::from);
        let length = dot(exact, exact).sqrt().max(1.0);
        for (raw, exact) in Vec3::from(parts).unit().into_iter().zip(exact) {
            prop_assert!((f64::from(raw) - exact / length * 4096.0).abs() < 1.2);
        }
    }
}
