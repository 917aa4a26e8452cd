//! A node's life: one term after another, with its sockets staying open in between.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;
use tilerace_core::wire::{ErrorCode, Refusal};
use tokio::time::{sleep, timeout};

use super::letters::GuestId;
use super::photos::PhotoCache;
use super::term::Term;
use super::{Guest, redis};
use crate::app::App;
use crate::config::Cluster;
use crate::live::Link;
use crate::store::Location;

const BEGIN_EVERY: Duration = Duration::from_millis(250);
/// How long a new request waits for a connection that has just failed.
const RECONNECT_PATIENCE: Duration = Duration::from_millis(500);
const FIRST_SEARCH_PATIENCE: Duration = Duration::from_secs(3);
const RESIGN_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Node {
    pub(super) client: ::redis::Client,
    pub(super) lease: Duration,
    pub(super) guests: DashMap<GuestId, Arc<Guest>>,
    pub(super) photos: PhotoCache,
    /// The latest, which may be over. None before the start and after the end.
    term: Mutex<Option<Arc<Term>>>,
}

impl Node {
    /// None for a server that stands alone.
    pub(crate) fn new(
        settings: &Cluster,
        database: &Location,
    ) -> Result<Option<Arc<Self>>, String> {
        let Some(url) = settings.redis_url.as_deref().filter(|url| !url.is_empty()) else {
            return Ok(None);
        };
        if matches!(database, Location::Sqlite(_)) {
            return Err(
                "The nodes of a cluster share one database, and SQLite serves one process alone; \
                        add a --database-url for PostgreSQL, or leave out --redis-url."
                    .into(),
            );
        }
        let (client, lease) = (redis::client(url, settings)?, settings.lease);
        Ok(Some(Arc::new(Self {
            client,
            lease,
            guests: DashMap::new(),
            photos: PhotoCache::new(),
            term: Mutex::default(),
        })))
    }

    /// How long to wait for a node that may have died, where its answer can be done without. A long
    /// lease says that nodes are slow at times.
    pub(super) fn briefly(&self) -> Duration {
        (self.lease / 5).clamp(Duration::from_secs(1), Duration::from_secs(5))
    }

    pub(crate) async fn start(self: &Arc<Self>, app: Arc<App>) -> Result<(), String> {
        let term =
            Term::begin(self.clone(), app, 0).await.map_err(|error| redis::unusable(&error))?;
        *self.term.lock() = Some(term.clone());
        tokio::spawn(self.clone().serve_terms(term.clone()));
        // After a restart of everything, this is what lets `welcome` name a player's room.
        let _ = timeout(FIRST_SEARCH_PATIENCE, term.search_store()).await;
        Ok(())
    }

    async fn serve_terms(self: Arc<Self>, mut term: Arc<Term>) {
        loop {
            term.over().await;
            if self.term.lock().is_none() {
                return;
            }
            tracing::error!("the lease has lapsed; this node gives up its rooms");
            term.abandon_rooms().await;
            self.all_guests().iter().for_each(|guest| _ = guest.cast_adrift(None));
            term = self.begin_after(&term).await;
            tracing::info!("this node is in the cluster again");
            self.term.lock().iter_mut().for_each(|latest| *latest = term.clone());
            self.all_guests().iter().for_each(|guest| guest.mend_soon(&term));
        }
    }

    async fn begin_after(self: &Arc<Self>, last: &Term) -> Arc<Term> {
        let mut told = false;
        loop {
            match Term::begin(self.clone(), last.app.clone(), last.id).await {
                Ok(term) => return term,
                Err(error) if !std::mem::replace(&mut told, true) => {
                    tracing::error!(%error, "cannot reach Redis; races wait for it");
                    self.all_guests().iter().for_each(|guest| guest.tell_of_outage());
                }
                Err(_) => {}
            }
            sleep(BEGIN_EVERY).await;
        }
    }

    /// Gives up the rooms and then the lease, so that the others need not wait for it to lapse.
    pub(crate) async fn resign(&self) {
        let Some(term) = self.term.lock().take() else { return };
        term.post.close();
        term.abandon_rooms().await;
        let _ = timeout(RESIGN_PATIENCE, term.call::<()>("resign", term.id)).await;
        term.end();
    }

    /// The present term. It fails while Redis is out of reach.
    pub(crate) async fn term(&self) -> Result<Arc<Term>, Refusal> {
        let term = self.term.lock().clone().filter(|term| !term.is_over()).ok_or_else(cut_off)?;
        timeout(RECONNECT_PATIENCE, term.redis.connected()).await.map_err(|_| cut_off())?;
        Ok(term)
    }

    /// The present term, with or without a connection.
    pub(super) fn latest_term(&self) -> Option<Arc<Term>> {
        self.term.lock().clone()
    }

    pub(crate) fn admit(self: &Arc<Self>, link: Link) -> Arc<Guest> {
        let guest = Arc::new(Guest::new(self.clone(), link));
        self.guests.insert(guest.id, guest.clone());
        guest
    }

    pub(super) fn guest(&self, id: GuestId) -> Option<Arc<Guest>> {
        self.guests.get(&id).map(|guest| guest.clone())
    }

    pub(super) fn all_guests(&self) -> Vec<Arc<Guest>> {
        self.guests.iter().map(|guest| guest.clone()).collect()
    }

    pub(crate) fn queued_count(&self) -> usize {
        self.all_guests().iter().filter(|guest| guest.is_queued()).count()
    }
}

pub(super) fn cut_off() -> Refusal {
    ErrorCode::Busy.because(
        "The server cannot reach Redis, which links it to the others. Try again in a moment.",
    )
}
