//! A stored solve as a rival.

use tilerace_core::room::{Room, Seal};
use tilerace_core::wire::{Create, RaceGhost, Refusal};
use tilerace_core::{Millis, Player, PlayerId, earliest_for_move, refusal};
use tilerace_solver::Script;

use super::{Bot, Bots, Style};
use crate::limits::{Address, Portion};
use crate::rooms::RoomHandle;
use crate::store::{GhostOrigin, Store};

/// A ghost keeps its whole solve in memory, so a long one counts as several bots.
const MOVES_PER_PLACE: usize = 2000;

pub(crate) struct Ghost {
    /// The request for a room with the past race's board.
    pub(crate) room: Create,
    origin: GhostOrigin,
    /// Set for a solve of an open challenge's board.
    seal: Option<Seal>,
    bot: Bot,
    place: Portion,
}

impl Ghost {
    pub(crate) async fn load(
        store: &Store,
        bots: &Bots,
        from: Address,
        player: PlayerId,
        request: &RaceGhost,
    ) -> Result<Self, Refusal> {
        let unknown = || {
            refusal!(
                BadValue,
                "no_such_solve",
                "No race that has ended has a solve with that id and seat."
            )
        };
        let replay = store
            .replay_for(request.race.parse().map_err(|_| unknown())?, Some(player))
            .await?
            .ok_or_else(unknown)?;
        let mut run = replay
            .standings
            .into_iter()
            .find(|run| run.seat as u64 == request.seat)
            .ok_or_else(unknown)?;
        let time_ms = run.time_ms.ok_or_else(unknown)?;
        let places = (run.move_count as usize).div_ceil(MOVES_PER_PLACE);
        let place = bots.reserve(Some(from), places)?;
        store.complete(replay.id, &mut run).await?;
        let (moves, mut at) = run.solution.zip(run.at).ok_or_else(unknown)?;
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
        let bot = Bot::new(Style::Ghost(replay.board, Script { moves, at }), None);
        let origin = GhostOrigin { race: replay.id, seat: run.seat };
        let seal =
            replay.sealed_by.map(|challenge| Seal { challenge, player, attempt_closes_at: None });
        Ok(Self { room: create, origin, seal, bot, place })
    }

    pub(crate) fn prepare(&self, room: &mut Room) {
        room.keep_given_board();
        room.set_origin(self.origin.to_string());
        self.seal.into_iter().for_each(|seal| room.seal(seal));
    }

    pub(crate) fn sit(self, bots: &Bots, room: &RoomHandle) -> Result<(), Refusal> {
        bots.seat(room, Player::ghost(), self.bot, self.place)
    }
}
