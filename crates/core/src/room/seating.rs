//! Who sits where: joining, leaving, lost connections and the host's role.

use super::{Event, Room, Stage, Unseating};
use crate::wire::Refusal;
use crate::{Meter, Millis, Player, PlayerId, refusal};

/// Where a host who does not race is kept. Every racer's number is below it.
pub(super) const ORGANISER: usize = 16;

#[derive(Debug)]
pub(super) struct Seat {
    pub(super) player: Player,
    pub(super) presence: Presence,
    /// Set once it has been lost for so long that the room goes on without it.
    pub(super) away: bool,
    pub(super) ready: bool,
    /// Whether the running countdown is for this seat.
    pub(super) entered: bool,
    pub(super) wins: u64,
    pub(super) reactions: Meter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Connected,
    LostAt(Millis),
    /// Left after the deal. The seat is no longer the player's, but stays on show until the result.
    Departed,
}

impl Seat {
    pub(super) fn new(player: Player) -> Self {
        Self {
            player,
            presence: Presence::Connected,
            away: false,
            ready: false,
            entered: false,
            wins: 0,
            reactions: Meter::default(),
        }
    }

    pub(super) fn ready(player: Player) -> Self {
        Self { ready: true, ..Self::new(player) }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.presence == Presence::Connected
    }
}

