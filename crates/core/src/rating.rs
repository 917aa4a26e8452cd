//! Ratings, by Glicko-2, and averages of times.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use crate::Millis;

/// The rated races that one pair may have in a day, which makes a friend slow to farm.
pub const PAIR_RACES_PER_DAY: i64 = 20;
/// The rated races that a player needs in order to appear on a rating leaderboard.
pub const RACES_TO_BE_RANKED: i64 = 5;

/// This many suspect solves, among a player's latest rated ones of a size, flag them for the operator.
pub const OPTIMAL_SOLVES_TO_FLAG: i64 = 3;
pub const RECENT_RATED_SOLVES: i64 = 10;

const PROVISIONAL_ABOVE_DEVIATION: f64 = 110.0;
const CONFIG: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 0.000_001 };
/// Each race is a rating period, and so is each week without one.
const IDLE_PERIOD_MS: Millis = 7 * 24 * 60 * 60 * 1000;
const MAX_IDLE_PERIODS: u64 = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Default for Rating {
    fn default() -> Self {
        Self::from_glicko(Glicko2Rating::new())
    }
}

impl Rating {
    /// After one period. Each result is a rival, and how the player's place compares with theirs:
    /// `Less` is a win.
    pub fn after(self, results: &[(Self, Ordering)]) -> Self {
        let outcome = |place: Ordering| match place {
            Ordering::Less => Outcomes::WIN,
            Ordering::Equal => Outcomes::DRAW,
            Ordering::Greater => Outcomes::LOSS,
        };
        let results: Vec<_> =
            results.iter().map(|&(rival, place)| (rival.glicko(), outcome(place))).collect();
        Self::from_glicko(glicko2_rating_period(&self.glicko(), &results, &CONFIG))
    }

    /// As uncertain as it has become by going unused for this long.
    pub fn after_idling(self, idle_ms: Millis) -> Self {
        let periods = (idle_ms / IDLE_PERIOD_MS).min(MAX_IDLE_PERIODS);
        Self::from_glicko((0..periods).fold(self.glicko(), |rating, _| decay_deviation(&rating)))
    }

    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL_ABOVE_DEVIATION
    }

    /// In whole points, as it is shown.
    pub fn points(self) -> i64 {
        self.value.round() as i64
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.value, deviation: self.deviation, volatility: self.volatility }
    }

    fn from_glicko(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Self {
        Self { value: rating, deviation, volatility }
    }
}

/// What one race did to a rating, in whole points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RatingChange {
    pub before: i64,
    pub after: i64,
    pub provisional: bool,
}

impl RatingChange {
    pub fn new(before: i64, after: i64, provisional: bool) -> Self {
        Self { before, after, provisional }
    }
}

/// Why a race moves no rating.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unrated {
    PrivateRoom,
    /// A racer is a bot, or a browser's second player.
    NotPeople,
    /// This server rates only players who have a password.
    PasswordRequired,
    PairLimit,
    Interrupted,
    NoWinner,
    /// The winning solve is held by the fair-play rules.
    Held,
    /// The operator struck it out afterwards.
    Voided,
    /// The winner has had the day's share of rated wins over new guests who quit.
    ForfeitLimit = 9,
    Tournament,
    /// An attempt at a challenge.
    Challenge,
    /// A time trial.
    Solo,
    /// A reason from a later version.
    // serde wants it last, and it keeps the number that it was released with.
    #[serde(other)]
    #[schemars(skip)]
    Unknown = 8,
}

/// The average of the last `count` attempts, without their best and their worst. `None` is an
/// attempt that was not solved: one counts as the worst, and two leave no average.
pub fn trimmed_average(attempts: &[Option<Millis>], count: usize) -> Option<Millis> {
    let mut times: Vec<Millis> =
        attempts[attempts.len().checked_sub(count)?..].iter().flatten().copied().collect();
    times.sort_unstable();
    let middle = times.get(1..count.checked_sub(1)?)?;
    (middle.iter().sum::<Millis>() + middle.len() as Millis / 2).checked_div(middle.len() as Millis)
}
