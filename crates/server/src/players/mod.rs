//! Who is behind a token, and the names that they may go by.

mod accounts;
mod hashing;
mod identity;
mod known;
mod notices;
mod passwords;
mod sharing;
mod shown;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use sha2::{Digest, Sha256};
use tilerace_core::wire::{ErrorCode, Hello, Refusal};
use tilerace_core::{Kind, Name, Player, PlayerId};

pub(crate) use hashing::hash as hash_password;
pub(crate) use identity::Identity;
pub(crate) use known::Known;
pub(crate) use notices::follow_notices;
pub(crate) use passwords::Passwords;
pub(crate) use sharing::Introduction;

use crate::cluster::Node;
use crate::store::{Journal, Store, TokenHash};

const TOKEN_BYTES: usize = 24;

/// A player on one device.
#[derive(Clone)]
pub(crate) struct SignIn {
    pub(crate) identity: Arc<Identity>,
    pub(crate) token: TokenHash,
}

pub(crate) struct Players {
    pub(crate) known: Arc<Known>,
    store: Arc<Store>,
    journal: Arc<Journal>,
    /// In a cluster, the way to the other nodes that may hold a player in memory.
    node: Option<Arc<Node>>,
}

impl Players {
    pub(crate) fn new(store: Arc<Store>, journal: Arc<Journal>, node: Option<Arc<Node>>) -> Self {
        Self { known: Arc::default(), store, journal, node }
    }

    /// None for a token that is nobody's, and an error if the store cannot say.
    pub(crate) async fn find(&self, token: &str) -> Result<Option<SignIn>, Refusal> {
        if token.len() != 2 * TOKEN_BYTES {
            return Ok(None);
        }
        let token = hash(token);
        loop {
            if let Some(identity) = self.known.by_token(&token) {
                return if identity.is_banned() {
                    Err(banned())
                } else {
                    Ok(Some(SignIn { identity, token }))
                };
            }
            let revocations = self.known.revocations();
            let identity = match self.store.account_by_token(&token).await {
                Ok(Some(account)) => Some(Identity::stored(account)),
                Ok(None) => self.visitor_of_another_node(token).await?,
                Err(busy) => Some(self.known_to_another_node(token).await.ok_or(busy)?),
            };
            let Some(identity) = identity else { return Ok(None) };
            self.known.remember_unless_revoked(token, identity, revocations);
        }
    }

    /// The player behind a known token, or else a new guest, and the token to keep.
    pub(crate) async fn greet(
        &self,
        hello: Hello,
        admit_guest: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<(SignIn, String), Refusal> {
        if let Some(token) = hello.token
            && let Some(sign_in) = self.find(&token).await?
        {
            return Ok((sign_in, token));
        }
        let kind = kind(hello.kind.as_deref())?;
        let mut name: Option<Name> = hello.name.as_deref().map(str::parse).transpose()?;
        admit_guest()?;
        if let Some(wanted) = &name {
            match self.store.account_by_name(wanted).await {
                Ok(None) => {}
                Ok(Some(_)) => return Err(reserved(ErrorCode::BadValue)),
                // A name that cannot be checked is no reason to keep a guest from playing.
                Err(_) => name = None,
            }
        }
        let name = name.unwrap_or_else(|| Name::friendly(&mut rand::rng()));
        let player = Player::new(PlayerId::random(&mut rand::rng()), name, kind);
        let (text, token) = new_token();
        self.share_visitor(&player, Some(&token)).await;
        let identity = self.known.remember(token, Identity::visitor(player, token));
        Ok((SignIn { identity, token }, text))
    }

    /// Stores a visitor who has done more than look.
    pub(crate) fn enrol(&self, identity: &Identity) {
        if let Some(token) = identity.take_unstored_token() {
            self.journal.save_player(identity.player(), Some(token));
            identity.enrolled_by.store(self.journal.submitted(), Ordering::Relaxed);
        }
    }

    /// Returns everyone whose name this changed.
    async fn rename(&self, identity: &Identity, name: Name) -> Result<Vec<Player>, Refusal> {
        if identity.is_registered() {
            return self.reserve(identity, name, None).await?.ok_or(reserved(ErrorCode::BadValue));
        }
        self.journal.check_space()?;
        if self.store.account_by_name(&name).await?.is_some() {
            return Err(reserved(ErrorCode::BadValue));
        }
        identity.rename(name);
        self.enrol(identity);
        self.journal.save_player(identity.player(), None);
        self.share_rename(identity.id).await;
        Ok(vec![identity.player()])
    }

    /// Gives a name to a player alone, and a friendly one to each guest who had it. Returns
    /// everyone whose name changed, or none if another has reserved it.
    async fn reserve(
        &self,
        identity: &Identity,
        name: Name,
        password_hash: Option<&str>,
    ) -> Result<Option<Vec<Player>>, Refusal> {
        check_reservable(&name)?;
        self.enrol(identity);
        self.journal.flush().await?;
        let stand_in = Name::friendly(&mut rand::rng());
        if !self.store.reserve_name(identity.id, &name, password_hash, &stand_in).await? {
            return Ok(None);
        }
        identity.register(name.clone());
        self.share_change(identity.id).await;
        self.share_reservation(&name, &stand_in).await;
        let mut renamed = vec![identity.player()];
        renamed.extend(self.displace(&name, &stand_in).await);
        Ok(Some(renamed))
    }

    /// Renames the guests in memory who go by a name that has been reserved, and returns them.
    pub(crate) async fn displace(&self, name: &Name, stand_in: &Name) -> Vec<Player> {
        let mut renamed = Vec::new();
        for guest in self.known.guests_named(name) {
            guest.rename(stand_in.clone());
            // The guest may have taken the name after the flush.
            self.journal.save_player(guest.player(), None);
            self.share_visitor(&guest.player(), None).await;
            renamed.push(guest.player());
        }
        renamed
    }
}

pub(crate) fn check_reservable(name: &Name) -> Result<(), Refusal> {
    if name.is_stock() {
        let message = "That name is one that the server gives to guests. Choose your own.";
        return Err(ErrorCode::BadValue.because(message));
    }
    Ok(())
}

fn new_token() -> (String, TokenHash) {
    let text = hex::encode(rand::random::<[u8; TOKEN_BYTES]>());
    let hash = hash(&text);
    (text, hash)
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

fn banned() -> Refusal {
    ErrorCode::Banned.because("The operator of this server has banned you.")
}

fn reserved(code: ErrorCode) -> Refusal {
    code.because("That name, or one very like it, belongs to a registered player.")
}

fn kind(text: Option<&str>) -> Result<Kind, Refusal> {
    match text {
        None | Some("person") => Ok(Kind::Person),
        Some("tab") => Ok(Kind::Tab),
        Some("bot") => Ok(Kind::Bot),
        Some(_) => Err(ErrorCode::BadValue.because("A player's kind is person, tab or bot.")),
    }
}
