//! Rate limits for each client address.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};

use parking_lot::Mutex;
use std::collections::HashMap;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Meter, Rate};

use crate::clock;

/// A limiter that tracks this many parties lets new ones pass rather than grow.
const MAX_TRACKED: usize = 100_000;
const SWEEP_EVERY_MS: u64 = 10_000;
/// Generous, since a whole class may be mistyping behind one address.
const WRONG_CODES: Rate = Rate::new(1000, 100);
const PHOTOS: Rate = Rate::new(10_000, 20);

/// Where a request came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl Address {
    pub(crate) fn new(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }

    /// None for a loopback or private address, since a container's bridge or a school's network
    /// may hide a crowd behind it.
    fn if_public(self) -> Option<Self> {
        let local = match self.0 {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            IpAddr::V6(ip) => {
                ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()
            }
        };
        (!local).then_some(self)
    }
}

/// One rate, metered apart for each key.
pub(crate) struct Limiter<K> {
    rate: Rate,
    refusal: &'static str,
    meters: Mutex<(HashMap<K, Meter>, u64)>,
}

impl<K: Hash + Eq> Limiter<K> {
    pub(crate) fn new(rate: Rate, refusal: &'static str) -> Self {
        Self { rate, refusal, meters: Mutex::default() }
    }

    pub(crate) fn check(&self, key: &K) -> Result<(), Refusal> {
        let meter = self.meters.lock().0.get(key).copied().unwrap_or_default();
        self.verdict(meter.allows(self.rate, clock::now()))
    }

    pub(crate) fn charge(&self, key: K) -> Result<(), Refusal> {
        let now = clock::now();
        let (meters, next_sweep) = &mut *self.meters.lock();
        if now >= *next_sweep {
            meters.retain(|_, meter| !meter.is_idle(now));
            *next_sweep = now + SWEEP_EVERY_MS;
        }
        let untracked = meters.len() >= MAX_TRACKED && !meters.contains_key(&key);
        self.verdict(untracked || meters.entry(key).or_default().charge(self.rate, now))
    }

    pub(crate) fn refund(&self, key: &K) {
        if let Some(meter) = self.meters.lock().0.get_mut(key) {
            meter.refund(self.rate);
        }
    }

    fn verdict(&self, allowed: bool) -> Result<(), Refusal> {
        if allowed { Ok(()) } else { Err(ErrorCode::SlowDown.because(self.refusal)) }
    }
}

pub(crate) const TOO_MANY_WRONG_CODES: &str =
    "Too many wrong room codes. Wait a little and try again.";

pub(crate) struct Limits {
    wrong_codes: Limiter<Address>,
    photos: Limiter<Address>,
}

impl Limits {
    pub(crate) fn new() -> Self {
        Self {
            wrong_codes: Limiter::new(WRONG_CODES, TOO_MANY_WRONG_CODES),
            photos: Limiter::new(PHOTOS, "Too many photos. Wait a little and try again."),
        }
    }

    /// Runs anything that looks up a room by its code. Past the limit even a right code is
    /// refused, or the refusals would tell a guesser which codes are wrong.
    pub(crate) fn guess<T>(
        &self,
        from: Address,
        look_up: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let Some(address) = from.if_public() else { return look_up() };
        self.wrong_codes.check(&address)?;
        look_up().inspect_err(|refusal| {
            if refusal.code == ErrorCode::NoSuchRoom {
                let _ = self.wrong_codes.charge(address);
            }
        })
    }

    pub(crate) fn upload(&self, from: Address) -> Result<(), Refusal> {
        from.if_public().map_or(Ok(()), |address| self.photos.charge(address))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesses_allowed(limits: &Limits, from: &str) -> usize {
        let address = Address::new(from.parse().unwrap());
        let wrong = || limits.guess::<()>(address, || Err(ErrorCode::NoSuchRoom.because("")));
        (0..1000).take_while(|_| wrong().unwrap_err().code == ErrorCode::NoSuchRoom).count()
    }

    #[test]
    fn a_public_address_or_network_runs_out_of_guesses_and_a_private_one_does_not() {
        let limits = Limits::new();
        for (first, same) in [("203.0.113.9", "::ffff:203.0.113.9"), ("2001:db8::1", "2001:db8::2")]
        {
            assert!((100..200).contains(&guesses_allowed(&limits, first)));
            assert!(guesses_allowed(&limits, same) < 100);
        }
        for local in ["127.0.0.1", "::1", "172.17.0.1", "fd00::1"] {
            assert_eq!(guesses_allowed(&limits, local), 1000);
        }
    }
}
