use std::collections::HashMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tilerace_core::rating::Rating;
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, Player, PlayerId, Size};

use crate::store::{Account, Journal, TokenHash};

/// A player in memory, shared by all of their sockets.
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    state: Mutex<State>,
}

/// A player as one node describes them to another.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Introduction {
    pub(crate) player: Player,
    pub(crate) is_registered: bool,
    pub(crate) is_stored: bool,
}

struct State {
    player: Player,
    name_key: String,
    registered: bool,
    banned: bool,
    admin: bool,
    name_locked: bool,
    /// Until the visitor is stored.
    unstored_token: Option<TokenHash>,
    /// The number of the journal's write that stores a visitor.
    enrolled_by: u64,
    /// For pairing. Those that count are the store's.
    ratings: HashMap<Size, f64>,
    /// Counts the names taken in this process, which may be ahead of the store.
    renames: u64,
}

impl From<Account> for State {
    fn from(
        Account { player, password_hash, banned, admin, name_locked, ratings }: Account,
    ) -> Self {
        let (name_key, registered) = (player.name.key(), password_hash.is_some());
        Self {
            player,
            name_key,
            registered,
            banned,
            admin,
            name_locked,
            unstored_token: None,
            enrolled_by: 0,
            ratings,
            renames: 0,
        }
    }
}

impl State {
    fn is_stored(&self, journal: &Journal) -> bool {
        self.unstored_token.is_none() && journal.is_durable(self.enrolled_by)
    }

    fn in_welcome(&self) -> (&Player, [bool; 3]) {
        (&self.player, [self.registered, self.admin, self.name_locked])
    }
}

impl Identity {
    pub(crate) fn visitor(player: Player, token: TokenHash) -> Self {
        let mut visitor = Self::without_account(player);
        visitor.state.get_mut().unstored_token = Some(token);
        visitor
    }

    pub(crate) fn without_account(player: Player) -> Self {
        Self::stored(Account {
            player,
            password_hash: None,
            banned: false,
            admin: false,
            name_locked: false,
            ratings: HashMap::new(),
        })
    }

    pub(crate) fn stored(account: Account) -> Self {
        Self { id: account.player.id, state: Mutex::new(account.into()) }
    }

    pub(crate) fn renames(&self) -> u64 {
        self.state.lock().renames
    }

    /// Replaces everything with what the store has, and returns whether a `welcome` would differ. None,
    /// with nothing changed, if there have been more than `renames` by now.
    pub(crate) fn reload(&self, account: Account, renames: u64) -> Option<bool> {
        let mut state = self.state.lock();
        (state.renames == renames).then(|| {
            let old = std::mem::replace(&mut *state, State { renames, ..account.into() });
            old.in_welcome() != state.in_welcome()
        })
    }

    pub(crate) fn is_banned(&self) -> bool {
        self.state.lock().banned
    }

    /// For showing the tools. Whether they may be used is the store's to say.
    pub(crate) fn is_admin(&self) -> bool {
        self.state.lock().admin
    }

    pub(crate) fn is_name_locked(&self) -> bool {
        self.state.lock().name_locked
    }

    pub(crate) fn player(&self) -> Player {
        self.state.lock().player.clone()
    }

    pub(crate) fn is_registered(&self) -> bool {
        self.state.lock().registered
    }

    /// The name's key spares most players the slower comparison.
    pub(crate) fn is_guest_named(&self, name: &Name, key: &str) -> bool {
        let state = self.state.lock();
        !state.registered && state.name_key == key && state.player.name.passes_for(name)
    }

    pub(crate) fn rating(&self, size: Size) -> f64 {
        self.state.lock().ratings.get(&size).copied().unwrap_or(Rating::default().value)
    }

    pub(crate) fn set_rating(&self, size: Size, rating: f64) {
        self.state.lock().ratings.insert(size, rating);
    }

    pub(crate) fn set_ratings(&self, ratings: HashMap<Size, f64>) {
        self.state.lock().ratings = ratings;
    }

    pub(crate) fn rename(&self, name: Name) {
        let mut state = self.state.lock();
        state.renames += 1;
        (state.name_key, state.player.name) = (name.key(), name);
    }

    pub(crate) fn register(&self, name: Name) {
        self.state.lock().registered = true;
        self.rename(name);
    }

    /// Stores a visitor who has done more than look.
    pub(crate) fn enrol(&self, journal: &Journal) {
        let mut state = self.state.lock();
        if let Some(token) = state.unstored_token.take() {
            journal.save_player(state.player.clone(), Some(token));
            state.enrolled_by = journal.submitted();
        }
    }

    /// As [`Identity::enrol`], and waits until the store has the player's row, for a write that
    /// refers to it.
    pub(crate) async fn ensure_stored(&self, journal: &Journal) -> Result<(), Refusal> {
        self.enrol(journal);
        let is_stored = self.state.lock().is_stored(journal);
        if is_stored { Ok(()) } else { journal.flush().await }
    }

    pub(crate) fn introduction(&self, journal: &Journal) -> Introduction {
        let state = self.state.lock();
        let is_stored = state.is_stored(journal);
        Introduction { player: state.player.clone(), is_registered: state.registered, is_stored }
    }

    pub(crate) fn take_unstored_token(&self) -> Option<TokenHash> {
        self.state.lock().unstored_token.take()
    }
}
