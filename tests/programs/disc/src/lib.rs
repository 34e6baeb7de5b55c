//! What the disc test programs share.

#![no_std]

use core::fmt::Debug;

/// Carries a hash on over `bytes`.
pub fn hash(start: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(start, |sum, &byte| sum.wrapping_mul(33) ^ u32::from(byte))
}

/// Prints the length and hash of what was read, or the error.
pub fn report(what: &str, result: Result<impl AsRef<[u8]>, impl Debug>) {
    match result.as_ref().map(AsRef::as_ref) {
        Ok(bytes) => clutch::println!("read {what}: {} {}", bytes.len(), hash(0, bytes)),
        Err(error) => clutch::println!("read {what}: {error:?}"),
    }
}
