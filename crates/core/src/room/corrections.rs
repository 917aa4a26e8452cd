//! What changes in a room from outside it: a player's name, the loss of its photo, its closing.

use super::{Room, Stage};
use crate::{Millis, Name, Picture, Player};

impl Room {
    /// Everyone whose name is on show, in a seat, in the last result or on the podium. One may
    /// come more than once.
    #[doc(hidden)]
    pub fn players_shown(&self) -> impl Iterator<Item = &Player> {
        let standings = self.result.iter().flat_map(|result| &result.standings);
        let podium = self.podium.iter().flatten().map(|one| &one.player);
        let seated = self.seats.values().map(|seat| &seat.player);
        let invited = self.fixture.iter().flat_map(|fixture| &fixture.invitees);
        let invited = invited.map(|invitee| &invitee.player);
        seated.chain(standings.map(|one| &one.player)).chain(podium).chain(invited)
    }

    /// Puts a player's name wherever they are shown, though they may have left.
    pub(super) fn show_name(&mut self, player: &Player) {
        let is_deleted = player.name.as_str() == Name::DELETED;
        // In a tournament a player goes by the name that they entered under.
        let entered = self.invitee(player.id).filter(|_| !is_deleted);
        let player = &entered.map_or(player, |invitee| &invitee.player).clone();
        let mut places: Vec<&mut Player> =
            self.seats.values_mut().map(|seat| &mut seat.player).collect();
        let invitees = self.fixture.iter_mut().flat_map(|fixture| &mut fixture.invitees);
        places.extend(invitees.map(|invitee| &mut invitee.player));
        let mut results: Vec<_> = self.result.iter_mut().collect();
        if let Stage::Racing(race) | Stage::Over(race) = &mut self.stage {
            places.extend(race.runs.iter_mut().map(|run| &mut run.player));
            results.extend(race.result.iter_mut().map(|(_, result)| result));
        }
        let standings = results.into_iter().flat_map(|result| &mut result.standings);
        places.extend(standings.map(|standing| &mut standing.player));
        places.extend(self.podium.iter_mut().flatten().map(|one| &mut one.player));

        places.retain(|shown| shown.id == player.id && *shown != player);
        if places.is_empty() {
            return;
        }
        places.into_iter().for_each(|shown| *shown = player.clone());
        self.changed = true;
        // A deleted name leaves the store at once, even from a race that is costly to save.
        if is_deleted {
            self.ledger.await_next(self.now);
        }
    }

    /// Shows numbers in place of the room's photo, if it has one.
    #[doc(hidden)]
    pub fn remove_photo(&mut self, now: Millis) {
        self.advance(now);
        if matches!(self.settings.picture, Picture::Photo(_)) {
            (self.settings.picture, self.changed) = (Picture::Numbers, true);
            self.settle();
        }
    }

    /// Closes the room whoever is in it. A race that is under way has no result.
    #[doc(hidden)]
    pub fn shut(&mut self, now: Millis) {
        self.advance(now);
        if !self.is_closed() {
            self.close();
        }
    }
}
