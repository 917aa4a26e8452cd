//! The wiring: makes each service, and hands it the others that it uses.

use std::sync::Arc;
use std::time::Duration;

use tilerace_records::decency::Filter;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::access::Access;
use crate::accounts::Accounts;
use crate::analysis::Analyses;
use crate::challenges::Challenges;
use crate::cluster::{Handlers, Member, Node, SharedCounts};
use crate::config::Config;
use crate::directory::{Directory, InMemory, OnRedis};
use crate::http::{Downloads, Services};
use crate::limits::Limits;
use crate::lobby::Lobby;
use crate::moderation::{Enforcer, Moderation, Reporting};
use crate::photos::{Photos, Uploads};
use crate::practice::Practice;
use crate::rivals::Rivals;
use crate::rooms::{LoadMonitor, RoomServices, Rooms};
use crate::socket::Sockets;
use crate::stalls::Pulse;
use crate::store::{Journal, Location, Store};
use crate::tournaments::Tournaments;
use crate::webhook::Webhook;
use crate::words::Decency;

const REJOIN_EVERY: Duration = Duration::from_millis(250);

pub(super) struct App {
    pub(super) services: Arc<Services>,
    /// With the task that keeps it in the cluster.
    node: Option<(Arc<Node>, JoinHandle<()>)>,
}

impl App {
    pub(super) async fn start(config: Config, max_sockets: usize) -> Result<Self, String> {
        let (location, webhook_url) = (Location::of(&config.database)?, config.webhook.url()?);
        let node = connect(&config, &location).await?;
        let store = Arc::new(Store::open(&location, node.is_some()).await?);
        let zoned = store.set_calendar(&config.races.time_zone).await;
        zoned.map_err(|error| format!("The time zone cannot be stored: {error}."))?;
        let (access, cluster) = guards(&config, &store, node.clone()).await?;
        let [blocked, allowed] = config.site.word_lists();
        let filter = config.site.name_filter.then(|| Filter::new(&blocked, &allowed));
        let decency = Arc::new(Decency(filter));
        let journal = Journal::start(store.clone(), config.limits.max_backlog);
        let room_services = RoomServices {
            journal: journal.clone(),
            players: Arc::default(),
            photos: Photos::new(usize::from(config.limits.photo_memory_mib) << 20),
            load: LoadMonitor::watch(config.limits.max_lag),
            pulse: Pulse::of_this_process(config.races.max_stall),
            webhook: Webhook::start(webhook_url, &config, store.clone())?,
            #[cfg(test)]
            tap: Default::default(),
        };
        // Each room is sent once, so the number of rooms bounds this.
        let (restored, to_correct) = mpsc::unbounded_channel();
        let lobby =
            Lobby::new(&config, Rooms::new(&config, room_services, rand::make_rng()), restored);
        let limits = Arc::new(Limits::new(&config.limits, max_sockets));
        let tournaments = Tournaments::new(
            &config.limits,
            lobby.clone(),
            store.clone(),
            limits.clone(),
            decency.clone(),
        );
        let accounts = Accounts::start(
            store.clone(),
            lobby.clone(),
            tournaments.clone(),
            cluster.clone(),
            decency.clone(),
            to_correct,
        );
        let challenges = Arc::new(Challenges {
            store: store.clone(),
            lobby: lobby.clone(),
            limits: limits.clone(),
        });
        let rivals =
            Arc::new(Rivals { store: store.clone(), lobby: lobby.clone(), limits: limits.clone() });
        let enforcer = Enforcer::new(store.clone(), lobby.clone(), tournaments.clone());
        let reporting = Reporting::new(
            accounts.clone(),
            store.clone(),
            journal.clone(),
            limits.clone(),
            cluster,
        );
        reporting.check_stored_names(decency);
        let sockets = Arc::new(Sockets {
            open: Default::default(),
            is_closing: Default::default(),
            access: access.clone(),
            enforcer: enforcer.clone(),
            lobby: lobby.clone(),
            accounts: accounts.clone(),
            tournaments: tournaments.clone(),
            challenges: challenges.clone(),
            rivals: rivals.clone(),
            store: store.clone(),
            journal: journal.clone(),
            limits: limits.clone(),
            settings: config.limits.clone(),
        });
        let analyses = Analyses::start(store.clone(), config.database.data_dir.clone())?;
        let (uploads, downloads) = (Uploads::start()?, Downloads::start()?);
        let practice =
            Practice::start(store.clone(), limits.clone(), config.limits.practice_mib_per_account)?;
        let services = Arc::new(Services {
            config,
            moderation: Moderation::new(store.clone()),
            store,
            journal,
            lobby,
            accounts,
            tournaments,
            challenges,
            rivals,
            sockets,
            limits,
            access,
            enforcer,
            reporting,
            analyses,
            practice,
            uploads,
            downloads,
        });

        let Some(node) = node else {
            let waited = services.store.wait_for_writers().await;
            waited.map_err(|error| format!("The stored rooms cannot be read: {error}."))?;
            begin(&services, InMemory::new(), &mut Handlers::default());
            start(&services).await;
            services.enforcer.start().await;
            return Ok(Self { services, node: None });
        };
        let member = join(&node, &services).await?;
        services.enforcer.start().await;
        let staying = tokio::spawn(stay_in_cluster(node.clone(), services.clone(), member));
        Ok(Self { services, node: Some((node, staying)) })
    }

