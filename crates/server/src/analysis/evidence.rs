//! Finds the shortest solutions for an admin's evidence when it is asked for. Finding them for
//! every race would take more time than all else that the server does.

use std::time::Duration;

use tilerace_core::wire::Refusal;
use tilerace_core::{Board, PlayerId, RaceId};
use tilerace_solver::{Budget, Solver};
use tokio::time::timeout;

use super::solvers::{Lane, Solvers};
use super::{Analyses, TIMEOUT};
use crate::limits::Client;
use crate::store::{Evidence, Store};

/// For each board. A 4x4 takes 20 ms on average.
const BUDGET: Duration = Duration::from_secs(5);

impl Analyses {
    /// Waits a little for the solver. What that finds later is kept for the next request.
    pub(crate) async fn evidence(
        &self,
        client: Client,
        player: PlayerId,
        race: Option<RaceId>,
    ) -> Result<Evidence, Refusal> {
        let evidence = self.store.evidence(player, race).await?;
        let boards = evidence.unsolved_boards();
        if boards.is_empty() {
            return Ok(evidence);
        }
        let solving = async {
            let running = self.evidence_job.clone().lock_owned().await;
            let (store, solvers) = (self.store.clone(), self.solvers.clone());
            let job = async move {
                let _running = running;
                solve_and_keep(&store, &solvers, client, boards).await
            };
            tokio::spawn(job).await
        };
        // However that ends, the rest of the evidence is worth showing.
        let _ = timeout(TIMEOUT, solving).await;
        self.store.evidence(player, race).await
    }
}

async fn solve_and_keep(
    store: &Store,
    solvers: &Solvers,
    client: Client,
    boards: Vec<(RaceId, Board)>,
) -> Result<(), Refusal> {
    for (race, board) in boards {
        let (size, lane) = (board.size(), Lane::for_job(board.size(), 0));
        let turn = solvers.wait(lane, client).await?;
        let solve = move |solver: &mut Solver| solver.solve(&board, &Budget::new(BUDGET));
        let answer = solvers.run(lane, turn, size, solve).await?;
        store.note_shortest(&race.to_string(), &answer).await?;
    }
    Ok(())
}
