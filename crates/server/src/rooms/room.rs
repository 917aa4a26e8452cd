//! A running room. Commands go in through a handle, and encoded frames come out.

use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::room::{Command, Event, HostCommand, Receipt, Room, Save, Unseating, Verdict};
use tilerace_core::wire::{Dismissal, Phase, RaceResult, Refusal, ServerMessage};
use tilerace_core::{Millis, Picture, Player, PlayerId, RoomCode, Size};
use tokio::sync::Notify;

use super::persistence::Persisted;
use super::racers::Racers;
use super::spectators::Spectators;
use super::{Connection, Displacement, NewRoom, RoomServices, Seat};
use crate::cluster::{Lease, cut_off};
use crate::directory::SessionId;
use crate::outbox::Frame;
use crate::photos::HeldPhoto;
use crate::players::Identity;
use crate::stalls::StallWatch;
use crate::{clock, telemetry};

#[derive(Clone)]
pub(crate) struct RoomHandle(Arc<Shared>);

struct Shared {
    code: RoomCode,
    lease: Arc<Lease>,
    live: Mutex<Live>,
    /// Wakes the room's driver before its alarm.
    wake: Notify,
}

pub(super) struct Live {
    pub(super) room: Room,
    pub(super) racers: Racers,
    /// None until someone first watches.
    pub(super) spectators: Option<Box<Spectators>>,
    pub(super) persisted: Persisted,
    services: Arc<RoomServices>,
    process: StallWatch,
    /// Keeps those who are away from their seats in the player cache.
    away: Vec<Arc<Identity>>,
    /// For the store, once the room is done acting. None stands for its closing.
    saves: Vec<Option<Save>>,
    /// What the observer has yet to hear.
    pub(super) unseated: Vec<PlayerId>,
    pub(super) news: Vec<(PlayerId, ServerMessage)>,
    pub(super) is_superseded: bool,
    /// When the driver will next look without being woken.
    pub(super) alarm: Option<Millis>,
}

impl RoomHandle {
    pub(super) fn new(
        NewRoom { room, persisted }: NewRoom,
        services: Arc<RoomServices>,
        lease: Arc<Lease>,
        connections: Vec<Connection>,
    ) -> Self {
        let code = room.code();
        let live = Mutex::new(Live {
            room,
            racers: Racers::default(),
            spectators: None,
            persisted,
            process: StallWatch::new(services.pulse.clone(), clock::now()),
            services,
            away: vec![],
            saves: vec![],
            unseated: vec![],
            news: vec![],
            is_superseded: false,
            alarm: None,
        });
        let handle = Self(Arc::new(Shared { code, lease, live, wake: Notify::new() }));
        // Not by way of `with`, which would send the room's first events before anyone is connected.
        let mut live = handle.0.live.lock();
        connections.into_iter().for_each(|connection| _ = handle.connect(&mut live, connection));
        drop(live);
        handle
    }

    pub(crate) fn code(&self) -> RoomCode {
        self.0.code
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether its lease is over. From then on the room tells nobody anything, the store included.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.0.lease.is_over(clock::now())
    }

    /// Brings the room up to the present, acts on it, and sends out what came of that.
    pub(super) fn with<T>(&self, act: impl FnOnce(&mut Live, Millis) -> T) -> T {
        let mut live = self.0.live.lock();
        let now = clock::now();
        if self.0.lease.is_over(now) {
            (live.spectators, live.persisted.photo) = (None, None);
            live.racers.orphan_all();
            self.0.wake.notify_one();
            return act(&mut live, now);
        }
        live.advance(now);
        live.send_events(now);
        let outcome = act(&mut live, now);
        live.send_events(now);
        if live.racers.deadline().is_some_and(|due| due <= now) {
            live.racers.release_moves();
        }
        live.send_saves(self);
        // Most moves change no deadline, and so wake nothing.
        if let Some(due) = live.deadline().filter(|&due| live.alarm.is_none_or(|at| due < at)) {
            live.alarm = Some(due);
            self.0.wake.notify_one();
        }
        outcome
    }

