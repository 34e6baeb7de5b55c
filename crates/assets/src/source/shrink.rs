//! Making an image smaller.

use clutch_core::color::Color;

use super::Image;

impl Image {
    /// The image with no side over `side`, each texel being the mean of those that it covers.
    pub(crate) fn shrunk(self, side: usize) -> Self {
        let (width, height) = (self.width().min(side), self.height().min(side));
        if (width, height) == (self.width(), self.height()) {
            return self;
        }
        let mut sums = vec![([0u64; 4], 0u64); width * height];
        let mut half_transparent = false;
        for (y, row) in self.rgba().chunks_exact(self.width()).enumerate() {
            let line = &mut sums[y * height / self.height() * width..];
            for (x, pixel) in row.iter().enumerate() {
                let ((sum, count), alpha) =
                    (&mut line[x * width / self.width()], u64::from(pixel[3]));
                // The colour of a transparent pixel is arbitrary, and must not bleed.
                (0..3).for_each(|channel| sum[channel] += u64::from(pixel[channel]) * alpha);
                (sum[3], *count) = (sum[3] + alpha, *count + 1);
                half_transparent |= Color::is_translucent(pixel[3]);
            }
        }
        let mean = |([red, green, blue, alpha], count): ([u64; 4], u64)| {
            let [red, green, blue] = [red, green, blue].map(|sum| (sum / alpha.max(1)) as u8);
            let alpha = (alpha / count) as u8;
            // A cut-out keeps its hard edge.
            [red, green, blue, if half_transparent { alpha } else { 255 * (alpha / 128) }]
        };
        Self::from_rgba(width, height, sums.into_iter().map(mean).collect())
    }
}
