//! A tournament as the HTTP API shows it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{EntrantStatus, TournamentNews};
use tilerace_core::{Kind, Millis, Name, PlayerId, RaceId, RoomCode, TournamentCode};

use crate::actions::DecisionKind;
use crate::bookings::Step;
use crate::bracket::Pairing;
use crate::entrants::Status;
use crate::matches::{self, DecidedBy, Match};
use crate::standings::{RoundResult, Row};
use crate::{MAX_ENTRANTS, Settings, Snapshot};

const DEFAULT_STANDINGS: usize = 100;
/// More than the largest bracket has.
const MAX_MATCHES: usize = 2000;
/// The results that a standing carries. The CSV has them all.
const LATEST_RESULTS: usize = 12;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Paging {
    /// Of the standings
    pub offset: Option<usize>,
    pub limit: Option<usize>,
    /// How many of the latest matches to pass over
    pub matches_offset: Option<usize>,
    pub matches_limit: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Tournament")]
pub struct View {
    #[serde(flatten)]
    pub news: TournamentNews,
    pub settings: Settings,
    locked: bool,
    started_at: Option<Millis>,
    ended_at: Option<Millis>,
    /// How many entrants are there now.
    present: usize,
    /// Best first.
    standings: Vec<Standing>,
    next_offset: Option<usize>,
    /// The caller's, on whichever page it is.
    own_standing: Option<Standing>,
    /// Oldest first.
    matches: Vec<MatchView>,
    match_count: usize,
    bracket: Option<BracketView>,
    /// The organisers' latest rulings, oldest first.
    decisions: Vec<DecisionView>,
    /// The tournament that runs this one again.
    pub successor: Option<TournamentCode>,
    /// The secret that makes a referee. Only the owner and the referees get it.
    key: Option<String>,
}

/// A player under the name that they have in the tournament. A deleted one has an empty id.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Entrant")]
pub(crate) struct Shown {
    pub(crate) id: String,
    pub(crate) name: String,
    kind: Kind,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TournamentStanding")]
struct Standing {
    player: Shown,
    place: usize,
    points: u64,
    status: EntrantStatus,
    present: bool,
    /// With `average` scoring, unless too many rounds are unsolved.
    average_ms: Option<Millis>,
    /// Whether their next win in an arena counts double.
    on_streak: bool,
    /// The latest, oldest first.
    results: Vec<RoundResult>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Match")]
struct MatchView {
    number: usize,
    round: usize,
    players: Vec<String>,
    winner: Option<String>,
    races: Vec<RaceId>,
    /// None until it has ended.
    decided_by: Option<DecidedBy>,
    /// Where its race is under way.
    room: Option<RoomCode>,
    /// In a bracket, while its room waits: when a racer who has not come forfeits.
    forfeit_at: Option<Millis>,
    /// Empty for a heat.
    sides: Vec<Side>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Side {
    player: Shown,
    seed: Option<usize>,
    wins: u64,
    won: bool,
    /// Whether they have been removed or disqualified.
    struck: bool,
    /// Whether the match is kept waiting for them.
    awaited: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Bracket")]
struct BracketView {
    /// Each from the top down. The last is the final.
    rounds: Vec<Vec<Slot>>,
    third_place: Option<Slot>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Slot {
    /// In the first round a null is a bye, and later a winner who is not known yet.
    sides: Vec<Option<Side>>,
    /// Its match's number, once that is made.
    r#match: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Decision")]
struct DecisionView {
    kind: DecisionKind,
    /// None for one who has been removed.
    player: Option<Shown>,
    reason: Option<String>,
}

impl Snapshot {
    pub fn view(&self, paging: Paging, reader: Option<PlayerId>, date: Millis) -> View {
        let (own, head) = (&self.tournament, &self.tournament.head);
        let offset = paging.offset.unwrap_or(0);
        let limit = paging.limit.unwrap_or(DEFAULT_STANDINGS).min(MAX_ENTRANTS);
        let own_index = reader.and_then(|player| own.index_of(player));
        let own_row = self.rows.iter().find(|row| Some(row.entrant) == own_index);
        let seeds = self.seeds();
        let latest = own.matches.iter().rev().skip(paging.matches_offset.unwrap_or(0));
        let latest = latest.take(paging.matches_limit.unwrap_or(MAX_MATCHES).min(MAX_MATCHES));
        let decisions = head.decisions.iter().map(|decision| DecisionView {
            kind: decision.kind,
            player: (own.entrants[decision.entrant].status != Status::Removed)
                .then(|| self.shown(decision.entrant)),
            reason: decision.reason.clone(),
        });
        View {
            news: self.news(reader, date),
            settings: head.settings.clone(),
            locked: head.locked,
            started_at: head.started_at,
            ended_at: head.ended_at,
            present: self.rows.iter().filter(|row| own.entrants[row.entrant].is_present()).count(),
            standings: self
                .rows
                .iter()
                .skip(offset)
                .take(limit)
                .map(|r| self.standing(r))
                .collect(),
            next_offset: offset.checked_add(limit).filter(|&next| next < self.rows.len()),
            own_standing: own_row.map(|row| self.standing(row)),
            matches: latest
                .rev()
                .map(|(&number, one)| self.match_view(number, one, &seeds))
                .collect(),
            match_count: own.matches.len(),
            bracket: (!head.seeds.is_empty()).then(|| self.bracket_view(&seeds)),
            decisions: decisions.collect(),
            successor: head.successor,
            key: reader.filter(|&player| own.is_in_control(player)).map(|_| head.key.clone()),
        }
    }

    /// By entrant.
    fn seeds(&self) -> Vec<Option<usize>> {
        let mut seeds = vec![None; self.tournament.entrants.len()];
        (1..)
            .zip(&self.tournament.head.seeds)
            .for_each(|(seed, &entrant)| seeds[entrant] = Some(seed));
        seeds
    }

    pub(crate) fn shown(&self, entrant: usize) -> Shown {
        match &self.tournament.entrants[entrant].player {
            Some(own) => {
                Shown { id: own.id.to_string(), name: own.name.to_string(), kind: own.kind }
            }
            None => Shown { id: String::new(), name: Name::DELETED.into(), kind: Kind::Person },
        }
    }

    fn standing(&self, row: &Row) -> Standing {
        Standing {
            player: self.shown(row.entrant),
            place: row.place,
            points: row.points,
            status: self.statuses[row.entrant],
            present: self.tournament.entrants[row.entrant].is_present(),
            average_ms: row.average_ms,
            on_streak: row.is_on_streak,
            results: row.results[row.results.len().saturating_sub(LATEST_RESULTS)..].into(),
        }
    }

    fn side(&self, entrant: usize, one: Option<&Match>, seeds: &[Option<usize>]) -> Side {
        Side {
            player: self.shown(entrant),
            seed: seeds[entrant],
            wins: one.map_or(0, |one| one.wins_of(entrant)),
            won: one.and_then(Match::winner) == Some(entrant),
            struck: self.tournament.entrants[entrant].is_struck(),
            awaited: one.and_then(|one| one.booking).is_some_and(|own| !own.step.is_started())
                && !self.tournament.entrants[entrant].is_free(),
        }
    }

    fn match_view(&self, number: usize, one: &Match, seeds: &[Option<usize>]) -> MatchView {
        let id = |entrant: usize| self.shown(entrant).id;
        let players = match (one.kind, one.races.first()) {
            // Someone who was called to a heat and never came was not in it.
            (matches::Kind::Heat, Some(race)) => race.runs.iter().map(|run| id(run.0)).collect(),
            _ => one.entrants.iter().copied().map(id).collect(),
        };
        let sides = one.entrants.iter().filter(|_| one.kind != matches::Kind::Heat);
        let is_seating = one.booking.is_some_and(|booking| booking.step == Step::Seating);
        MatchView {
            number,
            round: one.round,
            players,
            winner: one.winner().map(id),
            races: one.races.iter().map(|race| race.id).collect(),
            decided_by: one.verdict.map(|verdict| verdict.by),
            room: one
                .booking
                .filter(|booking| booking.step.is_started())
                .map(|booking| booking.room),
            forfeit_at: (one.seated_by.filter(|_| one.kind.is_series() && is_seating))
                .map(|moment| self.tournament.date_of(moment)),
            sides: sides.map(|&entrant| self.side(entrant, Some(one), seeds)).collect(),
        }
    }

    fn bracket_view(&self, seeds: &[Option<usize>]) -> BracketView {
        let (bracket, numbers) = (self.tournament.bracket(), self.tournament.bracket_matches());
        let slot = |depth, kind, pairing: &Pairing| {
            let number = numbers.get(&(depth, kind)).copied();
            let one = number.map(|number| &self.tournament.matches[&number]);
            let sides = pairing.map(|entrant| Some(self.side(entrant?, one, seeds)));
            Slot { sides: sides.into(), r#match: number }
        };
        let round = |(depth, pairings): (usize, &Vec<Pairing>)| {
            let placed = |(at, pairing)| slot(depth, matches::Kind::Bracket { slot: at }, pairing);
            pairings.iter().enumerate().map(placed).collect()
        };
        let last = bracket.rounds.len().saturating_sub(1);
        BracketView {
            rounds: bracket.rounds.iter().enumerate().map(round).collect(),
            third_place: bracket.third_place.map(|two| slot(last, matches::Kind::ThirdPlace, &two)),
        }
    }
}
