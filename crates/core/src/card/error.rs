//! What can go wrong with a card, and what a game might do about it.

use core::fmt;

pub type Result<T> = core::result::Result<T, CardError>;

/// Why a card could not do what was asked. Its text is fit to show to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardError {
    /// No card answers. Ask for one, or play on without saving.
    NoCard,
    /// The card was taken out since it was last used, so it may be someone else's. Ask before
    /// saving over what it holds. The next call uses the card that is there now.
    Swapped,
    /// The card has no file system. Offer to format it.
    Unformatted,
    /// The card's directory is damaged, so files can be neither added nor deleted. Those that are
    /// whole still load and update. Offer another card, or to format this one.
    DamagedCard,
    /// The card keeps garbling or losing data. Have it put in again, or offer another.
    Faulty,
    /// Too few blocks are free. Say how many to make room for.
    Full {
        /// The blocks that the file takes.
        needed: u8,
        /// The blocks that are free.
        free: u8,
    },
    /// The card has no such file. Start a new game.
    NotFound,
    /// Neither copy of the save is whole. Offer to start again; storing then mends the file.
    DamagedSave,
    /// The save has a version that this release of the game cannot read. Leave it alone.
    UnknownVersion,
    /// The save is whole and has this version, but does not decode. The game's type was changed
    /// without a new version.
    WrongType,
    /// The data does not fit the save's blocks, or the file does not fit the buffer.
    TooLarge,
    /// A file's name has 1 to 20 printable ASCII characters, and none of `*?/\:`.
    BadName,
    /// An earlier job has not been finished. Cards do one at a time.
    Busy,
}

impl CardError {
    /// The cause and the remedy, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NoCard => "there is no memory card; insert one",
            Self::Swapped => "the memory card was changed; check it and try again",
            Self::Unformatted => "the memory card is not formatted; format it or use another",
            Self::DamagedCard => "the memory card is damaged; use another or format it",
            Self::Faulty => "the memory card does not work; insert it again or use another",
            Self::Full { .. } => "the memory card is full; delete a save or use another",
            Self::NotFound => "the memory card has no such save; start a new one",
            Self::DamagedSave => "the save is damaged; start a new one",
            Self::UnknownVersion => "the save is from another release of the game; use that",
            Self::WrongType => "the save does not fit its type; give the type a new version",
            Self::TooLarge => "the data is too large; give it more blocks or a larger buffer",
            Self::BadName => "a file's name is 1 to 20 ASCII characters, without *?/\\:",
            Self::Busy => "the memory card is busy; finish the last job first",
        }
    }
}

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for CardError {}
