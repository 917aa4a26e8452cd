use tilerace_tournament::{Action, Measure, Paging};

use crate::world::*;

#[test]
fn each_bad_setting_is_named() {
    let bad = json!({
        "name": " ", "format": "swiss", "size": "1x9", "shuffle": "walk:0", "picture": "cat",
        "inspection_ms": 15_001, "starts_at": 5, "round_limit_ms": 999, "break_ms": 3_600_001,
        "rounds": 0, "scoring": "sum", "first_to": 100, "qualifying_rounds": 51, "bracket_size": 1,
        "duration_ms": 4999, "language": "x".repeat(36),
    });
    let more = [
        ("name", json!("x".repeat(61))),
        ("name", json!("a\u{202E}b")),
        ("starts_at", json!(u64::MAX)),
    ];
    for (field, value) in
        bad.as_object().unwrap().iter().map(|(f, v)| (f.as_str(), v.clone())).chain(more)
    {
        let mut fields = json!({"format": "heats"});
        fields[field] = value;
        let refusal = settings(fields).unwrap_err();
        assert!(refusal.message.contains(&format!("`{field}`")), "{field}: {refusal}");
    }
}

#[test]
fn the_defaults_are_those_of_the_protocol() {
    let expected = json!({
        "name": "A B", "format": "arena", "size": "4x4", "shuffle": "uniform", "picture": "numbers",
        "inspection_ms": 0, "starts_at": null, "round_limit_ms": 180_000, "break_ms": 10_000,
        "listed": false, "rounds": 5, "scoring": "points", "first_to": 2, "qualifying_rounds": 0,
        "bracket_size": null, "duration_ms": 1_200_000, "generated_names": false, "language": null,
    });
    assert_eq!(json!(settings(json!({"name": " A\n B ", "format": "arena"})).unwrap()), expected);
}

#[test]
fn only_the_owner_and_whoever_has_the_key_are_in_control() {
    let mut world = World::new(json!({"format": "heats"}), 2);
    let (referee, key) = (world.players[0], world.view()["key"].as_str().unwrap().to_owned());
    let start = |world: &mut World| world.tournament.act(referee, Action::Start, || unreachable!());
    assert_eq!(
        json!(world.snapshot().view(Paging::default(), Some(referee), 0))["key"],
        Value::Null
    );
    assert_eq!(key_of(world.tournament.appoint(referee, "")), "wrong_key");
    assert_eq!(key_of(start(&mut world)), "organiser_alone");
    world.tournament.appoint(referee, &key).unwrap();
    world.turn(0);
    world.crash(0);
    start(&mut world).unwrap();
    assert_eq!(key_of(start(&mut world)), "tournament_begun");
}

#[test]
fn it_starts_at_its_set_time_once_two_are_in() {
    let mut world = World::new(json!({"format": "heats", "starts_at": FIRST_DATE + 5000}), 1);
    assert_eq!(key_of(world.start()), "too_few_entrants");
    world.wait(60_000);
    assert_eq!(world.view()["phase"], "open");
    world.arrive().unwrap();
    world.settle();
    assert_eq!(world.racing(), [[0, 1]]);
}

#[test]
fn one_that_never_starts_is_cancelled() {
    for (starts_at, waits_ms) in [(json!(FIRST_DATE), 600_000), (Value::Null, 14 * 86_400_000)] {
        let mut world = World::new(json!({"format": "arena", "starts_at": starts_at}), 1);
        world.wait(waits_ms - 1);
        assert_eq!(world.view()["phase"], "open");
        world.wait(1);
        assert_eq!(world.view()["phase"], "cancelled");
    }
}

#[test]
fn a_pause_holds_the_next_round_back_and_not_this_one() {
    let mut world = World::started(json!({"format": "heats"}), 2);
    world.act(json!({"action": "pause"})).unwrap();
    world.race(in_order);
    world.wait(3_600_000);
    assert_eq!((world.racing().len(), &world.view()["next_at"]), (0, &Value::Null));
    world.act(json!({"action": "resume"})).unwrap();
    world.wait(5000);
    assert_eq!((world.racing().len(), &world.view()["round"]), (1, &json!(2)));
}

#[test]
fn ending_a_round_ranks_it_as_it_stands_and_a_second_press_spares_the_next() {
    let mut world = World::started(json!({"format": "heats", "break_ms": 0}), 3);
    world.act(json!({"action": "end_round", "round": 1})).unwrap();
    assert_eq!(world.table(), "1 P0 3, 2 P1 2, 3 P2 1");
    assert_eq!(
        key_of(world.act(json!({"action": "end_round", "round": 1}))),
        "round_not_under_way"
    );
    assert_eq!(world.racing().len(), 1);
}

