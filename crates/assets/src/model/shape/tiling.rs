//! Cuts polygons where their texture repeats, since the GPU reaches only one copy of it.

use super::cutting::split;
use crate::model::source::{Vertex, Wrap};

/// Coordinates this close to a tile's edge, a quarter of a texel, count as on it.
const EDGE: f64 = 1.0 / 1024.0;
/// The most tiles that one polygon may cross in each direction.
const MOST_TILES: f64 = 64.0;

/// Convex polygons that cover `polygon`, with all texture coordinates from 0 to 1.
pub fn cut(polygon: Vec<Vertex>, wrap: [Wrap; 2]) -> Result<Vec<Vec<Vertex>>, String> {
    let mut tiles = Vec::new();
    for column in strips(polygon, 0, wrap[0])? {
        tiles.extend(strips(column, 1, wrap[1])?);
    }
    Ok(tiles)
}

/// The parts of a convex polygon that lie in each tile along one axis.
fn strips(mut rest: Vec<Vertex>, axis: usize, wrap: Wrap) -> Result<Vec<Vec<Vertex>>, String> {
    let values = || rest.iter().map(|vertex| vertex.uv[axis]);
    let mut first = (values().fold(f64::MAX, f64::min) + EDGE).floor();
    let mut last = (values().fold(f64::MIN, f64::max) - EDGE).floor();
    if last < first {
        // The whole polygon lies on an edge; 1.0 is the far side of the image, not the near.
        first = if first == 1.0 { 0.0 } else { first };
        last = first;
    }
    if wrap == Wrap::Clamp {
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
            (strip, rest) = split(&strip, |vertex| vertex.uv[axis] - (tile + 1.0), EDGE);
        }
        strip.iter_mut().for_each(|vertex| vertex.uv[axis] = wrap.within(vertex.uv[axis], tile));
        if strip.len() >= 3 {
            strips.push(strip);
        }
    }
    Ok(strips)
}
