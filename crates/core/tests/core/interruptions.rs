//! An outage of the server's does not pick the winner.

use serde_json::json;
use tilerace_core::rating::Unrated;
use tilerace_core::room::Command;
use tilerace_core::wire::Outcome::{Abandoned, Solved, Timeout};

use crate::table::{SOLUTION, Table, circle};

fn times(table: &Table) -> Vec<Option<u64>> {
    table.view().result.unwrap().standings.iter().map(|standing| standing.time_ms).collect()
}

#[test]
fn whoever_solved_first_during_an_outage_wins_though_they_come_back_last() {
    let mut table = Table::racing(2, json!({"finish_window_ms": 1000})).restart(20_000);
    table.join(0).unwrap();
    table.solve(0, 0, Some(11_700));
    table.wait(29_000);
    assert_eq!(table.finishes(), [], "no place is told while a racer may still come back");
    table.join(1).unwrap();
    table.wait(1999);
    table.solve(1, 0, Some(5900));
    assert_eq!(table.finishes(), [(1, 1, 5900), (0, 2, 11_700)]);
    assert_eq!(table.standings(), [(1, 1, Solved), (0, 2, Solved)]);
}

#[test]
fn a_second_crash_does_not_pick_the_winner_either() {
    let mut table = Table::racing(2, json!({})).restart(20_000);
    table.join(0).unwrap();
    table.solve(0, 0, Some(11_700));
    let mut table = table.restart(5000);
    table.join(1).unwrap();
    table.solve(1, 0, Some(5900));
    assert_eq!(times(&table), [Some(5900), Some(11_700)]);
}

#[test]
fn a_place_that_was_told_after_everyone_caught_up_cannot_be_overtaken() {
    let mut table = Table::racing(2, json!({})).restart(20_000);
    (0..2).for_each(|who| _ = table.join(who));
    table.solve(0, 0, Some(11_700));
    assert_eq!(table.at(21_999).finishes(), []);
    assert_eq!(table.at(22_000).finishes(), [(0, 1, 11_700)]);
    let mut table = table.restart(1000);
    table.join(1).unwrap();
    table.solve(1, 0, Some(1));
    assert_eq!(times(&table), [Some(11_700), Some(11_701)]);
}

#[test]
fn a_racers_own_time_lies_between_the_pace_bound_and_its_arrival() {
    let mut table = Table::racing(3, json!({})).restart(20_000);
    (0..3).for_each(|who| _ = table.join(who));
    let moves = "LR".repeat(222) + SOLUTION;
    let batch = table.batch(0, &moves, Some(vec![1; moves.len()]));
    table.send(0, Command::Move { batch, round_trip_ms: 0 });
    table.at(20_500).solve(1, 0, Some(99_000));
    table.at(21_000).solve(2, 0, None);
    assert_eq!(times(&table), [Some(980), Some(20_500), Some(21_000)]);
}

#[test]
fn a_stall_makes_a_quick_match_unrated_and_lets_the_faster_racer_win() {
    let mut table = Table::quick();
    let moves = circle(&table.at(1000).view().deal.unwrap());
    table.stall(40_000);
    assert_eq!(table.shown().unrated, Some(Unrated::Interrupted));
    for (who, at) in [(0, 17_000), (1, 3000)] {
        let batch = table.batch(0, &moves, Some(vec![at; moves.len()]));
        table.send(who, Command::Move { batch, round_trip_ms: 0 });
    }
    assert_eq!(table.standings(), [(1, 1, Solved), (0, 2, Solved)]);
    let race = table.saves.iter().find_map(|save| save.race.as_ref()).unwrap();
    assert_eq!((race.unrated, race.is_timed()), (Some(Unrated::Interrupted), false));
}

#[test]
fn the_grace_and_the_finish_window_wait_for_a_stall_however_often_it_is_told() {
    let mut table = Table::racing(3, json!({"finish_window_ms": 40_000}));
    table.at(1000).solve(0, 0, None);
    table.send(1, Command::Lost);
    let start = table.at(2000).now;
    for _ in 0..3 {
        table.now += 20_000;
        table.stalled_since(start);
    }
    assert_eq!(table.at(90_999).view().seats[1].outcome, None);
    assert_eq!(table.at(91_000).view().seats[1].outcome, Some(Abandoned));
    assert_eq!(table.at(100_999).standings(), []);
    assert_eq!(table.at(101_000).standings(), [(0, 1, Solved), (2, 2, Timeout), (1, 3, Abandoned)]);
}

#[test]
fn a_solve_that_came_through_before_the_stall_was_noticed_can_still_be_beaten() {
    let mut table = Table::racing(2, json!({}));
    let start = table.at(5000).now;
    table.at(5400).solve(0, 0, Some(5390));
    assert_eq!(table.at(7000).finishes(), [(0, 1, 5400)]);
    table.stalled_since(start);
    assert_eq!(table.shown().seats[0].place, None);
    table.solve(1, 0, Some(5100));
    assert_eq!(table.finishes(), [(1, 1, 5100), (0, 2, 5390)]);
}

#[test]
fn a_racer_whose_page_gave_up_on_a_stalled_server_is_waited_for_but_not_for_ever() {
    let mut table = Table::racing(2, json!({"finish_window_ms": 1000}));
    table.at(1000).solve(0, 0, None);
    table.at(1500).stall(40_000);
    for _ in 0..31 {
        table.send(1, Command::Lost);
        table.wait(500);
        table.join(1).unwrap();
        table.wait(500);
    }
    assert_eq!(table.at(73_499).standings(), []);
    assert_eq!(table.at(73_500).standings(), [(0, 1, Solved), (1, 2, Timeout)]);
}

#[test]
fn a_stall_before_the_deal_interrupts_nothing() {
    let mut table = Table::quick();
    table.stall(40_000);
    let view = table.view();
    assert_eq!((view.elapsed_ms, view.rated), (Some(0), true));
}
