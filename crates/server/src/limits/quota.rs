//! An amount that clients take portions of and keep, such as seats for bots or memory for photos.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Address;

/// A public address may hold half of it, or one portion of any size.
pub(crate) struct Quota {
    total: usize,
    used: Arc<Mutex<Used>>,
}

#[derive(Default)]
struct Used {
    in_all: usize,
    by_address: HashMap<Address, usize>,
}

/// Goes back to its quota when it is dropped.
pub(crate) struct Portion {
    used: Arc<Mutex<Used>>,
    /// A public one.
    address: Option<Address>,
    amount: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shortage {
    /// The portion is larger than the whole quota.
    TooLarge,
    /// This address has had its share.
    Share(Address),
    Full,
}

impl Quota {
    pub(crate) fn new(total: usize) -> Self {
        Self { total, used: Arc::default() }
    }

    pub(crate) fn take(&self, from: Option<Address>, amount: usize) -> Result<Portion, Shortage> {
        let (address, mut used) = (from.and_then(Address::if_public), self.used.lock());
        let is_over_share = |address: &Address| {
            used.by_address.get(address).is_some_and(|own| own + amount > self.total.div_ceil(2))
        };
        match address.filter(is_over_share) {
            _ if amount > self.total => Err(Shortage::TooLarge),
            Some(address) => Err(Shortage::Share(address)),
            None if used.in_all + amount > self.total => Err(Shortage::Full),
            None => Ok(self.grant(&mut used, address, amount)),
        }
    }

    /// For something that exists already, and so must count though it may not fit.
    pub(crate) fn take_anyway(&self, amount: usize) -> Portion {
        self.grant(&mut self.used.lock(), None, amount)
    }

    fn grant(&self, used: &mut Used, address: Option<Address>, amount: usize) -> Portion {
        used.in_all += amount;
        if let Some(address) = address {
            *used.by_address.entry(address).or_default() += amount;
        }
        Portion { used: self.used.clone(), address, amount }
    }
}

impl Portion {
    /// Whether giving this back would ease a shortage.
    pub(crate) fn eases(&self, shortage: Shortage) -> bool {
        match shortage {
            Shortage::TooLarge => false,
            Shortage::Share(address) => self.address == Some(address),
            Shortage::Full => true,
        }
    }
}

impl Drop for Portion {
    fn drop(&mut self) {
        let mut used = self.used.lock();
        used.in_all -= self.amount;
        if let Some(address) = self.address
            && let Some(own) = used.by_address.remove(&address).filter(|&own| own > self.amount)
        {
            used.by_address.insert(address, own - self.amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_gets_half_and_a_private_one_what_is_left() {
        let [public, other, private] =
            ["203.0.113.1", "203.0.113.2", "10.0.0.1"].map(|ip| Address::new(ip.parse().unwrap()));
        let quota = Quota::new(10);
        let take = |from, amount| quota.take(Some(from), amount);
        let held = [take(public, 3).unwrap(), take(public, 2).unwrap()];
        assert_eq!(take(public, 1).err(), Some(Shortage::Share(public)));
        assert_eq!(
            [6, 11].map(|n| take(other, n).err()),
            [Shortage::Full, Shortage::TooLarge].map(Some)
        );
        drop(held);
        assert!(take(public, 10).is_ok());
        assert!([(); 10].map(|()| take(private, 1)).iter().all(Result::is_ok));
    }
}
