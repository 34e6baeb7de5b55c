//! The name of a file on a card.

use core::fmt::{self, Write};

/// The name of a file on a card, of up to 20 bytes. Case counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name([u8; Self::MOST_BYTES]);

impl Name {
    /// The longest that a name can be.
    pub const MOST_BYTES: usize = 20;
    pub(super) const EMPTY: Self = Self([0; Self::MOST_BYTES]);

    /// A name of 1 to 20 bytes, none of them zero.
    pub const fn new(bytes: &[u8]) -> Option<Self> {
        let (mut name, mut at) = (Self::EMPTY, 0);
        while at < bytes.len() {
            if at == Self::MOST_BYTES || bytes[at] == 0 {
                return None;
            }
            name.0[at] = bytes[at];
            at += 1;
        }
        if at == 0 {
            return None;
        }
        Some(name)
    }

    /// The name that starts `field`, and ends at a zero.
    pub(super) fn until_zero(field: &[u8]) -> Self {
        let length = field.iter().take(Self::MOST_BYTES).take_while(|&&byte| byte != 0).count();
        Self::new(&field[..length]).unwrap_or(Self::EMPTY)
    }

    /// Whether the BIOS can open it, and so copy and delete it: it is printable ASCII, with no
    /// wildcard and nothing that separates the parts of a path.
    pub fn is_plain(&self) -> bool {
        self.as_ref().iter().all(|byte| matches!(byte, b' '..=b'~') && !b"*?/\\:".contains(byte))
    }
}

impl AsRef<[u8]> for Name {
    fn as_ref(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

/// A byte that is not printable ASCII shows as `?`.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |&byte: &u8| if matches!(byte, b' '..=b'~') { byte.into() } else { '?' };
        self.as_ref().iter().map(shown).try_for_each(|letter| f.write_char(letter))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
