//! Sets of palettes, so that a frame's work does not grow with those that are idle.

/// A set of numbers below 256.
#[derive(Clone, Copy)]
pub struct Set {
    /// A bit for each word that may hold something.
    used: u32,
    words: [u32; 8],
}

impl Set {
    pub const EMPTY: Self = Self { used: 0, words: [0; 8] };

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.words[member / 32 % 8] |= 1 << (member % 32);
        self.used |= 1 << (member / 32 % 8);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.words[member / 32 % 8] &= !(1 << (member % 32));
    }

    /// This may be false after a [`Self::remove`], until the next [`Self::retain`].
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Calls `keep` with each member, lowest first, and removes those for which it is false.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let (mut used, mut word) = (core::mem::take(&mut self.used), 0);
        while used != 0 {
            let (mut bits, mut member) = (core::mem::take(&mut self.words[word % 8]), 32 * word);
            while bits != 0 {
                let passed = if bits & 0xF == 0 { 4 } else { 1 };
                if bits & 1 != 0 && keep(member) {
                    self.insert(member);
                }
                (bits, member) = (bits >> passed, member + passed);
            }
            (used, word) = (used >> 1, word + 1);
        }
    }
}
