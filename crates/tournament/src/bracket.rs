//! Who meets whom in a knockout. The bracket is worked out from the seeds and the matches.

use std::collections::HashMap;

use crate::Tournament;
use crate::matches::{Kind, Match};

/// Two who meet. In the first round None is a bye, and later it is a winner who is not known yet.
pub(crate) type Pairing = [Option<usize>; 2];

pub(crate) struct Bracket {
    /// Each from the top down. The last is the final.
    pub(crate) rounds: Vec<Vec<Pairing>>,
    /// None with fewer than four seeds, where only one semi-final has a loser.
    pub(crate) third_place: Option<Pairing>,
}

/// The seeds, from 0, in their order down a bracket of a power of two. Each time the bracket
/// doubles, a seed is followed by the one that adds up with it to the worst.
fn seed_order(places: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < places {
        let worst = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, worst - seed]).collect();
    }
    order
}

fn in_pairs(line_up: &[Option<usize>]) -> Vec<Pairing> {
    line_up.as_chunks().0.to_vec()
}

impl Tournament {
    /// How many rounds the bracket has.
    pub(crate) fn bracket_depth(&self) -> usize {
        self.head.seeds.len().next_power_of_two().ilog2() as usize
    }

    /// The numbers of the bracket's matches, by their round's depth from 0 and their kind.
    pub(crate) fn bracket_matches(&self) -> HashMap<(usize, Kind), usize> {
        let first = self.head.settings.heat_rounds() + 1;
        let placed = |(&number, one): (&usize, &Match)| {
            Some(((one.round.checked_sub(first)?, one.kind), number))
        };
        self.matches.iter().filter_map(placed).collect()
    }

    pub(crate) fn bracket(&self) -> Bracket {
        let (seeds, numbers) = (&self.head.seeds, self.bracket_matches());
        let at =
            |depth, slot| numbers.get(&(depth, Kind::Bracket { slot })).map(|n| &self.matches[n]);
        let order = seed_order(seeds.len().next_power_of_two());
        let mut line_up: Vec<_> = order.into_iter().map(|seed| seeds.get(seed).copied()).collect();
        let mut rounds = Vec::new();
        for depth in 0..self.bracket_depth() {
            let pairings = in_pairs(&line_up);
            let winner = |(slot, pairing): (usize, &Pairing)| match pairing {
                [alone, None] if depth == 0 => *alone,
                _ => at(depth, slot)?.winner(),
            };
            line_up = pairings.iter().enumerate().map(winner).collect();
            rounds.push(pairings);
        }
        let third_place =
            (seeds.len() >= 4).then(|| [0, 1].map(|slot| at(rounds.len() - 2, slot)?.loser()));
        Bracket { rounds, third_place }
    }
}
