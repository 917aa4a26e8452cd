//! What the solver does for a running server: analyses, hints, and the review of rated solves.

mod review;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use indexmap::IndexMap;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Board, Moves, RaceId};
use tilerace_solver::analysis::{Analysis, analyse};
use tilerace_solver::{Answer, Budget, Solver, solve_quickly};
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

pub(crate) use review::review_solves;
use worker::Worker;

use crate::store::Replay;

const ANALYSIS_BUDGET: Duration = Duration::from_secs(20);
const HINT_BUDGET: Duration = Duration::from_secs(1);
/// How long a request waits for the worker.
const PATIENCE: Duration = Duration::from_millis(1500);
const MAX_CACHED: usize = 1000;
const MAX_CACHED_BYTES: usize = 16 << 20;

pub(crate) struct Study {
    worker: Worker,
    /// JSON, or none while it is being worked out. The least recently used comes first.
    analyses: Mutex<IndexMap<RaceId, watch::Receiver<Option<Bytes>>>>,
    /// For a hint that the worker has no time for.
    quick_hints: Arc<Semaphore>,
}

pub(crate) enum Progress {
    Done(Bytes),
    /// With the share of the tables that is built, if that is what it waits for.
    Working(Option<f64>),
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
    fn new(solution: Moves, at_least: usize) -> Self {
        Self { optimal: solution.len() == at_least, solution, at_least }
    }
}

impl From<Answer> for Best {
    fn from(answer: Answer) -> Self {
        Self::new(answer.solution, answer.at_least)
    }
}

impl Study {
    pub(crate) fn start(cache_folder: PathBuf) -> Result<Self, String> {
        let worker = Worker::start(cache_folder)
            .map_err(|error| format!("The solver's thread cannot start: {error}."))?;
        Ok(Self { worker, analyses: Mutex::default(), quick_hints: Arc::new(Semaphore::new(1)) })
    }

    /// `replay` is awaited only if nobody has asked about this race lately.
    pub(crate) async fn analysis(
        &self,
        race: RaceId,
        replay: impl Future<Output = Result<Replay, Refusal>>,
    ) -> Result<Progress, Refusal> {
        let mut analysis = match self.cached(race) {
            Some(analysis) => analysis,
            None => self.begin(race, replay.await?)?,
        };
        let _ = timeout(PATIENCE, analysis.wait_for(Option::is_some)).await;
        let json = analysis.borrow().clone();
        Ok(json.map_or_else(|| Progress::Working(self.worker.tables_progress()), Progress::Done))
    }

    fn cached(&self, race: RaceId) -> Option<watch::Receiver<Option<Bytes>>> {
        let mut analyses = self.analyses.lock();
        let (index, last) = (analyses.get_index_of(&race)?, analyses.len() - 1);
        analyses.move_index(index, last);
        Some(analyses[last].clone())
    }

    fn begin(
        &self,
        race: RaceId,
        replay: Replay,
    ) -> Result<watch::Receiver<Option<Bytes>>, Refusal> {
        let mut analyses = self.analyses.lock();
        if let Some(begun) = analyses.get(&race) {
            return Ok(begun.clone());
        }
        let done = self.worker.submit(replay.size, move |solver| analyse_race(solver, &replay))?;
        let (sender, receiver) = watch::channel(None);
        tokio::spawn(async move { sender.send_replace(done.await.ok()) });
        let bytes =
            |one: &watch::Receiver<Option<Bytes>>| one.borrow().as_ref().map_or(0, Bytes::len);
        while analyses.len() >= MAX_CACHED
            || analyses.values().map(bytes).sum::<usize>() > MAX_CACHED_BYTES
        {
            analyses.shift_remove_index(0);
        }
        analyses.insert(race, receiver.clone());
        Ok(receiver)
    }

    /// An optimal solution if the worker can give one soon, and otherwise a quick one.
    pub(crate) async fn hint(&self, board: Board) -> Result<Best, Refusal> {
        let searched = board.clone();
        if let Ok(answer) = self
            .worker
            .submit(board.size(), move |solver| solver.solve(&searched, &Budget::new(HINT_BUDGET)))
            && let Ok(Ok(answer)) = timeout(PATIENCE, answer).await
        {
            return Ok(answer.into());
        }
        let busy = || ErrorCode::Busy.because("The solver is busy. Try again in a moment.");
        let turn = self.quick_hints.clone().try_acquire_owned().map_err(|_| busy())?;
        let quick = move || (Best::new(solve_quickly(&board), board.distance()), drop(turn)).0;
        worker::aside(quick).await.ok_or_else(busy)
    }
}

fn analyse_race(solver: &mut Solver, replay: &Replay) -> Bytes {
    let budget = Budget::new(ANALYSIS_BUDGET);
    let answer = solver.solve(&replay.board, &budget);
    let runs = replay.standings.iter().filter_map(|run| {
        let analysis = analyse(
            solver,
            &replay.board,
            &answer,
            run.solution.as_ref()?,
            run.at.as_ref()?,
            &budget,
        );
        Some(RunAnalysis { seat: run.seat, analysis })
    });
    let runs = runs.collect();
    // Short of an optimum, a racer may have done better than the solver.
    let solves = replay
        .standings
        .iter()
        .filter(|run| run.time_ms.is_some())
        .filter_map(|run| run.solution.as_ref());
    let shortest = solves
        .fold(&answer.solution, |best, other| if other.len() < best.len() { other } else { best });
    serde_json::json!(RaceAnalysis { best: Best::new(shortest.clone(), answer.at_least), runs })
        .to_string()
        .into()
}
