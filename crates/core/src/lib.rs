//! The rules of Tilerace, with no I/O, no clock and no async.
//!
//! An item that is `#[doc(hidden)]` is shared with the server, and is no part of this crate's API.
//! Any release may change it.
//!
//! ```
//! use tilerace_core::{Board, Moves};
//!
//! let mut board: Board = "7 1 0 3/5 9 2 8/13 6 11 4/10 14 15 12".parse()?;
//! board.play_all(&"R2ULDLULU2R3D3L3UR2U2L2".parse::<Moves>()?)?;
//! assert!(board.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Describes a type that is written as a string.
macro_rules! schema_as_text {
    ($type:ty, $description:expr) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "description": $description})
            }
        }
    };
}

/// Serialises a type as the text that its `Display` and `FromStr` agree on. With a `fallback`, text
/// that only a later version would write is read too, so that it does not spoil a whole message.
macro_rules! serde_as_text {
    ($type:ty, $description:expr $(, fallback = $fallback:expr)?) => {
        schema_as_text!($type, $description);

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = String::deserialize(from)?;
                text.parse().map_err(serde::de::Error::custom)
                    $(.or_else(|_: D::Error| Ok($fallback(text))))?
            }
        }
    };
}

mod ids;
mod level;
mod name;
mod picture;
mod player;
mod puzzle;
pub mod queue;
mod race;
mod rate;
pub mod rating;
pub mod room;
pub mod wire;

pub use ids::{ChallengeId, IdError, PhotoId, PlayerId, RaceId, RoomCode, TournamentCode};
pub use level::Level;
pub use name::{Name, NameError};
pub use picture::Picture;
pub use player::{Kind, Player};
#[doc(hidden)]
pub use puzzle::text as board_text;
pub use puzzle::{
    Board, BoardError, IllegalMove, Move, Moves, MovesError, Shuffle, Size, SizeError,
};

pub use race::earliest_for_move;
#[doc(hidden)]
pub use race::{DealSource, finishing_order, same_moves_are_suspect};
pub use rate::{Meter, Rate};

/// Whole milliseconds: a duration, or a moment on the caller's clock, which never goes back.
pub type Millis = u64;

/// Shortens a stranger's text for an error message, with anything unprintable escaped.
fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 24;
    let mut shown: String = text.chars().take(MAX_CHARS).flat_map(char::escape_debug).collect();
    if text.chars().nth(MAX_CHARS).is_some() {
        shown.push('…');
    }
    shown
}
