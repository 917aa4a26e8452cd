//! Measures what flags a player: `cargo bench --bench fair_play [FILE]`.
//!
//! FILE has a person's solve on each line, as JSON with a `board` and its `moves`. None of them may
//! be suspect. Without one, only the programs are measured.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tilerace_core::{Board, Level, Move, Moves, Shuffle};
use tilerace_records::flags::solves_like_a_program;
use tilerace_records::review::{Finding, review};
use tilerace_solver::{Budget, Solver, script, solve_like_a_person, solve_quickly};

const DEALS: usize = 500;
/// How many players are simulated for each kind of play, and how many races each may have.
const CAREERS: usize = 1000;
const CAREER_RACES: usize = 1000;

type Solve<'a> = &'a dyn Fn(&Board) -> Moves;

/// How a program hides. Each has the chance, at each move, that it goes astray.
#[derive(Clone, Copy)]
enum Waste {
    /// Takes this many wrong moves, and takes them back.
    Retraced(usize, f64),
    /// Takes this many wrong moves, and solves afresh from there without undoing the last.
    Rerouted(usize, f64),
}

const WASTES: [(&str, Waste); 7] = [
    ("no waste", Waste::Retraced(0, 0.0)),
    ("a pair at 5% of moves", Waste::Retraced(1, 0.05)),
    ("a pair at 30% of moves", Waste::Retraced(1, 0.3)),
    ("6 moves and back at 10%", Waste::Retraced(6, 0.1)),
    ("4 moves and a new route at 2%", Waste::Rerouted(4, 0.02)),
    ("4 moves and a new route at 5%", Waste::Rerouted(4, 0.05)),
    ("4 moves and a new route at 10%", Waste::Rerouted(4, 0.1)),
];

fn main() {
    let solver = std::cell::RefCell::new((Solver::new(None), HashMap::new()));
    let optimal = |board: &Board| -> Moves {
        let (solver, known) = &mut *solver.borrow_mut();
        let solve = || solver.solve(board, &Budget::new(Duration::from_secs(600))).solution;
        known.entry(board.clone()).or_insert_with(solve).clone()
    };
    if let Some(file) = std::env::args().skip(1).find(|arg| !arg.starts_with('-')) {
        check_people(&std::fs::read_to_string(file).expect("an absolute path"), &optimal);
    }

    let mut rng = StdRng::seed_from_u64(22);
    for size in ["4x4", "5x5"] {
        let deal = |_| Shuffle::Uniform.deal(size.parse().unwrap(), &mut rng);
        let deals: Vec<Board> = (0..DEALS).map(deal).collect();
        let mut measure = |name: &str, play: &dyn Fn(&Board, &mut StdRng) -> Moves| {
            let solves: Vec<_> = deals.iter().map(|deal| (deal, play(deal, &mut rng))).collect();
            report(&format!("{size} {name}"), &solves, &optimal, &mut rng);
        };
        let solvers: [(&str, Solve); 2] = [("quick", &solve_quickly), ("optimal", &optimal)];
        for (solver, solve) in &solvers[..if size == "4x4" { 2 } else { 1 }] {
            for (how, waste) in WASTES {
                let name = format!("{solver}, {how}");
                measure(&name, &|deal, rng| play_wastefully(deal, solve, waste, rng));
            }
        }
        for &level in Level::ALL {
            let name = format!("bot of level {}", level.index() + 1);
            measure(&name, &|deal, rng| script(deal, level, rng).moves);
        }
        time_reviews(&deals);
    }
}

fn is_suspect(deal: &Board, moves: &[Move], optimal: Solve) -> bool {
    match review(deal, moves) {
        Finding::Ordinary => false,
        Finding::Suspect => true,
        Finding::SuspectIfOptimumReaches(moves) => optimal(deal).len() >= moves,
    }
}

fn check_people(lines: &str, optimal: Solve) {
    let mut reviewed = 0;
    for line in lines.lines() {
        let solve: serde_json::Value = serde_json::from_str(line).unwrap();
        let deal: Board = solve["board"].as_str().unwrap().parse().unwrap();
        let moves: Moves = solve["moves"].as_str().unwrap().parse().unwrap();
        assert!(!is_suspect(&deal, &moves, optimal), "suspect: {deal}");
        reviewed += usize::from(["4x4", "5x5"].contains(&deal.size().to_string().as_str()));
    }
    let all = lines.lines().count();
    println!("None of {all} people's solves is suspect; {reviewed} are of a reviewed size");
}

