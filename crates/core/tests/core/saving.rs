use serde_json::json;
use tilerace_core::DealSource::{Given, Uniform, Walk};
use tilerace_core::rating::{RatingChange, Unrated};
use tilerace_core::room::{Command, Receipt, Verdict};
use tilerace_core::wire::{PersonalBest, Phase};

use crate::table::Table;

#[test]
fn moves_and_readiness_cost_no_write() {
    let mut table = Table::seated(3, json!({}));
    table.saves.clear();
    table.ready(0);
    assert_eq!(table.saves, []);
    table.start(3);
    table.play(0, 0, "LRLR").unwrap();
    assert_eq!(table.saves.len(), 1, "the deal's");
}

#[test]
fn an_outcome_and_a_result_wait_two_seconds_for_the_store() {
    let mut table = Table::racing(2, json!({}));
    table.store_is_up = false;
    table.at(1000).solve(0, 0, None);
    table.at(1500).resign(1);
    assert_eq!(table.at(2999).finishes(), []);
    assert_eq!(table.at(3000).finishes(), [(0, 1, 1000)]);
    assert_eq!(table.at(3499).view().seats[1].outcome, None);
    assert!(!table.at(3500).view().result.unwrap().saved);
}

#[test]
fn a_late_receipt_brings_the_result_up_to_date() {
    let mut table = Table::quick();
    table.at(0).store_is_up = false;
    (0..2).for_each(|who| table.resign(who));
    let result = table.at(2000).view().result.unwrap();
    assert_eq!((result.saved, result.rated, result.standings[0].rating), (false, true, None));

    let change = RatingChange::new(1400, 1500, true);
    let mut receipt = Receipt::new(9);
    receipt.verdict = Some(Verdict::new(result.race, None, vec![(1, change)]));
    table.room.saved(9000, &receipt);
    let result = table.view().result.unwrap();
    assert_eq!((result.saved, result.standings[0].rating), (true, Some(change)));
}

#[test]
fn only_uniform_deals_without_inspection_are_timed() {
    for (settings, timed) in [
        (json!({"board": null}), true),
        (json!({}), false),
        (json!({"board": null, "shuffle": "walk:200"}), false),
        (json!({"board": null, "inspection_ms": 1}), false),
    ] {
        let mut table = Table::racing(2, settings);
        (0..2).for_each(|who| table.resign(who));
        let race = table.saves.iter().find_map(|save| save.race.as_ref()).unwrap();
        assert_eq!((race.is_timed(), race.unrated), (timed, Some(Unrated::PrivateRoom)));
    }
}

#[test]
fn a_quick_match_in_which_everyone_is_lost_is_unrated() {
    let mut table = Table::quick();
    assert_eq!((table.at(0).view().phase, table.view().rated), (Phase::Racing, true));
    (0..2).for_each(|who| table.send(who, Command::Lost));
    assert_eq!(table.at(30_000).view().result.unwrap().unrated, Some(Unrated::NoWinner));
}

#[test]
fn a_huge_ended_run_is_not_written_again_for_each_small_change() {
    let mut table = Table::racing(3, json!({}));
    table.at(400_000).play(1, 0, &"LR".repeat(25_000)).unwrap();
    table.saves.clear();
    table.send(0, Command::Host(tilerace_core::room::HostCommand::Lock(true)));
    assert_eq!(table.saves, []);
    table.resign(2);
    assert!(table.saves[0].state.contains(r#""locked":true"#));
}

#[test]
fn a_rematch_shows_that_it_is_rated_again_once_the_pairs_limit_has_passed() {
    let mut table = Table::quick();
    let mut receipt = Receipt::new(1);
    receipt.pair_limit_reached = true;
    table.room.saved(0, &receipt);
    table.at(0);
    (0..2).for_each(|who| table.resign(who));
    assert_eq!(table.shown().unrated, Some(Unrated::PairLimit));
    (0..2).for_each(|who| table.ready(who));
    assert!(table.shown().rated);
}

#[test]
fn a_personal_best_outlasts_later_verdicts_unless_the_race_is_voided() {
    use Unrated::{PrivateRoom, Voided};
    let mut table = Table::racing(2, json!({}));
    table.at(500).solve(1, 0, None);
    table.resign(0);
    let best = PersonalBest::new(Some(900));
    for (unrated, bests, shown) in [
        (PrivateRoom, vec![(1, best)], Some(best)),
        (PrivateRoom, vec![], Some(best)),
        (Voided, vec![], None),
    ] {
        let mut verdict = Verdict::new(table.view().result.unwrap().race, Some(unrated), vec![]);
        verdict.bests = bests;
        let mut receipt = Receipt::new(0);
        receipt.verdict = Some(verdict);
        table.room.saved(table.now, &receipt);
        let standings = table.view().result.unwrap().standings;
        assert_eq!([standings[0].best, standings[1].best], [shown, None]);
    }
}

#[test]
fn a_stored_race_says_where_its_board_came_from() {
    for (settings, source) in [
        (json!({}), Given),
        (json!({"board": null}), Uniform),
        (json!({"board": null, "shuffle": "walk:9"}), Walk),
    ] {
        let mut table = Table::racing(2, settings).restart(0);
        (0..2).for_each(|who| table.resign(who));
        assert_eq!(table.saves.iter().find_map(|save| save.race.as_ref()).unwrap().source, source);
    }
}
