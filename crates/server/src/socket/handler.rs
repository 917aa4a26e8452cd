//! What one socket's messages mean.

use std::sync::Arc;

use axum::extract::ws::{Message, close_code};
use serde_json::Number;
use tilerace_core::wire::{
    ClientMessage, ErrorCode, Hello, Join, OwnSeat, PROTOCOL, Ping, Refusal, Request,
    ServerMessage, SettingsPatch, Welcome,
};
use tilerace_core::{RoomCode, client_bug, refusal};

use super::Sockets;
use super::heartbeat::Heartbeat;
use crate::accounts::SignIn;
use crate::bots::Ghost;
use crate::clock;
use crate::config::LimitSettings;
use crate::limits::{Address, Budget, SocketPermit};
use crate::lobby::Session;
use crate::outbox::Outbox;
use crate::tournaments::Follower;

/// A message and its `ref`.
pub(super) type WaitingRequest = Box<(ClientMessage, Option<Number>)>;

pub(super) struct Handler {
    services: Arc<Sockets>,
    from: Address,
    has_pass: bool,
    _permit: Option<SocketPermit>,
    pub(super) outbox: Arc<Outbox>,
    pub(super) heartbeat: Heartbeat,
    budget: Budget,
    /// From `hello` on.
    session: Option<Arc<Session>>,
    /// From the first message about a tournament on.
    follower: Option<Box<Follower>>,
    token: String,
}

impl Handler {
    /// A socket that is over a limit is opened only to be told so, since a browser hides the
    /// answer to a failed handshake from its page.
    pub(super) fn open(
        services: Arc<Sockets>,
        from: Address,
        has_pass: bool,
        permit: Result<SocketPermit, Refusal>,
    ) -> Self {
        let outbox = Arc::new(Outbox::new());
        services.add(&outbox);
        let permit = permit.map_err(|refusal| {
            outbox.refuse(refusal);
            outbox.close(close_code::AGAIN);
        });
        Self {
            services,
            from,
            has_pass,
            _permit: permit.ok(),
            outbox,
            heartbeat: Heartbeat::default(),
            budget: Budget::default(),
            session: None,
            follower: None,
            token: String::new(),
        }
    }

    pub(super) fn is_greeted(&self) -> bool {
        self.session.is_some()
    }

