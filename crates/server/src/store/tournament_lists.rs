//! Lists of tournaments: the listed ones, a player's own, and a profile's podiums.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::{Format, Refusal, TournamentPhase};
use tilerace_core::{PlayerId, Size, TournamentCode};

use super::columns::{flag, parse, text};
use super::{Result, Store, tournaments};

/// In each of the lists of coming and live ones.
const MAX_CURRENT: i64 = 50;
const PAST_AT_ONCE: usize = 20;
const PODIUMS_SHOWN: i64 = 20;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TournamentLists {
    /// Soonest first.
    coming: Vec<TournamentSummary>,
    /// Largest first.
    live: Vec<TournamentSummary>,
    /// Latest first.
    past: Vec<TournamentSummary>,
    next_before: Option<i64>,
    /// The latest that the caller runs or has entered, listed or not.
    pub(crate) own: Vec<OwnTournament>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct TournamentSummary {
    code: TournamentCode,
    name: String,
    format: Format,
    size: Size,
    phase: TournamentPhase,
    entrants: i64,
    /// When it started, or else the time that is set.
    starts_at: Option<i64>,
    ended_at: Option<i64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct OwnTournament {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// Whether they are its owner or a referee.
    organiser: bool,
    entered_as: Option<String>,
    place: Option<i64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Podium {
    #[serde(flatten)]
    summary: TournamentSummary,
    place: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct TournamentName {
    code: TournamentCode,
    name: String,
}

macro_rules! summaries {
    ($rest:literal) => {
        concat!(
            "SELECT code, tournaments.name, format, size, phase, tournaments.entrants, ended_at,
                    coalesce(started_at, starts_at) AS starts_at ",
            $rest
        )
    };
}

impl TournamentSummary {
    fn from_row(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            code: parse(row.try_get("code")?)?,
            name: row.try_get("name")?,
            format: parse(row.try_get("format")?)?,
            size: parse(row.try_get("size")?)?,
            phase: parse(row.try_get("phase")?)?,
            entrants: row.try_get("entrants")?,
            starts_at: row.try_get("starts_at")?,
            ended_at: row.try_get("ended_at")?,
        })
    }
}

impl Store {
    /// The past ones are those that ended before a moment.
    pub(crate) async fn listed_tournaments(&self, before: i64) -> Result<TournamentLists, Refusal> {
        let coming = sqlx::query(summaries!(
            "FROM tournaments WHERE listed = 1 AND phase = 'open'
             ORDER BY tournaments.starts_at IS NULL, tournaments.starts_at, created_at DESC LIMIT $1"
        ));
        let live = sqlx::query(summaries!(
            "FROM tournaments WHERE listed = 1 AND phase = 'running' ORDER BY entrants DESC, code LIMIT $1"
        ));
        let past = sqlx::query(summaries!(
            "FROM tournaments WHERE listed = 1 AND phase = 'over' AND ended_at < $2
             ORDER BY ended_at DESC LIMIT $1"
        ));
        let read = |rows: Vec<AnyRow>| {
            rows.iter().map(TournamentSummary::from_row).collect::<Result<Vec<_>>>()
        };
        self.read(async |db| {
            let mut past =
                read(past.bind(PAST_AT_ONCE as i64 + 1).bind(before).fetch_all(&mut *db).await?)?;
            let has_more = past.len() > PAST_AT_ONCE;
            past.truncate(PAST_AT_ONCE);
            Ok(TournamentLists {
                coming: read(coming.bind(MAX_CURRENT).fetch_all(&mut *db).await?)?,
                live: read(live.bind(MAX_CURRENT).fetch_all(&mut *db).await?)?,
                next_before: past.last().filter(|_| has_more).and_then(|last| last.ended_at),
                past,
                own: Vec::new(),
            })
        })
        .await
    }

    /// Those that have not ended come first, and then the newest.
    pub(crate) async fn tournaments_of(
        &self,
        player: PlayerId,
        limit: i64,
    ) -> Result<Vec<OwnTournament>, Refusal> {
        let query = sqlx::query(summaries!(
            ", entrants.name AS entered_as, place, CAST(CASE WHEN owner = $1 OR referees.player = $1
                                                             THEN 1 ELSE 0 END AS BIGINT) AS organiser
             FROM tournaments
             LEFT JOIN entrants ON entrants.tournament = code AND entrants.player = $1
             LEFT JOIN referees ON referees.tournament = code AND referees.player = $1
             WHERE code IN (SELECT code FROM tournaments WHERE owner = $1
                            UNION SELECT tournament FROM referees WHERE player = $1
                            UNION SELECT tournament FROM entrants WHERE player = $1)
             ORDER BY ended_at IS NOT NULL, created_at DESC LIMIT $2"
        ));
        let read = |row: &AnyRow| {
            Ok(OwnTournament {
                summary: TournamentSummary::from_row(row)?,
                organiser: flag(row, "organiser")?,
                entered_as: row.try_get("entered_as")?,
                place: row.try_get("place")?,
            })
        };
        let query = query.bind(text(player)).bind(limit);
        self.read(async |db| query.fetch_all(db).await?.iter().map(read).collect()).await
    }
}

pub(super) async fn podiums(db: &mut AnyConnection, player: &str) -> Result<Vec<Podium>> {
    let query = sqlx::query(summaries!(
        ", place FROM entrants JOIN tournaments ON code = tournament
         WHERE player = $1 AND place <= 3 AND listed = 1 ORDER BY ended_at DESC LIMIT $2"
    ));
    let rows = query.bind(player).bind(PODIUMS_SHOWN).fetch_all(db).await?;
    let read = |row| {
        Ok(Podium { summary: TournamentSummary::from_row(row)?, place: row.try_get("place")? })
    };
    rows.iter().map(read).collect()
}

/// The tournament that a race's origin names, if that is a listed one.
pub(super) async fn listed_origin(
    db: &mut AnyConnection,
    origin: Option<&str>,
) -> Result<Option<TournamentName>> {
    let Some(code) = tournaments::code_in(origin) else { return Ok(None) };
    let query = sqlx::query_as("SELECT code, name FROM tournaments WHERE code = $1 AND listed = 1");
    let row = query.bind(code).fetch_optional(db).await?;
    row.map(|(code, name)| Ok(TournamentName { code: parse(code)?, name })).transpose()
}
