//! What a player can do with their account. Each step reaches the store first, and then memory,
//! rooms and sockets.

mod corrections;
mod hashing;
mod identities;
mod invalidations;
mod passwords;
mod sharing;

use std::sync::Arc;

use tilerace_core::wire::Refusal;
use tilerace_core::{Kind, Name, Player, PlayerId, refusal};
use tokio::sync::mpsc::UnboundedReceiver;

use corrections::Corrections;
pub(crate) use hashing::hash as hash_password;
use identities::{Identities, banned, name_taken, new_token};
pub(crate) use identities::{SignIn, check_reservable};
use passwords::Passwords;
use sharing::{Message, Sharing};

use crate::cluster::SharedCounts;
use crate::limits::Address;
use crate::lobby::Lobby;
use crate::players::Identity;
use crate::rooms::RoomHandle;
use crate::store::{Journal, Store, TokenHash, has_password_already};
use crate::tournaments::Tournaments;
use crate::words::Decency;

pub(crate) struct Accounts {
    pub(crate) identities: Identities,
    passwords: Passwords,
    corrections: Corrections,
    lobby: Arc<Lobby>,
    tournaments: Arc<Tournaments>,
    store: Arc<Store>,
    journal: Arc<Journal>,
}

impl Accounts {
    /// `restored` gives the rooms that come back from the store.
    pub(crate) fn start(
        store: Arc<Store>,
        lobby: Arc<Lobby>,
        tournaments: Arc<Tournaments>,
        cluster: Option<SharedCounts>,
        decency: Arc<Decency>,
        restored: UnboundedReceiver<RoomHandle>,
    ) -> Arc<Self> {
        let rooms = lobby.rooms.clone();
        let (journal, cache) = (rooms.services.journal.clone(), rooms.services.players.clone());
        let corrections = Corrections { rooms, store: store.clone() };
        tokio::spawn(corrections.clone().correct_restored(restored));
        let identities = Identities {
            cache,
            store: store.clone(),
            journal: journal.clone(),
            sharing: Sharing(cluster.as_ref().map(|cluster| cluster.node.clone())),
            decency,
        };
        let accounts = Arc::new(Self {
            identities,
            passwords: Passwords::new(cluster),
            corrections,
            lobby,
            tournaments,
            store,
            journal,
        });
        tokio::spawn(invalidations::follow(accounts.clone()));
        accounts
    }

    /// Adds a password to a guest, which reserves their name.
    pub(crate) async fn register(
        &self,
        from: Address,
        guest: &SignIn,
        name: Option<Name>,
        password: String,
    ) -> Result<(), Refusal> {
        if guest.identity.is_registered() {
            return Err(has_password_already());
        }
        // Such an account could never be rated.
        if guest.identity.player().kind == Kind::Tab {
            return Err(refusal!(
                NotNow,
                "second_player",
                "A second player lives in one tab, and cannot add a password."
            ));
        }
        let name = name.unwrap_or_else(|| guest.identity.player().name);
        self.identities.check_new_name(&guest.identity, &name)?;
        let reserve = |hash: String| async move {
            self.identities.reserve(&guest.identity, name, Some(&hash)).await
        };
        let renamed = self.passwords.set(from, guest.identity.id, password, reserve).await?;
        self.show_names(renamed.ok_or_else(name_taken)?).await;
        Ok(())
    }

    pub(crate) async fn rename(&self, identity: &Identity, name: Name) -> Result<(), Refusal> {
        self.show_names(self.identities.rename(identity, name).await?).await;
        Ok(())
    }

    /// Tells renamed players and their rooms.
    async fn show_names(&self, renamed: Vec<Player>) {
        for player in renamed {
            self.lobby.sessions.welcome_again(player.id, self.lobby.whereabouts(player.id).await);
            // A room that is out of reach learns the name when its players come back to it.
            let _ = self.lobby.update(player).await;
        }
    }

