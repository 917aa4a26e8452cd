use serde_json::json;
use tilerace_core::room::HostCommand;
use tilerace_core::wire::Outcome::{Resigned, Solved, Timeout, Walkover};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::Table;

const END: HostCommand = HostCommand::EndRace { round: None };

#[test]
fn only_the_host_ends_a_race_and_only_the_one_that_is_dealt() {
    let mut table = Table::seated(2, json!({"inspection_ms": 5000}));
    assert_eq!(table.host(0, END), Err(ErrorCode::NotNow));
    (0..2).for_each(|who| table.ready(who));
    assert_eq!(table.host(0, END), Err(ErrorCode::NotNow));
    table.wait(3000);
    assert_eq!(table.host(1, END), Err(ErrorCode::NotHost));
    table.events();
    assert_eq!(table.host(0, HostCommand::EndRace { round: Some(0) }), Ok(()));
    assert_eq!((table.view().phase, table.events()), (Phase::Inspection, vec![]));
    assert_eq!(table.host(0, HostCommand::EndRace { round: Some(1) }), Ok(()));
    assert_eq!((table.view().phase, table.host(0, END)), (Phase::Over, Err(ErrorCode::NotNow)));
}

#[test]
fn a_solve_stands_and_the_rest_time_out_by_progress() {
    let mut table = Table::racing(3, json!({}));
    table.at(500).play(2, 0, "U").unwrap();
    table.solve(0, 0, None);
    table.host(0, END).unwrap();
    assert_eq!(table.finishes(), [(0, 1, 500)]);
    assert_eq!(table.standings(), [(0, 1, Solved), (2, 2, Timeout), (1, 3, Timeout)]);
    assert_eq!(table.each(|seat| seat.wins), [1, 0, 0]);
}

#[test]
fn a_certain_walkover_stays_one() {
    let mut table = Table::racing(2, json!({}));
    table.resign(0);
    table.host(0, END).unwrap();
    assert_eq!(table.standings(), [(1, 1, Walkover), (0, 2, Resigned)]);
}

#[test]
fn a_host_who_stops_while_ahead_wins_nothing_even_across_a_crash() {
    let mut table = Table::racing(3, json!({}));
    table.at(500).play(0, 0, "U").unwrap();
    table.resign(1);
    table.store_is_up = false;
    table.host(0, END).unwrap();
    let restarted = table.restart(1000);
    table.wait(2000);
    for table in [table, restarted] {
        assert_eq!(table.standings(), [(0, 2, Timeout), (2, 2, Timeout), (1, 2, Resigned)]);
        assert_eq!(table.each(|seat| seat.wins), [0; 3]);
        assert!(table.view().result.unwrap().stopped);
    }
}

#[test]
fn an_interrupted_race_ends_without_the_wait_for_those_who_are_not_back() {
    let mut table = Table::racing(2, json!({})).restart(5000);
    table.join(0).unwrap();
    table.solve(0, 0, Some(700));
    assert_eq!(table.finishes(), []);
    table.host(0, END).unwrap();
    assert_eq!(table.finishes(), [(0, 1, 700)]);
    assert_eq!(table.standings(), [(0, 1, Solved), (1, 2, Timeout)]);
}
