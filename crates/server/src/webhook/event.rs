//! What the webhook is told, in each of its forms.

use serde::Serialize;
use serde_json::{Value, json};
use tilerace_core::wire::{Format, TournamentPhase};
use tilerace_core::{Millis, Player, Size, TournamentCode};
use tilerace_tournament::Snapshot;

use crate::store::Record;

const PODIUM_PLACES: usize = 3;
/// Many may share a place.
const MAX_ON_PODIUM: usize = 10;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Event {
    Tournament { tournament: Tournament },
    Record { record: Record },
}

#[derive(Serialize)]
pub(super) struct Tournament {
    code: TournamentCode,
    name: String,
    format: Format,
    size: Size,
    phase: TournamentPhase,
    starts_at: Option<Millis>,
    entrants: usize,
    /// Empty until it is over.
    podium: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    place: usize,
    player: Player,
}

impl Event {
    pub(super) fn of_tournament(snapshot: &Snapshot) -> Self {
        let (own, settings) = (snapshot.tournament(), snapshot.tournament().settings());
        let placed = own.final_places().filter(|&(place, _)| place <= PODIUM_PLACES);
        let mut podium: Vec<Place> =
            placed.map(|(place, player)| Place { place, player: player.clone() }).collect();
        podium.sort_by_key(|one| one.place);
        podium.truncate(MAX_ON_PODIUM);
        let tournament = Tournament {
            code: own.code(),
            name: settings.name.clone(),
            format: settings.format,
            size: settings.size,
            phase: own.phase(),
            starts_at: settings.starts_at,
            entrants: snapshot.entrant_count(),
            podium,
        };
        Self::Tournament { tournament }
    }

    /// `home` is the site's public address, if that is known.
    pub(super) fn to_json(&self, id: &str, at: Millis, home: Option<&str>) -> Value {
        let mut body = json!(self);
        (body["id"], body["at"], body["url"]) = (json!(id), json!(at), json!(self.link(home)));
        body
    }

    /// No name can mention anyone, or be read as markup or a link.
    pub(super) fn to_discord(&self, home: Option<&str>) -> Value {
        let link = self.link(home).map(|link| format!("\n{link}")).unwrap_or_default();
        json!({"content": self.sentence() + &link, "allowed_mentions": {"parse": []}})
    }

    fn link(&self, home: Option<&str>) -> Option<String> {
        home.map(|home| match self {
            Self::Tournament { tournament } => format!("{home}t/{}", tournament.code),
            Self::Record { record } => format!("{home}races/{}", record.race),
        })
    }

    fn sentence(&self) -> String {
        match self {
            Self::Tournament { tournament } => tournament.sentence(),
            Self::Record { record: Record { size, player, time_ms, .. } } => {
                let (name, seconds) = (escaped(&player.name), *time_ms as f64 / 1000.0);
                format!("New {size} record: **{name}** in {seconds:.3} s")
            }
        }
    }
}

impl Tournament {
    fn sentence(&self) -> String {
        let (name, size) = (escaped(&self.name), self.size);
        match (self.phase, self.starts_at) {
            // Discord shows this in each reader's own time zone.
            (TournamentPhase::Open, Some(at)) => {
                format!("**{name}** ({size}) is open for entries, and starts <t:{}:f>", at / 1000)
            }
            (TournamentPhase::Open, None) => format!("**{name}** ({size}) is open for entries"),
            (TournamentPhase::Running, _) => {
                format!("**{name}** ({size}) has begun, with {} entrants", self.entrants)
            }
            (TournamentPhase::Over, _) => {
                let line = |one: &Place| {
                    format!("\n{}\\. {}", one.place, escaped(one.player.name.as_str()))
                };
                format!("**{name}** is over{}", self.podium.iter().map(line).collect::<String>())
            }
            (TournamentPhase::Cancelled, _) => format!("**{name}** is cancelled"),
            _ => format!("**{name}** has changed"),
        }
    }
}

/// Discord's markup takes any punctuation after a backslash as itself.
fn escaped(text: &str) -> String {
    text.chars()
        .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
        .collect()
}
