use std::collections::HashMap;

use parking_lot::Mutex;
use tilerace_core::rating::Rating;
use tilerace_core::{Name, Player, PlayerId, Size};

use crate::store::{Account, TokenHash};

/// A player in memory, shared by all of their sockets.
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    state: Mutex<State>,
}

struct State {
    player: Player,
    name_key: String,
    registered: bool,
    banned: bool,
    /// Until the visitor is stored.
    unstored_token: Option<TokenHash>,
    /// For pairing. Those that count are the store's.
    ratings: HashMap<Size, f64>,
}

impl From<Account> for State {
    fn from(Account { player, password_hash, banned, ratings }: Account) -> Self {
        let (name_key, registered) = (player.name.key(), password_hash.is_some());
        Self { player, name_key, registered, banned, unstored_token: None, ratings }
    }
}

impl Identity {
    pub(super) fn visitor(player: Player, token: TokenHash) -> Self {
        let mut visitor = Self::house(player);
        visitor.state.get_mut().unstored_token = Some(token);
        visitor
    }

    /// A player with no token and no account.
    pub(crate) fn house(player: Player) -> Self {
        Self::stored(Account {
            player,
            password_hash: None,
            banned: false,
            ratings: HashMap::new(),
        })
    }

    pub(super) fn stored(account: Account) -> Self {
        Self { id: account.player.id, state: Mutex::new(account.into()) }
    }

    /// Takes the store's word for everything, and returns whether the name changed.
    pub(super) fn reload(&self, account: Account) -> bool {
        let mut state = self.state.lock();
        std::mem::replace(&mut *state, account.into()).player != state.player
    }

    pub(super) fn is_banned(&self) -> bool {
        self.state.lock().banned
    }

    pub(crate) fn player(&self) -> Player {
        self.state.lock().player.clone()
    }

    pub(crate) fn is_registered(&self) -> bool {
        self.state.lock().registered
    }

    pub(super) fn is_guest_named(&self, key: &str) -> bool {
        let state = self.state.lock();
        !state.registered && state.name_key == key
    }

    pub(crate) fn rating(&self, size: Size) -> f64 {
        self.state.lock().ratings.get(&size).copied().unwrap_or(Rating::default().value)
    }

    pub(crate) fn set_rating(&self, size: Size, rating: f64) {
        self.state.lock().ratings.insert(size, rating);
    }

    pub(super) fn rename(&self, name: Name) {
        let mut state = self.state.lock();
        (state.name_key, state.player.name) = (name.key(), name);
    }

    pub(super) fn register(&self, name: Name) {
        self.state.lock().registered = true;
        self.rename(name);
    }

    pub(super) fn take_unstored_token(&self) -> Option<TokenHash> {
        self.state.lock().unstored_token.take()
    }
}
