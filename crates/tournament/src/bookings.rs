//! Between matches and rooms. Each race has a room of its own, whose code and race id the
//! tournament chooses and stores first. So a room opens once, and a race counts once.

use std::collections::HashMap;

use rand::CryptoRng;
use serde::{Deserialize, Serialize};
use tilerace_core::room::{self, Cue, Fixture, Invitee};
use tilerace_core::wire::{MatchOf, Phase, RoomView};
use tilerace_core::{Board, Millis, Player, PlayerId, RaceId, RoomCode};

use crate::matches::{DecidedBy, Finish, Kind, Match, Race};
use crate::{Tournament, arena, heats, knockout};

/// In a match of two, how long the loser may play on after the winner has finished.
const DUEL_WINDOW_MS: Millis = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Booking {
    pub(crate) room: RoomCode,
    race: RaceId,
    pub(crate) step: Step,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    Opening,
    Seating,
    Starting,
    /// Dealt. After a restart every booking counts as this, and one that was not dealt is lost.
    Racing,
}

impl Step {
    pub(crate) fn is_started(self) -> bool {
        matches!(self, Self::Starting | Self::Racing)
    }
}

/// What the driver is to do about one room.
#[derive(Debug, Clone)]
pub struct RoomOrder {
    pub room: RoomCode,
    pub cue: Cue,
    pub invitees: Vec<Invitee>,
    /// Set while the room has yet to be opened.
    pub opening: Option<Opening>,
    /// If the room has closed, the store may have this race.
    pub race: Option<RaceId>,
    /// Those who are to be called while they are not in their seats.
    wanted: Vec<PlayerId>,
}

#[derive(Debug, Clone)]
pub struct Opening {
    pub fixture: Fixture,
    pub settings: room::Settings,
    /// None lets the room deal.
    pub board: Option<Board>,
}

/// How a room stands.
#[derive(Debug, Clone, PartialEq)]
pub enum Report {
    /// Before its countdown, with those who are in their seats.
    Waiting(Vec<PlayerId>),
    Countdown,
    /// Too few were seated when its countdown ended.
    FellThrough,
    /// From the deal until the store has the race.
    Racing,
    Over(Vec<(PlayerId, Finish)>),
    /// It has closed, and the store has no race from it.
    Gone,
}

impl Report {
    pub fn of(view: &RoomView) -> Self {
        match (&view.result, view.phase) {
            (Some(result), _) if result.saved => {
                let runs = result.standings.iter().map(|one| (one.player.id, Finish::of(one)));
                Self::Over(runs.collect())
            }
            (None, Phase::Waiting) if view.round > 0 => Self::FellThrough,
            (None, Phase::Waiting) => {
                let seated = view.seats.iter().filter(|seat| seat.connected);
                Self::Waiting(seated.map(|seat| seat.player.id).collect())
            }
            (None, Phase::Countdown) => Self::Countdown,
            _ => Self::Racing,
        }
    }
}

impl RoomOrder {
    /// Those who should be in the room and are not: before the deal anyone, and after it a racer
    /// who has lost the connection.
    pub fn missing_from(&self, view: &RoomView) -> Vec<&Player> {
        let is_filling = matches!(Report::of(view), Report::Waiting(_) | Report::Countdown);
        let is_missing = |id: &PlayerId| match view.seats.iter().find(|seat| seat.player.id == *id)
        {
            Some(seat) if seat.connected => false,
            Some(seat) => is_filling || seat.board.is_some() && seat.outcome.is_none(),
            None => is_filling,
        };
        let players = self.invitees.iter().map(|invitee| &invitee.player);
        players
            .filter(|player| self.wanted.contains(&player.id) && is_missing(&player.id))
            .collect()
    }
}

impl Tournament {
    /// Every room that it has a use for, or has yet to close. Those come first, to free their racers.
    pub fn rooms(&self) -> Vec<RoomOrder> {
        let closing = self.head.called_off.iter().map(|&room| {
            let (invitees, opening, race, wanted) = Default::default();
            RoomOrder { room, cue: Cue::Close, invitees, opening, race, wanted }
        });
        let booked =
            self.matches.values().filter_map(|one| Some(self.order_for(one, one.booking?)));
        closing.chain(booked).collect()
    }

    fn order_for(&self, one: &Match, Booking { room, race, step }: Booking) -> RoomOrder {
        let invitee = |&index: &usize| {
            let entrant = &self.entrants[index];
            let (wins, is_barred) = (one.wins_of(index), entrant.is_barred());
            Some(Invitee { player: entrant.player.clone()?, wins, is_barred })
        };
        let invitees: Vec<Invitee> = one.entrants.iter().filter_map(invitee).collect();
        let entrants = one.entrants.iter().map(|&index| &self.entrants[index]);
        let wanted =
            entrants.filter(|one| one.is_active() || step == Step::Racing && !one.is_barred());
        RoomOrder {
            room,
            cue: match step {
                Step::Starting => Cue::Start,
                Step::Racing if self.head.is_cut_short => Cue::Stop,
                _ => Cue::Wait,
            },
            opening: (step == Step::Opening).then(|| self.opening_for(one, race, invitees.clone())),
            invitees,
            race: Some(race),
            wanted: wanted.filter_map(|entrant| entrant.id()).collect(),
        }
    }

