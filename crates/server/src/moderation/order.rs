//! What an admin asks for, and the form in which the API takes that.

use std::ops::RangeInclusive;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Name, PlayerId, client_bug};

use crate::store::{Action, Subject, SubjectKind, subject_gone};

pub(crate) const ANNOUNCEMENT_MS: RangeInclusive<Millis> = 1000..=30 * 24 * 60 * 60 * 1000;

pub(crate) enum Order {
    /// With no name, one is made up.
    Rename(PlayerId, Option<Name>),
    Announce {
        text: String,
        for_ms: Millis,
    },
    /// With the id of an entry in the audit log.
    Undo(i64),
    /// One that needs no check before it goes to the store.
    Plain(Action),
}

/// An action as a client sends it. Each takes only the fields that it needs.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct OrderForm {
    /// `rename`, `release`, `ban`, `unban`, `void`, `restore`, `clear_race`, `clear_player`,
    /// `dismiss`, `close_room`, `close_tournament`, `remove_photo`, `announce`, `withdraw`, `pause`,
    /// `resume` or `undo`
    action: String,
    /// The id or the code of what it acts on.
    pub(crate) subject: Option<String>,
    name: Option<String>,
    kind: Option<SubjectKind>,
    text: Option<String>,
    /// How long an announcement is shown.
    duration_ms: Option<Millis>,
}

impl OrderForm {
    pub(crate) fn check(self) -> Result<Order, Refusal> {
        let action = match self.action.as_str() {
            "rename" => {
                let name = self.name.as_deref().map(str::parse).transpose()?;
                return Ok(Order::Rename(self.subject()?, name));
            }
            "announce" => return self.announcement(),
            "undo" => return Ok(Order::Undo(self.subject()?)),
            "release" => Action::LockName(self.subject()?, false),
            "ban" | "unban" => Action::Ban(self.subject()?, self.action == "ban"),
            "void" => Action::Void(self.subject()?),
            "restore" => Action::Restore(self.subject()?),
            "clear_race" => Action::ClearRace(self.subject()?),
            "clear_player" => Action::ClearPlayer(self.subject()?),
            "dismiss" => {
                let kind = self.kind.ok_or_else(|| needs("kind"))?;
                Action::Dismiss(Subject::parse(kind, &self.subject::<String>()?)?)
            }
            "close_room" => Action::CloseRoom(self.subject()?),
            "close_tournament" => Action::CloseTournament(self.subject()?),
            "remove_photo" => Action::RemovePhoto(self.subject()?),
            "withdraw" => Action::Announce(None),
            "pause" | "resume" => Action::Pause(self.action == "pause"),
            _ => return Err(client_bug!(BadValue, "The field `action` names no action.")),
        };
        Ok(Order::Plain(action))
    }

    fn subject<T: FromStr>(&self) -> Result<T, Refusal> {
        self.subject.as_deref().ok_or_else(|| needs("subject"))?.parse().map_err(|_| subject_gone())
    }

    fn announcement(self) -> Result<Order, Refusal> {
        let for_ms = self.duration_ms.ok_or_else(|| needs("duration_ms"))?;
        if !ANNOUNCEMENT_MS.contains(&for_ms) {
            return Err(client_bug!(
                BadValue,
                "The field `duration_ms` is from a second to 30 days, not {for_ms}."
            ));
        }
        Ok(Order::Announce { text: self.text.ok_or_else(|| needs("text"))?, for_ms })
    }
}

fn needs(field: &str) -> Refusal {
    client_bug!(BadMessage, "That action needs the field `{field}`.")
}
