//! Argon2id, away from the runtime's workers, with attempts limited.

use std::ops::RangeInclusive;
use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, Rate};
use tokio::sync::Semaphore;

use crate::limits::{Address, Limiter};

const LENGTH: RangeInclusive<usize> = 8..=256;
/// Hashes that are running or waiting. They run one at a time, at 19 MiB each.
const MAX_PENDING: usize = 64;
const WRONG_FOR_AN_ACCOUNT: Rate = Rate::new(60_000, 10);
const WRONG_FROM_AN_ADDRESS: Rate = Rate::new(10_000, 30);
/// Lets a whole class register at once.
const NEW_FROM_AN_ADDRESS: Rate = Rate::new(5000, 200);
const TOO_MANY: &str = "Too many password attempts. Wait a minute and try again.";

pub(crate) struct Passwords {
    pending: Semaphore,
    running: Arc<Semaphore>,
    wrong_for: Limiter<PlayerId>,
    wrong_from: Limiter<Address>,
    new_from: Limiter<Address>,
}

impl Passwords {
    pub(crate) fn new() -> Self {
        Self {
            pending: Semaphore::new(MAX_PENDING),
            running: Arc::new(Semaphore::new(1)),
            wrong_for: Limiter::new(WRONG_FOR_AN_ACCOUNT, TOO_MANY),
            wrong_from: Limiter::new(WRONG_FROM_AN_ADDRESS, TOO_MANY),
            new_from: Limiter::new(NEW_FROM_AN_ADDRESS, TOO_MANY),
        }
    }

    pub(super) async fn hash(&self, from: Address, password: String) -> Result<String, Refusal> {
        if !LENGTH.contains(&password.chars().count()) {
            let message =
                format!("A password has {} to {} characters.", LENGTH.start(), LENGTH.end());
            return Err(ErrorCode::BadValue.because(message));
        }
        self.new_from.charge(from)?;
        self.in_turn(move || hash(&password)).await?.ok_or_else(busy)
    }

    /// `account` is a player and their password's hash, or none if the name was nobody's.
    pub(super) async fn verify(
        &self,
        from: Address,
        account: Option<(PlayerId, &str)>,
        password: String,
    ) -> Result<(), Refusal> {
        let wrong = || ErrorCode::WrongPassword.because("That name and password do not match.");
        // Charged first and refunded unless it proves wrong, so that attempts made at once all count.
        self.wrong_from.charge(from)?;
        let (player, hash) =
            account.map(|(player, hash)| (player, hash.to_owned())).ok_or_else(wrong)?;
        self.wrong_for.charge(player).inspect_err(|_| self.wrong_from.refund(&from))?;
        let matches = move || {
            Argon2::default().verify_password(normal(&password).as_bytes(), hash.as_str()).is_ok()
        };
        let outcome = self.in_turn(matches).await;
        if outcome != Ok(false) {
            self.wrong_from.refund(&from);
            self.wrong_for.refund(&player);
        }
        outcome?.then_some(()).ok_or_else(wrong)
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _pending = self.pending.try_acquire().map_err(|_| busy())?;
        let turn = self.running.clone().acquire_owned().await;
        tokio::task::spawn_blocking(move || (work(), drop(turn)).0).await.map_err(|_| busy())
    }
}

pub(crate) fn hash(password: &str) -> Option<String> {
    Some(Argon2::default().hash_password(normal(password).as_bytes()).ok()?.to_string())
}

/// Keyboards differ in how they compose the same letters.
fn normal(password: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(password).collect()
}

fn busy() -> Refusal {
    ErrorCode::Busy.because("Too many people are signing in. Try again in a moment.")
}
