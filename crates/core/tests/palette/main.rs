//! Effects against the colour rules and a floating-point reference, and the engine on a mock VRAM.

mod effects;
mod engine;
mod light;
mod making;
mod many;
mod mock;
mod reference;
mod tweens;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
