//! Stands in for the server's sockets and lobby. It knows where a player is only from what the
//! real rooms and queues tell it.

use std::collections::HashMap;

use tilerace_core::queue::Queues;
use tilerace_core::room::{Command, HostCommand, Room, Timing, Unseating};
use tilerace_core::wire::{ClientMessage, ErrorCode, Refusal, ServerMessage, Welcome};
use tilerace_core::{Kind, Player, PlayerId, RoomCode, Size};

use crate::network::{Delivery, Happening, Input, SocketId};
use crate::rooms::{Live, Outside, Rooms};

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) rating: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Queue(Size),
    Seat(RoomCode),
}

pub(crate) struct Lobby {
    accounts: HashMap<PlayerId, Account>,
    rooms: Rooms,
    queues: Queues,
    /// Each socket's player, and the room that it entered last.
    sockets: HashMap<SocketId, (PlayerId, Option<RoomCode>)>,
    /// Each player's one place, and the socket that holds it.
    claims: HashMap<PlayerId, (Place, Option<SocketId>)>,
}

fn tell(out: &mut Outside, socket: SocketId, message: ServerMessage) {
    out.net.send_down(socket, Delivery::Message(message));
}

fn refuse(out: &mut Outside, socket: SocketId, refusal: Refusal) {
    tell(out, socket, ServerMessage::error(refusal, None));
}

fn no_such_room() -> Refusal {
    ErrorCode::NoSuchRoom.because("No room has that code.")
}

impl Lobby {
    /// Starts with whatever rooms the store has.
    pub(crate) fn start(out: &mut Outside, accounts: &[Account]) -> Self {
        let accounts = accounts.iter().map(|one| (one.player.id, one.clone())).collect();
        let (rooms, queues, sockets, claims) = Default::default();
        let mut lobby = Self { accounts, rooms, queues, sockets, claims };
        let restore = |state: &String| {
            Room::restore(out.net.now, state, Timing::default(), out.net.fork_rng()).unwrap()
        };
        let mut rooms: Vec<_> = out.store.rooms.values().map(restore).collect();
        out.audit.restored(&rooms.iter().map(|room| (room.code(), room.view(None))).collect());
        // A crash between two writes can leave a player in two rooms. The race comes first.
        rooms.sort_by_key(|room| !room.is_asleep());
        for mut room in rooms {
            out.audit.resumed(&room.view(None));
            let (code, here) = (room.code(), Place::Seat(room.code()));
            for player in room.seated().map(|player| player.id).collect::<Vec<_>>() {
                if lobby.claims.entry(player).or_insert((here, None)).0 != here {
                    room.handle(out.net.now, player, Command::Leave).unwrap();
                }
            }
            lobby.rooms.add(room);
            lobby.rooms.with(out, code, |_, _| ());
        }
        lobby.hear_rooms(out);
        lobby
    }

    pub(crate) fn assert_empty(&self) {
        let left = [self.rooms.open.len(), self.claims.len(), self.queues.waiting()];
        assert_eq!(left, [0; 3], "rooms, places and queued players are left");
    }

    pub(crate) fn take(&mut self, out: &mut Outside, input: Input) {
        match input {
            Input::Message(socket, message) => {
                self.receive(out, socket, message).unwrap_or_else(|no| refuse(out, socket, no))
            }
            Input::Closed(socket) => {
                self.go(out, socket, Command::Lost);
                self.sockets.remove(&socket);
            }
            Input::RoomAlarm(code) => _ = self.rooms.with(out, code, |_, _| ()),
            Input::QueueAlarm => self.pair_up(out),
            Input::Commit(code) => out.store.commit(&mut out.net, &mut out.audit, code),
            Input::Receipt(code, receipt) => {
                self.rooms.with(out, code, |live, out| live.room.saved(out.net.now, &receipt));
            }
        }
        self.hear_rooms(out);
    }

    fn receive(
        &mut self,
        out: &mut Outside,
        socket: SocketId,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let command = match message {
            ClientMessage::Move(batch) => {
                Command::Move { batch, round_trip_ms: out.net.round_trip_ms(socket) }
            }
            ClientMessage::Ready(r) => Command::Ready { ready: r.ready.is_none(), round: r.round },
            ClientMessage::Resign(resign) => Command::Resign { round: resign.round },
            ClientMessage::Configure(patch) => Command::Host(HostCommand::Configure(patch)),
            ClientMessage::Start => Command::Host(HostCommand::Start),
            ClientMessage::Lock(lock) => Command::Host(HostCommand::Lock(lock.locked.is_none())),
            ClientMessage::Remove(remove) => Command::Host(HostCommand::Remove(remove.player)),
            ClientMessage::ResetScore => Command::Host(HostCommand::ResetScore),
            other => return self.answer(out, socket, other),
        };
        let Some(code) = self.sockets[&socket].1 else { return command.without_seat() };
        let outcome = self.rooms.with(out, code, |live, out| match live.player_of(socket) {
            Some(player) => live.room.handle(out.net.now, player, command),
            None => command.without_seat(),
        });
        outcome.unwrap_or(Ok(()))
    }

