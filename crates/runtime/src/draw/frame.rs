//! A frame under construction.

use core::mem::ManuallyDrop;

use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::layout::SCREEN_HEIGHT;
use clutch_core::point::Point;

use super::pen::Pen;
use super::view::View;
use crate::hw::gpu::SET_MASK;
use crate::video::ordering::OrderingTable;
use crate::video::packets::LAYERS;
use crate::video::screen::Screen;
use crate::Gpu;

const FILL: u32 = 0x0200_0000;
const NO_TEXTURE_WINDOW: u32 = 0xE200_0000;

/// Something that [`Frame::sprite`] can draw.
pub trait Draw {
    /// Draws it with its top left corner `at`, in the colours of `clut`.
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut);
}

impl<T: Draw + ?Sized> Draw for &T {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        T::draw(self, frame, at, clut);
    }
}

/// One picture, built while the GPU draws the one before. Later calls draw over earlier ones.
///
/// Dropping it presents it: that waits for the frame before to be drawn and shown, and then starts
/// this one in the background. If the packet space runs out, the rest is left undrawn, and
/// [`Stats::overflowed_frames`](crate::Stats::overflowed_frames) and the text output say so.
pub struct Frame<'a> {
    pub(super) pen: Pen,
    layer: usize,
    screen: &'a mut Screen,
    gpu: &'a mut Gpu,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(crate) fn begin(screen: &'a mut Screen, gpu: &'a mut Gpu, background: Option<Rgb>) -> Self {
        let Pen { packets, page, view } = first_packets(screen, background);
        let pen = Pen { packets, page, view };
        Self { pen, layer: 0, screen, gpu }
    }

    /// Draws a sprite with its top left corner `at`, in the colours of `clut`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: &impl Draw, at: impl Into<Point>, clut: Clut) {
        sprite.draw(self, at.into(), clut);
    }

    /// Draws on `layer` from now on: 0, where a frame starts, is at the back and 7 at the front.
    /// Higher numbers mean 7.
    #[inline]
    pub fn layer(&mut self, layer: usize) {
        let (from, to) = (self.layer, layer.min(LAYERS - 1));
        if from != to {
            if self.screen.buffers.switch(&mut self.pen.packets, from, to) {
                self.layer = to;
            }
            // Any other stretch may be drawn just before this one, and may have been cut short.
            self.pen.forget_page();
            self.pen.packets.push(self.pen.view.commands(self.screen.drawing_top));
        }
    }

    /// Draws within a box of up to 1024×512 pixels: nothing shows outside it, and positions count
    /// from its corner. Viewports nest. If none of the box shows, `draw` is not called.
    #[inline]
    pub fn viewport(
        &mut self,
        at: impl Into<Point>,
        size: (i32, i32),
        draw: impl FnOnce(&mut Self),
    ) {
        let outer = self.pen.view;
        if let Some(inner) = outer.inner(at.into(), size) {
            self.select(inner);
            draw(self);
            self.select(outer);
        }
    }

    /// The first and last pixel that show, in the current viewport's coordinates.
    #[inline]
    pub fn bounds(&self) -> (Point, Point) {
        (self.pen.view.min, self.pen.view.max)
    }

    /// The whole picture's width, whatever the viewport.
    #[inline]
    pub(crate) fn screen_width(&self) -> u16 {
        self.screen.width
    }

    /// Whether something has been left out for want of packet space.
    #[inline]
    pub fn overflowed(&self) -> bool {
        self.pen.packets.overflowed()
    }

    /// Adds up to 16 words of raw GP0 commands, which must be whole.
    #[inline]
    pub fn packet<const N: usize>(&mut self, words: [u32; N]) {
        self.pen.forget_page();
        self.pen.packets.push(words);
    }

    /// Starts a table that sorts raw packets into `slots` depths, drawn at this point of the frame.
    #[inline]
    pub fn ordering_table(&mut self, slots: usize) -> OrderingTable<'_> {
        self.pen.forget_page();
        OrderingTable::new(&mut self.pen.packets, slots)
    }

    /// Presents the frame, as dropping it does.
    #[inline(always)]
    pub fn present(self) {}

    /// Presents the frame, and calls `between` when the frame before is drawn and this one is not
    /// yet begun. What it writes to VRAM shows in all of this frame and none of the last.
    #[inline(always)]
    pub fn present_after<R>(self, between: impl FnOnce(&mut Gpu) -> R) -> R {
        ManuallyDrop::new(self).send(between)
    }

    #[inline(always)]
    fn send<R>(&mut self, between: impl FnOnce(&mut Gpu) -> R) -> R {
        self.screen.close(self.pen.packets.take(), self.layer);
        let result = between(self.gpu);
        self.screen.swap();
        result
    }

    #[inline]
    fn select(&mut self, view: View) {
        if view != self.pen.view {
            self.pen.view = view;
            self.pen.packets.push(view.commands(self.screen.drawing_top));
        }
    }
}

impl Drop for Frame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.send(|_| ());
    }
}

#[inline(never)]
fn first_packets(screen: &mut Screen, background: Option<Rgb>) -> Pen {
    let (view, top) = (View::screen(screen.width), screen.drawing_top);
    let mut pen = Pen::new(screen.buffers.begin(), view);
    let [first, last, origin] = view.commands(top);
    pen.packets.push([first, last, origin, NO_TEXTURE_WINDOW, SET_MASK]);
    if let Some(color) = background {
        let size = u32::from(SCREEN_HEIGHT) << 16 | u32::from(screen.width);
        pen.packets.push([FILL | color.word(), top << 16, size]);
    }
    pen
}
