//! The two threads that solve. One takes only jobs of a few milliseconds, so those never wait
//! behind a long search. Each serves its clients in turn.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tilerace_core::{Size, refusal};
use tilerace_solver::{Budget, Solver};

use crate::limits::{Client, Turn, Turns};
use crate::worker::{Priority, Worker};

/// On boards of this many cells, the search for an optimum can be long. On smaller ones it never
/// is, and on larger ones there is none.
const SLOW_CELLS: std::ops::RangeInclusive<usize> = 10..=16;
const MAX_FAST_MOVES: usize = 5000;
const TIMEOUT: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Fast,
    Slow,
}

pub(super) struct Solvers {
    /// By lane.
    lanes: [(Turns, Worker<Tables>); 2],
    status: Arc<Mutex<Status>>,
}

#[derive(Default)]
struct Status {
    /// The share of the 4x4 tables that is built, while that goes on.
    tables: Option<f64>,
    /// Of a slow job that nobody is waiting for, and that gives way to any other.
    background: Option<Budget>,
}

/// A solver keeps every table that it has made. Those of the unusual slow sizes take 20 MB
/// together, and a moment each to make, so only the latest size's are kept.
struct Tables {
    usual: Solver,
    unusual: Option<(Size, Solver)>,
}

impl Tables {
    fn solver_for(&mut self, size: Size) -> &mut Solver {
        if !SLOW_CELLS.contains(&size.cells()) || (size.width(), size.height()) == (4, 4) {
            return &mut self.usual;
        }
        self.unusual.take_if(|(kept, _)| *kept != size);
        &mut self.unusual.get_or_insert_with(|| (size, Solver::new(None))).1
    }
}

impl Lane {
    /// For solving a board, and judging this many moves on it.
    pub(super) fn for_job(size: Size, moves: usize) -> Self {
        let is_slow = SLOW_CELLS.contains(&size.cells()) || moves > MAX_FAST_MOVES;
        if is_slow { Self::Slow } else { Self::Fast }
    }
}

impl Solvers {
    pub(super) fn start(cache_folder: PathBuf) -> Result<Self, String> {
        let lane = |name, priority, cache_folder| {
            let turns = Turns::new(1, TIMEOUT, busy);
            let tables = Tables { usual: Solver::new(cache_folder), unusual: None };
            Worker::start(name, priority, tables).map(|worker| (turns, worker))
        };
        let lanes = [
            lane("fast solver", Priority::Low, None)?,
            lane("slow solver", Priority::Lowest, Some(cache_folder))?,
        ];
        Ok(Self { lanes, status: Arc::default() })
    }

    pub(super) fn tables_progress(&self) -> Option<f64> {
        self.status.lock().tables
    }

    fn turns(&self, lane: Lane) -> &Turns {
        &self.lanes[lane as usize].0
    }

    pub(super) async fn wait(&self, lane: Lane, client: Client) -> Result<Turn, Refusal> {
        if lane == Lane::Slow {
            self.status.lock().background.take().inspect(Budget::cancel);
        }
        self.turns(lane).wait(client).await
    }

    /// Runs work once the tables for its size are ready.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        turn: Turn,
        size: Size,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let status = self.status.clone();
        let job = move |tables: &mut Tables| {
            let solver = tables.solver_for(size);
            prepare(solver, size, &status);
            work(solver)
        };
        self.lanes[lane as usize].1.run(turn, job).await.ok_or_else(busy)
    }

    pub(super) async fn run_without_tables<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (turns, worker) = &self.lanes[Lane::Fast as usize];
        worker.run(turns.wait(client).await?, |_| work()).await.ok_or_else(busy)
    }

    /// Runs a slow job if there is no other. None if there is, or if another came and cut it short.
    pub(super) async fn when_idle<T: Send + 'static>(
        &self,
        size: Size,
        budget: Budget,
        work: impl FnOnce(&mut Solver, &Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let turns = self.turns(Lane::Slow);
        self.status.lock().background = Some(budget.clone());
        let turn = turns.is_idle().then(|| turns.wait(Client::server()))?.await.ok()?;
        let answer = self.run(Lane::Slow, turn, size, move |solver| work(solver, &budget)).await;
        self.status.lock().background.take().and(answer.ok())
    }
}

pub(super) fn busy() -> Refusal {
    refusal!(Busy, "solver", "The solver is busy. Try again in a moment.")
}

fn prepare(solver: &mut Solver, size: Size, status: &Mutex<Status>) {
    let is_building = std::cell::Cell::new(false);
    let progress = |done| {
        status.lock().tables = Some(done);
        if !is_building.replace(true) {
            tracing::info!("building the solver's 4x4 tables");
        }
    };
    if let Err(error) = solver.prepare(size, &progress) {
        tracing::warn!(%error, "the solver's tables cannot be cached in the data folder");
    }
    if is_building.get() {
        status.lock().tables = None;
    }
}