    /// Returns the player and a new token.
    pub(crate) async fn sign_in(
        &self,
        from: Address,
        name: &str,
        password: String,
    ) -> Result<(Player, String), Refusal> {
        let account = self.store.account_by_name(&name.parse()?).await?;
        let is_banned = account.as_ref().is_some_and(|account| account.banned);
        let found = account.and_then(|account| Some((account.player, account.password_hash?)));
        let login = found.as_ref().map(|(player, hash)| (player.id, hash.as_str()));
        self.passwords.verify(from, login, password).await?;
        if is_banned {
            return Err(banned());
        }
        let changed =
            || refusal!(WrongPassword, "just_changed", "That password has just been changed.");
        let (player, hash) = found.ok_or_else(changed)?;
        let (text, token) = new_token();
        let ended = self.store.add_token(player.id, &hash, &token).await?.ok_or_else(changed)?;
        if !ended.is_empty() {
            self.revoke(player.id, |token| ended.iter().any(|ended| ended == token));
            self.identities.sharing.tell_all(Message::PlayerChanged(player.id)).await;
        }
        Ok((player, text))
    }

    pub(crate) async fn sign_out(&self, own: &SignIn) -> Result<(), Refusal> {
        self.journal.flush().await?;
        self.identities.sharing.forget_visitor(own.identity.id).await;
        self.store.remove_token(own.identity.id, &own.token).await?;
        self.revoke(own.identity.id, |token| *token == own.token);
        self.identities.sharing.tell_all(Message::PlayerChanged(own.identity.id)).await;
        Ok(())
    }

    pub(crate) async fn change_password(
        &self,
        from: Address,
        own: &SignIn,
        current: String,
        new: String,
    ) -> Result<(), Refusal> {
        if !own.identity.is_registered() {
            return Err(no_password());
        }
        self.confirm(from, own, current).await?;
        let replace = |hash: String| async move {
            self.store.set_password(own.identity.id, &hash, &own.token).await
        };
        self.passwords.set(from, own.identity.id, new, replace).await?;
        self.revoke(own.identity.id, |token| *token != own.token);
        self.identities.sharing.tell_all(Message::PlayerChanged(own.identity.id)).await;
        Ok(())
    }

    pub(crate) async fn delete_account(
        &self,
        from: Address,
        own: &SignIn,
        password: String,
    ) -> Result<(), Refusal> {
        let id = own.identity.id;
        self.confirm(from, own, password).await?;
        // A race is rated by what its players' ratings are when it ends.
        if self.lobby.seating(id).await?.is_some_and(|seat| seat.is_under_way) {
            return Err(refusal!(
                InRace,
                "room_racing",
                "Your room's race must end first, or you must leave it."
            ));
        }
        self.journal.flush().await?;
        self.identities.sharing.forget_visitor(id).await;
        self.store.delete_player(id).await?;
        let _ = self.forget_deleted(id).await;
        let _ = self.corrections.correct_rooms_showing(id).await;
        self.identities.sharing.tell_all(Message::PlayerChanged(id)).await;
        Ok(())
    }

    async fn forget_deleted(&self, id: PlayerId) -> Result<(), Refusal> {
        // Drop a visitor's token first, so that a request in flight cannot insert the row again.
        self.identities.cache.by_id(id).map(|identity| identity.take_unstored_token());
        self.revoke(id, |_| true);
        self.identities.cache.forget(id);
        let forgotten = self.tournaments.forget(id).await;
        self.lobby.evict(id).await.and(forgotten)
    }

    /// Checks the password of a player who has one.
    async fn confirm(&self, from: Address, own: &SignIn, password: String) -> Result<(), Refusal> {
        let id = own.identity.id;
        match self.store.account_by_id(id).await?.and_then(|account| account.password_hash) {
            Some(hash) => self.passwords.verify(from, Some((id, &hash)), password).await,
            None => Ok(()),
        }
    }

    fn revoke(&self, player: PlayerId, is_revoked: impl Fn(&TokenHash) -> bool) {
        self.identities.cache.revoke(player, &is_revoked);
        let refusal = refusal!(SignedOut, "revoked", "You have been signed out.");
        self.lobby.sessions.expel(player, is_revoked, &refusal);
    }
}

pub(crate) fn no_password() -> Refusal {
    refusal!(NotNow, "no_password", "You have no password yet.")
}
