//! A thread of its own for work that is slow or takes much memory.
//!
//! The allocator keeps freed memory apart for each thread. So such work takes no more than its
//! largest job only if it always runs on the same one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};

use tokio::sync::oneshot;

use crate::limits::Turn;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Races run at the usual priority, and so lose next to nothing to either of these. Each is its
/// nice value.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    /// Someone waits for the work, so it must get on even on a busy machine.
    Low = 8,
    Lowest = 19,
}

/// Its jobs share a state `S`.
pub(crate) struct Worker<S = ()> {
    jobs: Sender<Job<S>>,
}

impl<S: Send + 'static> Worker<S> {
    pub(crate) fn start(name: &str, priority: Priority, mut state: S) -> Result<Self, String> {
        let (jobs, queue) = channel::<Job<S>>();
        let work = move || {
            priority.apply_to_this_thread();
            for job in queue {
                // A decoder that panics on a stranger's file must not end the thread.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
            }
        };
        let spawned = std::thread::Builder::new().name(name.into()).spawn(work);
        spawned.map_err(|error| format!("The thread for {name} cannot start: {error}."))?;
        Ok(Self { jobs })
    }

    /// None if the work panics. The turn bounds the jobs that can wait here, and lasts until this
    /// one is done, whether or not anyone still waits for it.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        turn: Turn,
        work: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |state: &mut S| {
            let outcome = work(state);
            drop(turn);
            let _ = answer.send(outcome);
        };
        self.jobs.send(Box::new(job)).ok()?;
        answered.await.ok()
    }
}

impl Priority {
    fn apply_to_this_thread(self) {
        // Only on Linux does a thread have a priority of its own.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), self as i32);
    }
}
