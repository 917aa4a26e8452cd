use tilerace_core::wire::Outcome;
use tilerace_tournament::Presence;

use crate::world::*;

fn arena(break_ms: u64, entrants: usize) -> World {
    World::started(
        json!({"format": "arena", "break_ms": break_ms, "duration_ms": 600_000}),
        entrants,
    )
}

#[test]
fn a_win_earns_two_or_four_after_two_in_a_row() {
    let mut world = arena(0, 2);
    let mut points = vec![];
    for winner in [Some(0), Some(0), Some(0), Some(0), None, Some(0), Some(1), Some(0)] {
        world.race(|player| solved(if Some(player) == winner { 500 } else { 900 }));
        points.push(world.entry(0)["points"].as_u64().unwrap());
    }
    assert_eq!(points, [2, 4, 8, 12, 12, 14, 14, 16]);
}

#[test]
fn two_who_are_free_are_paired_as_their_break_ends_and_not_before() {
    let mut world = arena(10_000, 4);
    world.race_of(0, in_order);
    assert_eq!(world.entry(1)["next_at"], FIRST_DATE + 10_000);
    world.wait(9999);
    assert_eq!(world.racing(), [[2, 3]]);
    world.wait(1);
    assert_eq!(world.racing(), [[0, 1], [2, 3]]);
}

#[test]
fn a_repeat_waits_for_anyone_who_will_be_free_within_five_seconds() {
    let mut world = arena(10_000, 4);
    world.race_of(0, in_order);
    world.wait(4000);
    world.race(in_order);
    world.wait(6000);
    assert_eq!(world.racing().len(), 0);
    world.wait(4000);
    assert_eq!(world.racing(), [[0, 2], [1, 3]], "the winners meet, and the losers");
}

#[test]
fn with_no_break_a_repeat_waits_five_seconds_for_those_who_are_racing() {
    let mut world = arena(0, 4);
    world.race_of(0, in_order);
    world.wait(4900);
    assert_eq!(world.racing(), [[2, 3]]);
    world.wait(100);
    assert_eq!(world.racing(), [[0, 1], [2, 3]]);
}

#[test]
fn the_longest_waiter_goes_first_so_three_take_turns() {
    let mut world = arena(0, 3);
    let mut before = vec![];
    for _ in 0..9 {
        let pair = world.racing().remove(0);
        assert!(
            before.is_empty() || (0..3).all(|one| before.contains(&one) || pair.contains(&one))
        );
        before = pair;
        world.wait(1000);
        world.race(in_order);
    }
}

#[test]
fn nobody_meets_their_last_rival_while_a_trade_could_prevent_it() {
    for entrants in [4, 6, 8, 12] {
        let mut world = arena(0, entrants);
        for _ in 0..8 {
            let before = world.racing();
            world.race(in_order);
            assert_eq!(world.racing().len(), entrants / 2);
            assert!(world.racing().iter().all(|pair| !before.contains(pair)), "{before:?}");
        }
    }
}

#[test]
fn only_those_who_are_present_and_free_are_paired() {
    let mut world = World::new(json!({"format": "arena"}), 4);
    world.set(0, Presence::Absent);
    world.set(2, Presence::Busy);
    world.start().unwrap();
    assert_eq!(world.racing(), [[1, 3]]);
    world.set(2, Presence::Free);
    world.arrive().unwrap();
    world.settle();
    assert_eq!(world.racing(), [[1, 3], [2, 4]]);
}

#[test]
fn a_pairing_with_someone_who_turns_out_to_be_busy_is_dropped_at_once() {
    let mut world = World::new(json!({"format": "arena"}), 3);
    world
        .tournament
        .act(world.owner, tilerace_tournament::Action::Start, || unreachable!())
        .unwrap();
    world.turn(0);
    world.set(1, Presence::Busy);
    world.settle();
    assert_eq!((world.racing(), &world.entry(1)["status"]), (vec![vec![0, 2]], &json!("active")));
}

#[test]
fn one_who_misses_a_race_is_paused_until_they_enter_again() {
    for missed in [quit(Outcome::Abandoned), unsolved(0)] {
        let mut world = arena(0, 2);
        world.race(|player| [solved(900), missed][player]);
        world.wait(60_000);
        assert_eq!((world.racing().len(), &world.entry(1)["status"]), (0, &json!("paused")));
        world.enter_again(1).unwrap();
        world.settle();
        assert_eq!(world.racing(), [[0, 1]]);
    }
}

#[test]
fn a_player_can_pause_in_the_break() {
    let mut world = arena(10_000, 2);
    world.race(in_order);
    world.tournament.withdraw(world.players[0]);
    world.wait(60_000);
    assert_eq!((world.racing().len(), world.table()), (0, "1 P0 2, 2 P1 0".into()));
}

#[test]
fn a_race_under_way_at_the_end_still_counts() {
    let mut world = arena(0, 2);
    world.wait(600_000);
    assert_eq!(world.view()["phase"], "running");
    world.race(in_order);
    assert_eq!((&world.view()["phase"], world.table()), (&json!("over"), "1 P0 2, 2 P1 0".into()));
}

#[test]
fn a_pause_stops_the_pairing_and_the_clock() {
    let mut world = arena(0, 2);
    world.act(json!({"action": "pause"})).unwrap();
    world.race(in_order);
    world.wait(900_000);
    assert_eq!(world.racing().len(), 0);
    world.act(json!({"action": "resume"})).unwrap();
    assert_eq!(
        (world.racing().len(), &world.view()["ends_at"]),
        (1, &json!(FIRST_DATE + 1_500_000))
    );
}
