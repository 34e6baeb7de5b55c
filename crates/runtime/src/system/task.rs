//! A home for one future, which the interrupt handler polls. It takes the place of a heap.

use core::cell::{Cell, UnsafeCell};
use core::future::Future;
use core::mem::MaybeUninit;
use core::pin::Pin;
use core::task::{Context, Waker};

use super::shared::Masked;

/// Room for a future of up to `WORDS` words.
pub struct Task<const WORDS: usize> {
    future: UnsafeCell<MaybeUninit<Room<WORDS>>>,
    is_running: Cell<bool>,
    /// Polls the future. It is taken out meanwhile, which rules out a second poll inside the first.
    poll: Cell<Option<Poll>>,
}

type Poll = unsafe fn(*mut ()) -> bool;

#[repr(align(8))]
struct Room<const WORDS: usize>(#[allow(dead_code)] [usize; WORDS]);

// SAFETY: the console has one thread, and every method asks for proof that it cannot be interrupted.
unsafe impl<const WORDS: usize> Sync for Task<WORDS> {}

impl<const WORDS: usize> Task<WORDS> {
    pub const fn new() -> Self {
        let future = UnsafeCell::new(MaybeUninit::uninit());
        Self { future, is_running: Cell::new(false), poll: Cell::new(None) }
    }

    /// Takes `future` in, without polling it. The last one must have ended.
    pub fn start<F: Future<Output = ()> + 'static>(&'static self, _: &Masked, future: F) {
        const { assert!(size_of::<F>() <= size_of::<Room<WORDS>>() && align_of::<F>() <= 8) };
        assert!(!self.is_running.replace(true));
        // SAFETY: the room is empty, and is large enough and aligned.
        unsafe { self.future.get().cast::<F>().write(future) };
        self.poll.set(Some(poll_on_interrupt::<F>));
    }

    /// Runs the future until it next waits or ends.
    pub fn poll(&'static self, _: &Masked) {
        let Some(poll) = self.poll.take() else { return };
        // SAFETY: `start` chose this function for the future that it put there.
        match unsafe { poll(self.future.get().cast()) } {
            true => self.is_running.set(false),
            false => self.poll.set(Some(poll)),
        }
    }
}

/// Says whether the future has ended, and if so drops it.
///
/// # Safety
///
/// `room` must hold an `F` that nothing else uses, and that never moves.
unsafe fn poll_on_interrupt<F: Future<Output = ()>>(room: *mut ()) -> bool {
    // SAFETY: passed on from the caller.
    let future = unsafe { Pin::new_unchecked(&mut *room.cast::<F>()) };
    let has_ended = future.poll(&mut Context::from_waker(Waker::noop())).is_ready();
    if has_ended {
        // SAFETY: it is not used again.
        unsafe { room.cast::<F>().drop_in_place() };
    }
    has_ended
}
