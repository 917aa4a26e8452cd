//! The real lobby, rooms and journal, among thousands of unruly players on a bad network, with a
//! store that stalls and a server that crashes. A seed decides everything.
//!
//! `SIMULATION_SEEDS=7` replays one seed, and `SIMULATION_SEEDS=1-100` runs a range.

mod attempt;
mod audit;
mod directory;
mod network;
mod record;
mod screen;
mod server;
mod store;
mod tab;
mod world;

use std::ops::RangeInclusive;

use audit::Tally;
use world::World;

/// By the seed, in turn. A small crowd waits longer in the queues.
const PLAYERS: [usize; 3] = [3000, 40, 400];
const QUICK_SEEDS: &str = "1-2";

/// A run that lacks one of these has stopped testing something.
const MUST_HAPPEN: [&str; 15] = [
    "Solved",
    "Walkover",
    "Timeout",
    "Resigned",
    "Abandoned",
    "rated",
    "interrupted",
    "told before it was saved",
    "requeued",
    "replaced",
    "removed",
    "room_full",
    "views compared",
    "spectators' views compared",
    "move counts compared",
];

fn seeds() -> RangeInclusive<u64> {
    let text = std::env::var("SIMULATION_SEEDS").unwrap_or_else(|_| QUICK_SEEDS.into());
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let read = |seed: &str| seed.parse().expect("SIMULATION_SEEDS is written like 7 or 1-100");
    read(first)..=read(last)
}

#[test]
fn every_race_ends_once_and_everyone_sees_the_same() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let players = PLAYERS[seed as usize % PLAYERS.len()];
        let Ok(run) = std::panic::catch_unwind(|| World::new(seed, players).run()) else {
            panic!("The simulation failed. Replay it with SIMULATION_SEEDS={seed}.");
        };
        run.into_iter().for_each(|(what, count)| *tally.entry(what).or_default() += count);
    }
    println!("{tally:#?}");
    let replays_one_seed = seeds().count() == 1;
    for what in MUST_HAPPEN {
        assert!(replays_one_seed || tally.contains_key(what), "this never happened: {what}");
    }
}

#[test]
fn a_seed_replays_exactly() {
    let run = |seed| World::new(seed, 20).run();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
