//! Runs tournaments, whose rules are in the crate `tilerace_tournament`.
//!
//! Each has one owner, as a room has. There its *driver* stores each change and tends its rooms.
//! Every server with sockets in it has an *audience*, which tells the owner who is present, passes
//! the news on, and seats those who are called. One that has ended is read straight from the store.

mod audience;
mod driver;
mod follower;
mod questions;
mod registry;
mod rooms;
mod running;

use std::sync::Arc;

use axum::body::Bytes;
use parking_lot::Mutex;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PhotoId, Picture, PlayerId, TournamentCode, refusal};
use tilerace_tournament::{Action, Measure, Paging, Settings, Snapshot, Time, Tournament, View};

use audience::Audiences;
pub(crate) use follower::Follower;
use questions::{Brief, Change, CheckPhoto, Csv, Look, Reading};
use registry::Registry;

use crate::clock;
use crate::cluster::{Handlers, cut_off};
use crate::config::LimitSettings;
use crate::directory::Directory;
use crate::limits::{Address, Limits, no_such_tournament};
use crate::lobby::Lobby;
use crate::photos::Photo;
use crate::players::Identity;
use crate::store::{Journal, OpenCounts, Store};
use crate::words::Decency;

const OPEN_PER_PLAYER: usize = 5;
const HEAD_ALONE: Paging =
    Paging { offset: None, limit: Some(0), matches_offset: None, matches_limit: Some(0) };

pub(crate) struct Tournaments {
    lobby: Arc<Lobby>,
    store: Arc<Store>,
    journal: Arc<Journal>,
    limits: Arc<Limits>,
    decency: Arc<Decency>,
    max_open: usize,
    open_per_address: usize,
    audiences: Audiences,
    /// Each lease has its own. This is the latest, whose lease may be over.
    registry: Mutex<Option<Arc<Registry>>>,
}

fn time() -> Time {
    Time { now: clock::now(), date: clock::date() }
}

impl Tournaments {
    pub(crate) fn new(
        settings: &LimitSettings,
        lobby: Arc<Lobby>,
        store: Arc<Store>,
        limits: Arc<Limits>,
        decency: Arc<Decency>,
    ) -> Arc<Self> {
        Arc::new(Self {
            journal: lobby.rooms.services.journal.clone(),
            lobby,
            store,
            limits,
            decency,
            max_open: settings.max_tournaments,
            open_per_address: settings.tournaments_per_address,
            audiences: Audiences::default(),
            registry: Mutex::default(),
        })
    }

    /// Goes over to the directory of a new lease. [`Tournaments::start`] comes next.
    pub(crate) fn begin(&self, directory: Arc<dyn Directory>, handlers: &mut Handlers) {
        let registry = Registry::new(self.lobby.clone(), self.store.clone(), directory);
        registry.listen(handlers);
        *self.registry.lock() = Some(registry);
    }

    /// Takes up the stored tournaments that have no owner.
    pub(crate) fn start(&self) {
        self.registry.lock().iter().for_each(Registry::start);
    }

    async fn registry(&self) -> Result<Arc<Registry>, Refusal> {
        self.lobby.check_reach().await?;
        self.registry.lock().clone().ok_or_else(cut_off)
    }

    async fn read<R: Reading>(
        &self,
        code: TournamentCode,
        reading: R,
    ) -> Result<R::Answer, Refusal> {
        let registry = self.registry().await?;
        if !registry.runs(code)
            && let Some(rows) = self.store.tournament(code, true).await?
        {
            return reading.read(&Snapshot::of(registry::restore(&rows)?));
        }
        registry.ask(code, reading).await
    }

    /// Runs what a client asks about a code, within the limit on wrong codes. Others' wrong guesses
    /// must not lock out an entrant or an organiser.
    pub(crate) async fn by_code<T, F: Future<Output = Result<T, Refusal>>>(
        &self,
        from: Address,
        code: &str,
        player: Option<PlayerId>,
        request: impl FnOnce(TournamentCode) -> F,
    ) -> Result<T, Refusal> {
        let code = code.parse().map_err(|_| no_such_tournament());
        let limited = self.limits.guess(from, async { code.clone() }).await;
        if let (Err(Refusal { code: ErrorCode::SlowDown, .. }), Ok(code), Some(player)) =
            (&limited, code, player)
            && self.read(code, Brief(player)).await.is_ok_and(|briefing| briefing.is_known)
        {
            return request(code).await;
        }
        self.limits.guess(from, request(limited?)).await
    }

    pub(crate) async fn create(
        &self,
        from: Address,
        owner: &Identity,
        settings: Settings,
    ) -> Result<View, Refusal> {
        self.decency.check(&settings.name)?;
        self.limits.rooms.charge(from)?;
        self.lobby.rooms.check_open()?;
        owner.ensure_stored(&self.journal).await?;
        let registry = self.registry().await?;
        let admit = |counts: OpenCounts, of_address: usize| {
            if counts.of_owner >= OPEN_PER_PLAYER {
                return Err(refusal!(
                    SlowDown,
                    "own_tournaments",
                    "You have {count} tournaments that have not ended. Cancel one first.",
                    count = OPEN_PER_PLAYER
                ));
            }
            if of_address >= self.open_per_address {
                return Err(refusal!(
                    SlowDown,
                    "tournaments",
                    "Too many tournaments from your address have not ended."
                ));
            }
            if counts.in_all >= self.max_open {
                return Err(refusal!(
                    Busy,
                    "tournaments",
                    "The server has no space for another tournament now."
                ));
            }
            Ok(())
        };
        let tournament = Tournament::new(time(), owner.id, settings, &mut rand::rng());
        let (code, snapshot) = (tournament.code(), Snapshot::of(tournament.clone()));
        registry.add(tournament, from, admit).await?;
        self.lobby.rooms.services.webhook.note_tournament(None, &snapshot);
        self.view(code, Paging::default(), Some(owner.id)).await
    }

