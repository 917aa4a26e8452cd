//! What the tiles show.

use std::fmt;
use std::str::FromStr;

use crate::wire::Refusal;
use crate::{PhotoId, client_bug, excerpt};

/// Each is a file in the web client's `pictures` folder.
const BUILT_IN: [&str; 6] = ["mooncake", "fox", "balloons", "reef", "space", "town"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    #[default]
    Numbers,
    #[non_exhaustive]
    BuiltIn { id: &'static str },
    /// The host's own, written `photo:ID`.
    Photo(PhotoId),
    /// A picture from a later version.
    Unknown,
}

impl FromStr for Picture {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if let Some(Ok(photo)) = text.strip_prefix("photo:").map(str::parse) {
            return Ok(Self::Photo(photo));
        }
        match BUILT_IN.into_iter().find(|&id| id == text) {
            Some(id) => Ok(Self::BuiltIn { id }),
            None if text == "numbers" => Ok(Self::Numbers),
            None => Err(client_bug!(
                BadValue,
                "There is no picture \"{}\". Choose numbers, {}.",
                excerpt(text),
                BUILT_IN.join(", ")
            )),
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers => f.write_str("numbers"),
            Self::BuiltIn { id } => f.write_str(id),
            Self::Photo(id) => write!(f, "photo:{id}"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

serde_as_text!(
    Picture,
    "`numbers`, a built-in picture's name, or `photo:ID`",
    fallback = |_| Self::Unknown
);
