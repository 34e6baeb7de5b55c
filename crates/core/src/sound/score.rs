//! A module once the build has played it through: words that say what to write to the voices.
//!
//! A score starts with the offset of each position's first [`Event`], or 0 where there is none.
//! An event starts a *run* on a voice: all that one note does, with its effects and envelopes worked
//! out. A run is a word of addresses and then [`Step`]s, and notes that do the same share one.

/// The most ticks that one [`Event::Wait`] lasts. At the slowest tempo, that is over a second.
pub const LONGEST_WAIT: u32 = 16;
/// The level of a [`Step`] at full volume.
pub const FULL_LEVEL: u32 = 511;
/// The gain of a [`Step::Pan`] that leaves a sample as loud as it is.
pub const FULL_GAIN: u32 = 2047;

/// What happens next in a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A voice starts a run.
    Note {
        /// The voice, 0 to 23.
        voice: u32,
        /// The offset of the run.
        run: u32,
    },
    /// No event comes for some ticks.
    Wait {
        /// From 1 to [`LONGEST_WAIT`].
        ticks: u32,
        /// The place in the order list meanwhile.
        position: u8,
        /// The row meanwhile.
        row: u16,
    },
    /// A tick lasts 2.5 seconds over this, from now on.
    Tempo(u32),
    /// The song goes on at this offset, or with 0 is over.
    Jump(u32),
}

impl Event {
    /// Its word.
    pub const fn pack(self) -> u32 {
        match self {
            Self::Note { voice, run } => voice << 2 | run << 8,
            Self::Wait { ticks, position, row } => {
                1 | ticks << 2 | (position as u32) << 8 | (row as u32) << 16
            }
            Self::Tempo(tempo) => 2 | tempo << 8,
            Self::Jump(offset) => 3 | offset << 8,
        }
    }

    /// The event in `word`.
    #[inline(always)]
    pub const fn unpack(word: u32) -> Self {
        if word & 2 != 0 {
            return if word & 1 == 0 { Self::Tempo(word >> 8) } else { Self::Jump(word >> 8) };
        }
        if word & 1 == 0 {
            return Self::Note { voice: word >> 2 & 31, run: word >> 8 };
        }
        Self::Wait { ticks: word >> 2 & 63, position: (word >> 8) as u8, row: (word >> 16) as u16 }
    }
}

/// What a voice does next in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The left and right gains, up to [`FULL_GAIN`], for the next step on.
    Pan(u32, u32),
    /// The voice's pitch and volume change.
    Sound {
        /// The pitch register.
        pitch: u16,
        /// Up to [`FULL_LEVEL`].
        level: u32,
        /// The ticks until the next step, or 0 if there is none.
        ticks: u8,
    },
}

impl Step {
    const IS_PAN: u32 = 1 << 14;

    /// Its word.
    pub const fn pack(self) -> u32 {
        match self {
            Self::Pan(left, right) => Self::IS_PAN | left | right << 16,
            Self::Sound { pitch, level, ticks } => {
                pitch as u32 | level << 15 | (ticks as u32) << 24
            }
        }
    }

    /// The step in `word`.
    #[inline(always)]
    pub const fn unpack(word: u32) -> Self {
        if word & Self::IS_PAN != 0 {
            let (left, right) = Self::gains(word);
            return Self::Pan(left, right);
        }
        let (pitch, level) = Self::tone(word);
        Self::Sound { pitch, level, ticks: (word >> 24) as u8 }
    }

    /// The gains in a `word` that is known to be a [`Self::Pan`].
    #[inline(always)]
    pub const fn gains(word: u32) -> (u32, u32) {
        (word & FULL_GAIN, word >> 16)
    }

    /// The pitch and the level in a `word` that is known to be a [`Self::Sound`].
    #[inline(always)]
    pub const fn tone(word: u32) -> (u16, u32) {
        (word as u16 & 0x3FFF, word >> 15 & FULL_LEVEL)
    }
}
