//! Records an ended race with its ratings, exactly once.

use sqlx::{AnyConnection, AssertSqlSafe};
use tilerace_core::rating::{Rating, RatingChange, Unrated};
use tilerace_core::room::{EndedRace, EndedRun, Verdict};
use tilerace_core::wire::Standing;
use tilerace_core::{DealSource, Millis, PlayerId, Size};
use tilerace_records::{flags, rated};

use super::columns::{placeholder_rows, placeholders, text};
use super::{Result, accounts, attempts, forfeits, replays, solution, tallies, tournaments};
use crate::clock;

pub(super) async fn record(db: &mut AnyConnection, race: &EndedRace) -> Result<Verdict> {
    let stored = stored_ids(db, race).await?;
    if stored.contains(&text(race.id))
        && let Some(recorded) = replays::read(db, race.id).await?
    {
        return Ok(recorded.verdict());
    }
    // An account may have been deleted since its player's part in the race ended.
    let mut known = Vec::new();
    for EndedRun { standing: Standing { seat, player, .. }, .. } in &race.runs {
        if stored.contains(&text(player.id)) {
            known.push(*seat);
        } else if player.is_house() {
            accounts::insert_player(db, player).await?;
            known.push(*seat);
        }
    }
    let is_known = |seat| known.contains(&seat);
    let standings: Vec<&Standing> = race.runs.iter().map(|run| &run.standing).collect();
    let mut verdict = Verdict::new(race.id, None, Vec::new());
    match rated::candidates(race.unrated, &standings) {
        Err(reason) => verdict.unrated = Some(reason),
        Ok(duel) => {
            verdict.unrated = forfeits::judge(db, duel, race.go).await?;
            if verdict.unrated.is_none() {
                let duel = duel.map(|standing| Duellist {
                    seat: standing.seat,
                    player: is_known(standing.seat).then_some(standing.player.id),
                    place: standing.place,
                });
                verdict.changes = rate(db, race.deal.size(), race.go, duel).await?;
            }
        }
    }

    // Such a race adds nothing to a profile or a leaderboard.
    let is_unlisted =
        race.off_record || tournaments::is_unlisted(db, race.origin.as_deref()).await?;
    insert_race(db, race, verdict.unrated, is_unlisted).await?;
    verdict.is_copy = attempts::is_copy(db, race).await?;
    insert_runs(db, race, &verdict, &known, is_unlisted).await?;
    for &standing in standings.iter().filter(|one| is_known(one.seat) && !is_unlisted) {
        let mut standing = standing.clone();
        standing.held |= verdict.is_copy;
        let best = tallies::count_run(db, race, &standing).await?;
        verdict.bests.extend(best.map(|best| (standing.seat, best)));
    }
    if let (&[first, second], 2, false) = (&standings[..], known.len(), is_unlisted) {
        tallies::count_duel(db, [first, second], verdict.unrated.is_none(), race.go).await?;
    }
    Ok(verdict)
}

/// Those of the race's own id and its players' that have a row.
async fn stored_ids(db: &mut AnyConnection, race: &EndedRace) -> Result<Vec<String>> {
    let count = race.runs.len();
    let mut query = sqlx::query_scalar(AssertSqlSafe(format!(
        "SELECT id FROM players WHERE id IN {} UNION ALL SELECT id FROM races WHERE id = ${}",
        placeholders(1, count),
        count + 1
    )));
    for run in &race.runs {
        query = query.bind(text(run.standing.player.id));
    }
    query.bind(text(race.id)).fetch_all(db).await
}

async fn insert_race(
    db: &mut AnyConnection,
    race: &EndedRace,
    unrated: Option<Unrated>,
    is_unlisted: bool,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO races (id, board, picture, inspection_ms, go_at, timed, interrupted, unrated,
                            origin, dealt, challenge, published_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
    )
    .bind(text(race.id))
    .bind(text(&race.deal))
    .bind(text(race.picture))
    .bind(race.inspection_ms as i64)
    .bind(race.go as i64)
    .bind(i64::from(race.is_timed() && !is_unlisted))
    .bind(i64::from(race.interrupted))
    .bind(unrated.map(text))
    .bind(&race.origin)
    .bind((race.source != DealSource::Unknown).then(|| text(race.source)))
    .bind(race.challenge.map(text))
    .bind((race.listed && !is_unlisted).then(|| clock::date() as i64))
    .execute(db)
    .await
    .map(drop)
}