    /// Takes a message that is not for the socket's room.
    fn answer(
        &mut self,
        out: &mut Outside,
        socket: SocketId,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        match message {
            ClientMessage::Hello(hello) => {
                let token = hello.token.unwrap();
                let player = self.accounts[&token.parse().unwrap()].player.clone();
                self.sockets.insert(socket, (player.id, None));
                let room = self.seat_room(player.id);
                tell(out, socket, ServerMessage::Welcome(Welcome::new(player, token, room, false)));
            }
            ClientMessage::Queue(queue) => self.queue(out, socket, queue.size.parse()?)?,
            ClientMessage::Create(create) => {
                let (now, rng) = (out.net.now, out.net.fork_rng());
                let room = Room::private(now, &create.settings, Timing::default(), rng)?;
                self.vacate(out, socket, None)?;
                let code = self.rooms.add(room).room.code();
                self.join(out, socket, code)?;
            }
            ClientMessage::Join(join) => self.join(out, socket, join.room.parse().unwrap())?,
            ClientMessage::Watch(watch) => self.watch(out, socket, watch.room.parse().unwrap())?,
            ClientMessage::Leave => {
                self.go(out, socket, Command::Leave);
                tell(out, socket, ServerMessage::Left);
            }
            ClientMessage::Rename(rename) => {
                let account = self.accounts.get_mut(&self.sockets[&socket].0).unwrap();
                account.player.name = rename.name.parse()?;
                let (id, update) = (account.player.id, Command::Update(account.player.clone()));
                if let Some(code) = self.seat_room(id) {
                    self.rooms
                        .with(out, code, |live, out| live.room.handle(out.net.now, id, update));
                }
            }
            ClientMessage::Ping(_) => {
                let taken = self.moves_taken(socket);
                out.net.send_down(socket, Delivery::Pong(taken));
            }
            _ => panic!("the simulation does not know {message:?}"),
        }
        Ok(())
    }

    fn moves_taken(&self, socket: SocketId) -> Option<usize> {
        let live = self.rooms.open.get(&self.sockets[&socket].1?)?;
        let player = live.player_of(socket).filter(|&player| live.room.is_racing(player))?;
        let seat = live.room.seat_of(player)?;
        Some(live.room.view(None).seats.iter().find(|own| own.seat == seat)?.move_count)
    }

    fn seat_room(&self, player: PlayerId) -> Option<RoomCode> {
        let (Place::Seat(code), _) = self.claims.get(&player)? else { return None };
        Some(*code)
    }

    fn holds_place(&self, socket: SocketId) -> bool {
        self.claims.get(&self.sockets[&socket].0).is_some_and(|claim| claim.1 == Some(socket))
    }

    fn queue(&mut self, out: &mut Outside, socket: SocketId, size: Size) -> Result<(), Refusal> {
        let live = self.sockets[&socket].1.and_then(|code| self.rooms.open.get(&code));
        if let Some(live) = live.filter(|live| live.room.is_fresh_match(size))
            && self.holds_place(socket)
        {
            tell(out, socket, ServerMessage::queued(size));
            tell(out, socket, ServerMessage::Room(live.view_for(socket).unwrap()));
            return Ok(());
        }
        self.vacate(out, socket, None)?;
        self.enqueue(out, socket, size);
        Ok(())
    }

    fn enqueue(&mut self, out: &mut Outside, socket: SocketId, size: Size) {
        self.claim(out, socket, Place::Queue(size));
        let Account { player, rating } = &self.accounts[&self.sockets[&socket].0];
        assert!(!out.audit.is_seated(player.id), "{} is queued and seated", player.id);
        self.queues.enter(out.net.now, player, size, *rating);
        tell(out, socket, ServerMessage::queued(size));
        self.pair_up(out);
    }

    fn pair_up(&mut self, out: &mut Outside) {
        while let Some(pair) = self.queues.next_pair(out.net.now) {
            let players = pair.players.map(|id| self.accounts[&id].player.clone());
            assert_eq!(players[0].kind == Kind::Bot, players[1].kind == Kind::Bot);
            let sockets = pair.players.map(|id| match self.claims.get(&id) {
                Some(&(Place::Queue(size), Some(socket))) if size == pair.size => socket,
                _ => panic!("{id} was paired without standing in that queue"),
            });
            let (now, rng) = (out.net.now, out.net.fork_rng());
            let room = Room::quick(now, pair.size, players, None, Timing::default(), rng);
            let live = self.rooms.add(room);
            for (socket, id) in sockets.into_iter().zip(pair.players) {
                live.sockets.insert(socket, Some((id, live.room.seat_of(id).unwrap())));
            }
            let code = live.room.code();
            sockets.into_iter().for_each(|socket| self.claim(out, socket, Place::Seat(code)));
            self.rooms.with(out, code, |_, _| ());
        }
        if let Some(due) = self.queues.deadline(out.net.now) {
            out.net.at(due, Happening::AtServer(Input::QueueAlarm));
        }
    }

