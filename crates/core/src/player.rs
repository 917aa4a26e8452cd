//! Who is playing, as everyone else sees it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Name, PlayerId};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub kind: Kind,
}

impl Player {
    pub fn new(id: PlayerId, name: Name, kind: Kind) -> Self {
        Self { id, name, kind }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    #[default]
    Person,
    /// A browser's second player.
    Tab,
    /// A program. The queue pairs it only with other programs.
    Bot,
    /// A kind from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
