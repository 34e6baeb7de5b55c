//! Runs one job's future from the interrupt handler, and gives it the bus once a frame.

use core::future::{poll_fn, Future};
use core::task::Poll;

use clutch_core::card::{CardError, Command, Directory, Link, Memory, Protocol, Volume};
use clutch_core::socket::Socket;

use crate::serial::errands::{self, Client, Event, Wish};
use crate::system::interrupt;
use crate::system::loan::Loan;
use crate::system::shared::{masked, Masked, Shared};
use crate::system::statics::Static;
use crate::system::task::Task;

/// The sectors of 128 bytes that a job has moved. They include the directory, and reading back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The sectors that have been read.
    pub read: usize,
    /// The sectors that have been written.
    pub written: usize,
}

/// What a job that went well leaves behind.
#[allow(clippy::large_enum_variant, reason = "there is no heap, and only one of these")]
pub enum Outcome {
    Nothing,
    Directory(Directory),
    Bytes(Loan),
    /// A save's data, its version, and whether that is the game's own.
    #[cfg(feature = "save")]
    Save(Loan, u16, bool),
}

/// What the future waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    /// There is no future.
    Nothing,
    /// Its first poll.
    Start,
    Pause,
    Exchange,
}

struct Driver {
    socket: Socket,
    want: Want,
    command: Command,
    /// Whether this frame's sector is yet to be sent.
    may_send: bool,
    progress: Progress,
    /// Whether a `Job` is there to take the outcome.
    is_awaited: bool,
    outcome: Option<Result<Outcome, CardError>>,
    memories: Option<&'static mut [Memory; 8]>,
}

static DRIVER: Shared<Driver> = Shared::new(Driver {
    socket: Socket::OneA,
    want: Want::Nothing,
    command: Command::EMPTY,
    may_send: false,
    progress: Progress { read: 0, written: 0 },
    is_awaited: false,
    outcome: None,
    memories: None,
});
static TASK: Task<1024> = Task::new();

impl Driver {
    fn memory(&mut self) -> &mut Memory {
        static MEMORIES: Static<[Memory; 8]> = Static::new([Memory::NEW; 8]);
        let memories = self.memories.get_or_insert_with(|| MEMORIES.take().unwrap());
        &mut memories[self.socket as usize]
    }
}

/// A job's way to its card.
pub struct Session {
    pub volume: Volume<Protocol<Bus>>,
}

impl Session {
    /// Keeps what was learnt of the card, and leaves `outcome` for the game.
    pub fn end(&self, outcome: Result<Outcome, CardError>) {
        DRIVER.with(|driver| {
            *driver.memory() = *self.volume.memory();
            driver.outcome = Some(outcome).filter(|_| driver.is_awaited);
            driver.want = Want::Nothing;
        });
    }
}

pub struct Bus(());

impl Link for Bus {
    async fn exchange(&mut self, command: &mut Command) {
        DRIVER.with(|driver| (driver.want, driver.command) = (Want::Exchange, *command));
        next_poll().await;
        DRIVER.with(|driver| *command = driver.command);
    }

    async fn pause(&mut self) {
        DRIVER.with(|driver| driver.want = Want::Pause);
        next_poll().await;
    }
}

/// The future is polled only once it has what it wants, so the next poll ends any wait.
fn next_poll() -> impl Future<Output = ()> {
    let mut has_waited = false;
    poll_fn(move |_| match core::mem::replace(&mut has_waited, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
}

/// Makes sure that a job can start. One that the game has dropped is waited for.
pub fn make_way() -> Result<(), CardError> {
    if DRIVER.with(|driver| driver.is_awaited) {
        return Err(CardError::Busy);
    }
    wait();
    Ok(())
}

/// Starts the future that `work` makes, which must call [`Session::end`]. Way must have been made.
pub fn start<F: Future<Output = ()> + 'static>(socket: Socket, work: impl FnOnce(Session) -> F) {
    let memory = DRIVER.with(|driver| {
        (driver.socket, driver.progress) = (socket, Progress::default());
        *driver.memory()
    });
    let volume = Volume::new(Protocol::new(Bus(()), socket.slot()), memory);
    let future = work(Session { volume });
    masked(|masked| {
        TASK.start(masked, future);
        DRIVER.during(masked, |driver| {
            (driver.want, driver.may_send, driver.is_awaited) = (Want::Start, false, true);
        });
    });
    errands::join(Client::Card, on_interrupt);
}

/// The job's progress, and whether it has ended.
pub fn look() -> (Progress, bool) {
    interrupt::poll();
    DRIVER.with(|driver| (driver.progress, driver.want == Want::Nothing))
}

/// Waits for the job to end. That can take longer than any one wait may, but it keeps moving.
pub fn wait() {
    while let before @ (_, false) = look() {
        interrupt::wait_for(|| (look() != before).then_some(()));
    }
}

/// Takes the outcome if the job has ended, and otherwise lets it go on unwatched.
pub fn release() -> Option<Result<Outcome, CardError>> {
    DRIVER.with(|driver| {
        driver.is_awaited = false;
        driver.outcome.take()
    })
}

fn on_interrupt(masked: &Masked, event: Event, command: &mut Command) -> Wish {
    let want = || DRIVER.during(masked, |driver| driver.want);
    match event {
        Event::Frame if want() == Want::Nothing => return Wish::Leave,
        Event::Frame => {
            if want() == Want::Start {
                TASK.poll(masked);
            }
            let is_pausing = want() == Want::Pause;
            DRIVER.during(masked, |driver| driver.may_send = !is_pausing);
            if is_pausing {
                TASK.poll(masked);
            }
        }
        Event::Free(_) => {
            return DRIVER.during(masked, |driver| {
                if !core::mem::take(&mut driver.may_send) || driver.want != Want::Exchange {
                    return Wish::Nothing;
                }
                *command = driver.command;
                Wish::Send(driver.socket.port())
            })
        }
        Event::Replied(_) => {
            DRIVER.during(masked, |driver| {
                let Progress { read, written } = &mut driver.progress;
                *if driver.command.bytes[1] == b'W' { written } else { read } += 1;
                driver.command = *command;
            });
            TASK.poll(masked);
        }
    }
    Wish::Nothing
}
