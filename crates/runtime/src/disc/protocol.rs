//! The drive's commands and responses, and the steps of a conversation with it.

// Commands.
pub const GET_STATUS: u8 = 0x01;
pub const SET_LOCATION: u8 = 0x02;
pub const PLAY: u8 = 0x03;
const READ: u8 = 0x06;
pub const PAUSE: u8 = 0x09;
const INITIALISE: u8 = 0x0A;
pub const DEMUTE: u8 = 0x0C;
pub const SET_MODE: u8 = 0x0E;
const GET_MODE: u8 = 0x0F;
pub const GET_PLACE: u8 = 0x11;
pub const FIND_TRACK: u8 = 0x14;
const IDENTIFY: u8 = 0x1A;

// Time is counted in frames, so the short limits have one to spare.
pub const SPEED_CHANGE_MILLISECONDS: u32 = 80;
pub const COMMAND_MILLISECONDS: u32 = 1000;
/// The motor may have to spin up, and the head to cross the disc.
pub const MOTION_MILLISECONDS: u32 = 6000;

// Responses.
const NOTHING: u8 = 0;
const SECTOR_READY: u8 = 1;
pub const COMPLETE: u8 = 2;
pub const ACKNOWLEDGE: u8 = 3;
pub const TRACK_ENDED: u8 = 4;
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
            Self::GetStatus | Self::GetStatusAgain => GET_STATUS,
            Self::SetLocation => SET_LOCATION,
            Self::Read => READ,
            Self::Pause => PAUSE,
            Self::Initialise => INITIALISE,
            Self::SetMode => SET_MODE,
            Self::GetMode => GET_MODE,
            Self::Identify => IDENTIFY,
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

    /// How long it lasts at most.
    pub const fn milliseconds(self) -> u32 {
        match self {
            Self::ChangingSpeed => SPEED_CHANGE_MILLISECONDS,
            Self::AwaitingSpinUp => 100,
            Self::Reading | Self::Pausing | Self::Initialising => MOTION_MILLISECONDS,
            _ => COMMAND_MILLISECONDS,
        }
    }
}
