//! A room as a client knows it: the last `room`, and what docs/protocol.md says that each later
//! message changes. The room's fuzz target uses it too.

use tilerace_core::wire::{Outcome, Phase, RoomView, SeatView, ServerMessage};
use tilerace_core::{Board, Move};

/// Shows nothing until its first `room`.
#[derive(Debug, Default)]
pub(crate) struct Screen {
    pub(crate) view: Option<RoomView>,
}

impl Screen {
    pub(crate) fn is_racing(&self) -> bool {
        let racing = |view: &RoomView| matches!(view.phase, Phase::Inspection | Phase::Racing);
        self.view.as_ref().is_some_and(racing)
    }

    pub(crate) fn see(&mut self, message: &ServerMessage) {
        if let ServerMessage::Room(view) = message {
            self.view = Some((**view).clone());
        }
        let racing = self.is_racing();
        let Some(view) = &mut self.view else { return };
        match message {
            ServerMessage::Countdown { round, .. } => {
                // A quick match's first `room` shows its countdown already.
                let next = view.round + u64::from(view.phase != Phase::Countdown);
                assert!(!racing && *round >= next, "a countdown out of turn");
                (view.phase, view.round, view.deal) = (Phase::Countdown, *round, None);
                for seat in &mut view.seats {
                    (seat.ready, seat.board, seat.move_count, seat.progress) = (false, None, 0, 0);
                    (seat.outcome, seat.place, seat.time_ms) = (None, None, None);
                }
            }
            ServerMessage::Deal { round, board, .. } => {
                assert_eq!((view.phase, view.round), (Phase::Countdown, *round), "a second deal");
                (view.phase, view.deal) = (Phase::Racing, Some(board.clone()));
                view.seats.iter_mut().for_each(|seat| seat.board = Some(board.clone()));
            }
            ServerMessage::Moved(moved) => {
                assert!(racing && moved.round == view.round, "moves outside their race");
                assert_eq!(moved.seq, seat(view, moved.seat).move_count, "a hole or an overlap");
                play(view, moved.seat, &moved.moves);
            }
            ServerMessage::Finished(finish) => {
                assert!(racing && finish.round == view.round, "a finish outside its race");
                let own = view.you == Some(finish.seat);
                let seat = seat(view, finish.seat);
                assert_eq!(seat.place, None, "a second finish");
                // A mover is not told their own moves.
                assert!(own || seat.board.as_ref().is_some_and(Board::is_solved), "no solve");
                (seat.outcome, seat.place) = (Some(Outcome::Solved), Some(finish.place));
                seat.time_ms = Some(finish.time_ms);
            }
            ServerMessage::Result(result) => {
                assert!(racing && result.round == view.round, "a second result");
                for standing in &result.standings {
                    let seat = seat(view, standing.seat);
                    if standing.outcome == Outcome::Solved {
                        let told = (Some(standing.place), standing.time_ms);
                        assert_eq!((seat.place, seat.time_ms), told, "a finish must stand");
                    }
                    (seat.outcome, seat.place) = (Some(standing.outcome), Some(standing.place));
                }
                (view.phase, view.result) = (Phase::Over, Some(result.clone()));
            }
            _ => {}
        }
    }

    pub(crate) fn assert_shows(&self, truth: &RoomView) {
        let shown = self.view.as_ref().map(lasting);
        assert_eq!(shown, Some(lasting(truth)), "a view differs from the server's");
    }
}

fn seat(view: &mut RoomView, number: usize) -> &mut SeatView {
    view.seats.iter_mut().find(|seat| seat.seat == number).expect("news of an empty seat")
}

pub(crate) fn play(view: &mut RoomView, number: usize, moves: &[Move]) {
    let dealt = view.deal.as_ref().expect("moves before the deal").distance();
    let seat = seat(view, number);
    let board = seat.board.as_mut().expect("moves from a seat that was not dealt");
    for &step in moves {
        assert!(board.play(step), "an illegal move was passed on");
        let progress = 1000 * dealt.saturating_sub(board.distance()) / dealt;
        seat.progress = seat.progress.max(progress as u16);
    }
    seat.move_count += moves.len();
}

/// A view less what changes with time alone, comes a second late, or is for one reader.
fn lasting(view: &RoomView) -> RoomView {
    let mut view = view.clone();
    (view.elapsed_ms, view.ends_in_ms, view.spectators) = (None, None, 0);
    if view.phase == Phase::Inspection {
        view.phase = Phase::Racing;
    }
    view.seats.iter_mut().for_each(|seat| (seat.solution, seat.at) = (None, None));
    view
}
