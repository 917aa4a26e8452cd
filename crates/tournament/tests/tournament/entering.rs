use tilerace_tournament::Paging;

use crate::world::*;

#[test]
fn names_are_unique_within_the_tournament() {
    let mut world = World::new(json!({"format": "heats"}), 0);
    world.arrive_as("Someone", Some("Alice"), 0).unwrap();
    for asked in ["ALICE", "AIice", "Deleted player"] {
        assert_eq!(key_of(world.arrive_as("Other", Some(asked), 0)), "entrant");
    }
    let longest = "Abcdefghijklmnopqrstuvwx";
    ["Alice", "alice", longest, longest]
        .iter()
        .for_each(|own| world.arrive_as(own, None, 0).unwrap());
    assert_eq!(
        world.table(),
        format!("1 Alice 0, 1 Alice 2 0, 1 alice 3 0, 1 {longest} 0, 1 Abcdefghijklmnopqrs 2 0")
    );
}

#[test]
fn generated_names_leave_no_choice_and_do_for_a_full_field() {
    let mut world = World::new(json!({"format": "heats", "generated_names": true}), 0);
    (0..1000).for_each(|_| world.arrive_as("Rude", Some("Rude"), 0).unwrap());
    assert_eq!(key_of(world.arrive()), "tournament_full");
    let table = world.table();
    assert!(!table.contains("Rude"));
    assert_eq!(table.split(", ").collect::<std::collections::HashSet<_>>().len(), 1000);
    let page =
        |offset| json!(world.snapshot().view(Paging { offset, ..Paging::default() }, None, 0));
    assert_eq!(
        (page(None)["standings"].as_array().unwrap().len(), &page(None)["next_offset"]),
        (100, &json!(100))
    );
    assert_eq!(
        [&page(Some(900))["next_offset"], &page(Some(usize::MAX))["next_offset"]],
        [&Value::Null; 2]
    );
}

#[test]
fn the_owner_can_rename_or_remove_anyone_and_a_removed_name_shows_nowhere() {
    let mut world = World::started(json!({"format": "knockout"}), 3);
    assert_eq!(
        key_of(world.act(json!({"action": "rename", "player": 1, "name": "p0"}))),
        "entrant"
    );
    world.act(json!({"action": "rename", "player": 1, "name": "Rude"})).unwrap();
    world.enter_again(1).unwrap();
    assert!(world.table().contains("Rude"));
    world.act(json!({"action": "remove", "player": 1, "reason": "Your name"})).unwrap();
    assert_eq!(key_of(world.enter_again(1)), "entrant_removed");
    assert_eq!([&world.entry(1)["status"], &world.entry(1)["reason"]], ["removed", "Your name"]);
    assert_eq!(
        world.view()["decisions"],
        json!([{"kind": "removed", "player": null, "reason": "Your name"}])
    );
    assert!(!format!("{}{:?}", world.view(), world.rows).contains("Rude"));
}

#[test]
fn a_lock_keeps_newcomers_out_and_lets_entrants_back() {
    let mut world = World::new(json!({"format": "arena"}), 1);
    world.act(json!({"action": "lock"})).unwrap();
    assert_eq!(key_of(world.arrive()), "entries_locked");
    world.enter_again(0).unwrap();
    world.act(json!({"action": "unlock"})).unwrap();
    world.arrive().unwrap();
    assert_eq!(world.table(), "1 P0 0, 1 P1 0");
}

#[test]
fn withdrawing_before_the_start_frees_the_name_and_the_row() {
    let mut world = World::new(json!({"format": "heats"}), 2);
    world.tournament.withdraw(world.players[0]);
    world.arrive_as("Other", Some("P0"), 0).unwrap();
    world.turn(0);
    assert_eq!(
        (world.table(), world.rows.entrants.len(), world.entry(0)),
        ("1 P1 0, 1 P0 0".into(), 2, Value::Null)
    );
}

#[test]
fn a_deleted_entrant_keeps_their_results_and_loses_their_name() {
    let mut world = World::started(json!({"format": "heats", "break_ms": 0}), 3);
    world.tournament.forget(world.players[2]);
    world.race(in_order);
    world.tournament.forget(world.players[0]);
    world.settle();
    assert_eq!(world.table(), "1 Deleted player 2, 2 P1 1, 3 Deleted player 0");
    assert!(!format!("{}{:?}", world.view(), world.rows).contains(&world.players[0].to_string()));
}
