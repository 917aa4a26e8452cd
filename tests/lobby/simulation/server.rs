//! One life of the server: the real lobby, with a task in the place of each socket's.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::room::{Event, Room, Unseating};
use tilerace_core::wire::{ClientMessage, ErrorCode, Refusal, RoomView, ServerMessage, Welcome};
use tilerace_core::{Millis, Player, PlayerId};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::sleep;

use super::super::{config, new_lobby};
use super::attempt::QUEUE_SIZES;
use super::directory::Slow;
use super::network::{Delivery, SocketId};
use super::world::{Outside, Shared};
use crate::cluster::Handlers;
use crate::directory::{Directory, Entry, InMemory};
use crate::limits::Budget;
use crate::lobby::session::Location;
use crate::lobby::{Lobby, Session};
use crate::outbox::{Next, Outbox};
use crate::players::Identity;

/// After this long with no event, a room's spectators have had all of them, even from a late alarm.
const QUIET_MS: Millis = 600;

pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) rating: f64,
}

pub(crate) struct Server {
    pub(crate) lobby: Arc<Lobby>,
    out: Shared,
    directory: Arc<InMemory>,
    identities: HashMap<PlayerId, Arc<Identity>>,
    sockets: HashMap<SocketId, UnboundedSender<ClientMessage>>,
}

struct Socket {
    id: SocketId,
    session: Arc<Session>,
    out: Shared,
}

impl Server {
    /// Starts with whatever rooms the store has.
    pub(crate) async fn start(out: &Shared, accounts: &[Account]) -> Self {
        let config = config(&[]);
        let rng = {
            let Outside { net, store, audit } = &mut *out.now();
            let restore = |state: &String| {
                Room::restore(net.now, state, config.races.timing(), net.fork_rng())
                    .unwrap()
                    .view(None)
            };
            audit.restored(store.rooms.values().map(restore).collect());
            net.fork_rng()
        };
        let (lobby, directory, tapped) =
            (new_lobby(&config, Arc::new(out.clone()), rng), InMemory::new(), out.clone());
        lobby
            .rooms
            .services
            .tap
            .get_or_init(|| Box::new(move |room, event| follow(&mut tapped.now(), room, event)));
        lobby.begin(
            Arc::new(Slow { real: directory.clone(), out: out.clone() }),
            &mut Handlers::default(),
        );
        // The tabs find the server only when it has started, so their time stands still until then.
        let began = crate::clock::now();
        lobby.start().await;
        out.now().net.put_off_by(crate::clock::now() - began);
        let seats = lobby.rooms.all().iter().map(|room| (room.code(), room.read(seated))).collect();
        out.now().audit.follow_seats(seats);

        let identities = accounts.iter().map(|Account { player, rating }| {
            let identity = Identity::without_account(player.clone());
            QUEUE_SIZES.iter().for_each(|size| identity.set_rating(size.parse().unwrap(), *rating));
            (player.id, Arc::new(identity))
        });
        Self {
            lobby,
            out: out.clone(),
            directory,
            identities: identities.collect(),
            sockets: HashMap::new(),
        }
    }

    /// No message means that the socket has closed.
    pub(crate) fn take(&mut self, id: SocketId, message: Option<ClientMessage>) {
        let Some(message) = message else { return drop(self.sockets.remove(&id)) };
        if let ClientMessage::Hello(hello) = &message {
            let identity = self.identities[&hello.token.as_ref().unwrap().parse().unwrap()].clone();
            let session =
                Session::open(&self.lobby, identity, [0; 32], Arc::new(Outbox::new()), None);
            let (sender, messages) = unbounded_channel();
            tokio::spawn(Socket { id, session, out: self.out.clone() }.run(messages));
            self.sockets.insert(id, sender);
        }
        self.sockets[&id].send(message).unwrap();
    }

    pub(crate) async fn assert_empty(&self) {
        assert_eq!([self.lobby.rooms.count(), self.lobby.sessions.all().len()], [0; 2]);
        for &player in self.identities.keys() {
            let entry = self.directory.try_lock(player, 0).await.unwrap();
            assert!(matches!(entry, Some(Entry::Nowhere)), "{player} is still locked or somewhere");
        }
    }
}

fn seated(room: &Room) -> Vec<PlayerId> {
    room.seated().map(|player| player.id).collect()
}

