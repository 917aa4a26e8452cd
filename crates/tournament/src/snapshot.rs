//! A tournament as of one revision, with what its many readers need worked out once.

use std::collections::HashMap;

use tilerace_core::wire::{EntrantStatus, Format, OwnEntry, TournamentNews, TournamentPhase};
use tilerace_core::{Millis, PlayerId, RoomCode};

use crate::Tournament;
use crate::bookings::Step;
use crate::entrants::{Entrant, Status};
use crate::matches::{Kind, Match};
use crate::standings::Row;
use crate::tournament::Stage;

#[derive(Debug)]
pub struct Snapshot {
    pub(crate) tournament: Tournament,
    pub(crate) rows: Vec<Row>,
    /// By entrant.
    pub(crate) statuses: Vec<EntrantStatus>,
    news: TournamentNews,
    entries: HashMap<PlayerId, OwnEntry>,
}

impl Snapshot {
    pub fn of(tournament: Tournament) -> Self {
        let rows = tournament.standings();
        let statuses = tournament.statuses(&rows);
        let (news, entries) = (tournament.news(&rows), tournament.entries(&rows, &statuses));
        Self { tournament, rows, statuses, news, entries }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub fn revision(&self) -> u64 {
        self.tournament.revision
    }

    pub fn entrant_count(&self) -> usize {
        self.rows.len()
    }

    pub fn entry(&self, player: PlayerId) -> Option<&OwnEntry> {
        self.entries.get(&player)
    }

    pub fn news(&self, reader: Option<PlayerId>, date: Millis) -> TournamentNews {
        let mut news = self.news.clone();
        (news.now, news.you) = (date, reader.and_then(|player| self.entry(player)).cloned());
        news
    }
}

impl Tournament {
    fn news(&self, rows: &[Row]) -> TournamentNews {
        let (head, settings) = (&self.head, &self.head.settings);
        let mut news = TournamentNews::new(head.code, settings.name.clone(), settings.format);
        (news.phase, news.revision, news.entrants) = (head.phase, self.revision, rows.len());
        (news.round, news.rounds) = (head.round, self.round_count());
        news.in_round = head.stage == Stage::Round;
        news.bracket_from =
            (settings.format == Format::Knockout).then(|| settings.heat_rounds() + 1);
        (news.paused, news.announcement) = (head.paused_at.is_some(), head.announcement.clone());
        match head.stage {
            _ if head.phase == TournamentPhase::Open => news.next_at = settings.starts_at,
            _ if news.paused => {}
            Stage::Break { until } => news.next_at = Some(self.date_of(until)),
            Stage::Arena { ends_at } => {
                news.ends_at =
                    Some(self.date_of(if head.is_cut_short { self.now } else { ends_at }));
            }
            Stage::Idle | Stage::Round => {}
        }
        news.featured = self.featured(rows);
        news
    }

    /// Of the matches that are being raced, the one with the best placed entrant. A final comes
    /// before the match for third place, even between its races.
    fn featured(&self, rows: &[Row]) -> Option<RoomCode> {
        let positions: HashMap<usize, usize> =
            rows.iter().enumerate().map(|(position, row)| (row.entrant, position)).collect();
        let is_started = |one: &Match| one.booking.is_some_and(|booking| booking.step.is_started());
        let is_final = |one: &Match| {
            matches!(one.kind, Kind::Bracket { .. }) && self.round_count() == Some(one.round)
        };
        let undecided = self.matches.values().filter(|one| one.verdict.is_none());
        let best = undecided.filter(|one| is_started(one) || is_final(one)).min_by_key(|one| {
            let position = one.entrants.iter().filter_map(|index| positions.get(index)).min();
            (!is_final(one), position.copied().unwrap_or(usize::MAX))
        });
        best.filter(|one| is_started(one))?.booking.map(|booking| booking.room)
    }

    fn statuses(&self, rows: &[Row]) -> Vec<EntrantStatus> {
        let mut statuses = vec![EntrantStatus::Removed; self.entrants.len()];
        let is_third_decided =
            self.matches.values().any(|one| one.kind == Kind::ThirdPlace && one.verdict.is_some());
        let for_third =
            self.bracket().third_place.filter(|_| !is_third_decided).unwrap_or_default();
        for row in rows {
            let is_out = row.lost_in.is_some() && !for_third.contains(&Some(row.entrant))
                || row.seed.is_none() && !self.head.seeds.is_empty();
            statuses[row.entrant] = match self.entrants[row.entrant].status {
                Status::Disqualified => EntrantStatus::Disqualified,
                _ if is_out => EntrantStatus::KnockedOut,
                Status::Paused => EntrantStatus::Paused,
                _ => EntrantStatus::Active,
            };
        }
        statuses
    }

    fn entries(&self, rows: &[Row], statuses: &[EntrantStatus]) -> HashMap<PlayerId, OwnEntry> {
        let blank = |(entrant, &status): (&Entrant, _)| {
            let mut entry = OwnEntry::new(entrant.player.clone()?, status);
            entry.reason = entrant.reason.clone();
            let rests =
                matches!(self.head.stage, Stage::Arena { .. }) && self.now < entrant.free_at;
            entry.next_at = rests.then(|| self.date_of(entrant.free_at));
            Some(entry)
        };
        let mut entries: Vec<Option<OwnEntry>> =
            self.entrants.iter().zip(statuses).map(blank).collect();
        for row in rows {
            if let Some(entry) = &mut entries[row.entrant] {
                (entry.place, entry.points) = (Some(row.place), row.points);
            }
        }
        for one in self.matches.values().filter(|one| one.verdict.is_none()) {
            for &index in &one.entrants {
                let Some(entry) = &mut entries[index] else { continue };
                let rival = one.rival_of(index).filter(|_| one.kind != Kind::Heat);
                entry.rival = rival.and_then(|rival| self.entrants[rival].player.clone());
                let booking = one.booking.filter(|booking| booking.step != Step::Opening);
                entry.room = booking.map(|booking| booking.room);
                let next = match booking.map(|booking| booking.step) {
                    None => Some(one.due_at),
                    Some(Step::Seating) => one.seated_by,
                    Some(_) => None,
                };
                entry.next_at = next.map(|moment| self.date_of(moment));
            }
        }
        entries.into_iter().flatten().map(|entry| (entry.player.id, entry)).collect()
    }
}
