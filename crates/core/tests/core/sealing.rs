//! The room of an attempt, which deals only what the store has counted as spent.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tilerace_core::room::{Command, Event, Receipt, Room, Seal, Timing};
use tilerace_core::wire::{ErrorCode, Phase, ServerMessage};
use tilerace_core::{ChallengeId, Millis};

use crate::table::*;

/// Its player has sat down, and the countdown ends at 3000.
fn attempt(closes_at: Millis) -> Table {
    let (own, mut rng) = (player(0).id, StdRng::seed_from_u64(7));
    let challenge = ChallengeId::random(&mut rng);
    let patch = serde_json::from_value(json!({"board": BOARD})).unwrap();
    let mut room = Room::for_players(0, &[own], None, &patch, Timing::default(), rng).unwrap();
    room.seal(Seal { challenge, player: own, attempt_closes_at: Some(closes_at) });
    let mut table = Table::around(room, 0, 3000);
    table.join(0).unwrap();
    table
}

/// The store has been asked to spend the attempt, and has not answered.
fn awaiting_the_store() -> Table {
    let mut table = attempt(Millis::MAX);
    table.store_is_up = false;
    table.at(0);
    table
}

/// When each save spent the attempt, or none where it gave it back.
fn spendings(table: &Table) -> Vec<Option<Millis>> {
    table.saves.iter().filter_map(|save| Some(save.attempt?.dealt_at)).collect()
}

fn has_dealt(table: &mut Table) -> bool {
    table.events().iter().any(|event| matches!(event, Event::Announce(ServerMessage::Deal { .. })))
}

#[test]
fn it_is_spent_once_raced_once_and_stays_sealed_across_a_restart() {
    let mut table = attempt(Millis::MAX);
    table.at(100);
    assert!(has_dealt(&mut table));
    assert_eq!(spendings(&table), [Some(3000)]);
    let mut table = table.restart(10);
    assert_eq!(table.join(1), Err(ErrorCode::Sealed));
    table.resign(0);
    let race = table.saves.iter().find_map(|save| save.race.as_ref()).unwrap();
    assert!(race.challenge.is_some() && !race.is_timed());
    table.ready(0);
    assert_eq!(table.view().phase, Phase::Over);
}

#[test]
fn a_store_that_does_not_answer_gets_it_back_and_nothing_is_dealt() {
    let mut table = awaiting_the_store();
    table.wait(2000);
    assert!(table.room.is_closed() && !has_dealt(&mut table));
    assert_eq!(spendings(&table), [Some(3000), None]);
}

#[test]
fn a_second_attempt_is_not_dealt() {
    let mut table = awaiting_the_store();
    let mut receipt = Receipt::new(table.saves.last().unwrap().ticket);
    receipt.attempt_refused = true;
    table.room.saved(table.now, &receipt);
    table.wait(1);
    assert!(table.room.is_closed() && !has_dealt(&mut table));
}

#[test]
fn a_player_who_is_lost_just_before_the_deal_gets_it_back_and_may_start_again() {
    let mut table = awaiting_the_store();
    table.send(0, Command::Lost);
    assert_eq!(spendings(&table), [Some(3000), None]);
    table.store_is_up = true;
    table.join(0).unwrap();
    table.wait(3000);
    assert!(has_dealt(&mut table));
    assert_eq!(spendings(&table), [Some(3000), None, Some(6000)]);
}

#[test]
fn a_challenge_that_closes_in_the_countdown_is_not_dealt() {
    let mut table = attempt(3000);
    table.at(1);
    assert!(table.room.is_closed() && !has_dealt(&mut table));
    assert!(spendings(&table).iter().all(Option::is_none));
}
