//! Sounds to test with, and ways to judge them that share nothing with the code under test.

#[cfg(not(target_os = "psx"))]
pub mod files;
#[cfg(not(target_os = "psx"))]
pub mod judge;

/// What the console program `orders` does when the pad's upper eight buttons make this number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Chirp = 1,
    Tone,
    ToneFifthUpOnTheLeft,
    MoveTone,
    StopTone,
    FadeTone,
    SwellingTone,
    ChordAtOnce,
    PlayAndStopAtOnce,
    HalveEffects,
    Pause,
    Resume,
    Hall,
    CheckVoicesAndRam,
    Scale,
    Theme,
    JumpToSecondPattern,
    HalveMusic,
    FadeMusicOut,
    BeLate,
    Stream,
    Jingle,
    Track,
    MissingTrack,
    LoadBigFile,
    Level,
    Report,
    Crash,
    DuckMusic,
}

impl Order {
    #[rustfmt::skip]
    pub const ALL: [Self; 29] = {
        use Order::*;
        [
            Chirp, Tone, ToneFifthUpOnTheLeft, MoveTone, StopTone, FadeTone, SwellingTone, ChordAtOnce,
            PlayAndStopAtOnce, HalveEffects, Pause, Resume, Hall, CheckVoicesAndRam, Scale, Theme,
            JumpToSecondPattern, HalveMusic, FadeMusicOut, BeLate, Stream, Jingle, Track, MissingTrack,
            LoadBigFile, Level, Report, Crash, DuckMusic,
        ]
    };
}

pub const BIG_FILE_BYTES: usize = 600 * 1024;

/// Byte `at` of the file that is loaded while music plays.
pub fn big_file_byte(at: usize) -> u8 {
    ((at as u32).wrapping_mul(0x9E37_79B1) >> 23) as u8
}
