use serde_json::json;
use tilerace_core::room::{Command, Event};
use tilerace_core::wire::{ErrorCode, Outcome, Phase};

use crate::table::{BOARD, Table};

/// Moves that go nowhere on [`BOARD`].
fn idle(count: usize) -> String {
    "LR".repeat(count / 2)
}

#[test]
fn the_deal_is_secret_until_the_countdown_ends() {
    let mut table = Table::seated(2, json!({}));
    (0..2).for_each(|who| table.ready(who));
    table.wait(2999);
    assert_eq!(table.view().phase, Phase::Countdown);
    assert!(!format!("{:?}", table.events()).contains("tiles"));
    assert_eq!(table.play(0, 0, "U"), Err(ErrorCode::NotRacing));
    table.wait(1);
    assert_eq!(table.view().deal.unwrap().to_string(), BOARD);
}

#[test]
fn inspection_shows_the_deal_and_takes_no_move() {
    let mut table = Table::racing(2, json!({"inspection_ms": 5000}));
    table.wait(4999);
    let view = table.view();
    assert_eq!((view.phase, view.elapsed_ms, view.ends_in_ms), (Phase::Inspection, None, Some(1)));
    assert_eq!(table.play(0, 0, "U"), Err(ErrorCode::NotRacing));
    assert_eq!(table.at(0).play(0, 0, "U"), Ok(()));
}

#[test]
fn a_refused_batch_changes_nothing() {
    let mut table = Table::racing(2, json!({}));
    table.play(0, 0, "L").unwrap();
    table.events();
    let before = table.view();
    assert_eq!(table.play(0, 1, "RULU"), Err(ErrorCode::IllegalMove));
    assert_eq!(table.play(0, 2, "R"), Err(ErrorCode::OutOfSync));
    assert_eq!(table.play(0, u64::MAX, "R"), Err(ErrorCode::OutOfSync));
    assert_eq!(table.play(0, 0, "UL"), Err(ErrorCode::OutOfSync));
    assert_eq!((table.view(), table.events()), (before, vec![]));
}

#[test]
fn times_are_filled_in_ordered_and_never_after_arrival() {
    let mut table = Table::racing(2, json!({}));
    let batch = table.at(500).batch(0, "LRL", Some(vec![200, 100, u64::MAX]));
    table.send(0, Command::Move { batch, round_trip_ms: 0 });
    table.at(600).play(0, 2, "LR").unwrap();
    let [Event::Moved(first), Event::Moved(second)] = &table.events()[..] else { panic!() };
    assert_eq!(first.at, [200, 200, 500]);
    assert_eq!(
        (second.seq, second.moves.to_letters().as_str(), &second.at[..]),
        (3, "R", &[600][..])
    );
}

#[test]
fn the_pace_bound_is_cumulative() {
    let mut table = Table::racing(2, json!({}));
    assert_eq!(table.play(0, 0, &idle(302)), Err(ErrorCode::TooFast));
    assert_eq!(table.play(0, 0, &idle(300)), Ok(()));
    assert_eq!(table.at(4000).play(0, 300, &idle(600)), Ok(()));
    assert_eq!(table.play(0, 900, "L"), Err(ErrorCode::TooFast));
    assert_eq!(table.at(4007).play(0, 900, "L"), Ok(()));
}

#[test]
fn a_racer_has_50_000_moves() {
    let mut table = Table::racing(2, json!({}));
    table.at(400_000).play(0, 0, &idle(49_998)).unwrap();
    assert_eq!(table.view().seats[0].outcome, None);
    table.play(0, 49_998, "ULL").unwrap();
    let seat = &table.view().seats[0];
    assert_eq!((seat.move_count, seat.outcome), (50_000, Some(Outcome::Timeout)));
}

#[test]
fn the_earliest_time_for_a_move_is_the_pace_bounds() {
    let mut table = Table::racing(2, json!({}));
    let earliest = tilerace_core::earliest_for_move(302);
    assert_eq!(table.at(earliest - 1).play(0, 0, &idle(302)), Err(ErrorCode::TooFast));
    assert_eq!(table.at(earliest).play(0, 0, &idle(302)), Ok(()));
}

#[test]
fn a_deadline_that_is_set_between_two_moves_is_kept() {
    let mut table = Table::racing(2, json!({}));
    table.play(0, 0, "L").unwrap();
    let time_limit = table.room.deadline();
    table.room.reserve_seat(table.now, crate::table::player(1).id).unwrap();
    table.play(0, 1, "R").unwrap();
    assert!(table.room.deadline() < time_limit);
}
