//! What the tests and benchmarks of several packages share. A console program gets only the
//! modules that need no `std`.

#![cfg_attr(target_os = "psx", no_std)]
#![allow(missing_docs, reason = "it is not a product, and most of it is plain records")]

#[cfg(not(target_os = "psx"))]
pub mod benchmark;
#[cfg(not(target_os = "psx"))]
pub mod card;
#[cfg(not(target_os = "psx"))]
pub mod disc;
pub mod effects;
#[cfg(not(target_os = "psx"))]
pub mod map;
pub mod model;
#[cfg(not(target_os = "psx"))]
pub mod photographs;
pub mod sound;
