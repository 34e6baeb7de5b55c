//! Takes a mesh cluster by cluster and run by run, and picks the quickest loop that is right.

use clutch_core::blend::Blend;
use clutch_core::model::mesh::layout::{Cluster, Kind, Run, TRIPLE_WORDS};
use clutch_core::model::Transform;

use super::basis::Distortion;
use super::bounds::Verdict;
use super::{ClutChoice, Mesh, Scene, Sort, Style};
use crate::hw::gte::{self, Care};
use crate::Texture;

/// The bit of a polygon's or line's first word that makes it semi-transparent.
const BLENDED: u32 = 1 << 25;

impl Scene<'_> {
    #[inline(always)]
    pub(super) fn set_sort(&mut self, sort: Sort) {
        let (layer, bias) = match sort {
            Sort::ByDepth => (None, 0),
            Sort::Biased(bias) => (None, bias),
            Sort::Behind(layer) => (Some(layer), 0),
        };
        self.sorter.set_layer(layer);
        self.sorter.ink_mut().bias = bias.into();
    }

    #[inline(never)]
    pub(super) fn draw_mesh(&mut self, mesh: &Mesh, transform: &Transform, style: &Style) {
        let (state, geometry) = (self.sorter.state(), mesh.geometry);
        let Some(origin) = state.basis.locate(transform.position) else { return };
        let distortion = state.basis.distortion.then(&transform.matrix);
        let radius = distortion.stretch(geometry.radius()) as i32;
        let verdict =
            state.frustum.judge(origin, radius, distortion.stretch(geometry.textured_span()));
        if verdict == Verdict::Hidden {
            return;
        }
        state.basis.enter(&transform.matrix, origin);
        if style.unlit {
            gte::set_light_directions([0; 5]);
        }
        self.sorter.ink_mut().flip = distortion.flip;
        let is_plain = verdict == Verdict::Whole && self.is_plain(origin[2], radius, style);
        for cluster in geometry.clusters() {
            let care = if is_plain {
                Some(Care::Plain)
            } else {
                self.project_with_care(&cluster, distortion, style)
            };
            let Some(care) = care else { continue };
            if care == Care::Plain {
                self.sorter.project(cluster.vertices);
            }
            for run in cluster.runs() {
                self.draw_run(&cluster, run, care, mesh, style);
            }
        }
    }

    /// Whether the plain loops will do for a sphere at `depth` that needs no cutting.
    #[inline(always)]
    fn is_plain(&self, depth: i32, radius: i32, style: &Style) -> bool {
        let ink = self.sorter.ink();
        let sorted = depth + ink.bias;
        let doubts =
            (sorted - radius) | (ink.far - 1 - sorted - radius) | (ink.fog_near - depth - radius);
        doubts | ink.flip >= 0 && style.blend.is_none()
    }

    /// Judges a cluster by its own sphere. If it needs the careful loops, projects it for them.
    #[inline(never)]
    fn project_with_care(
        &mut self,
        cluster: &Cluster,
        distortion: Distortion,
        style: &Style,
    ) -> Option<Care> {
        let frustum = self.sorter.state().frustum;
        let centre = gte::place(cluster.centre());
        let radius = distortion.stretch(cluster.radius()) as i32;
        let span = distortion.stretch(cluster.textured_span());
        match frustum.judge(centre, radius, span) {
            Verdict::Hidden => return None,
            Verdict::Whole if self.is_plain(centre[2], radius, style) => return Some(Care::Plain),
            Verdict::Whole => self.sorter.project(cluster.vertices),
            Verdict::Partial => {
                self.sorter.project(cluster.vertices);
                let (close, usable_far) = (frustum.close(span), frustum.usable_far(centre, radius));
                let count = cluster.vertices.len() / TRIPLE_WORDS * 3;
                for vertex in self.sorter.vertices().iter_mut().take(count) {
                    vertex.z |= frustum.flags(*vertex, close, usable_far);
                }
            }
        }
        Some(Care::Careful)
    }

    #[inline(always)]
    fn draw_run(&mut self, cluster: &Cluster, run: Run, care: Care, mesh: &Mesh, style: &Style) {
        let (kind, mut records) = (run.kind(), run.body);
        let tint = if kind.has(Kind::TINTED) { style.tint.word() | 0xFF00_0000 } else { !0 };
        self.sorter.ink_mut().color_mask = tint;
        if kind.has(Kind::TEXTURED) {
            match records.split_first() {
                Some((_, rest)) if self.bind(run, mesh.textures, style).is_some() => records = rest,
                _ => return,
            }
        }
        if care == Care::Plain && !kind.has(Kind::LINE | Kind::GRADATION | Kind::BLENDED) {
            records = self.sorter.draw(kind, care, records);
        }
        if !records.is_empty() {
            self.draw_with_care(cluster, kind, style.blend.or(run.blend()), records);
        }
    }

    /// Points the ink at the run's texture and CLUT.
    #[inline(always)]
    fn bind(&mut self, run: Run, textures: &[Texture], style: &Style) -> Option<()> {
        let wanted = run.texture()?;
        let texture = textures.get(usize::from(wanted.texture))?;
        let palette = textures.get(usize::from(wanted.clut))?.clut();
        let ink = self.sorter.ink_mut();
        ink.fog_rows = 0;
        let clut = match style.clut {
            ClutChoice::Clut(clut) if clut.depth() == palette.depth() => clut,
            ClutChoice::Row(row) => palette.row(row.into()),
            ClutChoice::ByDepth { near, far } => {
                let near = palette.row(near.into());
                ink.fog_rows = i32::from(palette.row(far.into()).y()) - i32::from(near.y());
                near
            }
            _ => palette.row(wanted.row.into()),
        };
        ink.clut = clut.packet_bits();
        ink.page = u32::from(texture.texture_page()) << 16;
        let (u, v) = texture.uv();
        ink.texel_offset = (u32::from(v) << 8 | u32::from(u)) * 0x1_0001;
        Some(())
    }

    #[inline(never)]
    fn draw_with_care(
        &mut self,
        cluster: &Cluster,
        kind: Kind,
        blend: Option<Blend>,
        mut records: &[u32],
    ) {
        let ink = self.sorter.ink_mut();
        (ink.command, ink.prefix) = (0, 0);
        if let Some(blend) = blend {
            // A textured polygon carries its mode, and anything else takes the last one set.
            let mode = (blend as u32) << 5;
            ink.command = BLENDED;
            ink.page = ink.page & !(3 << 21) | mode << 16;
            ink.prefix = if kind.has(Kind::TEXTURED) { 0 } else { self.draw_mode | mode };
        }
        while !self.sorter.is_full() {
            if !kind.has(Kind::LINE) {
                records = self.sorter.draw(kind, Care::Careful, records);
            }
            let Some((record, rest)) = records.split_at_checked(kind.record_words()) else {
                return;
            };
            self.cut(cluster, kind, record);
            records = rest;
        }
    }
}
