//! What one socket's messages mean.

use std::sync::Arc;

use axum::extract::ws::{Message, close_code};
use serde_json::Number;
use tilerace_core::room::{Command, HostCommand};
use tilerace_core::wire::{
    ClientMessage, ErrorCode, Hello, MoveBatch, PROTOCOL, RaceGhost, Refusal, Request,
    ServerMessage, Welcome,
};

use super::budget::Budget;
use super::heartbeat::Heartbeat;
use super::outbox::Outbox;
use crate::app::App;
use crate::clock;
use crate::config::LimitSettings;
use crate::limits::{Address, SocketPermit};
use crate::live::Link;
use crate::players::SignIn;

/// A message and its `ref`.
pub(super) type StoreRequest = Box<(ClientMessage, Option<Number>)>;

pub(super) struct Session {
    app: Arc<App>,
    from: Address,
    _permit: Option<SocketPermit>,
    pub(super) outbox: Arc<Outbox>,
    pub(super) heartbeat: Heartbeat,
    budget: Budget,
    /// From `hello` on.
    link: Option<Arc<Link>>,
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
            link: None,
            token: String::new(),
        }
    }

    pub(super) fn is_greeted(&self) -> bool {
        self.link.is_some()
    }

    pub(super) fn limits(&self) -> &LimitSettings {
        &self.app.config.limits
    }

    /// Handles a frame, unless it is a request that may have to wait for the store.
    pub(super) fn receive(&mut self, frame: Message) -> Option<StoreRequest> {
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
        match self.handle(message) {
            Ok(deferred) => deferred.map(|message| Box::new((message, reference))),
            Err(refusal) => {
                self.refuse(refusal, reference);
                None
            }
        }
    }

    pub(super) async fn handle_with_store(&mut self, request: StoreRequest) {
        let (message, reference) = *request;
        let writes_before = self.app.journal.submitted();
        // A racer's next message may be a move, and `hello` writes nothing.
        let may_wait = self
            .link
            .as_ref()
            .is_some_and(|link| !link.read_room(|room| room.is_racing(link.identity.id)));
        let outcome = match (message, self.link.clone()) {
            (ClientMessage::Hello(hello), _) => self.greet(hello).await,
            (ClientMessage::Rename(rename), Some(link)) => self.rename(&link, &rename.name).await,
            (ClientMessage::RaceGhost(request), Some(link)) => {
                self.race_ghost(&link, &request).await
            }
            (message, Some(link)) => self.dispatch(&link, message),
            (_, None) => Ok(()),
        };
        match outcome {
            Err(refusal) => self.refuse(refusal, reference),
            // The answer waits for what the request wrote, so a link that was shown survives a crash.
            Ok(()) if may_wait && self.app.journal.submitted() != writes_before => {
                _ = self.app.journal.flush().await
            }
            Ok(()) => {}
        }
    }

    fn refuse(&self, refusal: Refusal, reference: Option<Number>) {
        let code = refusal.code;
        self.outbox.answer(&ServerMessage::Error { refusal, reference });
        match code {
            ErrorCode::IllegalMove | ErrorCode::OutOfSync | ErrorCode::TooFast => self.resync(),
            ErrorCode::UnsupportedProtocol | ErrorCode::Flooding | ErrorCode::Banned => {
                self.outbox.close(close_code::POLICY);
            }
            _ => {}
        }
    }

    /// Gives a message back if it is one for [`Session::handle_with_store`].
    fn handle(
        &mut self,
        message: Result<ClientMessage, Refusal>,
    ) -> Result<Option<ClientMessage>, Refusal> {
        use ClientMessage::{Create, Hello, Join, Move, RaceGhost, Rename};
        let out_of_order = |why: &str| Err(ErrorCode::BadMessage.because(why));
        match (message, self.link.clone()) {
            (Ok(Move(batch)), Some(link)) => self.play(&link, batch).map(|()| None),
            (message, link) => {
                self.budget.charge(clock::now())?;
                match (message?, link) {
                    (Hello(_), Some(_)) => out_of_order("You have said hello already."),
                    (message @ Hello(_), None)
                    | (message @ (Rename(_) | RaceGhost(_) | Create(_) | Join(_)), Some(_)) => {
                        Ok(Some(message))
                    }
                    (_, None) => out_of_order("The first message must be hello."),
                    (message, Some(link)) => self.dispatch(&link, message).map(|()| None),
                }
            }
        }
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
        self.link = Some(Arc::new(Link::new(identity, self.outbox.clone())));
        self.token = token;
        self.outbox.owe_welcome();
        Ok(())
    }

    pub(super) fn welcome(&self) -> Option<ServerMessage> {
        let identity = &self.link.as_ref()?.identity;
        let (token, room) = (self.token.clone(), self.app.lobby.room_of(identity.id));
        Some(ServerMessage::Welcome(Welcome::new(
            identity.player(),
            token,
            room,
            identity.is_registered(),
        )))
    }

    async fn rename(&self, link: &Link, name: &str) -> Result<(), Refusal> {
        let renamed = self.app.players.rename(&link.identity, name.parse()?).await?;
        self.app.show_names(renamed);
        Ok(())
    }

    async fn race_ghost(&self, link: &Arc<Link>, request: &RaceGhost) -> Result<(), Refusal> {
        self.app.limits.rooms.charge(self.from)?;
        self.app.race_ghost(link, request).await.map(|()| self.app.players.enrol(&link.identity))
    }

    fn play(&mut self, link: &Link, batch: MoveBatch) -> Result<(), Refusal> {
        let (outcome, allowance) = link.play(batch, self.heartbeat.round_trip_ms());
        self.budget.charge_move(clock::now(), allowance).and(outcome)
    }

    fn dispatch(&mut self, link: &Arc<Link>, message: ClientMessage) -> Result<(), Refusal> {
        let App { bots, lobby, limits, players, .. } = &*self.app;
        let takes_a_place = matches!(
            message,
            ClientMessage::Queue(_) | ClientMessage::Create(_) | ClientMessage::Join(_)
        );
        let host = |command| link.command(Command::Host(command));
        let mut guess = |request: &dyn Fn() -> Result<(), Refusal>| {
            self.budget.guess(clock::now(), || limits.guess(self.from, request))
        };
        match message {
            ClientMessage::Queue(request) => lobby.queue(link, &request)?,
            ClientMessage::Create(request) => {
                limits.rooms.charge(self.from)?;
                lobby.create(link, &request, |_| ())?;
            }
            // Others' wrong guesses must not keep a racer from their own seat.
            ClientMessage::Join(request)
                if lobby
                    .room_of(link.identity.id)
                    .is_some_and(|own| request.room.parse() == Ok(own)) =>
            {
                lobby.join(link, &request)?
            }
            ClientMessage::Join(request) => guess(&|| lobby.join(link, &request))?,
            ClientMessage::Watch(request) => guess(&|| lobby.watch(link, &request))?,
            ClientMessage::Leave => lobby.leave(link),
            ClientMessage::Ready(request) => {
                let ready = request.ready.unwrap_or(true);
                if ready && link.read_room(|room| room.takes_ready(request.round)) {
                    lobby.check_open()?;
                }
                link.command(Command::Ready { ready, round: request.round })?;
            }
            ClientMessage::Resign(request) => {
                link.command(Command::Resign { round: request.round })?
            }
            ClientMessage::Configure(patch) => host(HostCommand::Configure(patch))?,
            ClientMessage::Start => lobby.check_open().and_then(|()| host(HostCommand::Start))?,
            ClientMessage::Lock(lock) => host(HostCommand::Lock(lock.locked.unwrap_or(true)))?,
            ClientMessage::Remove(remove) => host(HostCommand::Remove(remove.player))?,
            ClientMessage::AddBot(request) => bots.add(link, &request)?,
            ClientMessage::ResetScore => host(HostCommand::ResetScore)?,
            ClientMessage::React(react) => link.react(react.reaction)?,
            ClientMessage::Ping(ping) => self.outbox.answer(&ServerMessage::Pong { id: ping.id }),
            _ => {
                return Err(ErrorCode::BadMessage.because("The server does not take that message."));
            }
        }
        if takes_a_place {
            players.enrol(&link.identity);
        }
        Ok(())
    }

    /// Sends a fresh `room`.
    pub(super) fn resync(&self) {
        if !self.link.as_ref().is_some_and(|link| link.resync()) {
            self.outbox.forget_backlog();
        }
    }

    /// Leaves the queue or the audience, or starts the wait for a racer to come back.
    pub(super) fn depart(&mut self) {
        if let Some(link) = self.link.take() {
            self.app.lobby.disconnect(&link);
            self.app.sockets.sign_off(link.identity.id, &self.outbox);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.depart();
        self.app.sockets.remove(&self.outbox);
    }
}
