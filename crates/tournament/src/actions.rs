//! What the owner and the referees can do. An action that is refused changes nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Refusal, TournamentPhase as Phase};
use tilerace_core::{
    Millis, Name, PhotoId, Picture, PlayerId, TournamentCode, client_bug, refusal,
};

use crate::bookings::Step;
use crate::entrants::Status;
use crate::matches::{DecidedBy, Kind, Match};
use crate::settings::within;
use crate::tournament::Stage;
use crate::{MAX_ENTRANTS, Tournament, has_ended, text};

const MAX_TEXT_CHARS: usize = 200;
const MAX_REFEREES: usize = 50;
const DECISIONS_KEPT: usize = 100;
/// The least notice that entrants get of a round after a pause, if breaks are as long.
const NOTICE_MS: Millis = 5000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Action {
    Start,
    Lock(bool),
    Pause(bool),
    /// Names the round that is meant, so that a second press cannot hit the next.
    EndRound(Option<usize>),
    RerunRound(Option<usize>),
    Cancel,
    /// Until there are this many entrants.
    FillWithBots(usize),
    Announce(Option<String>),
    Decide {
        ruling: Ruling,
        player: PlayerId,
        reason: Option<String>,
    },
    ShowPhoto(PhotoId),
    /// Points to the tournament that runs this one again.
    Succeed(TournamentCode),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Ruling {
    Rename(Name),
    Remove,
    Disqualify,
    Reinstate,
    /// With the match's number.
    Award(usize),
}

/// An action as a client sends it. Each takes only the fields that it needs.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ActionForm {
    /// `lock`, `unlock`, `pause`, `resume`, `end_round`, `rerun_round`, `cancel`, `fill_with_bots`,
    /// `announce`, `rename`, `remove`, `disqualify`, `reinstate` or `award`
    action: String,
    round: Option<usize>,
    entrants: Option<u64>,
    text: Option<String>,
    player: Option<String>,
    name: Option<String>,
    r#match: Option<usize>,
    reason: Option<String>,
}

/// A ruling, as the page shows it afterwards.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub(crate) kind: DecisionKind,
    pub(crate) entrant: usize,
    pub(crate) reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DecisionKind {
    Renamed,
    Removed,
    Disqualified,
    Reinstated,
    Awarded,
}

impl Action {
    /// The name or the announcement that it would show to others.
    pub fn shown_text(&self) -> Option<&str> {
        match self {
            Self::Announce(text) => text.as_deref(),
            Self::Decide { ruling: Ruling::Rename(name), .. } => Some(name.as_str()),
            _ => None,
        }
    }
}

