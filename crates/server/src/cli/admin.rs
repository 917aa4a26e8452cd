//! `tilerace admin`. It works on the database, and a running server follows within a second.

use std::io::{self, Write};

use tilerace_core::{Name, Player, PlayerId, RaceId};

use super::Failure;
use crate::config::Database;
use crate::players::hash_password;
use crate::store::{Account, Found, HeldSolve, Location, Store, Voiding, is_same_name};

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
    let store = Store::visit(&Location::of(&database)?).await?;
    let report = act(&store, action).await;
    store.close().await;
    Ok(writeln!(io::stdout(), "{}", report?)?)
}

async fn act(store: &Store, action: Action) -> Result<String, Failure> {
    Ok(match action {
        Action::Find { text } => match store.find_players(&text).await? {
            found if found.is_empty() => return Err("No stored player has that id or name.".into()),
            found => found.iter().map(line).collect::<Vec<_>>().join("\n"),
        },
        Action::Rename { player, name } => {
            let account = account(store, &player).await?;
            if account.password_hash.is_some() && name.is_stock() {
                return Err("That name is one that the server gives to guests.".into());
            }
            if !store
                .force_name(account.player.id, &name, &Name::friendly(&mut rand::rng()))
                .await?
            {
                return Err("Another player has reserved that name, or one very like it.".into());
            }
            format!("{} is now {name}", account.player.name)
        }
        Action::Ban { player } => set_banned(store, &player, true).await?,
        Action::Unban { player } => set_banned(store, &player, false).await?,
        Action::ResetPassword { player } => {
            let account = account(store, &player).await?;
            if account.password_hash.is_none() {
                return Err(format!(
                    "{} is a guest, and has no password to reset.",
                    account.player.name
                )
                .into());
            }
            let password = PlayerId::random(&mut rand::rng()).to_string().to_lowercase();
            let hash = hash_password(&password).ok_or("The password cannot be hashed.")?;
            store.force_password(account.player.id, &hash).await?;
            password
        }
        Action::Held => list_held(store).await?,
        Action::Clear { race_or_player } => clear(store, &race_or_player).await?,
        Action::Void { race } => match store.void_race(race).await? {
            Voiding::Done => format!("Race {race} is void"),
            Voiding::AlreadyVoid => format!("Race {race} was void already"),
            Voiding::NoSuchRace => return Err("No race that has ended has that id.".into()),
        },
    })
}

async fn account(store: &Store, player: &str) -> Result<Account, Failure> {
    if let Ok(id) = player.parse()
        && let Some(account) = store.account_by_id(id).await?
    {
        return Ok(account);
    }
    let unknown =
        "No player has that id, and no registered player that name. Try `tilerace admin find`.";
    let name = player.parse().or(Err(unknown))?;
    let account = store.account_by_name(&name).await?.ok_or(unknown)?;
    let Player { id, name: found, .. } = &account.player;
    if !is_same_name(found, &name) {
        return Err(format!(
            "No registered player has that name. If you mean {found}, give their id, {id}."
        )
        .into());
    }
    Ok(account)
}

async fn set_banned(store: &Store, player: &str, banned: bool) -> Result<String, Failure> {
    let player = account(store, player).await?.player;
    store.set_banned(player.id, banned).await?;
    Ok(format!("{} is {}", player.name, if banned { "banned" } else { "no longer banned" }))
}

async fn list_held(store: &Store) -> Result<String, Failure> {
    let solves = store.held_solves().await?.into_iter().map(|solve| {
        let HeldSolve { race, player, name, size, move_count, time_ms } = solve;
        format!("race {race}  {size}, {move_count} moves in {time_ms} ms  {player}  {name}")
    });
    let players = store
        .flagged_players()
        .await?
        .into_iter()
        .map(|(id, name)| format!("player {id}  optimal solves  {name}"));
    let runs = store.long_forfeit_runs().await?.into_iter().map(|(id, name, wins)| {
        format!("player {id}  {wins} wins in a day over new guests who quit  {name}")
    });
    let lines: Vec<String> = solves.chain(players).chain(runs).collect();
    Ok(if lines.is_empty() { "Nothing is held".into() } else { lines.join("\n") })
}

async fn clear(store: &Store, text: &str) -> Result<String, Failure> {
    if let Ok(race) = text.parse()
        && store.clear_race(race).await?
    {
        return Ok(format!("Race {race} counts"));
    }
    match account(store, text).await {
        Ok(Account { player, .. }) if store.clear_flag(player.id).await? => {
            Ok(format!("{} is no longer flagged", player.name))
        }
        _ => Err("That is neither a race with a held solve nor a flagged player.".into()),
    }
}

fn line(found: &Found) -> String {
    let standing = match found {
        Found { banned: true, .. } => "banned",
        Found { registered: true, .. } => "registered",
        _ => "guest",
    };
    format!("{}  {standing:10}  {:>6} races  {}", found.id, found.races, found.name)
}
