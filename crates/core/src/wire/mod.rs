//! The messages of the socket protocol. `docs/protocol.md` describes them for other languages.
//!
//! ```
//! use tilerace_core::wire::{ClientMessage, Request};
//!
//! let request = Request::parse(r#"{"type":"leave","ref":7}"#);
//! assert_eq!(request.message, Ok(ClientMessage::Leave));
//! assert_eq!(request.reference, Some(7.into()));
//! ```

mod client;
mod refusal;
mod request;
mod server;
mod tournament;
mod view;

pub use client::{
    AddBot, Attempt, ClientMessage, Create, Decline, EndRace, Enter, Follow, Hello, HostOnly,
    Invite, Join, Lock, MoveBatch, Ping, Queue, RaceGhost, React, Ready, Remove, Rename, Resign,
    SettingsPatch, Solo, StandBy, Watch, Withdraw,
};
pub use refusal::{ErrorCode, Refusal};
pub use request::Request;
pub use server::{
    Dismissal, Finished, HoldReason, Moved, Outcome, OwnSeat, PersonalBest, RaceResult, Reaction,
    ServerMessage, Standing, Welcome,
};
pub use tournament::{
    EntrantStatus, Field, Format, Leader, MatchOf, OwnEntry, TournamentNews, TournamentPhase,
};
pub use view::{Phase, PodiumPlace, RoomView, SeatView};

/// The version that `hello` names.
pub const PROTOCOL: u64 = 1;
/// The size limit of a client's message.
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// The most moves that one `move` may carry.
pub const MAX_MOVES_PER_MESSAGE: usize = 1000;
