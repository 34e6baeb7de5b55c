//! TMD models and TOD animations.
