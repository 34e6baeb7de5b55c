//! Finding files on an ISO 9660 disc.
