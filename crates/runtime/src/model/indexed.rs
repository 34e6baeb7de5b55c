//! Walks the nodes of an indexed mesh, and passes over all that is out of sight.

use core::cell::Cell;

use clutch_core::model::mesh::layout::{triple, Form, IndexedMesh, GROUND_MARGIN};
use clutch_core::model::{Part, Transform};

use super::bounds::Verdict;
use super::flagging::Limits;
use super::indexed_cluster::{draw_cluster, Care, Source};
use super::joint_spaces::JointSpaces;
use super::render::Context;
use super::state::State;
use super::{Mesh, Scene};
use crate::hw::gte;

impl Scene<'_> {
    /// Draws an indexed mesh in the style last set. A skin follows `joints`, or else is at rest.
    #[inline(never)]
    pub(super) fn draw_indexed(&mut self, mesh: &Mesh, transform: &Transform, joints: &[Part]) {
        let Some(indexed) = &mesh.geometry.indexed() else { return };
        match indexed.form {
            Form::Rigid => self.draw_rigid(mesh, indexed, transform, false),
            Form::Skin => self.draw_skin(mesh, indexed, transform, joints),
            Form::Assembly => self.draw_assembly(mesh, indexed, transform),
        }
    }

    #[inline(never)]
    fn draw_assembly(&mut self, mesh: &Mesh, indexed: &IndexedMesh, transform: &Transform) {
        let mut nodes = indexed.nodes;
        self.within(transform, |scene, outer| loop {
            let State { basis, frustum, .. } = scene.sorter.state();
            let next = nodes.next_leaf(
                |_| true,
                |node| {
                    let radius = basis.distortion.stretch(node.extent().radius()) as i32;
                    let centre = basis.locate(triple(node.centre()).into());
                    outer.is_some() || centre.is_some_and(|centre| !frustum.hides(centre, radius))
                },
            );
            let Some((place, geometry)) = next.and_then(|node| mesh.geometry.piece(&node)) else {
                return;
            };
            if let Some(piece) = geometry.indexed().filter(|piece| piece.form == Form::Rigid) {
                let place = outer.map_or(place, |&outer| outer * place);
                scene.draw_rigid(&Mesh { geometry, ..*mesh }, &piece, &place, true);
            }
        });
    }

    #[inline(never)]
    fn draw_rigid(
        &mut self,
        mesh: &Mesh,
        indexed: &IndexedMesh,
        transform: &Transform,
        is_in_sight: bool,
    ) {
        let State { basis, frustum, .. } = self.sorter.state();
        let Some(origin) = basis.locate(transform.position) else { return };
        let distortion = basis.distortion.then(&transform.matrix);
        if distortion.overflows_gte(frustum.is_wide) {
            return self.draw_skin(mesh, indexed, transform, &[]);
        }
        if !is_in_sight && frustum.hides(origin, distortion.stretch(mesh.geometry.radius()) as i32)
        {
            return;
        }
        basis.enter(*transform.matrix.transposed_words(), origin);
        basis.turn_lights_for_shades(&transform.matrix);
        self.sorter.settings_mut().flip = distortion.flip;
        let (source, mut nodes, front) = (Source::new(mesh, None), indexed.nodes, Cell::new(0));
        // Judging several and then drawing them lets each job stay in the instruction cache.
        let (mut batch, mut count) = ([None; 4], 0);
        loop {
            let (context, mut care) = (&*self.sorter, None);
            let accepts = |error: u32| {
                context.state().frustum.overlooks(distortion.stretch(error & 0xFFFF), front.get())
            };
            let next = nodes.next_leaf(accepts, |node| {
                let (centre, extent) = (gte::place(node.centre()), node.extent());
                let radius = distortion.stretch(extent.radius()) as i32;
                let span = if extent.textured_span() == 0 {
                    0
                } else {
                    distortion.stretch(extent.textured_span())
                };
                front.set(centre[2] - radius);
                care = judge(context, &centre, radius, span);
                care.is_some()
            });
            batch[count] = next.zip(care);
            count += 1;
            if next.is_none() || count == batch.len() {
                for (node, care) in batch[..count].iter().flatten() {
                    draw_cluster(&mut self.sorter, node, *care, &source);
                }
                count = 0;
            }
            if next.is_none() {
                return;
            }
        }
    }

    #[inline(never)]
    fn draw_skin(
        &mut self,
        mesh: &Mesh,
        indexed: &IndexedMesh,
        transform: &Transform,
        parts: &[Part],
    ) {
        // A pose has made transforms relative to the model already, and its skin lies at the origin.
        if !parts.is_empty() && transform.is_identity() {
            return self.draw_joints_of(
                mesh,
                JointSpaces { mesh: indexed, parts, outer: None, is_simple: false },
            );
        }
        self.within(transform, |scene, outer| {
            scene
                .draw_joints_of(mesh, JointSpaces { mesh: indexed, parts, outer, is_simple: false })
        });
    }

    #[inline(never)]
    fn draw_joints_of(&mut self, mesh: &Mesh, mut spaces: JointSpaces) {
        let (extent, distortion) = (mesh.geometry.extent(), self.sorter.state().basis.distortion);
        self.sorter.settings_mut().flip =
            spaces.outer.map_or(distortion, |outer| distortion.then(&outer.matrix)).flip;
        let State { basis, frustum, .. } = self.sorter.state();
        let (care, front) = if spaces.outer.is_some() {
            (
                Care::Flags(Limits {
                    close: 0xFFFF,
                    usable_far: frustum.usable_far([1 << 15; 3], 0),
                }),
                0,
            )
        } else {
            let Some((centre, radius)) = spaces.bounds(basis, extent.radius()) else { return };
            let Some(care) =
                judge(&self.sorter, &centre, radius, distortion.stretch(extent.textured_span()))
            else {
                return;
            };
            (care, centre[2] - radius)
        };
        let (source, mut nodes) = (Source::new(mesh, Some(&spaces)), spaces.mesh.nodes);
        loop {
            let accepts = |error: u32| {
                self.sorter.state().frustum.overlooks(distortion.stretch(error & 0xFFFF), front)
            };
            let Some(node) = nodes.next_leaf(accepts, |_| true) else { return };
            draw_cluster(&mut self.sorter, &node, care, &source);
        }
    }
}

hot! { judging:
    /// The care that a sphere in the camera's space needs, unless none of it can be seen.
    fn judge(context: &Context<State>, &centre: &[i32; 3], radius: i32, span: u32) -> Option<Care> {
        let (State { frustum, blend, .. }, settings) = (context.state(), context.settings());
        let verdict = frustum.judge(centre, radius, span);
        // The guard band reaches far past the screen, so a whole sphere may still be mostly out of sight.
        if verdict == Verdict::Whole && frustum.shows(centre) {
            let (sorted, back) = (centre[2] + settings.double_bias / 2, radius + GROUND_MARGIN as i32);
            // Each of these is negative if the plain loops will not do.
            let doubts = (sorted - radius)
                | (settings.far - sorted - back)
                | settings.flip
                | (settings.fog_near - centre[2] - radius);
            return Some(if doubts >= 0 && blend.is_none() { Care::Plain } else { Care::Settings });
        }
        if verdict == Verdict::Hidden || verdict == Verdict::Whole && frustum.hides(centre, radius) {
            return None;
        }
        Some(Care::Flags(Limits {
            close: frustum.close(span),
            usable_far: frustum.usable_far(centre, radius),
        }))
    }
}
