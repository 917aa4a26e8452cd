//! A tournament as rows, and the way back from them. Only the rows that have changed are written,
//! since an arena has thousands of matches.
//!
//! Each `state` is JSON that later versions must still read: give each new field a default. Raise
//! [`VERSION`] when an earlier release would misread it.

use serde::{Deserialize, Serialize};
use tilerace_core::wire::TournamentPhase;
use tilerace_core::{Millis, Player, PlayerId, TournamentCode};

use crate::bookings::Step;
use crate::entrants::Entrant;
use crate::matches::Match;
use crate::tournament::Head;
use crate::{Settings, Time, Tournament};

const VERSION: u64 = 1;

/// All that the store has of a tournament.
#[derive(Debug, Clone, Default)]
pub struct Rows {
    pub state: String,
    pub owner: Option<PlayerId>,
    pub referees: Vec<PlayerId>,
    /// In the order of their indexes. A player who has been deleted is None.
    pub entrants: Vec<(Option<Player>, String)>,
    /// By number.
    pub matches: Vec<(usize, String)>,
}

/// What the store must change, in one transaction.
#[derive(Debug, Clone)]
pub struct Save {
    pub state: String,
    pub listing: Listing,
    /// Those who are new. One goes only with their account.
    pub referees: Vec<PlayerId>,
    pub entrants: Vec<EntrantRow>,
    /// By number. None deletes one.
    pub matches: Vec<(usize, Option<String>)>,
}

/// What the store finds a tournament by.
#[derive(Debug, Clone)]
pub struct Listing {
    pub code: TournamentCode,
    pub owner: Option<PlayerId>,
    pub settings: Settings,
    pub phase: TournamentPhase,
    pub entrants: usize,
    pub created_at: Millis,
    pub started_at: Option<Millis>,
    pub ended_at: Option<Millis>,
}

#[derive(Debug, Clone)]
pub struct EntrantRow {
    pub index: usize,
    pub player: Option<Player>,
    /// Set at the end, for one who raced.
    pub place: Option<usize>,
    pub state: String,
}

#[derive(Debug, PartialEq)]
pub enum RestoreError {
    /// The state is sound, and only needs a newer program.
    LaterVersion,
    Unreadable(String),
}

#[derive(Deserialize)]
struct Version {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u64,
    revision: u64,
    /// The tournament's own clock and the date, when this was written.
    now: Millis,
    date: Millis,
    head: Head,
}

impl From<serde_json::Error> for RestoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a tournament's state is plain JSON")
}

impl Tournament {
    /// What has changed since a copy that the store has. Any change raises the revision.
    pub fn changes_since(&mut self, saved: &Self) -> Option<Save> {
        let is_new =
            |(index, entrant): &(usize, &Entrant)| saved.entrants.get(*index) != Some(entrant);
        let entrants = self.entrants.iter().enumerate().filter(is_new).map(|(index, entrant)| {
            let (player, place) = (entrant.player.clone(), entrant.final_place);
            EntrantRow { index, player, place, state: json(entrant) }
        });
        let changed =
            self.matches.iter().filter(|(number, one)| saved.matches.get(number) != Some(one));
        let dropped = saved.matches.keys().filter(|number| !self.matches.contains_key(number));
        let changed = changed.map(|(&number, one)| (number, Some(json(one))));
        let (entrants, matches): (Vec<_>, Vec<_>) =
            (entrants.collect(), changed.chain(dropped.map(|&number| (number, None))).collect());
        let referees = self.referees.difference(&saved.referees).copied().collect();
        let is_same = self.head == saved.head
            && (self.owner, &self.referees) == (saved.owner, &saved.referees);
        if is_same && entrants.is_empty() && matches.is_empty() {
            return None;
        }
        self.revision += 1;
        Some(Save { referees, entrants, matches, ..self.first_save() })
    }

    /// For a new tournament, which has no entrants or matches.
    pub fn first_save(&self) -> Save {
        let Self { head, revision, now, date, owner, .. } = self;
        let state = State {
            version: VERSION,
            revision: *revision,
            now: *now,
            date: *date,
            head: head.clone(),
        };
        let listing = Listing {
            code: head.code,
            owner: *owner,
            settings: head.settings.clone(),
            phase: head.phase,
            entrants: self.entrant_count(),
            created_at: head.created_at,
            started_at: head.started_at,
            ended_at: head.ended_at,
        };
        Save { state: json(&state), listing, referees: vec![], entrants: vec![], matches: vec![] }
    }

    /// The code in a stored `state`.
    pub fn code_in(state: &str) -> Result<TournamentCode, RestoreError> {
        Ok(State::read(state)?.head.code)
    }

    /// Its clock has run on by the date. Its rooms are taken to have dealt until they say otherwise.
    pub fn restore(time: Time, rows: &Rows) -> Result<Self, RestoreError> {
        let State { revision, now, date, head, .. } = State::read(&rows.state)?;
        let mut tournament = Self {
            revision,
            owner: rows.owner,
            referees: rows.referees.iter().copied().collect(),
            ..Self::with_head(head, now + time.date.saturating_sub(date), time)
        };
        for (player, state) in &rows.entrants {
            let mut entrant: Entrant = serde_json::from_str(state)?;
            entrant.set_player(player.clone());
            tournament.entrants.push(entrant);
        }
        for (number, state) in &rows.matches {
            tournament.matches.insert(*number, serde_json::from_str::<Match>(state)?);
            tournament.set_step(*number, Step::Racing);
        }
        if tournament.indexes_named().any(|index| index >= tournament.entrants.len()) {
            return Err(RestoreError::Unreadable("it names an entrant that it lacks".into()));
        }
        tournament.vacate_the_deleted();
        if !tournament.head.phase.has_ended() {
            tournament.regroup();
        }
        Ok(tournament)
    }

    fn indexes_named(&self) -> impl Iterator<Item = usize> {
        let races = self.matches.values().flat_map(|one| &one.races);
        let in_matches = self.matches.values().flat_map(|one| one.entrants.iter().copied());
        in_matches
            .chain(self.matches.values().filter_map(Match::winner))
            .chain(races.flat_map(|race| &race.runs).map(|&(entrant, _)| entrant))
            .chain(self.head.seeds.iter().copied())
            .chain(self.head.decisions.iter().map(|decision| decision.entrant))
    }
}

impl State {
    fn read(state: &str) -> Result<Self, RestoreError> {
        if serde_json::from_str::<Version>(state)?.version > VERSION {
            return Err(RestoreError::LaterVersion);
        }
        Ok(serde_json::from_str(state)?)
    }
}
