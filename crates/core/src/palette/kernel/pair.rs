//! Arithmetic on pairs, which every kernel shares.

/// The blend flags of a pair.
pub const FLAGS: u32 = 0x8000_8000;
/// All the channels of a pair.
pub const CHANNELS: u32 = !FLAGS;
/// The lowest channel of each colour.
pub const RED: u32 = 0x001F_001F;
/// Multiplies a 16-bit value into both halves.
pub const BOTH: u32 = 0x0001_0001;

/// Multiplies in 6 cycles and not 13. The CPU is that quick when its first operand fits 11 bits,
/// but LLVM puts the operand that was worked out later first. Mixing in a zero that it cannot see
/// makes the small one look later.
#[derive(Clone, Copy)]
pub struct Multiplier(u32);

impl Multiplier {
    #[inline(always)]
    pub fn new() -> Self {
        Self(core::hint::black_box(0))
    }

    #[inline(always)]
    pub const fn times(self, small: i32, large: u32) -> u32 {
        (small as u32 | large & self.0).wrapping_mul(large)
    }
}

/// Bit 15 of each half is set if that colour, which has no flag, is not black.
#[inline(always)]
const fn lit(channels: u32) -> u32 {
    channels.wrapping_add(CHANNELS)
}

/// Bit 15 of each half is set if that colour is drawn. The other bits are clear.
#[inline(always)]
pub const fn drawn(pair: u32) -> u32 {
    (lit(pair & CHANNELS) | pair) & FLAGS
}

/// The colour rules: `pair` with new `channels`, its flags and transparency kept.
#[inline(always)]
pub const fn with_channels(pair: u32, channels: u32) -> u32 {
    let flags = pair & FLAGS;
    if lit(pair ^ flags) & lit(channels) & FLAGS == FLAGS {
        channels | flags
    } else {
        with_rare_channels(pair, channels)
    }
}

/// As [`with_channels`] in fewer steps, for an effect that makes nothing darker than what it makes of
/// black. `to_flags` is [`CHANNELS`] less that darkest pair, so one sum finds every entry that may be
/// transparent or have turned black.
#[inline(always)]
pub const fn with_bright_channels(pair: u32, channels: u32, to_flags: u32) -> u32 {
    if (channels + to_flags) & FLAGS == FLAGS {
        channels | pair & FLAGS
    } else {
        with_rare_channels(pair, channels)
    }
}

/// As [`with_channels`], the long way, which only a black or transparent colour needs.
#[inline(always)]
const fn with_rare_channels(pair: u32, channels: u32) -> u32 {
    let flags = pair & FLAGS;
    let drawn = drawn(pair);
    let kept = channels & (drawn - (drawn >> 15)) | flags;
    // Bit 15 shifted down by five is the darkest blue.
    kept | (drawn & !(lit(channels) | flags)) >> 5
}

/// The red, green and blue of a pair, each with one colour in the low bits of each half.
#[inline(always)]
pub const fn planes(pair: u32) -> [u32; 3] {
    [pair & RED, pair >> 5 & RED, pair >> 10 & RED]
}

/// The share of red, green and blue in luminance, in 128ths.
pub const LUMA: [u32; 3] = [38, 75, 15];

/// The luminance of each colour of a pair, in 128ths of a step.
#[inline(always)]
pub const fn luma(pair: u32) -> u32 {
    let [red, green, blue] = planes(pair);
    // In factors that take fewer shifts and sums than the shares do.
    (green * 5 + blue + 2 * red) * 15 + 8 * red
}
