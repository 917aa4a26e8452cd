//! What clients send. Values stay unchecked here, because a value that is not allowed
//! (`bad_value`) is a different error from a message that cannot be read (`bad_message`).
//!
//! A struct that is not `#[non_exhaustive]` is complete in protocol 1, and gains no field.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Reaction;
use crate::{Millis, Moves, PlayerId};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    Hello(Hello),
    Rename(Rename),
    Queue(Queue),
    Create(Box<Create>),
    Join(Join),
    Watch(Watch),
    Ready(Ready),
    Move(MoveBatch),
    Resign(Resign),
    Leave,
    Configure(Box<SettingsPatch>),
    Start,
    Lock(Lock),
    Remove(Remove),
    ResetScore,
    React(React),
    AddBot(AddBot),
    RaceGhost(RaceGhost),
    Ping(Ping),
    EndRace(EndRace),
    HostOnly(HostOnly),
    Enter(Enter),
    Withdraw(Withdraw),
    Follow(Follow),
    Attempt(Attempt),
    Solo(Solo),
    StandBy(StandBy),
    Invite(Invite),
    Decline(Decline),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hello {
    pub protocol: u64,
    pub token: Option<String>,
    pub name: Option<String>,
    pub kind: Option<String>,
    /// A BCP 47 tag, for the name of a new guest who has chosen none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// For a server that asks for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_code: Option<String>,
}

impl Hello {
    /// A new guest of kind `bot`, unless a token is added.
    pub fn bot() -> Self {
        Self { kind: Some("bot".into()), ..Self::default() }
    }

    pub fn with_token(self, token: Option<String>) -> Self {
        Self { token, ..self }
    }
}

impl Default for Hello {
    fn default() -> Self {
        Self {
            protocol: super::PROTOCOL,
            token: None,
            name: None,
            kind: None,
            language: None,
            access_code: None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rename {
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Queue {
    pub size: String,
    /// False asks for `elsewhere` instead of taking over from the player's other socket.
    pub takeover: Option<bool>,
}

impl Queue {
    pub fn new(size: impl ToString) -> Self {
        Self { size: size.to_string(), takeover: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Create {
    #[serde(flatten)]
    pub settings: SettingsPatch,
    pub takeover: Option<bool>,
}

impl Create {
    pub fn new(settings: SettingsPatch) -> Self {
        Self { settings, takeover: None }
    }
}

/// The settings to change. The others keep their values.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SettingsPatch {
    pub size: Option<String>,
    pub board: Option<String>,
    pub capacity: Option<u64>,
    pub first_to: Option<u64>,
    pub inspection_ms: Option<Millis>,
    pub finish_window_ms: Option<Millis>,
    pub listed: Option<bool>,
    pub picture: Option<String>,
    pub shuffle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub off_record: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Join {
    pub room: String,
    pub takeover: Option<bool>,
    /// Accepts this player's invitation: the seat is wanted only while they are in the room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inviter: Option<PlayerId>,
}

impl Join {
    pub fn new(room: impl ToString) -> Self {
        Self { room: room.to_string(), ..Self::default() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Watch {
    pub room: String,
}

impl Watch {
    pub fn new(room: impl ToString) -> Self {
        Self { room: room.to_string() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ready {
    pub ready: Option<bool>,
    pub round: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MoveBatch {
    pub round: u64,
    /// How many moves the sender made in this round before these.
    pub seq: u64,
    pub moves: Moves,
    /// Each move's time since go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<Millis>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resign {
    pub round: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lock {
    pub locked: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EndRace {
    pub round: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HostOnly {
    pub on: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    pub player: PlayerId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct React {
    pub reaction: Reaction,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AddBot {
    pub level: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceGhost {
    pub race: String,
    pub seat: u64,
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Enter {
    pub tournament: String,
    /// For a new entrant. Without it they go by the player's own.
    pub name: Option<String>,
    /// False leaves a race that is under way with the player's other socket.
    pub takeover: Option<bool>,
}

impl Enter {
    pub fn new(tournament: impl ToString) -> Self {
        Self { tournament: tournament.to_string(), ..Self::default() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Withdraw {
    pub tournament: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Follow {
    /// None stops following.
    pub tournament: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Attempt {
    pub challenge: String,
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Solo {
    pub size: String,
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StandBy {
    /// None stops standing by.
    pub size: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Invite {
    pub player: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Decline {
    /// Who sent the invitation.
    pub player: String,
    pub room: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ping {
    pub id: Number,
}
