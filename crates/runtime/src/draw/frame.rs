//! A frame under construction.

use core::mem::ManuallyDrop;

use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::layout::SCREEN_HEIGHT;
use clutch_core::packet::{FillRectangle, Packet, PlainDrawing, Then};
use clutch_core::point::Point;
use clutch_core::position::Position;
use clutch_core::rect::Rect;

use super::encoder::Encoder;
use super::viewport::Viewport;
use crate::video::gpu::Gpu;
use crate::video::ordering::OrderingTable;
use crate::video::packets::{Packets, LAYERS};
use crate::video::screen::{Deadline, Screen};

/// Something that [`Frame::sprite`] can draw.
pub trait Draw {
    /// Draws it with its top left corner `at`, in the colours of `clut`.
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut);
}

impl<T: Draw + ?Sized> Draw for &T {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        T::draw(self, frame, at, clut);
    }
}

/// One picture, built while the GPU draws the one before. Later calls draw over earlier ones.
///
/// Dropping it presents it: that waits for the frame before to be drawn and shown, and then starts
/// this one in the background. If the packet space runs out, the rest is left undrawn, and
/// [`Stats::overflowed_frames`](crate::Stats::overflowed_frames) and the text output say so.
///
/// ```no_run
/// use clutch::{Console, Rgb, Texture};
///
/// fn show(console: &mut Console, hero: &Texture, score: u32) {
///     let mut frame = console.frame();
///     frame.rect((0, 200), (320, 40), Rgb::hex(0x306020));
///     frame.sprite(hero, (144, 168), hero.clut());
///     frame.text((16, 16), Rgb::WHITE, format_args!("SCORE {score}"));
///     frame.present();
/// }
/// ```
pub struct Frame<'a> {
    pub(super) encoder: Encoder,
    viewport_size: (i32, i32),
    layer: usize,
    screen: &'a mut Screen,
    gpu: &'a mut Gpu,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(crate) fn begin(screen: &'a mut Screen, gpu: &'a mut Gpu, background: Option<Rgb>) -> Self {
        // What is set here, and not in the call, is known to the compiler in the game's own code.
        let encoder =
            Encoder::new(first_packets(screen, background), Viewport::screen(screen.width));
        let viewport_size = (screen.width.into(), SCREEN_HEIGHT.into());
        Self { encoder, viewport_size, layer: 0, screen, gpu }
    }

    /// Draws a sprite with its top left corner `at`, in the colours of `clut`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: &impl Draw, at: impl Position, clut: Clut) {
        sprite.draw(self, at, clut);
    }

    /// Draws on `layer` from now on: 0, where a frame starts, is at the back and 7 at the front.
    /// It panics for any other.
    #[inline]
    #[track_caller]
    pub fn layer(&mut self, layer: usize) {
        if layer != self.layer {
            assert!(layer < LAYERS, "a frame's layers are 0 to 7");
            if self.screen.buffers.switch(&mut self.encoder.packets, self.layer, layer) {
                self.layer = layer;
            }
            // Any other stretch may be drawn just before this one, and may have been cut short.
            self.encoder.forget_mode();
            self.select(self.encoder.viewport);
        }
    }

    /// Draws within a box of any size: nothing shows outside it, and positions count from its
    /// corner. Viewports nest. If none of the box shows, `draw` is not called.
    #[inline]
    pub fn viewport(&mut self, at: impl Position, size: (i32, i32), draw: impl FnOnce(&mut Self)) {
        let (outer, outer_size) = (self.encoder.viewport, self.viewport_size);
        if let Some(inner) = outer.inner(at.pixels(), size) {
            self.select(inner);
            self.viewport_size = size;
            draw(self);
            self.viewport_size = outer_size;
            self.select(outer);
        }
    }

    /// The first and last pixel that show, in the current viewport's coordinates. It panics if a
    /// [`Point`] cannot hold them.
    #[inline]
    pub fn bounds(&self) -> (Point, Point) {
        let [first, last] = self.encoder.viewport.bounds();
        (first.into(), last.into())
    }

    /// The first and last pixel of a box that show, if any do.
    #[inline]
    pub(crate) fn visible(&self, at: (i32, i32), size: (i32, i32)) -> Option<[(i32, i32); 2]> {
        self.encoder.viewport.visible(at, size)
    }

    /// The size of the current viewport, with any part that does not show.
    #[inline]
    pub(crate) fn viewport_size(&self) -> (i32, i32) {
        self.viewport_size
    }

    /// The whole picture's width, whatever the viewport.
    #[inline]
    pub(crate) fn screen_width(&self) -> u16 {
        self.screen.width
    }

    /// The row of VRAM at which this frame's buffer starts.
    #[inline]
    pub(super) fn buffer_top(&self) -> u32 {
        self.screen.drawing_top
    }

    /// When it must be presented if it is not to be late.
    pub(crate) fn deadline(&self) -> Deadline {
        self.screen.deadline()
    }

    /// Whether something has been left out for want of packet space.
    #[inline]
    pub fn overflowed(&self) -> bool {
        self.encoder.packets.overflowed()
    }

    /// Adds a [typed packet](crate::draw::packet), or an array of up to 16 words of whole commands.
    ///
    /// Its positions count from the viewport's corner, unless that is over 959 pixels left of the
    /// last pixel that shows or 511 above it. Then they count from the first pixel that shows.
    #[inline]
    pub fn packet(&mut self, packet: impl Packet) {
        self.encoder.forget_mode();
        self.encoder.packets.push(packet);
    }

    /// Starts a table that sorts raw packets into `slots` depths, drawn at this point of the frame.
    #[inline]
    pub fn ordering_table(&mut self, slots: usize) -> OrderingTable<'_> {
        self.encoder.forget_mode();
        OrderingTable::new(&mut self.encoder.packets, slots)
    }

    /// Presents the frame, as dropping it does.
    #[inline(always)]
    pub fn present(self) {}

    /// Presents the frame, and calls `between` when the frame before is drawn and this one is not
    /// yet begun. What it writes to VRAM shows in all of this frame and none of the last.
    #[inline(always)]
    pub fn present_after<R>(self, between: impl FnOnce(&mut Gpu) -> R) -> R {
        let frame = &mut *ManuallyDrop::new(self);
        frame.screen.close(frame.encoder.packets.take(), frame.layer);
        let result = between(frame.gpu);
        frame.screen.swap();
        result
    }

    #[inline(always)]
    fn select(&mut self, viewport: Viewport) {
        self.encoder.viewport = viewport;
        self.encoder.packets.push(viewport.draw_area(self.buffer_top()));
    }
}

impl Drop for Frame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // With more than one call here, the compiler may not inline the drop. The frame would then
        // live in memory, and all drawing would be slower.
        self.screen.present(self.encoder.packets.take(), self.layer);
    }
}

#[inline(never)]
fn first_packets(screen: &mut Screen, background: Option<Rgb>) -> Packets {
    let (viewport, top) = (Viewport::screen(screen.width), screen.drawing_top);
    let mut packets = screen.buffers.begin();
    packets.push(Then(viewport.draw_area(top), PlainDrawing::NEW));
    if let Some(color) = background {
        let buffer = Rect::new(0, top as u16, screen.width, SCREEN_HEIGHT);
        packets.push(FillRectangle::new(buffer, color));
    }
    packets
}
