use serde_json::json;
use tilerace_core::room::Command;
use tilerace_core::room::HostCommand::{self, HostOnly};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::{Table, player};

#[test]
fn sixteen_race_while_their_host_looks_on() {
    let mut table = Table::seated(16, json!({}));
    table.ready(0);
    table.host(0, HostOnly(true)).unwrap();
    assert_eq!((table.join(16), table.join(17)), (Ok(0), Err(ErrorCode::RoomFull)));
    table.ready(0);
    let view = table.view();
    // What the first release promised: each seat is under 16, and `host` is a seat or null.
    assert_eq!((table.each(|seat| seat.seat), view.host), (Vec::from_iter(0..16), None));
    assert!(view.organiser.is_some_and(|host| host.player == player(0) && !host.ready));
    (1..17).for_each(|who| table.ready(who));
    assert_eq!(table.view().phase, Phase::Waiting, "such a host gives the start");
    table.host(0, HostCommand::Start).unwrap();
    table.start(0);
    assert_eq!(table.each(|seat| seat.board.is_some()), [true; 16]);
    assert_eq!(table.play(0, 0, "U"), Err(ErrorCode::NotRacing));
    assert_eq!(table.host(0, HostOnly(false)), Err(ErrorCode::NotNow));
    table.at(500).solve(16, 0, None);
    table.host(0, HostCommand::EndRace { round: None }).unwrap();
    assert_eq!((table.standings().len(), table.standings()[0].0), (16, 0));
}

#[test]
fn to_race_again_takes_a_free_seat_after_a_restart_too() {
    let mut table = Table::seated(3, json!({}));
    assert_eq!(table.host(1, HostOnly(true)), Err(ErrorCode::NotHost));
    assert_eq!(table.host(0, HostOnly(false)), Ok(()), "they have a seat already");
    table.host(0, HostOnly(true)).unwrap();
    table.configure(0, json!({"capacity": 2})).unwrap();
    let mut table = table.restart(1000);
    table.join(0).unwrap();
    assert_eq!(table.host(0, HostOnly(false)), Err(ErrorCode::RoomFull));
    table.configure(0, json!({"capacity": 3})).unwrap();
    table.host(0, HostOnly(false)).unwrap();
    let view = table.view();
    assert_eq!((view.seats.len(), view.host, view.organiser), (3, Some(0), None));
}

#[test]
fn bots_alone_race_when_such_a_host_starts_them() {
    let mut table = Table::seated(1, json!({"capacity": 2}));
    table.host(0, HostOnly(true)).unwrap();
    table.add_bots(2);
    assert_eq!(table.view().phase, Phase::Waiting);
    table.host(0, HostCommand::Start).unwrap();
    assert_eq!(table.view().phase, Phase::Countdown);
}

#[test]
fn races_start_by_themselves_again_while_such_a_host_is_away() {
    let mut table = Table::seated(3, json!({}));
    table.host(0, HostOnly(true)).unwrap();
    (1..3).for_each(|who| table.ready(who));
    table.send(0, Command::Lost);
    table.wait(19_999);
    assert_eq!(table.view().phase, Phase::Waiting);
    table.wait(1);
    assert_eq!((table.view().phase, table.view().host), (Phase::Countdown, Some(1)));
}
