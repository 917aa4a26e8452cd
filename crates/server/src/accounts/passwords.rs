//! Setting and checking passwords: one at a time, in turn, with attempts limited.

use std::ops::RangeInclusive;
use std::time::Duration;

use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, Rate, refusal};

use super::hashing;
use crate::cluster::{Allowance, Attempts, SharedCounts};
use crate::limits::{Address, Client, Limiter, Turn, Turns};

const LENGTH: RangeInclusive<usize> = 8..=256;
const TIMEOUT: Duration = Duration::from_secs(45);
const WRONG_FOR_AN_ACCOUNT: Allowance = Allowance { name: "account", every_ms: 60_000, burst: 10 };
/// These two let a class of 200 behind one address mistype, or register, a few times each.
const WRONG_FROM_AN_ADDRESS: Allowance =
    Allowance { name: "address", every_ms: 10_000, burst: 600 };
const NEW_FROM_AN_ADDRESS: Rate = Rate::new(5000, 600);
/// Counted apart, so that mistyped names never keep a right password out.
const UNKNOWN_NAMES_FROM_AN_ADDRESS: Allowance =
    Allowance { name: "names", every_ms: 10_000, burst: 30 };

pub(crate) struct Passwords {
    turns: Turns,
    wrong_for: Attempts<PlayerId>,
    wrong_from: Attempts<Address>,
    unknown_from: Attempts<Address>,
    new_from: Limiter<Address>,
}

impl Passwords {
    pub(crate) fn new(shared: Option<SharedCounts>) -> Self {
        let busy =
            || refusal!(Busy, "sign_ins", "Too many people are signing in. Try again in a moment.");
        let too_many = || {
            refusal!(
                SlowDown,
                "passwords",
                "Too many password attempts. Wait a minute and try again."
            )
        };
        let unknown = || {
            refusal!(
                SlowDown,
                "unknown_name",
                "No player with a password has that name. Check its spelling."
            )
        };
        Self {
            turns: Turns::new(1, TIMEOUT, busy),
            wrong_for: Attempts::new(WRONG_FOR_AN_ACCOUNT, too_many, shared.clone()),
            wrong_from: Attempts::new(WRONG_FROM_AN_ADDRESS, too_many, shared.clone()),
            unknown_from: Attempts::new(UNKNOWN_NAMES_FROM_AN_ADDRESS, unknown, shared),
            new_from: Limiter::new(NEW_FROM_AN_ADDRESS, too_many),
        }
    }

    /// Hashes a player's new password, and has `store` keep the hash. An attempt that the server is
    /// too busy for does not count against the address.
    pub(super) async fn set<T, F: Future<Output = Result<T, Refusal>>>(
        &self,
        from: Address,
        player: PlayerId,
        password: String,
        store: impl FnOnce(String) -> F,
    ) -> Result<T, Refusal> {
        if !LENGTH.contains(&password.chars().count()) {
            return Err(refusal!(
                BadValue,
                "password_length",
                "A password has {min} to {max} characters.",
                min = LENGTH.start(),
                max = LENGTH.end()
            ));
        }
        self.new_from.charge(from)?;
        let attempt = async {
            let turn = self.turns.wait(Client::new(from, Some(player))).await?;
            let hash = self.off_the_runtime(turn, move || hashing::hash(&password)).await?;
            store(hash.ok_or_else(|| self.turns.busy())?).await
        };
        attempt.await.inspect_err(|refusal| {
            if refusal.code == ErrorCode::Busy {
                self.new_from.refund(&from);
            }
        })
    }

    /// `account` is a player and their password's hash, or none if the name was nobody's.
    pub(super) async fn verify(
        &self,
        from: Address,
        account: Option<(PlayerId, &str)>,
        password: String,
    ) -> Result<(), Refusal> {
        let wrong = || refusal!(WrongPassword, "mismatch", "That name and password do not match.");
        let Some((player, hash)) = account.map(|(player, hash)| (player, hash.to_owned())) else {
            return self.unknown_from.charge(from).await.and(Err(wrong()));
        };
        // The limits are checked and charged within the turn, so attempts made at once all count.
        let turn = self.turns.wait(Client::new(from, Some(player))).await?;
        self.wrong_for.check(player).await?;
        self.wrong_from.check(from).await?;
        if self.off_the_runtime(turn.clone(), move || hashing::matches(&password, &hash)).await? {
            return Ok(());
        }
        let _ = (self.wrong_for.charge(player).await, self.wrong_from.charge(from).await);
        Err(wrong())
    }

    async fn off_the_runtime<T: Send + 'static>(
        &self,
        turn: Turn,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let done = tokio::task::spawn_blocking(move || (work(), drop(turn)).0).await;
        done.map_err(|_| self.turns.busy())
    }
}
