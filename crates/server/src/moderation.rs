//! What an operator can do to players and races. It works on the store alone, so it needs no
//! running server. One that runs follows within a second, by the store's invalidations.

use std::sync::Arc;

use tilerace_core::{Name, Player, PlayerId, RaceId};

use crate::Failure;
use crate::accounts::{check_reservable, hash_password};
use crate::store::{Account, Found, HeldSolve, Store, Voiding, is_same_name};

/// Wherever a method takes a `player` as text, that is an id or a registered player's name.
pub(crate) struct Moderation {
    store: Arc<Store>,
}

/// Something that waits for the operator's judgement.
pub(crate) enum Case {
    HeldSolve(HeldSolve),
    OptimalSolves { player: String, name: String },
    ForfeitWins { player: String, name: String, wins: i64 },
}

pub(crate) enum Cleared {
    Race(RaceId),
    Player(Player),
}

impl Moderation {
    pub(crate) fn new(store: Arc<Store>) -> Self {
        Self { store }
    }

    /// The players who have this id, or this in their name.
    pub(crate) async fn find(&self, text: &str) -> Result<Vec<Found>, Failure> {
        Ok(self.store.find_players(text).await?)
    }

    /// Returns the player as they were.
    pub(crate) async fn rename(&self, player: &str, name: &Name) -> Result<Player, Failure> {
        let account = self.account(player).await?;
        if account.password_hash.is_some() {
            check_reservable(name)?;
        }
        let replacement = Name::friendly(&mut rand::rng());
        if !self.store.force_name(account.player.id, name, &replacement).await? {
            return Err("Another player has reserved that name, or one very like it.".into());
        }
        Ok(account.player)
    }

    pub(crate) async fn set_banned(&self, player: &str, banned: bool) -> Result<Player, Failure> {
        let player = self.account(player).await?.player;
        self.store.set_banned(player.id, banned).await?;
        Ok(player)
    }

    /// Returns the new password, and signs the player out everywhere.
    pub(crate) async fn reset_password(&self, player: &str) -> Result<String, Failure> {
        let Account { player, password_hash, .. } = self.account(player).await?;
        if password_hash.is_none() {
            return Err(format!("{} is a guest, and has no password to reset.", player.name).into());
        }
        let password = PlayerId::random(&mut rand::rng()).to_string().to_lowercase();
        let hash = hash_password(&password).ok_or("The password cannot be hashed.")?;
        self.store.force_password(player.id, &hash).await?;
        Ok(password)
    }

    pub(crate) async fn cases(&self) -> Result<Vec<Case>, Failure> {
        let held = self.store.held_solves().await?.into_iter().map(Case::HeldSolve);
        let optimal = self.store.flagged_players().await?.into_iter();
        let optimal = optimal.map(|(player, name)| Case::OptimalSolves { player, name });
        let forfeits = self.store.long_forfeit_runs().await?.into_iter();
        let forfeits =
            forfeits.map(|(player, name, wins)| Case::ForfeitWins { player, name, wins });
        Ok(held.chain(optimal).chain(forfeits).collect())
    }

    /// Lets a race's held solves count, or takes the flag off a player.
    pub(crate) async fn clear(&self, race_or_player: &str) -> Result<Cleared, Failure> {
        if let Ok(race) = race_or_player.parse()
            && self.store.clear_race(race).await?
        {
            return Ok(Cleared::Race(race));
        }
        match self.account(race_or_player).await {
            Ok(Account { player, .. }) if self.store.clear_flag(player.id).await? => {
                Ok(Cleared::Player(player))
            }
            _ => Err("That is neither a race with a held solve nor a flagged player.".into()),
        }
    }

    /// Returns false if the race was void already.
    pub(crate) async fn void(&self, race: RaceId) -> Result<bool, Failure> {
        match self.store.void_race(race).await? {
            Voiding::Done => Ok(true),
            Voiding::AlreadyVoid => Ok(false),
            Voiding::NoSuchRace => Err("No race that has ended has that id.".into()),
        }
    }

    async fn account(&self, player: &str) -> Result<Account, Failure> {
        if let Ok(id) = player.parse()
            && let Some(account) = self.store.account_by_id(id).await?
        {
            return Ok(account);
        }
        let unknown =
            "No player has that id, and no registered player that name. Try `tilerace admin find`.";
        let name = player.parse().or(Err(unknown))?;
        let account = self.store.account_by_name(&name).await?.ok_or(unknown)?;
        let Player { id, name: found, .. } = &account.player;
        if !is_same_name(found, &name) {
            let hint = format!("If you mean {found}, give their id, {id}.");
            return Err(format!("No registered player has that name. {hint}").into());
        }
        Ok(account)
    }
}
