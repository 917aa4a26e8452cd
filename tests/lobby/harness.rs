//! Two servers for a test to put its players on. With the directory in memory they are one and the
//! same, and with the one on Redis they are two nodes.

use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use tilerace_core::wire::{ClientMessage, ErrorCode, Refusal};
use tilerace_core::{Kind, Name, Player, PlayerId, RoomCode};

use super::redis::Redis;
use super::{config, eventually, new_lobby, patiently};
use crate::cluster::{Handlers, Node};
use crate::config::Config;
use crate::directory::{Directory, InMemory, OnRedis};
use crate::limits::Budget;
use crate::lobby::{Lobby, Session};
use crate::outbox::Outbox;
use crate::players::Identity;
use crate::store::{Location, Store};

pub(super) const BOARD: &str = "1 2 3/0 5 6/4 7 8";
pub(super) const SOLUTION: &str = "ULL";

/// Makes each `async fn name(Site)` a test on both directories.
macro_rules! on_both_directories {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn in_memory() {
                super::$name(super::Site::start(false).await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn on_redis() {
                super::$name(super::Site::start(true).await).await;
            }
        }
    )+};
}
pub(super) use on_both_directories;

pub(super) struct Site {
    pub(super) servers: Vec<Arc<Lobby>>,
    pub(super) store: Arc<Store>,
    config: Config,
    redis: Option<Redis>,
    folder: TempDir,
}

pub(super) struct Client {
    pub(super) id: PlayerId,
    pub(super) session: Arc<Session>,
}

impl Site {
    pub(super) async fn start(on_redis: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let store =
            Store::open(&Location::Sqlite(folder.path().join("test.db")), false).await.unwrap();
        let redis = if on_redis { Some(Redis::create(&[]).await) } else { None };
        let config = config(&["--countdown", "20ms", "--lease", "30s", "--max-stall", "1h"]);
        let mut site = Self { servers: vec![], store: Arc::new(store), config, redis, folder };
        site.start_servers().await;
        site
    }

    async fn start_servers(&mut self) {
        let first = self.start_server().await;
        let second = if self.redis.is_some() { self.start_server().await } else { first.clone() };
        self.servers = vec![first, second];
        let peers = usize::from(self.redis.is_some());
        let all_know = async || {
            self.servers
                .iter()
                .all(|own| own.latest_locator().unwrap().peers().len() == peers)
                .then_some(())
        };
        eventually("the nodes to meet", all_know).await;
    }

    async fn start_server(&self) -> Arc<Lobby> {
        let lobby = new_lobby(&self.config, self.store.clone(), rand::make_rng());
        match &self.redis {
            None => lobby.begin(InMemory::new(), &mut Handlers::default()),
            Some(redis) => {
                let node = Node::connect(&redis.url(), &self.config).await.unwrap();
                let joining = node.join(|member, handlers| {
                    lobby.begin(Arc::new(OnRedis(member.clone())), handlers)
                });
                joining.await.unwrap();
            }
        }
        lobby.start().await;
        lobby
    }

    /// Stops both servers, and starts two new ones on the same store.
    pub(super) async fn restart(&mut self) {
        for server in 0..2 {
            self.servers[server].end().await.unwrap();
        }
        for server in 0..2 {
            if let Some(member) = self.directory(server).member() {
                member.resign().await;
            }
        }
        self.start_servers().await;
    }

    pub(super) fn directory(&self, server: usize) -> Arc<dyn Directory> {
        self.servers[server].latest_locator().unwrap().directory.clone()
    }

    pub(super) async fn database(&self) -> sqlx::SqliteConnection {
        let url = format!("sqlite://{}", self.folder.path().join("test.db").display());
        <sqlx::SqliteConnection as sqlx::Connection>::connect(&url).await.unwrap()
    }

    pub(super) fn guest(&self, server: usize) -> Client {
        self.client(server, Identity::visitor(any_player(), rand::random()))
    }

    /// Another socket of the same player's.
    pub(super) fn again(&self, server: usize, first: &Client) -> Client {
        self.client(server, Identity::without_account(first.session.identity.player()))
    }

    fn client(&self, server: usize, identity: Identity) -> Client {
        let (id, outbox) = (identity.id, Arc::new(Outbox::new()));
        Client {
            id,
            session: Session::open(
                &self.servers[server],
                Arc::new(identity),
                [0; 32],
                outbox,
                None,
            ),
        }
    }

    pub(super) async fn seated_in(&self, room: RoomCode) -> Vec<PlayerId> {
        let view = self.servers[0].view(&room.to_string()).await.unwrap();
        view.seats.iter().map(|seat| seat.player.id).collect()
    }

    /// A race on [`BOARD`] in a room on the first server, with a racer on each.
    pub(super) async fn race(&self) -> (RoomCode, [Client; 2]) {
        let racers = [self.guest(0), self.guest(1)];
        let room = racers[0].create(json!({"board": BOARD})).await;
        racers[1].join(room).await.unwrap();
        for racer in &racers {
            racer.send(json!({"type": "ready"})).await.unwrap();
        }
        for racer in &racers {
            assert_eq!(racer.skip_to("deal").await["board"], BOARD);
        }
        (room, racers)
    }
}

pub(super) fn any_player() -> Player {
    Player::new(PlayerId::random(&mut rand::rng()), Name::friendly(&mut rand::rng()), Kind::Person)
}

impl Client {
    pub(super) async fn send(&self, message: Value) -> Result<(), ErrorCode> {
        let session = &self.session;
        let outcome: Result<(), Refusal> =
            match tilerace_core::wire::Request::parse(&message.to_string()).message.unwrap() {
                ClientMessage::Queue(request) => session.queue(&request).await,
                ClientMessage::Create(request) => session.create(&request, |_| ()).await.map(drop),
                ClientMessage::Join(request) => session.join(&request).await,
                ClientMessage::Watch(request) => session.watch(&request).await,
                ClientMessage::Move(batch) => {
                    session.play(batch, 0, &None, &mut Budget::default()).map(drop)
                }
                other => session.act(other).await,
            };
        outcome.map_err(|refusal| refusal.code)
    }

    pub(super) async fn create(&self, mut settings: Value) -> RoomCode {
        settings["type"] = json!("create");
        self.send(settings).await.unwrap();
        self.pending().await.last().unwrap()["code"].as_str().unwrap().parse().unwrap()
    }

    pub(super) async fn join(&self, room: RoomCode) -> Result<(), ErrorCode> {
        self.send(json!({"type": "join", "room": room})).await
    }

    pub(super) async fn solve(&self) {
        self.send(json!({"type": "move", "round": 1, "seq": 0, "moves": SOLUTION})).await.unwrap();
    }

    pub(super) async fn skip_to(&self, kind: &str) -> Value {
        loop {
            let message =
                json!(patiently(kind, self.session.outbox.next_message(|| false)).await.unwrap());
            if message["type"] == kind {
                return message;
            }
        }
    }

    /// All that has been sent to it and not read yet.
    pub(super) async fn pending(&self) -> Vec<Value> {
        self.session.catch_up().await;
        let next =
            || futures_util::FutureExt::now_or_never(self.session.outbox.next_message(|| false));
        std::iter::from_fn(next).map(|message| json!(message.unwrap())).collect()
    }
}
