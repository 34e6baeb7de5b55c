//! The drive's commands and responses, and the steps of a conversation with it.

// Responses.
const NOTHING: u8 = 0;
const SECTOR_READY: u8 = 1;
pub const COMPLETE: u8 = 2;
pub const ACKNOWLEDGE: u8 = 3;
pub const FAILURE: u8 = 5;

// Bits of the status, and a value of the byte after it.
pub const LID_OPENED: u8 = 1 << 4;
pub const IN_MOTION: u8 = 0xE0;
pub const NOT_ALLOWED: u8 = 0x40;

/// Double speed, and whole sectors, whose header and EDC show a lost or damaged one.
pub const MODE: u8 = 0xA0;

/// A step named for a command sends it and awaits its acknowledgement. The others only wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Idle,
    GetStatus,
    GetStatusAgain,
    Pause,
    Pausing,
    GetMode,
    SetMode,
    ChangingSpeed,
    SetLocation,
    Read,
    Reading,
    Identify,
    Identifying,
    AwaitingSpinUp,
    Initialise,
    Initialising,
}

impl Step {
    pub const fn command(self) -> Option<u8> {
        Some(match self {
            Self::GetStatus | Self::GetStatusAgain => 0x01,
            Self::SetLocation => 0x02,
            Self::Read => 0x06,
            Self::Pause => 0x09,
            Self::Initialise => 0x0A,
            Self::SetMode => 0x0E,
            Self::GetMode => 0x0F,
            Self::Identify => 0x1A,
            _ => return None,
        })
    }

    /// The kind of response that ends it.
    pub const fn awaits(self) -> u8 {
        match self {
            Self::Idle | Self::ChangingSpeed | Self::AwaitingSpinUp => NOTHING,
            Self::Reading => SECTOR_READY,
            Self::Pausing | Self::Identifying | Self::Initialising => COMPLETE,
            _ => ACKNOWLEDGE,
        }
    }

    /// How long it lasts at most. Time is counted in frames, so the short ones have one to spare.
    pub const fn milliseconds(self) -> u32 {
        match self {
            Self::ChangingSpeed => 80,
            Self::AwaitingSpinUp => 100,
            // The motor may have to spin up, and the head to cross the disc.
            Self::Reading | Self::Pausing | Self::Initialising => 6000,
            _ => 1000,
        }
    }
}
