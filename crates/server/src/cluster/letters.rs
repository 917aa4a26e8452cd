//! What nodes say to each other. During an upgrade two versions meet, so give each new field a
//! default. A node skips a letter that it cannot read.

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
use tilerace_core::wire::{MoveBatch, Reaction, Refusal};
use tilerace_core::{Millis, Name, PhotoId, Player, PlayerId, RoomCode, Size};

use crate::live::Seating;
use crate::outbox::Parcel;
use crate::players::Introduction;
use crate::store::TokenHash;

/// Random, and new with each term, so a restarted node is never taken for its former self.
pub(super) type NodeId = u64;

/// Random, and the same for a socket's whole life.
pub(super) type GuestId = u64;

/// One stay of a guest's in a queue and a seat. A letter about an earlier stay changes nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Visit(pub(super) GuestId, pub(super) u32);

#[derive(Serialize, Deserialize)]
pub(super) enum Letter {
    Ask(u64, Question),
    /// None stands for "ask again": the room has another owner.
    Answer(u64, Option<Result<Value, Refusal>>),

    // From a guest to its stand-in.
    Move {
        visit: Visit,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: Option<Number>,
    },
    Resync(Visit),
    /// The guest is no longer there.
    End(Visit),

    // To a guest.
    /// Comes before the room's first parcel.
    Seated(Visit, RoomCode),
    Parcel(Visit, Parcel),
    Displaced(Visit, Displacement),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Displacement {
    Unseated,
    /// By another socket of the same player.
    Replaced,
    Requeue(Size),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Question {
    /// Its answer comes after every letter that was sent before it.
    Ping,
    /// A client's message for its room, as JSON.
    Act(Visit, String),
    Room(RoomCode, RoomQuestion),
    Ranking,
    ListedViews(Vec<RoomCode>),
    Introduce(TokenHash),
    PlayerChanged(PlayerId),
    NameReserved {
        name: Name,
        stand_in: Name,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum RoomQuestion {
    View,
    Seat(PlayerId),
    CanSeat(PlayerId),
    Join(Visit, Introduction),
    /// Frees a seat for its player to go elsewhere, unless they are in mid-race.
    Release {
        player: PlayerId,
        by: GuestId,
    },
    Leave(PlayerId),
    Update(Player),
    Heads {
        count: usize,
        wants_view: bool,
    },
    React(Reaction),
    CheckPhoto(PlayerId),
    ShowPhoto(PlayerId, PhotoId),
}

/// The answer to [`RoomQuestion::Seat`], for a player who has one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Seat {
    pub(super) seating: Seating,
    /// None while the player is lost.
    pub(super) holder: Option<GuestId>,
}

pub(super) fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what nodes send is plain JSON")
}
