//! The heats of one round, seen as one race.

use tilerace_core::wire::{Field, Leader, Outcome, Phase, RoomView};
use tilerace_core::{Board, Player};

use crate::matches::{Kind, Match};
use crate::standings::shared_places;
use crate::{Finish, Tournament};

const LEADERS: usize = 10;
const BOARDS: usize = 4;
/// A larger field is drawn as plain dots, which need no seats.
const MOST_WITH_SEATS: usize = 64;

struct Racer<'a> {
    player: &'a Player,
    seat: usize,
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
            racers.extend((0..heat.entrants.len()).filter_map(|nth| self.racer(heat, nth, room)));
        }
        field.progress = racers.iter().map(|racer| racer.finish.progress).collect();
        if racers.len() <= MOST_WITH_SEATS {
            field.seats = racers.iter().map(|racer| racer.seat).collect();
        }
        field.leaders = leaders(&racers);
        Some(field)
    }

    /// None for one who was not dealt, or has been struck off.
    fn racer<'a>(
        &'a self,
        heat: &Match,
        nth: usize,
        room: Option<&'a RoomView>,
    ) -> Option<Racer<'a>> {
        let index = heat.entrants[nth];
        let entrant = Some(&self.entrants[index]).filter(|entrant| !entrant.is_struck())?;
        let player = entrant.player.as_ref()?;
        let Some(room) = room else {
            let &(_, finish) = heat.races.first()?.runs.iter().find(|run| run.0 == index)?;
            // The room has closed. It seated the heat in order.
            return Some(Racer { player, seat: nth, finish, board: None });
        };
        // Those in a heat that is over may have left their seats.
        if let Some(result) = &room.result {
            let standing = result.standings.iter().find(|one| one.player.id == player.id)?;
            let (seat, finish) = (standing.seat, Finish::of(standing));
            return Some(Racer { player, seat, finish, board: None });
        }
        let own = room.seats.iter().find(|one| one.player.id == player.id)?;
        let finish = Finish {
            outcome: own.outcome.unwrap_or(Outcome::Timeout),
            time_ms: own.time_ms,
            move_count: own.move_count,
            progress: own.progress,
        };
        let board = Some(own.board.as_ref()?).filter(|_| own.outcome.is_none());
        Some(Racer { player, seat: own.seat, finish, board })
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
            let mut leader = Leader::new(racer.player.clone(), place, index, racer.seat);
            (leader.time_ms, leader.board) = (racer.finish.time_ms, board);
            leaders.push(leader);
        }
    }
    leaders
}
