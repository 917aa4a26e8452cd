//! Limits for each socket and each client address. Loopback and private addresses are exempt.

mod address;
mod budget;
mod fair_queue;
mod limiter;
mod quota;
mod turns;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, Rate, refusal};

pub(crate) use address::Address;
pub(crate) use budget::Budget;
pub(crate) use fair_queue::Client;
pub(crate) use limiter::Limiter;
pub(crate) use quota::{Portion, Quota, Shortage};
pub(crate) use turns::{Turn, Turns};

use crate::config::LimitSettings;

const MINUTE_MS: u64 = 60 * 1000;
const HOUR_MS: u64 = 60 * MINUTE_MS;
/// Generous, since a whole class may be mistyping behind one address.
const WRONG_CODES: Rate = Rate::new(1000, 100);
const PHOTOS: Rate = Rate::new(10_000, 20);
/// Each reads every player's name.
const SEARCHES: Rate = Rate::new(500, 100);
/// Practice is charged by this much, at 8 KiB a second after a first 128 MiB.
const PRACTICE_UNIT_BYTES: u64 = 2 << 10;
const PRACTICE_UNITS: Rate = Rate::new(250, 64 << 10);
const INVITATIONS_TO_ONE_PLAYER: Rate = Rate::new(MINUTE_MS, 4);
const INVITATIONS_FROM_A_PLAYER: Rate = Rate::new(10_000, 20);
const INVITATIONS_FROM_AN_ADDRESS: Rate = Rate::new(2000, 100);
const REPORTS_FROM_AN_ADDRESS: Rate = Rate::new(5 * MINUTE_MS, 60);

pub(crate) struct Limits {
    pub(crate) requests: PerAddress,
    pub(crate) guests: PerAddress,
    pub(crate) rooms: PerAddress,
    pub(crate) photos: PerAddress,
    pub(crate) searches: PerAddress,
    practice: PerAddress,
    invitations: PerAddress,
    invitations_by_sender: Limiter<PlayerId>,
    invitations_by_pair: Limiter<[PlayerId; 2]>,
    pub(crate) reports: PerAddress,
    wrong_codes: Limiter<Address>,
    sockets: Arc<Mutex<SocketCounts>>,
    max_sockets: usize,
    sockets_per_address: usize,
}

pub(crate) struct PerAddress(Limiter<Address>);

#[derive(Default)]
struct SocketCounts {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// A socket counts against the limits until this is dropped.
pub(crate) struct SocketPermit {
    counts: Arc<Mutex<SocketCounts>>,
    address: Address,
}

impl PerAddress {
    pub(crate) fn charge(&self, from: Address) -> Result<(), Refusal> {
        from.if_public().map_or(Ok(()), |address| self.0.charge(address))
    }

    /// All or none, so that a large request which is refused does not use up what it waits for.
    fn charge_many(&self, from: Address, count: u64) -> Result<(), Refusal> {
        let Some(address) = from.if_public() else { return Ok(()) };
        for charged in 0..count {
            let refund = |_: &Refusal| (0..charged).for_each(|_| self.0.refund(&address));
            self.0.charge(address).inspect_err(refund)?;
        }
        Ok(())
    }
}

impl Limits {
    /// `max_sockets` stands in for the setting, which the open-file limit may have lowered.
    pub(crate) fn new(settings: &LimitSettings, max_sockets: usize) -> Self {
        let per = |count: usize, period_ms, refusal| {
            PerAddress(Limiter::new(Rate::per(count as u64, period_ms), refusal))
        };
        Self {
            requests: per(settings.requests_per_address_minute, MINUTE_MS, || {
                refusal!(
                    SlowDown,
                    "requests",
                    "Too many requests from your address. Wait a little."
                )
            }),
            guests: per(settings.guests_per_address_hour, HOUR_MS, || {
                refusal!(
                    SlowDown,
                    "guests",
                    "Too many new players from your address. Wait a little."
                )
            }),
            rooms: per(settings.rooms_per_address_hour, HOUR_MS, || {
                refusal!(SlowDown, "rooms", "Too many new rooms from your address. Wait a little.")
            }),
            photos: PerAddress(Limiter::new(PHOTOS, || {
                refusal!(SlowDown, "photos", "Too many photos. Wait a little and try again.")
            })),
            searches: PerAddress(Limiter::new(SEARCHES, || {
                refusal!(SlowDown, "searches", "Too many searches. Wait a little and try again.")
            })),
            practice: PerAddress(Limiter::new(PRACTICE_UNITS, || {
                refusal!(SlowDown, "practice", "Too many solves from your address. Wait a little.")
            })),
            invitations: PerAddress(Limiter::new(
                INVITATIONS_FROM_AN_ADDRESS,
                too_many_invitations,
            )),
            invitations_by_sender: Limiter::new(INVITATIONS_FROM_A_PLAYER, too_many_invitations),
            invitations_by_pair: Limiter::new(INVITATIONS_TO_ONE_PLAYER, too_many_invitations),
            reports: PerAddress(Limiter::new(REPORTS_FROM_AN_ADDRESS, too_many_reports)),
            wrong_codes: Limiter::new(WRONG_CODES, too_many_wrong_codes),
            sockets: Arc::default(),
            max_sockets,
            sockets_per_address: settings.sockets_per_address,
        }
    }

