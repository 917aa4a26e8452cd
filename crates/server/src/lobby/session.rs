//! A socket that has said `hello`: where it is, and what passes between it and its room.

use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Number;
use tilerace_core::room::Command;
use tilerace_core::wire::{ClientMessage, MoveBatch, Refusal, ServerMessage};
use tilerace_core::{Meter, Millis, Rate, RoomCode, Size, refusal};

use super::fan_out::FanOut;
use super::messages::Message;
use super::players::Whereabouts;
use super::questions::{Question, unless_closed};
use super::{Lobby, acts};
use crate::clock;
use crate::cluster::{NodeId, Peer, encode, no_answer};
use crate::directory::ownership::MAX_OWNERS_TRIED;
use crate::directory::{Attachment, SessionId};
use crate::limits::{Address, Budget};
use crate::outbox::{Outbox, Outgoing};
use crate::players::Identity;
use crate::rooms::{Connection, Displacement, Occupant, Seat};
use crate::store::TokenHash;

/// Moves for a remote room past this rate, or more at once, make their sender wait for the room.
/// That bounds what one socket can put on the bus, and no person comes near it.
const UNAWAITED_MESSAGES: Rate = Rate::new(5, 300);
const UNAWAITED_MOVES_AT_ONCE: usize = 50;

pub(crate) struct Session {
    pub(crate) identity: Arc<Identity>,
    pub(super) id: SessionId,
    pub(super) token: TokenHash,
    pub(super) outbox: Arc<Outbox>,
    pub(super) from: Option<Address>,
    pub(super) lobby: Arc<Lobby>,
    /// Held by whatever is taking the session somewhere: a request, the server, or a recovery.
    pub(super) turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    at: Location,
    attachments: u32,
    /// The attachment for which a seat has been asked.
    joining: Option<Attachment>,
    pace: Meter,
}

#[derive(Clone, Default)]
pub(super) enum Location {
    #[default]
    Nowhere,
    Queued {
        attachment: Attachment,
        size: Size,
        since: Millis,
    },
    LocalSeat(Seat),
    RemoteSeat {
        attachment: Attachment,
        room: RoomCode,
        owner: Peer,
    },
    /// It had a seat, but the room's owner or the channel to it has gone.
    Orphaned(RoomCode),
    /// It stays so after the room has closed. `FanOut::has` says whether it still watches.
    Watching(Arc<FanOut>),
}

impl Location {
    fn attachment(&self) -> Option<Attachment> {
        match *self {
            Self::Queued { attachment, .. }
            | Self::LocalSeat(Seat { attachment, .. })
            | Self::RemoteSeat { attachment, .. } => Some(attachment),
            _ => None,
        }
    }

    /// The room in which the session has a seat.
    pub(super) fn room(&self) -> Option<RoomCode> {
        match self {
            Self::LocalSeat(seat) => Some(seat.room.code()),
            Self::RemoteSeat { room, .. } | Self::Orphaned(room) => Some(*room),
            _ => None,
        }
    }

    /// Whether the session holds a seat or a place in the queue.
    pub(super) fn is_a_place(&self) -> bool {
        !matches!(self, Self::Nowhere | Self::Watching(_))
    }
}

impl Session {
    /// The session lasts until [`Session::close`].
    pub(crate) fn open(
        lobby: &Arc<Lobby>,
        identity: Arc<Identity>,
        token: TokenHash,
        outbox: Arc<Outbox>,
        from: Option<Address>,
    ) -> Arc<Self> {
        let session = Arc::new(Self {
            identity,
            id: rand::random(),
            token,
            outbox,
            from,
            lobby: lobby.clone(),
            turn: tokio::sync::Mutex::default(),
            state: Mutex::default(),
        });
        lobby.sessions.add(&session);
        session
    }

    /// Has the socket send a `welcome`.
    pub(crate) fn welcome(&self, found: Option<Whereabouts>) {
        self.outbox.owe_welcome(found.map(|found| found.told_to(self.id)));
    }

    pub(super) fn at(&self) -> Location {
        self.state.lock().at.clone()
    }

    pub(super) fn is_queued(&self) -> bool {
        matches!(self.state.lock().at, Location::Queued { .. })
    }

