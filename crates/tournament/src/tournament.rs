//! A tournament's state, and its life from open to over.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rand::CryptoRng;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Format, Refusal, TournamentPhase as Phase};
use tilerace_core::{Board, Millis, PhotoId, PlayerId, RoomCode, TournamentCode, refusal};

use crate::actions::Decision;
use crate::entrants::Entrant;
use crate::matches::Match;
use crate::{Presence, Report, Settings};

const DAY_MS: Millis = 24 * 60 * 60 * 1000;
/// One that has no set time and is not started within this is cancelled.
const UNSTARTED_MS: Millis = 14 * DAY_MS;
/// How long a start or a round that is due waits for enough entrants to be present.
pub(crate) const DESERTED_MS: Millis = 10 * 60 * 1000;
/// A longer pause ends the tournament.
const LONGEST_PAUSE_MS: Millis = DAY_MS;
/// A page tries to reconnect at least every 5 s.
const REGROUP_MS: Millis = 6000;

/// The time by both of the server's clocks.
#[derive(Debug, Clone, Copy)]
pub struct Time {
    /// Never jumps. Durations run on it.
    pub now: Millis,
    /// Since 1970.
    pub date: Millis,
}

#[derive(Debug, Clone)]
pub struct Tournament {
    pub(crate) head: Head,
    pub(crate) revision: u64,
    /// None once their account is deleted.
    pub(crate) owner: Option<PlayerId>,
    /// Everyone else who has the owner's control.
    pub(crate) referees: BTreeSet<PlayerId>,
    /// An entrant's index is how a match names them.
    pub(crate) entrants: Vec<Entrant>,
    /// By number, which is the order in which they were made.
    pub(crate) matches: BTreeMap<usize, Match>,
    /// The tournament's own clock, on which all its moments lie. It runs on across a restart.
    pub(crate) now: Millis,
    pub(crate) date: Millis,
    /// The driver's `now` when this one was last moved on.
    pub(crate) observed_at: Millis,
    /// When this process began to run it. Nobody is blamed for being away before that.
    pub(crate) awake_since: Millis,
    /// Set while those who were present before a restart get the time to come back.
    pub(crate) regrouping_until: Option<Millis>,
    /// The board for the heats that are being opened. It is never stored.
    pub(crate) heats_board: Option<Board>,
}

/// All that is stored besides the people and the matches.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) code: TournamentCode,
    /// The secret that makes a referee.
    pub(crate) key: String,
    pub(crate) settings: Settings,
    pub(crate) phase: Phase,
    pub(crate) stage: Stage,
    // These three are dates.
    pub(crate) created_at: Millis,
    pub(crate) started_at: Option<Millis>,
    pub(crate) ended_at: Option<Millis>,
    pub(crate) locked: bool,
    /// Whether an admin has closed it, after which its organisers can write nothing on it.
    #[serde(default)]
    pub(crate) is_taken_down: bool,
    pub(crate) paused_at: Option<Millis>,
    /// The round that is under way, or else the last that was.
    pub(crate) round: usize,
    /// Whether the owner has ended this round, or the arena, before its time.
    pub(crate) is_cut_short: bool,
    /// The entrants in the bracket, best first. Empty until it is drawn.
    pub(crate) seeds: Vec<usize>,
    pub(crate) announcement: Option<String>,
    /// The latest, oldest first.
    pub(crate) decisions: Vec<Decision>,
    /// Rooms that are still to be closed.
    pub(crate) called_off: Vec<RoomCode>,
    pub(crate) entries_made: u64,
    pub(crate) matches_made: usize,
    /// The tournament that runs this one again.
    pub(crate) successor: Option<TournamentCode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    /// Before the start, and after the end.
    Idle,
    Break {
        until: Millis,
    },
    Round,
    Arena {
        ends_at: Millis,
    },
}

impl Tournament {
    pub fn new(time: Time, owner: PlayerId, settings: Settings, rng: &mut impl CryptoRng) -> Self {
        let head = Head {
            code: TournamentCode::random(rng),
            // A photo's id has the 98 random bits that a secret needs.
            key: PhotoId::random(rng).to_string(),
            settings,
            phase: Phase::Open,
            stage: Stage::Idle,
            created_at: time.date,
            started_at: None,
            ended_at: None,
            locked: false,
            is_taken_down: false,
            paused_at: None,
            round: 0,
            is_cut_short: false,
            seeds: Vec::new(),
            announcement: None,
            decisions: Vec::new(),
            called_off: Vec::new(),
            entries_made: 0,
            matches_made: 0,
            successor: None,
        };
        Self { owner: Some(owner), ..Self::with_head(head, time.date, time) }
    }

    /// `now` is on the tournament's own clock.
    pub(crate) fn with_head(head: Head, now: Millis, time: Time) -> Self {
        Self {
            head,
            revision: 0,
            owner: None,
            referees: BTreeSet::new(),
            entrants: Vec::new(),
            matches: BTreeMap::new(),
            now,
            date: time.date,
            observed_at: time.now,
            awake_since: now,
            regrouping_until: None,
            heats_board: None,
        }
    }

    pub fn code(&self) -> TournamentCode {
        self.head.code
    }

    pub fn settings(&self) -> &Settings {
        &self.head.settings
    }

    pub fn phase(&self) -> Phase {
        self.head.phase
    }

