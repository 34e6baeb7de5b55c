//! Draws one cluster of an indexed mesh: its vertices and shades, and then its faces.

use clutch_core::model::mesh::layout::{
    slot, Group, Groups, Kind, Node, SortPoint, CLUSTER_VERTICES, TRIPLE_WORDS,
};
use clutch_core::model::Part;

use super::binding::start_run;
use super::care::Care;
use super::corner::place;
use super::cut::{cut_with, set_texels};
use super::emit::PieceCommand;
use super::flagging::flag_vertices;
use super::joint_spaces::{double, JointSpaces};
use super::lighting::Normals;
use super::render::{Context, Sorter, Workspace};
use super::state::State;
use super::Mesh;
use crate::hw::gte::Vector;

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
        let count = match source.spaces {
            None => prepare_rigid(sorter, groups, source.colors),
            Some(spaces) if spaces.is_simple => prepare_simple(sorter, groups, source.colors, spaces.parts),
            Some(spaces) => prepare_any(sorter, groups, source.colors, spaces),
        };
        sorter.settings_mut().has_flags = care == Care::Flags && flag_cluster(sorter, count, node, source);
        for run in runs {
            let (kind, mut records) = (run.kind(), start_run(sorter, run, source.mesh));
            if !kind.has(Kind::LINE) {
                records = sorter.draw_indexed(kind, care as u32 | sorter.settings().prefix != 0, records);
            }
            if !records.is_empty() {
                draw_rest(sorter, kind, records, node, source);
            }
        }
    }
}

#[inline(never)]
fn flag_cluster(sorter: &mut Sorter<State>, count: usize, node: &Node, source: &Source) -> bool {
    flag_vertices(sorter, count, |context, slot| source.locate(context, node.cluster().0, slot))
}

hot! { rigid_groups:
    /// Projects the vertices of `groups` and lights their shades. Returns how many vertices there are.
    fn prepare_rigid(sorter: &mut Sorter<State>, groups: Groups, colors: &[u32]) -> usize {
        let (mut writer, _) = sorter.group_writer();
        groups.for_each(#[inline(always)] |group| writer.add(&group, colors));
        writer.finish()
    }
}

hot! { skin_groups:
    /// As [`prepare_rigid`], for [simple](JointSpaces::is_simple) joints. With no call in its loop,
    /// it keeps everything in registers.
    fn prepare_simple(sorter: &mut Sorter<State>, groups: Groups, colors: &[u32], parts: &[Part]) -> usize {
        let (mut writer, context) = sorter.group_writer();
        for group in groups {
            if let Some(part) = parts.get(group.joint) {
                context.state().basis.enter_joint(&part.transform);
                Normals::Shades.aim_light();
            }
            writer.add(&group, colors);
        }
        writer.finish()
    }
}

/// As [`prepare_rigid`], for any joints.
#[inline(never)]
fn prepare_any(
    sorter: &mut Sorter<State>,
    groups: Groups,
    colors: &[u32],
    spaces: &JointSpaces,
) -> usize {
    let (mut writer, context) = sorter.group_writer();
    for group in groups {
        let doublings = writer.pause(|| spaces.enter(context.state(), group.joint));
        let (mut storage, mut vertices) = (None, group.vertices);
        if doublings != 0 {
            let storage = storage.insert([0; CLUSTER_VERTICES / 3 * TRIPLE_WORDS]);
            let Some(doubled) = storage.get_mut(..vertices.len()) else { break };
            doubled.copy_from_slice(vertices);
            double(doubled, doublings);
            vertices = doubled;
        }
        writer.add(&Group { vertices, ..group }, colors);
    }
    writer.finish()
}

/// Draws `records`, of which the first is a line, needs cutting or may not fit the packet space.
#[inline(never)]
fn draw_rest(
    sorter: &mut Sorter<State>,
    kind: Kind,
    mut records: &[u32],
    node: &Node,
    source: &Source,
) {
    let (groups, covered): (_, Workspace) = (node.cluster().0, *sorter.workspace().0);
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
            PieceCommand::new(kind.command() | context.settings().command)
                .sorted_by(SortPoint::of(record[0]))
        });
        records = if kind.has(Kind::LINE) { rest } else { sorter.draw_indexed(kind, true, rest) };
    }
}
