//! Shared support for the tests that run on the emulator.
