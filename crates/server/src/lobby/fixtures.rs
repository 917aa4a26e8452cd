//! What a tournament asks of the lobby: rooms for its races, and seats for its entrants.

use std::sync::Arc;

use tilerace_core::RoomCode;
use tilerace_core::room::{Cue, Invitee};
use tilerace_core::wire::{Refusal, RoomView};
use tilerace_tournament::Opening;

use super::messages::Message;
use super::questions::{self, Question};
use super::{Lobby, Session};
use crate::directory::SessionId;
use crate::outbox::{Frame, Outgoing};

impl Lobby {
    /// Opens a room on this server. Opening it twice is opening it once.
    pub(crate) async fn open_fixture(
        &self,
        code: RoomCode,
        opening: Opening,
    ) -> Result<(), Refusal> {
        if self.rooms.get(code).is_none() {
            self.open(self.rooms.for_fixture(code, opening)?).await?;
        }
        Ok(())
    }

    /// Gives a cue to a room, wherever it runs, and returns the room as it then stands.
    pub(crate) async fn cue(
        &self,
        code: RoomCode,
        cue: Cue,
        invitees: &[Invitee],
    ) -> Result<RoomView, Refusal> {
        let remote = Message::Room(code, Question::Cue(cue, invitees.into()));
        self.locator().await?.reach(code, &remote, |room| questions::cue(room, cue, invitees)).await
    }
}

impl Session {
    pub(crate) fn id(&self) -> SessionId {
        self.id
    }

    /// The room in which it has a seat.
    pub(crate) fn room(&self) -> Option<RoomCode> {
        self.at().room()
    }

    /// A socket that reads so slowly that it cannot take the frame is closed.
    pub(crate) fn tell(&self, frame: Frame) {
        self.outbox.put(Outgoing::Personal(frame));
    }

    /// Takes a seat as if the socket had sent `join`, and is refused as that would be. Returns
    /// false if the socket has closed.
    pub(crate) async fn answer_call(self: &Arc<Self>, room: RoomCode) -> Result<bool, Refusal> {
        let _turn = self.turn.lock().await;
        // A session that has closed has had its last turn, and nothing would free the seat.
        if self.lobby.sessions.get(self.id).is_none() {
            return Ok(false);
        }
        if self.room() != Some(room) {
            self.join_in_turn(room, None).await?;
        }
        Ok(true)
    }
}
