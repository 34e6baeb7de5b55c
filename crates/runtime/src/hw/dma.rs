//! DMA to and from the GPU and sound RAM, from the CD drive, and the channel that clears ordering tables.

use super::cpu::barrier;
use super::register::Register;

struct Channel {
    address: Register<u32>,
    blocks: Register<u32>,
    control: Register<u32>,
}

impl Channel {
    const fn number(number: u16) -> Self {
        let base = 0x1080 + 16 * number;
        // SAFETY: these are the channel's registers, and only `start`, which is unsafe, starts it.
        unsafe {
            Self {
                address: Register::port(base),
                blocks: Register::port(base + 4),
                control: Register::port(base + 8),
            }
        }
    }

    /// # Safety
    ///
    /// The memory that the transfer covers must be in main RAM, and left to it until it ends.
    #[inline(always)]
    unsafe fn start(&self, address: *const u32, blocks: u32, control: u32) {
        barrier();
        self.address.write(address.expose_provenance() as u32);
        self.blocks.write(blocks);
        self.control.write(control);
    }

    #[inline(always)]
    fn wait(&self) {
        self.control.wait_unordered(BUSY, 0);
        barrier();
    }
}

const GPU: Channel = Channel::number(2);
const CDROM: Channel = Channel::number(3);
const SPU: Channel = Channel::number(4);
const TABLE: Channel = Channel::number(6);
// SAFETY: enabling a channel starts nothing.
const ENABLES: Register<u32> = unsafe { Register::port(0x10F0) };

const BUSY: u32 = 1 << 24;

/// Enables the GPU's two channels, and leaves the others as they are.
#[inline]
pub fn enable() {
    ENABLES.write(ENABLES.read_unordered() | 1 << 11 | 1 << 27);
}

#[inline]
pub fn enable_cdrom() {
    ENABLES.write(ENABLES.read_unordered() | 1 << 15);
}

/// Fills `words`, of which there are 1 to 65,535, from the CD controller's buffer, and waits.
#[inline]
pub fn receive_from_cdrom(words: &mut [u32]) {
    // SAFETY: the words are lent until the wait ends. A game has no way to put them in the scratchpad.
    unsafe { CDROM.start(words.as_mut_ptr(), 1 << 16 | words.len() as u32, 0x1100_0000) };
    CDROM.wait();
}

#[inline]
pub fn enable_spu() {
    ENABLES.write(ENABLES.read_unordered() | 1 << 19);
}

/// Sends 1 to 65,535 blocks of 32 `cells` to the sound processor, and waits.
#[inline]
pub fn send_to_spu(cells: &[u16]) {
    assert!(cells.len() >= 32 && cells.as_ptr().addr() % 4 == 0);
    // SAFETY: the cells are lent until the wait ends, and the count of blocks is rounded down.
    unsafe { SPU.start(cells.as_ptr().cast(), (cells.len() as u32 / 32) << 16 | 16, 0x0100_0201) };
    SPU.wait();
}

/// Fills 1 to 65,535 blocks of 16 `words` from the sound processor, and waits.
#[inline]
pub fn receive_from_spu(words: &mut [u32]) {
    assert!((1..=0xFFFF).contains(&(words.len() / 16)));
    // SAFETY: as for `send_to_spu`.
    unsafe { SPU.start(words.as_mut_ptr(), (words.len() as u32 / 16) << 16 | 16, 0x0100_0200) };
    SPU.wait();
}

/// Stops whatever a loader, or a game that has crashed, left running.
#[inline]
pub fn stop() {
    GPU.control.write(0x0401);
    TABLE.control.write(0);
}

#[inline(always)]
pub fn gpu_is_busy() -> bool {
    GPU.control.read_unordered() & BUSY != 0
}

#[inline(always)]
pub fn wait_gpu() {
    GPU.wait();
}

/// DMA moves a multiple of this many words to or from the GPU: one 16-entry CLUT.
pub const STEP_WORDS: usize = 8;

/// The block register for `words`, a multiple of [`STEP_WORDS`]. Blocks must divide the total, and
/// early consoles lose data if one is larger than the GPU's FIFO, which holds two steps.
#[inline(always)]
fn blocks_of(words: usize) -> u32 {
    let blocks = |size: usize| ((words / size) << 16 | size) as u32;
    match words % (2 * STEP_WORDS) {
        0 => blocks(2 * STEP_WORDS),
        _ => blocks(STEP_WORDS),
    }
}

/// Sends `words` to the GPU, and waits.
///
/// # Safety
///
/// `first` must point to that many words of main RAM: a multiple of [`STEP_WORDS`], not zero and
/// at most all of VRAM. The channel must be idle.
#[inline(always)]
pub unsafe fn send(first: *const u32, words: usize) {
    // SAFETY: the caller vouches for the memory, and the wait ends the loan.
    unsafe { start_sending(first, words) };
    GPU.wait();
}

/// As [`send`], but returns at once.
///
/// # Safety
///
/// As for [`send`], and the words must stay as they are until the channel is idle.
#[inline(always)]
pub unsafe fn start_sending(first: *const u32, words: usize) {
    // SAFETY: passed on to the caller.
    unsafe { GPU.start(first, blocks_of(words), 0x0100_0201) };
}

/// Receives `words` from the GPU, and waits.
///
/// # Safety
///
/// As for [`send`], and the words must be the caller's to write.
#[inline(always)]
pub unsafe fn receive(first: *mut u32, words: usize) {
    // SAFETY: the caller vouches for the memory, and the wait ends the loan.
    unsafe { GPU.start(first, blocks_of(words), 0x0100_0200) };
    GPU.wait();
}

/// Starts sending a chain of packets, and returns at once.
///
/// # Safety
///
/// The chain must end, and stay as it is until the channel is idle, as it must be now.
#[inline(always)]
pub unsafe fn send_chain(first: *const u32) {
    // SAFETY: passed on to the caller.
    unsafe { GPU.start(first, 0, 0x0100_0401) };
}

/// Links each of `len` (1 to 65,535) words to the one before, and ends the chain at the first.
///
/// # Safety
///
/// The words must be in main RAM, and the caller's to write.
#[inline]
pub unsafe fn link_backwards(first: *mut u32, len: usize) {
    // SAFETY: the caller vouches for the memory, and the wait ends the loan.
    unsafe { TABLE.start(first.add(len - 1), len as u32, 0x1100_0002) };
    TABLE.wait();
}
