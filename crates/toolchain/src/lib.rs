//! Builds and checks PlayStation executables.
