use serde_json::{Value, json};
use tilerace_records::practice::{Entry, MAX_MOVES, Stamp, Usage, Verdict};

fn solve() -> Value {
    json!({
        "id": "3x3-a",
        "changed_at": 1,
        "solve": {
            "session": "main", "ended_at": 5, "size": "3x3", "mode": "single", "shuffle": "uniform",
            "time_ms": 500, "move_count": 3,
        },
        "boards": [{"board": "1 2 3/0 5 6/4 7 8", "solution": "ULL", "at": [0, 300, 500]}],
    })
}

/// The solve above with some fields changed, each named as in `solve/dnf`.
fn changed(changes: Value) -> Entry {
    let mut entry = solve();
    for (path, value) in changes.as_object().unwrap() {
        let field = path.split('/').fold(&mut entry, |parent, name| match name.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[name],
        });
        *field = value.clone();
    }
    serde_json::from_value(entry).unwrap()
}

#[test]
fn solves_that_were_given_up_or_came_without_moves_are_kept_too() {
    let second = json!({"board": "1 2/0 3", "solution": "L", "at": [700]});
    for changes in [
        json!({}),
        json!({"solve/dnf": true, "boards/0/solution": "ULR", "solve/time_ms": 9000}),
        json!({"boards": []}),
        json!({"boards/0/solution": "", "boards/0/at": [], "solve/move_count": null}),
        json!({"solve/penalty_ms": 2000, "solve/time_ms": 2500}),
        json!({"boards": [solve()["boards"][0], second], "solve/time_ms": 700, "solve/move_count": 4}),
        json!({"solve": null, "boards": []}),
        json!({"solve": null, "boards": [], "session": {"name": "月".repeat(60)}}),
    ] {
        assert_eq!(changed(changes.clone()).check(), Ok(()), "{changes}");
    }
}

#[test]
fn each_fault_of_an_entry_is_named() {
    let too_many = MAX_MOVES + 2;
    let earlier = json!({"board": "1 2/0 3", "solution": "L", "at": [100]});
    for (changes, cause) in [
        (json!({"boards/0/solution": "ULR"}), "do not solve"),
        (json!({"boards/0/solution": "URL"}), "move 2"),
        (json!({"boards/0/solution": "URL", "solve/dnf": true}), "move 2"),
        (json!({"boards/0/at": [0, 500]}), "a time for each"),
        (json!({"boards/0/at": [0, 600, 500]}), "never fall"),
        (json!({"boards/0/at": [0, 1, u64::MAX], "solve/penalty_ms": 5}), "a time for each"),
        (json!({"boards": [solve()["boards"][0], earlier]}), "never fall"),
        (json!({"solve/time_ms": 1}), "`time_ms`"),
        (json!({"solve/time_ms": 1, "solve/dnf": true}), "`time_ms`"),
        (json!({"solve/move_count": 2}), "`move_count`"),
        (json!({"solve/size": "4x4"}), "`size`"),
        (json!({"boards/0/board": "1 2 3/4 5 6/8 7 0"}), "unsolvable"),
        (json!({"boards/0/board": "123/056/478"}), "is written like"),
        (
            json!({"boards/0/solution": "UD".repeat(too_many / 2), "boards/0/at": vec![0; too_many]}),
            "at most",
        ),
        (json!({"id": ""}), "`id`"),
        (json!({"solve/session": "a\u{0}"}), "`session`"),
        (json!({"solve/mode": "=1+1"}), "`mode`"),
        (json!({"solve/comment": "x".repeat(1001)}), "`comment`"),
        (json!({"changed_at": u64::MAX}), "No number"),
        (json!({"solve/ended_at": u64::MAX}), "No number"),
        (json!({"session": {"name": "Both"}}), "or neither"),
        (json!({"solve": null}), "or neither"),
        (json!({"solve": null, "boards": [], "session": {"name": "x".repeat(61)}}), "`name`"),
    ] {
        let message = changed(changes).check().unwrap_err().message;
        assert!(message.contains(cause), "{message} should say {cause}");
    }
}

#[test]
fn a_profile_shows_only_plain_solves_that_count() {
    assert_eq!(changed(json!({})).time_for_profile(), Some(("3x3".parse().unwrap(), 500)));
    for changes in [
        json!({"solve/dnf": true}),
        json!({"solve/excluded": true}),
        json!({"solve/shuffle": "pasted"}),
        json!({"solve/mode": "relay"}),
    ] {
        assert_eq!(changed(changes).time_for_profile(), None);
    }
}

#[test]
fn the_later_copy_wins_and_a_full_account_can_still_shrink() {
    let stamp = |changed_at, bytes| Stamp { changed_at, bytes };
    let mut usage = Usage { bytes: 0, max_bytes: 100, entries: 0 };
    assert_eq!(usage.admit(stamp(0, 100), None), Verdict::Write);
    assert_eq!(usage.admit(stamp(0, 100), Some(stamp(0, 100))), Verdict::Skip);
    assert_eq!(usage.admit(stamp(4, 10), Some(stamp(5, 100))), Verdict::Skip);
    assert_eq!(usage.admit(stamp(9, 1), None), Verdict::Full);
    usage.max_bytes = 10;
    assert_eq!(usage.admit(stamp(1, 101), Some(stamp(0, 100))), Verdict::Full);
    assert_eq!(usage.admit(stamp(1, 60), Some(stamp(0, 100))), Verdict::Write);
    assert_eq!(usage, Usage { bytes: 60, max_bytes: 10, entries: 1 });
}
