use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tilerace_core::rating::Unrated;
use tilerace_core::room::{Command, HostCommand, Room, Timing};
use tilerace_core::wire::Outcome::{Abandoned, Solved};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::{BOARD, SOLUTION, Table, circle, player};

/// The same room on a server that starts this long after the last one died.
fn restart(table: &Table, outage_ms: u64) -> Table {
    let (now, state) = (table.now + outage_ms, &table.saves.last().unwrap().state);
    let room = Room::restore(now, state, Timing::default(), StdRng::seed_from_u64(7)).unwrap();
    Table::around(room, now, table.go)
}

#[test]
fn a_race_goes_on_in_the_same_round_with_the_outage_on_its_clock() {
    let mut table = Table::racing(3, json!({}));
    table.at(1000).solve(0, 0, None);
    table.play(1, 0, "U").unwrap();
    let mut table = restart(&table, 200_000);
    table.wait(100_000);
    table.join(1).unwrap();
    let view = table.view();
    assert_eq!((view.phase, view.round, view.elapsed_ms), (Phase::Racing, 1, Some(301_000)));
    assert_eq!(view.ends_in_ms, Some(120_000), "the finish window starts again");
    let seats: Vec<_> = view.seats.iter().map(|seat| (seat.move_count, seat.time_ms)).collect();
    assert_eq!(seats, [(3, Some(1000)), (0, None), (0, None)]);

    table.play(1, 0, SOLUTION).unwrap();
    table.wait(29_999);
    assert_eq!(table.standings(), [], "and so does the grace");
    table.wait(1);
    assert_eq!(table.standings(), [(0, 1, Solved), (1, 2, Solved), (2, 3, Abandoned)]);
}

#[test]
fn an_interrupted_quick_match_is_unrated_and_untimed_but_its_rematch_is_rated() {
    let mut table = restart(Table::quick().at(0), 1000);
    for who in 0..2 {
        table.join(who).unwrap();
        table.play(who, 0, &circle(&table.view().deal.unwrap())).unwrap();
    }
    let race = table.saves.iter().find_map(|save| save.race.as_ref()).unwrap();
    assert_eq!(
        (race.interrupted, race.is_timed(), race.unrated),
        (true, false, Some(Unrated::Interrupted))
    );
    table.start(2);
    assert!(table.view().rated);
}

#[test]
fn a_race_that_nobody_claims_in_ten_minutes_is_closed() {
    let mut table = restart(Table::quick().at(0), 0);
    table.wait(599_999);
    assert!(table.room.is_asleep() && table.room.appeal().is_none());
    table.wait(1);
    assert_eq!(table.standings(), [(0, 2, Abandoned), (1, 2, Abandoned)]);
    assert!(table.room.is_closed() && table.saves.iter().any(|save| save.race.is_some()));
}

#[test]
fn a_waiting_room_keeps_its_host_settings_given_board_and_removals() {
    let mut table = Table::seated(3, json!({"picture": "fox", "first_to": 3}));
    table.send(0, Command::Host(HostCommand::Remove(player(2).id)));
    let before = table.view();
    let mut table = restart(&table, 1000);
    assert_eq!([0, 1, 2].map(|who| table.join(who)), [Ok(0), Ok(1), Err(ErrorCode::RoomFull)]);
    assert_eq!(table.view(), before);
    table.start(2);
    assert_eq!(table.view().deal.unwrap().to_string(), BOARD);
}

#[test]
fn a_result_that_was_saved_but_not_announced_is_offered_again_under_the_same_id() {
    let mut table = Table::racing(2, json!({}));
    table.store_is_up = false;
    (0..2).for_each(|who| table.solve(who, 0, None));
    let id = table.saves.last().unwrap().race.as_ref().unwrap().id;
    let table = restart(&table, 1000);
    assert_eq!(
        (table.saves[0].race.as_ref().unwrap().id, table.view().result.unwrap().race),
        (id, id)
    );
}

#[test]
fn state_that_is_not_a_rooms_is_an_error() {
    assert!(Room::restore(0, "{}", Timing::default(), StdRng::seed_from_u64(7)).is_err());
}

#[test]
fn a_deal_that_had_not_been_sent_stays_secret() {
    let mut table = Table::seated(2, json!({}));
    (0..2).for_each(|who| table.ready(who));
    let mut table = restart(&table, 2999);
    assert_eq!([0, 1].map(|who| table.join(who)), [Ok(0), Ok(1)]);
    assert_eq!((table.view().phase, table.view().deal), (Phase::Waiting, None));
    table.start(2);
    assert_eq!(table.view().deal.unwrap().to_string(), BOARD);
}

#[test]
fn a_move_for_a_race_that_ended_before_the_restart_is_dropped_in_silence() {
    let mut table = Table::racing(2, json!({}));
    (0..2).for_each(|who| table.solve(who, 0, None));
    let mut table = restart(&table, 1000);
    table.join(0).unwrap();
    assert_eq!(table.play(0, 0, SOLUTION), Ok(()));
}

#[test]
fn a_race_with_an_outcome_survives_a_clock_that_was_set_back() {
    let mut table = Table::racing(3, json!({}));
    table.send(2, Command::Leave);
    table.now -= 1000;
    let mut table = restart(&table, 0);
    table.wait(600_000);
    assert_eq!(table.standings().len(), 3);
    table.wait(25 * 3_600_000);
    assert!(table.room.is_closed());
}

#[test]
fn neither_a_new_name_nor_a_refused_command_wakes_a_race() {
    let mut table = restart(Table::quick().at(0), 0);
    let mut renamed = player(0);
    renamed.name = "Robin".parse().unwrap();
    table.send(0, Command::Update(renamed.clone()));
    assert_eq!(table.shown().seats[0].player, renamed);
    assert_eq!(table.attempt(0, Command::Host(HostCommand::Start)), Err(ErrorCode::NotHost));
    assert!(table.room.is_asleep());
}
