use serde_json::json;
use tilerace_core::room::{Command, Event, HostCommand, Receipt, Unseating, Verdict};
use tilerace_core::{Name, PhotoId, Picture};

use crate::table::{SOLUTION, Table, player};

fn delete(table: &mut Table, who: usize) {
    let mut deleted = player(who);
    deleted.name = Name::DELETED.parse().unwrap();
    table.send(who, Command::Update(deleted));
}

fn assert_gone(table: &mut Table, who: usize) {
    let name = player(who).name.to_string();
    for text in [json!(table.shown()).to_string(), table.saves.last().unwrap().state.clone()] {
        assert!(!text.contains(&name) && text.contains(Name::DELETED), "{text}");
    }
}

#[test]
fn a_name_leaves_the_last_result_after_its_player_has_left() {
    let mut table = Table::racing(2, json!({}));
    (0..2).for_each(|who| table.solve(who, 0, None));
    table.send(1, Command::Leave);
    delete(&mut table, 1);
    assert_gone(&mut table, 1);
}

#[test]
fn a_name_leaves_a_race_that_is_costly_to_save_or_asleep_and_stays_out_of_its_result() {
    for is_asleep in [false, true] {
        let mut table = Table::racing(3, json!({}));
        table.at(400_000).play(1, 0, &"LR".repeat(25_000)).unwrap();
        table.send(2, Command::Leave);
        let mut table = if is_asleep { table.restart(1000) } else { table };
        delete(&mut table, 2);
        assert_gone(&mut table, 2);
        table.join(0).unwrap();
        table.play(0, 0, SOLUTION).unwrap();
        assert_eq!(table.standings().len(), 3);
        assert_gone(&mut table, 2);
    }
}

#[test]
fn a_later_verdict_lifts_a_hold_from_the_result_on_show() {
    let mut table = Table::racing(2, json!({}));
    table.play(0, 0, &("LR".repeat(100) + SOLUTION)).unwrap();
    table.resign(1);
    let result = table.view().result.unwrap();
    assert!(result.standings[0].held);
    let (mut receipt, mut verdict) = (Receipt::new(0), Verdict::new(result.race, None, vec![]));
    verdict.none_held = true;
    receipt.verdict = Some(verdict);
    table.room.saved(table.now, &receipt);
    assert!(!table.view().result.unwrap().standings[0].held);
}

#[test]
fn a_room_that_loses_its_photo_shows_numbers_and_one_with_a_picture_keeps_it() {
    let mut table = Table::seated(2, json!({"picture": "fox"}));
    table.room.remove_photo(0);
    assert_eq!(table.view().settings.picture.to_string(), "fox");
    let photo: PhotoId = "WJF45Y7JWTR3Z9QS3S3T".parse().unwrap();
    table.send(0, Command::Host(HostCommand::ShowPhoto(photo)));
    table.room.remove_photo(0);
    assert_eq!(table.view().settings.picture, Picture::Numbers);
}

#[test]
fn a_room_that_is_shut_in_mid_race_unseats_everyone_and_has_no_result() {
    let mut table = Table::racing(2, json!({}));
    table.events();
    table.room.shut(table.now);
    table.room.shut(table.now);
    let unseated = |who| Event::Unseated(player(who).id, Unseating::Closed);
    let events: Vec<_> = std::iter::from_fn(|| table.room.next_event()).collect();
    assert_eq!(events, [unseated(0), unseated(1), Event::Closed]);
}

#[test]
fn a_room_off_the_record_is_never_listed_and_stays_so_across_a_restart() {
    let mut table = Table::seated(2, json!({"listed": true}));
    for patch in [json!({"off_record": true}), json!({"listed": true})] {
        table.configure(0, patch).unwrap();
        let settings = table.restart(0).view().settings;
        assert!(settings.off_record && !settings.listed);
    }
}
