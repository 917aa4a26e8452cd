//! What a load's racers saw, and the report of it.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use hdrhistogram::Histogram;
use tilerace_core::RoomCode;
use tilerace_core::wire::ErrorCode;
use tokio::time::Instant;

const PERCENTILES: [(&str, f64); 5] =
    [("p50", 50.0), ("p90", 90.0), ("p99", 99.0), ("p99.9", 99.9), ("max", 100.0)];

/// A room and its round.
pub(super) type RaceKey = (RoomCode, u64);

/// When a racer's moves are due, whether or not they can be sent then.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) first: Instant,
    pub(super) every: Duration,
}

impl Pace {
    pub(super) fn due(self, seq: usize) -> Instant {
        self.first + self.every * seq as u32
    }
}

struct Run {
    seat: usize,
    pace: Pace,
    sent: usize,
    delivered: usize,
}

#[derive(Default)]
struct Race {
    /// Only this load's own racers. A rival may be someone else's bot.
    runs: Vec<Run>,
    /// How many of them are still in it.
    racing: usize,
    has_result: bool,
}

pub(super) struct Tally {
    races: HashMap<RaceKey, Race>,
    dealt: u64,
    results: u64,
    sent: usize,
    /// Both in microseconds.
    to_rival: Histogram<u64>,
    to_socket: Histogram<u64>,
    pub(super) reconnections: u64,
    errors: BTreeMap<String, u64>,
}

impl Default for Tally {
    fn default() -> Self {
        let histogram = || Histogram::new(3).expect("three digits are within its range");
        Self {
            races: HashMap::new(),
            dealt: 0,
            results: 0,
            sent: 0,
            to_rival: histogram(),
            to_socket: histogram(),
            reconnections: 0,
            errors: BTreeMap::new(),
        }
    }
}

fn record_since(histogram: &mut Histogram<u64>, due: Instant) {
    // It grows to fit, so only a time of millennia could fail.
    let _ = histogram.record(due.elapsed().as_micros() as u64);
}

impl Tally {
    pub(super) fn dealt(&mut self, key: RaceKey, seat: usize, pace: Pace) {
        let race = self.races.entry(key).or_default();
        self.dealt += u64::from(race.runs.is_empty());
        race.runs.push(Run { seat, pace, sent: 0, delivered: 0 });
        race.racing += 1;
    }

    /// A seat has sent this many moves in all. Those that it sends again count once.
    pub(super) fn sent(&mut self, key: RaceKey, seat: usize, count: usize) {
        let Some(run) = run_of(&mut self.races, key, seat) else { return };
        for seq in run.sent..count {
            record_since(&mut self.to_socket, run.pace.due(seq));
            (run.sent, self.sent) = (seq + 1, self.sent + 1);
        }
    }

    /// A seat's rival knows of this many of its moves.
    pub(super) fn delivered(&mut self, key: RaceKey, seat: usize, count: usize) {
        let Some(run) = run_of(&mut self.races, key, seat) else { return };
        for seq in run.delivered..count.min(run.sent) {
            record_since(&mut self.to_rival, run.pace.due(seq));
            run.delivered = seq + 1;
        }
    }

    /// A racer is out of a race.
    pub(super) fn left(&mut self, key: RaceKey, with_result: bool) {
        let Some(race) = self.races.get_mut(&key) else { return };
        self.results += u64::from(with_result && !race.has_result);
        race.has_result |= with_result;
        race.racing -= 1;
        // A racer who missed the deal may still come back to it.
        if race.racing == 0 && race.runs.len() > 1 {
            self.races.remove(&key);
        }
    }

    pub(super) fn refused(&mut self, code: ErrorCode) {
        let name = serde_json::to_value(code).unwrap_or_default();
        *self.errors.entry(name.as_str().unwrap_or_default().into()).or_default() += 1;
    }

    pub(super) fn progress(&self) -> String {
        let p99_ms = self.to_rival.value_at_percentile(99.0) as f64 / 1000.0;
        format!("{} of {} races over, p99 {p99_ms:.1} ms", self.results, self.dealt)
    }

    pub(super) fn report(&self, interrupted: bool) -> String {
        let row = |label: &str, cell: &dyn Fn(&str, f64) -> String| {
            let cells = PERCENTILES.map(|(name, percent)| format!("{:>9}", cell(name, percent)));
            format!("{label:<26}{}", cells.concat())
        };
        let times = |label, histogram: &Histogram<u64>| {
            row(label, &|_, percent| match histogram.value_at_percentile(percent) {
                _ if histogram.is_empty() => "-".into(),
                micros => format!("{:.1}", micros as f64 / 1000.0),
            })
        };
        let running = self.races.values().filter(|race| !race.has_result && race.racing > 0);
        let running = if interrupted { running.count() as u64 } else { 0 };
        let cut_short = if interrupted { format!(", {running} cut short") } else { String::new() };
        let errors: Vec<_> = self.errors.iter().map(|(code, n)| format!("{code} {n}")).collect();
        let Self { dealt, results, sent, reconnections, .. } = self;
        let lines = [
            row("Ms from a move being due", &|name, _| name.into()),
            times("  until the rival has it", &self.to_rival),
            times("  until it is sent", &self.to_socket),
            String::new(),
            format!("Moves: {sent} sent, {} delivered", self.to_rival.len()),
            format!(
                "Races: {dealt} dealt, {results} finished, {} lost{cut_short}",
                dealt - results - running
            ),
            format!("Reconnections: {reconnections}"),
            format!(
                "Errors: {}",
                if errors.is_empty() { "none".into() } else { errors.join(", ") }
            ),
        ];
        lines.map(|line| line + "\n").concat()
    }
}

fn run_of(races: &mut HashMap<RaceKey, Race>, key: RaceKey, seat: usize) -> Option<&mut Run> {
    races.get_mut(&key)?.runs.iter_mut().find(|run| run.seat == seat)
}
