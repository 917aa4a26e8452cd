use tilerace_core::wire::Outcome;
use tilerace_tournament::Presence;

use crate::world::*;

fn knockout(first_to: u64, entrants: usize) -> World {
    World::started(json!({"format": "knockout", "first_to": first_to, "break_ms": 0}), entrants)
}

#[test]
fn byes_go_to_the_top_seeds_and_the_semi_finals_losers_race_for_third() {
    let mut world = knockout(1, 6);
    assert_eq!(world.racing(), [[2, 5], [3, 4]]);
    world.race(in_order);
    assert_eq!(world.racing(), [[0, 3], [1, 2]]);
    assert_eq!(world.table(), "1 P2 1, 1 P3 1, 1 P0 0, 1 P1 0, 5 P4 0, 5 P5 0");
    assert_eq!([&world.entry(3)["status"], &world.entry(4)["status"]], ["active", "knocked_out"]);
    world.race(in_order);
    assert_eq!(world.racing(), [[0, 1], [2, 3]]);
    assert_eq!(world.entry(3)["status"], "active");
    let featured = world.view()["featured"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        (&world.rooms[&featured].seated[..], world.rooms[&featured].stakes),
        (&world.players[..2], 3)
    );
    world.race(|player| solved(9000 - player as u64));
    assert_eq!(world.table(), "1 P1 2, 2 P0 1, 3 P3 2, 4 P2 1, 5 P4 0, 5 P5 0");
    assert_eq!((&world.view()["phase"], &world.view()["match_count"]), (&json!("over"), &json!(6)));
}

#[test]
fn in_every_field_no_bye_meets_a_bye_and_the_seeds_add_up() {
    let mut world = World::new(json!({"format": "knockout"}), 1);
    for entrants in 2..=1000_u64 {
        world.arrive().unwrap();
        if entrants > 70
            && !(entrants.is_power_of_two() || (entrants - 1).is_power_of_two() || entrants == 1000)
        {
            continue;
        }
        let open = world.tournament.clone();
        world
            .tournament
            .act(world.owner, tilerace_tournament::Action::Start, || unreachable!())
            .unwrap();
        let (view, size) = (world.view(), entrants.next_power_of_two());
        let slots = view["bracket"]["rounds"][0].as_array().unwrap();
        let seeds = |slot: &Value| [0, 1].map(|side| slot["sides"][side]["seed"].as_u64());
        assert_eq!(slots.len() as u64, size / 2);
        for [high, low] in slots.iter().map(seeds) {
            assert_eq!(low, Some(size + 1 - high.unwrap()).filter(|&low| low <= entrants));
        }
        let half_of = |seed| {
            slots
                .iter()
                .position(|slot| seeds(slot)[0] == Some(seed))
                .map(|at| at * 2 / slots.len())
        };
        assert!(
            entrants == 2 || half_of(1) != half_of(2),
            "1 and 2 could meet early among {entrants}"
        );
        world.tournament = open;
    }
}

#[test]
fn seeds_come_from_rating_and_then_from_order_of_entry_among_those_present() {
    let mut world = World::new(json!({"format": "knockout"}), 0);
    for (name, rating) in [("A", 1500), ("B", 1500), ("C", 1900), ("D", 1400), ("E", 2500)] {
        world.arrive_as(name, None, rating).unwrap();
    }
    world.set(4, Presence::Absent);
    world.turn(0);
    world.start().unwrap();
    assert_eq!(world.racing(), [[0, 1], [2, 3]]);
    assert_eq!(world.table(), "1 C 0, 1 A 0, 1 B 0, 1 D 0, 5 E 0");
    assert_eq!(key_of(world.arrive()), "bracket_drawn");
}

#[test]
fn qualifying_heats_give_the_seeds_and_only_the_best_go_on() {
    let settings = json!({"format": "knockout", "qualifying_rounds": 1, "bracket_size": 4, "first_to": 1, "break_ms": 0});
    let mut world = World::started(settings, 6);
    world.race(|player| solved(9000 - player as u64));
    assert_eq!(world.racing(), [[2, 5], [3, 4]]);
    assert_eq!((&world.view()["round"], &world.view()["rounds"]), (&json!(2), &json!(3)));
    assert_eq!(world.table(), "1 P5 0, 1 P4 0, 1 P3 0, 1 P2 0, 5 P1 0, 6 P0 0");
    assert_eq!(world.entry(1)["status"], "knocked_out");
}

