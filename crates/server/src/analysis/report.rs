//! What an analysis says, of a stored race or of a solve that a player has sent.

use std::time::Duration;

use axum::body::Bytes;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Millis, Moves, RaceId};
use tilerace_records::practice::PlayedBoard;
use tilerace_solver::analysis::{Analysis, analyse};
use tilerace_solver::{Answer, Budget, Solver};

use crate::store::Replay;

const BUDGET: Duration = Duration::from_secs(20);

/// What an analysis is cached under.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Race(RaceId),
    /// The hash of its board, moves and times.
    Solve([u8; 32]),
}

/// Legal moves on a board, which need not solve it.
pub(crate) struct Solve {
    pub(super) subject: Subject,
    pub(super) deal: Board,
    pub(super) played: PlayedBoard,
    is_solved: bool,
}

struct Run<'a> {
    seat: usize,
    moves: &'a Moves,
    at: &'a [Millis],
    is_solved: bool,
}

/// The shortest solution that was found, and what is proved about the shortest of all.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BestSolution")]
pub(crate) struct Best {
    solution: Moves,
    optimal: bool,
    at_least: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct RaceAnalysis {
    best: Best,
    runs: Vec<RunAnalysis>,
}

#[derive(Serialize, JsonSchema)]
struct RunAnalysis {
    seat: usize,
    #[serde(flatten)]
    analysis: Analysis,
}

impl Best {
    pub(super) fn new(solution: Moves, at_least: usize) -> Self {
        Self { optimal: solution.len() == at_least, solution, at_least }
    }
}

impl From<Answer> for Best {
    fn from(answer: Answer) -> Self {
        Self::new(answer.solution, answer.at_least)
    }
}

impl Solve {
    pub(crate) fn checked(played: PlayedBoard) -> Result<Self, Refusal> {
        let (deal, is_solved) = played.play()?;
        let hash = Sha256::digest(serde_json::to_vec(&played).expect("a solve is plain JSON"));
        Ok(Self { subject: Subject::Solve(hash.into()), deal, played, is_solved })
    }

    /// As a race of one, in seat 0.
    pub(super) fn analyse(&self, solver: &mut Solver) -> Bytes {
        let PlayedBoard { solution: moves, at, .. } = &self.played;
        analyse_runs(solver, &self.deal, &[Run { seat: 0, moves, at, is_solved: self.is_solved }])
    }
}

pub(super) fn analyse_race(solver: &mut Solver, replay: &Replay) -> Bytes {
    let runs = replay.standings.iter().filter_map(|run| {
        let (moves, at) = (run.solution.as_ref()?, run.at.as_ref()?);
        Some(Run { seat: run.seat, moves, at, is_solved: run.time_ms.is_some() })
    });
    analyse_runs(solver, &replay.board, &runs.collect::<Vec<_>>())
}

fn analyse_runs(solver: &mut Solver, deal: &Board, runs: &[Run]) -> Bytes {
    let budget = Budget::new(BUDGET);
    let answer = solver.solve(deal, &budget);
    let analysed = runs.iter().map(|run| RunAnalysis {
        seat: run.seat,
        analysis: analyse(solver, deal, &answer, run.moves, run.at, &budget),
    });
    let analysed = analysed.collect();
    // Short of an optimum, a racer may have done better than the solver.
    let solves = runs.iter().filter(|run| run.is_solved).map(|run| run.moves);
    let shortest = solves
        .fold(&answer.solution, |best, other| if other.len() < best.len() { other } else { best });
    let best = Best::new(shortest.clone(), answer.at_least);
    let analysis = RaceAnalysis { best, runs: analysed };
    serde_json::to_vec(&analysis).expect("an analysis is plain JSON").into()
}
