//! Any JSON that is posted for practice or a tournament is sound, or gets a short refusal.
#![no_main]

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Millis, Name, PlayerId};
use tilerace_records::practice::Entry;
use tilerace_tournament::{ActionForm, SettingsForm, Time, Tournament};

const DATE: Millis = 1_900_000_000_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(entry) = serde_json::from_str::<Entry>(text) {
        entry.check().map_or_else(check_refusal, |()| check_entry(&entry));
    }
    if let Ok(form) = serde_json::from_str::<SettingsForm>(text) {
        run_tournament(form, text).unwrap_or_else(check_refusal);
    }
});

fn check_entry(entry: &Entry) {
    let text = serde_json::to_string(entry).unwrap();
    assert_eq!(&serde_json::from_str::<Entry>(&text).unwrap(), entry);
    let is_dnf = entry.solve.as_ref().is_some_and(|solve| solve.dnf);
    let has_moves = entry.boards.iter().any(|played| !played.solution.is_empty());
    for played in &entry.boards {
        let mut board: Board = played.board.parse().unwrap();
        board.play_all(&played.solution).unwrap();
        assert!(board.is_solved() || is_dnf || !has_moves);
    }
}

/// The same object may also hold an organiser's action, which is then taken.
fn run_tournament(form: SettingsForm, text: &str) -> Result<(), Refusal> {
    let rng = &mut StdRng::seed_from_u64(0);
    let owner = PlayerId::random(rng);
    let mut tournament =
        Tournament::new(Time { now: 0, date: DATE }, owner, form.check(DATE)?, rng);
    if let Ok(action) = serde_json::from_str::<ActionForm>(text) {
        tournament.act(owner, action.check()?, || Name::friendly(rng))?;
    }
    for now in [1, 3_600_000, 400 * 86_400_000] {
        tournament.observe(Time { now, date: DATE + now }, &HashMap::new(), false);
        tournament.advance(&HashMap::new(), rng);
    }
    Tournament::code_in(&tournament.first_save().state).unwrap();
    Ok(())
}

fn check_refusal(refusal: Refusal) {
    assert!((1..=400).contains(&refusal.message.chars().count()), "{refusal}");
}
