//! A racer that speaks only the public protocol, which makes it the example to copy.

use tilerace_core::wire::{
    ClientMessage, MoveBatch, Phase, RaceResult, Ready, RoomView, ServerMessage,
};
use tilerace_core::{Board, Level, Millis};
use tilerace_solver::{Script, script};

use crate::clock;

/// Keeps a bot that is refused, as by a server that is draining, from asking without pause.
const READY_AFTER_MS: Millis = 300;
const ASK_AGAIN_MS: Millis = 2000;
/// Few enough for one message, and for the pace bound to pass them after a stall.
pub(crate) const MAX_MOVES_AT_ONCE: usize = 300;

/// The way to a server.
pub(crate) trait Wire {
    /// None once the connection is gone.
    async fn receive(&mut self) -> Option<ServerMessage>;
    async fn send(&mut self, message: ClientMessage);
}

pub(crate) enum Style {
    Level(Level),
    /// A recorded solve, and the board that it solves.
    Ghost(Board, Script),
}

pub(crate) struct Bot {
    style: Style,
    /// For an exhibition: how long to rest between races, which it runs only for an audience.
    exhibition_rest_ms: Option<Millis>,
    spectators: usize,
    race: Option<Race>,
    ready_at: Option<Millis>,
    leave_at: Option<Millis>,
}

struct Race {
    round: u64,
    go: Millis,
    script: Script,
    sent: usize,
}

impl Bot {
    pub(crate) fn new(style: Style, exhibition_rest_ms: Option<Millis>) -> Self {
        Self {
            style,
            exhibition_rest_ms,
            spectators: 0,
            race: None,
            ready_at: None,
            leave_at: None,
        }
    }

    /// Plays up to the next result. None if it is sent away, or the time that `leaves_in`
    /// gives for the room as it stands runs out.
    pub(crate) async fn race(
        &mut self,
        wire: &mut impl Wire,
        leaves_in: impl Fn(&RoomView) -> Option<Millis>,
    ) -> Option<RaceResult> {
        loop {
            let next_move =
                self.race.as_ref().and_then(|race| Some(race.go + race.script.at.get(race.sent)?));
            let is_wanted = self.exhibition_rest_ms.is_none() || self.spectators > 0;
            tokio::select! {
                message = wire.receive() => match message? {
                    ServerMessage::Room(room) => {
                        let leave_at = leaves_in(&room).map(|ms| clock::now() + ms);
                        self.leave_at = leave_at.map(|at| self.leave_at.unwrap_or(at).min(at));
                        self.see(&room);
                    }
                    ServerMessage::Audience { spectators, .. } => self.spectators = spectators,
                    ServerMessage::Countdown { .. } => self.ready_at = None,
                    ServerMessage::Deal { round, board, go_in_ms, .. } => {
                        let go = clock::now() + go_in_ms;
                        let script = self.style.plan(board).await?;
                        self.race = Some(Race { round, go, script, sent: 0 });
                    }
                    ServerMessage::Result(result) => {
                        self.race = None;
                        self.ready_at = self.exhibition_rest_ms.map(|rest_ms| clock::now() + rest_ms);
                        return Some(result);
                    }
                    ServerMessage::Dismissed { .. } => return None,
                    _ => {}
                },
                () = clock::until(self.leave_at) => return None,
                () = clock::until(next_move) => {
                    wire.send(ClientMessage::Move(self.race.as_mut()?.due_moves())).await;
                }
                () = clock::until(self.ready_at), if is_wanted => {
                    self.ready_at = Some(clock::now() + ASK_AGAIN_MS);
                    wire.send(ClientMessage::Ready(Ready::default())).await;
                }
            }
        }
    }

    fn see(&mut self, room: &RoomView) {
        let Some(own) = room.seats.iter().find(|seat| Some(seat.seat) == room.you) else { return };
        if own.board.is_none() || own.outcome.is_some() {
            self.race = None;
        }
        let should_ask = !own.ready && matches!(room.phase, Phase::Waiting | Phase::Over);
        self.ready_at = should_ask.then(|| self.ready_at.unwrap_or(clock::now() + READY_AFTER_MS));
        self.spectators = room.spectators;
    }
}

impl Style {
    /// None for a ghost that is dealt a board other than its own.
    async fn plan(&self, deal: Board) -> Option<Script> {
        match *self {
            Self::Level(level) => {
                tokio::task::spawn_blocking(move || script(&deal, level, &mut rand::rng()))
                    .await
                    .ok()
            }
            Self::Ghost(ref board, ref script) => (*board == deal).then(|| script.clone()),
        }
    }
}

impl Race {
    fn due_moves(&mut self) -> MoveBatch {
        let (elapsed, seq) = (clock::now().saturating_sub(self.go), self.sent);
        self.sent =
            self.script.at.partition_point(|&at| at <= elapsed).min(seq + MAX_MOVES_AT_ONCE);
        MoveBatch {
            round: self.round,
            seq: seq as u64,
            moves: self.script.moves[seq..self.sent].into(),
            at: Some(self.script.at[seq..self.sent].to_vec()),
        }
    }
}