    /// Whether moves wait for the room's tick, and so are in no outbox yet.
    #[cfg(test)]
    pub(crate) fn holds_moves(&self) -> bool {
        self.with(|live, _| live.racers.deadline().is_some())
    }

    pub(super) async fn woken(&self) {
        self.0.wake.notified().await;
    }

    /// Reads from the room as of now.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Room) -> T) -> T {
        self.with(|live, _| read(&live.room))
    }

    /// Changes the room in a way that concerns no connection.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Room, Millis) -> T) -> T {
        self.with(|live, now| change(&mut live.room, now))
    }

    /// Seats a player, or connects to the seat that is theirs already.
    pub(crate) fn seat(&self, player: Player, connection: Connection) -> Result<Seat, Refusal> {
        self.with(|live, now| {
            if self.0.lease.is_over(now) {
                return Err(cut_off());
            }
            let (id, attachment, outbox) =
                (player.id, connection.attachment, connection.outbox.clone());
            live.room.seat_for(id)?;
            live.racers.make_way(id, attachment.session);
            let was_under_way = live.room.is_under_way();
            let number = live.room.join(now, player)?;
            live.send_events(now);
            if self.connect(live, connection) {
                let view = live.room.view_on_joining(number);
                // A countdown that this very seat has started was announced before it could hear.
                let missed = (view.phase == Phase::Countdown && !was_under_way)
                    .then(|| ServerMessage::countdown(view.round, view.ends_in_ms.unwrap_or(0)));
                outbox.answer(&ServerMessage::Room(Box::new(view)));
                missed.iter().for_each(|countdown| outbox.answer(countdown));
            } else {
                live.handle(now, id, Command::Lost)?;
            }
            Ok(Seat { room: self.clone(), attachment })
        })
    }

    /// Returns whether the connection has taken up its player's seat.
    fn connect(&self, live: &mut Live, connection: Connection) -> bool {
        let seat = Seat { room: self.clone(), attachment: connection.attachment };
        let number = live.room.seat_of(connection.player);
        let wanted = number.filter(|_| connection.occupant.clone().seated(seat));
        wanted.map(|number| live.racers.add(connection, number)).is_some()
    }

    /// Marks a player lost unless some connection speaks for their seat.
    pub(crate) fn lose_if_unconnected(&self, player: PlayerId) {
        self.with(|live, now| {
            if live.racers.holder(player).is_none() {
                let _ = live.handle(now, player, Command::Lost);
            }
        });
    }

    /// As [`RoomHandle::read`], with the session that speaks for a player's seat.
    pub(crate) fn read_with_holder<T>(
        &self,
        player: PlayerId,
        read: impl FnOnce(&Room, Option<SessionId>) -> T,
    ) -> T {
        self.with(|live, _| read(&live.room, live.racers.holder(player)))
    }

    /// Frees a player's seat so that a session can take them elsewhere, unless they are in mid-race.
    pub(crate) fn release(&self, player: PlayerId, by: SessionId) -> Result<(), Refusal> {
        self.with(|live, now| {
            live.room.check_free_to_go(player)?;
            live.racers.make_way(player, by);
            live.handle(now, player, Command::Leave)?;
            live.send_events(now);
            // The caller knows already.
            live.unseated.retain(|&unseated| unseated != player);
            Ok(())
        })
    }

    /// Carries out a command for a player, whichever connection they have or lack.
    pub(crate) fn command_for(&self, player: PlayerId, command: Command) -> Result<(), Refusal> {
        self.with(|live, now| live.handle(now, player, command))
    }

    pub(crate) fn show_photo(&self, host: PlayerId, held: HeldPhoto) -> Result<(), Refusal> {
        self.with(|live, now| {
            live.handle(now, host, Command::Host(HostCommand::ShowPhoto(held.photo.id)))?;
            live.persisted.photo = Some(held);
            Ok(())
        })
    }

    /// Brings the last result up to date, if this is for its race.
    pub(crate) fn take_verdict(&self, verdict: Verdict) {
        let mut receipt = Receipt::new(0);
        receipt.verdict = Some(verdict);
        self.change(|room, now| room.saved(now, &receipt));
    }
}

