//! What the lobby asks of a room. The answer is worked out here, whichever server asks.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tilerace_core::room::{Command, Cue, Invitee, Room};
use tilerace_core::wire::{ErrorCode, Reaction, Refusal, RoomView};
use tilerace_core::{PhotoId, Picture, Player, PlayerId, RoomCode, Size};

use crate::cluster::NodeId;
use crate::directory::SessionId;
use crate::rooms::{RoomHandle, no_such_room};

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Question {
    /// Fails unless the room can be watched.
    IsOpen,
    /// Gives a `RoomView`.
    View,
    /// Gives a [`Seating`], or null for a player with no seat.
    Seat(PlayerId),
    Reserve(PlayerId),
    CancelReservation(PlayerId),
    Release {
        player: PlayerId,
        by: SessionId,
    },
    Leave(PlayerId),
    Update(Player),
    /// Gives the position of the next spectator batch.
    Spectators {
        count: usize,
        wants_view: bool,
    },
    ReactAsSpectator(Reaction),
    CheckPhoto(PlayerId),
    /// Gives the room's `Picture`, which its view may hide.
    Picture,
    /// From a tournament. Gives a `RoomView`.
    Cue(Cue, Vec<Invitee>),
    // These two are from an admin.
    Close,
    RemovePhoto(PhotoId),
}

/// How things stand with a player's seat.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub(crate) room: RoomCode,
    /// None while the player is lost.
    pub(super) holder: Option<SessionId>,
    pub(crate) is_racing: bool,
    pub(crate) is_under_way: bool,
    /// The size, in a quick match that has not been dealt yet.
    pub(super) fresh_match: Option<Size>,
}

impl Question {
    pub(super) fn answer(self, room: &RoomHandle, asker: NodeId) -> Result<Value, Refusal> {
        match self {
            Self::IsOpen | Self::View | Self::Picture if room.read(|room| room.is_closed()) => {
                Err(no_such_room())
            }
            Self::IsOpen => room.read(Room::check_unsealed),
            Self::View => return Ok(json!(room.read(|room| room.view(None)))),
            Self::Picture => return Ok(json!(room.read(|room| room.settings().picture))),
            Self::Cue(given, invitees) => return Ok(json!(cue(room, given, &invitees)?)),
            Self::Seat(player) => return Ok(json!(Seating::of(room, player))),
            Self::Reserve(player) => room.change(|room, now| room.reserve_seat(now, player)),
            Self::CancelReservation(player) => {
                room.change(|room, now| room.cancel_reservation(now, player));
                Ok(())
            }
            Self::Release { player, by } => room.release(player, by),
            Self::Leave(player) => room.command_for(player, Command::Leave),
            Self::Update(player) => room.command_for(player.id, Command::Update(player)),
            Self::Spectators { count, wants_view } => {
                return Ok(json!(room.count_spectators(asker, count, wants_view)));
            }
            Self::ReactAsSpectator(reaction) => {
                room.change(|room, now| room.react(now, None, reaction))
            }
            Self::CheckPhoto(player) => room.read(|room| room.check_photo_from(player)),
            Self::Close => {
                room.change(Room::shut);
                Ok(())
            }
            Self::RemovePhoto(photo) => {
                room.change(|room, now| {
                    if room.settings().picture == Picture::Photo(photo) {
                        room.remove_photo(now);
                    }
                });
                Ok(())
            }
        }
        .map(|()| Value::Null)
    }
}

pub(super) fn cue(room: &RoomHandle, cue: Cue, invitees: &[Invitee]) -> Result<RoomView, Refusal> {
    room.change(|room, now| {
        room.follow_cue(now, cue, invitees);
        if room.is_closed() { Err(no_such_room()) } else { Ok(room.view(None)) }
    })
}

impl Seating {
    pub(super) fn of(room: &RoomHandle, player: PlayerId) -> Option<Self> {
        room.read_with_holder(player, |room, holder| {
            room.seat_of(player).map(|_| Self {
                room: room.code(),
                holder,
                is_racing: room.is_racing(player),
                is_under_way: room.is_under_way(),
                fresh_match: Some(room.settings().size).filter(|&size| room.is_fresh_match(size)),
            })
        })
    }
}

/// A room that has closed has nothing to say, and nothing left to do.
pub(super) fn unless_closed<T: Default>(refusal: Refusal) -> Result<T, Refusal> {
    if refusal.code == ErrorCode::NoSuchRoom { Ok(T::default()) } else { Err(refusal) }
}
