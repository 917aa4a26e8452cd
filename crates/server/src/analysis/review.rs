//! Checks, as the solver has time, which rated 4x4 solves were optimal. People almost never
//! find the shortest solution in a race, and a program does every time.

use std::sync::Arc;
use std::time::Duration;

use tilerace_solver::{Budget, solve_quickly};

use super::solvers::Solvers;
use crate::limits::Client;
use crate::store::{Store, Unreviewed};

const LOOK_EVERY: Duration = Duration::from_secs(3);
const BUDGET: Duration = Duration::from_secs(120);

pub(super) async fn review_solves(store: Arc<Store>, solvers: Arc<Solvers>) {
    loop {
        if review_one(&store, &solvers).await.is_none() {
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }
}

/// None if there is no solve to review, or no time for it now.
async fn review_one(store: &Store, solvers: &Solvers) -> Option<()> {
    let solve = store.next_unreviewed().await?;
    let Unreviewed { board, move_count, .. } = solve.clone();
    // Most solves are beaten by a quick one, which spares a small server the tables.
    let quick = move || (solve_quickly(&board).len() < move_count, board);
    let (beaten, board) = solvers.run_without_tables(Client::server(), quick).await.ok()?;
    let optimal = !beaten
        && solvers
            .when_idle(board.size(), Budget::new(BUDGET), move |solver, budget| {
                solver.solve(&board, budget).at_least == move_count
            })
            .await?;
    if let Some(player) = store.note_review(&solve, optimal).await.ok()? {
        tracing::warn!(%player, "flagged for optimal solves; see `tilerace admin held`");
    }
    Some(())
}
