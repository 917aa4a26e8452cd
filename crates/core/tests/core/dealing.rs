use std::collections::HashMap;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::{Board, Move, Shuffle, Size};

use crate::boards::{reachable, sizes};

/// The solved board, and each that one slide would solve.
fn nearly_solved(size: Size) -> Vec<Board> {
    let mut boards = vec![Board::solved(size)];
    for slide in Move::ALL {
        let mut board = Board::solved(size);
        while board.play(slide) {
            boards.push(board.clone());
        }
    }
    boards
}

#[test]
fn deals_are_uniform_over_the_boards_that_are_not_nearly_solved() {
    let mut rng = StdRng::seed_from_u64(1);
    for (text, allowed) in [("2x2", 9), ("3x2", 356), ("2x3", 356)] {
        let size = text.parse().unwrap();
        let mut counts: HashMap<Board, f64> =
            reachable(text).into_iter().map(|b| (b, 0.0)).collect();
        counts.retain(|board, _| !nearly_solved(size).contains(board));
        assert_eq!(counts.len(), allowed);
        for _ in 0..100 * allowed {
            *counts.get_mut(&Shuffle::Uniform.deal(size, &mut rng)).expect("an allowed board") +=
                1.0;
        }
        let chi_squared: f64 = counts.values().map(|seen| (seen - 100.0).powi(2) / 100.0).sum();
        let freedom = allowed as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{text}: {chi_squared}");
    }
}

#[test]
fn a_walk_is_never_solved_and_brings_the_gap_home_even_at_lengths_that_loop() {
    let mut rng = StdRng::seed_from_u64(2);
    for size in ["2x2", "3x2", "2x5", "4x4", "16x16"] {
        for moves in (1..=30).chain([10_000]) {
            let deal = Shuffle::Walk(moves).deal(size.parse().unwrap(), &mut rng);
            assert!(!deal.is_solved() && deal.tiles().last() == Some(&0), "{size} {moves}");
            assert_eq!(deal.to_string().parse(), Ok(deal));
        }
    }
}

#[test]
fn a_short_walk_leaves_most_tiles_at_home() {
    let deal = Shuffle::Walk(20).deal("16x16".parse().unwrap(), &mut StdRng::seed_from_u64(3));
    let away =
        deal.tiles()[..255].iter().zip(1..=255).filter(|&(&tile, home)| tile != home).count();
    assert!((3..=40).contains(&away), "{away}");
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn every_size_deals_a_board_that_reads_back_as_solvable(size in sizes(), seed: u64) {
        let deal = Shuffle::Uniform.deal(size, &mut StdRng::seed_from_u64(seed));
        prop_assert_eq!(deal.size(), size);
        prop_assert!(!nearly_solved(size).contains(&deal));
        prop_assert_eq!(deal.to_string().parse(), Ok(deal));
    }
}
