use serde_json::json;
use tilerace_core::room::{Command, Event, HostCommand, Unseating};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::{BOARD, Table, player};

#[test]
fn a_countdown_stops_below_two_and_keeps_its_given_board_for_later() {
    let mut table = Table::seated(2, json!({}));
    (0..2).for_each(|who| table.ready(who));
    table.send(1, Command::Lost);
    let view = table.view();
    assert_eq!(
        (view.phase, view.seats[0].ready, view.seats[1].ready),
        (Phase::Waiting, true, false)
    );
    table.join(1).unwrap();
    table.start(2);
    assert_eq!((table.view().round, table.view().deal.unwrap().to_string()), (2, BOARD.into()));

    (0..2).for_each(|who| table.resign(who));
    table.start(2);
    assert_ne!(table.view().deal.unwrap().to_string(), BOARD, "a given board serves one race");
}

#[test]
fn a_countdown_goes_on_if_two_remain_and_takes_back_whoever_returns_in_time() {
    let mut table = Table::seated(4, json!({}));
    (0..4).for_each(|who| table.ready(who));
    table.send(2, Command::Lost);
    table.send(3, Command::Lost);
    table.join(2).unwrap();
    table.wait(3000);
    table.join(3).unwrap();
    let dealt: Vec<bool> = table.view().seats.iter().map(|seat| seat.board.is_some()).collect();
    assert_eq!(dealt, [true, true, true, false]);
    assert_eq!(table.play(3, 0, "U"), Err(ErrorCode::NotRacing));
}

#[test]
fn a_quick_match_that_falls_through_requeues_the_other_and_closes() {
    let mut table = Table::quick();
    table.send(0, Command::Lost);
    let events = table.events();
    let requeue = Unseating::Requeue("2x2".parse().unwrap());
    assert!(events.contains(&Event::Unseated(player(0).id, Unseating::Gone)));
    assert!(events.contains(&Event::Unseated(player(1).id, requeue)));
    assert_eq!((events.last(), table.room.deadline()), (Some(&Event::Closed), None));
}

#[test]
fn a_quick_match_seats_only_its_pair() {
    let mut table = Table::quick();
    table.at(0).send(0, Command::Leave);
    table.resign(1);
    assert_eq!((table.join(2), table.join(0)), (Err(ErrorCode::RoomFull), Ok(0)));
    assert_eq!(table.view().host, None);
}

#[test]
fn a_lost_host_keeps_the_seat_and_a_claim_to_the_role_for_ten_minutes() {
    let mut table = Table::seated(2, json!({}));
    table.send(0, Command::Lost);
    table.wait(599_999);
    assert_eq!((table.view().absent_host, table.join(2)), (Some(0), Err(ErrorCode::RoomFull)));
    table.wait(1);
    assert_eq!((table.view().host, table.join(2)), (Some(1), Ok(0)));
}

#[test]
fn a_link_lasts_a_day_after_the_last_person_left() {
    let mut table = Table::seated(2, json!({}));
    (0..2).for_each(|who| table.send(who, Command::Leave));
    table.wait(86_399_999);
    assert_eq!((table.join(5), table.view().host), (Ok(0), Some(0)));
    table.room.set_spectators(table.now, 1);
    table.send(5, Command::Leave);
    table.wait(1000);
    assert_eq!(table.room.deadline(), None);
    table.room.set_spectators(table.now, 0);
    table.wait(86_400_000);
    assert_eq!(table.join(5), Err(ErrorCode::NoSuchRoom));
}

#[test]
fn a_newcomer_does_not_inherit_the_last_sitters_race() {
    let mut table = Table::racing(2, json!({}));
    table.solve(0, 0, None);
    table.resign(1);
    table.send(0, Command::Leave);
    table.join(2).unwrap();
    let seat = &table.view().seats[0];
    assert_eq!((&seat.board, seat.outcome, seat.wins), (&None, None, 0));
}

#[test]
fn a_room_that_is_winding_down_starts_no_race_when_the_last_unready_leaves() {
    let mut table = Table::seated(3, json!({}));
    (0..2).for_each(|who| table.ready(who));
    table.room.start_no_more();
    table.send(2, Command::Leave);
    assert_eq!(table.view().phase, Phase::Waiting);
}

#[test]
fn a_board_that_was_kept_for_a_ghost_goes_with_it() {
    let board = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15";
    let mut table = Table::seated(2, json!({"board": board, "capacity": 3}));
    let ghost = tilerace_core::Player::ghost();
    table.room.keep_given_board();
    table.room.join(table.now, ghost.clone()).unwrap();
    table.room.handle(table.now, ghost.id, Command::Leave).unwrap();
    table.start(2);
    assert_ne!(table.view().deal.unwrap().to_string(), board);
}

#[test]
fn a_refused_seat_says_which_cause_it_is() {
    let key = |table: &Table, who| table.room.seat_for(player(who).id).unwrap_err().key.unwrap();
    let mut table = Table::seated(3, json!({}));
    assert_eq!(key(&table, 7), "seats_taken");
    table.host(0, HostCommand::Remove(player(2).id)).unwrap();
    table.start(2);
    assert_eq!(key(&table, 7), "under_way");
    table.host(0, HostCommand::Lock(true)).unwrap();
    assert_eq!([key(&table, 7), key(&table, 2)], ["locked", "removed"]);
    assert_eq!(key(&Table::quick(), 7), "not_invited");
}
