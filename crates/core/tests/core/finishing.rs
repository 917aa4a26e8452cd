use serde_json::json;
use tilerace_core::room::Command;
use tilerace_core::wire::Outcome::{Abandoned, Resigned, Solved, Timeout, Walkover};
use tilerace_core::wire::Phase;

use crate::table::{Table, circle};

#[test]
fn the_credit_pays_for_the_trip_and_a_claim_can_only_add() {
    for (arrival, round_trip, claim, time) in [
        (1000, 0, None, 1000),
        (1000, 150, None, 850),
        (1000, 5000, None, 800),
        (1000, 150, Some(900), 900),
        (1000, 150, Some(0), 850),
        (1000, 150, Some(u64::MAX), 1000),
        (100, 150, Some(0), 1),
    ] {
        let mut table = Table::racing(2, json!({}));
        table.at(arrival).solve(0, round_trip, claim);
        table.wait(200);
        assert_eq!(table.finishes(), [(0, 1, time)], "{arrival} {round_trip} {claim:?}");
    }
}

#[test]
fn a_place_waits_until_no_credit_can_beat_it() {
    let mut table = Table::racing(3, json!({}));
    table.at(1000).solve(0, 0, None);
    table.at(1090).solve(1, 150, None);
    assert_eq!(table.at(1139).finishes(), []);
    assert_eq!(table.view().seats[0].outcome, None);
    assert_eq!(table.at(1140).finishes(), [(1, 1, 940)]);
    assert_eq!(table.at(1200).finishes(), [(0, 2, 1000)]);
}

#[test]
fn equal_times_share_the_place_and_the_last_solve_ends_the_race_at_once() {
    let mut table = Table::racing(2, json!({}));
    table.at(1000).solve(0, 0, None);
    table.at(1100).solve(1, 100, None);
    assert_eq!(table.standings(), [(0, 1, Solved), (1, 1, Solved)]);
}

#[test]
fn solvers_rank_by_time_then_the_unsolved_by_progress_then_those_who_quit() {
    let mut table = Table::racing(5, json!({}));
    table.resign(0);
    table.send(1, Command::Lost);
    table.play(3, 0, "UD").unwrap();
    table.at(1000).solve(4, 0, None);
    assert_eq!(table.at(120_999).standings(), []);
    let expected =
        [(4, 1, Solved), (3, 2, Timeout), (2, 3, Timeout), (0, 4, Resigned), (1, 4, Abandoned)];
    assert_eq!(table.at(121_000).standings(), expected);
}

#[test]
fn a_quick_match_gives_30_seconds_or_the_winners_time() {
    for (time, window) in [(5000, 30_000), (45_000, 45_000)] {
        let mut table = Table::quick();
        let solution = circle(&table.at(0).at(time).view().deal.unwrap());
        table.play(0, 0, &solution).unwrap();
        assert_eq!(table.view().ends_in_ms, Some(window));
        assert_eq!(table.at(time + window).standings(), [(0, 1, Solved), (1, 2, Timeout)]);
    }
}

#[test]
fn a_race_ends_after_an_hour() {
    let mut table = Table::racing(2, json!({}));
    table.play(1, 0, "U").unwrap();
    assert_eq!(table.at(3_599_999).view().phase, Phase::Racing);
    assert_eq!(table.at(3_600_000).standings(), [(1, 1, Timeout), (0, 2, Timeout)]);
}

#[test]
fn the_last_racer_is_first_for_certain_whatever_happens_next() {
    type Ending = fn(&mut Table);
    let endings: [(Ending, _); 5] = [
        (|table| table.solve(1, 0, None), Solved),
        (|table| table.wait(120_000), Walkover),
        (|table| table.resign(1), Walkover),
        (|table| table.send(1, Command::Leave), Walkover),
        (|table| (table.send(1, Command::Lost), table.wait(30_000)).0, Walkover),
    ];
    for (ending, outcome) in endings {
        let mut table = Table::racing(2, json!({}));
        table.at(1000).resign(0);
        assert_eq!(table.view().ends_in_ms, Some(120_000));
        ending(&mut table);
        assert_eq!(table.standings(), [(1, 1, outcome), (0, 2, Resigned)]);
    }
}

#[test]
fn a_walkover_waits_for_a_lost_racer_to_come_back() {
    let mut table = Table::racing(2, json!({}));
    table.send(1, Command::Lost);
    table.resign(0);
    table.at(29_999).join(1).unwrap();
    table.resign(1);
    assert_eq!(table.standings(), [(1, 1, Walkover), (0, 2, Resigned)]);
}

#[test]
fn when_everyone_is_lost_nobody_wins() {
    let mut table = Table::racing(2, json!({}));
    table.send(0, Command::Lost);
    table.at(50).send(1, Command::Lost);
    assert_eq!(table.at(30_050).standings(), [(0, 2, Abandoned), (1, 2, Abandoned)]);
    assert!(table.view().seats.iter().all(|seat| seat.wins == 0));
}

#[test]
fn a_solver_may_leave_at_no_cost_even_before_the_announcement() {
    let mut table = Table::racing(2, json!({}));
    table.at(1000).solve(0, 0, None);
    table.send(0, Command::Leave);
    table.resign(1);
    assert_eq!(table.standings(), [(0, 1, Solved), (1, 2, Resigned)]);
    assert_eq!(table.view().seats.len(), 1);
}

#[test]
fn a_series_ends_with_a_winner_and_the_next_starts_from_nothing() {
    let mut table = Table::seated(2, json!({"first_to": 2}));
    for (loser, wins, winner) in
        [(0, [0, 1], None), (1, [1, 1], None), (0, [1, 2], Some(1)), (1, [1, 0], None)]
    {
        table.start(2);
        table.resign(loser);
        table.resign(1 - loser);
        let view = table.view();
        assert_eq!(([view.seats[0].wins, view.seats[1].wins], view.series_winner), (wins, winner));
    }
}

#[test]
fn the_countdown_of_a_new_series_shows_its_empty_score() {
    let mut table = Table::seated(2, json!({"first_to": 2}));
    for _ in 0..2 {
        table.start(2);
        (0..2).for_each(|who| table.resign(who));
    }
    assert_eq!(table.shown().series_winner, Some(1));
    (0..2).for_each(|who| table.ready(who));
    let shown = table.shown();
    assert_eq!((shown.seats[1].wins, shown.series_winner), (0, None));
}
