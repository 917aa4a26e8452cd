use serde_json::json;
use tilerace_core::Name;
use tilerace_core::room::{Command, HostCommand};

use crate::table::{Table, player};

/// The seat, wins and place of each on the podium.
fn podium(table: &Table) -> Vec<(usize, u64, usize)> {
    table.view().podium.iter().flatten().map(|one| (one.seat, one.wins, one.place)).collect()
}

fn win(table: &mut Table, winner: usize) {
    table.start(4);
    (0..4).filter(|&who| who != winner).for_each(|who| table.resign(who));
    table.resign(winner);
}

fn won_by_seat_two() -> Table {
    let mut table = Table::seated(4, json!({"first_to": 2}));
    for winner in [2, 1, 3] {
        win(&mut table, winner);
        assert_eq!(table.view().podium, None);
    }
    win(&mut table, 2);
    table
}

#[test]
fn the_podium_stays_when_the_winner_leaves_and_after_a_restart() {
    let mut table = won_by_seat_two();
    let frozen = [(2, 2, 1), (1, 1, 2), (3, 1, 2), (0, 0, 4)];
    assert_eq!((podium(&table), table.shown().series_winner), (frozen.into(), Some(2)));
    table.send(2, Command::Leave);
    assert_eq!(table.join(7), Ok(2));
    for table in [table.restart(1000), table] {
        assert_eq!((podium(&table), table.view().series_winner), (frozen.into(), None));
        assert_eq!(table.view().podium.unwrap()[0].player, player(2));
    }
}

#[test]
fn the_podium_goes_with_the_score() {
    let (mut reset, mut next) = (won_by_seat_two(), won_by_seat_two());
    reset.host(0, HostCommand::ResetScore).unwrap();
    (0..4).for_each(|who| next.ready(who));
    assert_eq!([reset.shown().podium, next.shown().podium], [None, None]);
}

#[test]
fn the_podium_follows_the_name_of_one_who_sat_the_last_race_out_and_left() {
    let mut table = Table::seated(4, json!({"first_to": 2}));
    win(&mut table, 2);
    table.start(3);
    table.host(0, HostCommand::Start).unwrap();
    table.wait(3000);
    (0..3).for_each(|who| table.resign(who));
    table.send(3, Command::Leave);

    let mut gone = player(3);
    assert!(table.room.players_shown().any(|shown| *shown == gone));
    gone.name = Name::DELETED.parse().unwrap();
    table.send(3, Command::Update(gone.clone()));
    assert_eq!(table.shown().podium.unwrap()[3].player, gone);
    assert!(!table.saves.last().unwrap().state.contains(player(3).name.as_str()));
}

#[test]
fn a_host_who_stops_racing_is_out_of_the_standings() {
    let mut table = Table::seated(4, json!({"first_to": 2}));
    win(&mut table, 0);
    table.host(0, HostCommand::HostOnly(true)).unwrap();
    assert_eq!(table.each(|seat| seat.wins), [0; 3]);
    for _ in 0..2 {
        (1..4).for_each(|who| table.ready(who));
        table.host(0, HostCommand::Start).unwrap();
        win(&mut table, 3);
    }
    assert_eq!(podium(&table), [(3, 2, 1), (1, 0, 2), (2, 0, 2)]);
}

#[test]
fn equal_wins_are_placed_by_the_last_race() {
    let mut table = Table::seated(4, json!({"first_to": 2}));
    table.room.keep_given_board();
    win(&mut table, 1);
    table.start(4);
    for (who, time_ms) in [(1, 500), (3, 1000), (0, 1500), (2, 2000)] {
        table.at(time_ms).solve(who, 0, None);
    }
    assert_eq!(podium(&table), [(1, 2, 1), (3, 0, 2), (0, 0, 3), (2, 0, 4)]);
}
