use tilerace_core::wire::Outcome;
use tilerace_tournament::Presence;

use crate::world::*;

fn heats(rounds: u64, entrants: usize) -> World {
    World::started(json!({"format": "heats", "rounds": rounds, "break_ms": 0}), entrants)
}

#[test]
fn everyone_races_one_board_in_even_rooms_and_is_ranked_across_them() {
    let mut world = heats(2, 33);
    assert_eq!(world.racing().iter().map(Vec::len).collect::<Vec<_>>(), [11, 11, 11]);
    let first_board = world.rooms.values().next().unwrap().board.clone().unwrap();
    assert!(world.rooms.values().all(|room| room.board.as_ref() == Some(&first_board)));
    world.race(|player| solved(5000 - player as u64));
    assert!(world.table().starts_with("1 P32 33, 2 P31 32, "), "{}", world.table());
    assert!(world.table().ends_with("33 P0 1"));
    assert_eq!(world.racing()[2], (22..33).collect::<Vec<_>>(), "the leaders race together");
    assert!(
        world
            .racing_rooms()
            .iter()
            .all(|code| world.rooms[code].board.as_ref() != Some(&first_board))
    );
}

#[test]
fn places_earn_points_and_whoever_quit_or_was_absent_earns_none() {
    let mut world = World::new(json!({"format": "heats", "rounds": 1}), 7);
    world.set(6, Presence::Absent);
    world.start().unwrap();
    let finishes = [
        unsolved(300),
        solved(2000),
        quit(Outcome::Resigned),
        solved(2000),
        unsolved(700),
        solved(3000),
    ];
    world.race(|player| finishes[player]);
    assert_eq!(world.table(), "1 P1 6, 1 P3 6, 3 P5 4, 4 P4 3, 5 P0 2, 6 P2 0, 6 P6 0");
    let view = world.view();
    assert_eq!((&view["phase"], &view["matches"][0]["winner"]), (&json!("over"), &Value::Null));
    assert_eq!(view["matches"][0]["players"].as_array().unwrap().len(), 6);
}

#[test]
fn equal_points_go_to_more_solves_and_then_to_less_time() {
    let mut world = heats(2, 3);
    world.race(|player| [solved(9000), solved(9500), unsolved(1)][player]);
    world.race(|player| [solved(3000), solved(2000), solved(1000)][player]);
    assert_eq!(world.table(), "1 P1 4, 2 P0 4, 3 P2 4");
}

#[test]
fn an_average_drops_the_best_and_the_worst_from_five_rounds_up() {
    let mut world =
        World::started(json!({"format": "heats", "scoring": "average", "break_ms": 0}), 3);
    let averages = |world: &World| {
        let rows = world.view()["standings"].as_array().unwrap().clone();
        json!(
            rows.iter().map(|row| [&row["player"]["name"], &row["average_ms"]]).collect::<Vec<_>>()
        )
    };
    world.race(|player| [solved(100), unsolved(5), unsolved(5)][player]);
    for _ in 0..3 {
        world.race(|player| [solved(5000), solved(4000), solved(1000)][player]);
    }
    assert_eq!(averages(&world), json!([["P0", 3775], ["P2", null], ["P1", null]]));
    world.race(|player| [solved(5000), solved(10), unsolved(5)][player]);
    assert_eq!(averages(&world), json!([["P1", 4000], ["P0", 5000], ["P2", null]]));
}

#[test]
fn a_round_counts_only_once_all_of_its_heats_have_ended() {
    let mut world = World::started(json!({"format": "heats"}), 20);
    world.race_of(0, in_order);
    assert!(world.table().starts_with("1 P0 0, 1 P1 0"));
    world.race(in_order);
    assert!(world.table().starts_with("1 P0 20, 2 P1 19"));
    assert_eq!(world.view()["next_at"], FIRST_DATE + 10_000);
    world.wait(9999);
    assert_eq!(world.racing().len(), 0);
    world.wait(1);
    assert_eq!(world.racing().len(), 2);
}

#[test]
fn a_latecomer_joins_the_next_round_and_a_sleeper_keeps_their_points() {
    let mut world = heats(3, 2);
    world.arrive().unwrap();
    world.set(0, Presence::Absent);
    world.race(in_order);
    assert_eq!(world.racing(), [[1, 2]]);
    world.enter_again(0).unwrap();
    world.race(in_order);
    assert_eq!(
        (world.racing(), world.table()),
        (vec![vec![0, 1, 2]], "1 P1 3, 2 P0 2, 3 P2 1".into())
    );
}

#[test]
fn one_who_reloads_as_a_round_begins_can_sit_down_until_the_deal() {
    let mut world = heats(2, 3);
    world.end_race(world.racing_rooms()[0], in_order);
    world.set(2, Presence::Absent);
    (0..4).for_each(|_| world.turn(100));
    world.set(2, Presence::Free);
    world.settle();
    assert_eq!(world.racing(), [[0, 1, 2]]);
}

#[test]
fn a_round_waits_ten_minutes_for_anyone_and_then_the_tournament_is_over() {
    let mut world = heats(3, 2);
    world.present.clear();
    world.race(in_order);
    world.wait(599_999);
    assert_eq!((&world.view()["phase"], &world.view()["round"]), (&json!("running"), &json!(1)));
    world.wait(1);
    assert_eq!((&world.view()["phase"], world.table()), (&json!("over"), "1 P0 2, 2 P1 1".into()));
}

#[test]
fn the_sheet_has_each_round_and_keeps_names_as_text() {
    let mut world = World::new(json!({"format": "heats", "rounds": 2, "break_ms": 0}), 0);
    ["=SUM(1,2)", "Zoë \"Z\""].iter().for_each(|name| world.arrive_as(name, None, 0).unwrap());
    world.start().unwrap();
    world.arrive_as("小明", None, 0).unwrap();
    world.race(|player| [solved(1234), unsolved(17)][player]);
    world.race(in_order);
    let lines = [
        "\u{FEFF}place,name,points,average_ms,status,round_1_place,round_1_time_ms,round_1_moves,\
         round_2_place,round_2_time_ms,round_2_moves",
        "1,\"'=SUM(1,2)\",5,,active,1,1234,40,1,1000,40",
        "2,\"Zoë \"\"Z\"\"\",3,,active,2,,17,2,1001,40",
        "3,小明,1,,active,,,,3,1002,40",
        "",
    ];
    assert_eq!(world.snapshot().results_csv(), lines.join("\r\n"));
}
