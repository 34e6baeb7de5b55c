//! Gives faces the colours that they take from a sheet of swatches, in place of its texture.

use glam::{DVec2, DVec3};

use crate::color::Rgba;
use crate::model::source::{Face, Painted, Vertex, WHITE};

/// How far a texel may be from the colour that the corners give there, out of 255.
const TOLERANCE: f64 = 12.0;
/// An image is a sheet of swatches if this share of its faces need no texture.
const SHARE: f64 = 0.95;
/// Faces that cover more of an image than this have each a place of their own, as on a painted skin.
const MOST_COVERED: f64 = 0.25;
/// A sheet this small may be used whole, a swatch to a face.
const SMALL_SHEET: usize = 64 * 64;

/// Takes each image that is a sheet of swatches off those of `faces` that can do without it.
pub fn replace(images: &[Painted], faces: &mut [&mut Face]) {
    for (index, painted) in images.iter().enumerate() {
        let mut own: Vec<_> =
            faces.iter_mut().filter(|face| face.surface.texture == Some(index)).collect();
        let (width, height) = (painted.image.width(), painted.image.height());
        let sheet = Sheet {
            painted,
            pixels: &painted.image.rgba(),
            size: DVec2::new(width as f64, height as f64),
        };
        let (mut misses_left, mut colors) =
            ((own.len() as f64 * (1.0 - SHARE)) as isize, Vec::new());
        let mut is_covered = vec![false; width * height];
        while let (Some(face), 0..) = (own.get(colors.len()), misses_left) {
            colors.push(sheet.corner_colors(&face.vertices, &mut is_covered));
            misses_left -= isize::from(colors.last() == Some(&None));
        }
        let covered = is_covered.iter().filter(|&&is| is).count() as f64;
        if misses_left < 0
            || width * height > SMALL_SHEET && covered > MOST_COVERED * (width * height) as f64
        {
            continue;
        }
        for (face, colors) in own.iter_mut().zip(colors) {
            let Some(colors) = colors else { continue };
            for (vertex, color) in face.vertices.iter_mut().zip(colors) {
                // A texture has five bits a channel too. Fewer colours make fewer shades to light, and
                // none of them is the pure white that would take an instance's tint.
                let color = (vertex.color * color / WHITE / 8.0).floor() * 8.0 + 4.0;
                (vertex.color, vertex.uv) = (color, DVec2::ZERO);
            }
            face.surface.texture = None;
        }
    }
}

struct Sheet<'a> {
    painted: &'a Painted,
    pixels: &'a [Rgba],
    size: DVec2,
}

impl Sheet<'_> {
    /// The index and the colour of the texel at `point`, unless anything shows through it.
    fn texel(&self, point: DVec2) -> Option<(usize, DVec3)> {
        let along = |axis: usize| {
            let value = point[axis] / self.size[axis];
            (self.painted.wrap[axis].within(value, value.floor()) * self.size[axis])
                .min(self.size[axis] - 1.0) as usize
        };
        let index = along(1) * self.size.x as usize + along(0);
        let [red, green, blue, alpha] = self.pixels[index];
        (alpha == 255).then(|| (index, DVec3::new(red.into(), green.into(), blue.into())))
    }

    /// The colour of each corner of a triangle, if shading between those looks as its texels do.
    fn corner_colors(&self, vertices: &[Vertex], is_covered: &mut [bool]) -> Option<[DVec3; 3]> {
        /// So many samples across a face find any detail that could be seen on it.
        const MOST_STEPS: f64 = 48.0;
        let mut points =
            <&[Vertex; 3]>::try_from(vertices).ok()?.map(|vertex| vertex.uv * self.size);
        // A corner often lies on the very edge of its swatch.
        let centre = points.iter().sum::<DVec2>() / 3.0;
        points = points
            .map(|point| point + (centre - point).clamp(DVec2::splat(-0.25), DVec2::splat(0.25)));
        let colors = [self.texel(points[0])?.1, self.texel(points[1])?.1, self.texel(points[2])?.1];

        let edge = |apex: usize| points[(apex + 2) % 3] - points[(apex + 1) % 3];
        let apex = (0..3)
            .max_by(|&a, &b| edge(a).length_squared().total_cmp(&edge(b).length_squared()))?;
        let (from, to, length) = ((apex + 1) % 3, (apex + 2) % 3, edge(apex).length());
        let height = edge(apex).perp_dot(points[apex] - points[from]).abs() / length.max(1.0);
        let shares = |texels: f64| {
            let steps = texels.ceil().clamp(1.0, MOST_STEPS);
            (0..steps as u32).map(move |step| (f64::from(step) + 0.5) / steps)
        };
        // The eye forgives a little more where the colour changes quickly anyway.
        let tolerance =
            TOLERANCE + (colors[from] - colors[to]).abs().max_element().min(96.0) / 12.0;
        for up in shares(height) {
            for along in shares(length * (1.0 - up)) {
                let (index, color) =
                    self.texel(points[from].lerp(points[to], along).lerp(points[apex], up))?;
                is_covered[index] = true;
                if (color - colors[from].lerp(colors[to], along).lerp(colors[apex], up))
                    .abs()
                    .max_element()
                    > tolerance
                {
                    return None;
                }
            }
        }
        Some(colors)
    }
}
