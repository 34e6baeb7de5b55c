//! Work that a card does in the background.

use core::future::Future;

use clutch_core::card::{CardError, Directory};
use clutch_core::socket::Socket;

use super::driver::{self, Outcome, Progress, Session};
use super::file::{Migration, OldSave};
use crate::system::loan::Loan;

/// Makes a job's result of its outcome. Only loading a save uses the migration.
type Take<T> = fn(Outcome, Migration<T>) -> Result<T, CardError>;

/// Work that a card does in the background, and that gives a `T`.
///
/// There is one at a time for all cards: while this is kept, another ends in [`CardError::Busy`].
/// If it is dropped, the work goes on unwatched, and the next job waits for that as it starts.
///
/// ```no_run
/// use clutch::card::{CardError, Job};
/// use clutch::{Console, Rgb};
///
/// fn wait_for<T>(console: &mut Console, job: Job<T>) -> Result<T, CardError> {
///     while !job.is_done() {
///         console.frame().text((20, 20), Rgb::WHITE, "Do not remove the memory card");
///     }
///     job.finish()
/// }
/// ```
#[must_use = "only `finish` tells whether the job went well"]
pub struct Job<T> {
    /// How to get the result, or why the job never started.
    take: Result<Take<T>, CardError>,
    migration: Migration<T>,
}

impl<T> Job<T> {
    pub(super) fn new(take: Result<Take<T>, CardError>, migration: Migration<T>) -> Self {
        Self { take, migration }
    }

    pub(super) fn start<F: Future<Output = ()> + 'static>(
        socket: Socket,
        take: Take<T>,
        work: impl FnOnce(Session) -> F,
    ) -> Self {
        let started = driver::make_way().map(|()| driver::start(socket, work));
        Self::new(started.map(|()| take), OldSave::refuse)
    }

    pub(super) fn refused(error: CardError) -> Self {
        Self::new(Err(error), OldSave::refuse)
    }

    /// Whether it has ended, well or badly, so that [`Self::finish`] returns at once.
    pub fn is_done(&self) -> bool {
        self.take.is_err() || driver::look().1
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.take.map(|_| driver::look().0).unwrap_or_default()
    }

    /// Waits until it has ended, and gives its result.
    pub fn finish(mut self) -> Result<T, CardError> {
        let take = core::mem::replace(&mut self.take, Err(CardError::Busy))?;
        driver::wait();
        take(driver::release().expect("a job leaves an outcome")?, self.migration)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if self.take.is_ok() {
            driver::release();
        }
    }
}

impl Outcome {
    pub(super) fn nothing(self, _: Migration<()>) -> Result<(), CardError> {
        Ok(())
    }

    pub(super) fn directory(self, _: Migration<Directory>) -> Result<Directory, CardError> {
        let Self::Directory(directory) = self else { unreachable!() };
        Ok(directory)
    }

    pub(super) fn bytes(self, _: Migration<Loan>) -> Result<Loan, CardError> {
        let Self::Bytes(bytes) = self else { unreachable!() };
        Ok(bytes)
    }
}
