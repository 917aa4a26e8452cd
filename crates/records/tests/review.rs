//! Which solves are suspect, and the figures that an admin is shown.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::{Board, Level, Move, Moves, Shuffle};
use tilerace_records::evidence::{Excess, Gaps, Timing};
use tilerace_records::review::{Finding, review};
use tilerace_solver::{script, solve_like_a_person, solve_quickly};

fn deals(size: &str) -> Vec<Board> {
    let mut rng = StdRng::seed_from_u64(1);
    (0..60).map(|_| Shuffle::Uniform.deal(size.parse().unwrap(), &mut rng)).collect()
}

fn suspects(size: &str, mut solve: impl FnMut(&Board) -> Moves) -> usize {
    deals(size).iter().filter(|deal| review(deal, &solve(deal)) == Finding::Suspect).count()
}

/// Reviews the solve that retraces a scramble of the goal.
fn review_undoing(size: &str, scramble: &str) -> Finding {
    let (mut deal, scramble) =
        (Board::solved(size.parse().unwrap()), scramble.parse::<Moves>().unwrap());
    deal.play_all(&scramble).unwrap();
    review(&deal, &scramble.iter().rev().map(|step| step.opposite()).collect::<Vec<_>>())
}

#[test]
fn a_search_is_often_suspect_and_a_solve_line_by_line_is_not() {
    let mut rng = StdRng::seed_from_u64(2);
    for size in ["4x4", "5x5"] {
        assert!(suspects(size, solve_quickly) >= 25, "{size}");
        assert_eq!(suspects(size, solve_like_a_person), 0, "{size}");
        for &level in &Level::ALL[..3] {
            assert_eq!(suspects(size, |deal| script(deal, level, &mut rng).moves), 0, "{size}");
        }
    }
    assert_eq!(suspects("3x3", solve_quickly) + suspects("6x6", solve_quickly), 0);
}

#[test]
fn wasted_moves_change_no_finding() {
    // Three turns of a 2x2 square, which undo no move and yet change nothing.
    let round_trip: Moves = "DRULDRULDRUL".parse().unwrap();
    for deal in deals("4x4") {
        let moves = solve_quickly(&deal);
        let (mut board, mut padded) = (deal.clone(), Vec::new());
        for &step in moves.iter() {
            if board.clone().play_all(&round_trip).is_ok() {
                padded.extend(round_trip.iter());
            }
            padded.extend([step, step.opposite(), step]);
            board.play(step);
        }
        assert!(padded.len() > 3 * moves.len());
        assert_eq!(review(&deal, &padded), review(&deal, &moves), "{deal}");
    }
}

#[test]
fn an_endgame_of_24_moves_is_suspect_and_one_of_25_is_not() {
    // Each takes the gap round the bottom three rows, and then into the top one.
    let laps = "R3D2L3U2R3D2L3U2";
    assert_eq!(review_undoing("4x4", &format!("{laps} R2D2 D")), Finding::Suspect);
    assert_ne!(review_undoing("4x4", &format!("{laps} R3D2 D")), Finding::Suspect);
    // The same by columns.
    let laps = "D3R2U3L2D3R2U3L2";
    assert_eq!(review_undoing("4x4", &format!("{laps} D2R2 R")), Finding::Suspect);
    assert_ne!(review_undoing("4x4", &format!("{laps} D3R2 R")), Finding::Suspect);
}

#[test]
fn a_long_solve_with_a_short_endgame_is_a_beginners() {
    // Twelve moves round the edge, which come back to the same board only after eleven laps.
    let laps = |count| "R3D3L3U3".repeat(count);
    assert_eq!(review_undoing("4x4", &laps(9)), Finding::Suspect);
    assert_eq!(review_undoing("4x4", &laps(10)), Finding::Ordinary);
}

#[test]
fn a_short_4x4_solve_is_suspect_within_two_moves_of_the_optimum() {
    let scramble = "R3D2L3U2R3D2L3U2R3D3";
    assert_eq!(review_undoing("4x4", scramble), Finding::SuspectIfOptimumReaches(26 - 2));
    assert_eq!(review_undoing("5x5", scramble), Finding::Ordinary);
}

#[test]
fn timing_counts_the_inspection_and_gives_gaps_that_occurred() {
    // The gaps are 10, 20 … 100 ms.
    let at = [700, 800, 810, 900, 920, 1000, 1030, 1100, 1140, 1200, 1250];
    let gaps = Gaps { median_ms: 50, low_ms: 10, high_ms: 90, longest_ms: 100 };
    assert_eq!(Timing::of(&at, 15_000), Timing { first_move_ms: 15_700, gaps });
    let gaps = Gaps { median_ms: 0, low_ms: 0, high_ms: 0, longest_ms: 0 };
    assert_eq!(Timing::of(&[700], 0), Timing { first_move_ms: 700, gaps });
    assert_eq!(Timing::of(&[], 0), Timing { first_move_ms: 0, gaps });
}

#[test]
fn a_racer_who_beat_the_solver_has_the_shortest_known_solution() {
    let known = |shortest, proved, excess| Excess {
        shortest: Some(shortest),
        proved,
        excess: Some(excess),
    };
    assert_eq!(Excess::of(70, 64, 52, true), known(52, true, 18));
    assert_eq!(Excess::of(170, 150, 210, false), known(150, false, 20));
    assert_eq!(Excess::of(150, 150, 210, false), known(150, false, 0));
}

proptest! {
    #[test]
    fn moves_that_solve_nothing_are_ordinary(seed: u64, steps in prop::collection::vec(0..4usize, 0..12)) {
        let deal = Shuffle::Uniform.deal("4x4".parse().unwrap(), &mut StdRng::seed_from_u64(seed));
        let moves: Vec<Move> = steps.into_iter().map(|index| Move::ALL[index]).collect();
        prop_assert_eq!(review(&deal, &moves), Finding::Ordinary);
    }

    #[test]
    fn gaps_are_in_order_whatever_the_times(at: Vec<u64>, inspection_ms: u64) {
        let Gaps { low_ms, median_ms, high_ms, longest_ms } = Timing::of(&at, inspection_ms).gaps;
        prop_assert!([low_ms, median_ms, high_ms, longest_ms].is_sorted());
    }
}
