//! Whole tournaments among entrants who stay away, quit, come late and tie, on a server that
//! crashes. `SIMULATION_SEED` picks other runs.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tilerace_core::wire::{Outcome, TournamentPhase};
use tilerace_tournament::{Finish, Presence, Report};

use crate::world::*;

const MAX_TURNS: usize = 5000;

fn any_finish(rng: &mut StdRng) -> Finish {
    match rng.random_range(0..12) {
        0 => quit(Outcome::Resigned),
        1 => quit(Outcome::Abandoned),
        2 => unsolved(rng.random_range(0..3)),
        // So few times that many tie.
        _ => solved(rng.random_range(1..8) * 1000),
    }
}

/// Returns the numbers of crashes and of races.
fn simulate(seed: u64, settings: &Value, field: usize, turn_ms: u64) -> (usize, usize) {
    let mut rng = StdRng::seed_from_u64(seed);
    let latecomers = if field > 4 { field / 10 } else { 0 };
    let mut world = World::seeded(seed, settings.clone(), field - latecomers);
    world.start().unwrap();
    let (mut crashes, mut turns) = (0, 0);
    while world.tournament.phase() == TournamentPhase::Running {
        turns += 1;
        assert!(turns < MAX_TURNS, "it does not end");
        for _ in 0..field.div_ceil(20) {
            let player = rng.random_range(0..world.players.len());
            match rng.random_range(0..24) {
                0 | 1 => world.set(player, Presence::Absent),
                2 => world.set(player, Presence::Busy),
                3 if rng.random_ratio(1, 4) => world.tournament.withdraw(world.players[player]),
                4..=10 => world.enter_again(player).unwrap(),
                // They are in once a turn has stored that.
                11..=14 if world.players.len() < field && world.arrive().is_ok() => world.turn(0),
                _ => {}
            }
        }
        for room in world.racing_rooms() {
            if rng.random_ratio(2, 3) {
                world.end_race(room, |_| any_finish(&mut rng));
            }
        }
        if rng.random_ratio(1, 25) {
            crashes += 1;
            let before = std::mem::take(&mut world.present);
            world.crash(rng.random_range(0..8000));
            // Rooms that are over may have closed by the time that it is back.
            world.rooms.retain(|_, room| !matches!(room.report, Report::Over(_)) || rng.random());
            world.turn(100);
            world.present = before;
        }
        world.turn(turn_ms);
        let mut seated = HashSet::new();
        let racing =
            world.racing_rooms().into_iter().flat_map(|room| world.rooms[&room].seated.clone());
        racing.for_each(|player| assert!(seated.insert(player), "someone is in two races"));
        world.rooms.retain(|_, room| !matches!(room.report, Report::Over(_)) || rng.random());
    }
    world.settle();
    audit(&world);
    (crashes, world.races.len())
}

fn audit(world: &World) {
    let view = world.view();
    assert_eq!(view["phase"], "over");
    assert!(world.racing().is_empty() && world.tournament.rooms().is_empty());

    let standings = view["standings"].as_array().unwrap();
    let ids: HashSet<_> =
        standings.iter().map(|row| row["player"]["id"].as_str().unwrap()).collect();
    assert_eq!((standings.len(), ids.len()), (world.players.len(), world.players.len()));
    for (index, row) in standings.iter().enumerate() {
        let is_shared = index > 0 && row["place"] == standings[index - 1]["place"];
        assert!(is_shared || row["place"] == index + 1, "{}", world.table());
    }
    if view["bracket"].is_object() {
        assert_ne!(standings[1]["place"], 1, "a knockout has one champion");
    }

    let stored = |(_, state): &(_, String)| serde_json::from_str::<Value>(state).unwrap();
    let matches: Vec<Value> = world.rows.matches.iter().map(stored).collect();
    let races = matches.iter().flat_map(|one| one["races"].as_array().unwrap());
    let mut counted = HashSet::new();
    for race in races {
        let id = race["id"].as_str().unwrap().parse().unwrap();
        assert!(counted.insert(id), "a race counts twice");
        assert_eq!(race["runs"].as_array().unwrap().len(), world.races[&id].len());
    }
    let lost: Vec<_> = world.races.keys().filter(|race| !counted.contains(race)).collect();
    assert_eq!(lost, [] as [&tilerace_core::RaceId; 0]);
}

fn at_every_size(settings: Value, turn_ms: u64) {
    let first = std::env::var("SIMULATION_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut crashes, mut races) = (0, 0);
    for field in (2..=70).chain([1000]) {
        println!("seed {first}, with {field} entrants");
        let (crashed, raced) = simulate(first * 10_000 + field as u64, &settings, field, turn_ms);
        (crashes, races) = (crashes + crashed, races + raced);
    }
    println!("{crashes} crashes and {races} races");
    assert!(crashes > 20 && races > 400);
}

#[test]
fn heats() {
    at_every_size(json!({"format": "heats", "rounds": 3, "break_ms": 3000}), 3000);
}

#[test]
fn knockouts() {
    at_every_size(json!({"format": "knockout", "break_ms": 0}), 9000);
}

#[test]
fn knockouts_with_qualifying_heats() {
    at_every_size(json!({"format": "knockout", "qualifying_rounds": 1, "first_to": 1}), 9000);
}

#[test]
fn arenas() {
    at_every_size(json!({"format": "arena", "duration_ms": 40_000, "break_ms": 1000}), 1000);
}
