//! Walks the nodes of an indexed mesh, and passes over all that is out of sight.

use core::cell::Cell;

use clutch_core::model::mesh::layout::{Extent, Form, IndexedMesh, Nodes};
use clutch_core::model::{ModelError, Part, Transform};

use super::care::{judge, Care};
use super::distortion::Distortion;
use super::indexed_cluster::{draw_cluster, Source};
use super::joint_spaces::JointSpaces;
use super::lighting::Normals;
use super::state::{Limits, State};
use super::{Mesh, Scene};
use crate::hw::gte;

impl Scene<'_> {
    hot! { indexed:
        /// Draws an indexed mesh in the style last set. A skin follows `joints`, or else is at rest.
        pub(super) fn draw_indexed(&mut self, mesh: &Mesh, transform: &Transform, joints: Option<&&[Part]>) {
            let Some(indexed) = mesh.geometry.indexed() else { return };
            match indexed.form {
                Form::Rigid => self.draw_rigid(mesh, indexed.nodes, transform, true),
                Form::Skin => self.draw_skin(mesh, transform, joints),
                Form::Assembly => self.draw_assembly(mesh, indexed.nodes, transform),
            }
        }
    }

    #[inline(never)]
    fn draw_assembly(&mut self, mesh: &Mesh, mut nodes: Nodes, transform: &Transform) {
        self.nested_within(transform, &mut |scene, outer| loop {
            // Finding several pieces and then drawing them lets each job stay in the instruction cache.
            let (mut batch, mut count, basis) = ([None; 16], 0, &scene.sorter.state().basis);
            let distortion = basis.distortion;
            basis.load();
            while let Some(found) = batch.get_mut(count) {
                *found = nodes.next_leaf(
                    |_| true,
                    |node| {
                        outer.is_some()
                            || judge(&mut scene.sorter, node.centre(), node.extent(), distortion).0
                                != Care::Hidden
                    },
                );
                if found.is_none() {
                    break;
                }
                count += 1;
            }
            let mut piece = *mesh;
            for node in batch[..count].iter().flatten() {
                let Some((mut place, geometry)) = mesh.geometry.piece(node) else { return };
                if let Some(IndexedMesh { form: Form::Rigid, nodes, .. }) = geometry.indexed() {
                    if let Some(&outer) = outer {
                        place = outer * place;
                    }
                    piece.geometry = geometry;
                    scene.draw_rigid(&piece, nodes, &place, false);
                }
            }
            if count < batch.len() {
                return;
            }
        });
    }

    /// Draws a rigid mesh that has `nodes`. Unless it `may_be_hidden`, its own sphere is not judged.
    #[inline(always)]
    fn draw_rigid(
        &mut self,
        mesh: &Mesh,
        nodes: Nodes,
        transform: &Transform,
        may_be_hidden: bool,
    ) {
        if let Some(distortion) = self.enter_rigid(mesh, transform) {
            let extent = mesh.geometry.extent();
            if !may_be_hidden
                || nodes.is_single()
                || judge(&mut self.sorter, [0; 2], extent, distortion).0 != Care::Hidden
            {
                self.draw_nodes(mesh, nodes, distortion);
            }
        }
    }

    /// Sets the GTE up for a rigid mesh, unless that is too far away or must be drawn in another way.
    #[inline(always)]
    fn enter_rigid(&mut self, mesh: &Mesh, transform: &Transform) -> Option<Distortion> {
        let basis = &self.sorter.state().basis;
        if !(basis.is_simple_with(&transform.matrix) && basis.enter(transform)) {
            return self.enter_any_rigid(mesh, transform);
        }
        Normals::Shades.aim_light();
        Some(Distortion::NONE)
    }

    #[inline(never)]
    fn enter_any_rigid(&mut self, mesh: &Mesh, transform: &Transform) -> Option<Distortion> {
        let (State { basis, frustum, .. }, matrix) = (self.sorter.state(), &transform.matrix);
        let (origin, distortion) =
            (basis.locate(transform.position)?, basis.distortion.then(matrix));
        if distortion.overflows_gte(frustum.is_wide) {
            self.draw_skin(mesh, transform, None);
            return None;
        }
        basis.enter_at(*matrix.transposed_words(), origin);
        Normals::Shades.aim_lights(basis, matrix);
        Some(distortion)
    }

    hot! { rigid:
        fn draw_nodes(&mut self, mesh: &Mesh, mut nodes: Nodes, distortion: Distortion) {
            self.sorter.settings_mut().flip = distortion.flip;
            let (source, front) = (Source::new(mesh, None), Cell::new(0));
            let projection = self.sorter.state().frustum.projection;
            loop {
                let mut care = Care::Hidden;
                let accepts = |error: u32| is_overlooked(distortion.stretch(error & 0xFFFF), front.get(), projection);
                let next = nodes.next_leaf(accepts, #[inline(always)] |node| {
                    let verdict = judge(&mut self.sorter, node.centre(), node.extent(), distortion);
                    care = verdict.0;
                    front.set(verdict.1);
                    care != Care::Hidden
                });
                let Some(node) = next else { return };
                draw_cluster(&mut self.sorter, &node, care, &source);
            }
        }
    }

    #[inline(never)]
    fn draw_skin(&mut self, mesh: &Mesh, transform: &Transform, joints: Option<&&[Part]>) {
        let Some(indexed) = &mesh.geometry.indexed() else { return };
        let parts = joints.map_or(&[][..], |&parts| parts);
        assert!(joints.is_none() || !parts.is_empty(), "{}", ModelError::SkinWithoutPose.message());
        // A pose has made transforms relative to the model already, and its skin lies at the origin.
        if joints.is_some() && transform.is_identity() {
            return self.draw_joints(
                mesh,
                JointSpaces { mesh: indexed, parts, outer: None, is_simple: false },
            );
        }
        self.nested_within(transform, &mut |scene, outer| {
            scene.draw_joints(mesh, JointSpaces { mesh: indexed, parts, outer, is_simple: false })
        });
    }

    #[inline(never)]
    fn draw_joints(&mut self, mesh: &Mesh, mut spaces: JointSpaces) {
        let (extent, distortion) = (mesh.geometry.extent(), self.sorter.state().basis.distortion);
        self.sorter.settings_mut().flip =
            spaces.outer.map_or(distortion, |outer| distortion.then(&outer.matrix)).flip;
        let State { basis, frustum, limits, .. } = self.sorter.state_mut();
        let projection = frustum.projection;
        let (care, front) = if spaces.outer.is_some() {
            *limits = Limits { close: 0xFFFF, usable_far: frustum.usable_far([1 << 15; 3], 0) };
            (Care::Flags, 0)
        } else {
            let (centre, radius) = spaces.bounds(basis, extent.radius());
            let Some(centre) = basis.locate(centre) else { return };
            gte::set_translation(centre);
            judge(
                &mut self.sorter,
                [0; 2],
                Extent::new(radius, extent.textured_span(), false),
                distortion,
            )
        };
        let (source, mut nodes) = (Source::new(mesh, Some(&spaces)), spaces.mesh.nodes);
        let accepts =
            |error: u32| is_overlooked(distortion.stretch(error & 0xFFFF), front, projection);
        while let Some(node) = nodes.next_leaf(accepts, |_| care != Care::Hidden) {
            draw_cluster(&mut self.sorter, &node, care, &source);
        }
    }
}

/// Whether a shape that errs by `error` units at `depth` is out by no more than a pixel and a half.
#[inline(always)]
fn is_overlooked(error: u32, depth: i32, projection: i32) -> bool {
    2 * error.min(0xFFFF) as i32 * projection <= 3 * depth
}