    pub(crate) async fn view(
        &self,
        code: TournamentCode,
        paging: Paging,
        reader: Option<PlayerId>,
    ) -> Result<View, Refusal> {
        self.read(code, Look { paging, reader }).await
    }

    /// With no standings and no matches.
    pub(crate) async fn head(&self, code: TournamentCode) -> Result<View, Refusal> {
        self.view(code, HEAD_ALONE, None).await
    }

    pub(crate) async fn results_csv(&self, code: TournamentCode) -> Result<String, Refusal> {
        self.read(code, Csv).await
    }

    async fn change(&self, code: TournamentCode, change: Change) -> Result<(), Refusal> {
        self.registry().await?.ask(code, change).await
    }

    /// Fails before the tournament is given an owner, which one that has ended does not have.
    async fn check_control(&self, code: TournamentCode, player: PlayerId) -> Result<(), Refusal> {
        self.read(code, Brief(player)).await?.control
    }

    pub(crate) async fn act(
        &self,
        code: TournamentCode,
        by: PlayerId,
        action: Action,
    ) -> Result<View, Refusal> {
        self.check_control(code, by).await?;
        action.shown_text().map_or(Ok(()), |text| self.decency.check(text))?;
        self.change(code, Change::Act(by, action)).await?;
        self.view(code, Paging::default(), Some(by)).await
    }

    /// One that has been deleted needs no measure.
    pub(crate) async fn moderate(
        &self,
        code: TournamentCode,
        measure: Measure,
    ) -> Result<(), Refusal> {
        match self.change(code, Change::Moderate(measure)).await {
            Err(refusal) if refusal == no_such_tournament() => Ok(()),
            outcome => outcome,
        }
    }

    pub(crate) async fn appoint(
        &self,
        code: TournamentCode,
        referee: &Identity,
        key: String,
    ) -> Result<View, Refusal> {
        referee.ensure_stored(&self.journal).await?;
        self.change(code, Change::Appoint(referee.id, key)).await?;
        self.view(code, Paging::default(), Some(referee.id)).await
    }

    pub(crate) async fn delete(&self, code: TournamentCode, by: PlayerId) -> Result<(), Refusal> {
        self.check_control(code, by).await?;
        // This closes its rooms. It is refused for one that is over.
        let _ = self.change(code, Change::Act(by, Action::Cancel)).await;
        self.change(code, Change::Delete(by)).await
    }

    /// Makes a tournament with the same settings and no set time. Asking twice makes one.
    pub(crate) async fn run_again(
        &self,
        from: Address,
        code: TournamentCode,
        owner: &Identity,
    ) -> Result<View, Refusal> {
        self.check_control(code, owner.id).await?;
        let View { mut settings, successor, .. } = self.head(code).await?;
        if let Some(successor) = successor
            && let Ok(next) = self.view(successor, Paging::default(), Some(owner.id)).await
            && !next.news.phase.has_ended()
        {
            return Ok(next);
        }
        settings.starts_at = None;
        let mut jpeg = None;
        if let Picture::Photo(id) = settings.picture {
            (jpeg, settings.picture) = (self.photo(id).await?, Picture::Numbers);
        }
        let next = self.create(from, owner, settings).await?.news.code;
        self.change(code, Change::Act(owner.id, Action::Succeed(next))).await?;
        if let Some(jpeg) = jpeg {
            let id = PhotoId::random(&mut rand::rng());
            self.show_photo(next, owner.id, Photo { id, jpeg }).await?;
        }
        self.view(next, Paging::default(), Some(owner.id)).await
    }

    /// Whether a photo from this player would be taken.
    pub(crate) async fn check_photo(
        &self,
        code: TournamentCode,
        from: PlayerId,
    ) -> Result<(), Refusal> {
        self.read(code, CheckPhoto(from)).await
    }

    pub(crate) async fn show_photo(
        &self,
        code: TournamentCode,
        by: PlayerId,
        photo: Photo,
    ) -> Result<(), Refusal> {
        // Again, since the tournament may have started while the photo was on its way.
        self.check_photo(code, by).await?;
        self.store.set_tournament_photo(code, &photo).await?;
        self.change(code, Change::Act(by, Action::ShowPhoto(photo.id))).await
    }

    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        if !self.store.has_tournament_photo(id).await? {
            return Ok(None);
        }
        let fetch = async { Ok(self.store.tournament_photo(id).await?.map(|jpeg| (None, jpeg))) };
        Ok(self.lobby.cached_photo(id, fetch).await?.map(|(_, jpeg)| jpeg))
    }

    /// Whether a tournament that runs here holds a player's id.
    pub(crate) fn knows(&self, player: PlayerId) -> bool {
        self.registry.lock().as_ref().is_some_and(|registry| !registry.knowing(player).is_empty())
    }

    /// Takes a deleted player out of the tournaments that run here. The store has done its part.
    pub(crate) async fn forget(&self, player: PlayerId) -> Result<(), Refusal> {
        let Some(registry) = self.registry.lock().clone() else { return Ok(()) };
        for running in registry.knowing(player) {
            running.change(Change::Forget(player)).await.transpose()?;
        }
        Ok(())
    }
}
