//! Scale, rotation and translation.

use glam::{DAffine3, DQuat, DVec3, DVec4};

/// From a source's axes to the console's, where Y is down and Z away. It is half a turn about X.
pub const TO_CONSOLE: DVec3 = DVec3::new(1.0, -1.0, -1.0);

/// A node's place in its parent: scale, then turn, then move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub scale: DVec3,
    pub rotation: DQuat,
    pub translation: DVec3,
}

impl Placement {
    pub const IDENTITY: Self =
        Self { scale: DVec3::ONE, rotation: DQuat::IDENTITY, translation: DVec3::ZERO };

    pub fn matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// The nearest to `matrix`. Any shear is lost.
    pub fn of(matrix: DAffine3) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { scale, rotation: unit(rotation.to_array()), translation }
    }

    /// The same in the console's axes, with `units` to a metre.
    pub fn on_console(self, units: f64) -> Self {
        let rotation = DQuat::from_vec4((self.rotation.xyz() * TO_CONSOLE).extend(self.rotation.w));
        Self { scale: self.scale, rotation, translation: self.translation * TO_CONSOLE * units }
    }
}

/// The rotation that a quaternion of any length stands for.
pub fn unit(quaternion: [f64; 4]) -> DQuat {
    DVec4::from(quaternion).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

/// Where each node lies in the scene, given its parent and its place in that.
pub fn world_matrices(
    nodes: impl IntoIterator<Item = (Option<usize>, Placement)>,
) -> Vec<DAffine3> {
    let mut matrices: Vec<DAffine3> = Vec::new();
    for (parent, placement) in nodes {
        matrices.push(
            parent.map_or(placement.matrix(), |parent| matrices[parent] * placement.matrix()),
        );
    }
    matrices
}
