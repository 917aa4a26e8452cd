//! Who is behind a token.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tilerace_core::wire::{ErrorCode, Hello, Refusal};
use tilerace_core::{Kind, Millis, Name, Player, PlayerId};

use crate::clock;

/// Past this many tokens, the older half of those not in use is forgotten.
const MAX_REMEMBERED: usize = 200_000;

type TokenHash = [u8; 32];

/// A player, shared by all of their sockets.
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    player: Mutex<Player>,
}

impl Identity {
    pub(crate) fn player(&self) -> Player {
        self.player.lock().clone()
    }

    pub(crate) fn rename(&self, name: Name) {
        self.player.lock().name = name;
    }
}

#[derive(Default)]
pub(crate) struct Players {
    by_token_hash: Mutex<HashMap<TokenHash, (Arc<Identity>, Millis)>>,
}

impl Players {
    pub(crate) fn find(&self, token: &str) -> Option<Arc<Identity>> {
        let mut known = self.by_token_hash.lock();
        let (identity, seen) = known.get_mut(&hash(token))?;
        *seen = clock::now();
        Some(identity.clone())
    }

    /// The player behind a known token, or else a new guest, and the token to keep.
    pub(crate) fn greet(&self, hello: Hello) -> Result<(Arc<Identity>, String), Refusal> {
        if let Some(token) = hello.token
            && let Some(identity) = self.find(&token)
        {
            return Ok((identity, token));
        }
        let mut rng = rand::rng();
        let name = hello.name.map_or_else(|| Ok(Name::friendly(&mut rng)), |name| name.parse())?;
        let player = Player::new(PlayerId::random(&mut rng), name, kind(hello.kind.as_deref())?);
        let identity = Arc::new(Identity { id: player.id, player: Mutex::new(player) });
        let token = hex::encode(rand::random::<[u8; 24]>());

        let mut known = self.by_token_hash.lock();
        if known.len() >= MAX_REMEMBERED {
            let mut times: Vec<Millis> = known.values().map(|(_, seen)| *seen).collect();
            let median = *times.select_nth_unstable(MAX_REMEMBERED / 2).1;
            known.retain(|_, (identity, seen)| *seen > median || Arc::strong_count(identity) > 1);
        }
        known.insert(hash(&token), (identity.clone(), clock::now()));
        Ok((identity, token))
    }
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

fn kind(text: Option<&str>) -> Result<Kind, Refusal> {
    match text {
        None | Some("person") => Ok(Kind::Person),
        Some("tab") => Ok(Kind::Tab),
        Some("bot") => Ok(Kind::Bot),
        Some(_) => Err(ErrorCode::BadValue.because("A player's kind is person, tab or bot.")),
    }
}
