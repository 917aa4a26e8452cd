//! `tilerace admin`. It works on the database, and a running server follows within a second.

mod listings;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::{Millis, Name, PhotoId, PlayerId, RaceId, RoomCode, TournamentCode};

use super::Failure;
use crate::accounts::hash_password;
use crate::clock;
use crate::config::Database;
use crate::moderation::{ANNOUNCEMENT_MS, Moderation, Order};
use crate::store::{Action, Actor, Entry, Location, Pruned, Store};

#[derive(clap::Args)]
// So that the database's flags may follow an action.
#[command(mut_args(|flag| flag.global(true)))]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    database: Database,
}

/// A PLAYER is an id, or the name of a player who has a password.
#[derive(clap::Subcommand)]
enum Command {
    /// Lets a player who has a password use /admin
    Promote { player: String },
    /// Takes the use of /admin away
    Demote { player: String },
    /// Lists the players who have this id, or this in their name
    Find { text: String },
    /// Gives a player another name, and locks it
    Rename {
        /// An id, or the name of a player who has a password
        player: String,
        /// The new name; by default one is made up
        name: Option<Name>,
    },
    /// Lets a renamed player choose their name again
    Release { player: String },
    /// Shuts a player out at once, and hides them from the leaderboards
    Ban { player: String },
    /// Lifts a ban
    Unban { player: String },
    /// Prints a new password for a player, and signs them out everywhere
    ResetPassword { player: String },
    /// Lists what players have reported, and the stored names that the filter matches
    Reports,
    /// Closes the reports of something, and changes nothing else
    Dismiss {
        /// An id or a code from `reports`
        subject: String,
    },
    /// Lists the solves that the fair-play rules hold, and the players that they flag
    Held,
    /// Prints the figures of a player's latest solves, as JSON
    Evidence {
        player: String,
        /// A race to show beside their others of its size
        #[arg(long)]
        race: Option<RaceId>,
    },
    /// Lets a race's held solves count, or takes the flag off a player
    Clear {
        /// A race's id, or a player's id or registered name
        race_or_player: String,
    },
    /// Takes a race off the leaderboards and subtracts its rating changes
    Void { race: RaceId },
    /// Lets a void race count again
    Restore { race: RaceId },
    /// Sends everyone out of a room, and closes it
    CloseRoom { code: RoomCode },
    /// Cancels a tournament, takes it off the lists, and erases its title
    CloseTournament { code: TournamentCode },
    /// Deletes the photo of a room or a tournament
    RemovePhoto { photo: PhotoId },
    /// Shows a line of text on every page
    Announce {
        text: String,
        /// How long it stays
        #[arg(long = "for", default_value = "1h", value_parser = lifetime)]
        duration: Duration,
    },
    /// Takes the announcement down
    Withdraw,
    /// Stops new races, also after a restart; those under way go on
    Pause,
    /// Lets new races start again
    Resume,
    /// Lists the latest entries of the audit log
    Log {
        /// Starts below this entry
        #[arg(long)]
        before: Option<i64>,
    },
    /// Takes back an entry of the audit log
    Undo { entry: i64 },
    /// Prints the players, new players and races of each of the last 30 days
    Stats,
    /// Deletes old races of bots alone, and old guests who never raced
    Prune {
        /// Keeps whatever is newer than this
        #[arg(long, default_value = "30d", value_parser = age)]
        older_than: Duration,
        /// Counts them, and deletes nothing
        #[arg(long)]
        dry_run: bool,
    },
}

fn lifetime(text: &str) -> Result<Duration, &'static str> {
    let is_allowed =
        |time: &Duration| time.as_millis().try_into().is_ok_and(|ms| ANNOUNCEMENT_MS.contains(&ms));
    let time = humantime::parse_duration(text).ok().filter(is_allowed);
    time.ok_or("it must be a duration from a second to 30 days, such as 20m or 2d")
}

fn age(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text).or(Err("it must be a duration such as 12h or 90d"))
}

pub(super) async fn run(Args { command, database }: Args) -> Result<(), Failure> {
    let store = Arc::new(Store::open_existing(&Location::of(&database)?).await?);
    let shell = Shell { moderation: Moderation::new(store.clone()), store: store.clone() };
    let report = shell.run(command).await;
    store.close().await;
    Ok(writeln!(io::stdout(), "{}", report?)?)
}

struct Shell {
    moderation: Moderation,
    store: Arc<Store>,
}

