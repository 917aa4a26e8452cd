//! A limit on guesses, or on reports, that holds for all the nodes together.

use std::hash::Hash;
use std::sync::Arc;

use serde::Serialize;
use sha2::{Digest, Sha256};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Rate};

use super::{Node, encode};
use crate::limits::Limiter;

/// The way to the counts in Redis.
#[derive(Clone)]
pub(crate) struct SharedCounts {
    pub(crate) node: Arc<Node>,
    /// Goes into each key's hash, so that Redis holds no address.
    pub(crate) secret: String,
}

/// `burst` attempts at once, and then one each `every_ms`.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// Its name in Redis.
    pub(crate) name: &'static str,
    pub(crate) every_ms: Millis,
    pub(crate) burst: u64,
}

/// Each server also counts by itself, which is all that holds while Redis is away.
pub(crate) struct Attempts<K> {
    allowance: Allowance,
    refusal: fn() -> Refusal,
    own: Limiter<K>,
    shared: Option<SharedCounts>,
}

impl<K: Copy + Hash + Eq + Serialize> Attempts<K> {
    pub(crate) fn new(
        allowance: Allowance,
        refusal: fn() -> Refusal,
        shared: Option<SharedCounts>,
    ) -> Self {
        let own = Limiter::new(Rate::new(allowance.every_ms, allowance.burst), refusal);
        Self { allowance, refusal, own, shared }
    }

    /// Fails if no attempt is left.
    pub(crate) async fn check(&self, key: K) -> Result<(), Refusal> {
        self.own.check(&key)?;
        self.ask_redis(key, false).await
    }

    /// Uses an attempt up, or fails if none is left.
    pub(crate) async fn charge(&self, key: K) -> Result<(), Refusal> {
        self.own.charge(key)?;
        self.ask_redis(key, true).await
    }

    async fn ask_redis(&self, key: K, counts: bool) -> Result<(), Refusal> {
        let Some(SharedCounts { node, secret }) = &self.shared else { return Ok(()) };
        let Ok(member) = node.member().await else { return Ok(()) };
        let Allowance { name, every_ms, burst } = self.allowance;
        let id = hex::encode(&Sha256::digest(encode(&(secret, name, key)))[..16]);
        match member.call("attempt", (id, every_ms, burst, counts)).await {
            Ok(false) => Err((self.refusal)()),
            Ok(true) | Err(_) => Ok(()),
        }
    }
}
