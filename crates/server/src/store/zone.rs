//! The time zone in which days and weeks turn over. It is kept in the database, so that
//! `tilerace admin` counts them as the server does.

use std::sync::OnceLock;

use tilerace_records::{Calendar, Span};

use super::columns::text;
use super::{Result, Store, settings};
use crate::clock;

const SETTING: &str = "time_zone";

static CALENDAR: OnceLock<Calendar> = OnceLock::new();

/// A process opens one store, and so has one calendar.
pub(crate) fn calendar() -> &'static Calendar {
    static UTC: Calendar = Calendar::UTC;
    CALENDAR.get().unwrap_or(&UTC)
}

impl Store {
    /// For a server. If the zone has changed, today's and this week's bests are sorted afresh.
    pub(crate) async fn set_calendar(&self, calendar: &Calendar) -> Result<()> {
        let _ = CALENDAR.set(calendar.clone());
        let before = self.stored_zone().await?;
        if before == calendar.zone() {
            return Ok(());
        }
        tracing::info!(before, zone = calendar.zone(), "days turn over in another time zone");
        let mut db = self.begin().await?;
        settings::set(&mut db, SETTING, calendar.zone()).await?;
        for span in [Span::Today, Span::Week] {
            let sort = sqlx::query(
                "UPDATE bests SET since = CASE WHEN set_at >= $2 THEN $2 ELSE 0 END
                 WHERE span = $1 AND (set_at >= $2 OR since >= $2)",
            );
            let start = calendar.start(span, clock::date());
            sort.bind(text(span)).bind(start).execute(&mut *db).await?;
        }
        db.commit().await
    }

    /// For a command that works beside a server.
    pub(super) async fn follow_stored_calendar(&self) -> Result<()> {
        if let Some(calendar) = Calendar::in_zone(&self.stored_zone().await?) {
            let _ = CALENDAR.set(calendar);
        }
        Ok(())
    }

    async fn stored_zone(&self) -> Result<String> {
        let zone = settings::get(&mut *self.readers.acquire().await?, SETTING).await?;
        Ok(zone.unwrap_or_else(|| Calendar::UTC.zone().into()))
    }
}
