//! The built-in font.
