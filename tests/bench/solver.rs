//! Times the solvers: `cargo bench --bench solver [FILE]`.
//!
//! FILE has a 4x4 board, a tab and its optimal length on each line, as the published sets do.
//! Without one, 100 seeded deals are solved.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::{Board, Shuffle, Size};
use tilerace_solver::{Budget, Solver, solve_like_a_person};

fn main() {
    let mut rng = StdRng::seed_from_u64(15);
    let boards: Vec<(Board, Option<usize>)> =
        match std::env::args().skip(1).find(|arg| !arg.starts_with('-')) {
            Some(file) => {
                let text = std::fs::read_to_string(file).expect("an absolute path");
                let lines = text
                    .lines()
                    .filter(|line| !line.starts_with('#'))
                    .filter_map(|line| line.split_once('\t'));
                lines
                    .map(|(board, length)| {
                        (board.parse().unwrap(), Some(length.trim().parse().unwrap()))
                    })
                    .collect()
            }
            None => {
                (0..100).map(|_| (Shuffle::Uniform.deal(Size::default(), &mut rng), None)).collect()
            }
        };

    let folder = tempfile::TempDir::new().unwrap();
    let solver = || Solver::new(Some(folder.path().into()));
    let started = Instant::now();
    solver().prepare(Size::default(), &|_| ()).unwrap();
    println!("Building the 4x4 tables: {:.2?}", started.elapsed());

    let (started, mut solver, mut moves) = (Instant::now(), solver(), 0);
    for (board, length) in &boards {
        let answer = solver.solve(board, &Budget::new(Duration::from_secs(600)));
        assert!(
            answer.is_optimal() && length.is_none_or(|length| length == answer.at_least),
            "{board}"
        );
        moves += answer.at_least;
    }
    println!(
        "{} boards, {moves} moves, reading the tables included: {:.2?}",
        boards.len(),
        started.elapsed()
    );

    let times = (0..100).map(|_| {
        let (board, started) =
            (Shuffle::Uniform.deal(Size::new(16, 16).unwrap(), &mut rng), Instant::now());
        std::hint::black_box(solve_like_a_person(&board));
        started.elapsed()
    });
    println!("The slowest of 100 human-style 16x16 solves: {:.1?}", times.max().unwrap());
}
