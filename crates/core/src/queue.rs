//! Pairing for quick matches.

use std::collections::{BTreeMap, HashMap};

use crate::wire::Refusal;
use crate::{Kind, Millis, Player, PlayerId, Size, client_bug};

/// The sizes that have a queue, and so a rating.
#[doc(hidden)]
pub const QUEUE_SIZES: [Size; 3] = [Size::square(3), Size::square(4), Size::square(5)];

const FIRST_WINDOW: f64 = 200.0;
/// The window doubles at each step, and has no limit from the fifth on.
const WIDEN_EVERY_MS: Millis = 1000;
const UNLIMITED_AFTER_STEPS: u64 = 5;

/// Reads the size of a `queue` message.
pub fn queue_size(text: &str) -> Result<Size, Refusal> {
    let size = text.parse()?;
    if !QUEUE_SIZES.contains(&size) {
        return Err(client_bug!(
            BadValue,
            "Quick matches are 3x3, 4x4 or 5x5. Make a room to race on {size}."
        ));
    }
    Ok(size)
}

/// Two players who have left the queue together, the one who waited longer first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    pub size: Size,
    pub players: [PlayerId; 2],
    pub waited_ms: [Millis; 2],
}

/// Every queue. A player stands in at most one.
///
/// Those who wait in one line are over 200 points apart, or they would have been paired. So a
/// line is always short, however many players pass through it.
#[derive(Debug, Default)]
pub struct Queues {
    lines: BTreeMap<Line, Vec<Ticket>>,
    line_of: HashMap<PlayerId, Line>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    size: Size,
    bots: bool,
}

#[derive(Debug)]
struct Ticket {
    player: PlayerId,
    rating: f64,
    since: Millis,
}

impl Ticket {
    fn steps(&self, now: Millis) -> u64 {
        now.saturating_sub(self.since) / WIDEN_EVERY_MS
    }

    fn accepts(&self, now: Millis, rating: f64) -> bool {
        let steps = self.steps(now);
        steps >= UNLIMITED_AFTER_STEPS
            || (self.rating - rating).abs() <= FIRST_WINDOW * f64::from(1 << steps)
    }
}

impl Queues {
    /// Puts a player in a queue and out of any other. Asking again keeps the place.
    /// Call [`Queues::next_pair`] afterwards.
    pub fn enter(&mut self, now: Millis, player: &Player, size: Size, rating: f64) {
        let line = Line { size, bots: player.kind == Kind::Bot };
        if self.line_of.get(&player.id) != Some(&line) {
            self.leave(player.id);
            self.line_of.insert(player.id, line);
            self.lines.entry(line).or_default().push(Ticket {
                player: player.id,
                rating,
                since: now,
            });
        }
    }

    /// How many are waiting, in all queues.
    pub fn waiting(&self) -> usize {
        self.line_of.len()
    }

    pub fn leave(&mut self, player: PlayerId) {
        if let Some(tickets) = self.line_of.remove(&player).and_then(|l| self.lines.get_mut(&l)) {
            tickets.retain(|ticket| ticket.player != player);
        }
    }

    /// Takes out the closest two in rating that the earlier one's window allows.
    pub fn next_pair(&mut self, now: Millis) -> Option<Pair> {
        let pair = self.lines.iter().find_map(|(line, tickets)| {
            let couples = tickets.iter().enumerate().flat_map(|(index, earlier)| {
                tickets[index + 1..].iter().map(move |later| (earlier, later))
            });
            let gap = |(a, b): &(&Ticket, &Ticket)| (a.rating - b.rating).abs();
            couples
                .filter(|(earlier, later)| earlier.accepts(now, later.rating))
                .min_by(|a, b| gap(a).total_cmp(&gap(b)))
                .map(|(a, b)| Pair {
                    size: line.size,
                    players: [a.player, b.player],
                    waited_ms: [a, b].map(|ticket| now.saturating_sub(ticket.since)),
                })
        })?;
        pair.players.into_iter().for_each(|player| self.leave(player));
        Some(pair)
    }

    /// When a window next widens in a line that has someone to pair.
    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let waiting = self.lines.values().filter(|tickets| tickets.len() > 1).flatten();
        waiting.map(|ticket| ticket.since + (ticket.steps(now) + 1) * WIDEN_EVERY_MS).min()
    }
}
