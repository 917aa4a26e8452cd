//! Reads ended races.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::rating::{RatingChange, Unrated};
use tilerace_core::room::Verdict;
use tilerace_core::wire::{HoldReason, Outcome, Refusal};
use tilerace_core::{
    Board, ChallengeId, DealSource, Millis, Moves, Picture, Player, PlayerId, RaceId, Size, refusal,
};
use tilerace_tournament::Finish;

use super::columns::{Shown, flag, parse, parse_optional, text};
use super::ghosts::{GhostOrigin, GhostSource};
use super::tournament_lists::{self, TournamentName};
use super::{Result, Store, solution};
use crate::clock;

/// The column `solution`, where it is short. A race may have 16 of 50,000 moves each.
macro_rules! short_solution {
    () => {
        ", CASE WHEN move_count <= 1000 THEN solution END AS solution"
    };
}

/// A row for each run of the races that a condition picks: newest race first, best run first.
/// In a tournament's race, a player has the name that they entered under.
macro_rules! runs_of_races {
    ($solution:expr, $condition:literal) => {
        concat!(
            "SELECT race, board, picture, inspection_ms, races.go_at, timed, interrupted, unrated,
                    dealt, origin, seat, player, kind, place, outcome, time_ms, progress, move_count,
                    rating_before, rating_after, provisional, held, challenge,
                    (SELECT closes_at FROM challenges WHERE id = challenge) AS closes_at,
                    (SELECT day FROM challenges WHERE id = challenge) AS day,
                    coalesce((SELECT name FROM entrants WHERE entrants.player = runs.player
                              AND tournament = replace(origin, 'tournament:', '')), name) AS name",
            $solution,
            " FROM races JOIN runs ON race = races.id LEFT JOIN players ON players.id = player WHERE ",
            $condition,
            " ORDER BY races.go_at DESC, race, place, seat"
        )
    };
}

macro_rules! runs_of_a_players_races {
    ($solution:expr) => {
        runs_of_races!(
            $solution,
            "races.id IN (SELECT race FROM runs WHERE player = $1 AND go_at < $2 AND unlisted <= $4
                          ORDER BY go_at DESC LIMIT $3)"
        )
    };
}

// A long solution is not read with its race. `Store::complete` fetches it for one run.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Replay {
    pub(crate) id: RaceId,
    pub(crate) size: Size,
    #[serde(skip)]
    pub(crate) board: Board,
    /// A list of races leaves it out while it is sealed from the caller.
    #[serde(rename = "board", skip_serializing_if = "Option::is_none")]
    shown_board: Option<Board>,
    /// The challenge whose board this is, for as long as that is open.
    #[serde(skip)]
    pub(crate) sealed_by: Option<ChallengeId>,
    /// The day whose board this is, if it is a daily board.
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<String>,
    pub(crate) picture: Picture,
    pub(crate) inspection_ms: i64,
    pub(crate) started_at: i64,
    timed: bool,
    rated: bool,
    unrated: Option<Unrated>,
    interrupted: bool,
    /// Where the board came from, if that was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    dealt: Option<DealSource>,
    /// The solve that the race's ghost played. A list of races leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    ghost: Option<GhostSource>,
    /// Named only if it is listed. A list of races leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament: Option<TournamentName>,
    // Last, since a long answer is written up to here and then a run at a time.
    pub(crate) standings: Vec<ReplayedRun>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct ReplayedRun {
    pub(crate) seat: usize,
    player: Shown,
    place: i64,
    outcome: Outcome,
    pub(crate) time_ms: Option<i64>,
    pub(crate) move_count: i64,
    progress: i64,
    held: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    held_for: Option<HoldReason>,
    rating: Option<RatingChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solution: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) at: Option<Vec<Millis>>,
}

impl Store {
    pub(crate) async fn replay(&self, id: RaceId) -> Result<Option<Replay>, Refusal> {
        self.read(async |db| read(db, id).await).await
    }

    /// As [`Store::replay`], for a client. Fails for a race that is sealed from them.
    pub(crate) async fn replay_for(
        &self,
        id: RaceId,
        reader: Option<PlayerId>,
    ) -> Result<Option<Replay>, Refusal> {
        let Some(mut replay) = self.replay(id).await? else { return Ok(None) };
        self.unseal(&mut replay, reader).await.map(|()| Some(replay))
    }

    /// Has a sealed race show its board, or fails if the reader may not see that.
    pub(crate) async fn unseal(
        &self,
        replay: &mut Replay,
        reader: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        if replay.shown_board.is_none() {
            self.check_unsealed(replay.id, reader).await?;
            replay.shown_board = Some(replay.board.clone());
        }
        Ok(())
    }

    /// Gives a run its solution, if that was too long to come with its race.
    pub(crate) async fn complete(
        &self,
        race: RaceId,
        run: &mut ReplayedRun,
    ) -> Result<(), Refusal> {
        if run.solution.is_none() {
            let query =
                sqlx::query_scalar("SELECT solution FROM runs WHERE race = $1 AND seat = $2");
            let query = query.bind(text(race)).bind(run.seat as i64);
            let packed: Vec<u8> = self.read(async |db| query.fetch_one(db).await).await?;
            (run.solution, run.at) = Some(solution::unpack(&packed)).unzip();
        }
        Ok(())
    }

