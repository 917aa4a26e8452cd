//! The end of a race: each outcome, then the result, is saved and then told.

use std::mem;

use super::saving::{EndedRace, EndedRun};
use super::seating::Presence;
use super::{Event, Room, Settings, Stage};
use crate::race::Race;
use crate::rating::Unrated;
use crate::wire::{Outcome, RaceResult, ServerMessage};
use crate::{DealSource, Millis, Picture};

impl Room {
    pub(super) fn settle_race(&mut self) {
        let go_date = self.race().map_or(0, |race| self.date_of(race.terms.go));
        let Stage::Racing(race) = &mut self.stage else { return };
        let walkover_began = race.settle(self.now);
        let mut all_told = true;
        for run in race.runs.iter_mut().filter(|run| !run.is_running() && run.saved.is_none()) {
            let ticket = *run.ticket.get_or_insert_with(|| self.ledger.await_next(self.now));
            run.saved = self.ledger.answer(ticket);
            all_told &= run.saved.is_some();
            // A solve has a message of its own.
            self.changed |= run.saved.is_some() && run.outcome != Some(Outcome::Solved);
        }
        self.changed |= walkover_began && all_told;
        while let Some(finished) = race.announce(self.now) {
            self.events.push_back(Event::Announce(ServerMessage::Finished(finished)));
            // Only a view tells when the finish window ends.
            self.changed = true;
        }
        if race.result.is_none()
            && let Some(result) = result_of(race, self.unrated)
        {
            let record = record_of(race, go_date, &result, &self.settings);
            let seal = self.seal.filter(|_| record.source == DealSource::Given);
            let (origin, challenge) = (self.origin.clone(), seal.map(|seal| seal.challenge));
            self.ledger.race = Some(EndedRace { origin, challenge, ..record });
            race.result = Some((self.ledger.await_next(self.now), result));
        }
        let answered =
            |(ticket, _): &mut (u64, _)| all_told && self.ledger.answer(*ticket).is_some();
        if let Some((_, result)) = race.result.take_if(answered) {
            race.give_places(&result.standings);
            self.end_race(result);
        }
    }

    fn end_race(&mut self, result: RaceResult) {
        self.count_wins(&result);
        self.seats.retain(|_, seat| seat.presence != Presence::Departed);
        if let Stage::Racing(race) = mem::replace(&mut self.stage, Stage::Waiting) {
            self.stage = Stage::Over(race);
        }
        self.announce(ServerMessage::Result(result.clone()));
        self.result = Some(result);
        self.changed = true;
    }
}

/// The result as far as the room can tell, once everyone has an outcome.
fn result_of(race: &Race, room: Option<Unrated>) -> Option<RaceResult> {
    let standings = race.standings()?;
    let no_winner = standings.iter().all(|standing| standing.outcome.is_quit());
    let held_win = standings.iter().any(|standing| standing.held && standing.place == 1);
    let unrated = race
        .unrated(room)
        .or(no_winner.then_some(Unrated::NoWinner))
        .or(held_win.then_some(Unrated::Held));
    Some(RaceResult {
        round: race.round,
        race: race.id,
        rated: unrated.is_none(),
        unrated,
        saved: false,
        stopped: race.stopped,
        standings,
    })
}

fn record_of(race: &Race, go_date: Millis, result: &RaceResult, settings: &Settings) -> EndedRace {
    let runs = result.standings.iter().filter_map(|standing| {
        let run = race.run(standing.seat)?;
        Some(EndedRun { standing: standing.clone(), moves: run.moves.clone(), at: run.at.clone() })
    });
    EndedRace {
        id: race.id,
        origin: None,
        challenge: None,
        deal: race.deal.clone(),
        // Replays are public, and a photo is for the room alone.
        picture: match settings.picture {
            Picture::Photo(_) => Picture::Numbers,
            other => other,
        },
        inspection_ms: settings.inspection_ms,
        source: race.terms.source,
        go: go_date,
        unrated: result.unrated,
        interrupted: race.interrupted,
        listed: settings.listed,
        off_record: settings.off_record,
        runs: runs.collect(),
    }
}
