//! The races that strangers could watch, in the order in which they were stored.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::rating::Unrated;
use tilerace_core::wire::Refusal;
use tilerace_core::{RaceId, client_bug};

use super::columns::{parse, text};
use super::{Replay, Store, replays};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Feed {
    /// The last to end comes first.
    races: Vec<Replay>,
    /// Gives the next page as `after`. It is null on the last one.
    cursor: Option<String>,
}

/// Races may be stored in the same millisecond, so a place in the feed is a moment and an id.
pub(crate) struct FeedCursor(i64, RaceId);

impl FromStr for FeedCursor {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = |(at, race): (&str, &str)| Some(Self(at.parse().ok()?, race.parse().ok()?));
        text.split_once('-').and_then(read).ok_or_else(|| {
            client_bug!(
                BadValue,
                "The parameter `after` must be the `cursor` of an earlier answer."
            )
        })
    }
}

impl Store {
    /// It leaves out a race that is void, or has a banned player in it.
    pub(crate) async fn feed(
        &self,
        after: Option<FeedCursor>,
        limit: usize,
    ) -> Result<Feed, Refusal> {
        let (at, race) = after.map_or((i64::MAX, String::new()), |place| (place.0, text(place.1)));
        let page = sqlx::query_as::<_, (i64, String)>(
            "SELECT published_at, id FROM races
             WHERE published_at IS NOT NULL AND (published_at, id) < ($1, $2)
             AND coalesce(unrated, '') <> $3
             AND NOT EXISTS (SELECT 1 FROM runs JOIN players ON players.id = player
                             WHERE race = races.id AND banned = 1)
             ORDER BY published_at DESC, id DESC LIMIT $4",
        );
        let page = page.bind(at).bind(race).bind(text(Unrated::Voided)).bind(limit as i64 + 1);
        self.read(async |db| {
            let mut places = page.fetch_all(&mut *db).await?;
            let has_more = places.len() > limit;
            places.truncate(limit);
            let cursor = places.last().filter(|_| has_more).map(|(at, id)| format!("{at}-{id}"));
            let mut races = Vec::new();
            for (_, id) in places {
                races.extend(replays::read_without_moves(db, parse(id)?).await?);
            }
            Ok(Feed { races, cursor })
        })
        .await
    }
}
