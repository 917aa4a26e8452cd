//! A hosted room goes on without a player who has been lost for a while. Their seat no longer
//! holds up the start, and if they are the host, someone else has the role until they are back.

use super::Room;
use super::seating::{Presence, Seat};
use crate::{Kind, Millis};

/// Longer than a reload, or a phone's change of network.
const AWAY_AFTER_MS: Millis = 20_000;

impl Seat {
    /// When a lost seat will count as away, if it does not yet.
    fn away_at(&self) -> Option<Millis> {
        match self.presence {
            Presence::LostAt(lost_at) if !self.away => Some(lost_at + AWAY_AFTER_MS),
            _ => None,
        }
    }
}

impl Room {
    /// The seat that may act as host now.
    pub(super) fn acting_host(&self) -> Option<usize> {
        self.borrower.or(self.host)
    }

    pub(super) fn next_absence(&self) -> Option<Millis> {
        self.kind.has_host().then(|| self.seats.values().filter_map(Seat::away_at).min())?
    }

    pub(super) fn settle_absences(&mut self) {
        if !self.kind.has_host() {
            return;
        }
        for seat in self.seats.values_mut() {
            if seat.away_at().is_some_and(|at| at <= self.now) {
                (seat.away, self.changed) = (true, true);
            }
        }
        let borrower = self.choose_borrower();
        self.changed |= std::mem::replace(&mut self.borrower, borrower) != borrower;
    }

    /// A borrower keeps the role until they too are away, so that it does not wander.
    fn choose_borrower(&self) -> Option<usize> {
        let is_away = |number: usize| self.seats.get(&number).is_none_or(|seat| seat.away);
        self.host.filter(|&host| is_away(host))?;
        self.borrower.filter(|&borrower| !is_away(borrower)).or_else(|| {
            let may_borrow = |seat: &Seat| seat.is_connected() && seat.player.kind != Kind::Bot;
            self.seats.iter().find(|(_, seat)| may_borrow(seat)).map(|(&number, _)| number)
        })
    }
}
