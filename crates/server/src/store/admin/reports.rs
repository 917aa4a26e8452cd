//! What players and the name filter have brought to the admins' notice.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, PlayerId, RaceId, TournamentCode, refusal};

use super::actions::{Change, Outcome, Unchanged};
use super::{Action, MAX_LISTED};
use crate::clock;
use crate::store::columns::{Shown, parse, text};
use crate::store::{LONG_TIMEOUT, Result, Store, settings, within};

/// Further reports of one subject would tell an admin nothing new.
const MAX_FOR_A_SUBJECT: i64 = 20;
const NAMES_AT_ONCE: i64 = 1000;
/// They are read in one piece. This is several a day for years.
const MAX_EXPORTED: i64 = 10_000;
/// The `reporter` of what the name filter has found.
const FILTER: &str = "";
/// The fingerprint of the filter that the stored names were last checked with.
const FILTER_SETTING: &str = "name_filter";

/// What a report's subject shows now: its name, its title, or else nothing. NULL if it is gone.
macro_rules! shown_now {
    () => {
        "CASE reports.kind
         WHEN 'name' THEN (SELECT name FROM players WHERE id = subject AND banned = 0)
         WHEN 'tournament' THEN (SELECT name FROM tournaments WHERE code = subject)
         WHEN 'race' THEN (SELECT '' FROM races WHERE id = subject)
         ELSE (SELECT '' FROM photos WHERE id = subject
               UNION SELECT '' FROM tournament_photos WHERE id = subject) END"
    };
}

/// The reports that wait for an admin. One of the filter's lapses when the name changes.
macro_rules! open_reports {
    () => {
        concat!(
            "(SELECT * FROM (SELECT *, ",
            shown_now!(),
            " AS label FROM reports WHERE settled_by IS NULL) unsettled
             WHERE label = shown OR label IS NOT NULL AND reporter <> '')"
        )
    };
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SubjectKind {
    Name,
    Photo,
    Race,
    Tournament,
}

/// What a report is about.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Subject {
    pub(crate) kind: SubjectKind,
    /// The id of the player, photo or race, or the tournament's code.
    #[serde(rename = "subject")]
    pub(crate) id: String,
}

/// The open reports of one subject.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Reported {
    #[serde(flatten)]
    pub(crate) subject: Subject,
    /// The player's name or the tournament's title, as it is now.
    pub(crate) label: Option<String>,
    /// How many players have reported it.
    pub(crate) reports: usize,
    /// Whether the name filter matches it.
    pub(crate) filtered: bool,
    /// With each earlier name under which it was reported.
    pub(crate) notes: Vec<String>,
    /// A race's racers, or the owner of a tournament or of its photo.
    people: Vec<Shown>,
    /// The code of the room that shows a photo.
    room: Option<String>,
    /// Of the latest report.
    at: i64,
}

/// A report that a player made, as their export has it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct OwnReport {
    #[serde(flatten)]
    subject: Subject,
    note: Option<String>,
    reported_at: i64,
}

impl Subject {
    pub(crate) fn name(id: PlayerId) -> Self {
        Self { kind: SubjectKind::Name, id: text(id) }
    }

    pub(crate) fn photo(id: PhotoId) -> Self {
        Self { kind: SubjectKind::Photo, id: text(id) }
    }

    pub(crate) fn race(id: RaceId) -> Self {
        Self { kind: SubjectKind::Race, id: text(id) }
    }

    pub(crate) fn tournament(code: TournamentCode) -> Self {
        Self { kind: SubjectKind::Tournament, id: text(code) }
    }

    pub(crate) fn parse(kind: SubjectKind, id: &str) -> Result<Self, Refusal> {
        let subject = match kind {
            SubjectKind::Name => id.parse().ok().map(Self::name),
            SubjectKind::Photo => id.parse().ok().map(Self::photo),
            SubjectKind::Race => id.parse().ok().map(Self::race),
            SubjectKind::Tournament => id.parse().ok().map(Self::tournament),
        };
        subject.ok_or_else(subject_gone)
    }
}

pub(crate) fn subject_gone() -> Refusal {
    refusal!(NotFound, "subject", "Nothing has that id or code. It may be gone by now.")
}

