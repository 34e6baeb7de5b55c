//! Runs, drives and reads PlayStation emulators.