impl Shell {
    /// Returns what to print.
    async fn run(&self, command: Command) -> Result<String, Failure> {
        let Self { moderation, store } = self;
        Ok(match command {
            Command::Find { text } => listings::players(store.find_players(&text).await?)?,
            Command::Reports => listings::reports(store.reported().await?),
            Command::Held => listings::suspicions(store.suspicions().await?),
            Command::Log { before } => listings::log(store.audit_log(before).await?.entries),
            Command::Stats => listings::usage(store.recent_use().await?),
            Command::Evidence { player, race } => {
                let player = moderation.player(&player).await?;
                serde_json::to_string_pretty(&store.evidence(player.id, race).await?)?
            }
            Command::Promote { player } => {
                self.to_player(&player, |id| Action::Promote(id, true), "can use /admin").await?
            }
            Command::Demote { player } => {
                self.to_player(&player, |id| Action::Promote(id, false), "cannot use /admin")
                    .await?
            }
            Command::Ban { player } => {
                self.to_player(&player, |id| Action::Ban(id, true), "is banned").await?
            }
            Command::Unban { player } => {
                self.to_player(&player, |id| Action::Ban(id, false), "is no longer banned").await?
            }
            Command::Release { player } => {
                self.to_player(&player, |id| Action::LockName(id, false), "can choose a name")
                    .await?
            }
            Command::Rename { player, name } => self.rename(&player, name).await?,
            Command::ResetPassword { player } => self.reset_password(&player).await?,
            Command::Clear { race_or_player } => self.clear(&race_or_player).await?,
            Command::Dismiss { subject } => self.dismiss(&subject).await?,
            Command::Void { race } => match self.act(Action::Void(race)).await? {
                Some(_) => format!("Race {race} is void"),
                None => format!("Race {race} was void already"),
            },
            Command::Restore { race } => {
                self.say(Action::Restore(race), format!("Race {race} is not void")).await?
            }
            Command::CloseRoom { code } => {
                self.say(Action::CloseRoom(code), format!("Room {code} is closed")).await?
            }
            Command::CloseTournament { code } => {
                let closed = format!("Tournament {code} is closed");
                self.say(Action::CloseTournament(code), closed).await?
            }
            Command::RemovePhoto { photo } => {
                self.say(Action::RemovePhoto(photo), "The photo is removed").await?
            }
            Command::Announce { text, duration } => {
                self.order(Order::Announce { text, for_ms: duration.as_millis() as Millis })
                    .await?;
                format!("The announcement stays for {}", humantime::format_duration(duration))
            }
            Command::Withdraw => self.say(Action::Announce(None), "Nothing is announced").await?,
            Command::Pause => self.say(Action::Pause(true), "New races are stopped").await?,
            Command::Resume => self.say(Action::Pause(false), "New races can start").await?,
            Command::Undo { entry } => match self.order(Order::Undo(entry)).await? {
                Some(undoing) => listings::log(vec![undoing]),
                None => format!("Entry {entry} has nothing left to undo"),
            },
            Command::Prune { older_than, dry_run } => self.prune(older_than, dry_run).await?,
        })
    }

    async fn order(&self, order: Order) -> Result<Option<Entry>, Failure> {
        Ok(self.moderation.carry_out(Actor::CommandLine, order).await?)
    }

    async fn act(&self, action: Action) -> Result<Option<Entry>, Failure> {
        self.order(Order::Plain(action)).await
    }

    /// `state` is true afterwards, whether or not the action had anything to change.
    async fn say(&self, action: Action, state: impl Into<String>) -> Result<String, Failure> {
        self.act(action).await.map(|_| state.into())
    }

    async fn to_player(
        &self,
        player: &str,
        action: fn(PlayerId) -> Action,
        state: &str,
    ) -> Result<String, Failure> {
        let player = self.moderation.player(player).await?;
        self.say(action(player.id), format!("{} {state}", player.name)).await
    }

    async fn rename(&self, player: &str, name: Option<Name>) -> Result<String, Failure> {
        let old = self.moderation.player(player).await?;
        let new = self.order(Order::Rename(old.id, name)).await?.and_then(|entry| entry.label);
        Ok(format!("{} is now {}", old.name, new.as_deref().unwrap_or(old.name.as_str())))
    }

    async fn reset_password(&self, player: &str) -> Result<String, Failure> {
        let player = self.moderation.player(player).await?;
        let password = PlayerId::random(&mut rand::rng()).to_string().to_lowercase();
        let hash = hash_password(&password).ok_or("The password cannot be hashed.")?;
        self.say(Action::ResetPassword(player.id, hash), password).await
    }

    async fn clear(&self, race_or_player: &str) -> Result<String, Failure> {
        if let Ok(race) = race_or_player.parse()
            && self.act(Action::ClearRace(race)).await?.is_some()
        {
            return Ok(format!("Race {race} counts"));
        }
        match self.moderation.player(race_or_player).await {
            Ok(player) if self.act(Action::ClearPlayer(player.id)).await?.is_some() => {
                Ok(format!("{} is no longer flagged", player.name))
            }
            _ => Err("That is neither a race with a held solve nor a flagged player.".into()),
        }
    }

    async fn dismiss(&self, id: &str) -> Result<String, Failure> {
        let mut subjects = self.store.reported().await?.into_iter().map(|case| case.subject);
        let subject = subjects.find(|subject| subject.id.eq_ignore_ascii_case(id));
        let subject = subject.ok_or("Nothing in `tilerace admin reports` has that id or code.")?;
        self.say(Action::Dismiss(subject), "Its reports are dismissed").await
    }

    async fn prune(&self, older_than: Duration, dry_run: bool) -> Result<String, Failure> {
        let age_ms = older_than.as_millis().try_into().unwrap_or(Millis::MAX);
        let Pruned { races, guests } =
            self.store.prune(clock::date().saturating_sub(age_ms), dry_run).await?;
        let verb = if dry_run { "Would delete" } else { "Deleted" };
        Ok(format!("{verb} races of bots alone: {races}\n{verb} guests who never raced: {guests}"))
    }
}
