//! Palette effects, and the engine that animates them.
//!
//! ```no_run
//! use clutch::{Clut, Color, Console, Effect, Error, Palette, Palettes, Texture, Time, Tween};
//!
//! fn play(console: &mut Console, sea: &Texture) -> Result<(), Error> {
//!     let mut palettes = Palettes::<4, 256>::new();
//!     let water = palettes.add(console, sea.clut())?;
//!     palettes.set(water, 0, Effect::cycle(1..8, Tween::looped(Time::millis(800))));
//!     palettes.set(Palette::ALL, 0, Effect::flash(Color::BLACK, Time::seconds(1))); // fade in
//!     loop {
//!         palettes.update(console.delta());
//!         let mut frame = console.frame();
//!         frame.sprite(sea, (40, 100), water.clut());
//!         frame.present_after(|gpu| palettes.upload(gpu));
//!     }
//! }
//! ```

use clutch_core::palette::accelerator::{transform, Accelerator, PORTABLE};
pub use clutch_core::palette::{
    gradient, greys, random, Ease, Effect, Family, Light, Normals, Palette, PaletteError, Palettes,
    Tween, VramAccess,
};
use clutch_core::vram::{Leases, Machine};

use crate::system::statics::is_guest;
use crate::video::color_matrix::ColorMatrix;
use crate::video::gte_loan::as_guest;
use crate::video::light_shader::LightShader;
use crate::video::transfer::{upload_clut, upload_row};
use crate::{Clut, Color, Console, Error, Gpu, Rect, Time};

/// Changes `colors` in place by each of `effects` in turn, as they stand `elapsed` after they
/// began. More than 256 colours are taken as palettes of 256, end to end.
pub fn apply(effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
    Gpu::accelerator().apply(effects, elapsed, colors);
}

/// An empty [`Palettes`] with just enough room for every palette of the art that is listed.
///
/// Each asset counts as one [`Palette`], as [`Palettes::add_all`] or one [`Palettes::add`] takes.
/// A palette has four layers, unless `; layers = N` follows the list.
///
/// ```
/// use clutch::{Art, Color, Depth, Palettes};
///
/// const HERO: Art = Art::new((4, 1), Depth::Four, &[0], &[Color::WHITE; 16]);
/// let palettes: Palettes<2, 192, 1> = clutch::palettes![HERO, HERO; layers = 1];
/// ```
#[macro_export]
macro_rules! palettes {
    ($($art:expr),+ $(,)? $(; layers = $layers:expr)?) => {
        $crate::Palettes::<
            { [$(stringify!($art)),+].len() },
            { 0 $(+ $art.palette_room())+ },
            $({ $layers })?
        >::new()
    };
}

/// An ambient light and up to three [`Light`]s, for [`Effect::light`]. The GTE does the sums.
///
/// ```
/// use clutch::palette::{Light, Lighting};
/// use clutch::Rgb;
///
/// const EVENING: Lighting =
///     Lighting::ambient(Rgb::hex(0x303050)).with(Light::new((-2, -1, 2), Rgb::hex(0xFFC080)));
/// ```
pub type Lighting = clutch_core::palette::Lighting<LightShader>;

const HARDWARE: Accelerator = Accelerator::new(transform::<ColorMatrix>);
const GUEST: Accelerator =
    Accelerator::new(|pass, weights| as_guest(|| transform::<ColorMatrix>(pass, weights)));

/// Panics where [`Gpu::store_image`] and [`Gpu::load_image`] would fail.
impl VramAccess for Gpu {
    #[inline]
    fn accelerator() -> Accelerator {
        match cfg!(target_os = "psx") {
            true if is_guest() => GUEST,
            true => HARDWARE,
            false => PORTABLE,
        }
    }

    #[inline]
    fn read(&mut self, rect: Rect, words: &mut [u32]) {
        assert!(self.store_image(rect, words).is_ok(), "the words do not match the rectangle");
    }

    #[inline(always)]
    fn write(&mut self, rect: Rect, words: &[u32]) {
        write_rect(rect, words);
    }

    #[inline(always)]
    fn write_clut(&mut self, clut: Clut, words: &[u32]) {
        // Without `self`, all the arguments fit in registers.
        #[inline(never)]
        fn write(clut: Clut, words: &[u32]) {
            if !upload_clut(clut, words) {
                write_slowly(clut, words);
            }
        }

        #[cold]
        #[inline(never)]
        fn write_slowly(clut: Clut, words: &[u32]) {
            write_rect(clut.block_rect(), words);
        }

        let row = words.try_into().ok().filter(|_| clut.is_narrow_row());
        if !row.is_some_and(|row| upload_row(clut.id().into(), row)) {
            write(clut.without_lease(), words);
        }
    }
}

/// A call that needs no `Gpu` saves its callers from keeping one.
#[inline(never)]
fn write_rect(rect: Rect, words: &[u32]) {
    assert!(Gpu::new().load_image(rect, words).is_ok(), "the words do not match the rectangle");
}

impl Machine for Console {
    #[inline(always)]
    fn leases() -> Leases {
        Gpu::leases()
    }

    fn fill_spare_rows(clut: Clut) {
        Gpu::fill_spare_rows(clut);
    }
}

impl VramAccess for Console {
    #[inline]
    fn accelerator() -> Accelerator {
        Gpu::accelerator()
    }

    #[inline]
    fn read(&mut self, rect: Rect, words: &mut [u32]) {
        self.gpu().read(rect, words);
    }

    #[inline]
    fn write(&mut self, rect: Rect, words: &[u32]) {
        self.gpu().write(rect, words);
    }

    #[inline]
    fn write_clut(&mut self, clut: Clut, words: &[u32]) {
        self.gpu().write_clut(clut, words);
    }
}

impl From<PaletteError> for Error {
    #[inline]
    fn from(error: PaletteError) -> Self {
        match error {
            PaletteError::Vram(error) => Self::Vram(error),
            _ => Self::Other(error.message()),
        }
    }
}
