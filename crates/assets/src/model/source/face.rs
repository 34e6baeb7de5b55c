//! Lines and polygons in floating point.

use glam::{DAffine3, DMat3, DVec2, DVec3};

/// A hundred times what the console draws in a frame, and more than its RAM holds.
pub const MOST_FACES: usize = 200_000;
/// The colour that takes a tint, or leaves a texture as it is.
pub const WHITE: DVec3 = DVec3::splat(255.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: DVec3,
    /// Zero for a face that is flat.
    pub normal: DVec3,
    /// In sRGB, up to 255, since that is what the GPU interpolates.
    pub color: DVec3,
    pub uv: DVec2,
    /// The bone that moves it, if its mesh has any.
    pub bone: usize,
}

impl Vertex {
    pub fn lerp(&self, other: &Self, t: f64) -> Self {
        // The faces on both sides of an edge must agree, though they run along it in opposite ways.
        let is_own = if (t - 0.5).abs() < 1e-6 { self.bone < other.bone } else { t < 0.5 };
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t),
            color: self.color.lerp(other.color, t),
            uv: self.uv.lerp(other.uv, t),
            bone: if is_own { self.bone } else { other.bone },
        }
    }

    /// What vertices have in common if they always lie together. Positions must be in model units.
    pub fn key(&self) -> [i32; 4] {
        // The odd offset keeps round numbers away from where a rounding error would change the key.
        let step = |part: f64| (part * 64.0 + 0.4373).floor() as i32;
        [step(self.position.x), step(self.position.y), step(self.position.z), self.bone as i32]
    }
}

/// How a face is drawn. `T` names its texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface<T = usize> {
    pub lit: bool,
    pub double_sided: bool,
    pub blended: bool,
    pub texture: Option<T>,
}

/// A line, or a flat convex polygon that runs anticlockwise when seen from the front.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub vertices: Vec<Vertex>,
    /// The texture is an index into [`Materials`](super::Materials).
    pub surface: Surface,
}

impl Face {
    pub fn is_line(&self) -> bool {
        self.vertices.len() < 3
    }

    /// The way that it faces, as long as twice its area.
    pub fn area_vector(&self) -> DVec3 {
        let origin = self.vertices[0].position;
        let fan = self.vertices[1..].windows(2);
        fan.map(|edge| (edge[0].position - origin).cross(edge[1].position - origin)).sum()
    }

    pub fn centre(&self) -> DVec3 {
        self.vertices.iter().map(|vertex| vertex.position).sum::<DVec3>()
            / self.vertices.len() as f64
    }

    /// Each vertex with the next.
    pub fn edges(&self) -> impl Iterator<Item = (&Vertex, &Vertex)> {
        self.vertices.iter().zip(self.vertices.iter().cycle().skip(1))
    }

    /// The corners of the box that holds `faces`.
    pub fn bounds<'a>(faces: impl IntoIterator<Item = &'a Self>) -> [DVec3; 2] {
        bounds(faces.into_iter().flat_map(|face| &face.vertices).map(|vertex| vertex.position))
    }

    /// Triangles that cover it.
    pub fn fan(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        let edges = self.vertices[1..].windows(2);
        edges.map(|edge| [self.vertices[0].position, edge[0].position, edge[1].position])
    }

    /// The bone that moves all of it, if one does.
    pub fn only_bone(&self) -> Option<usize> {
        let first = self.vertices[0].bone;
        self.vertices.iter().all(|vertex| vertex.bone == first).then_some(first)
    }

    /// Its longest extent along an axis.
    pub fn size(&self) -> f64 {
        let [low, high] = Self::bounds([self]);
        (high - low).max_element()
    }

    /// The bone that moves the most of a line's or a triangle's `vertices`.
    pub fn main_bone(vertices: &[Vertex]) -> usize {
        match vertices {
            [_, b, c] if b.bone == c.bone => b.bone,
            _ => vertices[0].bone,
        }
    }

    /// The same as seen from behind.
    pub fn back(&self) -> Self {
        let vertices =
            self.vertices.iter().rev().map(|vertex| Vertex { normal: -vertex.normal, ..*vertex });
        Self { vertices: vertices.collect(), surface: self.surface }
    }

    /// The cause for refusing more than [`MOST_FACES`].
    pub fn too_many() -> String {
        format!(
            "it has more than {MOST_FACES} triangles, far past the console's memory; simplify it"
        )
    }
}

/// The corners of the box that holds `points`.
pub fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::MAX, DVec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// `faces` after `matrix`, still facing outwards if it mirrors them.
pub fn transform(faces: &mut [Face], matrix: DAffine3) {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3;
    let sign = matrix.matrix3.determinant().signum();
    // The cofactors point normals as the inverse transpose does, and exist for a flattened mesh.
    let normals = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
    for face in faces {
        for vertex in &mut face.vertices {
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = (normals * vertex.normal).normalize_or_zero();
        }
        if sign < 0.0 {
            face.vertices.reverse();
        }
    }
}
