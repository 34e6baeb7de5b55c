//! Reading files from the disc.