impl Store {
    pub(crate) async fn add_report(
        &self,
        subject: &Subject,
        reporter: PlayerId,
        note: Option<&str>,
    ) -> Result<(), Refusal> {
        let look = sqlx::query_as::<_, (Option<String>, i64)>(concat!(
            "SELECT ",
            shown_now!(),
            ", (SELECT count(*) FROM reports WHERE kind = $1 AND subject = $2 AND settled_by IS NULL)
             FROM (SELECT CAST($1 AS TEXT) AS kind, CAST($2 AS TEXT) AS subject) reports"
        ));
        let look = look.bind(text(subject.kind)).bind(&subject.id);
        self.write(async |db| {
            let (Some(shown), open) = look.fetch_one(&mut *db).await? else {
                return Ok(Err(subject_gone()));
            };
            if open < MAX_FOR_A_SUBJECT {
                insert(db, subject, &text(reporter), &shown, note).await?;
            }
            Ok(Ok(()))
        })
        .await?
    }

    /// The most reported first.
    pub(crate) async fn reported(&self) -> Result<Vec<Reported>, Refusal> {
        let query = sqlx::query(concat!(
            "WITH waiting AS ",
            open_reports!(),
            " SELECT * FROM waiting JOIN (
                  SELECT kind, subject, count(*) AS weight, max(reported_at) AS latest FROM waiting
                  GROUP BY kind, subject ORDER BY weight DESC, latest DESC LIMIT $1
              ) worst USING (kind, subject)
              ORDER BY weight DESC, latest DESC, kind, subject, reported_at"
        ));
        self.read(async |db| {
            let rows = query.bind(MAX_LISTED).fetch_all(&mut *db).await?;
            let subject = |row: &AnyRow| row.try_get::<String, _>("subject").ok();
            let mut all = Vec::new();
            for rows in rows.chunk_by(|a, b| subject(a) == subject(b)) {
                all.push(Reported::from_rows(rows)?.with_source(db).await?);
            }
            Ok(all)
        })
        .await
    }

    /// Newest first.
    pub(crate) async fn reports_by(&self, reporter: PlayerId) -> Result<Vec<OwnReport>, Refusal> {
        let query = sqlx::query_as::<_, (String, String, Option<String>, i64)>(
            "SELECT kind, subject, note, reported_at FROM reports WHERE reporter = $1
             ORDER BY reported_at DESC, kind, subject LIMIT $2",
        );
        let query = query.bind(text(reporter)).bind(MAX_EXPORTED);
        let report = |(kind, id, note, reported_at)| {
            Ok(OwnReport { subject: Subject { kind: parse(kind)?, id }, note, reported_at })
        };
        self.read(async |db| query.fetch_all(db).await?.into_iter().map(report).collect()).await
    }

    /// Whether the stored names have been checked with the filter that has this fingerprint.
    pub(crate) async fn is_filtered_by(&self, fingerprint: &str) -> Result<bool, Refusal> {
        let last = self.read(async |db| settings::get(db, FILTER_SETTING).await).await?;
        Ok(last.as_deref() == Some(fingerprint))
    }

    /// The next players' names or tournaments' titles, in the order of their ids.
    pub(crate) async fn names_after(
        &self,
        last: &Subject,
    ) -> Result<Vec<(Subject, String)>, Refusal> {
        let query = sqlx::query_as::<_, (String, String)>(match last.kind {
            SubjectKind::Tournament => {
                "SELECT code, name FROM tournaments WHERE code > $1 ORDER BY code LIMIT $2"
            }
            _ => "SELECT id, name FROM players WHERE id > $1 ORDER BY id LIMIT $2",
        });
        let query = query.bind(&last.id).bind(NAMES_AT_ONCE);
        let rows = self.read(async |db| query.fetch_all(db).await).await?;
        Ok(rows.into_iter().map(|(id, name)| (Subject { kind: last.kind, id }, name)).collect())
    }

    /// Replaces the filter's open reports. One that an admin has dismissed stays so.
    pub(crate) async fn report_filtered(
        &self,
        fingerprint: &str,
        matches: &[(Subject, String)],
    ) -> Result<(), Refusal> {
        within(LONG_TIMEOUT, async {
            let mut db = self.begin().await?;
            let clear =
                sqlx::query("DELETE FROM reports WHERE reporter = $1 AND settled_by IS NULL");
            clear.bind(FILTER).execute(&mut *db).await?;
            for (subject, shown) in matches {
                insert(&mut db, subject, FILTER, shown, None).await?;
            }
            settings::set(&mut db, FILTER_SETTING, fingerprint).await?;
            db.commit().await
        })
        .await
    }
}

