//! A server that is one of a cluster. It joins under one lease after another.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;

use super::redis::{self, Connected, PEER_VERSION, Redis, operation};
use super::{Handlers, Member, cut_off};
use crate::config::Config;

pub(crate) struct Node {
    client: ::redis::Client,
    lease: Duration,
    max_stall: Duration,
    /// The connection that checked the versions, until the first lease takes it.
    first: Mutex<Option<Connected>>,
    /// The latest, whose lease may be over.
    member: Mutex<Option<Arc<Member>>>,
}

impl Node {
    /// Fails if Redis cannot be used, or has nodes of another version. It writes nothing, so a node
    /// that is refused has not migrated the database under the others.
    pub(crate) async fn connect(url: &str, config: &Config) -> Result<Arc<Self>, String> {
        let (client, lease) = (redis::client(url, &config.cluster)?, config.cluster.lease);
        let checking = async {
            let first = Redis::connect(client.clone(), lease / 2).await?;
            first.redis.query::<()>(operation("check", first.id).arg(PEER_VERSION)).await?;
            Ok(Mutex::new(Some(first)))
        };
        let first = checking.await.map_err(|error| redis::unusable(&error))?;
        let max_stall = config.races.max_stall;
        Ok(Arc::new(Self { client, lease, max_stall, first, member: Mutex::default() }))
    }

    /// Takes a new lease. `serve` says what to do with the messages that arrive under it.
    pub(crate) async fn join(
        &self,
        serve: impl FnOnce(&Arc<Member>, &mut Handlers),
    ) -> Result<Arc<Member>, String> {
        let last = self.latest().map_or(0, |member| member.lease.id);
        let first = self.first.lock().take();
        let joining = async {
            let connected = match first {
                Some(first) => first,
                None => Redis::connect(self.client.clone(), self.lease / 2).await?,
            };
            Member::join(connected, self.lease, self.max_stall, last, serve).await
        };
        let member = joining.await.map_err(|error| redis::unusable(&error))?;
        *self.member.lock() = Some(member.clone());
        Ok(member)
    }

    /// Fails while Redis is out of reach.
    pub(crate) async fn member(&self) -> Result<Arc<Member>, Refusal> {
        let member = self.latest().ok_or_else(cut_off)?;
        member.check_reach().await.map(|()| member)
    }

    /// With or without a connection.
    pub(crate) fn latest(&self) -> Option<Arc<Member>> {
        self.member.lock().clone()
    }
}
