//! The one drive and its queue, which every handle shares, and what keeps them going.

use super::cache::{Sectors, WINDOW};
use super::drive::Drive;
use super::error::DiscError;
use super::queue::{Paths, Queue};
use crate::hw::cdrom::Controller;
use crate::hw::irq;
use crate::system::blank;
use crate::system::interrupt::{self, Device, Dispatch};
use crate::system::shared::{Masked, Shared};
use crate::system::statics::uncleared;

/// The time between vertical blanks on NTSC. On PAL, time limits so last a fifth longer.
const BLANK_MILLISECONDS: u32 = 17;
/// A guest game may own every timer, so there time is counted in polls. One takes over 100 cycles.
const POLLS_PER_MILLISECOND: u32 = 320;

/// Music that shares the drive with the queue, most pressing first.
#[derive(Clone, Copy)]
pub enum Tenant {
    Track,
    Stream,
}

/// What a tenant has done with the drive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// Nothing, and it need not be asked again until it is added again.
    Left,
    /// Nothing this time.
    Passed,
    /// It has run the drive.
    Taken,
}

/// A tenant's state machine, which is given the milliseconds that have passed. Its name must end in
/// `on_interrupt`, as a device's does.
type Run = fn(&mut Drive<Controller>, &mut Queue, u32) -> Turn;

struct Driver {
    drive: Drive<Controller>,
    queue: Queue,
    tenants: [Option<Run>; 2],
    dispatch: Dispatch,
    polls: u32,
    /// The count of vertical blanks when time was last passed on.
    blanks: u32,
}

static DRIVER: Shared<Option<Driver>> = Shared::new(None);

impl Driver {
    #[cold]
    fn new() -> Self {
        DiscError::link_crash();
        let (Some(sectors), Some(paths)) = (uncleared!(Sectors), uncleared!(Paths)) else {
            unreachable!()
        };
        let (drive, queue) = (Drive::new(Controller::new()), Queue::new(sectors, paths));
        Self { drive, queue, tenants: [None; 2], dispatch: Dispatch::Guest, polls: 0, blanks: 0 }
    }

    #[inline(never)]
    fn run(&mut self, milliseconds: u32) {
        if milliseconds > 0 {
            self.queue.elapse(milliseconds);
        }
        for tenant in &mut self.tenants {
            match tenant.map(|run| run(&mut self.drive, &mut self.queue, milliseconds)) {
                Some(Turn::Taken) => return,
                Some(Turn::Left) => *tenant = None,
                _ => {}
            }
        }
        self.drive.run(&mut self.queue, milliseconds);
    }

    /// Runs a drive that the handler attends, which calls at vertical blanks only while there is work.
    #[inline(never)]
    fn attend(&mut self) {
        let before = core::mem::replace(&mut self.blanks, blank::count());
        self.run(blank::between(before, self.blanks).saturating_mul(BLANK_MILLISECONDS));
        let has_tenant = self.tenants.iter().any(Option::is_some);
        let is_busy = !self.drive.is_idle() || !self.queue.is_empty() || has_tenant;
        interrupt::set_sources(Device::Drive, irq::CDROM | if is_busy { irq::VBLANK } else { 0 });
    }

    /// Runs a guest's drive, which is Clutch's only while it has work.
    fn poll(&mut self) {
        self.drive.link.claim(false);
        self.polls = (self.polls + 1) % POLLS_PER_MILLISECOND;
        self.run((self.polls == 0).into());
        if self.drive.is_idle() {
            self.drive.link.release();
        }
    }
}

/// Lends the queue to `work`, which is told whether the time since the last call is known.
pub fn with_queue<R>(work: impl FnOnce(&mut Queue, bool) -> R) -> R {
    let dispatch = prepare();
    let result = with(|driver| work(&mut driver.queue, dispatch == Dispatch::Handler));
    keep_going();
    result
}

/// Has `run` called at each of the drive's interrupts and each vertical blank, until it leaves.
pub fn add_tenant(tenant: Tenant, run: Run) {
    assert!(prepare() != Dispatch::Guest, "music from the disc needs Clutch's Console");
    with(|driver| {
        driver.tenants[tenant as usize] = Some(run);
        driver.attend();
    });
}

/// In a guest game, lets the drive come to rest, since nothing will attend to it.
pub fn leave() {
    while with(|driver| driver.dispatch == Dispatch::Guest && !driver.drive.is_idle()) {
        keep_going();
    }
}

#[inline(always)]
fn with<R>(work: impl FnOnce(&mut Driver) -> R) -> R {
    DRIVER.with(|driver| work(driver.get_or_insert_with(Driver::new)))
}

/// A game can use the disc before it takes the console, so this is asked each time.
#[inline(never)]
fn prepare() -> Dispatch {
    let dispatch = interrupt::attach(Device::Drive, irq::CDROM, on_interrupt);
    with(|driver| {
        if driver.dispatch != dispatch {
            driver.dispatch = dispatch;
            driver.drive.link.claim(true);
            // The drive is attended from now on, so it can set out before the cache runs dry.
            driver.queue.low_water = WINDOW * 3 / 4;
        }
        // Blanks go uncounted while the drive rests.
        if dispatch != Dispatch::Guest && driver.blanks != blank::count() {
            driver.attend();
        }
    });
    interrupt::poll();
    dispatch
}

/// Acts on what the game has just asked for, and in a guest game on the drive's responses too.
#[inline(never)]
fn keep_going() {
    with(|driver| {
        if driver.dispatch != Dispatch::Guest {
            // The handler hears of everything but a new read.
            if driver.drive.is_idle() {
                driver.attend();
            }
            return;
        }
        driver.poll();
        // A game that polls too seldom would lose the same sector again, so this waits for it.
        while driver.drive.is_pressing() {
            driver.poll();
        }
    });
}

fn on_interrupt(masked: &Masked, _: u32) {
    DRIVER.during(masked, |driver| driver.as_mut().map(Driver::attend));
}
