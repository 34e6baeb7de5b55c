//! Turns a layout into sectors, a batch at a time, while a second thread writes the last batch.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use clutch_core::iso::{DESCRIPTOR_SECTOR, SECTOR_BYTES};

use crate::error::Error;
use crate::layout::{Layout, Source};
use crate::records::TERMINATOR;
use crate::sector::{self, Raw, Submode, DATA, RAW_BYTES};

/// Few enough that the batches stay in the processor's cache.
const BATCH_SECTORS: usize = 128;
const BATCHES: usize = 4;

/// How far the writing has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The bytes of the image that are encoded.
    pub done: u64,
    /// The bytes of the whole image.
    pub total: u64,
}

/// Writes the image to `file`, which errors call `path`. `licence` is the first sectors' data.
pub fn write(
    layout: &Layout,
    licence: &[u8],
    (mut file, path): (&File, &Path),
    progress: &mut dyn FnMut(Progress),
) -> Result<(), Error> {
    let (full, to_write) = mpsc::channel::<Vec<Raw>>();
    let (written, empty) = mpsc::channel();
    thread::scope(|scope| {
        let writer = scope.spawn(move || {
            for _ in 1..BATCHES {
                let _ = written.send(vec![[0; RAW_BYTES]; BATCH_SECTORS]);
            }
            for batch in to_write {
                file.write_all(batch.as_flattened())?;
                // The encoder stops listening once it is done.
                let _ = written.send(batch);
            }
            Ok(())
        });
        let encoder = Encoder {
            batch: vec![[0; RAW_BYTES]; BATCH_SECTORS],
            data: vec![0; BATCH_SECTORS * SECTOR_BYTES],
            next: 0,
            sectors: layout.sectors,
            full,
            empty,
            progress,
        };
        let encoded = encoder.encode(layout, licence, path);
        // A failed write stops the encoder too, so it is the cause.
        let written = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        written.map_err(Error::writing(path)).and(encoded)
    })
}

struct Encoder<'a> {
    batch: Vec<Raw>,
    data: Vec<u8>,
    next: u32,
    sectors: u32,
    full: Sender<Vec<Raw>>,
    empty: Receiver<Vec<Raw>>,
    progress: &'a mut dyn FnMut(Progress),
}

impl Encoder<'_> {
    fn encode(mut self, layout: &Layout, licence: &[u8], output: &Path) -> Result<(), Error> {
        let stopped = Error::writing(output);
        let system_area = licence.chain(io::repeat(0));
        self.unowned(system_area, DESCRIPTOR_SECTOR).map_err(&stopped)?;
        self.bytes(&layout.descriptor, Submode::EndOfRecord).map_err(&stopped)?;
        self.bytes(TERMINATOR, Submode::EndOfFile).map_err(&stopped)?;
        for source in &layout.sources {
            match source {
                Source::Bytes(bytes) => self.bytes(bytes, Submode::EndOfFile).map_err(&stopped)?,
                Source::File(path, bytes) => self.file(path, *bytes)?,
            }
        }
        self.unowned(io::repeat(0), self.sectors - self.next).map_err(stopped)
    }

    /// Sectors that belong to no file.
    fn unowned(&mut self, data: impl Read, sectors: u32) -> io::Result<()> {
        self.copy(data, sectors as usize * SECTOR_BYTES, Submode::Data)
    }

    fn bytes(&mut self, bytes: &[u8], last: Submode) -> io::Result<()> {
        self.copy(bytes, bytes.len(), last)
    }

    fn file(&mut self, path: &Path, bytes: u64) -> Result<(), Error> {
        let mut file = clutch_files::open(path).map_err(Error::reading(path))?;
        let copied = self.copy(&mut file, bytes as usize, Submode::EndOfFile);
        match copied.and_then(|()| file.read(&mut [0])) {
            Ok(0) => Ok(()),
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                Err(Error::Read(path.to_owned(), error))
            }
            _ => Err(Error::unfit(path, "its size changed while the disc was written; try again")),
        }
    }

    /// Encodes `bytes` from `source`, in one sector at least, and marks the final one as `last`.
    fn copy(&mut self, mut source: impl Read, mut bytes: usize, last: Submode) -> io::Result<()> {
        loop {
            let first = self.next as usize % BATCH_SECTORS;
            let length = bytes.min((BATCH_SECTORS - first) * SECTOR_BYTES);
            let count = length.div_ceil(SECTOR_BYTES).max(1);
            source.read_exact(&mut self.data[..length])?;
            self.data[length..count * SECTOR_BYTES].fill(0);
            let slots = &mut self.batch[first..][..count];
            for (raw, data) in slots.iter_mut().zip(self.data.chunks_exact(SECTOR_BYTES)) {
                bytes = bytes.saturating_sub(SECTOR_BYTES);
                raw[DATA].copy_from_slice(data);
                sector::seal(raw, self.next, if bytes == 0 { last } else { Submode::Data });
                self.next += 1;
            }
            if first + count == BATCH_SECTORS || self.next == self.sectors {
                self.hand_over(first + count)?;
            }
            if bytes == 0 {
                return Ok(());
            }
        }
    }

    fn hand_over(&mut self, sectors: usize) -> io::Result<()> {
        let spare = self.empty.recv().map_err(|_| ErrorKind::BrokenPipe)?;
        let mut batch = std::mem::replace(&mut self.batch, spare);
        batch.truncate(sectors);
        self.full.send(batch).map_err(|_| ErrorKind::BrokenPipe)?;
        let bytes = |sectors: u32| u64::from(sectors) * RAW_BYTES as u64;
        (self.progress)(Progress { done: bytes(self.next), total: bytes(self.sectors) });
        Ok(())
    }
}