    /// Whether frames from its room may be on their way. See [`Session::catch_up`].
    pub(crate) fn may_be_behind(&self) -> bool {
        matches!(self.state.lock().at, Location::RemoteSeat { .. })
    }

    /// False only if it is certain that the socket's next message is no move.
    pub(crate) fn may_be_in_play(&self) -> bool {
        match self.at() {
            Location::LocalSeat(seat) => seat.room.read(|room| room.is_under_way()),
            other => other.room().is_some(),
        }
    }

    pub(super) fn new_attachment(&self) -> Attachment {
        let mut state = self.state.lock();
        state.attachments = state.attachments.wrapping_add(1);
        Attachment { session: self.id, number: state.attachments }
    }

    pub(super) fn connection(self: &Arc<Self>, attachment: Attachment) -> Connection {
        let (player, outbox) = (self.identity.id, self.outbox.clone());
        Connection { player, attachment, outbox, route: None, occupant: self.clone() }
    }

    /// Says for which attachment a seat is being asked, so that the session will take it.
    pub(super) fn expect_seat(&self, attachment: Option<Attachment>) {
        self.state.lock().joining = attachment;
    }

    /// Ends the stay wherever the session was, and returns that. A room finds its racer lost.
    pub(super) fn go(&self, to: Location) -> Location {
        let left = mem::replace(&mut self.state.lock().at, to);
        match &left {
            Location::LocalSeat(seat) => _ = seat.command(Command::Lost),
            Location::RemoteSeat { attachment, owner, .. } => {
                owner.send(&Message::End(*attachment))
            }
            Location::Watching(fan_out) => fan_out.remove(self.outbox.id),
            _ => {}
        }
        // Whatever a room sends next follows a whole `room`.
        self.outbox.forget_backlog();
        left
    }

    /// Returns whether the seat is still wanted.
    fn take_seat(&self, seat: Location) -> bool {
        let mut state = self.state.lock();
        let is_queued = matches!(state.at, Location::Queued { .. });
        let is_matched = is_queued && state.at.attachment() == seat.attachment();
        let is_wanted = is_matched || state.joining == seat.attachment();
        if is_wanted {
            state.at = seat;
            self.outbox.forget_backlog();
        }
        is_wanted
    }

    pub(super) fn take_remote_seat(
        &self,
        attachment: Attachment,
        room: RoomCode,
        owner: &Peer,
    ) -> bool {
        self.take_seat(Location::RemoteSeat { attachment, room, owner: owner.clone() })
    }

    /// Returns whether it is from the session's present seat.
    pub(super) fn take_from_proxy(&self, of: Attachment, from: NodeId, outgoing: Outgoing) -> bool {
        let state = self.state.lock();
        let Location::RemoteSeat { attachment, owner, .. } = &state.at else { return false };
        let is_own = (*attachment, owner.id) == (of, from);
        is_own.then(|| self.outbox.put(outgoing)).is_some()
    }

    /// Cuts the tie to a remote seat, if that is on the given node or none is given. Returns
    /// whether it did.
    pub(super) fn orphan(&self, node: Option<NodeId>) -> bool {
        let mut state = self.state.lock();
        match &state.at {
            Location::RemoteSeat { room, owner, .. }
                if node.is_none_or(|node| node == owner.id) =>
            {
                state.at = Location::Orphaned(*room);
                true
            }
            _ => false,
        }
    }

    /// Makes moves, or gives them back if they are for [`Session::play_and_wait`].
    pub(crate) fn play(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: &Option<Number>,
        budget: &mut Budget,
    ) -> Result<Option<MoveBatch>, Refusal> {
        let (outcome, allowance) = match self.at() {
            Location::LocalSeat(seat) => seat.play(batch, round_trip_ms),
            // The proxy keeps the budget, and sends any refusal.
            Location::RemoteSeat { .. } | Location::Orphaned(_) => {
                if batch.moves.len() > UNAWAITED_MOVES_AT_ONCE
                    || !self.state.lock().pace.charge(UNAWAITED_MESSAGES, clock::now())
                {
                    return Ok(Some(batch));
                }
                self.send_moves(batch, round_trip_ms, reference.clone());
                return Ok(None);
            }
            _ => (Command::Move { batch, round_trip_ms }.without_seat(), None),
        };
        budget.charge_move(clock::now(), allowance).and(outcome).map(|()| None)
    }

