//! The changes that an admin can make.

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, PhotoId, PlayerId, RaceId, RoomCode, TournamentCode};

use super::players::{self, Switch};
use super::{Announcement, Errand, Subject, fair_play, notice, reports, takedowns, voiding};
use crate::store::columns::text;

/// The audit log keeps an entry's undoing in this form, which later versions must still read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    /// Also locks the name.
    Rename(PlayerId, Name),
    /// Gives a name back, and with it the lock if it had one.
    RenameBack(PlayerId, Name, bool),
    LockName(PlayerId, bool),
    Ban(PlayerId, bool),
    Promote(PlayerId, bool),
    /// With the new password's hash.
    #[serde(skip)]
    ResetPassword(PlayerId, String),
    Void(RaceId),
    Restore(RaceId),
    ClearRace(RaceId),
    ClearPlayer(PlayerId),
    Dismiss(Subject),
    Reopen(Subject),
    CloseRoom(RoomCode),
    CloseTournament(TournamentCode),
    RemovePhoto(PhotoId),
    /// None withdraws the announcement.
    Announce(Option<Announcement>),
    Pause(bool),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Actor {
    CommandLine,
    Admin(PlayerId),
}

/// What an action has changed, for the audit log.
#[derive(Default)]
pub(super) struct Change {
    pub(super) action: &'static str,
    pub(super) subject: String,
    pub(super) detail: Option<String>,
    pub(super) given_name: Option<Name>,
    /// What about the subject it changed.
    pub(super) topic: &'static str,
    pub(super) undo: Option<Action>,
    /// Whose reports it answers.
    pub(super) settles: Option<Subject>,
    pub(super) errand: Option<Errand>,
}

/// Why an action has written nothing.
pub(super) enum Unchanged {
    AlreadySo,
    Refused(Refusal),
    Failed(sqlx::Error),
}

pub(super) type Outcome = Result<Change, Unchanged>;

impl Change {
    pub(super) fn new(action: &'static str, subject: impl Serialize) -> Self {
        Self { action, topic: action, subject: text(subject), ..Self::default() }
    }
}

impl From<sqlx::Error> for Unchanged {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Refusal> for Unchanged {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Action {
    pub(super) async fn apply(self, db: &mut AnyConnection, by: Actor) -> Outcome {
        match self {
            Self::Rename(id, name) => players::rename(db, id, name).await,
            Self::RenameBack(id, name, locked) => players::set_name(db, id, name, locked).await,
            Self::LockName(id, on) => players::switch(db, by, id, Switch::NameLocked, on).await,
            Self::Ban(id, on) => players::switch(db, by, id, Switch::Banned, on).await,
            Self::Promote(id, on) => players::switch(db, by, id, Switch::Admin, on).await,
            Self::ResetPassword(id, hash) => players::reset_password(db, id, &hash).await,
            Self::Void(race) => voiding::void(db, race).await,
            Self::Restore(race) => voiding::restore(db, race).await,
            Self::ClearRace(race) => fair_play::clear_race(db, race).await,
            Self::ClearPlayer(id) => fair_play::clear_player(db, id).await,
            Self::Dismiss(subject) => reports::dismiss(db, subject).await,
            Self::Reopen(subject) => Ok(reports::reopening(subject)),
            Self::CloseRoom(code) => takedowns::close_room(db, code).await,
            Self::CloseTournament(code) => takedowns::close_tournament(db, code).await,
            Self::RemovePhoto(id) => takedowns::remove_photo(db, id).await,
            Self::Announce(announcement) => notice::announce(db, announcement).await,
            Self::Pause(on) => notice::pause(db, on).await,
        }
    }
}
