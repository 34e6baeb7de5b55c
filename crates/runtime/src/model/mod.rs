//! Models on the console.
