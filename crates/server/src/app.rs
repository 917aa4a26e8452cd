//! What every request and socket shares.

use std::sync::Arc;

use crate::config::Config;
use crate::limits::Limits;
use crate::live::{Keeper, Listing, Lobby};
use crate::photos::Photos;
use crate::players::{Passwords, Players};
use crate::socket::Sockets;
use crate::store::{Journal, Store};

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) players: Players,
    pub(crate) passwords: Passwords,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) listing: Listing,
    pub(crate) photos: Photos,
    pub(crate) limits: Limits,
    pub(crate) sockets: Sockets,
}

impl App {
    pub(crate) async fn start(config: Config) -> Result<Arc<Self>, String> {
        let store = Arc::new(Store::open(&config.database).await?);
        let rooms = store
            .open_rooms()
            .await
            .map_err(|error| format!("The stored rooms cannot be read: {error}."))?;
        let journal = Journal::start(store.clone(), config.max_backlog);
        let players = Players::new(store.clone(), journal.clone());
        let photos = Photos::new(usize::from(config.photo_memory) << 20);
        let lobby = Lobby::start(
            &config,
            Keeper { journal: journal.clone(), known: players.known.clone() },
        );
        lobby.restore(rooms, &photos);
        Ok(Arc::new(Self {
            config,
            store,
            journal,
            players,
            passwords: Passwords::new(),
            lobby,
            listing: Listing::default(),
            photos,
            limits: Limits::new(),
            sockets: Sockets::default(),
        }))
    }
}
