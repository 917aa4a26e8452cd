//! Tournaments from outside. Their rules are tested in `crates/tournament/tests`.

mod afterwards;
mod control;
mod crashes;
mod programs;
mod racing;
