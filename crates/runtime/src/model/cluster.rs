//! The long way through the renderer: cluster by cluster, each with the care that it needs.

use clutch_core::model::mesh::layout::{Cluster, Extent, Kind, Run, TRIPLE_WORDS};
use clutch_core::model::Transform;

use super::basis::{load_unscaled, Distortion};
use super::bounds::Verdict;
use super::quick::bind;
use super::{ClutChoice, Mesh, Scene};
use crate::hw::gte;

/// The bit of a polygon's or line's first word that makes it semi-transparent.
const BLENDED: u32 = 1 << 25;

impl Scene<'_> {
    /// Draws any instance at all, in the style last set.
    #[inline(never)]
    pub(super) fn draw_by_cluster(&mut self, mesh: &Mesh, transform: &Transform) {
        let (state, extent) = (self.sorter.state(), mesh.geometry.extent());
        let Some(origin) = state.basis.locate(transform.position) else { return };
        let distortion = state.basis.distortion.then(&transform.matrix);
        let radius = distortion.stretch(extent.radius()) as i32;
        let verdict =
            state.frustum.judge(origin, radius, distortion.stretch(extent.textured_span()));
        if verdict == Verdict::Hidden {
            return;
        }
        state.basis.enter(&transform.matrix, origin);
        load_unscaled(&transform.matrix);
        state.basis.turn_lights();
        self.sorter.ink_mut().flip = distortion.flip;
        let clusters = mesh.geometry.clusters();
        if verdict == Verdict::Whole && self.is_plain(extent, clusters.0, origin[2], radius) {
            return self.draw_plain(clusters.0, mesh);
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

    /// Judges a cluster by its own sphere.
    #[inline(never)]
    fn draw_cluster(&mut self, cluster: &Cluster, distortion: Distortion, mesh: &Mesh) {
        let (centre, extent) = (gte::place(cluster.centre()), cluster.extent());
        let radius = distortion.stretch(extent.radius()) as i32;
        let span = distortion.stretch(extent.textured_span());
        let frustum = &self.sorter.state().frustum;
        match frustum.judge(centre, radius, span) {
            Verdict::Hidden => {}
            Verdict::Whole if self.is_plain(extent, cluster.words, centre[2], radius) => {
                self.draw_plain(cluster.words, mesh)
            }
            Verdict::Whole => self.draw_carefully(cluster, None, mesh),
            Verdict::Partial => {
                let depths = (frustum.close(span), frustum.usable_far(centre, radius));
                self.draw_carefully(cluster, Some(depths), mesh);
            }
        }
    }

    /// Whether the plain loops will do for `clusters`, which lie at `depth` and need no cutting.
    #[inline(always)]
    fn is_plain(&self, extent: Extent, clusters: &[u32], depth: i32, radius: i32) -> bool {
        let ink = self.sorter.ink();
        let sorted = depth + ink.bias;
        let doubts =
            (sorted - radius) | (ink.far - sorted - radius) | (ink.fog_near - depth - radius);
        doubts | ink.flip >= 0
            && extent.is_plain()
            && self.sorter.state().blend.is_none()
            && self.sorter.has_room_for(clusters)
    }

    /// `depths` are those that [`Self::flag_vertices`] takes, if the vertices need flags.
    #[inline(never)]
    fn draw_carefully(&mut self, cluster: &Cluster, depths: Option<(i32, i32)>, mesh: &Mesh) {
        self.sorter.project(cluster.vertices);
        if let Some((close, usable_far)) = depths {
            self.flag_vertices(cluster.vertices.len() / TRIPLE_WORDS * 3, close, usable_far);
        }
        for run in cluster.runs() {
            self.draw_run(cluster, run, mesh);
        }
    }

    #[inline(never)]
    fn flag_vertices(&mut self, count: usize, close: i32, usable_far: i32) {
        let frustum = self.sorter.state().frustum;
        for vertex in self.sorter.vertices().iter_mut().take(count) {
            vertex.z |= frustum.flags(*vertex, close, usable_far);
        }
    }

    #[inline(always)]
    fn draw_run(&mut self, cluster: &Cluster, run: Run, mesh: &Mesh) {
        let (kind, mut records) = (run.kind(), run.body);
        let (choice, blend) = (self.sorter.state().clut, self.sorter.state().blend.or(run.blend()));
        let ink = self.sorter.ink_mut();
        (ink.command, ink.prefix, ink.fog_rows) = (0, 0, 0);
        if kind.has(Kind::TEXTURED) {
            let Some((&word, rest)) = records.split_first() else { return };
            records = rest;
            bind(ink, &choice, word, mesh);
            if let ClutChoice::ByDepth { far, .. } = choice {
                let clear = ink.clut;
                bind(ink, &ClutChoice::Row(far), word, mesh);
                (ink.fog_rows, ink.clut) = (ink.clut.wrapping_sub(clear) as i32 >> 22, clear);
            }
        }
        if let Some(blend) = blend {
            // A textured polygon carries its mode, and anything else takes the last one set.
            let mode = (blend as u32) << 5;
            ink.command = BLENDED;
            ink.page = ink.page & !(3 << 21) | mode << 16;
            ink.prefix = if kind.has(Kind::TEXTURED) { 0 } else { self.draw_mode | mode };
        }
        loop {
            records = self.sorter.draw_carefully(kind, records);
            if records.is_empty() || self.sorter.is_full() {
                return;
            }
            let Some((record, rest)) = records.split_at_checked(kind.record_words()) else {
                return;
            };
            self.cut(cluster, kind, record);
            records = rest;
        }
    }
}
