//! One run: a few minutes of play with stalls and crashes, and then everyone goes.
//!
//! Each life of the server has a runtime of its own with a paused clock. A crash drops the runtime.

use std::cell::Cell;
use std::sync::{Arc, Once};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use rand::RngExt;
use tilerace_core::{Kind, Millis, Name, Player, PlayerId, RoomCode};
use tokio::time::timeout;

use super::audit::{Audit, Tally};
use super::network::{Happening, Network};
use super::server::{Account, Server};
use super::store::Store;
use super::tab::Tab;
use crate::clock;

const PLAY_MS: Millis = 150_000;
/// Every room must have closed by then.
const END_MS: Millis = 26 * 60 * 60 * 1000;
/// How often to look whether the last room has closed.
const LOOK_EVERY_MS: Millis = 60_000;
/// One player in this many has a second tab.
const SECOND_TAB_EVERY: usize = 8;

/// All that outlives a server.
pub(crate) struct Outside {
    pub(crate) net: Network,
    pub(crate) store: Store,
    pub(crate) audit: Audit,
}

/// The server locks this under its own locks, so whoever holds it must not call the server.
#[derive(Clone)]
pub(crate) struct Shared(Arc<Mutex<Outside>>);

pub(crate) struct World {
    out: Shared,
    accounts: Vec<Account>,
    tabs: Vec<Tab>,
    known_rooms: Vec<RoomCode>,
}

thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });

/// A runtime catches the panics of its tasks, and the run must not go on after one.
fn notice_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            HAS_PANICKED.set(true);
            report(panic);
        }));
    });
    HAS_PANICKED.set(false);
}

impl Shared {
    pub(crate) fn now(&self) -> MutexGuard<'_, Outside> {
        let mut out = self.0.lock();
        out.net.now = clock::now();
        out
    }
}

fn any_account(net: &mut Network) -> Account {
    let kind = net.pick(&[Kind::Person, Kind::Person, Kind::Person, Kind::Tab, Kind::Bot]);
    let player = Player::new(PlayerId::random(&mut net.rng), Name::friendly(&mut net.rng), kind);
    Account { player, rating: net.rng.random_range(600.0..2600.0) }
}

impl World {
    pub(crate) fn new(seed: u64, players: usize) -> Self {
        let mut net = Network::new(seed);
        let accounts: Vec<_> = (0..players).map(|_| any_account(&mut net)).collect();
        let owners = accounts.iter().chain(accounts.iter().step_by(SECOND_TAB_EVERY));
        let tabs: Vec<_> = owners.map(|account| Tab::new(account.player.id)).collect();
        (0..tabs.len()).for_each(|tab| net.after(0..20_000, Happening::Think { tab }));
        net.after(10_000..30_000, Happening::StoreStalls);
        net.after(30_000..PLAY_MS, Happening::Crash);
        let out = Outside { net, store: Store::default(), audit: Audit::default() };
        Self { out: Shared(Arc::new(Mutex::new(out))), accounts, tabs, known_rooms: Vec::new() }
    }

    pub(crate) fn run(mut self) -> Tally {
        notice_panics();
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_time().start_paused(true);
        while runtime.build().unwrap().block_on(self.serve_until_a_crash()) {
            while self.happen_next(None) {}
        }
        assert!(!HAS_PANICKED.get(), "a task has panicked");
        let out = &mut *self.out.0.lock();
        assert_eq!(out.store.rooms.len(), 0, "closed rooms are still stored");
        std::mem::take(&mut out.audit).conclude()
    }

    /// Returns false if all is over instead.
    async fn serve_until_a_crash(&mut self) -> bool {
        let has_plans = {
            let net = &mut self.out.0.lock().net;
            clock::simulate(net.now, net.fork_rng());
            net.has_plans.clone()
        };
        let mut server = Server::start(&self.out, &self.accounts).await;
        loop {
            assert!(!HAS_PANICKED.get(), "a task has panicked");
            assert!(clock::now() < END_MS, "something never ends");
            let next = self.out.now().net.next_time();
            let wait_ms = next.map_or(LOOK_EVERY_MS, |time| time - clock::now());
            if wait_ms == 0 && !self.happen_next(Some(&mut server)) {
                return true;
            } else if wait_ms > 0 {
                let was_empty = next.is_none() && server.lobby.rooms.count() == 0;
                let woken = timeout(Duration::from_millis(wait_ms), has_plans.notified()).await;
                if was_empty && woken.is_err() {
                    server.assert_empty().await;
                    return false;
                }
            }
        }
    }

    /// Returns false after a crash or a restart.
    fn happen_next(&mut self, server: Option<&mut Server>) -> bool {
        let shared = self.out.clone();
        let Outside { net, store, audit } = &mut *shared.0.lock();
        match net.next_happening().expect("each crash has its restart") {
            Happening::Think { tab } => self.think(net, tab, server.is_some()),
            Happening::ToTab(socket, delivery) => {
                let tab = &mut self.tabs[net.tab_of(socket)];
                if tab.socket == Some(socket) {
                    self.known_rooms.extend(tab.hear(net, audit, delivery));
                }
            }
            Happening::ToServer(socket, message) => {
                server.expect("a dead server hears nothing").take(socket, message);
            }
            Happening::StoreStalls if net.now < PLAY_MS => {
                store.stalled_until = net.now + net.rng.random_range(500..8000);
                net.after(10_000..60_000, Happening::StoreStalls);
            }
            Happening::StoreStalls => {}
            Happening::Crash => {
                audit.count("crashes");
                store.forget_waits();
                net.lose_server();
                self.tabs.iter_mut().for_each(|tab| _ = tab.lose_socket());
                let outage_ms = net.pick(&[100, 1500, 10_000]);
                net.at(net.now + outage_ms, Happening::Restart);
                return false;
            }
            Happening::Restart => {
                if net.now < PLAY_MS {
                    let longest_ms = net.pick(&[3000, PLAY_MS, PLAY_MS]);
                    net.after(1..longest_ms, Happening::Crash);
                }
                return false;
            }
        }
        true
    }

    fn think(&mut self, net: &mut Network, number: usize, server_is_up: bool) {
        let tab = &mut self.tabs[number];
        let mut pause_ms = 1..2000;
        if net.now >= PLAY_MS {
            return tab.lose_socket().into_iter().for_each(|socket| net.close(socket));
        } else if tab.socket.is_none() {
            tab.play_on(net);
            if server_is_up {
                tab.connect(net, number);
            }
        } else if net.one_in(60) {
            tab.lose_socket().into_iter().for_each(|socket| net.close(socket));
            // From a blip to walking away.
            pause_ms.end = net.pick(&[100, 3000, 40_000, 200_000]);
        } else {
            tab.act(net, &self.known_rooms);
        }
        net.after(pause_ms, Happening::Think { tab: number });
    }
}
