//! The heats of one round, seen as one race.

use tilerace_core::wire::{Field, Leader, Outcome, Phase, RoomView, SeatView};
use tilerace_core::{Millis, Player, finishing_order};

use crate::standings::shared_places;

const LEADERS: usize = 10;
const BOARDS: usize = 4;

/// Takes a tournament's rooms, always in the same order. None unless heats have been dealt, so it
/// never shows a board before its racers have it.
pub fn field_of<'a>(rooms: impl IntoIterator<Item = &'a RoomView>) -> Option<Field> {
    let is_heat = |room: &&RoomView| room.tournament.as_ref().is_some_and(|of| of.heat);
    let heats: Vec<&RoomView> = rooms.into_iter().filter(is_heat).collect();
    let of = heats.first()?.tournament.as_ref()?;
    let racers: Vec<Racer> = heats.iter().flat_map(|room| racers_in(room)).collect();
    if racers.is_empty() || heats.iter().any(|room| room.phase == Phase::Countdown) {
        return None;
    }
    let mut order: Vec<usize> = (0..racers.len()).collect();
    order.sort_by_key(|&index| racers[index].rank());
    let places = shared_places(order.iter().map(|&index| racers[index].rank()));

    let mut field = Field::new(of.code, of.round);
    field.elapsed_ms = heats.iter().filter_map(|room| room.elapsed_ms).max();
    field.progress = racers.iter().map(|racer| racer.progress).collect();
    let mut boards = 0;
    for (position, (index, place)) in order.into_iter().zip(places).enumerate() {
        let racer = &racers[index];
        let board = racer.seat.and_then(|seat| seat.board.clone());
        let board = board.filter(|_| racer.outcome.is_none() && boards < BOARDS);
        boards += usize::from(board.is_some());
        if position < LEADERS || board.is_some() {
            let mut leader = Leader::new(racer.player.clone(), place, index);
            (leader.time_ms, leader.board) = (racer.time_ms, board);
            field.leaders.push(leader);
        }
    }
    Some(field)
}

struct Racer<'a> {
    player: &'a Player,
    outcome: Option<Outcome>,
    time_ms: Option<Millis>,
    progress: u16,
    /// None once their heat is over.
    seat: Option<&'a SeatView>,
}

impl Racer<'_> {
    fn rank(&self) -> impl Ord + use<> {
        finishing_order(self.outcome.unwrap_or(Outcome::Timeout), self.time_ms, self.progress)
    }
}

/// In the order of their seats. Those in a heat that is over may have left theirs.
fn racers_in(room: &RoomView) -> Vec<Racer<'_>> {
    let Some(result) = &room.result else {
        let dealt = room.seats.iter().filter(|seat| seat.board.is_some());
        let racers = dealt.map(|seat| {
            let SeatView { player, outcome, time_ms, progress, .. } = seat;
            Racer {
                player,
                outcome: *outcome,
                time_ms: *time_ms,
                progress: *progress,
                seat: Some(seat),
            }
        });
        return racers.collect();
    };
    let mut standings: Vec<_> = result.standings.iter().collect();
    standings.sort_by_key(|standing| standing.seat);
    let racers = standings.into_iter().map(|one| {
        let (outcome, time_ms, progress) = (Some(one.outcome), one.time_ms, one.progress);
        Racer { player: &one.player, outcome, time_ms, progress, seat: None }
    });
    racers.collect()
}
