//! What one socket's messages mean.

use std::sync::Arc;

use axum::extract::ws::{Message, close_code};
use serde_json::Number;
use tilerace_core::RoomCode;
use tilerace_core::room::Room;
use tilerace_core::wire::{
    ClientMessage, ErrorCode, Hello, Join, PROTOCOL, Ping, Refusal, Request, ServerMessage, Welcome,
};

use super::heartbeat::Heartbeat;
use crate::app::App;
use crate::clock;
use crate::config::LimitSettings;
use crate::limits::{Address, Budget, SocketPermit};
use crate::live::Link;
use crate::outbox::Outbox;
use crate::players::SignIn;
use crate::venue::Attendee;

/// A message and its `ref`.
pub(super) type WaitingRequest = Box<(ClientMessage, Option<Number>)>;

pub(super) struct Session {
    app: Arc<App>,
    from: Address,
    _permit: Option<SocketPermit>,
    pub(super) outbox: Arc<Outbox>,
    pub(super) heartbeat: Heartbeat,
    budget: Budget,
    /// From `hello` on.
    attendee: Option<Attendee>,
    token: String,
}

impl Session {
    /// A socket that is over a limit is opened only to be told so, since a browser hides the
    /// answer to a failed handshake from its page.
    pub(super) fn open(
        app: Arc<App>,
        from: Address,
        permit: Result<SocketPermit, Refusal>,
    ) -> Self {
        let outbox = Arc::new(Outbox::new());
        app.sockets.add(&outbox);
        let permit = permit.map_err(|refusal| {
            outbox.refuse(refusal);
            outbox.close(close_code::AGAIN);
        });
        Self {
            app,
            from,
            _permit: permit.ok(),
            outbox,
            heartbeat: Heartbeat::default(),
            budget: Budget::default(),
            attendee: None,
            token: String::new(),
        }
    }

    pub(super) fn is_greeted(&self) -> bool {
        self.attendee.is_some()
    }

    pub(super) fn limits(&self) -> &LimitSettings {
        &self.app.config.limits
    }

    /// Handles a frame, unless it is a request that may have to wait for the store or another node.
    pub(super) fn receive(&mut self, frame: Message) -> Option<WaitingRequest> {
        if self.outbox.is_closing() {
            return None;
        }
        self.heartbeat.heard();
        let (message, reference) = match frame {
            Message::Text(text) => {
                let request = Request::parse(&text);
                (request.message, request.reference)
            }
            Message::Binary(_) => {
                (Err(ErrorCode::BadMessage.because("A message is a text frame of JSON.")), None)
            }
            Message::Pong(payload) if self.heartbeat.pong(&payload) => return None,
            _ => {
                self.budget.charge(clock::now()).unwrap_or_else(|flood| self.refuse(flood, None));
                return None;
            }
        };
        match self.handle(message, &reference) {
            Ok(deferred) => deferred.map(|message| Box::new((message, reference))),
            Err(refusal) => {
                self.refuse(refusal, reference);
                None
            }
        }
    }

    /// Gives a message back if it is one for [`Session::handle_waiting`].
    fn handle(
        &mut self,
        message: Result<ClientMessage, Refusal>,
        reference: &Option<Number>,
    ) -> Result<Option<ClientMessage>, Refusal> {
        use ClientMessage::{Hello, Move, Ping};
        let out_of_order = |why: &str| Err(ErrorCode::BadMessage.because(why));
        let message = match (message, &self.attendee) {
            (Ok(Move(batch)), Some(attendee)) => {
                let round_trip_ms = self.heartbeat.round_trip_ms();
                let unsent = attendee.play(batch, round_trip_ms, reference, &mut self.budget)?;
                return Ok(unsent.map(Move));
            }
            (other, _) => self.budget.charge(clock::now()).and(other)?,
        };
        match (message, &self.attendee) {
            (Hello(_), Some(_)) => out_of_order("You have said hello already."),
            (Ping(ping), Some(attendee)) if !attendee.has_remote_seat() => {
                self.pong(ping);
                Ok(None)
            }
            (message @ Hello(_), None) | (message, Some(_)) => Ok(Some(message)),
            (_, None) => out_of_order("The first message must be hello."),
        }
    }

    fn pong(&self, ping: Ping) {
        self.outbox.answer(&ServerMessage::pong(ping.id));
    }

    pub(super) async fn handle_waiting(&mut self, request: WaitingRequest) {
        let (message, reference) = *request;
        let outcome = match (message, self.attendee.clone()) {
            (ClientMessage::Hello(hello), _) => self.greet(hello).await,
            (ClientMessage::Move(batch), Some(attendee)) => {
                return attendee
                    .play_and_wait(batch, self.heartbeat.round_trip_ms(), reference)
                    .await;
            }
            (message, Some(attendee)) => self.dispatch_and_store(&attendee, message).await,
            (_, None) => Ok(()),
        };
        outcome.unwrap_or_else(|refusal| self.refuse(refusal, reference));
    }