impl Reported {
    /// Adds whoever an admin may want to act on beside the subject itself.
    async fn with_source(mut self, db: &mut AnyConnection) -> Result<Self> {
        let people = match self.subject.kind {
            SubjectKind::Name => return Ok(self),
            SubjectKind::Race => {
                "SELECT player, name, kind FROM runs JOIN players ON id = player
                 WHERE race = $1 ORDER BY place, seat"
            }
            SubjectKind::Tournament | SubjectKind::Photo => {
                "SELECT id AS player, name, kind FROM players WHERE id IN (SELECT owner FROM tournaments
                 WHERE code = coalesce((SELECT tournament FROM tournament_photos WHERE id = $1), $1))"
            }
        };
        let people = sqlx::query(people).bind(&self.subject.id).fetch_all(&mut *db).await?;
        self.people = people.iter().map(Shown::from_row).collect::<Result<_>>()?;
        if self.subject.kind == SubjectKind::Photo {
            let room = sqlx::query_scalar("SELECT room FROM photos WHERE id = $1");
            self.room = room.bind(&self.subject.id).fetch_optional(db).await?;
        }
        Ok(self)
    }

    fn from_rows(rows: &[AnyRow]) -> Result<Self> {
        let first = rows.first().ok_or(sqlx::Error::RowNotFound)?;
        let (label, mut notes, mut reports): (String, _, _) =
            (first.try_get("label")?, Vec::new(), 0);
        for row in rows {
            reports += usize::from(row.try_get::<String, _>("reporter")? != FILTER);
            let shown: String = row.try_get("shown")?;
            let earlier = (shown != label).then(|| format!("“{shown}”"));
            notes.extend(earlier.filter(|name| !notes.contains(name)));
            notes.extend(row.try_get::<Option<String>, _>("note")?);
        }
        Ok(Self {
            subject: Subject {
                kind: parse(first.try_get("kind")?)?,
                id: first.try_get("subject")?,
            },
            label: Some(label).filter(|label| !label.is_empty()),
            reports,
            filtered: reports < rows.len(),
            notes,
            people: Vec::new(),
            room: None,
            at: first.try_get("latest")?,
        })
    }
}

/// A reporter counts once. They can open a settled matter again only if the name has changed.
async fn insert(
    db: &mut AnyConnection,
    subject: &Subject,
    reporter: &str,
    shown: &str,
    note: Option<&str>,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO reports (kind, subject, reporter, shown, note, reported_at)
         VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (kind, subject, reporter) DO UPDATE
         SET shown = $4, note = $5, reported_at = $6, settled_by = NULL WHERE reports.shown <> $4",
    )
    .bind(text(subject.kind))
    .bind(&subject.id)
    .bind(reporter)
    .bind(shown)
    .bind(note)
    .bind(clock::date() as i64)
    .execute(db)
    .await
    .map(drop)
}

pub(super) async fn dismiss(db: &mut AnyConnection, subject: Subject) -> Outcome {
    let open = sqlx::query(
        "SELECT 1 FROM reports WHERE kind = $1 AND subject = $2 AND settled_by IS NULL",
    );
    let open = open.bind(text(subject.kind)).bind(&subject.id).fetch_optional(db).await?;
    open.ok_or(Unchanged::AlreadySo)?;
    let undo = Some(Action::Reopen(subject.clone()));
    Ok(Change { action: "dismiss", undo, settles: Some(subject.clone()), ..reopening(subject) })
}

/// It writes nothing itself, since each undoing reopens the reports that its entry settled.
pub(super) fn reopening(subject: Subject) -> Change {
    Change {
        detail: Some(text(subject.kind)),
        topic: "reports",
        undo: Some(Action::Dismiss(subject.clone())),
        ..Change::new("reopen", subject.id)
    }
}

pub(super) async fn settle(db: &mut AnyConnection, subject: &Subject, entry: i64) -> Result<()> {
    let settle = sqlx::query(
        "UPDATE reports SET settled_by = $3 WHERE kind = $1 AND subject = $2 AND settled_by IS NULL",
    );
    settle.bind(text(subject.kind)).bind(&subject.id).bind(entry).execute(db).await.map(drop)
}

pub(super) async fn reopen(db: &mut AnyConnection, entry: i64) -> Result<()> {
    let reopen = sqlx::query("UPDATE reports SET settled_by = NULL WHERE settled_by = $1");
    reopen.bind(entry).execute(db).await.map(drop)
}
