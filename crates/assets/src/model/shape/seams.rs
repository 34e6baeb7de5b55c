//! Closes the seams at which a file's own faces meet with a corner partway along an edge.

use std::collections::HashSet;

use super::cutting::{between, with_corners, NEAR};
use super::rays::Obstacles;
use crate::model::source::{bounds, Face, Vertex};

/// The most edges that one edge is compared with, which keeps the time linear.
const MOST_TRIED: usize = 256;

/// Gives each edge the corners of the edges that run back along it.
pub fn close(faces: &mut Vec<Face>) {
    // Exporters fill such seams with triangles that have no area, which the console cannot draw.
    let is_sliver = |face: &Face| face.area_vector().length() < NEAR * face.size();
    faces.retain(|face| face.is_line() || face.only_bone().is_none() || !is_sliver(face));
    let edges = || faces.iter().filter(|face| !face.is_line()).flat_map(Face::edges);
    let all: HashSet<_> = edges().map(|(from, to)| (from.key(), to.key())).collect();
    let is_open = |(from, to): &(&Vertex, &Vertex)| !all.contains(&(to.key(), from.key()));
    let open: Vec<_> = edges().filter(is_open).map(|(from, to)| (*from, *to)).collect();
    let lines = open.iter().map(|(from, to)| [from.position, to.position, to.position]);
    let lines = Obstacles::of(lines.zip(0..).collect());
    for face in faces.iter_mut().filter(|face| !face.is_line() && face.only_bone().is_some()) {
        let mut points = Vec::new();
        for (from, to) in face.edges().filter(is_open) {
            let ([low, high], mut tried) = (bounds([from.position, to.position].into_iter()), 0);
            let way = (to.position - from.position).normalize_or_zero();
            lines.any_near([low - 0.05, high + 0.05], &mut |&(_, other)| {
                let (start, end) = &open[other];
                if (start.position - end.position).normalize_or_zero().dot(way) > 0.9999 {
                    let ends = [start, end].into_iter().filter(|it| it.bone == from.bone);
                    let ends = ends.map(|it| &it.position);
                    points.extend(ends.filter(|&&point| between(from, to, point).is_some()));
                }
                tried += 1;
                tried == MOST_TRIED
            });
        }
        if !points.is_empty() {
            *face = with_corners(face, &points);
        }
    }
}