    /// Gives up the rooms and then the lease, so that other nodes can take over at once.
    pub(super) async fn stop(self) {
        let Services { lobby, journal, store, .. } = &*self.services;
        self.node.iter().for_each(|(_, staying)| staying.abort());
        if lobby.end().await.is_err() {
            let writes = journal.backlog();
            tracing::error!(writes, "stopping with writes that the database has not taken");
        }
        if let Some(member) = self.node.and_then(|(node, _)| node.latest()) {
            member.resign().await;
        }
        store.close().await;
    }
}

/// None for a lone server.
async fn connect(config: &Config, database: &Location) -> Result<Option<Arc<Node>>, String> {
    match config.cluster.redis_url.as_deref().filter(|url| !url.is_empty()) {
        None => Ok(None),
        Some(_) if matches!(database, Location::Sqlite(_)) => {
            Err("The nodes of a cluster share one database, and SQLite serves one process alone; \
                 add a --database-url for PostgreSQL, or leave out --redis-url."
                .into())
        }
        Some(url) => Node::connect(url, config).await.map(Some),
    }
}

/// The access code, and the way to count attempts across nodes, for a server that has either.
async fn guards(
    config: &Config,
    store: &Store,
    node: Option<Arc<Node>>,
) -> Result<(Option<Arc<Access>>, Option<SharedCounts>), String> {
    let code = config.site.access_code.clone();
    if code.is_none() && node.is_none() {
        return Ok((None, None));
    }
    let secret = store
        .secret()
        .await
        .map_err(|error| format!("The server's key cannot be stored: {error}."))?;
    let cluster = node.map(|node| SharedCounts { node, secret: secret.clone() });
    Ok((code.map(|code| Arc::new(Access::new(code, secret, cluster.clone()))), cluster))
}

/// Takes a new lease, and starts the services under it.
async fn join(node: &Node, services: &Services) -> Result<Arc<Member>, String> {
    let joining = node.join(|member, handlers| {
        begin(services, Arc::new(OnRedis(member.clone())), handlers);
        services.accounts.listen(member.lease.clone(), handlers);
    });
    let member = joining.await?;
    start(services).await;
    Ok(member)
}

fn begin(services: &Services, directory: Arc<dyn Directory>, handlers: &mut Handlers) {
    services.lobby.begin(directory.clone(), handlers);
    services.tournaments.begin(directory, handlers);
}

/// Rooms come back first, since a tournament begins by asking its own how they stand.
async fn start(services: &Services) {
    services.lobby.start().await;
    services.tournaments.start();
}

/// Takes one lease after another. Sockets stay open in between.
async fn stay_in_cluster(node: Arc<Node>, services: Arc<Services>, mut member: Arc<Member>) {
    loop {
        member.lease.over().await;
        tracing::error!("the lease has lapsed; this node gives up its rooms");
        let _ = services.lobby.end().await;
        let mut told = false;
        member = loop {
            match join(&node, &services).await {
                Ok(member) => break member,
                Err(error) if !std::mem::replace(&mut told, true) => {
                    tracing::error!(%error, "cannot join the cluster; races wait for it");
                    services.lobby.sessions.tell_of_outage();
                }
                Err(_) => {}
            }
            tokio::time::sleep(REJOIN_EVERY).await;
        };
        tracing::info!("this node is in the cluster again");
    }
}