impl Live {
    /// When the driver next has work.
    pub(super) fn deadline(&self) -> Option<Millis> {
        let has_to_tell = !self.unseated.is_empty() || !self.news.is_empty();
        if has_to_tell || self.is_superseded || self.room.is_closed() {
            return Some(0);
        }
        let tick = self.spectators.as_ref().and_then(|spectators| spectators.deadline());
        [self.room.deadline(), self.racers.deadline(), tick].into_iter().flatten().min()
    }

    fn advance(&mut self, now: Millis) {
        self.room.set_date_offset(clock::date_offset_ms());
        let watches = self.racers.routes().chain([&mut self.process]);
        let stalls = watches.filter_map(|watch| watch.take(now));
        if let Some(stall) = stalls.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
            self.room.stalled(stall);
        }
        self.room.advance(now);
    }

    pub(super) fn handle(
        &mut self,
        now: Millis,
        player: PlayerId,
        command: Command,
    ) -> Result<(), Refusal> {
        if matches!(command, Command::Leave | Command::Lost) {
            self.racers.displace(player, Displacement::Unseated);
        }
        if matches!(command, Command::Lost) && !self.away.iter().any(|away| away.id == player) {
            self.away.extend(self.services.players.by_id(player));
        }
        self.room.handle(now, player, command)
    }

    /// The lint fails the build for an event of `core`'s that has no arm of its own here.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    fn send_events(&mut self, now: Millis) {
        while let Some(event) = self.room.next_event() {
            #[cfg(test)]
            self.services.tap.get().inspect(|tap| tap(&self.room, &event));
            match event {
                Event::Moved(moved) => {
                    metrics::counter!(telemetry::MOVES).increment(moved.moves.len() as u64);
                    self.spectators.iter_mut().for_each(|all| all.tell_moves(&moved));
                    self.racers.tell_moves(moved, now, self.services.load.hold_ms());
                }
                Event::Announce(message) => {
                    if let ServerMessage::Result(result) = &message {
                        report_result(self.room.settings().size, result);
                    }
                    let frame = Frame::of(&message);
                    self.racers.tell(&frame);
                    self.spectators.iter_mut().for_each(|all| all.tell(|| frame.clone()));
                }
                Event::Changed(view) => {
                    self.persisted.photo.take_if(|held| {
                        self.room.settings().picture != Picture::Photo(held.photo.id)
                    });
                    self.spectators.iter_mut().for_each(|all| all.show(&view));
                    self.racers.show(view);
                }
                Event::Save(save) => self.saves.push(Some(*save)),
                Event::Closed => {
                    self.persisted.photo = None;
                    self.saves.push(None);
                }
                Event::Unseated(player, why) => self.unseat(player, why),
                _ => tracing::error!("a room has had an event that the server does not know"),
            }
        }
    }

    fn unseat(&mut self, player: PlayerId, why: Unseating) {
        match why {
            Unseating::Removed => self.racers.dismiss(player, Dismissal::Removed),
            Unseating::Closed => self.racers.dismiss(player, Dismissal::Closed),
            _ => {}
        }
        let why = match why {
            Unseating::Requeue(size) => Displacement::Requeue(size),
            _ => Displacement::Unseated,
        };
        self.racers.displace(player, why);
        self.away.retain(|away| away.id != player);
        self.unseated.push(player);
    }

    fn send_saves(&mut self, handle: &RoomHandle) {
        for save in std::mem::take(&mut self.saves) {
            match save {
                Some(save) => self.services.save(handle, save, &mut self.persisted),
                None => self.services.journal.forget_room(handle.code(), self.persisted.fence),
            }
        }
    }
}

fn report_result(size: Size, result: &RaceResult) {
    let RaceResult { race, rated, saved, standings, .. } = result;
    tracing::info!(%race, %size, racers = standings.len(), rated, saved, "race ended");
    metrics::counter!(telemetry::RACES).increment(1);
}
