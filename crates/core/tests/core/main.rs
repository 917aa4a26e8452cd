//! The rules, tested through the crate's public face. A whole race takes microseconds.

mod absence;
mod board_files;
mod boards;
mod corrections;
mod dealing;
mod end_race;
mod fair_play;
mod finishing;
mod fixtures;
mod host_only;
mod interruptions;
mod kinds;
mod later_versions;
mod listing;
mod moving;
mod names;
mod pairing;
mod random_play;
mod ratings;
mod records;
mod restoring;
mod saving;
mod sealing;
mod seating;
mod series;
mod table;

use proptest::test_runner::{Config, RngSeed};

/// Every run tries the same cases, unless PROPTEST_RNG_SEED asks for others.
fn seeded(cases: u32) -> Config {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(15), ..config },
        _ => config,
    }
}
