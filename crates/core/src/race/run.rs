//! One racer's way through a race.

use super::Ticket;
use crate::puzzle::Progress;
use crate::wire::{MoveBatch, Outcome, Refusal};
use crate::{Board, Millis, Move, Moves, Player, refusal};

/// The most that a round trip can take off a racer's time.
pub(super) const MAX_CREDIT_MS: Millis = 200;
const MAX_MOVES: usize = 50_000;
const PACE_HEAD_START: u64 = 300;
const PACE_PER_SECOND: u64 = 150;

/// How many moves a racer may have made by a time since go. It is cumulative, so that a burst
/// after a stall is never refused.
pub(crate) fn pace_bound(elapsed_ms: Millis) -> u64 {
    PACE_HEAD_START + PACE_PER_SECOND * elapsed_ms / 1000
}

/// The earliest time since go at which the pace bound allows a move, counted from 1.
pub fn earliest_for_move(number: u64) -> Millis {
    (number.saturating_sub(PACE_HEAD_START) * 1000).div_ceil(PACE_PER_SECOND)
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) seat: usize,
    pub(crate) player: Player,
    pub(crate) board: Board,
    pub(crate) progress: Progress,
    pub(crate) moves: Moves,
    /// Each move's time since go, in order.
    pub(crate) at: Vec<Millis>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) time_ms: Option<Millis>,
    pub(crate) held: bool,
    /// Set for a solve in an interrupted race while a faster one may yet arrive.
    pub(crate) unconfirmed: bool,
    /// The save that holds the outcome.
    pub(crate) ticket: Option<Ticket>,
    /// Whether that save is durable. Until that is known, the outcome is told to nobody.
    pub(crate) saved: Option<bool>,
    /// Set once it has been announced.
    pub(crate) place: Option<usize>,
    pub(super) lost_at: Option<Millis>,
    /// Until this moment, moves that an outage held up may still arrive.
    pub(super) caught_up_at: Millis,
}

impl Run {
    pub(super) fn new(seat: usize, player: Player, deal: &Board) -> Self {
        Self {
            seat,
            player,
            board: deal.clone(),
            progress: Progress::new(deal),
            moves: Moves::default(),
            at: Vec::new(),
            outcome: None,
            time_ms: None,
            held: false,
            unconfirmed: false,
            ticket: None,
            saved: None,
            place: None,
            lost_at: None,
            caught_up_at: 0,
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.outcome.is_none()
    }

    /// Takes a batch whole or not at all. `arrival` is the server's time since go.
    pub(super) fn play(
        &mut self,
        batch: &MoveBatch,
        arrival: Millis,
        round_trip_ms: Millis,
    ) -> Result<(), Refusal> {
        let known = self.count_known(batch)?;
        let fresh = &batch.moves[known..];
        let fresh = &fresh[..fresh.len().min(MAX_MOVES - self.moves.len())];
        let taken = self.try_out(fresh, arrival)?;
        let claimed =
            |index: usize| batch.at.as_ref().and_then(|at| at.get(known + index)).copied();
        for index in 0..taken {
            let earliest = self.at.last().copied().unwrap_or(0);
            self.at.push(claimed(index).unwrap_or(arrival).min(arrival).max(earliest));
        }
        self.moves.extend(fresh[..taken].iter().copied());

        if self.board.is_solved() {
            let credited = arrival.saturating_sub(round_trip_ms.min(MAX_CREDIT_MS));
            let own = taken.checked_sub(1).and_then(claimed).map_or(0, |at| at.min(arrival));
            self.time_ms = Some(credited.max(own).max(1));
            self.outcome = Some(Outcome::Solved);
        } else if self.moves.len() == MAX_MOVES {
            self.outcome = Some(Outcome::Timeout);
        }
        Ok(())
    }

    /// How many of the batch's first moves were taken before.
    fn count_known(&self, batch: &MoveBatch) -> Result<usize, Refusal> {
        let count = self.moves.len();
        let Some(ours) = usize::try_from(batch.seq).ok().and_then(|seq| self.moves.get(seq..))
        else {
            return Err(refusal!(
                OutOfSync,
                "ahead",
                "The server has {count} of your moves, not {sent}.",
                count = count,
                sent = batch.seq
            ));
        };
        if ours.iter().zip(batch.moves.iter()).any(|(ours, theirs)| ours != theirs) {
            return Err(refusal!(
                OutOfSync,
                "different",
                "These moves differ from those sent before."
            ));
        }
        Ok(ours.len().min(batch.moves.len()))
    }

    /// Plays up to the solving move and says how many that was, or puts the board back.
    fn try_out(&mut self, moves: &[Move], arrival: Millis) -> Result<usize, Refusal> {
        let mut progress = self.progress;
        let mut taken = 0;
        for &step in moves {
            let number = self.moves.len() + taken + 1;
            let refusal = if number as u64 > pace_bound(arrival) {
                refusal!(
                    TooFast,
                    "pace",
                    "Move {number} is faster than anyone can play.",
                    number = number
                )
            } else if !progress.play(&mut self.board, step) {
                let letter = step.letter();
                refusal!(
                    IllegalMove,
                    "no_tile",
                    "No tile can go {letter} at move {number}.",
                    letter = letter,
                    number = number
                )
            } else {
                taken += 1;
                if self.board.is_solved() {
                    break;
                }
                continue;
            };
            self.board.undo(&moves[..taken]);
            return Err(refusal);
        }
        self.progress = progress;
        Ok(taken)
    }
}
