//! What an admin is shown of a player's solves.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Millis, PlayerId, RaceId, Size};
use tilerace_records::evidence::{Excess, Timing};

use crate::store::columns::{flag, parse, text};
use crate::store::{Result, Store, solution, timely};

const HISTORY_SOLVES: i64 = 20;

/// The solves of player `$1` that the rest of a query picks.
macro_rules! solves {
    ($rest:literal) => {
        concat!(
            "SELECT race, board, inspection_ms, shortest, shortest_proved, runs.go_at, time_ms,
                    move_count, optimal, solution,
                    (SELECT min(move_count) FROM runs AS others
                     WHERE others.race = runs.race AND others.time_ms IS NOT NULL) AS best_racer
             FROM runs JOIN races ON id = race WHERE player = $1 AND time_ms IS NOT NULL ",
            $rest
        )
    };
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Evidence {
    /// The player's in the race that was asked about, if they solved it.
    solve: Option<SolveEvidence>,
    /// Their latest 20, newest first, of that race's size if one was asked about.
    history: Vec<SolveEvidence>,
}

#[derive(Serialize, JsonSchema)]
struct SolveEvidence {
    race: RaceId,
    size: Size,
    #[serde(skip)]
    board: Board,
    started_at: i64,
    time_ms: i64,
    move_count: usize,
    #[serde(flatten)]
    timing: Timing,
    #[serde(flatten)]
    excess: Excess,
    /// Whether it counts towards a flag.
    suspect: bool,
}

impl Store {
    /// Has a shortest solution only where [`Store::note_shortest`] has kept one.
    pub(crate) async fn evidence(
        &self,
        player: PlayerId,
        race: Option<RaceId>,
    ) -> Result<Evidence, Refusal> {
        timely(async {
            let (solve, history) = rows(&mut *self.readers.acquire().await?, player, race).await?;
            // These may hold a million moves.
            let summarise = tokio::task::spawn_blocking(move || {
                Ok(Evidence {
                    solve: solve.as_ref().map(SolveEvidence::from_row).transpose()?,
                    history: history.iter().map(SolveEvidence::from_row).collect::<Result<_>>()?,
                })
            });
            summarise.await.unwrap_or(Err(sqlx::Error::WorkerCrashed))
        })
        .await
    }
}

/// The rows for [`Evidence::solve`] and [`Evidence::history`].
async fn rows(
    db: &mut AnyConnection,
    player: PlayerId,
    race: Option<RaceId>,
) -> Result<(Option<AnyRow>, Vec<AnyRow>)> {
    let (mut solve, mut size) = (None, None::<String>);
    if let Some(race) = race {
        let query = sqlx::query(solves!("AND race = $2")).bind(text(player)).bind(text(race));
        solve = query.fetch_optional(&mut *db).await?;
        let query = sqlx::query_scalar("SELECT size FROM runs WHERE race = $1 LIMIT 1");
        size = query.bind(text(race)).fetch_optional(&mut *db).await?;
    }
    let history =
        sqlx::query(solves!("AND ($2 = '' OR size = $2) ORDER BY runs.go_at DESC LIMIT $3"));
    let history = history.bind(text(player)).bind(size.unwrap_or_default()).bind(HISTORY_SOLVES);
    Ok((solve, history.fetch_all(db).await?))
}

impl Evidence {
    /// The races whose boards the solver has not seen, each once, the one that was asked about first.
    pub(crate) fn unsolved_boards(&self) -> Vec<(RaceId, Board)> {
        let asked_about = self.solve.as_ref().map(|solve| solve.race);
        let others = self.history.iter().filter(|solve| Some(solve.race) != asked_about);
        let unsolved = self.solve.iter().chain(others).filter(|one| one.excess.shortest.is_none());
        unsolved.map(|solve| (solve.race, solve.board.clone())).collect()
    }
}

impl SolveEvidence {
    fn from_row(row: &AnyRow) -> Result<Self> {
        let number = |column| row.try_get::<i64, _>(column);
        let board: Board = parse(row.try_get("board")?)?;
        let (_, at) = solution::unpack(&row.try_get::<Vec<u8>, _>("solution")?);
        let move_count = number("move_count")? as usize;
        let excess = match row.try_get::<Option<i64>, _>("shortest")? {
            Some(solver_moves) => Excess::of(
                move_count,
                number("best_racer")? as usize,
                solver_moves as usize,
                flag(row, "shortest_proved")?,
            ),
            None => Excess::default(),
        };
        Ok(Self {
            race: parse(row.try_get("race")?)?,
            size: board.size(),
            board,
            started_at: number("go_at")?,
            time_ms: number("time_ms")?,
            move_count,
            timing: Timing::of(&at, number("inspection_ms")? as Millis),
            excess,
            suspect: number("optimal")? == 1,
        })
    }
}
