//! A stored solve as a rival.

use tilerace_core::room::Room;
use tilerace_core::wire::{Create, ErrorCode, RaceGhost, Refusal};
use tilerace_core::{Millis, Player, earliest_for_move};
use tilerace_solver::Script;

use super::{Bot, Style};
use crate::app::App;
use crate::venue::Attendee;

impl App {
    /// Makes a room for a past race's board, with the ghost of one of its solves as the rival.
    pub(crate) async fn race_ghost(
        &self,
        attendee: &Attendee,
        request: &RaceGhost,
    ) -> Result<(), Refusal> {
        let unknown = || {
            ErrorCode::BadValue.because("No race that has ended has a solve with that id and seat.")
        };
        let replay = self
            .store
            .replay(request.race.parse().map_err(|_| unknown())?)
            .await?
            .ok_or_else(unknown)?;
        let run = replay
            .standings
            .into_iter()
            .find(|run| run.seat as u64 == request.seat)
            .ok_or_else(unknown)?;
        let (Some(time_ms), Some(moves), Some(mut at)) = (run.time_ms, run.solution, run.at) else {
            return Err(unknown());
        };
        // The ghost's time is the recorded one, whatever credit or delay went into that.
        at.iter_mut().for_each(|at| *at = (*at).min(time_ms as Millis));
        at.last_mut().into_iter().for_each(|last| *last = time_ms as Millis);

        // A client may have claimed times that the pace bound would not have allowed.
        at.iter_mut().zip(1..).for_each(|(at, number)| *at = earliest_for_move(number).max(*at));

        let mut create = Create::default();
        create.takeover = request.takeover;
        create.settings.board = Some(replay.board.to_string());
        create.settings.inspection_ms = Some(replay.inspection_ms as Millis);
        create.settings.picture = Some(replay.picture.to_string());
        let place = self.bots.reserve()?;
        let room = attendee.create(&create, Room::keep_given_board).await?;
        let ghost = Bot::new(Style::Ghost(replay.board, Script { moves, at }), None);
        self.bots.seat(&room, Player::ghost(), ghost, place)
    }
}
