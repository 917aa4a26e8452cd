//! The one thread that searches. It runs at the lowest priority, behind a short queue, so no
//! number of requests can take time from a race.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use parking_lot::Mutex;
use tilerace_core::Size;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_solver::{Budget, Solver};
use tokio::sync::oneshot;

const MAX_WAITING: usize = 8;

type Job = Box<dyn FnOnce(&mut Solver) + Send>;

pub(super) struct Worker {
    jobs: SyncSender<Job>,
    status: Arc<Mutex<Status>>,
}

#[derive(Default)]
struct Status {
    unfinished_jobs: usize,
    /// The share of the 4x4 tables that is built, while that goes on.
    tables: Option<f64>,
    /// Of a job that nobody is waiting for, and that gives way to any other.
    background: Option<Budget>,
}

impl Worker {
    pub(super) fn start(cache_folder: PathBuf) -> std::io::Result<Self> {
        let (jobs, queue) = sync_channel::<Job>(MAX_WAITING);
        let status = Arc::<Mutex<Status>>::default();
        let shared = status.clone();
        std::thread::Builder::new().name("solver".into()).spawn(move || {
            lower_priority();
            let mut solver = Solver::new(Some(cache_folder));
            for job in queue {
                job(&mut solver);
                shared.lock().unfinished_jobs -= 1;
            }
        })?;
        Ok(Self { jobs, status })
    }

    pub(super) fn tables_progress(&self) -> Option<f64> {
        self.status.lock().tables
    }

    /// Queues work, to run once the tables for its size are ready.
    pub(super) fn submit<T: Send + 'static>(
        &self,
        size: Size,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<oneshot::Receiver<T>, Refusal> {
        let (answer, receiver) = oneshot::channel();
        let status = self.status.clone();
        let job = Box::new(move |solver: &mut Solver| {
            prepare(solver, size, &status);
            if !answer.is_closed() {
                let _ = answer.send(work(solver));
            }
        });
        let mut status = self.status.lock();
        self.jobs
            .try_send(job)
            .map_err(|_| ErrorCode::Busy.because("The solver is busy. Try again in a moment."))?;
        status.unfinished_jobs += 1;
        status.background.take().inspect(Budget::cancel);
        Ok(receiver)
    }

    /// Runs work if there is no other. None if there is, or if other work came and cut it short.
    pub(super) async fn when_idle<T: Send + 'static>(
        &self,
        size: Size,
        budget: Budget,
        work: impl FnOnce(&mut Solver, &Budget) -> T + Send + 'static,
    ) -> Option<T> {
        (self.status.lock().unfinished_jobs == 0).then_some(())?;
        let own = budget.clone();
        let answer = self.submit(size, move |solver| work(solver, &own)).ok()?;
        self.status.lock().background = Some(budget);
        let answer = answer.await.ok();
        self.status.lock().background.take().and(answer)
    }
}

/// Runs work that needs no tables on a thread of its own, at the worker's priority.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (answer, receiver) = oneshot::channel();
    std::thread::Builder::new()
        .spawn(move || {
            lower_priority();
            let _ = answer.send(work());
        })
        .ok()?;
    receiver.await.ok()
}

fn lower_priority() {
    // Only on Linux does a thread have a priority of its own.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19);
}

fn prepare(solver: &mut Solver, size: Size, status: &Mutex<Status>) {
    let progress = |done| {
        if status.lock().tables.replace(done).is_none() {
            tracing::info!("building the solver's 4x4 tables");
        }
    };
    if let Err(error) = solver.prepare(size, &progress) {
        tracing::warn!(%error, "the solver's tables cannot be cached in the data folder");
    }
    status.lock().tables = None;
}
