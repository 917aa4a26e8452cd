//! What one socket's messages mean.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, close_code};
use serde_json::Number;
use tilerace_core::room::{Command, HostCommand};
use tilerace_core::wire::{
    ClientMessage, ErrorCode, Hello, MoveBatch, PROTOCOL, Refusal, Request, ServerMessage, Welcome,
};

use super::budget::Budget;
use super::heartbeat::Heartbeat;
use super::outbox::Outbox;
use crate::app::App;
use crate::clock;
use crate::limits::Address;
use crate::live::Link;

pub(super) struct Session {
    app: Arc<App>,
    from: Address,
    pub(super) outbox: Arc<Outbox>,
    pub(super) heartbeat: Heartbeat,
    budget: Budget,
    /// From `hello` on.
    link: Option<Arc<Link>>,
    token: String,
}

impl Session {
    pub(super) fn open(app: Arc<App>, from: Address) -> Self {
        let outbox = Arc::new(Outbox::new());
        app.sockets.0.insert(outbox.id, outbox.clone());
        Self {
            app,
            from,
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

    pub(super) fn ping_interval(&self) -> Duration {
        self.app.config.ping_interval
    }

    pub(super) fn receive(&mut self, message: Message) {
        self.heartbeat.heard();
        let (outcome, reference) = match message {
            Message::Text(text) => {
                let Request { message, reference, .. } = Request::parse(&text);
                (self.handle(message), reference)
            }
            Message::Binary(_) => {
                let refusal = ErrorCode::BadMessage.because("A message is a text frame of JSON.");
                (self.handle(Err(refusal)), None)
            }
            Message::Pong(payload) if self.heartbeat.pong(&payload) => return,
            _ => (self.budget.charge(clock::now()), None),
        };
        if let Err(refusal) = outcome {
            self.refuse(refusal, reference);
        }
    }

    fn refuse(&self, refusal: Refusal, reference: Option<Number>) {
        let code = refusal.code;
        self.outbox.answer(&ServerMessage::Error { refusal, reference });
        match code {
            ErrorCode::IllegalMove | ErrorCode::OutOfSync | ErrorCode::TooFast => self.resync(),
            ErrorCode::UnsupportedProtocol | ErrorCode::Flooding => {
                self.outbox.close(close_code::POLICY);
            }
            _ => {}
        }
    }

    fn handle(&mut self, message: Result<ClientMessage, Refusal>) -> Result<(), Refusal> {
        let out_of_order = |why: &str| Err(ErrorCode::BadMessage.because(why));
        match (message, self.link.clone()) {
            (Ok(ClientMessage::Move(batch)), Some(link)) => self.play(&link, batch),
            (message, link) => {
                self.budget.charge(clock::now())?;
                match (message?, link) {
                    (ClientMessage::Hello(hello), None) => self.greet(hello),
                    (ClientMessage::Hello(_), Some(_)) => {
                        out_of_order("You have said hello already.")
                    }
                    (_, None) => out_of_order("The first message must be hello."),
                    (message, Some(link)) => self.dispatch(&link, message),
                }
            }
        }
    }

    fn greet(&mut self, hello: Hello) -> Result<(), Refusal> {
        if hello.protocol != PROTOCOL {
            let message =
                format!("This server speaks protocol {PROTOCOL}, not {}.", hello.protocol);
            return Err(ErrorCode::UnsupportedProtocol.because(message));
        }
        let (identity, token) = self.app.players.greet(hello)?;
        let link = Arc::new(Link::new(identity, self.outbox.clone()));
        self.token = token;
        self.welcome(&link);
        self.link = Some(link);
        Ok(())
    }

    fn welcome(&self, link: &Link) {
        let room = self.app.lobby.room_of(link.identity.id);
        let welcome = Welcome::new(link.identity.player(), self.token.clone(), room);
        self.outbox.answer(&ServerMessage::Welcome(welcome));
    }

    fn play(&mut self, link: &Link, batch: MoveBatch) -> Result<(), Refusal> {
        let (outcome, allowance) = link.play(batch, self.heartbeat.round_trip_ms());
        self.budget.charge_move(clock::now(), allowance).and(outcome)
    }

    fn dispatch(&mut self, link: &Arc<Link>, message: ClientMessage) -> Result<(), Refusal> {
        let App { lobby, limits, .. } = &*self.app;
        let host = |command| link.command(Command::Host(command));
        let mut guess = |request: &dyn Fn() -> Result<(), Refusal>| {
            self.budget.guess(clock::now(), || limits.guess(self.from, request))
        };
        match message {
            ClientMessage::Rename(rename) => {
                link.identity.rename(rename.name.parse()?);
                self.welcome(link);
                lobby.update(link.identity.player());
            }
            ClientMessage::Queue(request) => lobby.queue(link, &request)?,
            ClientMessage::Create(request) => lobby.create(link, &request)?,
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
                if ready {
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
            ClientMessage::ResetScore => host(HostCommand::ResetScore)?,
            ClientMessage::React(react) => link.react(react.reaction)?,
            ClientMessage::Ping(ping) => self.outbox.answer(&ServerMessage::Pong { id: ping.id }),
            _ => {
                return Err(ErrorCode::BadMessage.because("The server does not take that message."));
            }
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
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.depart();
        self.app.sockets.0.remove(&self.outbox.id);
    }
}
