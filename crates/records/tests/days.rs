//! Days, weeks and streaks, and the order of a challenge's attempts.

use jiff::Timestamp;
use jiff::civil::{Date, date};
use tilerace_core::wire::Outcome;
use tilerace_core::{Millis, finishing_order};
use tilerace_records::challenges::{self, Bar, Streak};
use tilerace_records::{Calendar, Span};

const HOUR_MS: Millis = 3_600_000;

fn at(moment: &str) -> Millis {
    moment.parse::<Timestamp>().unwrap().as_millisecond() as Millis
}

fn zone(name: &str) -> Calendar {
    Calendar::in_zone(name).unwrap()
}

fn streak(days: &[Date], today: Date) -> (usize, usize) {
    let streak = Streak::of(days, today);
    (streak.days, streak.longest)
}

#[test]
fn a_day_and_a_week_turn_over_at_the_zones_midnight() {
    for (calendar, monday) in
        [(Calendar::UTC, "2024-01-01T00:00Z"), (zone("asia/shanghai"), "2023-12-31T16:00Z")]
    {
        let starts = |moment| {
            [Span::Today, Span::Week]
                .map(|span| (calendar.start(span, moment) - at(monday) as i64) / HOUR_MS as i64)
        };
        assert_eq!(starts(at(monday)), [0, 0]);
        assert_eq!(starts(at(monday) - 1), [-24, -7 * 24]);
        assert_eq!(starts(at(monday) + 7 * 24 * HOUR_MS - 1), [6 * 24, 0]);
    }
}

#[test]
fn the_night_that_the_clocks_change_is_one_day_whatever_its_length() {
    for (name, day, hours) in [
        ("Europe/London", date(2026, 3, 29), 23),
        ("Europe/London", date(2026, 10, 25), 25),
        // There the clocks skipped midnight itself, and later had the hour before it twice.
        ("America/Sao_Paulo", date(2018, 11, 4), 23),
        ("America/Sao_Paulo", date(2019, 2, 16), 25),
    ] {
        let calendar = zone(name);
        let (start, end) = (calendar.end_of(day.yesterday().unwrap()), calendar.end_of(day));
        assert_eq!(end - start, hours * HOUR_MS, "{name} {day}");
        let days = [end, end - 1, start - 1].map(|moment| calendar.day_of(moment));
        assert_eq!([calendar.day_of(start), days[1]], [day; 2]);
        assert_eq!(streak(&days, days[0]), (3, 3));
    }
}

#[test]
fn only_a_zones_name_is_taken() {
    assert_eq!(zone("america/sao_paulo").zone(), "America/Sao_Paulo");
    for name in ["", "Shanghai", "+08:00", "../etc/passwd", "Etc/Unknown"] {
        assert!(Calendar::in_zone(name).is_none(), "{name}");
    }
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let days = [date(2027, 1, 1), date(2026, 12, 31), date(2026, 3, 1), date(2026, 2, 28)];
    let days = [&days[..], &[date(2026, 2, 27)]].concat();
    let on = |day| streak(&days, date(2027, 1, day));
    assert_eq!([on(1), on(2), on(3)], [(2, 3), (2, 3), (0, 3)]);
    assert_eq!([1, 2].map(|day| Streak::of(&days, date(2027, 1, day)).has_today), [true, false]);
    assert_eq!(streak(&[], date(2027, 1, 1)), (0, 0));
}

#[test]
fn scores_are_in_the_order_of_a_races_places() {
    let ends = [
        (Outcome::Solved, Some(1), 1000),
        (Outcome::Solved, Some(3_600_000), 1000),
        (Outcome::Timeout, None, 999),
        (Outcome::Timeout, None, 0),
        (Outcome::Resigned, None, 999),
        (Outcome::Abandoned, None, 0),
    ];
    let score = |(outcome, time_ms, progress)| challenges::score(outcome, time_ms, progress);
    let order = |(outcome, time_ms, progress)| finishing_order(outcome, time_ms, progress);
    for (one, other) in ends.iter().flat_map(|&one| ends.map(|other| (one, other))) {
        assert_eq!(score(one).cmp(&score(other)), order(one).cmp(&order(other)));
        assert_eq!(challenges::time_of(score(one)), one.1.map(|ms| ms as i64));
    }
    assert_eq!([ends[0], ends[4]].map(|end| challenges::place(score(end), 0)), [1, 2]);
}

#[test]
fn a_newcomers_ghosts_are_from_the_middle_of_the_field() {
    let mut bars: Vec<Bar> = challenges::empty_bars().collect();
    assert_eq!(challenges::trimmed(&bars), []);
    (bars[6].solves, bars[8].solves, bars[9].solves) = (2, 1, 2);
    let shown = challenges::trimmed(&bars).iter().map(|bar| (bar.from_ms / 1000, bar.solves));
    assert_eq!(shown.collect::<Vec<_>>(), [(10, 2), (15, 0), (20, 1), (30, 2)]);
    assert_eq!([None, Some(8000)].map(|usual| challenges::level(usual, &bars)), [30_000, 8000]);
}

#[test]
fn a_day_before_1970_has_ended() {
    assert_eq!(Calendar::UTC.end_of(date(1900, 1, 1)), 0);
}
