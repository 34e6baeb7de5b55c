//! How a matrix differs from a pure rotation.

// The spare half of the last word says how the matrix differs from a pure rotation, so that the
// renderer need not find out for each object. It is zero for a rotation.
pub(super) const MIRRORED: u32 = 0x8000;
pub(super) const UNEVEN: u32 = 0x4000;
/// The most that any vector is lengthened, with 1024 as 1.0.
pub(super) const STRETCH: u32 = 0x3FFF;
/// Stands for any stretch of 15 or more. The bits below it then count doublings.
pub(super) const LARGE: u32 = UNEVEN | 0x3C00;
pub(super) const MOST_DOUBLINGS: u32 = 15;

/// Measures a matrix. Gershgorin's bound on MᵀM gives the stretch, exactly so without shear.
pub(super) fn shape_of(m: [[i32; 3]; 3]) -> u32 {
    // In these products 1.0 is 2^20.
    let dot = |a: usize, b: usize| m.iter().map(|row| (row[a] * row[b]) >> 4).sum::<i32>();
    let (xy, xz, yz) = (dot(0, 1).abs(), dot(0, 2).abs(), dot(1, 2).abs());
    let spans = [(dot(0, 0), xy + xz), (dot(1, 1), xy + yz), (dot(2, 2), xz + yz)];
    let most = spans.iter().fold(1, |most, (square, shear)| most.max(square + shear));
    let least = spans.iter().fold(most, |least, (square, shear)| least.min(square - shear));

    let minor = |a: usize, b: usize| i64::from(m[1][a] * m[2][b]) - i64::from(m[1][b] * m[2][a]);
    let term = |a: usize, b, c| i64::from(m[0][a]) * minor(b, c);
    let mirrored = term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0;
    let even = most - least <= most / 64;
    if even && !mirrored && (most - (1 << 20)).abs() <= 1 << 14 {
        return 0;
    }
    let stretch = ((most as u32).isqrt() + 1).min(LARGE & STRETCH);
    stretch | if mirrored { MIRRORED } else { 0 } | if even { 0 } else { UNEVEN }
}

/// The shape of a matrix whose stored elements have `shape`, and are to be doubled so many times.
pub(super) fn with_doublings(shape: u32, doublings: u32) -> u32 {
    if doublings == 0 {
        shape
    } else {
        shape & MIRRORED | LARGE | doublings
    }
}