    /// Moves the clock on, and notes who is there. Whoever is not in `present` is absent.
    /// `is_unsure` says that sockets may have dropped through no fault of the entrants.
    pub fn observe(&mut self, time: Time, present: &HashMap<PlayerId, Presence>, is_unsure: bool) {
        self.now += time.now.saturating_sub(self.observed_at);
        (self.observed_at, self.date) = (time.now, time.date);
        if self.head.phase.has_ended() {
            return;
        }
        if is_unsure {
            self.regroup();
        }
        let (now, is_regrouping) =
            (self.now, self.regrouping_until.is_some_and(|at| self.now < at));
        let mut awaits_someone = false;
        for entrant in &mut self.entrants {
            let presence = match &entrant.player {
                Some(player) if player.is_house() => Presence::Free,
                player => {
                    let found = player.as_ref().and_then(|player| present.get(&player.id));
                    found.copied().unwrap_or(Presence::Absent)
                }
            };
            if is_regrouping && presence == Presence::Absent && entrant.is_present() {
                awaits_someone = true;
            } else {
                entrant.set_presence(presence, now);
            }
        }
        self.regrouping_until.take_if(|_| !awaits_someone && !is_unsure);
    }

    /// Until all who were present are back, or a few seconds have passed, nothing starts and nobody
    /// forfeits.
    pub(crate) fn regroup(&mut self) {
        self.regrouping_until = Some(self.now + REGROUP_MS);
    }

    /// Applies every rule that follows from the time and the rooms. A room with no report is one
    /// that could not be asked.
    pub fn advance(&mut self, reports: &HashMap<RoomCode, Report>, rng: &mut impl CryptoRng) {
        self.head.called_off.retain(|room| !matches!(reports.get(room), Some(Report::Gone)));
        self.take_reports(reports);
        if self.regrouping_until.is_none() {
            self.start_if_due();
            match self.head.stage {
                Stage::Idle => {}
                _ if self.head.paused_at.is_some_and(|at| at + LONGEST_PAUSE_MS <= self.now) => {
                    self.end(Phase::Over);
                }
                Stage::Arena { ends_at } => self.settle_arena(ends_at, reports, rng),
                Stage::Break { .. } | Stage::Round => self.settle_rounds(reports, rng),
            }
        }
        if self.head.phase == Phase::Over {
            self.note_final_places();
        }
    }

    /// Whether the next turn may find something to do with no request and no change of presence.
    pub fn is_in_motion(&self) -> bool {
        const SOON_MS: Millis = 10_000;
        let starts_soon = self.head.settings.starts_at.is_some_and(|at| at <= self.date + SOON_MS);
        match self.head.phase {
            Phase::Open => starts_soon || self.regrouping_until.is_some(),
            Phase::Running => true,
            _ => !self.head.called_off.is_empty(),
        }
    }

    fn start_if_due(&mut self) {
        if self.head.phase != Phase::Open {
            return;
        }
        let gives_up = match self.head.settings.starts_at {
            Some(at) if at <= self.date => {
                let late_ms = (self.date - at).min(self.now - self.awake_since);
                self.start().is_err() && late_ms >= DESERTED_MS
            }
            Some(_) => false,
            None => self.head.created_at + UNSTARTED_MS <= self.date,
        };
        if gives_up {
            self.end(Phase::Cancelled);
        }
    }

    pub(crate) fn start(&mut self) -> Result<(), Refusal> {
        self.check_open()?;
        let Settings { format, duration_ms, .. } = self.head.settings;
        let draws_now = format == Format::Knockout && self.head.settings.heat_rounds() == 0;
        let counts = |one: &&Entrant| one.is_active() && (one.is_present() || !draws_now);
        if self.entrants.iter().filter(counts).count() < 2 {
            return Err(refusal!(
                NotNow,
                "too_few_entrants",
                "It takes two entrants who are here."
            ));
        }
        (self.head.phase, self.head.started_at) = (Phase::Running, Some(self.date));
        self.head.stage = match format {
            Format::Arena => Stage::Arena { ends_at: self.now + duration_ms },
            _ => Stage::Break { until: self.now },
        };
        if draws_now {
            self.draw_bracket(Entrant::is_present);
        }
        Ok(())
    }

    /// Whatever is unfinished counts for nothing.
    pub(crate) fn end(&mut self, phase: Phase) {
        if self.head.stage == Stage::Round && self.is_heats_round(self.head.round) {
            self.void_round();
        }
        for number in self.undecided() {
            self.drop_match(number);
        }
        (self.head.phase, self.head.ended_at) = (phase, Some(self.date));
        (self.head.stage, self.head.paused_at) = (Stage::Idle, None);
    }

    pub(crate) fn check_open(&self) -> Result<(), Refusal> {
        self.check_not_ended()?;
        if self.head.phase == Phase::Running {
            return Err(refusal!(NotNow, "tournament_begun", "The tournament has begun already."));
        }
        Ok(())
    }

    pub(crate) fn check_running(&self) -> Result<(), Refusal> {
        self.check_not_ended()?;
        if self.head.phase == Phase::Open {
            return Err(refusal!(NotNow, "tournament_not_begun", "The tournament has not begun."));
        }
        Ok(())
    }

    pub(crate) fn check_not_ended(&self) -> Result<(), Refusal> {
        if self.head.phase.has_ended() { Err(has_ended()) } else { Ok(()) }
    }

    pub(crate) fn date_of(&self, moment: Millis) -> Millis {
        (moment + self.date).saturating_sub(self.now)
    }
}

pub fn has_ended() -> Refusal {
    refusal!(NotNow, "tournament_ended", "The tournament has ended.")
}
