//! Days and weeks in the server's time zone. A day is a date there, however long it lasts, and
//! weeks begin on Monday.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::Millis;

/// A stretch of time that a leaderboard covers.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Today,
    Week,
    #[default]
    Ever,
}

impl Span {
    pub const ALL: [Self; 3] = [Self::Today, Self::Week, Self::Ever];
}

#[derive(Debug, Clone)]
pub struct Calendar(TimeZone);

impl Calendar {
    pub const UTC: Self = Self(TimeZone::UTC);

    /// Takes a name from the IANA database, such as `Asia/Shanghai`, in any case.
    pub fn in_zone(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).map(Self)
    }

    pub fn zone(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    pub fn day_of(&self, moment: Millis) -> Date {
        let moment = Timestamp::from_millisecond(moment as i64).unwrap_or(Timestamp::UNIX_EPOCH);
        self.0.to_datetime(moment).date()
    }

    /// The first moment of the next day, or 0 for one before 1970.
    pub fn end_of(&self, day: Date) -> Millis {
        self.start_of(day.saturating_add(1.day())).max(0) as Millis
    }

    /// When the span that holds a moment began.
    pub fn start(&self, span: Span, moment: Millis) -> i64 {
        let day = self.day_of(moment);
        match span {
            Span::Today => self.start_of(day),
            Span::Week => {
                self.start_of(day.saturating_sub(day.weekday().to_monday_zero_offset().days()))
            }
            Span::Ever => 0,
        }
    }

    /// Where the clocks skip midnight, this is the moment at which they do.
    fn start_of(&self, day: Date) -> i64 {
        self.0.to_timestamp(day.into()).map_or(0, |moment| moment.as_millisecond())
    }
}