    fn refuse(&self, refusal: Refusal, reference: Option<Number>) {
        self.outbox.refuse_request(refusal, reference, || self.resync());
    }

    async fn greet(&mut self, hello: Hello) -> Result<(), Refusal> {
        if hello.protocol != PROTOCOL {
            let message =
                format!("This server speaks protocol {PROTOCOL}, not {}.", hello.protocol);
            return Err(ErrorCode::UnsupportedProtocol.because(message));
        }
        let (SignIn { identity, token: hash }, token) =
            self.app.players.greet(hello, || self.app.limits.guests.charge(self.from)).await?;
        self.app.sockets.sign_in(identity.id, hash, &self.outbox);
        let room = self.app.venue.room_of(identity.id);
        let link = Link::new(identity, self.outbox.clone(), Some(self.from));
        self.attendee = Some(self.app.venue.admit(link));
        self.token = token;
        self.outbox.owe_welcome(room.await);
        Ok(())
    }

    pub(super) fn welcome(&self, room: Option<RoomCode>) -> Option<ServerMessage> {
        let identity = &self.attendee.as_ref()?.link().identity;
        let (player, token) = (identity.player(), self.token.clone());
        Some(ServerMessage::Welcome(Welcome::new(player, token, room, identity.is_registered())))
    }

    /// The answer waits for what the request wrote, so a link that was shown survives a crash.
    async fn dispatch_and_store(
        &mut self,
        attendee: &Attendee,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        use ClientMessage::{Create, Join, Queue, RaceGhost, Rename};
        let (link, writes_before) = (attendee.link(), self.app.journal.submitted());
        let takes_a_place = matches!(message, Queue(_) | Create(_) | Join(_) | RaceGhost(_));
        let may_wait = match message {
            Join(_) => attendee.knows_its_race(),
            Rename(_) => !attendee.has_remote_seat(),
            Create(_) | RaceGhost(_) => true,
            _ => false,
        };
        self.dispatch(attendee, message).await?;
        if takes_a_place {
            self.app.players.enrol(&link.identity);
        }
        // A racer's next message may be a move.
        let is_in_play =
            |room: &Room| room.is_under_way() && room.seat_of(link.identity.id).is_some();
        if may_wait && self.app.journal.submitted() != writes_before && !link.read_room(is_in_play)
        {
            let _ = self.app.journal.flush().await;
        }
        Ok(())
    }

    async fn dispatch(
        &mut self,
        attendee: &Attendee,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let (app, from) = (&self.app, self.from);
        match message {
            ClientMessage::Rename(rename) => {
                app.rename(&attendee.link().identity, rename.name.parse()?).await
            }
            ClientMessage::Queue(request) => attendee.queue(&request).await,
            ClientMessage::Create(request) => {
                app.limits.rooms.charge(from)?;
                attendee.create(&request, |_| ()).await.map(drop)
            }
            ClientMessage::RaceGhost(request) => {
                app.limits.rooms.charge(from)?;
                app.race_ghost(attendee, &request).await
            }
            ClientMessage::Join(request) => self.join(attendee, &request).await,
            ClientMessage::Watch(request) => {
                self.budget
                    .guess(clock::now(), app.limits.guess(from, attendee.watch(&request)))
                    .await
            }
            ClientMessage::Leave => {
                attendee.leave().await;
                Ok(())
            }
            ClientMessage::Ping(ping) => {
                attendee.catch_up().await;
                self.pong(ping);
                Ok(())
            }
            message => attendee.act(app, message).await,
        }
    }

    async fn join(&mut self, attendee: &Attendee, request: &Join) -> Result<(), Refusal> {
        let guess = self.app.limits.guess(self.from, attendee.join(request));
        let outcome = self.budget.guess(clock::now(), guess).await;
        // Others' wrong guesses must not keep a racer from their own seat.
        if outcome.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::SlowDown)
            && let Some(own) = self.app.venue.room_of(attendee.link().identity.id).await
            && request.room.parse() == Ok(own)
        {
            return attendee.join(request).await;
        }
        outcome
    }

    /// Sends a fresh `room`.
    pub(super) fn resync(&self) {
        if !self.attendee.as_ref().is_some_and(Attendee::resync) {
            self.outbox.forget_backlog();
        }
    }

    /// Leaves the queue or the audience, or starts the wait for a racer to come back.
    pub(super) fn depart(&mut self) {
        if let Some(attendee) = self.attendee.take() {
            attendee.disconnect();
            self.app.sockets.sign_off(attendee.link().identity.id, &self.outbox);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.depart();
        self.app.sockets.remove(&self.outbox);
    }
}
