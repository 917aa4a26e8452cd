//! The heats of one round, seen as one race.

use tilerace_core::wire::{Field, Leader, Outcome, Phase, RoomView};
use tilerace_core::{Board, Player};

use crate::matches::{Kind, Match};
use crate::standings::shared_places;
use crate::{Finish, Tournament};

const LEADERS: usize = 10;
const BOARDS: usize = 4;

struct Racer<'a> {
    player: &'a Player,
    /// As if the time ran out now, for one who is still racing.
    finish: Finish,
    /// While they are racing.
    board: Option<&'a Board>,
}

impl Tournament {
    /// Takes the rooms that are open. None until every heat of the round has been dealt, so it never
    /// shows a board before its racers have it.
    pub fn field(&self, rooms: &[RoomView]) -> Option<Field> {
        let mut field = Field::new(self.head.code, self.head.round);
        let latest = self.matches.values().rev().take_while(|one| one.round == self.head.round);
        let heats: Vec<&Match> = latest.filter(|one| one.kind == Kind::Heat).collect();
        if heats.iter().all(|heat| heat.verdict.is_some()) {
            return None;
        }
        let mut racers = Vec::new();
        for heat in heats.into_iter().rev() {
            let mut room = None;
            if let Some(booking) = heat.booking {
                let open = rooms.iter().find(|room| room.code == booking.room)?;
                if matches!(open.phase, Phase::Waiting | Phase::Countdown) {
                    return None;
                }
                field.elapsed_ms = field.elapsed_ms.max(open.elapsed_ms);
                room = Some(open);
            }
            racers.extend(heat.entrants.iter().filter_map(|&index| self.racer(index, heat, room)));
        }
        field.progress = racers.iter().map(|racer| racer.finish.progress).collect();
        field.leaders = leaders(&racers);
        Some(field)
    }

    /// None for one who was not dealt, or has been struck off.
    fn racer<'a>(
        &'a self,
        index: usize,
        heat: &Match,
        room: Option<&'a RoomView>,
    ) -> Option<Racer<'a>> {
        let entrant = Some(&self.entrants[index]).filter(|entrant| !entrant.is_struck())?;
        let player = entrant.player.as_ref()?;
        let Some(room) = room else {
            let &(_, finish) = heat.races.first()?.runs.iter().find(|run| run.0 == index)?;
            return Some(Racer { player, finish, board: None });
        };
        // Those in a heat that is over may have left their seats.
        if let Some(result) = &room.result {
            let standing = result.standings.iter().find(|one| one.player.id == player.id)?;
            return Some(Racer { player, finish: Finish::of(standing), board: None });
        }
        let seat = room.seats.iter().find(|seat| seat.player.id == player.id)?;
        let finish = Finish {
            outcome: seat.outcome.unwrap_or(Outcome::Timeout),
            time_ms: seat.time_ms,
            move_count: seat.move_count,
            progress: seat.progress,
        };
        let board = Some(seat.board.as_ref()?).filter(|_| seat.outcome.is_none());
        Some(Racer { player, finish, board })
    }
}

fn leaders(racers: &[Racer]) -> Vec<Leader> {
    let mut order: Vec<usize> = (0..racers.len()).collect();
    order.sort_by_key(|&index| racers[index].finish.rank());
    let places = shared_places(order.iter().map(|&index| racers[index].finish.rank()));
    let (mut leaders, mut boards) = (Vec::new(), 0);
    for (position, (index, place)) in order.into_iter().zip(places).enumerate() {
        let racer = &racers[index];
        let board = racer.board.filter(|_| boards < BOARDS).cloned();
        boards += usize::from(board.is_some());
        if position < LEADERS || board.is_some() {
            let mut leader = Leader::new(racer.player.clone(), place, index);
            (leader.time_ms, leader.board) = (racer.finish.time_ms, board);
            leaders.push(leader);
        }
    }
    leaders
}
