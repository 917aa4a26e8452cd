use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::{Board, Level, Move, Moves, Shuffle, Size};
use tilerace_solver::analysis::{Stage, analyse};
use tilerace_solver::{Budget, Solver, script, solve_like_a_person, solve_quickly};

const HARDEST_4X4: &str = "0 12 9 13/15 11 10 14/3 7 6 2/4 8 5 1";

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

fn solves(board: &Board, moves: &[Move]) -> bool {
    let mut board = board.clone();
    board.play_all(moves).is_ok() && board.is_solved()
}

fn deal(size: &str, seed: u64) -> Board {
    Shuffle::Uniform.deal(size.parse().unwrap(), &mut StdRng::seed_from_u64(seed))
}

/// The true distance of the boards nearest to the goal, by plain breadth-first search.
fn distances(size: &str, most: usize) -> HashMap<Board, usize> {
    let goal = Board::solved(size.parse().unwrap());
    let (mut found, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
    while let Some(board) = queue.pop_front().filter(|_| found.len() < most) {
        for step in Move::ALL {
            let mut next = board.clone();
            if next.play(step) && !found.contains_key(&next) {
                found.insert(next.clone(), found[&board] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

#[test]
fn every_3x3_board_comes_out_at_the_known_counts() {
    let mut solver = Solver::new(None);
    let mut counts = [0; 32];
    for board in distances("3x3", usize::MAX).keys() {
        let answer = solver.solve(board, &ample());
        assert!(answer.is_optimal() && solves(board, &answer.solution));
        counts[answer.solution.len()] += 1;
    }
    let known = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(counts, known);
}

#[test]
fn other_small_sizes_agree_with_breadth_first_search() {
    let mut solver = Solver::new(None);
    for size in ["2x2", "3x2", "2x3", "4x2", "2x4", "5x2", "2x5", "4x3", "3x4"] {
        for (board, distance) in distances(size, 25_000) {
            assert_eq!(solver.solve(&board, &ample()).solution.len(), distance, "{board}");
        }
        for board in (0..20).map(|seed| deal(size, seed)) {
            let answer = solver.solve(&board, &ample());
            assert!(answer.is_optimal() && solves(&board, &answer.solution), "{board}");
        }
    }
}

#[test]
fn the_4x4_tables_are_cached_checked_and_give_optima_or_bounds() {
    let folder = tempfile::TempDir::new().unwrap();
    let prepared = || {
        let (mut solver, progress) =
            (Solver::new(Some(folder.path().into())), std::cell::Cell::new(None));
        solver.prepare(Size::default(), &|done| progress.set(Some(done))).unwrap();
        (solver, progress.get())
    };
    assert_eq!(prepared().1, Some(1.0));
    let (mut solver, progress) = prepared();
    assert_eq!(progress, None, "the second solver reads the file");

    for (board, distance) in distances("4x4", 25_000) {
        assert_eq!(solver.solve(&board, &ample()).solution.len(), distance, "{board}");
    }
    let board = deal("4x4", 1);
    let answer = solver.solve(&board, &ample());
    assert!(answer.is_optimal() && solves(&board, &answer.solution));

    let (hardest, budget) = (HARDEST_4X4.parse().unwrap(), ample());
    let answer = std::thread::scope(|threads| {
        threads.spawn(|| budget.cancel());
        solver.solve(&hardest, &budget)
    });
    assert!(
        answer.at_least <= 80 && answer.solution.len() > 80 && solves(&hardest, &answer.solution)
    );

    let file = folder.path().join("solver-4x4.tables");
    let mut bytes = std::fs::read(&file).unwrap();
    assert!(bytes.len() <= 64 << 20);
    bytes[5_000_000] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    assert_eq!(prepared().1, Some(1.0), "a damaged file is built again");
}

#[test]
fn past_its_budget_or_16_cells_an_answer_is_a_bound() {
    let mut solver = Solver::new(None);
    for (board, budget) in
        [(deal("4x3", 1), Budget::new(Duration::ZERO)), (deal("5x5", 1), ample())]
    {
        let answer = solver.solve(&board, &budget);
        assert!(
            !answer.is_optimal()
                && answer.at_least >= board.distance()
                && solves(&board, &answer.solution)
        );
    }
}

#[test]
fn each_level_is_faster_and_thriftier_than_the_last() {
    let levels: [Level; 5] = Level::ALL.try_into().unwrap();
    let figures = levels.map(|level| {
        let (mut moves, mut ms) = (0, 0);
        for seed in 0..40 {
            let script = script(&deal("4x4", seed), level, &mut StdRng::seed_from_u64(seed));
            assert!(
                solves(&deal("4x4", seed), &script.moves)
                    && script.at.is_sorted()
                    && script.at[0] > 300
            );
            moves += script.moves.len() as u64;
            ms += script.at.last().unwrap() - script.at[0];
        }
        (moves / 40, moves as f64 * 1000.0 / ms as f64)
    });
    println!("moves and TPS on 4x4: {figures:.1?}");
    assert!(figures.is_sorted_by(|slow, fast| slow.0 > fast.0 && slow.1 < fast.1), "{figures:?}");
    let (beginner, champion) = (figures[0], figures[4]);
    assert!(beginner.0 > 160 && (1.8..2.2).contains(&beginner.1), "{beginner:?}");
    assert!((72..=88).contains(&champion.0) && (23.0..27.0).contains(&champion.1), "{champion:?}");
}

#[test]
fn analysis_marks_exactly_the_moves_that_led_away() {
    let (mut solver, truth) = (Solver::new(None), distances("4x2", usize::MAX));
    for seed in 0..20 {
        let deal = deal("4x2", seed);
        let script = script(&deal, Level::ALL[0], &mut StdRng::seed_from_u64(seed));
        let mut board = deal.clone();
        let leads_away = |index: &usize| {
            let before = truth[&board];
            board.play(script.moves[*index]) && truth[&board] > before
        };
        let away: Vec<usize> = (0..script.moves.len()).filter(leads_away).collect();
        let best = solver.solve(&deal, &ample());
        assert_eq!(
            analyse(&mut solver, &deal, &best, &script.moves, &script.at, &ample()).away,
            Some(away)
        );
    }
}

#[test]
fn splits_follow_the_racers_method_and_pauses_are_the_longest_gaps() {
    let mut solver = Solver::new(None);
    let mut stages = |deal: &Board, moves: &[Move]| {
        let at: Vec<u64> = (0..moves.len() as u64)
            .map(|index| 700 + 100 * index + if index > 1 { 900 } else { 0 })
            .collect();
        let best = solver.solve(deal, &ample());
        let analysis = analyse(&mut solver, deal, &best, moves, &at, &ample());
        assert_eq!(
            analysis.splits.iter().map(|split| split.move_count).sum::<usize>(),
            moves.len()
        );
        assert_eq!(
            analysis.splits.iter().map(|split| split.time_ms).sum::<u64>(),
            *at.last().unwrap()
        );
        assert_eq!(
            analysis
                .pauses
                .iter()
                .map(|pause| (pause.before_move, pause.time_ms))
                .take(2)
                .collect::<Vec<_>>(),
            [(2, 1000), (0, 700)]
        );
        analysis.splits.iter().map(|split| (split.stage, split.move_count)).collect::<Vec<_>>()
    };
    let small: Board = "0 2 3/1 5 6/4 7 8".parse().unwrap();
    assert_eq!(
        stages(&small, &"UULL".parse::<Moves>().unwrap()),
        [(Stage::Row, 1), (Stage::Rest, 3)]
    );
    assert_eq!(
        stages(&small, &"UUL".parse::<Moves>().unwrap()),
        [(Stage::Row, 1), (Stage::Unfinished, 2)]
    );
    let large = deal("5x5", 3);
    let kinds: Vec<Stage> =
        stages(&large, &solve_like_a_person(&large)).into_iter().map(|(stage, _)| stage).collect();
    assert_eq!(kinds, [Stage::Fringe, Stage::Fringe, Stage::Fringe, Stage::Rest]);
}

/// The browser splits a practice solve by itself, and passes the same cases.
#[test]
fn the_shared_split_vectors_pass() {
    let vectors: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/vectors/splits.json")).unwrap();
    let mut solver = Solver::new(None);
    let small = solver.solve(&"1 2/0 3".parse().unwrap(), &ample());
    for case in vectors["cases"].as_array().unwrap() {
        let deal: Board = case["board"].as_str().unwrap().parse().unwrap();
        let moves: Moves = case["moves"].as_str().unwrap().parse().unwrap();
        let at: Vec<u64> = (0..moves.len() as u64).map(|n| 100 * n + 30 * (n % 3)).collect();
        // With an answer that is not proved, nothing is searched for.
        let mut unproved = small.clone();
        unproved.at_least = 0;
        let analysis = analyse(&mut solver, &deal, &unproved, &moves, &at, &ample());
        assert_eq!(serde_json::json!(analysis.splits), case["splits"], "{}", case["name"]);
    }
}

#[test]
fn a_person_solves_every_board_of_the_narrowest_sizes() {
    for size in ["2x2", "3x2", "2x3", "4x2", "2x4"] {
        assert!(
            distances(size, usize::MAX)
                .keys()
                .all(|board| solves(board, &solve_like_a_person(board)))
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, failure_persistence: None, rng_seed: RngSeed::Fixed(15), ..Config::default() })]

    #[test]
    fn any_board_is_solved_within_a_racers_moves(width in 2..=16, height in 2..=16, seed: u64) {
        let board = deal(&format!("{width}x{height}"), seed);
        for solution in [solve_like_a_person(&board), solve_quickly(&board)] {
            prop_assert!(solves(&board, &solution) && solution.len() < 20_000);
        }
    }
}
