//! Writes one cluster: its groups of vertices and shades, and then its runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use clutch_core::model::mesh::layout::{
    is_too_fine, run_header, shade_word, slots, triple_words, Group, Kind, SortPoint,
    CLUSTER_SHADES, CLUSTER_VERTICES, EXACT_TEXELS,
};
use glam::DVec3;

use super::ColorTable;
use crate::model::shape::Polygon;

/// Its joint, and its place there.
type Vertex = (u8, [i16; 3]);
/// Its joint, the index of its colour and, if it is lit, its word.
type Shade = (u8, u8, Option<u32>);

/// One side of a polygon.
#[derive(Clone)]
pub struct Record {
    /// Its run's first word but for the size, and its texture.
    run: (u32, Option<u8>),
    sort: SortPoint,
    pub vertices: Vec<Vertex>,
    shades: Vec<Shade>,
    uvs: Vec<[u8; 2]>,
    /// Its middle, in the mesh's own space.
    pub centre: DVec3,
    /// Its longest edge or diagonal that could be subdivided.
    pub span: f64,
}

impl Record {
    /// The front of `polygon`, and its back if that shows.
    pub fn sides(polygon: &Polygon, colors: &ColorTable) -> Vec<Self> {
        let (Polygon { corners, surface, outline, .. }, count) = (polygon, polygon.corners.len());
        let colors: Vec<_> = colors.indices(polygon).collect();
        let pairs = (0..count).flat_map(|from| (0..from).map(move |to| (from, to)));
        let coarse = pairs.filter(|&(from, to)| !is_too_fine(corners[from].uv, corners[to].uv));
        let span = coarse.map(|(from, to)| outline[from].distance(outline[to])).fold(0.0, f64::max);
        // The first three corners of a quad say which way it faces, so they must not be a sliver.
        let half =
            |far: usize| (outline[1] - outline[far]).cross(outline[2] - outline[far]).length();
        let order = if count == 4 && half(3) > half(0) { [3, 2, 1, 0] } else { [0, 1, 2, 3] };
        let side = |order: [usize; 4], sign: i16| {
            let order = &order[..count];
            let shade = |&at: &usize| {
                let lit = (surface.lit && count > 2)
                    .then(|| shade_word(colors[at], corners[at].normal.map(|part| sign * part)));
                // A normal of no length would be taken for an unlit shade, and so is one.
                (corners[at].normal_joint, colors[at], lit.filter(|word| word >> 8 != 0))
            };
            let shades: Vec<_> = order.iter().map(shade).collect();
            let is_smooth = shades.iter().any(|shade| *shade != shades[0]);
            let flags = [
                (Kind::QUAD, count == 4),
                (Kind::LINE, count == 2),
                (Kind::TEXTURED, surface.texture.is_some()),
                (Kind::SMOOTH, is_smooth),
                (Kind::BLENDED, surface.blended),
            ];
            let kind: u8 = flags.iter().filter(|flag| flag.1).map(|flag| flag.0).sum();
            let exact =
                if surface.texture.is_some() && !is_smooth && matches!(shades[0], (_, 1, None)) {
                    EXACT_TEXELS
                } else {
                    0
                };
            Self {
                run: (u32::from(kind) | exact, surface.texture.map(|index| index as u8)),
                // The back of a floor is a ceiling.
                sort: if sign < 0 { polygon.sort.min(SortPoint::Farthest) } else { polygon.sort },
                vertices: order
                    .iter()
                    .map(|&at| (corners[at].joint, corners[at].position))
                    .collect(),
                shades,
                uvs: order.iter().map(|&at| corners[at].uv).collect(),
                centre: outline.iter().sum::<DVec3>() / count as f64,
                span,
            }
        };
        let back = (surface.double_sided && count > 2)
            .then(|| side([order[0], order[2], order[1], order[3]], -1));
        [side(order, 1)].into_iter().chain(back).collect()
    }
}

/// What one joint has in a cluster.
#[derive(Default)]
struct Members {
    vertices: BTreeSet<[i16; 3]>,
    /// The words of the lit shades of each colour.
    lit: BTreeMap<u8, BTreeSet<u32>>,
    unlit: BTreeSet<u8>,
}

fn members(records: &[Record]) -> BTreeMap<u8, Members> {
    let mut joints = BTreeMap::<_, Members>::new();
    for record in records {
        for (&(joint, position), &(light_joint, color, word)) in
            record.vertices.iter().zip(&record.shades)
        {
            joints.entry(joint).or_default().vertices.insert(position);
            let members = joints.entry(light_joint).or_default();
            match word {
                Some(word) => members.lit.entry(color).or_default().insert(word),
                None => members.unlit.insert(color),
            };
        }
    }
    joints
}

