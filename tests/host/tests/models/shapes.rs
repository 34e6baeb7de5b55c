//! Models for the tests.

use crate::files::{corners_of, Poly};

/// A face of any kind that is `2 * half` across and looks towards -Z, with its corners all unlike.
pub fn face(mode: u8, flag: u8, [x, y]: [i16; 2], half: i16) -> Poly {
    let corners =
        [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|[dx, dy]| [x + dx * half, y + dy * half, 0]);
    Poly {
        mode,
        flag,
        points: corners[..corners_of(mode)].to_vec(),
        normals: [[-1365, -2731, -2731], [2731, -1365, -2731], [0, 2458, -3277], [0, 0, -4096]],
        colors: [[220, 90, 40], [40, 200, 90], [60, 80, 230], [200, 200, 60]],
        uv: [[0, 0], [31, 0], [0, 31], [31, 31]],
        ..Poly::default()
    }
}

/// A box of lit flat quads about `middle`. Its sides are white and coloured by turns.
pub fn cuboid(middle: [i16; 3], half: [i16; 3]) -> Vec<Poly> {
    const SIDES: [[usize; 4]; 6] =
        [[4, 0, 6, 2], [1, 5, 3, 7], [4, 5, 0, 1], [2, 3, 6, 7], [0, 1, 2, 3], [5, 4, 7, 6]];
    let sign = |bit: usize| if bit & 1 == 0 { -1 } else { 1 };
    let corner = |bits: usize| [0, 1, 2].map(|axis| middle[axis] + sign(bits >> axis) * half[axis]);
    let sides = SIDES.iter().enumerate().map(|(index, side)| Poly {
        mode: 0x28,
        points: side.map(corner).to_vec(),
        normals: [[0, 1, 2].map(|axis| if axis == index / 2 { 4096 * sign(index) } else { 0 }); 4],
        colors: [if index % 2 == 0 { [255; 3] } else { [250, 40 * index as u8, 60] }; 4],
        ..Poly::default()
    });
    sides.collect()
}

/// `count` by `count` quads like `pattern` at Y = 0, which face up and reach `half` from the origin.
pub fn floor(pattern: &Poly, count: i32, half: i32) -> Vec<Poly> {
    let edge = |index: i32| (2 * half * index / count - half) as i16;
    let cells = (0..count * count).map(|cell| {
        let corners = [(0, 1), (1, 1), (0, 0), (1, 0)];
        let points =
            corners.map(|(x, z)| [edge(cell % count + x), 0, edge(cell / count + z)]).to_vec();
        Poly { points, ..pattern.clone() }
    });
    cells.collect()
}

/// A ball of Gouraud triangles, with many more vertices than the scratchpad holds.
pub fn ball(radius: f64) -> Vec<Poly> {
    let direction = |(around, down): (i32, i32), length: f64| {
        let (around, down) =
            (f64::from(around % 24 * 15).to_radians(), f64::from(down * 10).to_radians());
        [down.sin() * around.sin(), -down.cos(), -down.sin() * around.cos()]
            .map(|v| (v * length).round() as i16)
    };
    let cells = (0..18).flat_map(|down| (0..24).map(move |around| (around, down)));
    let triangles = cells.flat_map(|(x, y)| {
        [[(x, y), (x + 1, y), (x, y + 1)], [(x + 1, y), (x + 1, y + 1), (x, y + 1)]]
    });
    let polys = triangles.map(|corners| Poly {
        mode: 0x30,
        points: corners.map(|corner| direction(corner, radius)).to_vec(),
        normals: [0, 1, 2, 2].map(|corner| direction(corners[corner], 4096.0)),
        colors: [[255; 3]; 4],
        ..Poly::default()
    });
    polys
        .filter(|poly| poly.points[0] != poly.points[1] && poly.points[1] != poly.points[2])
        .collect()
}
