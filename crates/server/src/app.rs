//! What every request and socket shares.

use std::sync::Arc;

use crate::bots::Bots;
use crate::cluster::Node;
use crate::config::Config;
use crate::http::Downloads;
use crate::limits::Limits;
use crate::live::{Keeper, Lobby, Rooms, Strain};
use crate::photos::Photos;
use crate::players::{Passwords, Players};
use crate::socket::Sockets;
use crate::stalls::Pulse;
use crate::store::{Journal, Location, Store};
use crate::study::Study;
use crate::venue::Venue;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) players: Players,
    pub(crate) passwords: Passwords,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) venue: Venue,
    pub(crate) bots: Bots,
    pub(crate) study: Study,
    pub(crate) photos: Photos,
    pub(crate) downloads: Downloads,
    pub(crate) limits: Limits,
    pub(crate) sockets: Sockets,
}

impl App {
    pub(crate) async fn start(config: Config, max_sockets: usize) -> Result<Arc<Self>, String> {
        let location = Location::of(&config.database)?;
        let node = Node::new(&config.cluster, &location)?;
        let store = Arc::new(Store::open(&location, node.is_some()).await?);
        let journal = Journal::start(store.clone(), config.limits.max_backlog);
        let players = Players::new(store.clone(), journal.clone(), node.clone());
        let photos = Photos::new(usize::from(config.limits.photo_memory_mib) << 20)?;
        let keeper = Keeper {
            journal: journal.clone(),
            known: players.known.clone(),
            strain: Strain::watch(config.limits.max_lag),
            pulse: Pulse::of_this_process(config.races.max_stall),
        };
        let rooms = Rooms::new(&config, keeper);
        let mut restored = Vec::new();
        let venue = match node {
            Some(node) => Venue::Node(node),
            None => {
                let stored = store.open_rooms().await;
                let stored =
                    stored.map_err(|error| format!("The stored rooms cannot be read: {error}."))?;
                restored.extend(stored.into_iter().flat_map(|room| rooms.restore(room, &photos)));
                Venue::Alone(Lobby::start(rooms.clone(), restored.clone()))
            }
        };
        let app = Arc::new(Self {
            bots: Bots::new(rooms.clone(), config.limits.max_bots),
            study: Study::start(store.clone(), config.database.data_dir.clone())?,
            limits: Limits::new(&config.limits, max_sockets),
            config,
            store,
            journal,
            players,
            passwords: Passwords::new(),
            rooms,
            venue,
            photos,
            downloads: Downloads::start()?,
            sockets: Sockets::default(),
        });
        match &app.venue {
            Venue::Node(node) => node.start(app.clone()).await?,
            Venue::Alone(lobby) => {
                app.correct_soon(restored);
                if let Some(room) = app.exhibition_room() {
                    lobby.open(&room);
                    app.bots.start_exhibition(&room);
                }
            }
        }
        Ok(app)
    }
}
