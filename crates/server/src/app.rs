//! What every request and socket shares.

use std::sync::Arc;

use crate::config::Config;
use crate::live::Lobby;
use crate::players::Players;
use crate::socket::Sockets;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) players: Players,
    pub(crate) sockets: Sockets,
}

impl App {
    pub(crate) fn start(config: Config) -> Arc<Self> {
        Arc::new(Self {
            lobby: Lobby::start(config.timing()),
            players: Players::default(),
            sockets: Sockets::default(),
            config,
        })
    }
}
