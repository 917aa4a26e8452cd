//! How the attempts at a challenge are ranked and shown, and what makes a streak.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::Millis;
use tilerace_core::wire::Outcome;

/// How long a player's challenge stays open.
pub const OPEN_MS: Millis = 7 * 24 * 60 * 60 * 1000;
pub const GHOSTS: usize = 3;

/// Every score from here up is of an attempt that was not solved.
pub const UNSOLVED: i64 = 1 << 40;
const QUIT: i64 = 2 * UNSOLVED;

/// Where the bars of the spread of times begin, in seconds.
const BAR_STARTS: [i64; 18] =
    [0, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1200];

/// The order of places as one number, which the store can index. Lower is better, and a solve's
/// score is its time.
pub fn score(outcome: Outcome, time_ms: Option<Millis>, progress: u16) -> i64 {
    match time_ms {
        Some(time_ms) => time_ms as i64,
        None if outcome.is_quit() => QUIT,
        None => QUIT - 1 - i64::from(progress),
    }
}

pub fn time_of(score: i64) -> Option<i64> {
    (score < UNSOLVED).then_some(score)
}

/// Equal scores share a place. As in a race, whoever quit is never first.
pub fn place(score: i64, better_scores: i64) -> i64 {
    (better_scores + 1).max(if score == QUIT { 2 } else { 1 })
}

/// The solves from one time up to, and not including, another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Bar {
    pub from_ms: i64,
    /// None for the last bar there can be.
    pub to_ms: Option<i64>,
    pub solves: i64,
}

/// Every bar, with no solves in it yet.
pub fn empty_bars() -> impl Iterator<Item = Bar> {
    let ends = BAR_STARTS[1..].iter().map(|end| Some(end * 1000)).chain([None]);
    BAR_STARTS.iter().zip(ends).map(|(from, to_ms)| Bar { from_ms: from * 1000, to_ms, solves: 0 })
}

/// The bars from the fastest solve's to the slowest's.
pub fn trimmed(bars: &[Bar]) -> &[Bar] {
    let is_used = |bar: &Bar| bar.solves > 0;
    match (bars.iter().position(is_used), bars.iter().rposition(is_used)) {
        (Some(first), Some(last)) => &bars[first..=last],
        _ => &[],
    }
}

/// The time near which a player's ghosts are sought: their usual one, or for a newcomer the end of
/// the bar that holds the middle solve.
pub fn level(usual_ms: Option<Millis>, bars: &[Bar]) -> i64 {
    let mut to_middle = (bars.iter().map(|bar| bar.solves).sum::<i64>() + 1) / 2;
    let middle = bars.iter().find(|bar| {
        to_middle -= bar.solves;
        to_middle <= 0
    });
    usual_ms.map(|ms| ms as i64).or(middle.map(|bar| bar.to_ms.unwrap_or(bar.from_ms))).unwrap_or(0)
}

/// Runs of days on each of which a player solved a daily board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Streak {
    /// Today does not break it until it is over.
    pub days: usize,
    pub longest: usize,
    /// Whether today is one of the days.
    pub has_today: bool,
}

impl Streak {
    /// Takes each day with a solve once, newest first.
    pub fn of(days: &[Date], today: Date) -> Self {
        let day_before = |day: Date| day.saturating_sub(1.day());
        let runs = || days.chunk_by(|&later, &earlier| day_before(later) == earlier);
        let current = runs().next().filter(|run| run[0] >= day_before(today));
        Self {
            days: current.map_or(0, <[Date]>::len),
            longest: runs().map(<[Date]>::len).max().unwrap_or(0),
            has_today: days.contains(&today),
        }
    }
}
