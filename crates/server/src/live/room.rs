//! A room with its sockets. Commands go in through a handle, and encoded frames come out.

use std::sync::Arc;

use axum::extract::ws::close_code;
use parking_lot::Mutex;
use tilerace_core::room::{Command, Event, HostCommand, Receipt, Room, Save, Unseating, Verdict};
use tilerace_core::wire::{Dismissal, ErrorCode, Reaction, Refusal, RoomView, ServerMessage};
use tilerace_core::{Millis, Picture, PlayerId, RaceId, RoomCode};
use tokio::sync::Notify;

use super::Link;
use super::audience::Audience;
use super::broadcast::Broadcast;
use super::keeping::{Keeper, Kept, report_result};
use super::racers::Racers;
use crate::outbox::Frame;
use crate::photos::HeldPhoto;
use crate::stalls::StallWatch;
use crate::{clock, telemetry};

#[derive(Clone)]
pub(crate) struct RoomHandle(Arc<Shared>);

struct Shared {
    code: RoomCode,
    live: Mutex<Live>,
    /// Wakes the room's driver before its alarm.
    wake: Notify,
}

pub(super) struct Live {
    pub(super) room: Room,
    racers: Racers,
    pub(super) audience: Audience,
    /// In a cluster, this stands in for the audience.
    pub(super) broadcast: Option<Box<Broadcast>>,
    pub(super) kept: Kept,
    keeper: Arc<Keeper>,
    process: StallWatch,
    /// For the store, once the room is done acting. None stands for its closing.
    saves: Vec<Option<Save>>,
    /// What the steward has yet to hear.
    pub(super) unseated: Vec<(PlayerId, Unseating)>,
    pub(super) is_superseded: bool,
    pub(super) is_abandoned: bool,
    /// When the driver will next look without being woken.
    pub(super) alarm: Option<Millis>,
}

impl RoomHandle {
    /// Takes a new room, and the sockets of those who are seated in it already.
    pub(super) fn new(keeper: Arc<Keeper>, room: Room, seated: &[Arc<Link>], kept: Kept) -> Self {
        let mut racers = Racers::default();
        for link in seated {
            room.seat_of(link.identity.id).into_iter().for_each(|seat| racers.add(link, seat));
        }
        let code = room.code();
        let live = Live {
            room,
            racers,
            audience: Audience::default(),
            broadcast: None,
            kept,
            is_superseded: false,
            is_abandoned: false,
            process: StallWatch::new(keeper.pulse.clone(), clock::now()),
            keeper,
            saves: vec![],
            unseated: vec![],
            alarm: None,
        };
        Self(Arc::new(Shared { code, live: Mutex::new(live), wake: Notify::new() }))
    }

