use serde_json::json;
use tilerace_core::rating::Unrated;
use tilerace_core::wire::{Outcome, Standing};
use tilerace_core::{Kind, Millis};
use tilerace_records::bests::{Metric, Record, Run};
use tilerace_records::rated::{self, History};
use tilerace_records::{Calendar, Span, flags};

const ID: &str = "AAAAAAAAAAAAAA";
const DAY_MS: Millis = 24 * 60 * 60 * 1000;

fn standing(place: usize, outcome: &str, move_count: usize) -> Standing {
    serde_json::from_value(json!({
        "seat": place, "player": {"id": ID, "name": "Ada", "kind": "person"}, "place": place,
        "outcome": outcome, "time_ms": (outcome == "solved").then_some(9000),
        "move_count": move_count, "progress": 0, "held": false, "rating": null,
    }))
    .unwrap()
}

fn solve(go: Millis, time_ms: Millis) -> Run {
    Run {
        race: ID.parse().unwrap(),
        go,
        is_timed: true,
        unrated: None,
        player: Kind::Person,
        outcome: Outcome::Solved,
        time_ms: Some(time_ms),
        is_held: false,
    }
}

#[test]
fn only_a_duel_that_its_room_would_rate_is_judged() {
    let one = standing(1, "solved", 50);
    let reason = |room, racers| rated::candidates(room, &vec![&one; racers]).err();
    assert_eq!(reason(None, 2), None);
    assert_eq!(reason(Some(Unrated::Held), 2), Some(Unrated::Held));
    assert_eq!([reason(None, 1), reason(None, 3)], [Some(Unrated::NotPeople); 2]);
    assert_eq!(rated::of_pair(true, [true, false]), Some(Unrated::PasswordRequired));
    assert_eq!([rated::of_pair(true, [true; 2]), rated::of_pair(false, [false; 2])], [None; 2]);
}

#[test]
fn the_fourth_win_of_a_day_over_a_new_guest_who_quit_is_unrated() {
    let (solved, walkover) = (standing(1, "solved", 50), standing(1, "walkover", 0));
    let [quit, idle, slow] = [("resigned", 9), ("timeout", 0), ("timeout", 9)]
        .map(|(outcome, moves)| standing(2, outcome, moves));
    let full = History { forfeit_wins: 3, ..History::default() };
    let limit = Some(Unrated::ForfeitLimit);
    for (duel, history, unrated, is_forfeit_win) in [
        ([&walkover, &quit], History { forfeit_wins: 2, ..full }, None, true),
        ([&walkover, &quit], full, limit, true),
        ([&solved, &idle], full, limit, true),
        ([&solved, &slow], full, None, false),
        ([&quit, &quit], full, None, false),
        ([&solved, &quit], History { loser_has_password: true, ..full }, None, false),
        ([&solved, &quit], History { loser_rated_races: 4, ..full }, limit, true),
        ([&solved, &quit], History { loser_rated_races: 5, ..full }, None, false),
        ([&solved, &quit], History { races_together: 19, ..full }, None, false),
        ([&walkover, &quit], History { races_together: 19, ..full }, limit, true),
        ([&solved, &slow], History { races_together: 20, ..full }, Some(Unrated::PairLimit), false),
    ] {
        let expected = rated::Judgement { unrated, is_forfeit_win };
        assert_eq!(rated::judge(duel, history), expected, "{duel:?} after {history:?}");
    }
}

#[test]
fn a_run_counts_if_it_is_a_persons_own_comparable_attempt() {
    let good = solve(0, 9000);
    let walkover = Run { outcome: Outcome::Walkover, time_ms: None, ..good };
    for (run, counts) in [
        (good, true),
        (Run { outcome: Outcome::Resigned, time_ms: None, ..good }, true),
        (Run { unrated: Some(Unrated::PrivateRoom), ..walkover }, true),
        (walkover, false),
        (Run { is_timed: false, ..good }, false),
        (Run { is_held: true, ..good }, false),
        (Run { player: Kind::Bot, ..good }, false),
    ] {
        let mut record = Record::default();
        record.add(&run, &Calendar::UTC);
        assert_eq!(record != Record::default(), counts, "{run:?}");
    }
}

#[test]
fn a_best_goes_to_a_faster_run_or_to_the_first_of_a_later_day() {
    let mut record = Record::default();
    let mut add = |go, time_ms| {
        record.add(&solve(go, time_ms), &Calendar::UTC);
        [Span::Today, Span::Ever].map(|span| record.bests[&(Metric::Time, span)].set_at)
    };
    assert_eq!([add(1, 9000), add(2, 9000), add(3, 8000)], [[1, 1], [1, 1], [3, 3]]);
    assert_eq!(add(DAY_MS, 20_000), [DAY_MS, 3]);
    assert_eq!(add(4, 7000), [DAY_MS, 4], "a long race that began the day before");
    assert_eq!(record.bests[&(Metric::Ao5, Span::Ever)].time_ms, 8667);
}

#[test]
fn three_suspect_solves_among_the_last_ten_flag_a_player() {
    let flagged =
        |suspect: &[usize]| flags::solves_like_a_program((0..20).map(|n| suspect.contains(&n)));
    assert_eq!([flagged(&[0, 1, 9]), flagged(&[0, 1, 10]), flagged(&[0, 1])], [true, false, false]);
    let reviewed = |size: &str, outcome, moves| {
        flags::needs_review(size.parse().unwrap(), &standing(1, outcome, moves))
    };
    assert!(reviewed("4x4", "solved", 1000) && reviewed("5x5", "solved", 200));
    assert!(!reviewed("4x4", "solved", 1001) && !reviewed("3x3", "solved", 20));
    assert!(!reviewed("8x2", "solved", 80));
    assert!(!reviewed("4x4", "resigned", 20));
}

#[test]
fn a_personal_best_is_a_solve_that_counts_and_beats_every_earlier_one() {
    let mut record = Record::default();
    let beaten = |record: &Record, run| record.personal_best(&run).map(|best| best.previous_ms);
    assert_eq!(beaten(&record, solve(0, 9000)), Some(None));
    record.add(&solve(0, 9000), &Calendar::UTC);
    assert_eq!(beaten(&record, solve(DAY_MS, 8999)), Some(Some(9000)));
    let fast = solve(DAY_MS, 1000);
    for run in [
        solve(30 * DAY_MS, 9000),
        Run { is_held: true, ..fast },
        Run { is_timed: false, ..fast },
        Run { player: Kind::Bot, ..fast },
        Run { outcome: Outcome::Timeout, time_ms: None, ..fast },
    ] {
        assert_eq!(beaten(&record, run), None, "{run:?}");
    }
}