    fn join(&mut self, out: &mut Outside, socket: SocketId, code: RoomCode) -> Result<(), Refusal> {
        let player = self.accounts[&self.sockets[&socket].0].player.clone();
        let id = player.id;
        self.rooms.with(out, code, |live, _| live.room.seat_for(id)).ok_or_else(no_such_room)??;
        self.vacate(out, socket, Some(code))?;
        self.rooms.with(out, code, |live, out| {
            live.unplug(id);
            live.sockets.remove(&socket);
            let seat = live.room.join(out.net.now, player).expect("the seat that was offered");
            live.count_spectators(out.net.now);
            live.send_events(out);
            live.sockets.insert(socket, Some((id, seat)));
            tell(out, socket, ServerMessage::Room(Box::new(live.room.view_on_joining(seat))));
        });
        self.claim(out, socket, Place::Seat(code));
        Ok(())
    }

    fn watch(
        &mut self,
        out: &mut Outside,
        socket: SocketId,
        code: RoomCode,
    ) -> Result<(), Refusal> {
        self.rooms.with(out, code, |_, _| ()).ok_or_else(no_such_room)?;
        if self.holds_place(socket) {
            self.vacate(out, socket, None)?;
        }
        self.go(out, socket, Command::Leave);
        self.sockets.entry(socket).and_modify(|(_, room)| *room = Some(code));
        let entered = self.rooms.with(out, code, |live, out| {
            live.sockets.insert(socket, None);
            tell(out, socket, ServerMessage::Room(Box::new(live.room.view(None))));
            live.count_spectators(out.net.now);
        });
        entered.ok_or_else(no_such_room)
    }

    /// Takes a socket and its player out of every room but the one that they are entering.
    fn vacate(
        &mut self,
        out: &mut Outside,
        socket: SocketId,
        entering: Option<RoomCode>,
    ) -> Result<(), Refusal> {
        let (player, last_room) = self.sockets[&socket];
        if let Some(code) = self.seat_room(player).filter(|&code| Some(code) != entering) {
            let released = self.rooms.with(out, code, |live, out| {
                live.room.check_free_to_go(player)?;
                live.unplug(player);
                live.room.handle(out.net.now, player, Command::Leave)
            });
            released.transpose()?;
        }
        if let Some(code) = last_room.filter(|&code| Some(code) != entering) {
            self.exit(out, socket, code, Command::Leave);
        }
        Ok(())
    }

    fn claim(&mut self, out: &mut Outside, socket: SocketId, place: Place) {
        let player = self.sockets[&socket].0;
        let room = if let Place::Seat(code) = place { Some(code) } else { None };
        if room.is_some() {
            self.queues.leave(player);
        }
        self.sockets.insert(socket, (player, room));
        let previous = self.claims.insert(player, (place, Some(socket))).and_then(|claim| claim.1);
        if let Some(previous) = previous.filter(|&previous| previous != socket) {
            self.sockets.insert(previous, (player, None));
            refuse(out, previous, ErrorCode::Replaced.because("Another tab took over."));
            out.audit.count("replaced");
        }
    }

    /// A place in a queue ends with its socket, and a seat when its room says so.
    fn go(&mut self, out: &mut Outside, socket: SocketId, how: Command) {
        let Some(&(player, room)) = self.sockets.get(&socket) else { return };
        if self.holds_place(socket) {
            match self.claims[&player].0 {
                Place::Queue(_) => self.claims.remove(&player),
                seat => self.claims.insert(player, (seat, None)),
            };
            self.queues.leave(player);
        }
        room.into_iter().for_each(|code| self.exit(out, socket, code, how.clone()));
        self.sockets.insert(socket, (player, None));
    }

    fn exit(&mut self, out: &mut Outside, socket: SocketId, code: RoomCode, how: Command) {
        self.rooms.with(out, code, |live, out| match live.sockets.remove(&socket) {
            Some(Some((player, _))) => live.room.handle(out.net.now, player, how).unwrap(),
            Some(None) => live.count_spectators(out.net.now),
            None => {}
        });
    }

    fn hear_rooms(&mut self, out: &mut Outside) {
        while let Some((code, player, why)) = self.rooms.unseated.pop() {
            let is_back = |live: &Live| live.room.seat_of(player).is_some();
            if self.seat_room(player) != Some(code)
                || self.rooms.open.get(&code).is_some_and(is_back)
            {
                continue;
            }
            if let (Some((_, Some(socket))), Unseating::Requeue(size)) =
                (self.claims.remove(&player), why)
            {
                out.audit.count("requeued");
                self.enqueue(out, socket, size);
            }
        }
    }
}