/// How many clusters' worth of vertices, shades or words `records` have. Up to 1, they fit one.
pub fn fullness(records: &[Record]) -> f64 {
    /// A run's size must fit 14 bits, and a record has up to four words.
    const MOST_RECORDS: usize = 4000;
    let joints = members(records);
    let vertices: usize =
        joints.values().map(|joint| joint.vertices.len().next_multiple_of(3)).sum();
    let shades = |joint: &Members| {
        joint.lit.values().map(|words| words.len()).sum::<usize>() + joint.unlit.len()
    };
    let shares = [
        (vertices, CLUSTER_VERTICES),
        (joints.values().map(shades).sum(), CLUSTER_SHADES - 1),
        (records.len(), MOST_RECORDS),
    ];
    shares.iter().map(|&(count, most)| count as f64 / most as f64).fold(0.0, f64::max)
}

/// `records`, with a few triangles among quads made quads, and a very few quads among triangles split.
/// Another run would cost more than that does, since its loop must be read into the instruction cache.
fn with_fewer_runs(records: &[Record]) -> Vec<Record> {
    const FEW: usize = 16;
    let mut counts = HashMap::<_, usize>::new();
    records.iter().for_each(|record| *counts.entry(record.run).or_default() += 1);
    let promoted = |record: &Record| {
        let quads = (record.run.0 | u32::from(Kind::QUAD), record.run.1);
        // The middle of a quad is that of its diagonal.
        let is_worth = record.vertices.len() == 3
            && record.sort != SortPoint::Middle
            && counts[&record.run] <= FEW
            && counts.contains_key(&quads);
        Record { run: if is_worth { quads } else { record.run }, ..record.clone() }
    };
    let halves = |record: &Record| {
        let triangles = (record.run.0 & !u32::from(Kind::QUAD), record.run.1);
        if record.vertices.len() < 4
            || counts[&record.run] > FEW / 3
            || counts.get(&triangles).is_none_or(|&count| count <= FEW)
        {
            return vec![promoted(record)];
        }
        let half = |corners: [usize; 3]| Record {
            run: triangles,
            vertices: corners.map(|at| record.vertices[at]).into(),
            shades: corners.map(|at| record.shades[at]).into(),
            uvs: corners.map(|at| record.uvs[at]).into(),
            ..*record
        };
        vec![half([0, 1, 2]), half([1, 3, 2])]
    };
    records.iter().flat_map(halves).collect()
}

/// The body of a cluster's node. `records` must fit one.
pub fn write(records: &[Record]) -> Vec<u32> {
    let (mut words, mut vertex_numbers, mut shade_numbers) =
        (vec![0], HashMap::new(), HashMap::new());
    let (mut next_vertex, mut next_shade) = (0, 0);
    for (joint, members) in members(records) {
        let positions: Vec<_> = members.vertices.into_iter().collect();
        let vertices: Vec<_> = positions.chunks(3).flat_map(triple_words).collect();
        vertex_numbers
            .extend(positions.iter().map(|&position| (joint, position)).zip(next_vertex..));
        next_vertex += positions.len().next_multiple_of(3);
        let (mut lit, mut singles) =
            (Vec::new(), Vec::from_iter(members.unlit.into_iter().map(u32::from)));
        for own in members.lit.into_values().map(Vec::from_iter) {
            let (threes, rest) = own.split_at(own.len() / 3 * 3);
            lit.extend_from_slice(threes);
            singles.extend_from_slice(rest);
        }
        let shades = lit
            .iter()
            .chain(&singles)
            .map(|&word| (joint, word as u8, Some(word).filter(|word| word >> 8 != 0)));
        shade_numbers.extend(shades.zip(next_shade..));
        next_shade += lit.len() + singles.len();
        words.push(
            Group { joint: joint.into(), vertices: &vertices, lit: &lit, singles: &singles }.head(),
        );
        words.extend([vertices, lit, singles].concat());
    }
    words[0] = words.len() as u32 - 1;

    // Of faces at one depth, the first to be added is drawn last, which suits those that lie on others.
    let mut sorted = with_fewer_runs(records);
    sorted.sort_by_key(|record| (record.run, record.sort != SortPoint::Nearest, record.sort));
    for run in sorted.chunk_by(|a, b| a.run == b.run) {
        let ((header, texture), kind) = (run[0].run, Kind(run[0].run.0 as u8));
        let mut body: Vec<_> =
            texture.iter().map(|&texture| u32::from_le_bytes([texture, texture, 0, 0])).collect();
        for record in run {
            let corner = |at: usize| at.min(record.vertices.len() - 1);
            let first =
                slots([0, 1, 2, 3].map(|at| vertex_numbers[&record.vertices[corner(at)]] as u8))
                    | record.sort as u32;
            let shades = [0, 1, 2, 3].map(|at| shade_numbers[&record.shades[corner(at)]] as u8);
            match kind.has_shade_in_slots() {
                true => body.push(first & 0xFF_FFFF | u32::from(shades[0]) << 24),
                false => body.extend([first, u32::from_le_bytes(shades)]),
            }
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| record.uvs[corner(at)]);
            body.extend(
                [[a, b], [c, d]]
                    .iter()
                    .filter(|_| texture.is_some())
                    .map(|&[[u, v], [s, t]]| u32::from_le_bytes([u, v, s, t])),
            );
        }
        words.push(run_header(header, body.len()));
        words.extend(body);
    }
    words
}
