//! One connection to Redis for commands and messages alike, made afresh whenever it fails.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parking_lot::Mutex;
use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, Client, Cmd, FromRedisValue, IntoConnectionInfo, ProtocolVersion,
    PushInfo, PushKind, RedisError, RedisResult, Script, TlsCertificates, Value,
};
use tokio::sync::{Notify, mpsc, watch};
use tokio::time::sleep;

use super::NodeId;
use crate::config::Cluster;

const SOURCE: &str = include_str!("shared.lua");
static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(SOURCE));

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const RECONNECT_EVERY: Duration = Duration::from_millis(100);
/// Messages past this many unread ones are dropped, like any that pub/sub loses.
const MAX_UNREAD: usize = 4096;
const MAX_UNSENT: usize = 1024;

/// Rises when nodes can no longer work with older ones. The first release's nodes wrote none.
pub(super) const PEER_VERSION: u32 = 2;
/// The pub/sub channel that says when a node has come or gone.
pub(super) const ROSTER: &str = "tilerace:nodes";

pub(super) struct Message {
    pub(super) channel: Vec<u8>,
    pub(super) text: Vec<u8>,
}

/// A connection that listens under a new id, which has no lease yet.
pub(super) struct Connected {
    pub(super) id: NodeId,
    pub(super) redis: Redis,
    pub(super) messages: mpsc::Receiver<Message>,
}

pub(super) struct Redis {
    client: Client,
    response_timeout: Duration,
    /// None while there is none that works.
    current: watch::Sender<Option<Connection>>,
    channels: Mutex<HashSet<String>>,
    inbox: mpsc::Sender<Message>,
}

#[derive(Clone)]
struct Connection {
    inner: MultiplexedConnection,
    failed: Arc<Notify>,
}

/// The pub/sub channel for messages to one node.
pub(super) fn inbox_of(node: NodeId) -> String {
    format!("tilerace:inbox:{node}")
}

/// No complaint repeats the URL, which may hold a password.
pub(super) fn client(url: &str, settings: &Cluster) -> Result<Client, String> {
    let info = url.into_connection_info().map_err(
        |_| "The --redis-url must look like redis://:PASSWORD@HOST:6379, or rediss:// for TLS.",
    )?;
    let redis = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
    let tcp = info.tcp_settings().clone().set_nodelay(true);
    let info = info.set_redis_settings(redis).set_tcp_settings(tcp);
    let Some(path) = &settings.redis_ca_file else {
        return Client::open(info).map_err(|error| unusable(&error));
    };
    let bad_file =
        |cause: String| format!("The --redis-ca-file {} cannot be used: {cause}.", path.display());
    let root_cert = Some(std::fs::read(path).map_err(|error| bad_file(error.to_string()))?);
    Client::build_with_tls(info, TlsCertificates { client_tls: None, root_cert })
        .map_err(|error| bad_file(error.to_string()))
}

pub(super) fn unusable(error: &RedisError) -> String {
    if error.code() == Some("VERSION") {
        return "A node of another version of Tilerace is in this cluster, and the two cannot work \
                together. Stop every node of one version before starting the other."
            .into();
    }
    format!("Redis cannot be used: {}.", error.to_string().replace('\n', " ").trim_end_matches('.'))
}

/// A call of one of the operations in `shared.lua`, ready for its arguments.
pub(super) fn operation(name: &str, caller: NodeId) -> Cmd {
    let mut call = redis::cmd("EVALSHA");
    call.arg(SCRIPT.get_hash()).arg(0).arg(name).arg(caller);
    call
}

/// Whether `shared.lua` has refused the caller, so that asking again cannot help.
pub(super) fn is_refusal(error: &RedisError) -> bool {
    matches!(error.code(), Some("LAPSED" | "VERSION"))
}

impl Redis {
    pub(super) async fn connect(
        client: Client,
        response_timeout: Duration,
    ) -> RedisResult<Connected> {
        let (id, (inbox, messages)) = (rand::random(), mpsc::channel(MAX_UNREAD));
        let channels = Mutex::new([ROSTER.into(), inbox_of(id)].into());
        let redis =
            Self { client, response_timeout, current: watch::Sender::new(None), channels, inbox };
        redis.reconnect().await?;
        Ok(Connected { id, redis, messages })
    }

    async fn reconnect(&self) -> RedisResult<()> {
        let (failed, inbox) = (Arc::new(Notify::new()), self.inbox.clone());
        let on_failure = failed.clone();
        let on_push = move |push: PushInfo| {
            match (push.kind, <[Value; 2]>::try_from(push.data)) {
                (PushKind::Message, Ok([Value::BulkString(channel), Value::BulkString(text)])) => {
                    let _ = inbox.try_send(Message { channel, text });
                }
                (PushKind::Disconnection, _) => on_failure.notify_one(),
                _ => {}
            }
            Ok::<(), ()>(())
        };
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_TIMEOUT))
            .set_response_timeout(Some(self.response_timeout))
            .set_pipeline_buffer_size(MAX_UNSENT)
            .set_push_sender(on_push);
        let mut inner = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        SCRIPT.load_async(&mut inner).await?;
        let channels = self.channels.lock().clone();
        let subscribing = channels.into_iter().map(|channel| {
            let mut inner = inner.clone();
            async move { inner.subscribe(channel).await }
        });
        futures_util::future::try_join_all(subscribing).await?;
        self.current.send_replace(Some(Connection { inner, failed }));
        Ok(())
    }

    pub(super) async fn stay_connected(&self) {
        loop {
            self.connection().await.failed.notified().await;
            self.current.send_replace(None);
            tracing::warn!("the connection to Redis has failed");
            while self.reconnect().await.is_err() {
                sleep(RECONNECT_EVERY).await;
            }
            tracing::info!("connected to Redis again");
        }
    }

    /// Waits until there is one.
    async fn connection(&self) -> Connection {
        let mut changes = self.current.subscribe();
        loop {
            if let Some(connection) = changes.borrow_and_update().clone() {
                return connection;
            }
            // The sender is our own, so this cannot fail.
            let _ = changes.changed().await;
        }
    }

    pub(super) async fn connected(&self) {
        self.connection().await;
    }

    /// One try, on the next connection that there is.
    pub(super) async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        let Connection { mut inner, failed } = self.connection().await;
        command.query_async(&mut inner).await.inspect_err(|_| failed.notify_one())
    }

    /// Waits for no answer, and for no connection either.
    pub(super) async fn publish(&self, channel: &str, text: String) {
        let Some(Connection { mut inner, failed }) = self.current.borrow().clone() else { return };
        let mut publish = redis::cmd("PUBLISH");
        publish.arg(channel).arg(text).set_no_response(true);
        if publish.exec_async(&mut inner).await.is_err() {
            failed.notify_one();
        }
    }

    /// Holds for later connections too, so a failure here only brings the next one.
    pub(super) async fn listen(&self, channel: &str, wanted: bool) {
        if wanted {
            self.channels.lock().insert(channel.into());
        } else {
            self.channels.lock().remove(channel);
        }
        let Connection { mut inner, failed } = self.connection().await;
        let done =
            if wanted { inner.subscribe(channel).await } else { inner.unsubscribe(channel).await };
        done.unwrap_or_else(|_| failed.notify_one());
    }
}
