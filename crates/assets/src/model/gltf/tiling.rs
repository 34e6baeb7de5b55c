//! Cuts triangles where their texture repeats, since a polygon reaches only one copy of it.

use gltf::json::texture::WrappingMode;

use super::mesh::Vertex;

/// Coordinates this close to a tile's edge, a quarter of a texel, count as on it.
const EDGE: f64 = 1.0 / 1024.0;
/// The most tiles that one triangle may cross in each direction.
const MOST_TILES: f64 = 64.0;

/// Triangles that cover `triangle`, with all texture coordinates from 0 to 1.
pub(super) fn cut(
    triangle: &[Vertex],
    wrap: [WrappingMode; 2],
) -> Result<Vec<Vec<Vertex>>, String> {
    let mut triangles = Vec::new();
    for column in strips(triangle.to_vec(), 0, wrap[0])? {
        for tile in strips(column, 1, wrap[1])? {
            let fan = tile.windows(2).skip(1);
            triangles.extend(fan.map(|edge| vec![tile[0], edge[0], edge[1]]));
        }
    }
    Ok(triangles)
}

/// The parts of a convex polygon that lie in each tile along one axis.
fn strips(
    mut rest: Vec<Vertex>,
    axis: usize,
    wrap: WrappingMode,
) -> Result<Vec<Vec<Vertex>>, String> {
    let values = || rest.iter().map(|vertex| vertex.uv[axis]);
    let mut first = (values().fold(f64::MAX, f64::min) + EDGE).floor();
    let mut last = (values().fold(f64::MIN, f64::max) - EDGE).floor();
    if last < first {
        // The whole polygon lies on an edge; 1.0 is the far side of the image, not the near.
        first = if first == 1.0 { 0.0 } else { first };
        last = first;
    }
    if wrap == WrappingMode::ClampToEdge {
        (first, last) = (first.clamp(-1.0, 1.0), last.clamp(-1.0, 1.0));
    }
    if last - first >= MOST_TILES {
        return Err(format!(
            "a texture repeats more than {MOST_TILES} times across one face; scale its UV map down"
        ));
    }
    let mut strips = Vec::new();
    for step in 0..=(last - first) as u32 {
        let tile = first + f64::from(step);
        let mut strip = rest;
        rest = Vec::new();
        if tile < last {
            rest = clip(&strip, |vertex| vertex.uv[axis] - (tile + 1.0));
            strip = clip(&strip, |vertex| (tile + 1.0) - vertex.uv[axis]);
        }
        for vertex in &mut strip {
            let value = vertex.uv[axis];
            let within = match wrap {
                WrappingMode::ClampToEdge => value,
                WrappingMode::MirroredRepeat if tile % 2.0 != 0.0 => 1.0 - (value - tile),
                _ => value - tile,
            };
            vertex.uv[axis] = within.clamp(0.0, 1.0);
        }
        if strip.len() >= 3 {
            strips.push(strip);
        }
    }
    Ok(strips)
}

/// The part of a convex polygon where `height` is not negative.
fn clip(polygon: &[Vertex], height: impl Fn(&Vertex) -> f64) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        if start >= 0.0 {
            kept.push(*from);
        }
        if start * end < 0.0 {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
    kept
}
