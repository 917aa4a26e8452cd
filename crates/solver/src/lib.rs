//! Solvers for sliding puzzles, and analysis of solves.
//!
//! ```
//! use std::time::Duration;
//! use tilerace_solver::{Budget, Solver};
//!
//! let board = "8 6 7/2 5 4/3 0 1".parse()?;
//! let answer = Solver::new(None).solve(&board, &Budget::new(Duration::from_secs(60)));
//! assert!(answer.is_optimal());
//! assert_eq!(answer.solution.len(), 31);
//! # Ok::<(), tilerace_core::BoardError>(())
//! ```

pub mod analysis;
mod budget;
mod cache;
mod human;
mod optimal;
mod patterns;
mod rhythm;
mod search;
mod shortcut;

pub use budget::Budget;
pub use human::solve_like_a_person;
pub use optimal::{Answer, Solver};
pub use rhythm::{Script, script};
pub use shortcut::solve_quickly;
