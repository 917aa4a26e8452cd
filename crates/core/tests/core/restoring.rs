use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tilerace_core::rating::Unrated;
use tilerace_core::room::{Command, HostCommand, Room, Timing};
use tilerace_core::wire::Outcome::{Abandoned, Solved};
use tilerace_core::wire::{ErrorCode, Phase};

use crate::table::{BOARD, SOLUTION, Table, circle, player};

#[test]
fn a_race_goes_on_in_the_same_round_with_the_outage_on_its_clock() {
    let mut table = Table::racing(3, json!({}));
    table.at(1000).solve(0, 0, None);
    table.play(1, 0, "U").unwrap();
    let mut table = table.restart(200_000);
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
    let mut table = Table::quick().at(0).restart(1000);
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
    let mut table = Table::quick().at(0).restart(0);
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
    let mut table = table.restart(1000);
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
    let table = table.restart(1000);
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
    let mut table = table.restart(2999);
    assert_eq!([0, 1].map(|who| table.join(who)), [Ok(0), Ok(1)]);
    assert_eq!((table.view().phase, table.view().deal), (Phase::Waiting, None));
    table.start(2);
    assert_eq!(table.view().deal.unwrap().to_string(), BOARD);
}

#[test]
fn a_move_for_a_race_that_ended_before_the_restart_is_dropped_in_silence() {
    let mut table = Table::racing(2, json!({}));
    (0..2).for_each(|who| table.solve(who, 0, None));
    let mut table = table.restart(1000);
    table.join(0).unwrap();
    assert_eq!(table.play(0, 0, SOLUTION), Ok(()));
}

#[test]
fn a_race_with_an_outcome_survives_a_clock_that_was_set_back() {
    let mut table = Table::racing(3, json!({}));
    table.send(2, Command::Leave);
    table.now -= 1000;
    let mut table = table.restart(0);
    table.wait(600_000);
    assert_eq!(table.standings().len(), 3);
    table.wait(25 * 3_600_000);
    assert!(table.room.is_closed());
}

#[test]
fn neither_a_new_name_nor_a_refused_command_wakes_a_race() {
    let mut table = Table::quick().at(0).restart(0);
    let mut renamed = player(0);
    renamed.name = "Robin".parse().unwrap();
    table.send(0, Command::Update(renamed.clone()));
    assert_eq!(table.shown().seats[0].player, renamed);
    assert_eq!(table.attempt(0, Command::Host(HostCommand::Start)), Err(ErrorCode::NotHost));
    assert!(table.room.is_asleep());
}

#[test]
fn a_crash_in_the_countdown_leaves_no_race_however_long_the_outage() {
    let mut hosted = Table::seated(2, json!({}));
    (0..2).for_each(|who| hosted.ready(who));
    for mut table in [hosted, Table::quick()] {
        table.wait(2999);
        let mut table = table.restart(60_000);
        table.join(0).unwrap();
        assert_eq!((table.view().phase, table.view().deal), (Phase::Waiting, None));
        table.wait(3_600_000);
        assert!(table.view().result.is_none() && table.saves.iter().all(|s| s.race.is_none()));
    }
}

#[test]
fn a_deal_is_stored_before_it_is_sent() {
    let mut table = Table::quick();
    table.store_is_up = false;
    assert_eq!(table.at(1999).view().deal, None);
    let stored = table.restart(0).view().deal;
    assert!(stored.is_some() && stored == table.at(2000).view().deal);
}

/// A quick match in its countdown, as version 1 stored it. Go is at 3000.
fn first_version() -> serde_json::Value {
    let seat =
        |n| json!({"seat": n, "player": player(n), "wins": 0, "departed": false, "racing": true});
    let race = json!({"id": "WQSPQZA5W33GZX", "deal": "0 1/3 2", "uniform": true, "go": 3000,
                      "walkover": null, "ended": []});
    json!({"code": "9KMDDNMN4", "settings": Table::quick().view().settings,
           "pair": [player(0).id, player(1).id], "unrated": null, "given_board": null,
           "seats": [seat(0), seat(1)], "host": null, "locked": false, "removed": [],
           "empty_since": null, "round": 1, "series_over": false, "result": null, "race": race})
}

#[test]
fn state_with_no_version_is_read_as_the_first_and_a_later_version_is_refused() {
    let restore = |now, state: &serde_json::Value| {
        Room::restore(now, &state.to_string(), Timing::default(), StdRng::seed_from_u64(7))
    };
    let mut state = first_version();
    let phases = [2999, 3000].map(|now| restore(now, &state).unwrap().view(None).phase);
    assert_eq!(phases, [Phase::Waiting, Phase::Racing]);
    assert!(Table::quick().saves[0].state.starts_with(r#"{"version":2,"#));
    state["version"] = json!(3);
    assert!(restore(0, &state).unwrap_err().is_from_a_later_version());
    assert!(!restore(0, &json!({})).unwrap_err().is_from_a_later_version());
}

#[test]
fn saves_hold_dates_while_the_race_runs_on_a_clock_of_its_own() {
    const WEEK_MS: u64 = 7 * 24 * 3_600_000;
    let mut table = Table::quick();
    table.at(500).room.set_date_offset(WEEK_MS as i64);
    table.at(1000).resign(0);
    assert_eq!(table.view().elapsed_ms, Some(1000));

    // The next process counts from 50,000, and starts a second later by the date.
    let offset_ms = (WEEK_MS + table.now + 1000 - 50_000) as i64;
    let (state, rng) = (&table.saves.last().unwrap().state, StdRng::seed_from_u64(7));
    let room = Room::restore_with_date_offset(50_000, offset_ms, state, Timing::default(), rng);
    let mut table = Table::around(room.unwrap(), 50_000, 0);
    assert_eq!(table.view().elapsed_ms, Some(2000));
    table.join(1).unwrap();
    table.resign(1);
    assert_eq!(table.saves.iter().find_map(|save| save.race.as_ref()).unwrap().go, WEEK_MS + 3000);
}

#[test]
fn nobody_waits_for_a_bot_after_a_restart() {
    let mut table = Table::seated(1, json!({"capacity": 2}));
    table.add_bots(1);
    table.start(1);
    let mut table = table.restart(1000);
    table.join(0).unwrap();
    table.solve(0, 0, Some(500));
    assert_eq!(table.standings(), [(0, 1, Solved), (1, 2, Abandoned)]);
    assert!(!table.view().result.unwrap().stopped);
}