    pub(super) fn limits(&self) -> &LimitSettings {
        &self.services.settings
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
                (Err(client_bug!(BadMessage, "A message is a text frame of JSON.")), None)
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

    /// Gives a message back if it is one for [`Handler::handle_waiting`].
    fn handle(
        &mut self,
        message: Result<ClientMessage, Refusal>,
        reference: &Option<Number>,
    ) -> Result<Option<ClientMessage>, Refusal> {
        use ClientMessage::{Hello, Move, Ping};
        let out_of_order = |why: &str| Err(client_bug!(BadMessage, "{why}"));
        let message = match (message, &self.session) {
            (Ok(Move(batch)), Some(session)) => {
                let round_trip_ms = self.heartbeat.round_trip_ms();
                let unsent = session.play(batch, round_trip_ms, reference, &mut self.budget)?;
                return Ok(unsent.map(Move));
            }
            (other, _) => self.budget.charge(clock::now()).and(other)?,
        };
        match (message, &self.session) {
            (Hello(_), Some(_)) => out_of_order("You have said hello already."),
            (Ping(ping), Some(session)) if !session.may_be_behind() => {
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
        let outcome = match (message, self.session.clone()) {
            (ClientMessage::Hello(hello), _) => self.greet(hello).await,
            (ClientMessage::Move(batch), Some(session)) => {
                return session
                    .play_and_wait(batch, self.heartbeat.round_trip_ms(), reference)
                    .await;
            }
            (message, Some(session)) => self.dispatch_and_store(&session, message).await,
            (_, None) => Ok(()),
        };
        outcome.unwrap_or_else(|refusal| self.refuse(refusal, reference));
    }

    fn refuse(&self, refusal: Refusal, reference: Option<Number>) {
        self.outbox.refuse_request(refusal, reference, || self.resync());
    }

    async fn greet(&mut self, hello: Hello) -> Result<(), Refusal> {
        if hello.protocol != PROTOCOL {
            return Err(refusal!(
                UnsupportedProtocol,
                "version",
                "This server speaks protocol {ours}, not {theirs}.",
                ours = PROTOCOL,
                theirs = hello.protocol
            ));
        }
        let Sockets { access, accounts, enforcer, limits, lobby, .. } = &*self.services;
        if let Some(access) = access.as_ref().filter(|_| !self.has_pass) {
            Box::pin(access.check(self.from, hello.access_code.as_deref())).await?;
        }
        let (SignIn { identity, token: hash }, token) =
            accounts.identities.greet(hello, || limits.guests.charge(self.from)).await?;
        let session = Session::open(lobby, identity, hash, self.outbox.clone(), Some(self.from));
        (self.session, self.token) = (Some(session.clone()), token);
        session.welcome(lobby.whereabouts(session.identity.id).await);
        enforcer.brief(&session);
        Ok(())
    }

    pub(super) fn welcome(&self, seat: Option<(RoomCode, OwnSeat)>) -> Option<ServerMessage> {
        let identity = &self.session.as_ref()?.identity;
        let (player, token) = (identity.player(), self.token.clone());
        let (room, seat) = seat.unzip();
        let mut welcome = Welcome::new(player, token, room, identity.is_registered());
        (welcome.seat, welcome.admin) = (seat, identity.is_admin());
        welcome.name_locked = identity.is_name_locked();
        welcome.build = Some(tilerace_web::Build::current().id().into());
        Some(ServerMessage::Welcome(welcome))
    }

    /// The answer waits for what the request wrote, so a link that was shown survives a crash.
    async fn dispatch_and_store(
        &mut self,
        session: &Arc<Session>,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        use ClientMessage::{Create, Join, RaceGhost, Rename};
        let writes_before = self.services.journal.submitted();
        let may_wait = matches!(message, Create(_) | Join(_) | RaceGhost(_) | Rename(_));
        self.dispatch(session, message).await?;
        let journal = &self.services.journal;
        if may_wait && journal.submitted() != writes_before && !session.may_be_in_play() {
            let _ = journal.flush().await;
        }
        Ok(())
    }

    async fn dispatch(
        &mut self,
        session: &Arc<Session>,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let Sockets { accounts, challenges, limits, lobby, rivals, store, .. } = &*self.services;
        let (from, player) = (self.from, session.identity.id);
        match message {
            ClientMessage::Rename(rename) => {
                accounts.rename(&session.identity, rename.name.parse()?).await
            }
            ClientMessage::Queue(request) => {
                accounts.identities.refresh_ratings(&session.identity).await;
                session.queue(&request).await
            }
            ClientMessage::Create(request) => {
                limits.rooms.charge(from)?;
                session.create(&request, |_| ()).await.map(drop)
            }
            ClientMessage::RaceGhost(request) => {
                limits.rooms.charge(from)?;
                let ghost = Ghost::load(store, &lobby.bots, from, player, &request).await?;
                let room = session.create(&ghost.room, |room| ghost.prepare(room)).await?;
                ghost.sit(&lobby.bots, &room)
            }
            ClientMessage::Join(request) => self.join(session, &request).await,
            ClientMessage::Watch(request) => {
                self.budget.guess(clock::now(), limits.guess(from, session.watch(&request))).await
            }
            // Boxed, since every socket's task would otherwise be as large as these.
            ClientMessage::Enter(request) => {
                accounts.identities.refresh_ratings(&session.identity).await;
                Box::pin(self.follower(session).enter(&request)).await
            }
            ClientMessage::Attempt(request) => {
                limits.rooms.charge(from)?;
                Box::pin(challenges.attempt(session, &request)).await
            }
            ClientMessage::Solo(request) => {
                limits.rooms.charge(from)?;
                let mut settings = SettingsPatch::default();
                settings.size = Some(request.size);
                session.race_alone(&settings, request.takeover, |_| ()).await
            }
            ClientMessage::StandBy(request) => session.stand_by(&request),
            ClientMessage::Invite(request) => {
                Box::pin(rivals.invite(session, from, &request)).await
            }
            ClientMessage::Decline(request) => Box::pin(rivals.decline(player, &request)).await,
            ClientMessage::Withdraw(request) => {
                Box::pin(self.follower(session).withdraw(&request.tournament)).await
            }
            ClientMessage::Follow(request) => {
                Box::pin(self.follower(session).follow(request.tournament.as_deref())).await
            }
            ClientMessage::Leave => {
                session.leave().await;
                Ok(())
            }
            ClientMessage::Ping(ping) => {
                session.catch_up().await;
                self.pong(ping);
                Ok(())
            }
            message => session.act(message).await,
        }
    }

    fn follower(&mut self, session: &Arc<Session>) -> &mut Follower {
        let tournaments = self.services.tournaments.clone();
        self.follower
            .get_or_insert_with(|| Box::new(Follower::new(tournaments, session.clone(), self.from)))
    }

    async fn join(&mut self, session: &Arc<Session>, request: &Join) -> Result<(), Refusal> {
        let guess = self.services.limits.guess(self.from, session.join(request));
        let outcome = self.budget.guess(clock::now(), guess).await;
        // Others' wrong guesses must not keep a racer from their own seat.
        if outcome.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::SlowDown)
            && let Some(own) = self.services.lobby.room_of(session.identity.id).await
            && request.room.parse() == Ok(own)
        {
            return session.join(request).await;
        }
        outcome
    }

    /// Sends a fresh `room`.
    pub(super) fn resync(&self) {
        if !self.session.as_ref().is_some_and(|session| session.resync()) {
            self.outbox.forget_backlog();
        }
    }

    /// Leaves the queue or the audience, or starts the wait for a racer to come back.
    pub(super) fn depart(&mut self) {
        self.follower = None;
        self.session.take().into_iter().for_each(Session::close);
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.depart();
        self.services.open.remove(&self.outbox.id);
    }
}
