//! One run: a few minutes of play with stalls and crashes, and then everyone goes.

use rand::RngExt;
use tilerace_core::{Kind, Millis, Name, Player, PlayerId, RoomCode};

use crate::audit::{Audit, Tally};
use crate::lobby::{Account, Lobby};
use crate::network::{Happening, Network};
use crate::rooms::Outside;
use crate::store::Store;
use crate::tab::Tab;

const PLAY_MS: Millis = 150_000;
/// Every room must have closed by then.
const END_MS: Millis = 26 * 60 * 60 * 1000;
/// One player in this many has a second tab.
const SECOND_TAB_EVERY: usize = 8;

pub(crate) struct World {
    out: Outside,
    accounts: Vec<Account>,
    /// None from a crash until the restart.
    lobby: Option<Lobby>,
    tabs: Vec<Tab>,
    known_rooms: Vec<RoomCode>,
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
        let mut out = Outside { net, store: Store::default(), audit: Audit::default() };
        let lobby = Some(Lobby::start(&mut out, &accounts));
        Self { out, accounts, lobby, tabs, known_rooms: Vec::new() }
    }

    pub(crate) fn run(mut self) -> Tally {
        while let Some(happening) = self.out.net.next_happening() {
            assert!(self.out.net.now < END_MS, "something never ends");
            self.happen(happening);
        }
        self.lobby.expect("each crash has its restart").assert_empty();
        assert_eq!(self.out.store.rooms.len(), 0, "closed rooms are still stored");
        self.out.audit.conclude()
    }

    fn happen(&mut self, happening: Happening) {
        let Outside { net, store, audit } = &mut self.out;
        match happening {
            Happening::Think { tab } => self.think(tab),
            Happening::ToTab(socket, delivery) => {
                let tab = &mut self.tabs[net.tab_of(socket)];
                if tab.socket == Some(socket) {
                    self.known_rooms.extend(tab.hear(net, audit, delivery));
                }
            }
            Happening::AtServer(input) => {
                self.lobby.as_mut().expect("a dead server hears nothing").take(&mut self.out, input)
            }
            Happening::StoreStalls if net.now < PLAY_MS => {
                store.stalled_until = net.now + net.rng.random_range(500..8000);
                net.after(10_000..60_000, Happening::StoreStalls);
            }
            Happening::StoreStalls => {}
            Happening::Crash => {
                audit.count("crashes");
                self.lobby = None;
                store.lose_queued_writes();
                net.lose_server();
                self.tabs.iter_mut().for_each(|tab| _ = tab.lose_socket());
                let outage_ms = net.pick(&[100, 1500, 10_000]);
                net.at(net.now + outage_ms, Happening::Restart);
            }
            Happening::Restart => {
                if net.now < PLAY_MS {
                    let longest_ms = net.pick(&[3000, PLAY_MS, PLAY_MS]);
                    net.after(1..longest_ms, Happening::Crash);
                }
                self.lobby = Some(Lobby::start(&mut self.out, &self.accounts));
            }
        }
    }

    fn think(&mut self, number: usize) {
        let (net, tab) = (&mut self.out.net, &mut self.tabs[number]);
        let mut pause_ms = 1..2000;
        if net.now >= PLAY_MS {
            return tab.lose_socket().into_iter().for_each(|socket| net.close(socket));
        } else if tab.socket.is_none() {
            tab.play_on(net);
            if self.lobby.is_some() {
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
