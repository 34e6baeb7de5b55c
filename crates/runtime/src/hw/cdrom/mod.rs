//! The CD-ROM controller.
