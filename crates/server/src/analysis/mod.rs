//! What the solver does for a running server: analyses, hints, and the review of rated solves.

mod review;
mod solvers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use indexmap::IndexMap;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Moves, RaceId};
use tilerace_solver::analysis::{Analysis, analyse};
use tilerace_solver::{Answer, Budget, Solver, solve_quickly};
use tokio::sync::watch;
use tokio::time::timeout;

use solvers::{Lane, Solvers};

use crate::limits::Client;
use crate::store::{Replay, Store};

const ANALYSIS_BUDGET: Duration = Duration::from_secs(20);
const HINT_BUDGET: Duration = Duration::from_secs(1);
/// How long a request waits for a search.
const TIMEOUT: Duration = Duration::from_millis(1500);
/// How long a hint waits for the fast lane.
const QUICK_HINT_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_CACHED: usize = 1000;
const MAX_CACHED_BYTES: usize = 16 << 20;

/// JSON, or why there is none. It is empty while the work goes on.
type Outcome = watch::Receiver<Option<Result<Bytes, Refusal>>>;

pub(crate) struct Analyses {
    solvers: Arc<Solvers>,
    store: Arc<Store>,
    /// The least recently used comes first.
    cache: Mutex<IndexMap<RaceId, Outcome>>,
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

impl Analyses {
    pub(crate) fn start(store: Arc<Store>, cache_folder: PathBuf) -> Result<Self, String> {
        let solvers = Arc::new(Solvers::start(cache_folder)?);
        tokio::spawn(review::review_solves(store.clone(), solvers.clone()));
        Ok(Self { solvers, store, cache: Mutex::default() })
    }

    /// `replay` is awaited only if nobody has asked about this race lately.
    pub(crate) async fn analysis(
        &self,
        client: Client,
        race: RaceId,
        replay: impl Future<Output = Result<Replay, Refusal>>,
    ) -> Result<Progress, Refusal> {
        let mut analysis = match self.cached(race) {
            Some(analysis) => analysis,
            None => self.begin(client, &replay.await?),
        };
        let _ = timeout(TIMEOUT, analysis.wait_for(Option::is_some)).await;
        let outcome = analysis.borrow().clone();
        // A failure is told once, so that the next request tries again.
        let json =
            outcome.transpose().inspect_err(|_| _ = self.cache.lock().shift_remove(&race))?;
        Ok(json.map_or_else(|| Progress::Working(self.solvers.tables_progress()), Progress::Done))
    }

    fn cached(&self, race: RaceId) -> Option<Outcome> {
        let mut analyses = self.cache.lock();
        let (index, last) = (analyses.get_index_of(&race)?, analyses.len() - 1);
        analyses.move_index(index, last);
        Some(analyses[last].clone())
    }

    fn begin(&self, client: Client, replay: &Replay) -> Outcome {
        let (race, mut analyses) = (replay.id, self.cache.lock());
        if let Some(begun) = analyses.get(&race) {
            return begun.clone();
        }
        let moves = replay.standings.iter().map(|run| run.move_count as usize).sum();
        let lane = Lane::for_job(replay.size, moves);
        let (solvers, store) = (self.solvers.clone(), self.store.clone());
        let (sender, receiver) = watch::channel(None);
        tokio::spawn(async move {
            sender.send_replace(Some(analyse_in_turn(&solvers, &store, lane, client, race).await))
        });
        let bytes = |one: &Outcome| one.borrow().iter().flatten().map(Bytes::len).sum::<usize>();
        while analyses.len() >= MAX_CACHED
            || analyses.values().map(bytes).sum::<usize>() > MAX_CACHED_BYTES
        {
            analyses.shift_remove_index(0);
        }
        analyses.insert(race, receiver.clone());
        receiver
    }

    /// An optimal solution if a search can give one soon, and otherwise a quick one.
    pub(crate) async fn hint(&self, client: Client, board: Board) -> Result<Best, Refusal> {
        let (size, searched) = (board.size(), board.clone());
        let lane = Lane::for_job(size, 0);
        let search = async {
            let turn = self.solvers.wait(lane, client).await?;
            let search =
                move |solver: &mut Solver| solver.solve(&searched, &Budget::new(HINT_BUDGET));
            self.solvers.run(lane, turn, size, search).await.map(Best::from)
        };
        let answer = async {
            if lane == Lane::Fast {
                return search.await;
            }
            if let Ok(found) = timeout(TIMEOUT, search).await {
                return found;
            }
            let quick = move || Best::new(solve_quickly(&board), board.distance());
            self.solvers.run_without_tables(client, quick).await
        };
        timeout(QUICK_HINT_TIMEOUT, answer).await.unwrap_or_else(|_| Err(self.solvers.busy()))
    }
}

/// The race is read only when its turn comes, so that those that wait take no memory.
async fn analyse_in_turn(
    solvers: &Solvers,
    store: &Store,
    lane: Lane,
    client: Client,
    race: RaceId,
) -> Result<Bytes, Refusal> {
    let turn = solvers.wait(lane, client).await?;
    let mut replay = store.replay(race).await?.ok_or_else(|| solvers.busy())?;
    for run in &mut replay.standings {
        store.complete(race, run).await?;
    }
    solvers.run(lane, turn, replay.size, move |solver| analyse_race(solver, &replay)).await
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
    let analysis = RaceAnalysis { best: Best::new(shortest.clone(), answer.at_least), runs };
    serde_json::to_vec(&analysis).expect("an analysis is plain JSON").into()
}
