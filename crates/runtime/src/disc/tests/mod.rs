//! The queue and the state machine, on a simulated drive.

extern crate std;

mod faults;
mod music;
mod queueing;
mod simulated;

use std::boxed::Box;
use std::vec::Vec;

use bytemuck::Zeroable;
use simulated::{byte, Simulated, FILES};

use super::drive::Drive;
use super::queue::Queue;
use super::request::{Request, Span};
use super::DiscError;

const WHOLE: Span = Span::Whole { capacity: usize::MAX };

struct Rig {
    drive: Drive<Simulated>,
    queue: Queue,
}

impl Rig {
    fn new(simulated: Simulated) -> Self {
        let (sectors, paths) = (Box::new(Zeroable::zeroed()), Box::new(Zeroable::zeroed()));
        let mut queue = Queue::new(Box::leak(sectors), Box::leak(paths));
        queue.low_water = 12;
        Self { drive: Drive::new(simulated), queue }
    }

    fn run(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds {
            self.drive.link.elapse_millisecond();
            self.queue.elapse(1);
            self.drive.run(&mut self.queue, 1);
        }
    }

    fn start(&mut self, name: &str, span: Span, buffer: Option<&'static mut [u8]>) -> usize {
        let slot = self.queue.free_slot().unwrap();
        self.queue.add(slot, name.as_bytes(), Request::new(None, span, buffer), true);
        slot
    }

    fn start_read(&mut self, name: &str) -> usize {
        self.start(name, WHOLE, Some(std::vec![0; 130_000].leak()))
    }

    fn is_done(&self, slot: usize) -> bool {
        self.queue.get(slot).unwrap().is_done()
    }

    /// Sees a read or a stream through.
    fn finish(&mut self, slot: usize) -> Result<Vec<u8>, DiscError> {
        let (start, mut streamed, mut piece) = (self.drive.link.now, Vec::new(), [0; 700]);
        while !self.is_done(slot) {
            self.run(1);
            if self.queue.get(slot).unwrap().buffer.is_none() {
                let length = self.queue.take(slot, &mut piece);
                streamed.extend(&piece[..length]);
            }
            assert!(self.drive.link.now - start < 60_000, "the read never ends");
        }
        let request = self.queue.remove(slot).unwrap();
        let bytes = request.buffer.as_ref().map(|buffer| buffer[..request.progress().done].into());
        request.error.map_or(Ok(bytes.unwrap_or(streamed)), Err)
    }

    /// Reads a file, and checks what it gets and that the drive is left at rest.
    fn read(&mut self, name: &str) -> Result<(), DiscError> {
        let slot = self.start_read(name);
        let result = self.finish(slot).map(|bytes| assert!(bytes == self.contents(name)));
        self.run(200);
        assert_eq!(self.drive.link.reading, None);
        result
    }

    fn contents(&self, name: &str) -> Vec<u8> {
        let (_, sector, length) = FILES.into_iter().find(|file| file.0 == name).unwrap();
        (0..length).map(|at| byte(sector + self.drive.link.disc, at)).collect()
    }
}