/// Shows the audit what a room does.
fn follow(Outside { net, store, audit }: &mut Outside, room: &Room, event: &Event) {
    let code = room.code();
    audit.saw_event(net.now, code, seated(room));
    match event {
        Event::Announce(ServerMessage::Deal { round, board, .. }) => {
            let seats = room.view(None).seats;
            let to = seats.iter().filter(|seat| seat.connected).map(|seat| seat.player.id);
            audit.dealt((code, *round), board, to.collect(), store.has_failed(net.now, code));
        }
        Event::Announce(ServerMessage::Finished(finish)) => audit.finished(code, finish),
        Event::Announce(ServerMessage::Result(result)) => audit.ended(code, result),
        Event::Save(save) => {
            store.note_wait(net.now, code, save.ticket);
            save.race.iter().for_each(|race| audit.saving(code, race.id));
        }
        Event::Unseated(_, Unseating::Removed) => audit.count("removed"),
        Event::Unseated(_, Unseating::Requeue(_)) => audit.count("requeued"),
        _ => {}
    }
}

impl Socket {
    async fn run(self, mut messages: UnboundedReceiver<ClientMessage>) {
        let Session { outbox, .. } = &*self.session;
        loop {
            let is_watching = matches!(self.session.at(), Location::Watching(_));
            tokio::select! {
                biased;
                message = messages.recv() => {
                    let Some(message) = message else { break };
                    if let Err(refusal) = self.handle(message).await {
                        outbox.refuse_request(refusal, None, || _ = self.session.resync());
                    }
                }
                () = outbox.filled() => {}
                () = sleep(Duration::from_millis(QUIET_MS)), if is_watching => {}
            }
            let wants_truth = is_watching || self.out.now().net.one_in(3);
            let truth = wants_truth.then(|| self.truth()).flatten();
            self.write(truth.map(|view| Delivery::Truth(Box::new(view))));
        }
        self.session.close();
    }

    async fn handle(&self, message: ClientMessage) -> Result<(), Refusal> {
        let (session, Session { lobby, identity, outbox, .. }) = (&self.session, &*self.session);
        match message {
            ClientMessage::Hello(hello) => {
                let (token, room) = (hello.token.unwrap(), lobby.room_of(identity.id).await);
                outbox.answer(&ServerMessage::Welcome(Welcome::new(
                    identity.player(),
                    token,
                    room,
                    false,
                )));
            }
            ClientMessage::Move(batch) => {
                let round_trip_ms = self.out.now().net.round_trip_ms(self.id);
                session.play(batch, round_trip_ms, &None, &mut Budget::default())?;
            }
            ClientMessage::Queue(request) => session.queue(&request).await?,
            ClientMessage::Create(request) => _ = session.create(&request, |_| ()).await?,
            ClientMessage::Join(request) => session.join(&request).await?,
            ClientMessage::Watch(request) => session.watch(&request).await?,
            ClientMessage::Leave => session.leave().await,
            ClientMessage::Rename(rename) => {
                identity.rename(rename.name.parse()?);
                lobby.update(identity.player()).await?;
            }
            ClientMessage::Ping(_) => self.write(Some(Delivery::Pong(self.moves_taken()))),
            other => session.act(other).await?,
        }
        Ok(())
    }

    /// The room as the tab must show it, once it has read all that is in the outbox.
    fn truth(&self) -> Option<RoomView> {
        match self.session.at() {
            Location::LocalSeat(seat) => {
                let view = seat.room.read(|room| room.view(room.seat_of(self.session.identity.id)));
                (view.you.is_some() && !seat.room.holds_moves()).then_some(view)
            }
            Location::Watching(fan_out) if fan_out.has(self.session.outbox.id) => {
                let view = self.session.lobby.rooms.get(fan_out.room)?.read(|room| room.view(None));
                let Outside { net, audit, .. } = &mut *self.out.now();
                (audit.last_event(fan_out.room) + QUIET_MS <= net.now).then_some(view)
            }
            _ => None,
        }
    }

    fn moves_taken(&self) -> Option<usize> {
        let (Location::LocalSeat(seat), player) = (self.session.at(), self.session.identity.id)
        else {
            return None;
        };
        seat.room.read(|room| {
            let number = room.seat_of(player).filter(|_| room.is_racing(player))?;
            Some(room.view(None).seats.iter().find(|own| own.seat == number)?.move_count)
        })
    }

    /// Sends what is in the outbox, and then `last`.
    fn write(&self, last: Option<Delivery>) {
        let Outside { net, audit, .. } = &mut *self.out.now();
        while let Some(next) = self.session.outbox.take() {
            let Next::Write(frame) = next else {
                panic!("no simulated socket overflows or is closed")
            };
            let message = serde_json::from_str(&frame.0).unwrap();
            match &message {
                ServerMessage::Error { refusal, .. } if refusal.code == ErrorCode::Replaced => {
                    audit.count("replaced")
                }
                ServerMessage::Error { refusal, .. } if refusal.code == ErrorCode::RoomFull => {
                    audit.count("room_full")
                }
                _ => {}
            }
            net.send_down(self.id, Delivery::Message(message));
        }
        last.into_iter().for_each(|delivery| net.send_down(self.id, delivery));
    }
}