    /// A player's races that began before a moment, newest first. Only the player's own export has
    /// the solutions, and the races that are on no profile.
    pub(crate) async fn races_of(
        &self,
        player: PlayerId,
        before: i64,
        limit: i64,
        is_export: bool,
    ) -> Result<Vec<Replay>, Refusal> {
        let sql = if is_export {
            runs_of_a_players_races!(short_solution!())
        } else {
            runs_of_a_players_races!("")
        };
        let query =
            sqlx::query(sql).bind(text(player)).bind(before).bind(limit).bind(i64::from(is_export));
        let mut races = self.read(async |db| assemble(&query.fetch_all(db).await?)).await?;
        // The player has been dealt each of these boards.
        for race in races.iter_mut().filter(|_| is_export) {
            race.shown_board = Some(race.board.clone());
        }
        Ok(races)
    }
}

pub(super) async fn read(db: &mut AnyConnection, id: RaceId) -> Result<Option<Replay>> {
    let rows = sqlx::query(runs_of_races!(short_solution!(), "races.id = $1"))
        .bind(text(id))
        .fetch_all(&mut *db)
        .await?;
    let Some(first) = rows.first() else { return Ok(None) };
    let mut replay = Replay::from_rows(&rows)?;
    let origin: Option<String> = first.try_get("origin")?;
    replay.tournament = tournament_lists::listed_origin(db, origin.as_deref()).await?;
    if let Some(origin) = origin.as_deref().and_then(GhostOrigin::parse)
        && replay.standings.iter().any(|run| run.player.id == text(Player::ghost().id))
    {
        replay.ghost = origin.source(db).await?;
    }
    Ok(Some(replay))
}

/// As a list of races has it.
pub(super) async fn read_without_moves(
    db: &mut AnyConnection,
    id: RaceId,
) -> Result<Option<Replay>> {
    let rows =
        sqlx::query(runs_of_races!("", "races.id = $1")).bind(text(id)).fetch_all(db).await?;
    Ok(assemble(&rows)?.pop())
}

pub(crate) fn no_such_race() -> Refusal {
    refusal!(NotFound, "race", "No race that has ended has that id.")
}

fn assemble(rows: &[AnyRow]) -> Result<Vec<Replay>> {
    let race = |row: &AnyRow| row.try_get::<String, _>("race").ok();
    rows.chunk_by(|a, b| race(a) == race(b)).map(Replay::from_rows).collect()
}

impl Replay {
    fn from_rows(rows: &[AnyRow]) -> Result<Self> {
        let row = rows.first().ok_or(sqlx::Error::RowNotFound)?;
        let board: Board = parse(row.try_get("board")?)?;
        let unrated = parse_optional(row, "unrated")?;
        let is_open = row.try_get::<Option<i64>, _>("closes_at")? > Some(clock::date() as i64);
        Ok(Self {
            id: parse(row.try_get("race")?)?,
            size: board.size(),
            shown_board: (!is_open).then(|| board.clone()),
            sealed_by: parse_optional(row, "challenge")?.filter(|_| is_open),
            day: row.try_get("day")?,
            board,
            picture: parse(row.try_get("picture")?).unwrap_or_default(),
            inspection_ms: row.try_get("inspection_ms")?,
            started_at: row.try_get("go_at")?,
            timed: flag(row, "timed")?,
            rated: unrated.is_none(),
            unrated,
            interrupted: flag(row, "interrupted")?,
            dealt: parse_optional(row, "dealt")?,
            ghost: None,
            tournament: None,
            standings: rows.iter().map(ReplayedRun::from_row).collect::<Result<_>>()?,
        })
    }

    /// The id and the name of each racer, best first.
    pub(crate) fn racers(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.standings.iter().map(|run| (run.player.id.as_str(), run.player.name.as_str()))
    }

    /// How each racer ended, but for any who has been deleted.
    pub(crate) fn finishes(&self) -> Vec<(PlayerId, Finish)> {
        let finish = |run: &ReplayedRun| Finish {
            outcome: run.outcome,
            time_ms: run.time_ms.map(|ms| ms as Millis),
            move_count: run.move_count as usize,
            progress: run.progress as u16,
        };
        let known = |run: &ReplayedRun| Some((run.player.id.parse().ok()?, finish(run)));
        self.standings.iter().filter_map(known).collect()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.standings.iter().all(|run| run.solution.is_some())
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let changes = self.standings.iter().filter_map(|run| Some((run.seat, run.rating?)));
        let mut verdict = Verdict::new(self.id, self.unrated, changes.collect());
        verdict.none_held = !self.standings.iter().any(|run| run.held);
        verdict.is_copy =
            matches!(&self.standings[..], [run] if run.held_for == Some(HoldReason::SameMoves));
        verdict
    }
}

impl ReplayedRun {
    fn from_row(row: &AnyRow) -> Result<Self> {
        let (solution, at) = row
            .try_get::<Vec<u8>, _>("solution")
            .ok()
            .map(|bytes| solution::unpack(&bytes))
            .unzip();
        let rating = match (row.try_get("rating_before")?, row.try_get("rating_after")?) {
            (Some(before), Some(after)) => {
                Some(RatingChange::new(before, after, flag(row, "provisional")?))
            }
            _ => None,
        };
        let time_ms: Option<i64> = row.try_get("time_ms")?;
        let (move_count, held): (i64, _) = (row.try_get("move_count")?, flag(row, "held")?);
        let reason = |time_ms| HoldReason::of_held_solve(move_count as usize, time_ms as Millis);
        Ok(Self {
            seat: row.try_get::<i64, _>("seat")? as usize,
            player: Shown::from_row(row)?,
            place: row.try_get("place")?,
            outcome: parse(row.try_get("outcome")?)?,
            time_ms,
            move_count,
            progress: row.try_get("progress")?,
            held,
            held_for: time_ms.filter(|_| held).map(reason),
            rating,
            solution,
            at,
        })
    }
}
