//! Any text frame is a message within the protocol's bounds, or a short `bad_message`.
#![no_main]

use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::room::{Room, Timing};
use tilerace_core::wire::{
    ClientMessage, ErrorCode, MAX_MOVES_PER_MESSAGE, Refusal, Request, ServerMessage, SettingsPatch,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Request::parse(text).message {
        Ok(message) => check_message(text, message),
        Err(refusal) => check_refusal(refusal, ErrorCode::BadMessage),
    }
    // The Rust client reads whatever a server sends.
    let _ = serde_json::from_str::<ServerMessage>(text);
});

fn check_message(text: &str, message: ClientMessage) {
    assert!(text.trim().starts_with('{') && text.trim().ends_with('}'));
    let again = Request::parse(&serde_json::to_string(&message).unwrap()).message.unwrap();
    match (&message, again) {
        // A fraction may come back one bit off.
        (ClientMessage::Ping(ping), ClientMessage::Ping(_)) if ping.id.is_f64() => {}
        (_, again) => assert_eq!(again, message),
    }
    match message {
        ClientMessage::Move(batch) => {
            assert!(batch.moves.len() <= MAX_MOVES_PER_MESSAGE);
            assert!(batch.at.is_none_or(|at| at.len() == batch.moves.len()));
        }
        ClientMessage::Create(create) => check_settings(&create.settings),
        ClientMessage::Configure(patch) => check_settings(&patch),
        _ => {}
    }
}

fn check_settings(patch: &SettingsPatch) {
    match Room::private(0, patch, Timing::default(), StdRng::seed_from_u64(0)) {
        Ok(room) => {
            assert!((2..=16).contains(&room.settings().capacity));
            assert!(patch.first_to.is_none_or(|wins| wins == room.settings().first_to));
            check_round_trip(ServerMessage::Room(Box::new(room.view(None))));
        }
        Err(refusal) => check_refusal(refusal, ErrorCode::BadValue),
    }
}

/// An error must not hand a stranger's text back at length.
fn check_refusal(refusal: Refusal, code: ErrorCode) {
    assert_eq!(refusal.code, code);
    assert!((1..=400).contains(&refusal.message.chars().count()), "{refusal}");
    check_round_trip(ServerMessage::error(refusal, Some(7.into())));
}

fn check_round_trip(message: ServerMessage) {
    let text = serde_json::to_string(&message).unwrap();
    assert_eq!(serde_json::from_str::<ServerMessage>(&text).unwrap(), message);
}
