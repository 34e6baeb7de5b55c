//! A card at the end of the serial bus, with the habits and faults that Mednafen's lacks.

/// The CPU cycles in an NTSC frame.
pub const FRAME_CYCLES: u64 = 566_117;

#[derive(Clone)]
pub struct Simulated {
    pub image: Vec<u8>,
    /// Whether it has been put in since it was last written to.
    pub is_new: bool,
    /// The cycles from the end of a byte until it asks for the next.
    pub ack_cycles: u64,
    /// The further cycles that it takes after the seventh byte of a read.
    pub stall_cycles: u64,
    /// Selected again within this many cycles, it sends the sector that it last had.
    pub recovery_cycles: u64,
    /// Whether it asks for more after the last byte of a read, as clones do.
    pub runs_on: bool,
    /// Sectors that it claims to write, but leaves as they are.
    pub worn: Vec<usize>,
    /// Sectors that it refuses to write.
    pub refused: Vec<usize>,
    /// Every command with a multiple of this number has a bit of its data flipped on the wire.
    pub noise_period: usize,
    /// The commands that it has been selected for.
    pub commands: usize,
    heard: Vec<u8>,
    buffer: [u8; 128],
    is_stale: bool,
    ended_at: Option<u64>,
}

impl Simulated {
    /// A card with the timing that psx-spx gives for Sony's.
    pub fn sony(image: Vec<u8>) -> Self {
        Self {
            image,
            is_new: true,
            ack_cycles: 410,
            stall_cycles: 31_000,
            recovery_cycles: 0,
            runs_on: false,
            worn: Vec::new(),
            refused: Vec::new(),
            noise_period: usize::MAX,
            commands: 0,
            heard: Vec::new(),
            buffer: [0; 128],
            is_stale: false,
            ended_at: None,
        }
    }

    /// A clone that takes over a frame for a sector, stalls for 6 ms, and needs 16 ms to recover.
    pub fn slow_clone(image: Vec<u8>) -> Self {
        let (ack_cycles, stall_cycles, recovery_cycles) = (4000, 200_000, 542_000);
        Self { ack_cycles, stall_cycles, recovery_cycles, runs_on: true, ..Self::sony(image) }
    }

    pub fn select(&mut self, now: u64) {
        self.is_stale = self.ended_at.is_some_and(|end| now.abs_diff(end) < self.recovery_cycles);
        self.commands += 1;
        self.heard.clear();
    }

    pub fn deselect(&mut self, now: u64) {
        self.ended_at = Some(now);
    }

    /// Swaps a byte. Returns its own, and the cycles until it asks for another, if it does.
    pub fn swap(&mut self, byte: u8) -> (u8, Option<u64>) {
        let at = self.heard.len();
        let noise = u8::from(at == 50 && self.commands % self.noise_period == 0);
        self.heard.push(byte ^ noise);
        let more = Some(self.ack_cycles);
        if self.heard[0] != 0x81 {
            return (0xFF, None);
        }
        if at < 6 {
            return ([0xFF, u8::from(self.is_new) << 3, 0x5A, 0x5D, 0, 0][at], more);
        }
        let (high, low) = (self.heard[4], self.heard[5]);
        let number = usize::from(high) << 8 | usize::from(low);
        let sum = |data: &[u8]| data.iter().fold(high ^ low, |sum, byte| sum ^ byte);
        match (self.heard[1], at) {
            (b'R', 6) => {
                if !self.is_stale {
                    self.buffer.copy_from_slice(&self.image[number * 128..][..128]);
                }
                (0x5C, Some(self.ack_cycles + self.stall_cycles))
            }
            (b'R', 7..10) => ([0x5D, high, low][at - 7], more),
            (b'R', 10..138) => (self.buffer[at - 10] ^ noise, more),
            (b'R', 138) => (sum(&self.buffer), more),
            (b'R', 139) => (b'G', more.filter(|_| self.runs_on)),
            (b'W', 6..135) => (self.heard[at - 1], more),
            (b'W', 135..137) => ([0x5C, 0x5D][at - 135], more),
            (b'W', 137) if sum(&self.heard[6..135]) != 0 => (b'N', None),
            (b'W', 137) if self.refused.contains(&number) => (0xFF, None),
            (b'W', 137) => {
                self.is_new = false;
                self.buffer.copy_from_slice(&self.heard[6..134]);
                if !self.worn.contains(&number) {
                    self.image[number * 128..][..128].copy_from_slice(&self.buffer);
                }
                (b'G', None)
            }
            _ => (0xFF, None),
        }
    }
}
