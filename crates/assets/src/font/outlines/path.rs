//! The outline of one glyph, and filling it.

use ab_glyph_rasterizer::{point, Point, Rasterizer};
use skrifa::outline::OutlinePen;

use crate::color::Rgba;
use crate::font::face::Bitmap;

/// Lines and curves of two, three or four points, with y downward from the baseline.
#[derive(Default)]
pub struct Path {
    pub segments: Vec<Vec<Point>>,
    start: Point,
    last: Point,
}

impl Path {
    fn add(&mut self, points: &[(f32, f32)]) {
        let points = points.iter().map(|&(x, y)| point(x, -y));
        let segment: Vec<_> = [self.last].into_iter().chain(points).collect();
        self.last = segment[segment.len() - 1];
        self.segments.push(segment);
    }

    /// Puts the corners of a pixel font's glyph on whole pixels. Some fonts have all theirs a
    /// fraction off.
    pub fn snap(&mut self) {
        let Some(first) = self.segments.first().map(|segment| segment[0]) else { return };
        let (right, down) =
            ((first.x + 0.01).round() - first.x, (first.y + 0.01).round() - first.y);
        for corner in self.segments.iter_mut().flatten() {
            *corner = point(corner.x + right, corner.y + down);
        }
    }

    /// Its picture, from how much of each pixel it covers, or `None` if that is too large.
    pub fn fill(
        &self,
        baseline: i32,
        advance: i32,
        pixel: impl Fn(f32) -> Rgba,
    ) -> Option<Bitmap<Rgba>> {
        let span = |of: fn(&Point) -> f32| {
            let all = || self.segments.iter().flatten().map(of);
            let (first, last) =
                (all().reduce(f32::min).unwrap_or(0.0), all().reduce(f32::max).unwrap_or(0.0));
            // The rasteriser needs a column to spare.
            let fits = last - first <= 256.0 && first.abs() <= 1024.0;
            fits.then(|| (first.floor() as i32 - 1, last.ceil() as i32 + 1))
        };
        let ((left, right), (top, bottom)) = (span(|it| it.x)?, span(|it| it.y)?);
        let width = (right - left) as usize;
        let mut rasterizer = Rasterizer::new(width, (bottom - top) as usize);
        for segment in &self.segments {
            let moved: Vec<_> =
                segment.iter().map(|it| point(it.x - left as f32, it.y - top as f32)).collect();
            match moved[..] {
                [from, to] => rasterizer.draw_line(from, to),
                [from, control, to] => rasterizer.draw_quad(from, control, to),
                [from, first, second, to] => rasterizer.draw_cubic(from, first, second, to),
                _ => {}
            }
        }
        let mut coverage = Vec::new();
        rasterizer.for_each_pixel(|_, part| coverage.push(part.min(1.0)));
        Some(Bitmap::from_fn(
            (left, baseline + top),
            (right, baseline + bottom),
            advance,
            |x, y| pixel(coverage[(y - baseline - top) as usize * width + (x - left) as usize]),
        ))
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        (self.start, self.last) = (point(x, -y), point(x, -y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add(&[(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.add(&[(cx0, cy0), (cx1, cy1), (x, y)]);
    }

    fn close(&mut self) {
        if self.last != self.start {
            self.add(&[(self.start.x, -self.start.y)]);
        }
    }
}