    pub(crate) async fn play_and_wait(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: Option<Number>,
    ) {
        self.send_moves(batch, round_trip_ms, reference);
        self.catch_up().await;
    }

    /// An orphan's moves go nowhere. The racer sends them again when the next `room` comes.
    fn send_moves(&self, batch: MoveBatch, round_trip_ms: Millis, reference: Option<Number>) {
        if let Location::RemoteSeat { attachment, ref owner, .. } = self.state.lock().at {
            owner.send(&Message::Move { attachment, batch, round_trip_ms, reference });
        }
    }

    /// Waits, briefly, until the room has had all that was sent to it, and its frames have come.
    pub(crate) async fn catch_up(&self) {
        if let Location::RemoteSeat { owner, .. } = self.at() {
            owner.ping().await;
        }
    }

    /// Carries out a request that is for the session's room.
    pub(crate) async fn act(self: &Arc<Self>, message: ClientMessage) -> Result<(), Refusal> {
        let (_turn, lobby) = (self.turn.lock().await, &self.lobby);
        for _ in 0..MAX_OWNERS_TRIED {
            match (self.at(), &message) {
                (Location::LocalSeat(seat), _) => {
                    let outcome = acts::act(lobby, Some(&seat), self.from, message.clone());
                    if !seat.room.is_abandoned() {
                        return outcome;
                    }
                }
                (Location::RemoteSeat { attachment, owner, .. }, _) => {
                    lobby.check_reach().await?;
                    let act = Message::Act(attachment, encode(&message));
                    if owner.ask(&act).await.transpose()? == Some(true) {
                        return Ok(());
                    }
                    // In the background too, in case the next round here fails.
                    if self.orphan(Some(owner.id)) {
                        self.recover_soon();
                    }
                }
                (Location::Orphaned(_), _) => self.recover(&lobby.locator().await?).await?,
                (Location::Watching(fan_out), ClientMessage::React(react))
                    if fan_out.has(self.outbox.id) =>
                {
                    let react = Question::ReactAsSpectator(react.reaction);
                    return lobby
                        .locator()
                        .await?
                        .ask(fan_out.room, react)
                        .await
                        .or_else(unless_closed);
                }
                _ => return acts::act(lobby, None, self.from, message),
            }
        }
        Err(no_answer())
    }

    /// Asks for a fresh `room`, or returns false if the session is in none.
    pub(crate) fn resync(&self) -> bool {
        match self.at() {
            Location::LocalSeat(seat) => return seat.resync(&self.outbox),
            Location::RemoteSeat { attachment, owner, .. } => {
                owner.send(&Message::Resync(attachment))
            }
            Location::Watching(fan_out) => return fan_out.resync(&self.outbox),
            Location::Orphaned(_) => {}
            Location::Nowhere | Location::Queued { .. } => return false,
        }
        true
    }
}

impl Occupant for Session {
    fn seated(self: Arc<Self>, seat: Seat) -> bool {
        self.take_seat(Location::LocalSeat(seat))
    }

    fn displaced(self: Arc<Self>, attachment: Attachment, why: Displacement) {
        let (next, mut state) = (self.new_attachment(), self.state.lock());
        if state.at.attachment() != Some(attachment) {
            return;
        }
        self.outbox.forget_backlog();
        state.at = match why {
            Displacement::Unseated => Location::Nowhere,
            Displacement::Replaced => {
                self.outbox.refuse(replaced());
                Location::Nowhere
            }
            Displacement::Requeue(size) => {
                self.outbox.answer(&ServerMessage::queued(size));
                let since = self.lobby.latest_locator().map_or(0, |own| own.directory.now());
                Location::Queued { attachment: next, size, since }
            }
            Displacement::Orphaned => state.at.room().map_or(Location::Nowhere, Location::Orphaned),
        };
        if state.at.is_a_place() {
            self.recover_soon();
        }
    }
}

pub(super) fn replaced() -> Refusal {
    refusal!(Replaced, "other_tab", "You have continued in another tab or window.")
}
