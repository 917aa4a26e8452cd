//! The real rooms, each with the sockets that hear it.

use std::collections::{BTreeMap, HashMap};

use tilerace_core::room::{Event, Room, Unseating};
use tilerace_core::wire::{Dismissal, RoomView, ServerMessage};
use tilerace_core::{Millis, PlayerId, RoomCode};

use crate::audit::Audit;
use crate::network::{Delivery, Happening, Input, Network, SocketId};
use crate::store::Store;

/// All that outlives a server.
pub(crate) struct Outside {
    pub(crate) net: Network,
    pub(crate) store: Store,
    pub(crate) audit: Audit,
}

#[derive(Default)]
pub(crate) struct Rooms {
    pub(crate) open: HashMap<RoomCode, Live>,
    /// What the lobby has yet to hear.
    pub(crate) unseated: Vec<(RoomCode, PlayerId, Unseating)>,
}

pub(crate) struct Live {
    pub(crate) room: Room,
    /// With the player and the seat that a socket speaks for. A spectator has neither.
    pub(crate) sockets: BTreeMap<SocketId, Option<(PlayerId, usize)>>,
    /// The last round that was dealt.
    round: u64,
    seated: Vec<PlayerId>,
    alarm: Option<Millis>,
    unseated: Vec<(PlayerId, Unseating)>,
}

impl Rooms {
    /// The room's first events wait for the first [`Rooms::with`].
    pub(crate) fn add(&mut self, room: Room) -> &mut Live {
        let (code, round) = (room.code(), room.view(None).round);
        let (sockets, seated, unseated) = Default::default();
        let live = Live { room, sockets, round, seated, alarm: None, unseated };
        self.open.entry(code).insert_entry(live).into_mut()
    }

    /// Brings a room up to the present, acts on it, and sends out what came of that.
    pub(crate) fn with<T>(
        &mut self,
        out: &mut Outside,
        code: RoomCode,
        act: impl FnOnce(&mut Live, &mut Outside) -> T,
    ) -> Option<T> {
        let live = self.open.get_mut(&code)?;
        live.room.advance(out.net.now);
        live.send_events(out);
        let outcome = (!live.room.is_closed()).then(|| act(live, out));
        live.send_events(out);

        let seated: Vec<_> = live.room.seated().map(|player| player.id).collect();
        if seated != live.seated {
            out.audit.reseated(code, &live.seated, &seated);
            for gone in live.seated.iter().filter(|player| !seated.contains(player)) {
                assert!(live.unseated.iter().any(|told| told.0 == *gone), "{gone} went untold");
            }
            live.seated = seated;
        }
        self.unseated.extend(live.unseated.drain(..).map(|(player, why)| (code, player, why)));
        live.set_alarm(&mut out.net);
        if live.room.is_closed() {
            live.tell(&mut out.net, None, &ServerMessage::dismissed(Dismissal::Closed));
            self.open.remove(&code);
        }
        outcome
    }
}

impl Live {
    pub(crate) fn player_of(&self, socket: SocketId) -> Option<PlayerId> {
        self.sockets.get(&socket)?.map(|(player, _)| player)
    }

    pub(crate) fn view_for(&self, socket: SocketId) -> Option<Box<RoomView>> {
        let you = self.sockets.get(&socket)?.map(|(_, seat)| seat);
        Some(Box::new(self.room.view(you)))
    }

    pub(crate) fn unplug(&mut self, player: PlayerId) -> Option<SocketId> {
        let socket = self.sockets.keys().copied().find(|&s| self.player_of(s) == Some(player))?;
        self.sockets.remove(&socket);
        Some(socket)
    }

    pub(crate) fn count_spectators(&mut self, now: Millis) {
        self.room.set_spectators(now, self.sockets.values().filter(|seat| seat.is_none()).count());
    }

    /// Alarms ring a little late, as a busy server's do.
    fn set_alarm(&mut self, net: &mut Network) {
        self.alarm.take_if(|alarm| *alarm <= net.now);
        let Some(due) = self.room.deadline() else { return };
        assert!(due > net.now, "a deadline has passed unheeded: {:?}", self.room);
        if self.alarm.is_none_or(|alarm| due < alarm) {
            self.alarm = Some(due);
            let time = due + net.pick(&[0, 0, 1, 40, 400]);
            net.at(time, Happening::AtServer(Input::RoomAlarm(self.room.code())));
        }
    }

    pub(crate) fn send_events(&mut self, out: &mut Outside) {
        let (code, mut compare_views) = (self.room.code(), false);
        while let Some(event) = self.room.next_event() {
            compare_views |= !matches!(event, Event::Moved(_)) || out.net.one_in(10);
            match event {
                Event::Announce(message) => {
                    self.report(out, &message);
                    self.tell(&mut out.net, None, &message);
                }
                Event::Moved(moved) => {
                    self.tell(&mut out.net, Some(moved.seat), &ServerMessage::Moved(moved))
                }
                Event::Changed(view) => self.tell(&mut out.net, None, &ServerMessage::Room(view)),
                Event::Save(save) => out.store.save(&mut out.net, code, self.round, *save),
                Event::Closed => out.store.forget(&mut out.net, code),
                Event::Unseated(player, why) => {
                    if let (Some(socket), Unseating::Removed) = (self.unplug(player), why) {
                        let dismissed = ServerMessage::dismissed(Dismissal::Removed);
                        out.net.send_down(socket, Delivery::Message(dismissed));
                        out.audit.count("removed");
                    }
                    self.unseated.push((player, why));
                }
                _ => panic!("the simulation does not know {event:?}"),
            }
        }
        if compare_views && !self.room.is_closed() {
            for &socket in self.sockets.keys() {
                out.net.send_down(socket, Delivery::Truth(self.view_for(socket).unwrap()));
            }
        }
    }

    fn report(&mut self, out: &mut Outside, message: &ServerMessage) {
        let code = self.room.code();
        match message {
            ServerMessage::Deal { round, board, .. } => {
                self.round = *round;
                let to = self.sockets.values().flatten().map(|&(player, _)| player).collect();
                out.audit.dealt((code, *round), board, to, out.store.has_failed(out.net.now, code));
            }
            ServerMessage::Finished(finish) => out.audit.finished(code, finish),
            ServerMessage::Result(result) => out.audit.ended(code, result),
            _ => {}
        }
    }

    fn tell(&self, net: &mut Network, mover: Option<usize>, message: &ServerMessage) {
        for (&socket, seat) in &self.sockets {
            let you = seat.map(|(_, seat)| seat);
            if mover.is_none() || you != mover {
                let mut message = message.clone();
                if let ServerMessage::Room(view) = &mut message {
                    view.you = you;
                }
                net.send_down(socket, Delivery::Message(message));
            }
        }
    }
}
