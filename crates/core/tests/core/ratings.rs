use std::cmp::Ordering::{Greater, Less};

use tilerace_core::rating::{Rating, trimmed_average};

fn rating(value: f64, deviation: f64) -> Rating {
    Rating { value, deviation, volatility: 0.06 }
}

#[test]
fn the_worked_example_of_glickmans_paper_comes_out() {
    let results = [
        (rating(1400.0, 30.0), Less),
        (rating(1550.0, 100.0), Greater),
        (rating(1700.0, 300.0), Greater),
    ];
    let after = rating(1500.0, 200.0).after(&results);
    assert!(
        (after.value - 1464.05).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.02,
        "{after:?}"
    );
}

#[test]
fn a_rating_is_provisional_when_new_and_again_after_years_unused() {
    let settled = rating(1800.0, 60.0);
    assert!(Rating::default().is_provisional() && !settled.is_provisional());
    assert_eq!(settled.after_idling(6 * 86_400_000), settled);
    let rusty = settled.after_idling(u64::MAX);
    assert!(rusty.is_provisional() && rusty.deviation <= 350.0 && rusty.value == 1800.0);
}

#[test]
fn an_average_drops_the_best_and_the_worst_and_survives_one_failure() {
    let times = [Some(1), Some(900), Some(100), Some(200), Some(300), Some(402)];
    assert_eq!(trimmed_average(&times, 5), Some(301));
    assert_eq!(trimmed_average(&times, 12), None);
    assert_eq!(trimmed_average(&[None, Some(100), Some(200), Some(300), Some(400)], 5), Some(300));
    assert_eq!(trimmed_average(&[None, None, Some(200), Some(300), Some(400)], 5), None);
}
