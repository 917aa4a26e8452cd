//! Finds tournaments, wherever they run, and owns those that run here. It lasts as long as one
//! lease, as does every driver that it starts.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, TournamentCode, refusal};
use tilerace_tournament::{RestoreError, Rows, Tournament};
use tokio::time::{sleep, timeout};

use super::driver::Driver;
use super::questions::{Addressed, Brief, Change, CheckPhoto, Csv, Look, Question, Refresh};
use super::running::Running;
use crate::clock;
use crate::cluster::{Handlers, Lease, no_answer};
use crate::directory::Directory;
use crate::directory::ownership::{self, Found, MAX_OWNERS_TRIED, Owner, Ownership};
use crate::limits::{Address, no_such_tournament};
use crate::lobby::Lobby;
use crate::store::{Epoch, OpenCounts, Store, Stored, TOURNAMENTS};

const SWEEP_EVERY: Duration = Duration::from_secs(60 * 60);
/// How long a photo, and a tournament that never started, are kept after the end.
const KEPT_MS: Millis = 24 * 60 * 60 * 1000;

pub(super) struct Registry {
    pub(super) lobby: Arc<Lobby>,
    pub(super) store: Arc<Store>,
    directory: Arc<dyn Directory>,
    ownership: Ownership,
    running: DashMap<TournamentCode, Arc<Running>>,
    /// Held from when an address's tournaments are counted until its new one runs.
    adding: tokio::sync::Mutex<()>,
}

pub(super) fn restore(rows: &Rows) -> Result<Tournament, Refusal> {
    Tournament::restore(super::time(), rows).map_err(|error| match unrestored::<()>(error) {
        Found::TooNew => too_new(),
        _ => no_such_tournament(),
    })
}

fn unrestored<T>(error: RestoreError) -> Found<T> {
    tracing::warn!(?error, "a stored tournament cannot be read, and is left as it is");
    if error == RestoreError::LaterVersion { Found::TooNew } else { Found::Nowhere }
}

fn too_new() -> Refusal {
    refusal!(
        Busy,
        "tournament_upgrading",
        "That tournament is waiting for an upgraded server. Try again in a moment."
    )
}

impl Registry {
    pub(super) fn new(
        lobby: Arc<Lobby>,
        store: Arc<Store>,
        directory: Arc<dyn Directory>,
    ) -> Arc<Self> {
        let journal = lobby.rooms.services.journal.clone();
        let ownership = Ownership::new(&TOURNAMENTS, directory.clone(), journal);
        let (running, adding) = Default::default();
        Arc::new(Self { lobby, store, directory, ownership, running, adding })
    }

    pub(super) fn lease(&self) -> &Arc<Lease> {
        self.directory.lease()
    }

    pub(super) fn start(self: &Arc<Self>) {
        drop(ownership::start(self));
        let store = self.store.clone();
        self.lease().spawn(async move {
            loop {
                let _ = store.sweep_tournaments(clock::date().saturating_sub(KEPT_MS)).await;
                sleep(SWEEP_EVERY).await;
            }
        });
    }

    pub(super) fn runs(&self, code: TournamentCode) -> bool {
        self.running.contains_key(&code)
    }

    fn all(&self) -> Vec<Arc<Running>> {
        self.running.iter().map(|running| running.clone()).collect()
    }

    pub(super) fn knowing(&self, player: PlayerId) -> Vec<Arc<Running>> {
        let mut all = self.all();
        all.retain(|running| running.snapshot().tournament().knows(player));
        all
    }

