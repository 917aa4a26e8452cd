use serde_json::json;
use tilerace_core::room::{Command, HostCommand};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::{Table, player};

/// Who may act as host, and to whom the role will go back.
fn hosts(table: &Table) -> (Option<usize>, Option<usize>) {
    (table.view().host, table.view().absent_host)
}

fn with_the_host_away(players: usize) -> Table {
    let mut table = Table::seated(players, json!({}));
    table.send(0, Command::Lost);
    table.wait(20_000);
    table
}

#[test]
fn a_seat_that_is_lost_for_twenty_seconds_no_longer_blocks_the_start() {
    let mut table = Table::seated(3, json!({}));
    table.send(2, Command::Lost);
    (0..2).for_each(|who| table.ready(who));
    assert_eq!(table.room.deadline(), Some(20_000));
    table.wait(19_999);
    assert_eq!((table.view().phase, table.each(|s| s.away)), (Phase::Waiting, vec![false; 3]));
    table.wait(1);
    assert_eq!((table.view().phase, table.shown().seats[2].away), (Phase::Countdown, true));
    table.wait(3000);
    assert_eq!(table.each(|seat| seat.board.is_some()), [true, true, false]);
    table.join(2).unwrap();
    assert!(!table.shown().seats[2].away);
}

#[test]
fn one_who_is_left_alone_does_not_start() {
    let mut table = with_the_host_away(2);
    table.ready(1);
    assert_eq!(table.view().phase, Phase::Waiting);
}

#[test]
fn nobody_is_away_in_a_quick_match_or_for_the_length_of_a_stall() {
    let mut quick = Table::quick();
    quick.at(0).send(0, Command::Lost);
    assert_eq!(quick.at(29_000).each(|seat| seat.away), [false; 2]);

    let mut table = Table::seated(2, json!({}));
    table.send(0, Command::Lost);
    table.stall(60_000);
    table.wait(19_999);
    assert_eq!(hosts(&table), (Some(0), None));
}

#[test]
fn the_role_is_lent_until_the_host_is_back() {
    let mut table = with_the_host_away(3);
    assert_eq!(hosts(&table), (Some(1), Some(0)));
    assert_eq!(table.host(1, HostCommand::Lock(true)), Ok(()));
    assert_eq!(table.host(1, HostCommand::Remove(player(0).id)), Err(ErrorCode::BadValue));
    assert_eq!(table.host(1, HostCommand::HostOnly(true)), Err(ErrorCode::NotHost));
    table.join(0).unwrap();
    assert_eq!((table.shown().host, hosts(&table)), (Some(0), (Some(0), None)));
    assert_eq!(table.host(1, HostCommand::Lock(false)), Err(ErrorCode::NotHost));
}

#[test]
fn the_role_is_lent_on_when_the_borrower_leaves_or_is_away_too() {
    let mut table = with_the_host_away(4);
    table.send(1, Command::Lost);
    table.wait(19_999);
    assert_eq!(hosts(&table), (Some(1), Some(0)));
    table.wait(1);
    table.join(1).unwrap();
    assert_eq!(hosts(&table), (Some(2), Some(0)));
    table.send(2, Command::Leave);
    assert_eq!(hosts(&table), (Some(1), Some(0)));
}

#[test]
fn the_role_waits_for_a_person_and_bots_do_not_race_by_themselves() {
    let mut table = Table::seated(1, json!({"capacity": 4}));
    table.add_bots(2);
    table.send(0, Command::Lost);
    table.wait(20_000);
    assert_eq!((hosts(&table), table.view().phase), ((Some(0), None), Phase::Waiting));
    assert_eq!((table.join(1), hosts(&table)), (Ok(3), (Some(3), Some(0))));
}

#[test]
fn the_borrower_keeps_the_role_when_the_hosts_seat_expires() {
    let mut table = Table::seated(3, json!({}));
    (0..2).for_each(|who| table.send(who, Command::Lost));
    table.wait(20_000);
    table.join(1).unwrap();
    table.wait(580_000);
    assert_eq!((hosts(&table), table.view().seats.len()), ((Some(2), None), 2));
}

#[test]
fn a_restart_remembers_the_true_host() {
    let mut table = with_the_host_away(2);
    table.host(1, HostCommand::Lock(true)).unwrap();
    let mut table = table.restart(1000);
    table.join(1).unwrap();
    table.wait(20_000);
    assert_eq!(hosts(&table), (Some(1), Some(0)));
    table.join(0).unwrap();
    assert_eq!(hosts(&table), (Some(0), None));
}
