//! The handles of reads in the background.

use clutch_core::iso::Extent;

use super::driver::{self, with_queue};
use super::queue::{Queue, BLOCKING};
use super::request::{Progress, Request, Span};
use super::DiscError;

/// A place in the queue. Dropping it cancels its read.
pub(super) struct Ticket(Option<usize>);

impl Ticket {
    /// Queues a read for a call that will not return until the ticket is dropped.
    pub fn blocking(path: &[u8], file: Option<Extent>, span: Span) -> Self {
        let request = Request::new(file, span, None);
        with_queue(|queue, time_is_known| queue.add(BLOCKING, path, request, time_is_known));
        Self(Some(BLOCKING))
    }

    /// Queues `request`, or hands it back if the queue is full.
    fn background(path: &[u8], request: Request) -> (Self, Option<Request>) {
        let (slot, refused) = with_queue(|queue, time_is_known| match queue.free_slot() {
            Some(slot) => {
                queue.add(slot, path, request, time_is_known);
                (Some(slot), None)
            }
            None => (None, Some(request)),
        });
        if refused.is_some() {
            DiscError::TooManyReads.at(path);
        }
        (Self(slot), refused)
    }

    /// Asks the read a question, unless it has failed.
    pub fn ask<R>(&self, question: impl FnOnce(&Request) -> R) -> Result<R, DiscError> {
        let slot = self.0.ok_or(DiscError::TooManyReads)?;
        with_queue(|queue, _| unless_failed(queue, slot).map(question))
    }

    fn status(&self) -> (Progress, bool) {
        let status = |request: &Request| (request.progress(), request.is_done());
        let status = self.0.and_then(|slot| with_queue(|queue, _| queue.get(slot).map(status)));
        status.unwrap_or((Progress::default(), true))
    }

    /// Copies up to a sector, and says whether that was the end.
    #[inline(never)]
    fn take(&self, bytes: &mut [u8]) -> Result<(usize, bool), DiscError> {
        let slot = self.0.ok_or(DiscError::TooManyReads)?;
        with_queue(|queue, _| {
            let length = queue.take(slot, bytes);
            unless_failed(queue, slot).map(|request| (length, request.is_done()))
        })
    }

    /// Waits until `bytes` is full or the read is done, and returns how many were filled.
    pub fn fill(&self, bytes: &mut [u8]) -> Result<usize, DiscError> {
        let mut filled = 0;
        loop {
            let (length, is_done) = self.take(&mut bytes[filled..])?;
            filled += length;
            if is_done || filled == bytes.len() {
                return Ok(filled);
            }
        }
    }

    /// Waits until the read is done.
    pub fn wait(&self) -> Result<(), DiscError> {
        while !self.ask(Request::is_done)? {}
        Ok(())
    }

    fn remove(&mut self) -> Option<Request> {
        let slot = self.0.take()?;
        let (request, was_last) = with_queue(|queue, _| (queue.remove(slot), queue.is_empty()));
        if was_last {
            driver::leave();
        }
        request
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.remove();
    }
}

fn unless_failed(queue: &Queue, slot: usize) -> Result<&Request, DiscError> {
    let request = queue.get(slot).ok_or(DiscError::TooManyReads)?;
    request.error.map_or(Ok(request), |error| Err(error.at(queue.path(slot))))
}

/// A read into a buffer, which goes on while the game does. Dropping it cancels it, and loses the
/// buffer; [`Self::cancel`] gives that back.
#[must_use = "dropping a read cancels it"]
pub struct Read {
    ticket: Ticket,
    /// The buffer, while the queue does not have it.
    buffer: &'static mut [u8],
    /// How it ended, once it has left the queue.
    end: Option<(Progress, Result<(), DiscError>)>,
}

impl Read {
    pub(super) fn start(
        path: &[u8],
        file: Option<Extent>,
        span: Span,
        buffer: &'static mut [u8],
    ) -> Self {
        let (ticket, refused) = Ticket::background(path, Request::new(file, span, Some(buffer)));
        let buffer = refused.and_then(|request| request.buffer).unwrap_or_default();
        Self { ticket, buffer, end: None }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.end.map_or_else(|| self.ticket.status().0, |(progress, _)| progress)
    }

    /// Whether it has ended, well or badly, so that [`Self::finish`] will not wait.
    pub fn is_done(&self) -> bool {
        self.ticket.status().1
    }

    /// Waits for the end, and returns the part of the buffer that was filled.
    pub fn finish(&mut self) -> Result<&mut [u8], DiscError> {
        let (progress, result) = self.end.unwrap_or_else(|| {
            let result = self.ticket.wait();
            (self.progress(), result)
        });
        self.end = Some((progress, result));
        self.leave_queue();
        result.map(|()| &mut self.buffer[..progress.done])
    }

    /// Stops it if it is still going, and gives the whole buffer back for another use.
    pub fn cancel(mut self) -> &'static mut [u8] {
        self.leave_queue();
        self.buffer
    }

    fn leave_queue(&mut self) {
        if let Some(buffer) = self.ticket.remove().and_then(|request| request.buffer) {
            self.buffer = buffer;
        }
    }
}

/// A file that arrives in the background and is taken piece by piece, so that no buffer need hold
/// it all. Dropping it cancels it.
///
/// The drive keeps up to 32 KiB ahead, which is a tenth of a second. A stream that is emptied
/// every frame takes one seek. One that is left alone lets other reads go first.
#[must_use = "dropping a stream cancels it"]
pub struct Stream(Ticket);

impl Stream {
    pub(super) fn start(path: &[u8]) -> Self {
        let request = Request::new(None, Span::Whole { capacity: usize::MAX }, None);
        Self(Ticket::background(path, request).0)
    }

    /// Fills the start of `bytes` with what has arrived, and returns how much that is. It never
    /// waits, so 0 does not mean the end: [`Self::is_done`] does.
    pub fn read(&mut self, bytes: &mut [u8]) -> Result<usize, DiscError> {
        let mut filled = 0;
        loop {
            let (length, _) = self.0.take(&mut bytes[filled..])?;
            filled += length;
            if length == 0 || filled == bytes.len() {
                return Ok(filled);
            }
        }
    }

    /// Waits until `bytes` is full or the file ends, and returns how many were filled.
    pub fn read_exact(&mut self, bytes: &mut [u8]) -> Result<usize, DiscError> {
        self.0.fill(bytes)
    }

    /// How much has been taken.
    pub fn progress(&self) -> Progress {
        self.0.status().0
    }

    /// Whether the last byte has been taken. After a failure it is not, and `read` gives the error.
    pub fn is_done(&self) -> bool {
        self.0.ask(Request::is_done).unwrap_or(false)
    }
}