    pub(crate) fn code(&self) -> RoomCode {
        self.0.code
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Brings the room up to the present, acts on it, and sends out what came of that.
    pub(super) fn with<T>(&self, act: impl FnOnce(&mut Live, Millis) -> T) -> T {
        let mut live = self.0.live.lock();
        let now = clock::now();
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

    pub(super) async fn woken(&self) {
        self.0.wake.notified().await;
    }

    /// Seats a socket's player. `vacate` runs once the seat is certain, and may still object.
    pub(super) fn seat(
        &self,
        link: &Link,
        vacate: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.with(|live, now| {
            live.room.seat_for(link.identity.id)?;
            vacate()?;
            live.racers.remove(link.identity.id);
            live.stop_watching(now, link);
            let seat = live.room.join(now, link.identity.player())?;
            live.send_events(now);
            live.racers.add(link, seat);
            link.outbox.answer(&room_message(live.room.view_on_joining(seat)));
            Ok(())
        })
    }

    /// Adds a socket to the audience, out of its seat if it has one here. `vacate` is as above.
    pub(super) fn watch(
        &self,
        link: &Link,
        vacate: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.with(|live, now| {
            if live.room.is_closed() {
                return Err(ErrorCode::NoSuchRoom.because("That room has closed."));
            }
            vacate()?;
            if live.racers.seat_of(link).is_some() {
                live.release(now, link.identity.id)?;
            }
            live.audience.admit(&link.outbox);
            live.room.set_spectators(now, live.audience.count());
            link.outbox.answer(&room_message(live.room.view(None)));
            Ok(())
        })
    }

    pub(super) fn stop_watching(&self, link: &Link) {
        self.with(|live, now| live.stop_watching(now, link));
    }

    /// Frees a player's seat, unless they are in mid-race.
    pub(crate) fn release(&self, player: PlayerId) -> Result<(), Refusal> {
        self.with(|live, now| live.release(now, player))
    }

    /// Carries out a command if this socket is the one that speaks for its player's seat.
    pub(super) fn command(&self, link: &Link, command: Command) -> Result<(), Refusal> {
        self.with(|live, now| match live.racers.seat_of(link) {
            Some(_) => live.handle(now, link.identity.id, command),
            None => command.without_seat(),
        })
    }

    /// Carries out a command for a player, whichever socket they have or lack.
    pub(crate) fn command_for(&self, player: PlayerId, command: Command) -> Result<(), Refusal> {
        self.with(|live, now| live.handle(now, player, command))
    }

    /// As [`RoomHandle::command`], with the round's allowance of `move` messages.
    pub(super) fn play(
        &self,
        link: &Link,
        round: u64,
        command: Command,
    ) -> (Result<(), Refusal>, Option<(RaceId, u64)>) {
        self.with(|live, now| match live.racers.seat_of(link) {
            Some(_) => {
                (live.handle(now, link.identity.id, command), live.room.move_allowance(round))
            }
            None => (command.without_seat(), None),
        })
    }

    pub(super) fn react(&self, link: &Link, reaction: Reaction) -> Result<(), Refusal> {
        self.with(|live, now| match live.racers.seat_of(link).map(|_| link.identity.id) {
            None if !live.audience.has(link.outbox.id) => Ok(()),
            from => live.room.react(now, from, reaction),
        })
    }

    pub(crate) fn show_photo(&self, host: PlayerId, held: HeldPhoto) -> Result<(), Refusal> {
        self.with(|live, now| {
            live.handle(now, host, Command::Host(HostCommand::ShowPhoto(held.photo.id)))?;
            live.kept.photo = Some(held);
            Ok(())
        })
    }

    /// Brings the last result up to date, if this is for its race.
    pub(crate) fn take_verdict(&self, verdict: Verdict) {
        let mut receipt = Receipt::new(0);
        receipt.verdict = Some(verdict);
        self.with(|live, now| live.room.saved(now, &receipt));
    }

    pub(super) fn check_host(&self, link: &Link) -> Result<(), Refusal> {
        self.with(|live, _| live.room.check_host(live.racers.seat_of(link)))
    }

    pub(super) fn resync(&self, link: &Link) -> bool {
        self.with(|live, _| {
            let you = live.racers.seat_of(link);
            live.racers.release_moves();
            if live.audience.has(link.outbox.id) {
                live.audience.admit(&link.outbox);
            } else if you.is_none() {
                return false;
            }
            link.outbox.answer(&room_message(live.room.view(you)));
            true
        })
    }

    /// From now on the room tells nobody anything, the store included.
    pub(super) fn abandon(&self) {
        self.with(|live, _| {
            (live.is_abandoned, live.broadcast, live.kept.photo) = (true, None, None);
            std::mem::take(&mut live.racers).close(close_code::RESTART);
        });
    }

    pub(crate) fn react_as_spectator(&self, reaction: Reaction) -> Result<(), Refusal> {
        self.with(|live, now| live.room.react(now, None, reaction))
    }

    /// Everyone with a seat, but for the server's own players.
    pub(crate) fn guests(&self) -> Vec<PlayerId> {
        self.read(|room| room.seated().filter(|one| !one.is_house()).map(|one| one.id).collect())
    }

    /// Reads from the room as of now.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Room) -> T) -> T {
        self.with(|live, _| read(&live.room))
    }
}

impl Live {
    /// When the driver next has work.
    pub(super) fn deadline(&self) -> Option<Millis> {
        if !self.unseated.is_empty()
            || self.is_superseded
            || self.is_abandoned
            || self.room.is_closed()
        {
            return Some(0);
        }
        let bulletin = self.broadcast.as_ref().and_then(|broadcast| broadcast.deadline());
        [self.room.deadline(), self.racers.deadline(), self.audience.deadline(), bulletin]
            .into_iter()
            .flatten()
            .min()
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

    fn handle(&mut self, now: Millis, player: PlayerId, command: Command) -> Result<(), Refusal> {
        if matches!(command, Command::Leave | Command::Lost) {
            self.racers.remove(player);
        }
        self.room.handle(now, player, command)
    }

    fn release(&mut self, now: Millis, player: PlayerId) -> Result<(), Refusal> {
        self.room.check_free_to_go(player)?;
        self.handle(now, player, Command::Leave)?;
        self.send_events(now);
        Ok(())
    }

    fn stop_watching(&mut self, now: Millis, link: &Link) {
        if self.audience.remove(link.outbox.id) {
            self.room.set_spectators(now, self.audience.count());
        }
    }

    fn send_events(&mut self, now: Millis) {
        while let Some(event) = self.room.next_event() {
            match event {
                Event::Moved(moved) => {
                    metrics::counter!(telemetry::MOVES).increment(moved.moves.len() as u64);
                    match &mut self.broadcast {
                        Some(broadcast) => broadcast.tell_moves(&moved),
                        None => self.audience.tell_moves(&moved),
                    }
                    self.racers.tell_moves(moved, now, self.keeper.strain.hold_ms());
                }
                Event::Announce(message) => {
                    if let ServerMessage::Result(result) = &message {
                        report_result(self.room.settings().size, result);
                    }
                    let frame = Frame::of(&message);
                    self.racers.tell(&frame);
                    self.tell_audience(|| frame);
                }
                Event::Changed(view) => {
                    self.kept.photo.take_if(|held| {
                        self.room.settings().picture != Picture::Photo(held.photo.id)
                    });
                    let message = ServerMessage::Room(view);
                    self.tell_audience(|| Frame::of(&message));
                    self.racers.show(message);
                }
                Event::Save(save) => self.saves.push(Some(*save)),
                Event::Closed => {
                    self.kept.photo = None;
                    self.saves.push(None);
                }
                Event::Unseated(player, why) => {
                    if let Some(outbox) = self.racers.remove(player)
                        && why == Unseating::Removed
                    {
                        outbox.answer(&ServerMessage::dismissed(Dismissal::Removed));
                    }
                    self.unseated.push((player, why));
                }
                _ => {}
            }
        }
    }

    fn tell_audience(&mut self, frame: impl FnOnce() -> Frame) {
        match &mut self.broadcast {
            Some(broadcast) => broadcast.tell(frame),
            None => self.audience.tell(frame),
        }
    }

    fn send_saves(&mut self, handle: &RoomHandle) {
        for save in std::mem::take(&mut self.saves) {
            match save {
                _ if self.is_abandoned => {}
                Some(save) => self.keeper.save(handle, save, &mut self.kept),
                None => self.keeper.journal.forget_room(self.kept.key(handle.code())),
            }
        }
    }
}

fn room_message(view: RoomView) -> ServerMessage {
    ServerMessage::Room(Box::new(view))
}