#[test]
fn a_match_goes_to_the_first_to_enough_wins_and_a_draw_is_raced_again() {
    let mut world = knockout(2, 2);
    world.race(in_order);
    world.race(|_| solved(700));
    world.race(|_| quit(Outcome::Resigned));
    world.race(|player| [quit(Outcome::Resigned), quit(Outcome::Walkover)][player]);
    assert_eq!(world.view()["matches"][0]["winner"], Value::Null);
    world.race(|player| [unsolved(10), unsolved(20)][player]);
    let one = &world.view()["matches"][0];
    assert_eq!(
        (&one["winner"], one["races"].as_array().unwrap().len()),
        (&json!(world.players[1]), 5)
    );
}

#[test]
fn two_who_only_ever_draw_are_parted_by_seed() {
    let mut world = knockout(1, 2);
    (0..5).for_each(|_| world.race(|_| unsolved(0)));
    assert_eq!(
        (world.table(), &world.view()["matches"][0]["decided_by"]),
        ("1 P0 1, 2 P1 0".into(), &json!("seed"))
    );
}

#[test]
fn a_no_show_forfeits_after_a_minute_and_of_two_the_higher_seed_goes_on() {
    let mut world = knockout(2, 4);
    [0, 1, 2].into_iter().for_each(|player| world.set(player, Presence::Absent));
    world.race(|player| solved(9000 - player as u64));
    assert_eq!(world.entry(3)["next_at"], FIRST_DATE + 60_000);
    world.wait(59_999);
    assert_eq!(world.view()["round"], 1);
    world.wait(1);
    let matches = &world.view()["matches"];
    assert_eq!(
        [&matches[0]["winner"], &matches[0]["decided_by"]],
        [&json!(world.players[3]), &json!("forfeit")]
    );
    assert_eq!(
        [&matches[1]["winner"], &matches[1]["decided_by"]],
        [&json!(world.players[1]), &json!("seed")]
    );
}

#[test]
fn one_who_is_racing_elsewhere_is_seeded_and_called_and_seated_when_free() {
    let mut world = World::new(json!({"format": "knockout"}), 2);
    world.set(1, Presence::Busy);
    world.turn(0);
    world.start().unwrap();
    world.wait(50_000);
    assert!(world.racing().is_empty() && world.entry(1)["room"].is_string());
    let sides = &world.view()["matches"][0]["sides"];
    assert_eq!([&sides[0]["awaited"], &sides[1]["awaited"]], [false, true]);
    let forfeit_at = world.view()["matches"][0]["forfeit_at"].take();
    assert!(forfeit_at.is_u64() && forfeit_at == world.entry(0)["next_at"]);
    world.set(1, Presence::Free);
    world.settle();
    assert!(world.view()["matches"][0]["forfeit_at"].is_null());
    assert_eq!(world.racing(), [[0, 1]]);
}

#[test]
fn leaving_each_countdown_does_not_put_the_forfeit_off() {
    let mut world = World::new(json!({"format": "knockout"}), 2);
    world
        .tournament
        .act(world.owner, tilerace_tournament::Action::Start, || unreachable!())
        .unwrap();
    for _ in 0..70 {
        let is_counting =
            world.rooms.values().any(|room| room.report == tilerace_tournament::Report::Countdown);
        world.set(0, if is_counting { Presence::Absent } else { Presence::Free });
        world.turn(1000);
    }
    assert_eq!(world.view()["phase"], "over");
}

#[test]
fn withdrawing_forfeits_at_once_but_not_a_race_that_has_been_dealt() {
    let mut world = knockout(2, 2);
    world.tournament.withdraw(world.players[0]);
    world.settle();
    world.race(in_order);
    assert_eq!(world.table(), "1 P1 1, 2 P0 0");
}
