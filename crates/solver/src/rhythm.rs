//! How a bot plays: a look at the board, bursts of moves, pauses, and small mistakes.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use tilerace_core::{Board, Level, Millis, Move, Moves};

use crate::shortcut::solve_with_foresight;

/// The share of a solve's time that goes on pauses between bursts.
const PAUSING: f64 = 0.3;

/// A solve with the time of each move since go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    pub moves: Moves,
    pub at: Vec<Millis>,
}

struct Skill {
    /// From the first move to the last, pauses included.
    tps: f64,
    look_ms: f64,
    /// The usual number of moves between pauses.
    burst: u32,
    /// The chance, at each move, of going astray and coming back.
    straying: f64,
    /// How many cells it can solve in one sweep.
    foresight: usize,
}

/// From the beginner to the champion.
const SKILLS: [Skill; 5] = [
    Skill { tps: 2.0, look_ms: 2500.0, burst: 4, straying: 0.22, foresight: 0 },
    Skill { tps: 4.0, look_ms: 1600.0, burst: 6, straying: 0.05, foresight: 0 },
    Skill { tps: 8.0, look_ms: 1100.0, burst: 9, straying: 0.03, foresight: 9 },
    Skill { tps: 14.0, look_ms: 750.0, burst: 13, straying: 0.02, foresight: 12 },
    Skill { tps: 25.0, look_ms: 500.0, burst: 20, straying: 0.015, foresight: 16 },
];

pub fn script(deal: &Board, level: Level, rng: &mut impl Rng) -> Script {
    let skill = &SKILLS[level.index()];
    let mut board = deal.clone();
    let mut moves = Vec::new();
    for &step in solve_with_foresight(deal, skill.foresight).iter() {
        if rng.random_bool(skill.straying) {
            moves.extend(stray(&board, step, rng));
        }
        board.play(step);
        moves.push(step);
    }

    let form = rng.random_range(0.9..1.1);
    let move_ms = 1000.0 / (skill.tps * form);
    let mut now = skill.look_ms * rng.random_range(0.7..1.3);
    let at = moves.iter().map(|_| {
        let at = now as Millis;
        now += move_ms * (1.0 - PAUSING) * rng.random_range(0.6..1.4);
        if rng.random_ratio(1, skill.burst) {
            now += move_ms * PAUSING * f64::from(skill.burst) * rng.random_range(0.4..1.6);
        }
        at
    });
    Script { at: at.collect(), moves: moves.into_iter().collect() }
}

/// A few wrong moves and their undoing.
fn stray(board: &Board, right: Move, rng: &mut impl Rng) -> Vec<Move> {
    let mut board = board.clone();
    let mut out: Vec<Move> = Vec::new();
    for _ in 0..rng.random_range(1..=3) {
        let shunned = out.last().map_or(right, |last| last.opposite());
        let wrong =
            Move::ALL.choose(rng).copied().filter(|&step| step != shunned && board.play(step));
        // Stumbling on the goal would end the race there.
        if board.is_solved() {
            break;
        }
        out.extend(wrong);
    }
    out.iter().copied().chain(out.iter().rev().map(|step| step.opposite())).collect()
}
