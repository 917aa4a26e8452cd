//! What the lobbies of two nodes say to each other.

use serde::{Deserialize, Serialize};
use serde_json::Number;
use tilerace_core::wire::MoveBatch;
use tilerace_core::{Millis, PhotoId, PlayerId, RoomCode};

use super::questions::Question;
use crate::cluster::Topic;
use crate::directory::Attachment;
use crate::limits::Address;
use crate::outbox::{Frame, Outgoing};
use crate::players::Introduction;
use crate::rooms::Displacement;

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    // Questions to a room's owner.
    Room(RoomCode, Question),
    Join {
        room: RoomCode,
        attachment: Attachment,
        who: Introduction,
        from: Option<Address>,
    },
    ShowPhoto {
        room: RoomCode,
        host: PlayerId,
        photo: PhotoId,
    },

    // From a session to its proxy.
    Move {
        attachment: Attachment,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: Option<Number>,
    },
    /// A question with a client's message, as JSON. Gives whether the proxy is still there.
    Act(Attachment, String),
    Resync(Attachment),
    /// The session is no longer there.
    End(Attachment),

    // From a proxy to its session.
    /// Comes before the room's first frame.
    Seated(Attachment, RoomCode),
    Outgoing(Attachment, Outgoing),
    Displaced(Attachment, Displacement),

    // To any node.
    TellPlayer(PlayerId, Frame),
    /// Gives those of the players who have a session on the node.
    Online(Vec<PlayerId>),
    /// Gives a `HeadCount`.
    HeadCount,
    /// Gives the latest of the node's sessions that stand by.
    Standbys,
    /// Gives the node's best listed rooms.
    Ranking,
    ListedViews(Vec<RoomCode>),
}

impl Topic for Message {
    const NAME: &str = "lobby";
}
