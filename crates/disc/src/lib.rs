//! Writes PlayStation BIN/CUE disc images.
