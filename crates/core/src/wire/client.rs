//! What clients send. Values stay unchecked here, because a value that is not allowed
//! (`bad_value`) is a different error from a message that cannot be read (`bad_message`).

use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Reaction;
use crate::{Millis, Moves, PlayerId};

#[derive(Debug, Clone, PartialEq, Serialize)]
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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u64,
    pub token: Option<String>,
    pub name: Option<String>,
    pub kind: Option<String>,
}

impl Default for Hello {
    fn default() -> Self {
        Self { protocol: super::PROTOCOL, token: None, name: None, kind: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rename {
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Queue {
    pub size: String,
    /// False asks for `elsewhere` instead of taking over from the player's other socket.
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Create {
    /// Read in a pass of its own, so that an error can name the field.
    #[serde(flatten, skip_deserializing)]
    pub settings: SettingsPatch,
    pub takeover: Option<bool>,
}

/// The settings to change. The others keep their values.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub room: String,
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub room: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ready {
    pub ready: Option<bool>,
    pub round: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveBatch {
    pub round: u64,
    /// How many moves the sender made in this round before these.
    pub seq: u64,
    pub moves: Moves,
    /// Each move's time since go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<Millis>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Resign {
    pub round: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub locked: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remove {
    pub player: PlayerId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct React {
    pub reaction: Reaction,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AddBot {
    pub level: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceGhost {
    pub race: String,
    pub seat: u64,
    pub takeover: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ping {
    pub id: Number,
}
