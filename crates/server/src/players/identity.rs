use std::collections::HashMap;
use std::sync::atomic::AtomicU64;

use parking_lot::Mutex;
use tilerace_core::rating::Rating;
use tilerace_core::{Name, Player, PlayerId, Size};

use crate::store::{Account, TokenHash};

/// A player in memory, shared by all of their sockets.
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    /// The number of the journal's write that stores a visitor.
    pub(super) enrolled_by: AtomicU64,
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
    /// Counts the names taken in this process, which may be ahead of the store.
    renames: u64,
}

impl From<Account> for State {
    fn from(Account { player, password_hash, banned, ratings }: Account) -> Self {
        let (name_key, registered) = (player.name.key(), password_hash.is_some());
        Self { player, name_key, registered, banned, unstored_token: None, ratings, renames: 0 }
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
        Self {
            id: account.player.id,
            enrolled_by: AtomicU64::new(0),
            state: Mutex::new(account.into()),
        }
    }

    pub(super) fn renames(&self) -> u64 {
        self.state.lock().renames
    }

    /// Takes the store's word for everything, and returns whether a `welcome` would differ. None,
    /// with nothing changed, if there have been more than `renames` by now.
    pub(super) fn reload(&self, account: Account, renames: u64) -> Option<bool> {
        let mut state = self.state.lock();
        (state.renames == renames).then(|| {
            let old = std::mem::replace(&mut *state, State { renames, ..account.into() });
            (&old.player, old.registered) != (&state.player, state.registered)
        })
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

    /// The name's key spares most players the slower comparison.
    pub(super) fn is_guest_named(&self, name: &Name, key: &str) -> bool {
        let state = self.state.lock();
        !state.registered && state.name_key == key && state.player.name.passes_for(name)
    }

    pub(crate) fn rating(&self, size: Size) -> f64 {
        self.state.lock().ratings.get(&size).copied().unwrap_or(Rating::default().value)
    }

    pub(crate) fn set_rating(&self, size: Size, rating: f64) {
        self.state.lock().ratings.insert(size, rating);
    }

    pub(super) fn set_ratings(&self, ratings: HashMap<Size, f64>) {
        self.state.lock().ratings = ratings;
    }

    pub(super) fn rename(&self, name: Name) {
        let mut state = self.state.lock();
        state.renames += 1;
        (state.name_key, state.player.name) = (name.key(), name);
    }

    pub(super) fn register(&self, name: Name) {
        self.state.lock().registered = true;
        self.rename(name);
    }

    pub(super) fn is_visitor(&self) -> bool {
        self.state.lock().unstored_token.is_some()
    }

    pub(super) fn take_unstored_token(&self) -> Option<TokenHash> {
        self.state.lock().unstored_token.take()
    }
}
