//! Matches and solo rooms, and seats that are reserved.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tilerace_core::room::{Command, HostCommand, Room, RoomKind, Timing};
use tilerace_core::wire::{ErrorCode, Outcome, Phase, Refusal};

use crate::table::*;

fn room_for(players: usize) -> Result<Room, Refusal> {
    let players: Vec<_> = (0..players).map(|who| player(who).id).collect();
    let patch = serde_json::from_value(json!({"board": BOARD})).unwrap();
    let (origin, rng) = (Some("cup".into()), StdRng::seed_from_u64(99));
    Room::for_players(0, &players, origin, &patch, Timing::default(), rng)
}

fn table_for(players: usize) -> Table {
    Table::around(room_for(players).unwrap(), 0, 3000)
}

fn reserve(table: &mut Table, who: usize) -> Result<(), ErrorCode> {
    table.room.reserve_seat(table.now, player(who).id).map_err(|refusal| refusal.code)
}

#[test]
fn each_kind_is_shown_and_survives_a_restart() {
    let [mut solo, mut duel] = [1, 2].map(table_for);
    assert_eq!([solo.join(0), duel.join(0)], [Ok(0); 2]);
    for (table, kind) in [
        (Table::quick(), RoomKind::Quick),
        (Table::seated(2, json!({})), RoomKind::Hosted),
        (duel, RoomKind::Match),
        (solo, RoomKind::Solo),
    ] {
        assert_eq!([table.view().kind, table.restart(10).view().kind], [kind; 2]);
    }
}

#[test]
fn a_state_that_names_no_kind_is_a_quick_match_if_it_has_a_pair() {
    for (mut table, kind) in
        [(Table::quick(), RoomKind::Quick), (Table::seated(2, json!({})), RoomKind::Hosted)]
    {
        let state = &mut table.saves.last_mut().unwrap().state;
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(state).unwrap();
        let invited = fields.remove("invited").unwrap();
        fields.insert("pair".into(), invited);
        fields.retain(|name, _| !["kind", "origin", "version"].contains(&name.as_str()));
        *state = json!(fields).to_string();
        let mut restored = table.restart(10);
        assert_eq!(restored.view().kind, kind);
        restored.send(1, Command::Leave);
        assert_eq!(restored.join(2).is_ok(), kind == RoomKind::Hosted);
    }
}

#[test]
fn a_match_starts_when_all_its_players_have_come_and_its_races_name_its_origin() {
    let mut table = table_for(3);
    assert_eq!([table.join(2), table.join(3)], [Ok(0), Err(ErrorCode::RoomFull)]);
    table.join(1).unwrap();
    assert_eq!((table.view().phase, table.view().host), (Phase::Waiting, None));
    table.join(0).unwrap();
    table.at(100);
    let mut table = table.restart(10);
    (0..3).for_each(|who| table.resign(who));
    let race = table.saves.iter().find_map(|save| save.race.as_ref()).unwrap();
    assert_eq!((race.origin.as_deref(), race.runs.len()), (Some("cup"), 3));
}

#[test]
fn a_lone_racer_gets_no_walkover_and_is_not_dealt_again_unasked() {
    let mut table = table_for(1);
    table.join(0).unwrap();
    table.at(200_000).resign(0);
    assert_eq!(table.standings(), [(0, 2, Outcome::Resigned)]);
    table.send(0, Command::Lost);
    table.join(0).unwrap();
    assert_eq!(table.view().phase, Phase::Over);
}

#[test]
fn a_match_to_which_nobody_comes_closes_after_the_grace() {
    let mut table = table_for(2);
    table.wait(29_999);
    assert!(!table.room.is_closed());
    table.wait(1);
    assert!(table.room.is_closed());
}

#[test]
fn a_room_is_for_one_to_sixteen_players() {
    assert_eq!([0, 1, 16, 17].map(|players| room_for(players).is_ok()), [false, true, true, false]);
}

#[test]
fn a_reserved_seat_is_certain_whatever_the_others_do() {
    let mut table = Table::seated(2, json!({"capacity": 3}));
    assert_eq!([2, 3].map(|who| reserve(&mut table, who)), [Ok(()), Err(ErrorCode::RoomFull)]);
    assert_eq!(table.join(3), Err(ErrorCode::RoomFull));
    let fewer = HostCommand::Configure(serde_json::from_value(json!({"capacity": 2})).unwrap());
    assert_eq!(table.attempt(0, Command::Host(fewer)), Err(ErrorCode::BadValue));
    table.send(0, Command::Host(HostCommand::Lock(true)));
    table.start(2);
    assert_eq!(table.join(2), Ok(2));
    assert_eq!(table.play(2, 0, "U"), Err(ErrorCode::NotRacing));
    (0..2).for_each(|who| table.resign(who));
    assert_eq!((table.standings().len(), table.view().seats.len()), (2, 3));
}

#[test]
fn a_reservation_ends_when_it_is_cancelled_or_after_half_a_minute() {
    let mut table = Table::seated(1, json!({"capacity": 2}));
    reserve(&mut table, 1).unwrap();
    table.room.cancel_reservation(0, player(1).id);
    reserve(&mut table, 2).unwrap();
    table.wait(29_999);
    assert_eq!(table.join(3), Err(ErrorCode::RoomFull));
    table.wait(1);
    assert_eq!(table.join(3), Ok(1));
}

#[test]
fn a_room_does_not_close_on_a_reservation() {
    let mut table = table_for(2);
    table.wait(29_000);
    reserve(&mut table, 0).unwrap();
    table.wait(2000);
    assert_eq!(table.join(0), Ok(0));
}
