//! Players by token and by id. Whoever has a socket or a seat stays here, and so needs no store.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tilerace_core::{Millis, Name, PlayerId};

use super::Identity;
use crate::clock;
use crate::store::TokenHash;

/// Once this many more tokens have come, the older half of those not in use is forgotten.
const SWEEP_AFTER: usize = 50_000;

#[derive(Default)]
pub(crate) struct PlayerCache(Mutex<Maps>);

#[derive(Default)]
struct Maps {
    /// With the time of its last use.
    tokens: HashMap<TokenHash, (Arc<Identity>, Millis)>,
    ids: HashMap<PlayerId, Weak<Identity>>,
    left_by_last_sweep: usize,
    revocations: u64,
}

impl PlayerCache {
    pub(crate) fn by_id(&self, id: PlayerId) -> Option<Arc<Identity>> {
        self.0.lock().ids.get(&id)?.upgrade()
    }

    pub(crate) fn by_token(&self, token: &TokenHash) -> Option<Arc<Identity>> {
        let mut maps = self.0.lock();
        let (identity, used) = maps.tokens.get_mut(token)?;
        *used = clock::now();
        Some(identity.clone())
    }

    pub(crate) fn guests_named(&self, name: &Name) -> Vec<Arc<Identity>> {
        let (key, maps) = (name.key(), self.0.lock());
        maps.ids
            .values()
            .filter_map(Weak::upgrade)
            .filter(|one| one.is_guest_named(name, &key))
            .collect()
    }

    /// Returns the player's one shared identity, which is the given one unless they are cached.
    pub(crate) fn remember(&self, token: TokenHash, identity: Identity) -> Arc<Identity> {
        self.0.lock().remember(token, identity)
    }

    /// Rises whenever a token is revoked.
    pub(crate) fn revocations(&self) -> u64 {
        self.0.lock().revocations
    }

    /// Caches nothing if a token has been revoked since the count was read, as it may be this one.
    pub(crate) fn remember_unless_revoked(
        &self,
        token: TokenHash,
        identity: Identity,
        revocations: u64,
    ) {
        let mut maps = self.0.lock();
        if maps.revocations == revocations {
            maps.remember(token, identity);
        }
    }

    pub(crate) fn revoke(&self, player: PlayerId, is_revoked: impl Fn(&TokenHash) -> bool) {
        let mut maps = self.0.lock();
        maps.revocations += 1;
        maps.tokens.retain(|token, (identity, _)| identity.id != player || !is_revoked(token));
    }

    /// Makes each token that is being read from the store just now be read again.
    pub(crate) fn distrust_reads(&self) {
        self.0.lock().revocations += 1;
    }

    /// For a player who no longer exists.
    pub(crate) fn forget(&self, player: PlayerId) {
        self.0.lock().ids.remove(&player);
    }
}

impl Maps {
    fn remember(&mut self, token: TokenHash, identity: Identity) -> Arc<Identity> {
        if self.tokens.len() >= self.left_by_last_sweep + SWEEP_AFTER {
            self.sweep();
        }
        let cached = self.ids.get(&identity.id).and_then(Weak::upgrade);
        let identity = cached.unwrap_or_else(|| Arc::new(identity));
        self.ids.insert(identity.id, Arc::downgrade(&identity));
        self.tokens.insert(token, (identity.clone(), clock::now()));
        identity
    }

    fn sweep(&mut self) {
        let mut times: Vec<Millis> = self.tokens.values().map(|&(_, used)| used).collect();
        let median = *times.select_nth_unstable(self.tokens.len() / 2).1;
        let mut tokens_of: HashMap<PlayerId, usize> = HashMap::new();
        self.tokens
            .values()
            .for_each(|(identity, _)| *tokens_of.entry(identity.id).or_default() += 1);
        self.tokens.retain(|_, (identity, used)| {
            *used > median || Arc::strong_count(identity) > tokens_of[&identity.id]
        });
        self.ids.retain(|_, identity| identity.strong_count() > 0);
        self.left_by_last_sweep = self.tokens.len();
    }
}