    /// Stores a new tournament and runs it, unless `admit` refuses. That is also told how many the
    /// address has here that have not ended.
    pub(super) async fn add(
        self: &Arc<Self>,
        tournament: Tournament,
        from: Address,
        admit: impl FnOnce(OpenCounts, usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let turn = timeout(self.lease().long_timeout(), self.adding.lock()).await;
        let (_turn, id) = (turn.map_err(|_| no_answer())?, tournament.code().to_string());
        let (_gate, from) = (self.ownership.gate(&id).await, from.if_public());
        let is_theirs = |running: &Arc<Running>| {
            from.is_some()
                && running.from == from
                && !running.snapshot().tournament().phase().has_ended()
        };
        let of_address = self.all().into_iter().filter(is_theirs).count();
        self.ownership.claim(std::slice::from_ref(&id)).await?;
        match self
            .store
            .add_tournament(&tournament.first_save(), |all| admit(all, of_address))
            .await
        {
            Ok(()) => drop(self.run(tournament, 0, from)),
            Err(refusal) => return self.ownership.disclaim(id).await.and(Err(refusal)),
        }
        Ok(())
    }

    fn run(
        self: &Arc<Self>,
        tournament: Tournament,
        epoch: Epoch,
        from: Option<Address>,
    ) -> Arc<Running> {
        let (code, own) = (tournament.code(), self.clone());
        let (running, requests) = Running::new(&tournament, self.lease().id, from);
        self.running.insert(code, running.clone());
        let driver = Driver::new(self.clone(), running.clone(), tournament, epoch, requests);
        self.lease().spawn(async move {
            driver.drive().await;
            let _gate = own.ownership.gate(&code.to_string()).await;
            own.running.remove(&code);
            own.ownership.disclaim(code.to_string()).await
        });
        running
    }

    /// Puts a question to a tournament's owner. One that has none comes to this server.
    pub(super) async fn ask<Q: Question>(
        self: &Arc<Self>,
        code: TournamentCode,
        question: Q,
    ) -> Result<Q::Answer, Refusal> {
        let message = Addressed { code, question };
        for _ in 0..MAX_OWNERS_TRIED {
            let answer = match ownership::find(self, &code.to_string()).await? {
                Found::Here(running) => message.question.clone().put_to(&running).await,
                Found::At(peer) => peer.ask(&message).await,
                Found::TooNew => return Err(too_new()),
                Found::Nowhere => return Err(no_such_tournament()),
            };
            match answer {
                Some(answer) => return answer,
                None => tokio::task::yield_now().await,
            }
        }
        Err(no_answer())
    }

    /// Answers other nodes' questions.
    pub(super) fn listen(self: &Arc<Self>, handlers: &mut Handlers) {
        self.answer::<Look>(handlers);
        self.answer::<Brief>(handlers);
        self.answer::<Csv>(handlers);
        self.answer::<CheckPhoto>(handlers);
        self.answer::<Change>(handlers);
        self.answer::<Refresh>(handlers);
    }

    fn answer<Q: Question>(self: &Arc<Self>, handlers: &mut Handlers) {
        let registry = self.clone();
        handlers.on(move |reply, Addressed::<Q> { code, question }| {
            let own = registry.clone();
            registry.lease().spawn(async move {
                let answer = match ownership::find(&own, &code.to_string()).await {
                    Ok(Found::Here(running)) => question.put_to(&running).await,
                    Ok(Found::At(_)) => None,
                    Ok(Found::TooNew) => Some(Err(too_new())),
                    Ok(Found::Nowhere) => Some(Err(no_such_tournament())),
                    Err(refusal) => Some(Err(refusal)),
                };
                match answer {
                    Some(answer) => reply.answer(answer),
                    None => reply.redirect(),
                }
            });
        });
    }
}

impl Owner for Registry {
    type Thing = Arc<Running>;

    fn ownership(&self) -> &Ownership {
        &self.ownership
    }

    fn running(&self, id: &str) -> Option<Arc<Running>> {
        let running = self.running.get(&id.parse().ok()?)?.clone();
        (!self.lease().is_over(clock::now())).then_some(running)
    }

    fn running_ids(&self) -> Vec<String> {
        self.running.iter().map(|running| running.key().to_string()).collect()
    }

    async fn restore(self: &Arc<Self>, stored: Stored) -> Result<Found<Arc<Running>>, Refusal> {
        let rows = match Tournament::code_in(&stored.state) {
            Ok(code) => self.store.tournament(code, false).await?,
            Err(error) => return Ok(unrestored(error)),
        };
        Ok(match rows.map(|rows| Tournament::restore(super::time(), &rows)) {
            Some(Ok(tournament)) => Found::Here(self.run(tournament, stored.fence.epoch, None)),
            Some(Err(error)) => unrestored(error),
            None => Found::Nowhere,
        })
    }

    fn is_draining(&self) -> bool {
        self.lobby.rooms.is_draining()
    }
}
