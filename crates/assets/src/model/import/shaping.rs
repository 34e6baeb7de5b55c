//! Shapes each piece of a still model, in view of what lies around it.

use glam::{DAffine3, DVec3};

use super::instances::{shapes, Shape};
use super::meshes::{MeshMaker, Shaped};
use crate::model::shape::decks::Surroundings;
use crate::model::shape::{Cells, CELL};
use crate::model::source::{transform, Face, Source};

/// The faces that cutting may add to a whole model. Each piece has its share by area.
const MOST_ADDED: f64 = 4000.0;
/// The most other nodes that a closed mesh is searched for, to tell whether it is a room.
const MOST_OCCUPANTS: usize = 512;

/// The pieces of `source`, whose nodes lie at `matrices`, and the faces of each.
pub fn shape_all(
    source: &Source,
    matrices: &[DAffine3],
    maker: &MeshMaker,
    units: f64,
    is_prop: bool,
) -> Result<(Vec<Shape>, Vec<Shaped>), String> {
    let scale = DAffine3::from_scale(DVec3::splat(units));
    let in_units = |place: DAffine3| scale * place * scale.inverse();
    let placed = |mesh: usize, matrix: DAffine3| {
        let mut faces = source.meshes[mesh].faces.clone();
        transform(&mut faces, scale * matrix);
        faces
    };
    let shown = source.nodes.iter().zip(matrices);
    let shown = shown.filter_map(|(node, &matrix)| Some(placed(node.mesh?, matrix)));
    let surroundings = Surroundings::new(&shown.flatten().collect::<Vec<_>>());

    // The copies of a piece that are decks are stored apart, so that the others stay cheap to draw.
    let (mut pieces, mut areas) = (Vec::new(), Vec::new());
    for shape in shapes(source, matrices, f64::from(i16::MAX) / units) {
        let faces = placed(shape.mesh, shape.baked);
        let area: f64 = faces.iter().map(|face| face.area_vector().length()).sum();
        let is_deck = |&(_, place): &(usize, DAffine3)| {
            let place = in_units(place);
            shape.uses.len() == 1 || faces.iter().any(|it| surroundings.cell(it, place).is_some())
        };
        let (decks, others): (Vec<_>, _) = shape.uses.iter().copied().partition(is_deck);
        for (uses, may_be_deck) in [(decks, true), (others, false)] {
            if !uses.is_empty() {
                pieces.push(Shape { uses, ..shape });
                areas.push((area, may_be_deck));
            }
        }
    }

    let total_area = areas.iter().map(|&(area, _)| area).sum::<f64>().max(1.0);
    let things = (0..matrices.len())
        .filter(|&node| source.nodes[node].is_marker || source.nodes[node].mesh.is_some());
    let things: Vec<_> = things.take(MOST_OCCUPANTS).collect();
    let shape = |(shape, &(area, may_be_deck)): (&Shape, &(f64, bool))| {
        let (mut mesh, (own, place)) = (source.meshes[shape.mesh].clone(), shape.uses[0]);
        transform(&mut mesh.faces, shape.baked);
        let (others, inverse) = (things.iter().filter(|&&node| node != own), place.inverse());
        let occupants: Vec<_> =
            others.map(|&node| inverse.transform_point3(matrices[node].translation)).collect();
        let of_deck = |face: &Face| {
            let uses = shape.uses.iter().filter(|_| may_be_deck);
            let cells = uses.filter_map(|&(_, place)| surroundings.cell(face, in_units(place)));
            // A game may hang a prop, such as a platform, above anything.
            let is_top = is_prop && face.area_vector().normalize_or_zero().y > 0.85;
            cells.chain(is_top.then_some(CELL / 2.0)).reduce(f64::min)
        };
        let budget = MOST_ADDED * (0.75 * area / total_area + 0.25 / pieces.len() as f64);
        maker.shape(&mesh, units, &occupants, Some(Cells { budget, of_deck: &of_deck }))
    };
    let shaped = pieces.iter().zip(&areas).map(shape).collect::<Result<_, _>>()?;
    Ok((pieces, shaped))
}
