//! The slow route through the renderer: cluster by cluster, each with the care that it needs.

use clutch_core::model::mesh::layout::{
    Cluster, DoubledStorage, Extent, Kind, Run, CLUSTER_VERTICES, TRIPLE_WORDS,
};
use clutch_core::model::{Matrix, Transform};
use clutch_core::packet::command::BLENDED;
use clutch_core::packet::DrawMode;

use super::basis::Distortion;
use super::binding::{bind, draw_plain};
use super::bounds::Verdict;
use super::corner::project;
use super::cut::{cut, draw_whole_lines, place};
use super::render::{Flags, Projected, Workspace};
use super::state::Route;
use super::{Mesh, Scene};
use crate::hw::gte;

impl Scene<'_> {
    /// Draws any instance at all, in the style last set.
    #[inline(never)]
    pub(super) fn draw_slowly(&mut self, mesh: &Mesh, transform: &Transform, route: Route) {
        if !route.is_whole() {
            return self.draw_by_cluster(mesh, transform);
        }
        let flip = self.sorter.state().basis.distortion.flip;
        self.sorter.settings_mut().flip = flip ^ -i32::from(transform.matrix.is_mirrored());
        mesh.geometry.clusters().for_each(|cluster| self.draw_carefully(&cluster, None, mesh));
    }

    #[inline(never)]
    fn draw_by_cluster(&mut self, mesh: &Mesh, transform: &Transform) {
        let (state, extent) = (self.sorter.state(), mesh.geometry.extent());
        let Some(origin) = state.basis.locate(transform.position) else { return };
        let distortion = state.basis.distortion.then(&transform.matrix);
        if distortion.overflows_gte(state.frustum.is_wide) {
            return self.draw_magnified(mesh, &transform.matrix, origin);
        }
        let radius = distortion.stretch(extent.radius()) as i32;
        let verdict =
            state.frustum.judge(origin, radius, distortion.stretch(extent.textured_span()));
        if verdict == Verdict::Hidden {
            return;
        }
        state.basis.enter(*transform.matrix.transposed_words(), origin);
        state.basis.turn_any_lights(&transform.matrix);
        self.sorter.settings_mut().flip = distortion.flip;
        let clusters = mesh.geometry.clusters();
        if verdict == Verdict::Whole
            && self.draw_plainly(clusters.0, extent, origin[2], radius, mesh)
        {
            return;
        }
        let is_one_cluster =
            clusters.clone().next().is_some_and(|first| first.words.len() == clusters.0.len());
        for cluster in clusters {
            if verdict == Verdict::Whole && is_one_cluster {
                self.draw_carefully(&cluster, None, mesh);
            } else {
                self.draw_cluster(&cluster, distortion, mesh);
            }
        }
    }

    /// Draws a mesh whose scale the GTE's matrix cannot hold, by moving part of it into the vertices.
    #[cold]
    #[inline(never)]
    fn draw_magnified(&mut self, mesh: &Mesh, matrix: &Matrix, origin: [i32; 3]) {
        let basis = &self.sorter.state().basis;
        let (reduced, doublings) = (basis.to_matrix() * *matrix).reduced();
        basis.turn_any_lights(matrix);
        gte::set_rotation(*reduced.transposed().transposed_words());
        gte::set_translation(origin);
        let distortion = Distortion::NONE.then(&reduced);
        self.sorter.settings_mut().flip = distortion.flip;
        let mut storage = DoubledStorage::EMPTY;
        for cluster in mesh.geometry.clusters() {
            let Some(cluster) = cluster.doubled(doublings, &mut storage) else {
                panic!("a mesh is too large for its scale: its radius times that is over 65,535")
            };
            self.draw_cluster(&cluster, distortion, mesh);
        }
    }

    /// Judges a cluster by its own sphere.
    #[inline(never)]
    fn draw_cluster(&mut self, cluster: &Cluster, distortion: Distortion, mesh: &Mesh) {
        let (centre, extent) = (gte::place(cluster.centre()), cluster.extent());
        let radius = distortion.stretch(extent.radius()) as i32;
        let span = distortion.stretch(extent.textured_span());
        let frustum = &self.sorter.state().frustum;
        match frustum.judge(centre, radius, span) {
            Verdict::Hidden => {}
            Verdict::Whole => {
                if !self.draw_plainly(cluster.words, extent, centre[2], radius, mesh) {
                    self.draw_carefully(cluster, None, mesh);
                }
            }
            Verdict::Partial => {
                let depths = (frustum.close(span), frustum.usable_far(centre, radius));
                self.draw_carefully(cluster, Some(depths), mesh);
            }
        }
    }

    /// Draws `clusters`, which lie at `depth` and need no cutting, if the plain loops will do.
    #[inline(never)]
    fn draw_plainly(
        &mut self,
        clusters: &[u32],
        extent: Extent,
        depth: i32,
        radius: i32,
        mesh: &Mesh,
    ) -> bool {
        self.sorter.expect_depth(depth + radius);
        let settings = self.sorter.settings();
        let sorted = depth + settings.double_bias / 2;
        (sorted - radius) | (settings.far - sorted - radius) | settings.flip >= 0
            && extent.is_plain()
            && self.sorter.state().blend.is_none()
            && draw_plain(&mut self.sorter, clusters, mesh)
    }

    /// `depths` are those that [`Self::flag_vertices`] takes, if the vertices need flags.
    #[inline(never)]
    fn draw_carefully(&mut self, cluster: &Cluster, depths: Option<(i32, i32)>, mesh: &Mesh) {
        self.sorter.project(cluster.vertices);
        if let Some((close, usable_far)) = depths {
            self.flag_vertices(cluster, close, usable_far);
        }
        let mut covered = None;
        for run in cluster.runs() {
            self.draw_run(cluster, run, mesh, &mut covered);
        }
    }

    /// Vertices within `close` may warp, and from `usable_far` the GTE may have saturated.
    #[inline(never)]
    fn flag_vertices(&mut self, cluster: &Cluster, close: i32, usable_far: i32) {
        let (frustum, count) =
            (self.sorter.state().frustum, cluster.vertices.len() / TRIPLE_WORDS * 3);
        let mut is_any_doubtful = false;
        let vertices = &mut self.sorter.vertices()[..count.min(CLUSTER_VERTICES)];
        for vertex in vertices.iter_mut() {
            let depth = vertex.z as i32;
            let mut flags =
                frustum.screen_flags(vertex.xy) | (u32::from(depth < close) * Flags::CLOSE);
            if depth < frustum.near {
                flags |= Flags::UNUSABLE | Flags::TOO_NEAR;
            } else if (depth - frustum.usable_near) | (usable_far - 1 - depth) < 0 {
                flags = Flags::DOUBTFUL | flags & Flags::CLOSE;
                is_any_doubtful = true;
            } else {
                flags |= u32::from(depth >= frustum.far) * Flags::TOO_FAR;
            }
            vertex.z |= flags;
        }
        if is_any_doubtful {
            self.project_again(cluster, count);
        }
    }

    /// Projects those of the first `count` vertices that were too near or too far for the GTE.
    #[inline(never)]
    fn project_again(&mut self, cluster: &Cluster, count: usize) {
        for index in 0..count.min(CLUSTER_VERTICES) {
            let flags = self.sorter.vertices()[index].z;
            if flags & Flags::DOUBTFUL != 0 {
                let mut spot = [0; 3];
                place(cluster.vertices, 8 * index as u32, &mut spot);
                let vertex = project(spot, &self.sorter.state().frustum);
                self.sorter.vertices()[index] =
                    Projected { z: vertex.z | flags & Flags::CLOSE, ..vertex };
            }
        }
    }

    /// `covered` keeps the vertices that cutting a face overwrites, once one has been cut.
    #[inline(always)]
    fn draw_run(
        &mut self,
        cluster: &Cluster,
        run: Run,
        mesh: &Mesh,
        covered: &mut Option<Workspace>,
    ) {
        let (kind, mut records) = (run.kind(), run.body);
        let blend = self.sorter.state().blend.or(run.blend());
        let settings = self.sorter.settings_mut();
        (settings.command, settings.prefix, settings.fog_rows) = (0, 0, 0);
        if kind.has(Kind::TEXTURED) {
            let Some((&word, rest)) = records.split_first() else { return };
            records = rest;
            bind(&mut self.sorter, 0, word, mesh);
        }
        if let Some(blend) = blend {
            // A textured polygon carries its mode, and anything else takes the last one set.
            let (settings, mode) = (self.sorter.settings_mut(), DrawMode::blend_bits(blend as u32));
            settings.command = BLENDED;
            settings.page |= mode << 16;
            settings.prefix = if kind.has(Kind::TEXTURED) { 0 } else { self.draw_mode | mode };
        }
        loop {
            records = match kind.has(Kind::LINE) {
                true => draw_whole_lines(&mut self.sorter, kind, records),
                false => self.sorter.draw_carefully(kind, records),
            };
            if records.is_empty() || self.sorter.is_full() {
                return;
            }
            let Some((record, rest)) = records.split_at_checked(kind.record_words()) else {
                return;
            };
            let covered = covered.get_or_insert_with(|| *self.sorter.workspace().0);
            cut(&mut self.sorter, cluster, kind, record, covered);
            records = rest;
        }
    }
}