impl Room {
    /// The seat that a player holds, connected or not.
    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        let holds = |seat: &Seat| seat.player.id == player && seat.presence != Presence::Departed;
        self.seats.iter().find(|(_, seat)| holds(seat)).map(|(&number, _)| number)
    }

    /// Every seat but that of a host who does not race.
    pub(super) fn racers(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.range(..ORGANISER).map(|(&number, seat)| (number, seat))
    }

    pub(super) fn first_free_seat(&self) -> usize {
        (0..).find(|seat| !self.seats.contains_key(seat)).unwrap_or_default()
    }

    /// A tournament's seats follow the order of its invitees. So a racer keeps one side and one
    /// colour through a match, whoever arrives first.
    fn free_seat_for(&self, player: PlayerId) -> usize {
        let mut invitees = self.fixture.iter().flat_map(|fixture| &fixture.invitees);
        let own = invitees.position(|invitee| invitee.player.id == player);
        own.filter(|seat| !self.seats.contains_key(seat)).unwrap_or_else(|| self.first_free_seat())
    }

    /// The seat that [`Room::join`] would give a player.
    pub fn seat_for(&self, player: PlayerId) -> Result<usize, Refusal> {
        if let Some(own) = self.seat_of(player) {
            return Ok(own);
        }

        if self.is_sealed_from(player) {
            self.check_unsealed()?;
        }
        let is_spent = self.fixture.is_some() && self.result.is_some();
        match self.stage {
            _ if self.is_closed() || is_spent => {
                Err(refusal!(NoSuchRoom, "closed", "That room has closed."))
            }
            _ if self.reservations.contains_key(&player) => Ok(self.free_seat_for(player)),
            _ if self.invited.as_ref().is_some_and(|invited| !invited.contains(&player)) => {
                Err(refusal!(
                    RoomFull,
                    "not_invited",
                    "This room seats only the players that it was opened for."
                ))
            }
            _ if self.removed.contains(&player) => {
                Err(refusal!(RoomFull, "removed", "The host has removed you from this room."))
            }
            _ if self.locked => Err(refusal!(RoomFull, "locked", "The host has locked the seats.")),
            Stage::Countdown(_) if self.fixture.is_some() => Ok(self.free_seat_for(player)),
            Stage::Countdown { .. } | Stage::Racing(_) => Err(refusal!(
                RoomFull,
                "under_way",
                "A race is under way. Seats can be taken when it ends."
            )),
            _ if self.seats_in_use() >= self.settings.capacity => Err(seats_taken()),
            _ => Ok(self.free_seat_for(player)),
        }
    }

    /// Fails for a racer who has been dealt and has no outcome, and so may not go elsewhere.
    pub fn check_free_to_go(&self, player: PlayerId) -> Result<(), Refusal> {
        if self.is_racing(player) {
            return Err(refusal!(
                InRace,
                "racing",
                "You are in a race. Finish it or resign first."
            ));
        }
        Ok(())
    }

    /// Seats a player, or connects one to the seat that is theirs already.
    pub fn join(&mut self, now: Millis, player: Player) -> Result<usize, Refusal> {
        self.advance(now);
        let number = self.seat_for(player.id)?;
        self.wake(self.now);
        self.changed |= !self.seats.get(&number).is_some_and(Seat::is_connected);
        self.reservations.remove(&player.id);
        let is_ready = self.kind.starts_unasked() && self.result.is_none() && !self.is_under_way();
        let wins = self.invitee(player.id).map_or(0, |invitee| invitee.wins);
        let seat =
            self.seats.entry(number).or_insert_with(|| Seat { wins, ..Seat::new(player.clone()) });
        (seat.presence, seat.away) = (Presence::Connected, false);
        seat.ready |= is_ready;
        self.show_name(&player);
        if let Stage::Racing(race) = &mut self.stage {
            race.set_lost(self.now, number, None);
        }
        self.choose_host();
        self.settle();
        Ok(number)
    }

    pub(super) fn leave(&mut self, number: usize) {
        self.resign(number, None);
        self.unseat(number, Unseating::Gone);
    }

    pub(super) fn lose(&mut self, number: usize) {
        let Some(seat) = self.seats.get_mut(&number).filter(|s| s.is_connected()) else { return };
        seat.presence = Presence::LostAt(self.now);
        seat.ready = false;
        if let Stage::Racing(race) = &mut self.stage {
            race.set_lost(self.now, number, Some(self.now));
        }
        self.changed = true;
    }

    pub(super) fn unseat(&mut self, number: usize, why: Unseating) {
        let on_show = self.has_run(number);
        let Some(seat) = self.seats.get_mut(&number) else { return };
        self.events.push_back(Event::Unseated(seat.player.id, why));
        // The board was kept for the ghost's sake.
        if self.keeps_board && seat.player.id == Player::ghost().id {
            (self.keeps_board, self.given_board) = (false, None);
        }
        if on_show {
            seat.presence = Presence::Departed;
        } else {
            self.seats.remove(&number);
        }
        self.borrower.take_if(|borrower| *borrower == number);
        if self.host == Some(number) {
            self.host = self.borrower.take();
            self.choose_host();
        }
        self.changed = true;
    }

    /// Whether a seat was dealt into a race that has no result yet.
    pub(super) fn has_run(&self, number: usize) -> bool {
        matches!(&self.stage, Stage::Racing(race) if race.run(number).is_some())
    }

    /// The role goes to the first connected seat, or else to the first that may yet come back. The
    /// server's own players never get it.
    fn choose_host(&mut self) {
        if self.host.is_none() && self.kind.has_host() {
            let held = self
                .seats
                .iter()
                .filter(|(_, seat)| seat.presence != Presence::Departed && !seat.player.is_house());
            self.host = held.min_by_key(|(_, seat)| !seat.is_connected()).map(|(&n, _)| n);
            // With nobody left to open them, locked seats would stay locked.
            self.locked &= self.host.is_some();
        }
    }

    /// When a lost player's seat is given up. A racer's waits for the result.
    pub(super) fn expiry_of(&self, number: usize) -> Option<Millis> {
        let seat = self.seats.get(&number)?;
        match seat.presence {
            // Lost only in a restart, from which it does not come back.
            Presence::LostAt(lost_at) if !self.has_run(number) && seat.player.is_house() => {
                Some(lost_at)
            }
            Presence::LostAt(lost_at) if !self.has_run(number) => {
                Some(lost_at + self.kind.keeps_seat_ms(self.timing.grace_ms))
            }
            _ => None,
        }
    }

    pub(super) fn release_expired_seats(&mut self) {
        let expired = |room: &Self| {
            let is_due = |&seat: &usize| room.expiry_of(seat).is_some_and(|at| at <= room.now);
            room.seats.keys().copied().find(is_due)
        };
        while let Some(seat) = expired(self) {
            self.unseat(seat, Unseating::Gone);
        }
    }
}

pub fn seats_taken() -> Refusal {
    refusal!(RoomFull, "seats_taken", "Every seat is taken.")
}