impl ActionForm {
    pub fn check(self) -> Result<Action, Refusal> {
        let needs = |field| client_bug!(BadMessage, "That action needs the field `{field}`.");
        let line = |field, text: &Option<String>| {
            text::line(field, text.as_deref().unwrap_or_default(), MAX_TEXT_CHARS)
        };
        let decide = |ruling| {
            let player = self.player.as_deref().ok_or_else(|| needs("player"))?;
            let player = player.parse().map_err(|_| no_such_entrant())?;
            Ok(Action::Decide { ruling, player, reason: line("reason", &self.reason)? })
        };
        match self.action.as_str() {
            "lock" | "unlock" => Ok(Action::Lock(self.action == "lock")),
            "pause" | "resume" => Ok(Action::Pause(self.action == "pause")),
            "end_round" => Ok(Action::EndRound(self.round)),
            "rerun_round" => Ok(Action::RerunRound(self.round)),
            "cancel" => Ok(Action::Cancel),
            "fill_with_bots" => {
                let entrants = self.entrants.ok_or_else(|| needs("entrants"))?;
                Ok(Action::FillWithBots(
                    within("entrants", entrants, 2..=MAX_ENTRANTS as u64)? as usize
                ))
            }
            "announce" => Ok(Action::Announce(line("text", &self.text)?)),
            "rename" => {
                decide(Ruling::Rename(self.name.as_deref().ok_or_else(|| needs("name"))?.parse()?))
            }
            "remove" => decide(Ruling::Remove),
            "disqualify" => decide(Ruling::Disqualify),
            "reinstate" => decide(Ruling::Reinstate),
            "award" => decide(Ruling::Award(self.r#match.ok_or_else(|| needs("match"))?)),
            _ => Err(client_bug!(BadValue, "The field `action` names no action.")),
        }
    }
}

fn no_such_entrant() -> Refusal {
    refusal!(BadValue, "no_such_entrant", "That player is not in this tournament.")
}

impl Tournament {
    pub(crate) fn is_in_control(&self, player: PlayerId) -> bool {
        self.owner == Some(player) || self.referees.contains(&player)
    }

    pub fn check_control(&self, player: PlayerId) -> Result<(), Refusal> {
        self.is_in_control(player).then_some(()).ok_or_else(|| {
            refusal!(NotHost, "organiser_alone", "Only the tournament's organisers can do that.")
        })
    }

    /// Whether a photo from this player would be taken, so that no other is worth decoding.
    pub fn check_photo_from(&self, player: PlayerId) -> Result<(), Refusal> {
        self.check_control(player)?;
        self.check_open()?;
        if self.head.settings.listed {
            return Err(refusal!(
                BadValue,
                "listed_tournament_photo",
                "A listed tournament is open to strangers, so it cannot show a photo."
            ));
        }
        Ok(())
    }

    /// Gives the owner's control to a player who has the key.
    pub fn appoint(&mut self, player: PlayerId, key: &str) -> Result<(), Refusal> {
        if !key.eq_ignore_ascii_case(&self.head.key) {
            return Err(refusal!(
                NotHost,
                "wrong_key",
                "That is not this tournament's referee link."
            ));
        }
        if self.is_in_control(player) {
            return Ok(());
        }
        if self.referees.len() >= MAX_REFEREES {
            return Err(refusal!(
                NotNow,
                "referees",
                "This tournament has all the referees that it can."
            ));
        }
        self.referees.insert(player);
        Ok(())
    }

    /// `generate` gives a name for a guest.
    pub fn act(
        &mut self,
        by: PlayerId,
        action: Action,
        generate: impl FnMut() -> Name,
    ) -> Result<(), Refusal> {
        self.check_control(by)?;
        match action {
            Action::Announce(_) | Action::Decide { .. } if self.head.is_taken_down => {
                return Err(has_ended());
            }
            Action::Start => self.start()?,
            Action::Lock(locked) => self.check_not_ended().map(|()| self.head.locked = locked)?,
            Action::Pause(paused) => self.check_running().map(|()| self.pause(paused))?,
            Action::EndRound(round) => self.cut_round_short(round)?,
            Action::RerunRound(round) => self.run_round_again(round)?,
            Action::Cancel if self.head.phase == Phase::Cancelled => {}
            Action::Cancel => self.check_not_ended().map(|()| self.end(Phase::Cancelled))?,
            Action::FillWithBots(entrants) => self.fill_with_bots(entrants)?,
            Action::Announce(text) => self.head.announcement = text,
            Action::Decide { ruling, player, reason } => {
                self.rule(ruling, player, reason, generate)?
            }
            Action::ShowPhoto(photo) => {
                self.check_photo_from(by)?;
                self.head.settings.picture = Picture::Photo(photo);
            }
            Action::Succeed(code) => self.head.successor = Some(code),
        }
        Ok(())
    }

    fn pause(&mut self, paused: bool) {
        if paused {
            self.head.paused_at.get_or_insert(self.now);
        } else if let Some(paused_at) = self.head.paused_at.take() {
            match &mut self.head.stage {
                Stage::Break { until } => {
                    *until = self.now + self.head.settings.break_ms.min(NOTICE_MS)
                }
                Stage::Arena { ends_at } => *ends_at += self.now - paused_at,
                Stage::Idle | Stage::Round => {}
            }
        }
    }

    fn cut_round_short(&mut self, round: Option<usize>) -> Result<(), Refusal> {
        self.check_running()?;
        let is_dealt = |number| self.step_of(number) == Some(Step::Racing);
        let can_end = match self.head.stage {
            Stage::Arena { .. } => true,
            Stage::Round if round.is_none_or(|round| round == self.head.round) => {
                !self.is_heats_round(self.head.round) || self.undecided().into_iter().any(is_dealt)
            }
            _ => false,
        };
        if !can_end {
            return Err(refusal!(NotNow, "round_not_under_way", "That round is not being raced."));
        }
        self.head.is_cut_short = true;
        Ok(())
    }

    fn run_round_again(&mut self, round: Option<usize>) -> Result<(), Refusal> {
        self.check_running()?;
        if self.head.round == 0 || round.is_some_and(|round| round != self.head.round) {
            return Err(refusal!(
                NotNow,
                "not_latest_round",
                "Only the latest round can be run again."
            ));
        }
        self.rerun_round(self.head.settings.break_ms);
        // A qualifying round decides the seeds.
        if self.is_heats_round(self.head.round + 1) {
            self.head.seeds.clear();
        }
        Ok(())
    }

    fn rule(
        &mut self,
        ruling: Ruling,
        player: PlayerId,
        reason: Option<String>,
        generate: impl FnMut() -> Name,
    ) -> Result<(), Refusal> {
        let listed = self.index_of(player).filter(|&index| self.entrants[index].is_listed());
        let index = listed.ok_or_else(no_such_entrant)?;
        let kind = match ruling {
            Ruling::Rename(name) => {
                self.check_name_free(&name, Some(index))?;
                self.entrants[index].set_name(name);
                DecisionKind::Renamed
            }
            Ruling::Remove => {
                // Their name may be why, and replays would go on showing it.
                let name = self.generated_name(generate);
                self.entrants[index].set_name(name);
                self.set_status(index, Status::Removed, reason.clone());
                self.head.decisions.retain(|decision| decision.entrant != index);
                DecisionKind::Removed
            }
            Ruling::Disqualify => {
                self.set_status(index, Status::Disqualified, reason.clone());
                DecisionKind::Disqualified
            }
            Ruling::Reinstate if self.entrants[index].status != Status::Disqualified => {
                return Ok(());
            }
            Ruling::Reinstate => {
                self.set_status(index, Status::Active, None);
                DecisionKind::Reinstated
            }
            Ruling::Award(number) => self.award(number, index).map(|()| DecisionKind::Awarded)?,
        };
        let (decision, decisions) =
            (Decision { kind, entrant: index, reason }, &mut self.head.decisions);
        if decisions.last() != Some(&decision) {
            decisions.push(decision);
            decisions.drain(..decisions.len().saturating_sub(DECISIONS_KEPT));
        }
        Ok(())
    }

    fn set_status(&mut self, index: usize, status: Status, reason: Option<String>) {
        (self.entrants[index].status, self.entrants[index].reason) = (status, reason);
    }

    fn award(&mut self, number: usize, winner: usize) -> Result<(), Refusal> {
        let is_theirs = |one: &&Match| one.kind != Kind::Heat && one.entrants.contains(&winner);
        let Some(one) = self.matches.get(&number).filter(is_theirs) else {
            return Err(refusal!(
                BadValue,
                "no_such_match",
                "That entrant has no such match of two."
            ));
        };
        match one.kind {
            Kind::Arena if one.verdict.is_none() => {
                self.end_arena_match(number, Some(winner), DecidedBy::Award);
            }
            Kind::Bracket { .. } if one.round < self.head.round => {
                return Err(refusal!(
                    NotNow,
                    "match_superseded",
                    "A later round has begun, so that match stands."
                ));
            }
            _ => self.decide(number, Some(winner), DecidedBy::Award),
        }
        Ok(())
    }
}
