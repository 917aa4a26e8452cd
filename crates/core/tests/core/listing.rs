use serde_json::json;
use tilerace_core::Picture;
use tilerace_core::room::{Command, HostCommand};

use crate::table::Table;

#[test]
fn a_quick_match_leaves_the_list_once_it_is_over_and_a_racer_has_left() {
    let mut table = Table::quick();
    table.at(0).send(0, Command::Leave);
    assert!(table.room.appeal().is_some(), "the other is still racing");
    table.resign(1);
    assert_eq!(table.room.appeal(), None);
}

#[test]
fn a_host_who_does_not_race_adds_nothing_to_a_rooms_rank() {
    let [two, mut three] = [2, 3].map(|players| Table::seated(players, json!({"listed": true})));
    assert!(three.room.appeal() > two.room.appeal());
    three.host(0, HostCommand::HostOnly(true)).unwrap();
    assert_eq!(three.room.appeal(), two.room.appeal());
}

#[test]
fn a_room_that_was_ever_listed_tells_its_photo_to_the_seated_alone() {
    let id = "AAAAAAAAAAAAAAAAAAAA".parse().unwrap();
    for (at_first, later) in [(false, false), (true, true), (false, true)] {
        let mut table = Table::seated(2, json!({"listed": at_first}));
        table.configure(0, json!({"listed": later})).unwrap();
        assert!(!table.view().once_listed);
        table.configure(0, json!({"listed": false})).unwrap();
        table.host(0, HostCommand::ShowPhoto(id)).unwrap();

        let public = if later { Picture::Numbers } else { Picture::Photo(id) };
        let event = table.shown();
        assert_eq!(event.settings.picture, Picture::Photo(id));
        assert_eq!(event.for_spectators(), table.view());
        for table in [table.restart(1000), table] {
            assert_eq!((table.view().settings.picture, table.view().once_listed), (public, later));
            assert_eq!(table.room.view(Some(1)).settings.picture, Picture::Photo(id));
        }
    }
}
