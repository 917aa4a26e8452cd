//! The requests that are for the sender's room. They run on the server that runs that room.

use tilerace_core::client_bug;
use tilerace_core::room::{Command, HostCommand};
use tilerace_core::wire::{ClientMessage, Refusal};

use super::Lobby;
use crate::limits::Address;
use crate::rooms::Seat;

pub(super) fn act(
    Lobby { rooms, bots, .. }: &Lobby,
    seat: Option<&Seat>,
    from: Option<Address>,
    message: ClientMessage,
) -> Result<(), Refusal> {
    let host = Command::Host;
    let command = match message {
        ClientMessage::Ready(request) => {
            return seat.map_or(Ok(()), |own| rooms.ready(own, &request));
        }
        ClientMessage::React(react) => return seat.map_or(Ok(()), |own| own.react(react.reaction)),
        ClientMessage::AddBot(request) => return bots.add(seat, from, &request),
        ClientMessage::Resign(request) => Command::Resign { round: request.round },
        ClientMessage::Configure(patch) => host(HostCommand::Configure(patch)),
        ClientMessage::Start => rooms.check_open().map(|()| host(HostCommand::Start))?,
        ClientMessage::Lock(lock) => host(HostCommand::Lock(lock.locked.unwrap_or(true))),
        ClientMessage::Remove(remove) => host(HostCommand::Remove(remove.player)),
        ClientMessage::ResetScore => host(HostCommand::ResetScore),
        ClientMessage::EndRace(request) => host(HostCommand::EndRace { round: request.round }),
        ClientMessage::HostOnly(request) => host(HostCommand::HostOnly(request.on.unwrap_or(true))),
        _ => return Err(client_bug!(BadMessage, "The server does not take that message.")),
    };
    match seat {
        Some(seat) => seat.command(command),
        None => command.without_seat(),
    }
}
