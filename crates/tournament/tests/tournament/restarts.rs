use tilerace_tournament::{Action, Presence, Report, RestoreError, Tournament};

use crate::world::*;

#[test]
fn a_race_that_ended_unseen_is_read_back_from_the_store() {
    let mut world = World::started(json!({"format": "heats", "rounds": 1}), 2);
    world.end_race(world.racing_rooms()[0], in_order);
    world.rooms.clear();
    world.crash(3_600_000);
    world.wait(6000);
    assert_eq!((&world.view()["phase"], world.table()), (&json!("over"), "1 P0 2, 2 P1 1".into()));
}

#[test]
fn if_only_some_heats_were_dealt_all_get_a_new_board() {
    let mut world = World::started(json!({"format": "heats"}), 20);
    let (seen, undealt) = (world.racing_rooms()[0], world.racing_rooms()[1]);
    let board = world.rooms[&seen].board.clone();
    world.rooms.get_mut(&undealt).unwrap().report = Report::Countdown;
    world.crash(0);
    world.everyone_returns();
    world.settle();
    assert_eq!(
        (world.rooms.len(), world.racing().len(), &world.view()["round"]),
        (2, 2, &json!(1))
    );
    assert!(world.rooms.values().all(|room| room.board != board));
}

#[test]
fn a_start_that_passed_in_an_outage_waits_a_few_seconds_for_those_who_were_there() {
    for returning in [3, 2] {
        let mut world =
            World::new(json!({"format": "knockout", "starts_at": FIRST_DATE + 1000}), 3);
        world.crash(86_400_000);
        world.set(0, Presence::Free);
        world.set(1, Presence::Free);
        world.wait(5999);
        assert_eq!(world.view()["phase"], "open");
        (0..returning).for_each(|player| world.set(player, Presence::Free));
        world.wait(3 - returning as u64);
        assert_eq!(world.racing(), [if returning == 3 { [1, 2] } else { [0, 1] }]);
    }
}

#[test]
fn an_outage_is_nobodys_no_show() {
    let mut world = World::new(json!({"format": "knockout"}), 2);
    world.tournament.act(world.owner, Action::Start, || unreachable!()).unwrap();
    (0..2).for_each(|_| world.turn(0));
    world.crash(3_600_000);
    world.wait(6000);
    world.wait(59_000);
    world.everyone_returns();
    world.settle();
    assert_eq!(world.racing(), [[0, 1]]);
}

#[test]
fn a_change_of_the_date_moves_a_set_start_and_no_break() {
    let mut world = World::new(json!({"format": "heats", "starts_at": FIRST_DATE + 3_600_000}), 2);
    world.time.date += 3_600_000;
    world.settle();
    world.race(in_order);
    world.time.date += 3_600_000;
    world.wait(9999);
    assert_eq!(world.racing().len(), 0);
}

#[test]
fn a_later_versions_state_or_a_damaged_one_is_refused() {
    let world = World::started(json!({"format": "knockout"}), 2);
    let (mut later, mut damaged) = (world.rows.clone(), world.rows.clone());
    later.state = r#"{"version": 2}"#.into();
    damaged.entrants.pop();
    assert_eq!(Tournament::restore(world.time, &later).unwrap_err(), RestoreError::LaterVersion);
    assert!(matches!(Tournament::restore(world.time, &damaged), Err(RestoreError::Unreadable(_))));
}