/// `known` are the seats whose players have a row.
async fn insert_runs(
    db: &mut AnyConnection,
    race: &EndedRace,
    verdict: &Verdict,
    known: &[usize],
    is_unlisted: bool,
) -> Result<()> {
    let mut insert = sqlx::query(AssertSqlSafe(format!(
        "INSERT INTO runs (race, seat, player, size, go_at, place, outcome, time_ms, progress,
                           move_count, rating_before, rating_after, provisional, solution, held, optimal,
                           unlisted)
         VALUES {}",
        placeholder_rows(race.runs.len(), 17)
    )));
    for EndedRun { standing, moves, at, .. } in &race.runs {
        let change = verdict.changes.iter().find(|(seat, _)| *seat == standing.seat);
        let change = change.map(|&(_, change)| change);
        // -1 in the column `optimal` queues the solve for review.
        let needs_review = change.is_some() && flags::needs_review(race.deal.size(), standing);
        insert = insert
            .bind(text(race.id))
            .bind(standing.seat as i64)
            .bind(known.contains(&standing.seat).then(|| text(standing.player.id)))
            .bind(text(race.deal.size()))
            .bind(race.go as i64)
            .bind(standing.place as i64)
            .bind(text(standing.outcome))
            .bind(standing.time_ms.map(|ms| ms as i64))
            .bind(i64::from(standing.progress))
            .bind(standing.move_count as i64)
            .bind(change.map(|change| change.before))
            .bind(change.map(|change| change.after))
            .bind(i64::from(change.is_some_and(|change| change.provisional)))
            .bind(solution::pack(moves, at))
            .bind(i64::from(standing.held || verdict.is_copy))
            .bind(-i64::from(needs_review))
            .bind(i64::from(is_unlisted));
    }
    insert.execute(db).await.map(drop)
}

/// One side of a race of two.
#[derive(Clone, Copy)]
pub(super) struct Duellist {
    pub(super) seat: usize,
    /// None for one who has been deleted. They count as a newcomer, so the other keeps a win.
    pub(super) player: Option<PlayerId>,
    pub(super) place: usize,
}

pub(super) async fn rate(
    db: &mut AnyConnection,
    size: Size,
    now: Millis,
    [first, second]: [Duellist; 2],
) -> Result<Vec<(usize, RatingChange)>> {
    let first = (first, rating_of(db, first.player, size, now).await?);
    let second = (second, rating_of(db, second.player, size, now).await?);
    let mut changes = Vec::new();
    for ((own, before), (rival, rivals_rating)) in [(first, second), (second, first)] {
        let Some(player) = own.player else { continue };
        let after = before.after(&[(rivals_rating, own.place.cmp(&rival.place))]);
        let write = sqlx::query(
            "INSERT INTO ratings (player, size, rating, deviation, volatility, races, rated_at)
             VALUES ($1, $2, $3, $4, $5, 1, $6) ON CONFLICT (player, size) DO UPDATE
             SET rating = $3, deviation = $4, volatility = $5, races = ratings.races + 1, rated_at = $6",
        );
        let write = write
            .bind(text(player))
            .bind(text(size))
            .bind(after.value)
            .bind(after.deviation)
            .bind(after.volatility)
            .bind(now as i64);
        write.execute(&mut *db).await?;
        changes.push((
            own.seat,
            RatingChange::new(before.points(), after.points(), after.is_provisional()),
        ));
    }
    Ok(changes)
}

async fn rating_of(
    db: &mut AnyConnection,
    player: Option<PlayerId>,
    size: Size,
    now: Millis,
) -> Result<Rating> {
    let Some(player) = player else { return Ok(Rating::default()) };
    let row = sqlx::query("SELECT * FROM ratings WHERE player = $1 AND size = $2")
        .bind(text(player))
        .bind(text(size))
        .fetch_optional(db)
        .await?;
    row.map_or(Ok(Rating::default()), |row| super::columns::rating(&row, now))
}
