//! A racer's own moves, which the tab keeps whatever becomes of its socket or the server.

use tilerace_core::wire::{MoveBatch, RoomView};
use tilerace_core::{Board, Millis, Move, RoomCode};
use tilerace_solver::solve_quickly;

use super::network::Network;

/// Small, so that there are many races.
pub(crate) const SIZES: [&str; 3] = ["2x2", "3x2", "4x2"];
pub(crate) const QUEUE_SIZES: [&str; 4] = ["3x3", "3x3", "3x3", "4x4"];

pub(crate) struct Attempt {
    race: (RoomCode, u64, Board),
    pub(crate) go: Millis,
    board: Board,
    /// The moves that would solve the board, the next one last.
    way_home: Vec<Move>,
    pub(crate) moves: Vec<Move>,
    at: Vec<Millis>,
    /// How many of the moves the server has, or will have once it has read this socket.
    pub(crate) sent: usize,
}

impl Attempt {
    pub(crate) fn new(view: &RoomView, deal: &Board, go: Millis) -> Self {
        let race = (view.code, view.round, deal.clone());
        Self {
            race,
            go,
            board: deal.clone(),
            way_home: Vec::new(),
            moves: Vec::new(),
            at: Vec::new(),
            sent: 0,
        }
    }

    pub(crate) fn is_for(&self, view: &RoomView) -> bool {
        (self.race.0, self.race.1, Some(&self.race.2))
            == (view.code, view.round, view.deal.as_ref())
    }

    /// Takes the answer to `join`. Another tab may have gone another way meanwhile.
    pub(crate) fn rejoin(&mut self, solution: &[Move], at: &[Millis]) {
        if !self.moves.starts_with(solution) {
            (self.moves, self.at, self.board) = (solution.into(), at.into(), self.race.2.clone());
            self.board.play_all(solution).expect("a racer is given legal moves back");
            self.way_home.clear();
        }
        self.sent = solution.len();
    }

    /// Makes a few moves, most of them good ones.
    pub(crate) fn play(&mut self, net: &mut Network) {
        let Some(at) = net.now.checked_sub(self.go) else { return };
        if self.way_home.is_empty() && !self.board.is_solved() {
            self.way_home = solve_quickly(&self.board).iter().rev().copied().collect();
        }
        for _ in 0..net.pick(&[1, 2, 5, 12]) {
            let Some(&best) = self.way_home.last().filter(|_| !self.board.is_solved()) else {
                return;
            };
            let step = if net.one_in(8) { net.pick(&Move::ALL) } else { best };
            if self.board.play(step) {
                if step == best {
                    _ = self.way_home.pop()
                } else {
                    self.way_home.push(step.opposite())
                }
                self.moves.push(step);
                self.at.push(at);
            }
        }
    }

    /// The moves that have not been sent, and now and then some that have.
    pub(crate) fn next_batch(&mut self, net: &mut Network) -> Option<MoveBatch> {
        let seq = self.sent.saturating_sub(net.pick(&[0, 0, 0, 0, 1, 4, usize::MAX]));
        if seq == self.moves.len() || net.now < self.go {
            return None;
        }
        self.sent = self.moves.len();
        let at = (!net.one_in(5)).then(|| self.at[seq..].to_vec());
        Some(MoveBatch { round: self.race.1, seq: seq as u64, moves: self.moves[seq..].into(), at })
    }

    /// Good moves that end in an illegal one, or that come too early. None of them may be taken.
    pub(crate) fn bad_batch(&self, net: &mut Network) -> Option<MoveBatch> {
        let mut board = self.board.clone();
        let step = net.pick(&Move::ALL);
        let legal = (0..).take_while(|_| board.play(step) && !board.is_solved()).count();
        let moves = std::iter::repeat_n(step, legal + 1).collect();
        let seq = self.sent as u64 + net.pick(&[0, 0, 1]);
        (self.sent == self.moves.len() && !board.is_solved() && !self.board.is_solved())
            .then_some(MoveBatch { round: self.race.1, seq, moves, at: None })
    }
}
