//! `tilerace admin`. It works on the database, and a running server follows within a second.

use std::io::{self, Write};
use std::sync::Arc;

use tilerace_core::{Name, RaceId};

use super::Failure;
use crate::config::Database;
use crate::moderation::{Case, Cleared, Moderation};
use crate::store::{Found, HeldSolve, Location, Store};

#[derive(clap::Args)]
// So that the database's flags may follow an action.
#[command(mut_args(|flag| flag.global(true)))]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: Database,
}

/// A PLAYER is an id, or the name of a player who has a password.
#[derive(clap::Subcommand)]
enum Action {
    /// Lists the players who have this id, or this in their name
    Find { text: String },
    /// Gives a player another name
    Rename {
        /// An id, or the name of a player who has a password
        player: String,
        /// The new name
        name: Name,
    },
    /// Shuts a player out at once, and hides them from the leaderboards
    Ban { player: String },
    /// Lifts a ban
    Unban { player: String },
    /// Prints a new password for a player, and signs them out everywhere
    ResetPassword { player: String },
    /// Lists the solves that the fair-play rules hold, and the players that they flag
    Held,
    /// Lets a race's held solves count, or takes the flag off a player
    Clear {
        /// A race's id, or a player's id or registered name
        race_or_player: String,
    },
    /// Takes a race off the leaderboards and subtracts its rating changes
    Void { race: RaceId },
}

pub(super) async fn run(Args { action, database }: Args) -> Result<(), Failure> {
    let store = Arc::new(Store::open_existing(&Location::of(&database)?).await?);
    let report = act(&Moderation::new(store.clone()), action).await;
    store.close().await;
    Ok(writeln!(io::stdout(), "{}", report?)?)
}

async fn act(moderation: &Moderation, action: Action) -> Result<String, Failure> {
    Ok(match action {
        Action::Find { text } => lines(moderation.find(&text).await?, found_line)
            .ok_or("No stored player has that id or name.")?,
        Action::Rename { player, name } => {
            format!("{} is now {name}", moderation.rename(&player, &name).await?.name)
        }
        Action::Ban { player } => {
            format!("{} is banned", moderation.set_banned(&player, true).await?.name)
        }
        Action::Unban { player } => {
            format!("{} is no longer banned", moderation.set_banned(&player, false).await?.name)
        }
        Action::ResetPassword { player } => moderation.reset_password(&player).await?,
        Action::Held => {
            lines(moderation.cases().await?, case_line).unwrap_or("Nothing is held".into())
        }
        Action::Clear { race_or_player } => match moderation.clear(&race_or_player).await? {
            Cleared::Race(race) => format!("Race {race} counts"),
            Cleared::Player(player) => format!("{} is no longer flagged", player.name),
        },
        Action::Void { race } => match moderation.void(race).await? {
            true => format!("Race {race} is void"),
            false => format!("Race {race} was void already"),
        },
    })
}

/// None for an empty list.
fn lines<T>(items: Vec<T>, line: fn(T) -> String) -> Option<String> {
    items.into_iter().map(line).reduce(|text, line| text + "\n" + &line)
}

fn case_line(case: Case) -> String {
    match case {
        Case::HeldSolve(HeldSolve { race, player, name, size, move_count, time_ms }) => {
            format!("race {race}  {size}, {move_count} moves in {time_ms} ms  {player}  {name}")
        }
        Case::OptimalSolves { player, name } => format!("player {player}  optimal solves  {name}"),
        Case::ForfeitWins { player, name, wins } => {
            format!("player {player}  {wins} wins in a day over new guests who quit  {name}")
        }
    }
}

fn found_line(found: Found) -> String {
    let standing = match found {
        Found { banned: true, .. } => "banned",
        Found { registered: true, .. } => "registered",
        _ => "guest",
    };
    format!("{}  {standing:10}  {:>6} races  {}", found.id, found.races, found.name)
}
