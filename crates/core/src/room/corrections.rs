//! What changes in a room from outside it: a player's name, and the loss of its photo.

use super::{Room, Stage};
use crate::{Millis, Name, Picture, Player};

impl Room {
    /// Everyone whose name is on show, in a seat, in the last result or on the podium. One may
    /// come more than once.
    pub fn players_shown(&self) -> impl Iterator<Item = &Player> {
        let standings = self.result.iter().flat_map(|result| &result.standings);
        let podium = self.podium.iter().flatten().map(|one| &one.player);
        let seated = self.seats.values().map(|seat| &seat.player);
        seated.chain(standings.map(|one| &one.player)).chain(podium)
    }

    /// Puts a player's name wherever they are shown, though they may have left.
    pub(super) fn show_name(&mut self, player: &Player) {
        let mut places: Vec<&mut Player> =
            self.seats.values_mut().map(|seat| &mut seat.player).collect();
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
        if player.name.as_str() == Name::DELETED {
            self.ledger.await_next(self.now);
        }
    }

    /// Shows numbers in place of the room's photo, if it has one.
    pub fn remove_photo(&mut self, now: Millis) {
        self.advance(now);
        if matches!(self.settings.picture, Picture::Photo(_)) {
            (self.settings.picture, self.changed) = (Picture::Numbers, true);
            self.settle();
        }
    }
}