    pub(crate) fn admit_socket(&self, address: Address) -> Result<SocketPermit, Refusal> {
        let mut counts = self.sockets.lock();
        if counts.total >= self.max_sockets {
            return Err(refusal!(Busy, "full", "The server is full. Try again in a while."));
        }
        let own = counts.by_address.entry(address).or_default();
        if address.if_public().is_some() && *own >= self.sockets_per_address {
            return Err(refusal!(
                Busy,
                "connections",
                "Too many connections are open from your address."
            ));
        }
        *own += 1;
        counts.total += 1;
        Ok(SocketPermit { counts: self.sockets.clone(), address })
    }

    /// Keeps one address from filling the database through many accounts.
    pub(crate) fn charge_practice(&self, from: Address, bytes: u64) -> Result<(), Refusal> {
        self.practice.charge_many(from, bytes.div_ceil(PRACTICE_UNIT_BYTES))
    }

    /// For an invitation, or a challenge that is addressed to someone.
    pub(crate) fn charge_invitation(
        &self,
        from: Address,
        sender: PlayerId,
        receiver: PlayerId,
    ) -> Result<(), Refusal> {
        self.invitations_by_pair.charge([sender, receiver])?;
        self.invitations_by_sender.charge(sender)?;
        self.invitations.charge(from)
    }

    /// Runs anything that looks up a room or a tournament by its code. Past the limit even a right code is
    /// refused, or the refusals would tell a guesser which codes are wrong.
    pub(crate) async fn guess<T>(
        &self,
        from: Address,
        look_up: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let Some(address) = from.if_public() else { return look_up.await };
        self.wrong_codes.check(&address)?;
        look_up.await.inspect_err(|refusal| {
            if refusal.code == ErrorCode::NoSuchRoom || *refusal == no_such_tournament() {
                let _ = self.wrong_codes.charge(address);
            }
        })
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        counts.total -= 1;
        if let Some(own @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, own - 1);
        }
    }
}

pub(crate) fn no_such_tournament() -> Refusal {
    refusal!(NotFound, "tournament", "No tournament has that code. It may have been deleted.")
}

fn too_many_wrong_codes() -> Refusal {
    refusal!(SlowDown, "wrong_codes", "Too many wrong room codes. Wait a little and try again.")
}

fn too_many_invitations() -> Refusal {
    refusal!(SlowDown, "invitations", "Too many invitations. Wait a little and try again.")
}

pub(crate) fn too_many_reports() -> Refusal {
    refusal!(SlowDown, "reports", "Too many reports. Wait a few minutes and try again.")
}

#[cfg(test)]
mod tests {
    use super::fair_queue::tests::client;
    use super::*;

    #[test]
    fn a_large_charge_that_is_refused_uses_nothing_up() {
        let limit = PerAddress(Limiter::new(Rate::new(HOUR_MS, 10), too_many_invitations));
        let [first, second] = ["a1", "b1"].map(|label| client(label).address);
        let allowed = [6, 5, 4, 1].map(|count| limit.charge_many(first, count).is_ok());
        assert_eq!(allowed, [true, false, true, false]);
        assert!(limit.charge_many(second, 10).is_ok());
    }
}
