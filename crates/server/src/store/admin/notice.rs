//! The announcement, and the switch that stops new races.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use tilerace_core::Millis;

use super::Action;
use super::actions::{Change, Outcome, Unchanged};
use crate::clock;
use crate::store::columns::{from_json, text};
use crate::store::{Result, Store, quietly, settings};

const SETTING: &str = "notice";
/// The same text, ending within this of the one on show, is a second press of the button.
const SAME_END_MS: Millis = 10_000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Notice {
    pub(crate) announcement: Option<Announcement>,
    /// Whether new races are stopped.
    pub(crate) paused: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Announcement {
    pub(crate) text: String,
    pub(crate) ends_at: Millis,
}

impl Store {
    /// None if the database does not answer.
    pub(crate) async fn notice(&self) -> Option<Notice> {
        quietly(async { read(&mut *self.readers.acquire().await?).await }).await
    }
}

/// An announcement that has expired is left out.
async fn read(db: &mut AnyConnection) -> Result<Notice> {
    let stored = settings::get(db, SETTING).await?;
    let mut notice: Notice = stored.as_deref().map(from_json).transpose()?.unwrap_or_default();
    notice.announcement.take_if(|announcement| announcement.ends_at <= clock::date());
    Ok(notice)
}

pub(super) async fn announce(db: &mut AnyConnection, new: Option<Announcement>) -> Outcome {
    let Notice { announcement: old, paused } = read(db).await?;
    let new = new.filter(|new| new.ends_at > clock::date());
    let is_same = match (&old, &new) {
        (Some(old), Some(new)) => {
            old.text == new.text && old.ends_at.abs_diff(new.ends_at) < SAME_END_MS
        }
        (old, new) => old == new,
    };
    if is_same {
        return Err(Unchanged::AlreadySo);
    }
    let action = if new.is_some() { "announce" } else { "withdraw" };
    let detail = new.as_ref().or(old.as_ref()).map(|shown| shown.text.clone());
    settings::set(db, SETTING, &text(Notice { announcement: new, paused })).await?;
    let undo = Some(Action::Announce(old));
    Ok(Change { detail, topic: "announce", undo, ..Change::new(action, "") })
}

pub(super) async fn pause(db: &mut AnyConnection, paused: bool) -> Outcome {
    let old = read(db).await?;
    if old.paused == paused {
        return Err(Unchanged::AlreadySo);
    }
    settings::set(db, SETTING, &text(Notice { paused, ..old })).await?;
    let change = Change::new(if paused { "pause" } else { "resume" }, "");
    Ok(Change { topic: "pause", undo: Some(Action::Pause(!paused)), ..change })
}
