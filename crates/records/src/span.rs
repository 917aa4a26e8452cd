//! The stretches of time that leaderboards cover. Days are UTC, and weeks begin on Monday.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::Millis;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// The first day of 1970 was a Thursday.
const DAYS_FROM_MONDAY_AT_EPOCH: i64 = 3;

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

    /// When the span that holds a moment began.
    pub fn start(self, moment: Millis) -> i64 {
        let day = moment as i64 / DAY_MS;
        match self {
            Self::Today => day * DAY_MS,
            Self::Week => (day - (day + DAYS_FROM_MONDAY_AT_EPOCH) % 7) * DAY_MS,
            Self::Ever => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_turns_over_on_monday_at_midnight() {
        let monday_1_january_2024 = 1_704_067_200_000;
        let starts = |moment: i64| {
            Span::ALL.map(|span| span.start(moment as Millis) - monday_1_january_2024)
        };
        assert_eq!(starts(monday_1_january_2024)[..2], [0, 0]);
        assert_eq!(starts(monday_1_january_2024 - 1)[..2], [-DAY_MS, -7 * DAY_MS]);
        assert_eq!(starts(monday_1_january_2024 + 7 * DAY_MS - 1)[..2], [6 * DAY_MS, 0]);
    }
}