#[test]
fn ending_a_round_of_a_bracket_decides_each_match_by_its_score() {
    let mut world = World::started(json!({"format": "knockout", "first_to": 3}), 4);
    world.race_of(3, |player| solved(9000 - player as u64));
    world.act(json!({"action": "end_round"})).unwrap();
    world.wait(10_000);
    assert_eq!(world.racing(), [[0, 2], [1, 3]]);
}

#[test]
fn a_round_that_is_run_again_counts_once() {
    let mut world = World::started(json!({"format": "heats", "rounds": 2}), 2);
    world.race(in_order);
    world.act(json!({"action": "rerun_round", "round": 1})).unwrap();
    assert_eq!(key_of(world.act(json!({"action": "rerun_round", "round": 1}))), "not_latest_round");
    world.wait(10_000);
    world.act(json!({"action": "rerun_round", "round": 1})).unwrap();
    assert_eq!((world.racing().len(), world.table()), (0, "1 P0 0, 1 P1 0".into()));
    world.wait(10_000);
    world.race(|player| solved(9000 - player as u64));
    assert_eq!((world.table(), &world.view()["match_count"]), ("1 P1 2, 2 P0 1".into(), &json!(1)));
}

#[test]
fn cancelling_closes_the_rooms_and_keeps_what_was_finished() {
    let mut world = World::started(json!({"format": "heats", "break_ms": 0}), 2);
    world.race(in_order);
    world.act(json!({"action": "cancel"})).unwrap();
    assert_eq!((world.racing().len(), world.table()), (0, "1 P0 2, 2 P1 1".into()));
    assert!(!world.tournament.is_in_motion());
    assert_eq!(key_of(world.arrive()), "tournament_ended");
}

#[test]
fn a_disqualification_is_one_action_and_the_standings_follow() {
    let mut world = World::started(json!({"format": "heats", "rounds": 1}), 3);
    world.race(in_order);
    world.act(json!({"action": "disqualify", "player": 0, "reason": "Used a solver"})).unwrap();
    assert_eq!(world.table(), "1 P1 2, 2 P2 1, 3 P0 0");
    let decision = &world.view()["decisions"][0];
    assert_eq!([&decision["player"]["name"], &decision["reason"]], ["P0", "Used a solver"]);
    world.act(json!({"action": "reinstate", "player": 0})).unwrap();
    assert_eq!(world.table(), "1 P0 3, 2 P1 2, 3 P2 1");
}

#[test]
fn in_a_bracket_the_disqualified_forfeit_every_match_that_is_left() {
    let mut world = World::started(json!({"format": "knockout", "first_to": 1, "break_ms": 0}), 4);
    world.act(json!({"action": "disqualify", "player": 0})).unwrap();
    assert_eq!(world.racing(), [[1, 2]]);
    world.race(in_order);
    assert_eq!(world.racing(), [[1, 3]]);
    world.race(in_order);
    assert_eq!(world.table(), "1 P1 2, 2 P3 1, 3 P2 1, 4 P0 0");
}

#[test]
fn a_match_can_be_awarded_until_the_next_round_begins() {
    let mut world = World::started(json!({"format": "knockout", "first_to": 1}), 4);
    let award = |number, player| json!({"action": "award", "match": number, "player": player});
    assert_eq!(key_of(world.act(award(1, 1))), "no_such_match");
    world.act(award(1, 3)).unwrap();
    world.race(in_order);
    world.act(award(2, 2)).unwrap();
    world.wait(10_000);
    assert_eq!(world.racing(), [[0, 1], [2, 3]]);
    assert_eq!(key_of(world.act(award(1, 0))), "match_superseded");
    assert_eq!(world.entry(2)["place"], 1);
}

#[test]
fn bots_fill_up_to_a_number_however_often_that_is_asked() {
    let mut world = World::new(json!({"format": "knockout"}), 1);
    for (asked, entrants) in [(8, 8), (8, 8), (1000, 81)] {
        world.act(json!({"action": "fill_with_bots", "entrants": asked})).unwrap();
        assert_eq!([&world.view()["entrants"], &world.view()["present"]], [entrants, entrants]);
    }
}

#[test]
fn its_organisers_can_write_nothing_on_one_that_an_admin_has_closed() {
    let mut world = World::new(json!({"format": "heats"}), 2);
    world.tournament.moderate(Measure::Close);
    world.turn(0);
    world.crash(0);
    for action in [
        json!({"action": "announce", "text": "Mean"}),
        json!({"action": "rename", "player": 0, "name": "Mean"}),
        json!({"action": "disqualify", "player": 0, "reason": "Mean"}),
    ] {
        assert_eq!(key_of(world.act(action)), "tournament_ended");
    }
}
