//! What the server's admins can do to any tournament, in any phase. Doing it twice is doing it once.

use serde::{Deserialize, Serialize};
use tilerace_core::wire::TournamentPhase as Phase;
use tilerace_core::{Name, PhotoId, Picture, PlayerId};

use crate::Tournament;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Measure {
    /// Cancels it unless it has ended, takes it off the lists, and erases what its organisers wrote.
    /// They can write nothing more on it.
    Close,
    RemovePhoto(PhotoId),
    Rename(PlayerId, Name),
}

impl Tournament {
    pub fn moderate(&mut self, measure: Measure) {
        match measure {
            Measure::Close => self.close(),
            Measure::RemovePhoto(photo) if self.head.settings.picture == Picture::Photo(photo) => {
                self.head.settings.picture = Picture::Numbers;
            }
            Measure::RemovePhoto(_) => {}
            Measure::Rename(player, name) => {
                if let Some(index) = self.index_of(player) {
                    self.entrants[index].set_name(name);
                }
            }
        }
    }

    fn close(&mut self) {
        if !self.head.phase.has_ended() {
            self.end(Phase::Cancelled);
        }
        let head = &mut self.head;
        (head.settings.name, head.settings.listed) = (head.code.to_string(), false);
        (head.announcement, head.is_taken_down) = (None, true);
        head.decisions.iter_mut().for_each(|decision| decision.reason = None);
        self.entrants.iter_mut().for_each(|entrant| entrant.reason = None);
    }
}
