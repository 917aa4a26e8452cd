//! The rules of tournaments, with rooms and a store that are only models.

mod arena;
mod control;
mod entering;
mod heats;
mod knockout;
mod restarts;
mod simulation;
mod world;
