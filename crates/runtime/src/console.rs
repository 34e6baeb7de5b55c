//! The whole machine, as a game sees it.

use clutch_core::clut::{Clut, Looks};
use clutch_core::color::Rgb;
use clutch_core::layout;
use clutch_core::rect::Rect;
use clutch_core::socket::Socket;
use clutch_core::time::{Time, VideoMode};

use crate::card::Card;
use crate::draw::Frame;
use crate::hw::timer;
use crate::system::start;
use crate::system::statics::{self, Static};
use crate::video::display;
use crate::video::packets::Buffers;
use crate::video::screen::{Screen, Stats};
use crate::{Asset, Config, Error, Gpu, PacketSpace, Pad, Pads, Port, Release, Stopwatch, Vram};

/// The screen, VRAM and timers. Dropping it leaves the last frame on screen.
///
/// ```no_run
/// use clutch::{Buttons, Console, Port, Rgb, Time};
///
/// let mut console = Console::take();
/// console.set_background(Rgb::hex(0x101830));
/// let mut clock = Time::ZERO;
/// while !console.pad(Port::One).pressed(Buttons::START) {
///     clock += console.delta();
///     console.frame().text((16, 16), Rgb::WHITE, format_args!("{:.1} s", clock.as_seconds()));
/// }
/// ```
pub struct Console {
    gpu: Gpu,
    vram: &'static mut Vram,
    screen: Screen,
    background: Option<Rgb>,
}

impl Console {
    /// Takes the console: 320×240 in its own television standard, with 64 KiB of packet space for
    /// each frame, or up to 192 KiB in a game that draws in 3D.
    ///
    /// # Panics
    ///
    /// If it was taken before.
    #[inline]
    pub fn take() -> Self {
        let Some(space) = crate::system::packet_space::take() else { already_taken() };
        Self::take_with(Config::default(), PacketSpace(space))
    }

    /// As [`Self::take`], with other settings and the game's own [`packet_space!`].
    ///
    /// [`packet_space!`]: crate::packet_space
    #[inline]
    pub fn take_with(config: Config, packets: PacketSpace) -> Self {
        static VRAM: Static<Vram> = Static::new(Vram::new());
        let Some(vram) = VRAM.take() else { already_taken() };
        statics::own_machine();
        let mode = config.video_mode.unwrap_or_else(display::native_mode);
        display::reset(mode, config.width);
        timer::start();
        let gpu = Gpu::new();
        layout::reserve(vram.map(), config.width as u16);
        start::run_when_taken();
        Self {
            gpu,
            vram,
            screen: Screen::new(Buffers::new(packets.0), mode, config.width as u16),
            background: Some(Rgb::BLACK),
        }
    }

    /// Puts art in VRAM, and reserves the rows beneath its palettes.
    #[inline]
    pub fn load<A: Asset + ?Sized>(&mut self, asset: &A) -> Result<A::Loaded, Error> {
        asset.load(&mut self.gpu, self.vram)
    }

    /// Gives back the VRAM of what [`Self::load`] returned. The frame in flight is safe, since
    /// nothing is written to VRAM until it is drawn. Its palettes leave any engine that holds them.
    #[inline]
    pub fn free(&mut self, loaded: impl Release) {
        loaded.release(self.vram);
    }

    /// Makes a CLUT's six looks: see [`Gpu::permute`].
    #[inline]
    pub fn permute(&mut self, clut: Clut) -> Result<Looks, Error> {
        self.gpu.permute(clut)
    }

    /// Makes the looks of many CLUTs: see [`Gpu::permute_all`].
    #[inline]
    pub fn permute_all(&mut self, cluts: &[Clut]) -> Result<(), Error> {
        self.gpu.permute_all(cluts)
    }

    /// Starts a frame. Dropping it presents it.
    #[inline(always)]
    pub fn frame(&mut self) -> Frame<'_> {
        Frame::begin(&mut self.screen, &mut self.gpu, self.background)
    }

    /// Waits until the last frame presented is on screen. Otherwise that happens when the next is
    /// presented, so call this before a long pause, such as loading.
    pub fn finish(&mut self) {
        self.screen.finish();
    }

    /// Sets the colour that frames start as. `None` saves the GPU 1% of a frame, for a game that
    /// draws every pixel.
    pub fn set_background(&mut self, color: impl Into<Option<Rgb>>) {
        self.background = color.into();
    }

    /// Shows each frame for `blanks` vertical blanks, 1 to 60: 2 is a steady 30 frames a second.
    pub fn set_frame_interval(&mut self, blanks: u8) {
        assert!((1..=60).contains(&blanks), "a frame interval is 1 to 60 vertical blanks");
        self.screen.interval = blanks.into();
    }

    /// How far game time should move for this frame. Late frames count, up to a quarter of a
    /// second, so that a pause for loading does not make the game leap.
    #[inline]
    pub fn delta(&self) -> Time {
        let frame = self.screen.mode.frame_time().ticks();
        let most = (Time::TICKS_PER_SECOND / 4).max(self.screen.interval * frame);
        Time::from_ticks((self.screen.elapsed * frame).min(most))
    }

    /// The pad in `port`: see [`Pads::get`].
    #[inline(always)]
    pub fn pad(&mut self, port: Port) -> Pad {
        self.pads().get(port)
    }

    /// A handle to the pads, which works while a frame is open too.
    #[inline]
    pub fn pads(&self) -> Pads {
        Pads(self.screen.mode)
    }

    /// A handle to the memory card in a port or in a multitap's socket.
    #[inline]
    pub fn card(&self, socket: impl Into<Socket>) -> Card {
        Card(socket.into())
    }

    /// Starts counting CPU cycles.
    #[inline(always)]
    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.screen.mode)
    }

    /// What frames have cost.
    pub fn stats(&self) -> Stats {
        self.screen.stats
    }

    /// Makes [`Stats::gpu_cycles`] exact for light frames too, by waiting for the GPU before the
    /// game goes on, whenever a quarter of the frame would still be spare.
    pub fn watch_gpu(&mut self, watch: bool) {
        self.screen.watches_gpu = watch;
    }

    /// The television standard in use.
    pub fn video_mode(&self) -> VideoMode {
        self.screen.mode
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> (i32, i32) {
        (self.screen.width.into(), layout::SCREEN_HEIGHT.into())
    }

    /// Where in VRAM the last frame presented is drawn, for reading it back.
    pub fn last_frame(&self) -> Rect {
        Rect::new(0, self.screen.drawn_top() as u16, self.screen.width, layout::SCREEN_HEIGHT)
    }

    /// Direct access to VRAM's contents.
    #[inline]
    pub fn gpu(&mut self) -> &mut Gpu {
        &mut self.gpu
    }

    /// The VRAM allocator, where a game can mark regions as its own.
    #[inline]
    pub fn vram(&mut self) -> &mut Vram {
        self.vram
    }
}

/// Stops a game that takes the console, or its packet space, a second time.
#[cold]
#[inline(never)]
pub fn already_taken() -> ! {
    crate::system::crash::stop("the console is already taken")
}

impl Drop for Console {
    #[inline]
    fn drop(&mut self) {
        self.screen.finish();
    }
}
