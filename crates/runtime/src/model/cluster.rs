//! The slow route through the renderer: cluster by cluster, each with the care that it needs.

use clutch_core::model::mesh::layout::{
    vertex, Cluster, DoubledStorage, Extent, Kind, Run, TRIPLE_WORDS,
};
use clutch_core::model::{Matrix, Transform};

use super::binding::{draw_plain, start_run};
use super::bounds::Verdict;
use super::cut::cut;
use super::distortion::{too_large, Distortion};
use super::flagging::flag_vertices;
use super::lighting::Normals;
use super::lines::draw_lines_or_sprites;
use super::render::Workspace;
use super::route::Route;
use super::state::Limits;
use super::{Mesh, Scene};
use crate::hw::gte;

impl Scene<'_> {
    /// Draws any instance that the plain route has left, in the style last set.
    #[inline(never)]
    pub(super) fn draw_slowly(&mut self, mesh: &Mesh, transform: &Transform, route: Route) {
        if mesh.geometry.extent().is_indexed() {
            self.draw_indexed(mesh, transform, None);
        } else if route == Route::Uncut {
            mesh.geometry.clusters().for_each(|cluster| self.draw_carefully(&cluster, false, mesh));
        } else {
            self.draw_by_cluster(mesh, transform);
        }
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
            state.frustum.judge(origin, radius, distortion.stretch_span(extent.textured_span()));
        if verdict == Verdict::Hidden {
            return;
        }
        state.basis.enter_at(*transform.matrix.transposed_words(), origin);
        Normals::Faces.aim_lights(&state.basis, &transform.matrix);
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
                self.draw_carefully(&cluster, false, mesh);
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
        let (reduced, doublings) = basis.enter_magnified(matrix, origin);
        Normals::Faces.aim_lights_anew(basis, matrix);
        let distortion = Distortion::NONE.then(&reduced);
        self.sorter.settings_mut().flip = distortion.flip;
        let mut storage = DoubledStorage::EMPTY;
        for cluster in mesh.geometry.clusters() {
            let cluster = cluster.doubled(doublings, &mut storage).unwrap_or_else(|| too_large());
            self.draw_cluster(&cluster, distortion, mesh);
        }
    }

    /// Judges a cluster by its own sphere.
    #[inline(never)]
    fn draw_cluster(&mut self, cluster: &Cluster, distortion: Distortion, mesh: &Mesh) {
        let (centre, extent) = (gte::place(cluster.centre()), cluster.extent());
        let radius = distortion.stretch(extent.radius()) as i32;
        let span = distortion.stretch_span(extent.textured_span());
        let frustum = &self.sorter.state().frustum;
        match frustum.judge(centre, radius, span) {
            Verdict::Hidden => {}
            Verdict::Whole => {
                if !self.draw_plainly(cluster.words, extent, centre[2], radius, mesh) {
                    self.draw_carefully(cluster, false, mesh);
                }
            }
            Verdict::Partial => {
                self.sorter.state_mut().limits = Limits {
                    close: frustum.close(span),
                    usable_far: frustum.usable_far(centre, radius),
                };
                self.draw_carefully(cluster, true, mesh);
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

    #[inline(never)]
    fn draw_carefully(&mut self, cluster: &Cluster, needs_flags: bool, mesh: &Mesh) {
        self.sorter.project(cluster.vertices);
        self.sorter.settings_mut().has_flags = needs_flags && {
            let count = cluster.vertices.len() / TRIPLE_WORDS * 3;
            flag_vertices(&mut self.sorter, count, |_, slot| vertex(cluster.vertices, slot))
        };
        let mut covered = None;
        for run in cluster.runs() {
            self.draw_run(cluster, run, mesh, &mut covered);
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
        let (kind, mut records) = (run.kind(), start_run(&mut self.sorter, run, mesh));
        loop {
            records = match kind.has(Kind::LINE) {
                true => draw_lines_or_sprites(&mut self.sorter, kind, records),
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
