//! Who is behind a token, and the names that they may go by.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tilerace_core::wire::{Hello, Refusal};
use tilerace_core::{Kind, Name, Player, PlayerId, client_bug, refusal};

use super::sharing::{Message, Sharing};
use crate::players::{Identity, PlayerCache};
use crate::store::{Journal, Store, TokenHash, name_locked};
use crate::words::{Decency, guest_names};

const TOKEN_BYTES: usize = 24;

/// A player on one device.
#[derive(Clone)]
pub(crate) struct SignIn {
    pub(crate) identity: Arc<Identity>,
    pub(crate) token: TokenHash,
}

pub(crate) struct Identities {
    pub(super) cache: Arc<PlayerCache>,
    pub(super) store: Arc<Store>,
    pub(super) journal: Arc<Journal>,
    pub(super) sharing: Sharing,
    pub(super) decency: Arc<Decency>,
}

impl Identities {
    /// None for a token that is nobody's, and an error if the store cannot say.
    pub(crate) async fn find(&self, token: &str) -> Result<Option<SignIn>, Refusal> {
        if token.len() != 2 * TOKEN_BYTES {
            return Ok(None);
        }
        let token = hash(token);
        loop {
            if let Some(identity) = self.cache.by_token(&token) {
                return if identity.is_banned() {
                    Err(banned())
                } else {
                    Ok(Some(SignIn { identity, token }))
                };
            }
            let revocations = self.cache.revocations();
            let identity = match self.store.account_by_token(&token).await {
                Ok(Some(account)) => Some(Identity::stored(account)),
                Ok(None) => self.visitor_of_another_node(token).await?,
                Err(busy) => Some(self.sharing.ask_whose(token).await.ok_or(busy)?),
            };
            let Some(identity) = identity else { return Ok(None) };
            self.cache.remember_unless_revoked(token, identity, revocations);
        }
    }

