//! What every request and socket shares.

use std::sync::Arc;

use crate::config::Config;
use crate::limits::Limits;
use crate::live::{Listing, Lobby};
use crate::photos::Photos;
use crate::players::Players;
use crate::socket::Sockets;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) listing: Listing,
    pub(crate) limits: Limits,
    pub(crate) photos: Photos,
    pub(crate) players: Players,
    pub(crate) sockets: Sockets,
}

impl App {
    pub(crate) fn start(config: Config) -> Arc<Self> {
        Arc::new(Self {
            lobby: Lobby::start(config.timing()),
            listing: Listing::default(),
            limits: Limits::new(),
            photos: Photos::new(usize::from(config.photo_memory) << 20),
            players: Players::default(),
            sockets: Sockets::default(),
            config,
        })
    }
}