/// Plays careers of solves that are drawn at random from those given.
fn report(name: &str, solves: &[(&Board, Moves)], optimal: Solve, rng: &mut StdRng) {
    let suspect: Vec<bool> =
        solves.iter().map(|(deal, moves)| is_suspect(deal, moves, optimal)).collect();
    let races_to_flag = |_| {
        let mut career = Vec::new();
        let is_flagged = |_: &usize| {
            career.push(*suspect.choose(rng).unwrap());
            solves_like_a_program(career.iter().rev().copied())
        };
        (1..=CAREER_RACES).find(is_flagged).unwrap_or(usize::MAX)
    };
    let mut races: Vec<usize> = (0..CAREERS).map(races_to_flag).collect();
    races.sort_unstable();
    let percentile = |percent: usize| match races[CAREERS * percent / 100] {
        usize::MAX => format!("over {CAREER_RACES}"),
        races => races.to_string(),
    };
    println!(
        "{name:<44} {:>3} moves, {:>5.1}% suspect; races to a flag: median {}, 90th percentile {}",
        solves.iter().map(|(_, moves)| moves.len()).sum::<usize>() / solves.len(),
        100.0 * suspect.iter().filter(|&&suspect| suspect).count() as f64 / solves.len() as f64,
        percentile(50),
        percentile(90),
    );
}

fn play_wastefully(deal: &Board, solve: Solve, waste: Waste, rng: &mut StdRng) -> Moves {
    let (Waste::Retraced(length, chance) | Waste::Rerouted(length, chance)) = waste;
    let (mut board, mut played) = (deal.clone(), Vec::new());
    let mut plan: Vec<Move> = solve(deal).iter().rev().copied().collect();
    while let Some(step) = plan.pop().filter(|_| !board.is_solved()) {
        board.play(step);
        played.push(step);
        if board.is_solved() || !rng.random_bool(chance) {
            continue;
        }
        let astray = wander(&mut board, step, length, rng);
        played.extend(&astray);
        match (waste, astray.last()) {
            (Waste::Rerouted(..), Some(&last)) => plan = reroute(&board, last, solve),
            _ => plan.extend(astray.iter().map(|step| step.opposite())),
        }
    }
    played.into_iter().collect()
}

/// Plays random moves, none undoing the one before.
fn wander(board: &mut Board, mut last: Move, length: usize, rng: &mut StdRng) -> Vec<Move> {
    let mut astray = Vec::new();
    while astray.len() < length && !board.is_solved() {
        let step = *Move::ALL.choose(rng).unwrap();
        if step != last.opposite() && board.play(step) {
            astray.push(step);
            last = step;
        }
    }
    astray
}

/// The solver's best plan, last move first, among those that do not begin by undoing `last`. The
/// solver may still choose to turn back a move later.
fn reroute(board: &Board, last: Move, solve: Solve) -> Vec<Move> {
    let plan_after = |step: Move| {
        let mut next = board.clone();
        (step != last.opposite() && next.play(step))
            .then(|| solve(&next).iter().rev().copied().chain([step]).collect::<Vec<_>>())
    };
    let is_onward =
        |plan: &Vec<Move>| !matches!(plan[..], [.., back, step] if back == step.opposite());
    let plans = Move::ALL.into_iter().filter_map(plan_after);
    plans.min_by_key(|plan| (!is_onward(plan), plan.len())).unwrap()
}

/// The solves are those that `tilerace load` plays.
fn time_reviews(deals: &[Board]) {
    let solves: Vec<_> =
        deals.iter().map(|deal| (deal.to_string(), solve_like_a_person(deal))).collect();
    let started = Instant::now();
    let findings =
        solves.iter().map(|(deal, moves)| black_box(review(&deal.parse().unwrap(), moves)));
    let doubtful =
        findings.filter(|one| matches!(one, Finding::SuspectIfOptimumReaches(_))).count();
    println!(
        "Reviewing an ordinary solve: {:.1?}; {doubtful} of {} need the solver",
        started.elapsed() / deals.len() as u32,
        deals.len()
    );
}
