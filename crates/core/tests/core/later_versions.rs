//! A program built on this version must read what later servers send.

use serde_json::{from_value, json};
use tilerace_core::wire::{Create, Reaction, Request, ServerMessage, TournamentPhase};
use tilerace_core::{Kind, Name, Picture, Shuffle};

use crate::table::Table;

#[test]
fn a_room_with_values_from_a_later_version_is_read() {
    let mut room = json!(ServerMessage::Room(Box::new(Table::quick().room.view(None))));
    let unassigned = "Zo\u{378}";
    assert!(unassigned.parse::<Name>().is_err());
    room["seats"][0]["player"]["name"] = json!(unassigned);
    room["seats"][0]["player"]["kind"] = json!("team");
    room["settings"]["picture"] = json!("volcano");
    room["settings"]["shuffle"] = json!("daily:7");
    room["weather"] = json!("fine");

    let ServerMessage::Room(room) = from_value(room).unwrap() else { panic!("not a room") };
    let player = &room.seats[0].player;
    assert_eq!((player.name.as_str(), player.kind), (unassigned, Kind::Unknown));
    assert_eq!(
        (room.settings.picture, room.settings.shuffle),
        (Picture::Unknown, Shuffle::Unknown)
    );
}

#[test]
fn a_later_reaction_is_read_from_a_server_and_refused_from_a_client() {
    let heard = from_value(json!({"type": "reaction", "seat": 0, "reaction": "shrug"})).unwrap();
    assert!(matches!(heard, ServerMessage::Reaction { reaction: Reaction::Unknown, .. }));
    for reaction in ["shrug", "unknown"] {
        let text = json!({"type": "react", "reaction": reaction}).to_string();
        assert!(Request::parse(&text).message.unwrap_err().message.contains("`reaction`"));
    }
}

#[test]
fn a_create_that_is_read_with_serde_keeps_its_settings() {
    let create: Create = from_value(json!({"size": "5x3", "takeover": false})).unwrap();
    assert_eq!((create.settings.size.as_deref(), create.takeover), (Some("5x3"), Some(false)));
}

#[test]
fn a_later_phase_of_a_tournament_is_read() {
    assert_eq!(from_value::<TournamentPhase>(json!("check_in")).unwrap(), TournamentPhase::Unknown);
}
