//! A queue that serves addresses in turn, and within an address its players in turn.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::Ipv4Addr;

use tilerace_core::PlayerId;

use super::Address;

/// Whom some work is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Client {
    pub(super) address: Address,
    /// None for a request that needs no token.
    pub(super) player: Option<PlayerId>,
}

impl Client {
    pub(crate) fn new(address: Address, player: Option<PlayerId>) -> Self {
        Self { address, player }
    }

    /// For work that the server sets itself.
    pub(crate) fn server() -> Self {
        Self::new(Address::new(Ipv4Addr::UNSPECIFIED.into()), None)
    }
}

/// The front comes first.
pub(super) struct FairQueue<T>(Vec<(Client, T)>);

impl<T> FairQueue<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn count_of(&self, client: Client) -> usize {
        self.0.iter().filter(|(other, _)| *other == client).count()
    }

    pub(super) fn retain(&mut self, is_wanted: impl Fn(&T) -> bool) {
        self.0.retain(|(_, item)| is_wanted(item));
    }

    /// Past `capacity`, this drops the newest item of whoever has the most, which may be this one.
    pub(super) fn push(&mut self, client: Client, item: T, capacity: usize) {
        self.0.push((client, item));
        if self.0.len() > capacity {
            let by_address = self.counts(|client| client.address);
            let by_client = self.counts(|client| client);
            let greed = |&index: &usize| {
                let client = self.0[index].0;
                (by_address[&client.address], by_client[&client])
            };
            (0..self.0.len()).max_by_key(greed).map(|index| self.0.remove(index));
        }
    }

    fn counts<K: Hash + Eq>(&self, key: impl Fn(Client) -> K) -> HashMap<K, usize> {
        let mut counts = HashMap::new();
        self.0.iter().for_each(|(client, _)| *counts.entry(key(*client)).or_default() += 1);
        counts
    }

    /// The first item of a client who may be served.
    pub(super) fn pop(&mut self, may_be_served: impl Fn(Client) -> bool) -> Option<(Client, T)> {
        let index = self.0.iter().position(|(client, _)| may_be_served(*client))?;
        Some(self.0.remove(index))
    }

    /// Sends a client who has been served to the back, behind the others at their address, who go
    /// behind everyone else.
    pub(super) fn send_back(&mut self, served: Client) {
        self.0.sort_by_key(|(client, _)| (client.address == served.address, *client == served));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    /// `"a1"` is player 1 at the public address `a`.
    pub(in crate::limits) fn client(label: &str) -> Client {
        let [address, player] = label.as_bytes().try_into().unwrap();
        let player = PlayerId::random(&mut StdRng::seed_from_u64(u8::into(player)));
        Client::new(Address::new(Ipv4Addr::new(203, 0, 113, address).into()), Some(player))
    }

    fn served(arrivals: &'static str, capacity: usize) -> String {
        let mut queue = FairQueue::new();
        arrivals.split(' ').for_each(|label| queue.push(client(label), label, capacity));
        let serve = || queue.pop(|_| true).inspect(|(client, _)| queue.send_back(*client));
        std::iter::from_fn(serve).map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn addresses_take_turns_and_so_do_the_players_at_one() {
        assert_eq!(served("a1 a1 a1 a2 a3 b1 b1", 9), "a1 b1 a2 b1 a3 a1 a1");
    }

    #[test]
    fn a_full_queue_drops_from_whoever_has_the_most() {
        assert_eq!(served("a1 a1 a1 a1 a1 a2 b1", 3), "a1 b1 a2");
        assert_eq!(served("a1 a2 a3 b1 a4", 3), "a1 b1 a2");
    }
}
