//! What every request and socket shares.

use std::sync::Arc;

use crate::bots::Bots;
use crate::config::Config;
use crate::limits::Limits;
use crate::live::{Keeper, Listing, Lobby, Strain};
use crate::photos::Photos;
use crate::players::{Passwords, Players};
use crate::socket::Sockets;
use crate::store::{Journal, Location, Store};
use crate::study::Study;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) players: Players,
    pub(crate) passwords: Passwords,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) bots: Bots,
    pub(crate) study: Study,
    pub(crate) listing: Listing,
    pub(crate) photos: Photos,
    pub(crate) limits: Limits,
    pub(crate) sockets: Sockets,
}

impl App {
    pub(crate) async fn start(config: Config, max_sockets: usize) -> Result<Arc<Self>, String> {
        let store = Arc::new(Store::open(&Location::of(&config.database)?).await?);
        let rooms = store
            .open_rooms()
            .await
            .map_err(|error| format!("The stored rooms cannot be read: {error}."))?;
        let journal = Journal::start(store.clone(), config.limits.max_backlog);
        let players = Players::new(store.clone(), journal.clone());
        let photos = Photos::new(usize::from(config.limits.photo_memory) << 20);
        let lobby = Lobby::start(
            &config,
            Keeper {
                journal: journal.clone(),
                known: players.known.clone(),
                strain: Strain::watch(config.limits.max_lag),
            },
        );
        lobby.restore(rooms, &photos);
        let bots = Bots::new(lobby.clone(), config.limits.max_bots);
        if config.races.exhibition
            && let Err(refusal) = bots.open_exhibition()
        {
            tracing::warn!(%refusal, "the exhibition cannot open");
        }
        Ok(Arc::new(Self {
            bots,
            study: Study::start(config.database.data_dir.clone())?,
            limits: Limits::new(&config.limits, max_sockets),
            config,
            store,
            journal,
            players,
            passwords: Passwords::new(),
            lobby,
            listing: Listing::default(),
            photos,

            sockets: Sockets::default(),
        }))
    }
}