    fn opening_for(&self, one: &Match, race: RaceId, invitees: Vec<Invitee>) -> Opening {
        let (own, is_heat) = (&self.head.settings, one.kind == Kind::Heat);
        let mut settings = room::Settings::default();
        (settings.size, settings.shuffle, settings.picture) = (own.size, own.shuffle, own.picture);
        (settings.inspection_ms, settings.listed) = (own.inspection_ms, own.listed);
        settings.capacity = one.entrants.len();
        settings.finish_window_ms = if is_heat { own.round_limit_ms } else { DUEL_WINDOW_MS };
        if one.kind.is_series() {
            settings.first_to = own.first_to;
        }
        let of =
            MatchOf::new(self.head.code, own.name.clone(), one.round, is_heat, own.round_limit_ms);
        // The last three rounds count, and the match for third place as one round earlier.
        let rounds_left = self.round_count().map(|rounds| rounds.saturating_sub(one.round));
        let rounds_left = rounds_left.map(|left| left + usize::from(one.kind == Kind::ThirdPlace));
        let stakes = rounds_left.map_or(0, |left| 3usize.saturating_sub(left) as u8);
        let board = self.heats_board.clone().filter(|_| is_heat);
        Opening { fixture: Fixture { of, race, invitees, stakes }, settings, board }
    }

    pub(crate) fn book(&mut self, number: usize, rng: &mut impl CryptoRng) {
        if let Some(one) = self.matches.get_mut(&number) {
            let (room, race) = (RoomCode::random(rng), RaceId::random(rng));
            one.booking = Some(Booking { room, race, step: Step::Opening });
        }
    }

    pub(crate) fn call_off(&mut self, number: usize) {
        let booking = self.matches.get_mut(&number).and_then(|one| one.booking.take());
        self.head.called_off.extend(booking.map(|booking| booking.room));
    }

    pub(crate) fn set_step(&mut self, number: usize, step: Step) {
        let booking = self.matches.get_mut(&number).and_then(|one| one.booking.as_mut());
        booking.into_iter().for_each(|booking| booking.step = step);
    }

    pub(crate) fn step_of(&self, number: usize) -> Option<Step> {
        Some(self.matches.get(&number)?.booking?.step)
    }

    /// The entrants who are in their seats, if a match's room waits for its start.
    pub(crate) fn seated_for(
        &self,
        number: usize,
        reports: &HashMap<RoomCode, Report>,
    ) -> Option<Vec<usize>> {
        let one = self.matches.get(&number)?;
        let booking = one.booking.filter(|booking| booking.step == Step::Seating)?;
        let Report::Waiting(seated) = reports.get(&booking.room)? else { return None };
        Some(seated.iter().filter_map(|&player| self.index_in(one, player)).collect())
    }

    fn index_in(&self, one: &Match, player: PlayerId) -> Option<usize> {
        one.entrants.iter().copied().find(|&index| self.entrants[index].id() == Some(player))
    }

    pub(crate) fn take_reports(&mut self, reports: &HashMap<RoomCode, Report>) {
        for number in self.undecided() {
            // A lost heat takes the whole round with it.
            let Some(booking) = self.matches.get(&number).and_then(|one| one.booking) else {
                continue;
            };
            match (reports.get(&booking.room), booking.step) {
                (Some(Report::Over(runs)), _) => self.take_result(number, booking.race, runs),
                (Some(Report::Gone), _) | (Some(Report::Waiting(_)), Step::Racing) => {
                    self.lose_race(number);
                }
                (Some(Report::Waiting(_)), Step::Opening) => self.begin_seating(number),
                (Some(Report::FellThrough), _) => self.fall_through(number),
                (Some(Report::Racing), _) => self.set_step(number, Step::Racing),
                _ => {}
            }
        }
    }

    fn begin_seating(&mut self, number: usize) {
        let wait_ms = match self.matches[&number].kind {
            Kind::Heat => heats::seating_ms(self.entrants.len()),
            Kind::Arena => arena::SEATING_MS,
            Kind::Bracket { .. } | Kind::ThirdPlace => knockout::NO_SHOW_MS,
        };
        self.set_step(number, Step::Seating);
        if let Some(one) = self.matches.get_mut(&number) {
            one.seated_by.get_or_insert(self.now + wait_ms);
        }
    }

    fn take_result(&mut self, number: usize, id: RaceId, runs: &[(PlayerId, Finish)]) {
        let one = &self.matches[&number];
        let runs =
            runs.iter().filter_map(|&(player, run)| Some((self.index_in(one, player)?, run)));
        let (race, kind) = (Race { id, runs: runs.collect() }, one.kind);
        let winner = race.winner();
        if let Some(one) = self.matches.get_mut(&number) {
            // The room stays open for a while, to show the result.
            (one.booking, one.seated_by) = (None, None);
            one.races.push(race);
        }
        match kind {
            Kind::Heat => self.decide(number, winner, DecidedBy::Races),
            Kind::Arena => self.end_arena_match(number, winner, DecidedBy::Races),
            Kind::Bracket { .. } | Kind::ThirdPlace => self.go_on_with_series(number),
        }
    }

    /// For a race that a restart caught before its deal.
    fn lose_race(&mut self, number: usize) {
        self.call_off(number);
        match self.matches[&number].kind {
            // Other heats may have seen its board.
            Kind::Heat => self.rerun_round(0),
            Kind::Arena => self.drop_match(number),
            Kind::Bracket { .. } | Kind::ThirdPlace => {
                self.matches.entry(number).and_modify(|one| one.seated_by = None);
            }
        }
    }

    fn fall_through(&mut self, number: usize) {
        match self.matches[&number].kind {
            Kind::Heat => self.decide(number, None, DecidedBy::Races),
            Kind::Arena => self.drop_match(number),
            // It is booked again, and the wait for a no-show runs on.
            Kind::Bracket { .. } | Kind::ThirdPlace => self.call_off(number),
        }
    }
}
