//! The requests that are for the sender's room. They run in the process that runs that room.

use tilerace_core::room::{Command, HostCommand};
use tilerace_core::wire::{ClientMessage, ErrorCode, Refusal};

use crate::app::App;
use crate::live::Link;

impl App {
    pub(crate) fn act(&self, link: &Link, message: ClientMessage) -> Result<(), Refusal> {
        let host = |command| link.command(Command::Host(command));
        match message {
            ClientMessage::Ready(request) => self.rooms.ready(link, &request),
            ClientMessage::Resign(request) => {
                link.command(Command::Resign { round: request.round })
            }
            ClientMessage::Configure(patch) => host(HostCommand::Configure(patch)),
            ClientMessage::Start => self.rooms.check_open().and_then(|()| host(HostCommand::Start)),
            ClientMessage::Lock(lock) => host(HostCommand::Lock(lock.locked.unwrap_or(true))),
            ClientMessage::Remove(remove) => host(HostCommand::Remove(remove.player)),
            ClientMessage::AddBot(request) => self.bots.add(link, &request),
            ClientMessage::ResetScore => host(HostCommand::ResetScore),
            ClientMessage::React(react) => link.react(react.reaction),
            _ => Err(ErrorCode::BadMessage.because("The server does not take that message.")),
        }
    }
}
