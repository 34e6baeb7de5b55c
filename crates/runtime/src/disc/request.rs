//! One read: finding its file, and taking its bytes from the cache.

use clutch_core::iso::{Extent, Lookup, Search, SECTOR_BYTES};

use super::cache::Cache;
use super::DiscError;
use crate::hw::cpu::unroll;

/// How far a read has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The bytes that have been delivered.
    pub done: usize,
    /// The bytes in all, once the file has been found.
    pub total: Option<usize>,
}

impl Progress {
    /// From 0 to 100, which it reaches only with the last byte.
    pub fn percent(self) -> u32 {
        let Some(total) = self.total else { return 0 };
        if self.done >= total {
            return 100;
        }
        // A disc's largest file times 100 does not fit 32 bits.
        let shift = if total >> 24 == 0 { 0 } else { 8 };
        ((self.done >> shift) * 100 / (total >> shift)).min(99) as u32
    }
}

/// Which bytes of a file to read.
#[derive(Clone, Copy)]
pub enum Span {
    /// All of them. More than `capacity` is an error.
    Whole { capacity: usize },
    /// Up to `length` from `offset`.
    Part { offset: usize, length: usize },
}

#[derive(Clone, Copy)]
enum Stage {
    Finding(Search),
    /// The bytes `start..end` of `file`, of which `at` comes next.
    Reading {
        file: Extent,
        start: usize,
        at: usize,
        end: usize,
    },
}

pub struct Request {
    span: Span,
    stage: Stage,
    pub error: Option<DiscError>,
    /// Where the handler puts the bytes. Without it they wait in the cache to be taken.
    pub buffer: Option<&'static mut [u8]>,
    /// Whether the lid is known to have stayed closed, so that the cache is of this disc.
    pub is_lid_checked: bool,
}

impl Request {
    /// A read of `file`, or else of a file that is yet to be found.
    pub fn new(file: Option<Extent>, span: Span, buffer: Option<&'static mut [u8]>) -> Self {
        let stage = Stage::Finding(Search::new());
        let mut request = Self { span, stage, error: None, buffer, is_lid_checked: false };
        if let Some(file) = file {
            request.open(file);
        }
        request
    }

    fn open(&mut self, file: Extent) {
        let size = file.bytes as usize;
        let (start, length) = match self.span {
            Span::Whole { capacity } if size > capacity => {
                self.error = Some(DiscError::BufferTooSmall);
                (0, size)
            }
            Span::Whole { .. } => (0, size),
            Span::Part { offset, length } => (offset.min(size), length),
        };
        self.stage =
            Stage::Reading { file, start, at: start, end: start + length.min(size - start) };
    }

    pub fn file(&self) -> Option<Extent> {
        match self.stage {
            Stage::Finding(_) => None,
            Stage::Reading { file, .. } => Some(file),
        }
    }

    pub fn progress(&self) -> Progress {
        match self.stage {
            Stage::Finding(_) => Progress::default(),
            Stage::Reading { start, at, end, .. } => {
                Progress { done: at - start, total: Some(end - start) }
            }
        }
    }

    /// Whether it has ended, well or badly.
    pub fn is_done(&self) -> bool {
        self.error.is_some() || matches!(self.stage, Stage::Reading { at, end, .. } if at == end)
    }

    /// Goes as far as the cache allows, and leaves its window at what is needed next.
    pub fn advance(&mut self, cache: &mut Cache, path: &[u8]) {
        while let (Stage::Finding(search), None) = (&mut self.stage, self.error) {
            let (directory, number) = search.wanted();
            let Some(sector) = cache.directory(directory, number) else { return };
            match search.look_in(sector, path) {
                Ok(Lookup::Unfinished) => {}
                Ok(Lookup::Found(file)) => self.open(file),
                Ok(Lookup::Missing) => self.error = Some(DiscError::NotFound),
                Err(malformed) => self.error = Some(malformed.into()),
            }
        }
        // Two sectors at a time catch up with the drive, and keep no other device waiting long.
        let mut buffer = self.buffer.take();
        for _ in 0..2 {
            let done = self.progress().done;
            self.take(cache, buffer.as_deref_mut().map_or(&mut [], |buffer| &mut buffer[done..]));
        }
        self.buffer = buffer;
    }

    /// Copies from the next sector into `bytes` if that has come, and returns how many.
    pub fn take(&mut self, cache: &mut Cache, bytes: &mut [u8]) -> usize {
        let is_done = self.is_done();
        let (Stage::Reading { file, at, end, .. }, false) = (&mut self.stage, is_done) else {
            return 0;
        };
        let number = |at: usize| file.sector + (at / SECTOR_BYTES) as u32;
        let Some(sector) = cache.seek(*file, number(*at)) else { return 0 };
        let data = &sector[*at % SECTOR_BYTES..];
        let length = data.len().min(bytes.len()).min(*end - *at);
        copy(&data[..length], &mut bytes[..length]);
        *at += length;
        cache.seek(*file, number(*at));
        length
    }
}

/// Copies whole, aligned blocks in two thirds of the time that `memcpy` takes, which goes round its
/// loop for each word.
#[inline(never)]
fn copy(from: &[u8], to: &mut [u8]) {
    type Block = [u32; 16];
    match (bytemuck::try_cast_slice::<_, Block>(from), bytemuck::try_cast_slice_mut::<_, Block>(to))
    {
        (Ok(from), Ok(to)) => {
            for (from, to) in from.iter().zip(to) {
                unroll!(at < 16 => to[at] = from[at]);
            }
        }
        _ => to.copy_from_slice(from),
    }
}