    /// The player behind a valid token, or else a new guest, and the token to keep.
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
        name.iter().try_for_each(|name| self.decency.check(name.as_str()))?;
        admit_guest()?;
        if let Some(wanted) = &name {
            match self.store.account_by_name(wanted).await {
                Ok(None) => {}
                Ok(Some(_)) => return Err(name_reserved()),
                // A name that cannot be checked is no reason to keep a guest from playing.
                Err(_) => name = None,
            }
        }
        let name = match name {
            Some(name) => name,
            None => self.name_for_guest(hello.language.as_deref()).await,
        };
        let player = Player::new(PlayerId::random(&mut rand::rng()), name, kind);
        let (text, token) = new_token();
        self.sharing.keep_visitor(&player, Some(&token)).await;
        let identity = self.cache.remember(token, Identity::visitor(player, token));
        Ok((SignIn { identity, token }, text))
    }

    /// A generated name in the guest's language, or else in English.
    async fn name_for_guest(&self, language: Option<&str>) -> Name {
        let translated = language.and_then(|tag| guest_names::choose(tag, &mut rand::rng()));
        // Someone may have reserved the name before its language was added.
        if let Some(name) = translated
            && (name.is_stock() || matches!(self.store.account_by_name(&name).await, Ok(None)))
        {
            return name;
        }
        Name::friendly(&mut rand::rng())
    }

    /// Reads a token that the store lacks but Redis may have.
    async fn visitor_of_another_node(&self, token: TokenHash) -> Result<Option<Identity>, Refusal> {
        let Some(player) = self.sharing.visitor_by_token(&token).await? else { return Ok(None) };
        Ok(match self.store.account_by_id(player.id).await? {
            Some(account) if account.password_hash.is_some() || account.banned => {
                self.store.account_by_token(&token).await?.map(Identity::stored)
            }
            // A room's owner may have added the row before the visitor's own node added the token.
            account => {
                Some(Identity::visitor(account.map_or(player, |account| account.player), token))
            }
        })
    }

    /// A player whom the store does not have.
    pub(crate) async fn visitor(&self, id: PlayerId) -> Result<Option<Player>, Refusal> {
        match self.cache.by_id(id) {
            Some(identity) => Ok(Some(identity.player())),
            None => self.sharing.visitor(id).await,
        }
    }

    /// Gives a visitor a row, so that they can be reported or acted on. It does nothing for others.
    pub(crate) async fn enrol(&self, id: PlayerId) -> Result<(), Refusal> {
        if let Some(identity) = self.cache.by_id(id) {
            identity.enrol(&self.journal);
        } else if let Some(player) = self.sharing.visitor(id).await? {
            self.journal.expect_player(player);
        }
        Ok(())
    }

    /// Catches up with races that other nodes ran. A stale rating only makes a worse pairing.
    pub(crate) async fn refresh_ratings(&self, identity: &Identity) {
        if self.sharing.is_on()
            && let Ok(ratings) = self.store.ratings_of(identity.id).await
        {
            identity.set_ratings(ratings);
        }
    }

    /// A name that an admin has set may stay, whatever the filter says of it.
    pub(super) fn check_new_name(&self, identity: &Identity, name: &Name) -> Result<(), Refusal> {
        match identity.is_name_locked() {
            true if identity.player().name == *name => Ok(()),
            true => Err(name_locked()),
            false => self.decency.check(name.as_str()),
        }
    }

    /// Returns everyone whose name this changed.
    pub(super) async fn rename(
        &self,
        identity: &Identity,
        name: Name,
    ) -> Result<Vec<Player>, Refusal> {
        self.check_new_name(identity, &name)?;
        if identity.is_registered() {
            return self.reserve(identity, name, None).await?.ok_or_else(name_reserved);
        }
        self.journal.check_space()?;
        if self.store.account_by_name(&name).await?.is_some() {
            return Err(name_reserved());
        }
        identity.rename(name);
        identity.enrol(&self.journal);
        self.journal.save_player(identity.player(), None);
        if self.sharing.is_on() && self.journal.flush().await.is_ok() {
            let _ = self.store.invalidate(identity.id).await;
            self.sharing.tell_all(Message::PlayerChanged(identity.id)).await;
        }
        Ok(vec![identity.player()])
    }

    /// Gives a name to a player alone, and a friendly one to each guest who had it. Returns
    /// everyone whose name changed, or none if another has reserved it.
    pub(super) async fn reserve(
        &self,
        identity: &Identity,
        name: Name,
        password_hash: Option<&str>,
    ) -> Result<Option<Vec<Player>>, Refusal> {
        check_reservable(&name)?;
        identity.enrol(&self.journal);
        self.journal.flush().await?;
        let replacement = Name::friendly(&mut rand::rng());
        if !self.store.reserve_name(identity.id, &name, password_hash, &replacement).await? {
            return Ok(None);
        }
        identity.register(name.clone());
        self.sharing.tell_all(Message::PlayerChanged(identity.id)).await;
        self.sharing
            .tell_all(Message::NameReserved {
                name: name.clone(),
                replacement: replacement.clone(),
            })
            .await;
        let mut renamed = vec![identity.player()];
        renamed.extend(self.displace(&name, &replacement).await);
        Ok(Some(renamed))
    }

    /// Renames the guests in memory who go by a name that has been reserved, and returns them.
    pub(super) async fn displace(&self, name: &Name, replacement: &Name) -> Vec<Player> {
        let mut renamed = Vec::new();
        for guest in self.cache.guests_named(name) {
            guest.rename(replacement.clone());
            // The guest may have taken the name after the flush.
            self.journal.save_player(guest.player(), None);
            self.sharing.keep_visitor(&guest.player(), None).await;
            renamed.push(guest.player());
        }
        renamed
    }
}

pub(crate) fn check_reservable(name: &Name) -> Result<(), Refusal> {
    if name.is_stock() || guest_names::is_handed_out(name) {
        return Err(refusal!(
            BadValue,
            "name_stock",
            "That name is one that the server gives to guests. Choose your own."
        ));
    }
    Ok(())
}

pub(super) fn new_token() -> (String, TokenHash) {
    let text = hex::encode(rand::random::<[u8; TOKEN_BYTES]>());
    let hash = hash(&text);
    (text, hash)
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

pub(super) fn banned() -> Refusal {
    refusal!(Banned, "by_operator", "The operator of this server has banned you.")
}

fn name_reserved() -> Refusal {
    refusal!(
        BadValue,
        "name_reserved",
        "That name, or one very like it, belongs to a registered player."
    )
}

/// The same, to someone who is registering.
pub(super) fn name_taken() -> Refusal {
    refusal!(
        NameTaken,
        "name_reserved",
        "That name, or one very like it, belongs to a registered player."
    )
}

fn kind(text: Option<&str>) -> Result<Kind, Refusal> {
    match text {
        None | Some("person") => Ok(Kind::Person),
        Some("tab") => Ok(Kind::Tab),
        Some("bot") => Ok(Kind::Bot),
        Some(_) => Err(client_bug!(BadValue, "A player's kind is person, tab or bot.")),
    }
}
