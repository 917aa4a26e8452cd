//! What the solver does for a running server: analyses, hints, the review of rated solves, and an
//! admin's evidence.

mod evidence;
mod report;
mod review;
mod solvers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use indexmap::IndexMap;
use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, RaceId};
use tilerace_solver::{Budget, Solver, solve_quickly};
use tokio::sync::watch;
use tokio::time::timeout;

#[cfg(test)]
pub(crate) use report::RaceAnalysis;
pub(crate) use report::{Best, Solve};
use report::{Subject, analyse_race};
use solvers::{Lane, Solvers};

use crate::limits::{Client, Turns};
use crate::store::{Replay, Store};

const HINT_BUDGET: Duration = Duration::from_secs(1);
/// How long a request waits for a search.
const TIMEOUT: Duration = Duration::from_millis(1500);
/// How long a hint waits for the fast lane.
const QUICK_HINT_TIMEOUT: Duration = Duration::from_secs(15);
/// A solve waits for the solver in memory, so only a few that are longer than this may wait.
const LONG_SOLVE_MOVES: usize = 2000;
const MAX_LONG_SOLVES: usize = 16;
const MAX_CACHED: usize = 1000;
const MAX_CACHED_BYTES: usize = 16 << 20;

/// JSON, or why there is none. It is empty while the work goes on.
type Outcome = watch::Receiver<Option<Result<Bytes, Refusal>>>;

pub(crate) struct Analyses {
    solvers: Arc<Solvers>,
    store: Arc<Store>,
    /// The least recently used comes first.
    cache: Mutex<IndexMap<Subject, Outcome>>,
    long_solves: Turns,
    /// Held by the one task that solves boards for evidence, so that reloads pile up no work.
    evidence_job: Arc<tokio::sync::Mutex<()>>,
}

/// An analysis that is under way or done.
pub(crate) struct Begun(Subject, Outcome);

pub(crate) enum Progress {
    Done(Bytes),
    /// With the share of the tables that is built, if that is what it waits for.
    Working(Option<f64>),
}

impl Analyses {
    pub(crate) fn start(store: Arc<Store>, cache_folder: PathBuf) -> Result<Self, String> {
        let solvers = Arc::new(Solvers::start(cache_folder)?);
        tokio::spawn(review::review_solves(store.clone(), solvers.clone()));
        let long_solves = Turns::new(MAX_LONG_SOLVES, TIMEOUT, solvers::busy);
        Ok(Self {
            solvers,
            store,
            cache: Mutex::default(),
            long_solves,
            evidence_job: Arc::default(),
        })
    }

    /// `replay` is awaited only if nobody has asked about this race lately.
    pub(crate) async fn analysis(
        &self,
        client: Client,
        race: RaceId,
        replay: impl Future<Output = Result<Replay, Refusal>>,
    ) -> Result<Progress, Refusal> {
        let subject = Subject::Race(race);
        if let Some(begun) = self.cached(subject) {
            return self.progress(begun).await;
        }
        let Replay { size, standings, .. } = replay.await?;
        let lane =
            Lane::for_job(size, standings.into_iter().map(|run| run.move_count as usize).sum());
        let (solvers, store) = (self.solvers.clone(), self.store.clone());
        let work = async move { analyse_in_turn(&solvers, &store, lane, client, race).await };
        self.progress(self.begin(subject, work)).await
    }

    /// Starts on a solve that is stored nowhere, unless it has been asked about lately.
    pub(crate) async fn begin_solve(&self, client: Client, solve: Solve) -> Result<Begun, Refusal> {
        if let Some(begun) = self.cached(solve.subject) {
            return Ok(begun);
        }
        let (size, moves) = (solve.deal.size(), solve.played.solution.len());
        let place = if moves > LONG_SOLVE_MOVES {
            Some(self.long_solves.wait(client).await?)
        } else {
            None
        };
        let (solvers, lane) = (self.solvers.clone(), Lane::for_job(size, moves));
        Ok(self.begin(solve.subject, async move {
            let (_place, turn) = (place, solvers.wait(lane, client).await?);
            solvers.run(lane, turn, size, move |solver| solve.analyse(solver)).await
        }))
    }

    /// Waits a little for the result.
    pub(crate) async fn progress(&self, begun: Begun) -> Result<Progress, Refusal> {
        let Begun(subject, mut analysis) = begun;
        let _ = timeout(TIMEOUT, analysis.wait_for(Option::is_some)).await;
        let outcome = analysis.borrow().clone();
        // A failure is told once, so that the next request tries again.
        let json =
            outcome.transpose().inspect_err(|_| _ = self.cache.lock().shift_remove(&subject))?;
        Ok(json.map_or_else(|| Progress::Working(self.solvers.tables_progress()), Progress::Done))
    }

    fn cached(&self, subject: Subject) -> Option<Begun> {
        let mut analyses = self.cache.lock();
        let (index, last) = (analyses.get_index_of(&subject)?, analyses.len() - 1);
        analyses.move_index(index, last);
        Some(Begun(subject, analyses[last].clone()))
    }

    fn begin(
        &self,
        subject: Subject,
        work: impl Future<Output = Result<Bytes, Refusal>> + Send + 'static,
    ) -> Begun {
        let mut analyses = self.cache.lock();
        if let Some(begun) = analyses.get(&subject) {
            return Begun(subject, begun.clone());
        }
        let (sender, receiver) = watch::channel(None);
        tokio::spawn(async move { sender.send_replace(Some(work.await)) });
        let bytes = |one: &Outcome| one.borrow().iter().flatten().map(Bytes::len).sum::<usize>();
        while analyses.len() >= MAX_CACHED
            || analyses.values().map(bytes).sum::<usize>() > MAX_CACHED_BYTES
        {
            analyses.shift_remove_index(0);
        }
        analyses.insert(subject, receiver.clone());
        Begun(subject, receiver)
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
        timeout(QUICK_HINT_TIMEOUT, answer).await.unwrap_or_else(|_| Err(solvers::busy()))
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
    let mut replay = store.replay(race).await?.ok_or_else(solvers::busy)?;
    for run in &mut replay.standings {
        store.complete(race, run).await?;
    }
    solvers.run(lane, turn, replay.size, move |solver| analyse_race(solver, &replay)).await
}
