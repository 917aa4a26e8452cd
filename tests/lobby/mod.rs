//! The real lobby, rooms and journal in the test's own process. This is a module of the server's
//! `lobby`, so that it can reach what no socket can.

mod harness;
mod ownership;
mod places;
mod players;
mod simulation;

#[path = "../server/support/loopback.rs"]
mod loopback;
#[path = "../server/support/redis.rs"]
#[expect(dead_code, reason = "the black-box tests use the rest")]
mod redis;

use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use loopback::{eventually, own_address, patiently};
use rand::rngs::StdRng;

use super::Lobby;
use crate::clock;
use crate::config::Config;
use crate::photos::Photos;
use crate::rooms::{RoomServices, Rooms};
use crate::stalls::Pulse;
use crate::store::{Journal, Storage};

fn config(flags: &[&str]) -> Config {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        config: Config,
    }
    Flags::parse_from([&["tilerace"], flags].concat()).config
}

/// A lobby that never counts as stalled or overloaded.
fn new_lobby(config: &Config, storage: Arc<dyn Storage>, rng: StdRng) -> Arc<Lobby> {
    let services = RoomServices {
        journal: Journal::start(storage, config.limits.max_backlog),
        players: Arc::default(),
        photos: Photos::new(0),
        load: Arc::default(),
        pulse: Pulse::new(Duration::from_secs(u32::MAX.into()), clock::now()),
        webhook: Default::default(),
        tap: Default::default(),
    };
    Lobby::new(config, Rooms::new(config, services, rng), tokio::sync::mpsc::unbounded_channel().0)
}
