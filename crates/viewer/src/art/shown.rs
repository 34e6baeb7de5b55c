//! A strip in VRAM.

use clutch::art::Picture;
use clutch::math::Fixed;
use clutch::{Art, Console, Error, Frame, Order, Rect, Texture, Time};

use super::pages::{Strip, Zoom};
use crate::ui;

/// A strip spans at most 3 by 2 pieces of its picture.
const MOST_PIECES: usize = 6;

/// It holds one frame at a time, so an animation of any length plays.
pub struct Shown {
    strip: Strip,
    zoom: Option<Zoom>,
    /// The frame that is loaded.
    frame: Option<usize>,
    /// Each texture, and where its corner is in the strip's window.
    pieces: [Option<(Texture, (i32, i32))>; MOST_PIECES],
}

impl Shown {
    pub fn new(strip: Strip, zoom: Option<Zoom>) -> Self {
        Self { strip, zoom, frame: None, pieces: [const { None }; MOST_PIECES] }
    }

    /// How long its frames take.
    pub fn duration(&self) -> Time {
        self.strip.exhibit.clip.duration()
    }

    /// Loads the frame that shows at `elapsed`, unless that is loaded already.
    pub fn load(&mut self, console: &mut Console, elapsed: Time) -> Result<(), Error> {
        let Strip { exhibit, window, palette, .. } = self.strip;
        let frame = exhibit.clip.at(elapsed);
        if self.frame.replace(frame) == Some(frame) {
            return Ok(());
        }
        self.free(console);
        let Picture { width, height, pieces } = exhibit.frames[frame];
        let visible = pieces
            .iter()
            .zip(Picture::corners(width, height))
            .filter(|(art, (x, y))| window.overlaps(Rect::new(*x, *y, art.width, art.height)));
        for (place, (art, (x, y))) in self.pieces.iter_mut().zip(visible) {
            let rows = window.y.saturating_sub(y)..art.height.min(window.y + window.height - y);
            let stride = usize::from(art.depth.cells(art.width));
            let cells = &art.cells[stride * usize::from(rows.start)..][..stride * rows.len()];
            let size = (art.width, rows.len() as u16);
            let texture =
                console.load(&Art::new(size, art.depth, cells, art.colors().row(palette)))?;
            console.permute(texture.clut())?;
            let left = i32::from(x) - i32::from(window.x);
            *place = Some((texture, (left, (y + rows.start - window.y).into())));
        }
        Ok(())
    }

    pub fn free(&mut self, console: &mut Console) {
        for (texture, _) in self.pieces.iter_mut().filter_map(Option::take) {
            console.free(texture);
        }
    }

    /// Writes the names of the file and of each look.
    pub fn label(&self, frame: &mut Frame) {
        let Strip { window, y, .. } = self.strip;
        if self.strip.is_named {
            let top = y - 2 * ui::LINE;
            frame.viewport((ui::LEFT, top), (ui::RIGHT - ui::LEFT, ui::LINE), |frame| {
                ui::label(frame, (0, 0), ui::GOLD, &self.strip);
            });
        }
        for (index, look) in self.strip.looks.clone().enumerate() {
            let middle = self.strip.x(index) + i32::from(window.width) / 2;
            ui::centered(frame, (middle, y - ui::LINE), ui::WHITE, Order::ALL[look].name());
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let size = (self.strip.window.width.into(), self.strip.window.height.into());
        for (index, look) in self.strip.looks.clone().enumerate() {
            for (texture, at) in self.pieces.iter().flatten() {
                let clut = texture.clut().looks()[look];
                let corner = (self.strip.x(index), self.strip.y);
                frame.viewport(corner, size, |frame| frame.sprite(texture, *at, clut));
                if let Some(zoom) = self.zoom {
                    let (x, y) = zoom.corner(index);
                    let enlarged = texture.scale(Fixed::ratio(zoom.scale, 1));
                    frame.sprite(&enlarged, (x, self.strip.y + size.1 + y), clut);
                }
            }
        }
    }
}
