//! Palette effects, and the engine that animates them.
