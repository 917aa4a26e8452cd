//! Writes attempts: spent before the deal, and scored with their race.

use sha2::{Digest, Sha256};
use sqlx::{AnyConnection, Row};
use tilerace_core::rating::Unrated;
use tilerace_core::room::{AttemptSave, EndedRace, EndedRun};
use tilerace_core::wire::ServerMessage;
use tilerace_core::{ChallengeId, PlayerId, same_moves_are_suspect};
use tilerace_records::challenges::score;

use super::columns::{parse_optional, text};
use super::{Result, invitations};

/// Spends an attempt or gives it back. Returns false if another race has spent it.
pub(super) async fn write(db: &mut AnyConnection, attempt: &AttemptSave) -> Result<bool> {
    let of_attempt = |sql: &'static str| {
        let AttemptSave { challenge, player, race, .. } = attempt;
        sqlx::query(sql).bind(text(challenge)).bind(text(player)).bind(text(race))
    };
    let Some(dealt_at) = attempt.dealt_at else {
        let give_back =
            of_attempt("DELETE FROM attempts WHERE challenge = $1 AND player = $2 AND race = $3");
        return give_back.execute(db).await.map(|_| true);
    };
    let spend = of_attempt(
        "INSERT INTO attempts (challenge, player, race, day, dealt_at)
         SELECT id, $2, $3, day, $4 FROM challenges WHERE id = $1 ON CONFLICT DO NOTHING",
    );
    spend.bind(dealt_at as i64).execute(&mut *db).await?;
    let own =
        of_attempt("SELECT 1 FROM attempts WHERE challenge = $1 AND player = $2 AND race = $3");
    Ok(own.fetch_optional(db).await?.is_some())
}

pub(super) async fn is_spent(
    db: &mut AnyConnection,
    challenge: ChallengeId,
    player: PlayerId,
) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM attempts WHERE challenge = $1 AND player = $2");
    Ok(query.bind(text(challenge)).bind(text(player)).fetch_optional(db).await?.is_some())
}

/// The one run of a race that is an attempt.
fn attempt_in(race: &EndedRace) -> Option<&EndedRun> {
    match (&race.runs[..], race.challenge) {
        ([run], Some(_)) => Some(run),
        _ => None,
    }
}

fn moves_hash(run: &EndedRun) -> Option<i64> {
    run.standing.time_ms?;
    Sha256::digest(text(&run.moves)).first_chunk().copied().map(i64::from_le_bytes)
}

/// Whether a race is an attempt that was solved with the very moves of an earlier one.
pub(super) async fn is_copy(db: &mut AnyConnection, race: &EndedRace) -> Result<bool> {
    let run = attempt_in(race).filter(|_| same_moves_are_suspect(race.deal.size()));
    let Some(hash) = run.and_then(moves_hash) else { return Ok(false) };
    let earlier =
        sqlx::query("SELECT 1 FROM attempts WHERE moves_hash = $1 AND challenge = $2 LIMIT 1");
    Ok(earlier.bind(hash).bind(race.challenge.map(text)).fetch_optional(db).await?.is_some())
}

/// Scores a race that has just been recorded, if it is an attempt. Returns who is to be told of
/// it, and what.
pub(super) async fn record(
    db: &mut AnyConnection,
    race: &EndedRace,
) -> Result<Option<(PlayerId, ServerMessage)>> {
    let (Some(run), Some(challenge)) = (attempt_in(race), race.challenge) else { return Ok(None) };
    let (standing, player) = (&run.standing, run.standing.player.id);
    let parties = sqlx::query("SELECT owner, rival FROM challenges WHERE id = $1");
    let Some(parties) = parties.bind(text(challenge)).fetch_optional(&mut *db).await? else {
        return Ok(None);
    };
    let owner: Option<PlayerId> = parse_optional(&parties, "owner")?;
    let listener = match owner {
        Some(owner) if owner != player => Some(owner),
        _ if standing.time_ms.is_none() => None,
        _ => invitations::if_invitable(db, parse_optional(&parties, "rival")?, owner).await?,
    };
    let scored = sqlx::query(
        "UPDATE attempts SET score = $4, moves_hash = $5, is_news = $6,
             ranked = coalesce((SELECT 1 - banned FROM players WHERE id = $2), 0)
         WHERE challenge = $1 AND player = $2 AND race = $3 AND score IS NULL RETURNING ranked",
    );
    let scored = scored
        .bind(text(challenge))
        .bind(text(player))
        .bind(text(race.id))
        .bind(score(standing.outcome, standing.time_ms, standing.progress))
        .bind(moves_hash(run))
        .bind(i64::from(owner.is_some_and(|owner| owner != player)));
    let is_ranked = match scored.fetch_optional(db).await? {
        Some(row) => row.try_get::<i64, _>("ranked")? == 1,
        None => false,
    };
    let news = ServerMessage::challenge(challenge, standing.player.clone(), standing.time_ms);
    Ok(listener.filter(|_| is_ranked).map(|listener| (listener, news)))
}

/// For after a player has been banned or unbanned, or a race of theirs has been voided.
pub(super) async fn rank_afresh(db: &mut AnyConnection, player: &str) -> Result<()> {
    let update = sqlx::query(
        "UPDATE attempts SET ranked = CASE
             WHEN EXISTS (SELECT 1 FROM races WHERE id = attempts.race AND unrated = $2) THEN 0
             ELSE (SELECT 1 - banned FROM players WHERE id = $1) END
         WHERE player = $1 AND score IS NOT NULL",
    );
    update.bind(player).bind(text(Unrated::Voided)).execute(db).await.map(drop)
}
