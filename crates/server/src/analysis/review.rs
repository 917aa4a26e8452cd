//! Reviews rated solves in the background, by the rules of [`tilerace_records::review`].

use std::sync::Arc;
use std::time::Duration;

use tilerace_records::review::{Finding, review};
use tilerace_solver::{Budget, solve_quickly};

use super::solvers::Solvers;
use crate::limits::Client;
use crate::store::{Store, Unreviewed};

const LOOK_EVERY: Duration = Duration::from_secs(3);
const BUDGET: Duration = Duration::from_secs(120);
/// So many take a few milliseconds, as a job in the fast lane should.
const BATCH_SOLVES: usize = 256;

pub(super) async fn review_solves(store: Arc<Store>, solvers: Arc<Solvers>) {
    loop {
        if review_batch(&store, &solvers).await != Some(BATCH_SOLVES) {
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }
}

/// Returns how many solves there were. None if there are none, or if some must be tried again.
async fn review_batch(store: &Store, solvers: &Solvers) -> Option<usize> {
    let solves = store.unreviewed(BATCH_SOLVES).await.filter(|solves| !solves.is_empty())?;
    let count = solves.len();
    let find = |solve: Unreviewed| {
        let finding = solve.decode().map(|(deal, moves)| review(&deal, &moves));
        (solve, finding.unwrap_or(Finding::Ordinary))
    };
    let find_all = move || solves.into_iter().map(find).collect::<Vec<_>>();
    let findings = solvers.run_without_tables(Client::server(), find_all).await.ok()?;

    let (mut ordinary, mut doubtful) = (Vec::new(), Vec::new());
    for (solve, finding) in findings {
        match finding {
            Finding::Ordinary => ordinary.push(solve),
            Finding::Suspect => note_suspect(store, &solve).await?,
            Finding::SuspectIfOptimumReaches(moves) => doubtful.push((solve, moves)),
        }
    }
    store.note_ordinary(&ordinary).await.ok()?;
    // These come last, since the solver may have no time for them now.
    for (solve, moves) in doubtful {
        if optimum_reaches(store, solvers, &solve, moves).await? {
            note_suspect(store, &solve).await?;
        } else {
            store.note_ordinary(&[solve]).await.ok()?;
        }
    }
    Some(count)
}

/// Whether the solver can prove that no solution is shorter than `moves`. None if it has no time.
async fn optimum_reaches(
    store: &Store,
    solvers: &Solvers,
    solve: &Unreviewed,
    moves: usize,
) -> Option<bool> {
    let stored = solve.clone();
    // A quick solution that is shorter settles it, and spares a small server the tables.
    let unbeaten = move || {
        stored.decode().map(|(deal, _)| deal).filter(|deal| solve_quickly(deal).len() >= moves)
    };
    let Some(deal) = solvers.run_without_tables(Client::server(), unbeaten).await.ok()? else {
        return Some(false);
    };
    let answer = solvers
        .when_idle(deal.size(), Budget::new(BUDGET), move |solver, budget| {
            solver.solve(&deal, budget)
        })
        .await?;
    store.note_shortest(&solve.race, &answer).await.ok()?;
    Some(answer.at_least >= moves)
}

async fn note_suspect(store: &Store, solve: &Unreviewed) -> Option<()> {
    if let Some(player) = store.note_suspect(solve).await.ok()? {
        tracing::warn!(%player, "flagged for solving like a program; see `tilerace admin held`");
    }
    Some(())
}
