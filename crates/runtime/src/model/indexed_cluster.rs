//! Draws one cluster of an indexed mesh: its vertices and shades, and then its faces.

use clutch_core::model::mesh::layout::{
    slot, Group, Groups, Kind, Node, SortPoint, CLUSTER_VERTICES, EXACT_TEXELS, TRIPLE_WORDS,
};
use clutch_core::model::Part;
use clutch_core::packet::command::RAW;

use super::binding::start_run;
use super::cut::{cut_with, place, set_texels};
use super::emit::PieceCommand;
use super::flagging::{flag_vertices, Limits};
use super::joint_spaces::{double, JointSpaces};
use super::render::{Context, Sorter, Workspace};
use super::state::State;
use super::Mesh;
use crate::hw::gte::Vector;

/// What the faces of a cluster must heed.
#[derive(Clone, Copy)]
pub(super) enum Care {
    /// Nothing.
    Plain,
    /// Fog, mirroring, blending or the ends of the ordering table.
    Settings,
    /// Those, and whether each vertex can be used.
    Flags(Limits),
}

/// What the clusters of one instance have in common.
pub(super) struct Source<'a> {
    mesh: &'a Mesh<'a>,
    colors: &'a [u32],
    /// Without these, the GTE is already set up for every vertex.
    spaces: Option<&'a JointSpaces<'a>>,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn new(mesh: &'a Mesh, spaces: Option<&'a JointSpaces>) -> Self {
        let colors =
            mesh.colors.map_or_else(|| mesh.geometry.color_table(), |colors| colors.words());
        Self { mesh, colors, spaces }
    }

    /// Sets the GTE up for the vertex in `slot`, and returns that vertex.
    #[inline(never)]
    fn locate(&self, context: &Context<State>, groups: Groups, slot: u32) -> Vector {
        let (joint, [xy, z]) = groups.vertex(slot);
        let mut vertex = [xy, z & 0xFFFF];
        if let Some(spaces) = self.spaces {
            double(&mut vertex, spaces.enter(context.state(), joint));
        }
        vertex
    }
}

hot! { indexed_clusters:
    pub(super) fn draw_cluster(sorter: &mut Sorter<State>, node: &Node, care: Care, source: &Source) {
        let (groups, runs) = node.cluster();
        let triples = match source.spaces {
            None => prepare_rigid(sorter, groups, source.colors),
            Some(spaces) if spaces.is_simple => prepare_simple(sorter, groups, source.colors, spaces.parts),
            Some(spaces) => prepare_any(sorter, groups, source.colors, spaces),
        };
        sorter.settings_mut().may_clip = match care {
            Care::Flags(limits) => flag_vertices(sorter, 3 * usize::from(triples), limits, &move |context, slot| source.locate(context, groups, slot)),
            _ => false,
        };
        for run in runs {
            let (kind, raw) = (run.kind(), if run.header & EXACT_TEXELS != 0 { RAW } else { 0 });
            let mut records = start_run(sorter, run, source.mesh, kind.command() | raw);
            let is_careful = !matches!(care, Care::Plain) || sorter.settings().prefix != 0;
            if !kind.has(Kind::LINE) {
                records = sorter.draw_indexed(kind, is_careful, records);
            }
            if !records.is_empty() {
                draw_rest(sorter, kind, records, groups, source);
            }
        }
    }
}

hot! { rigid_groups:
    /// As [`prepare`], if the GTE is already set up for every group.
    fn prepare_rigid(sorter: &mut Sorter<State>, groups: Groups, colors: &[u32]) -> u8 {
        prepare(sorter, groups, colors, |_, _| 0)
    }
}

hot! { skin_groups:
    /// As [`prepare`], for [simple](JointSpaces::is_simple) joints. With no call in its loop, it keeps everything in registers.
    fn prepare_simple(sorter: &mut Sorter<State>, groups: Groups, colors: &[u32], parts: &[Part]) -> u8 {
        prepare(sorter, groups, colors, #[inline(always)] |state, group| {
            if let Some(part) = parts.get(group.joint) {
                state.basis.enter_joint(&part.transform, group.lit.len() | group.singles.len() != 0);
            }
            0
        })
    }
}

#[inline(never)]
fn prepare_any(
    sorter: &mut Sorter<State>,
    groups: Groups,
    colors: &[u32],
    spaces: &JointSpaces,
) -> u8 {
    prepare(sorter, groups, colors, |state, group| spaces.enter(state, group.joint))
}

/// Projects the vertices of `groups` and lights their shades. Returns how many triples those make.
/// `enter` is as [`JointSpaces::enter`].
#[inline(always)]
fn prepare(
    sorter: &mut Sorter<State>,
    groups: Groups,
    colors: &[u32],
    enter: impl Fn(&State, &Group) -> u32,
) -> u8 {
    let (mut triples, mut shades) = (0u8, 0);
    for group in groups {
        match enter(sorter.state(), &group) {
            0 => sorter.project(triples, group.vertices),
            doublings => project_doubled(sorter, triples, group.vertices, doublings),
        }
        triples = triples.wrapping_add((group.vertices.len() / TRIPLE_WORDS) as u8);
        shades = sorter.light(shades, &group, colors);
    }
    triples
}

#[cold]
#[inline(never)]
fn project_doubled(sorter: &mut Sorter<State>, first: u8, triples: &[u32], doublings: u32) {
    let mut storage = [0; CLUSTER_VERTICES / 3 * TRIPLE_WORDS];
    let Some(doubled) = storage.get_mut(..triples.len()) else { return };
    doubled.copy_from_slice(triples);
    double(doubled, doublings);
    sorter.project(first, doubled);
}

/// Draws `records`, of which the first is a line, needs cutting or may not fit the packet space.
#[inline(never)]
fn draw_rest(
    sorter: &mut Sorter<State>,
    kind: Kind,
    mut records: &[u32],
    groups: Groups,
    source: &Source,
) {
    let covered: Workspace = *sorter.workspace().0;
    while let (false, Some((record, rest))) =
        (sorter.is_full(), records.split_at_checked(kind.indexed_words()))
    {
        let [a, b, c, d] = kind.shades(record);
        let colors = [sorter.shade(a), sorter.shade(b), sorter.shade(c), sorter.shade(d)];
        cut_with(sorter, kind, record[0], &covered, |mut corners, context| {
            for (index, corner) in corners.iter_mut().enumerate().take(kind.shape().corners()) {
                place(source.locate(context, groups, slot(record[0], index)), &mut corner.place);
                corner.color = colors[index];
            }
            set_texels(corners, kind, record, context.settings());
            PieceCommand::new(context.settings().command).sorted_by(SortPoint::of(record[0]))
        });
        records = if kind.has(Kind::LINE) { rest } else { sorter.draw_indexed(kind, true, rest) };
    }
}
