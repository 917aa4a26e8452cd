//! Passes a room's spectator batches on to this server's spectators. In a cluster the server
//! subscribes to them once, wherever the room runs. After a missed batch everyone gets a fresh `room`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;
use tilerace_core::wire::{Dismissal, ErrorCode, ServerMessage};
use tilerace_core::{Millis, RoomCode};
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

use super::audience::Audience;
use super::locator::Locator;
use super::questions::Question;
use crate::clock;
use crate::cluster::Member;
use crate::outbox::{Outbox, Outgoing, SocketId};
use crate::rooms::{Position, SpectatorBatch};

/// With a room's code, the pub/sub channel for its batches.
pub(super) const CHANNEL_PREFIX: &str = "tilerace:spectators:";
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A batch that the owner had sent this long ago is not coming.
const LOST_AFTER_MS: Millis = 500;
/// How long a `watch` holds up its socket's next request for the view.
const VIEW_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct FanOuts(DashMap<RoomCode, Arc<FanOut>>);

pub(super) struct FanOut {
    pub(super) room: RoomCode,
    state: Mutex<State>,
    has_frames: Notify,
    count_changed: Notify,
}

#[derive(Default)]
struct State {
    audience: Audience,
    /// Those who wait for a view. Dropping the sender tells a `watch` that the wait is over.
    waiting: BTreeMap<SocketId, (Arc<Outbox>, Option<oneshot::Sender<()>>)>,
    expected: Position,
    /// How far the owner said that it was, and when.
    promised: Option<(Position, Millis)>,
    is_closed: bool,
    /// Set while the subscription is being dropped, so that nobody comes in just before a gap.
    is_unsubscribing: bool,
}

impl State {
    fn count(&self) -> usize {
        self.audience.count() + self.waiting.len()
    }

    fn unsubscribe_if_empty(&mut self) -> bool {
        self.is_unsubscribing = self.count() == 0;
        self.is_unsubscribing
    }

    /// Returns whether there is more to do. A closed room's last frames come before the dismissal.
    fn serve_some(&mut self) -> bool {
        let has_more = self.audience.serve_some();
        if self.is_closed && !has_more {
            let waiting = std::mem::take(&mut self.waiting).into_values().map(|(outbox, _)| outbox);
            let dismissed = ServerMessage::dismissed(Dismissal::Closed);
            self.audience.empty().chain(waiting).for_each(|outbox| outbox.answer(&dismissed));
        }
        has_more
    }
}

impl FanOuts {
    /// Adds a spectator. The future ends when they have their view.
    pub(super) fn add(
        &self,
        locator: &Arc<Locator>,
        room: RoomCode,
        outbox: &Arc<Outbox>,
    ) -> (Arc<FanOut>, impl Future<Output = ()> + use<>) {
        let fan_out = self.0.entry(room).or_insert_with(|| {
            let (has_frames, count_changed) = (Notify::new(), Notify::new());
            let fan_out =
                Arc::new(FanOut { room, state: Mutex::default(), has_frames, count_changed });
            let own = fan_out.clone();
            locator.spawn(|locator| async move {
                tokio::select! {
                    biased;
                    () = own.follow(&locator) => {}
                    () = own.serve_audience() => {}
                }
            });
            fan_out
        });
        let (sender, admitted) = oneshot::channel();
        fan_out.state.lock().waiting.insert(outbox.id, (outbox.clone(), Some(sender)));
        fan_out.count_changed.notify_one();
        fan_out.has_frames.notify_one();
        (fan_out.clone(), async { _ = timeout(VIEW_TIMEOUT, admitted).await })
    }

    fn get(&self, room: RoomCode) -> Option<Arc<FanOut>> {
        self.0.get(&room).map(|fan_out| fan_out.clone())
    }

    /// False for the fan-out of an earlier lease.
    pub(super) fn runs(&self, fan_out: &Arc<FanOut>) -> bool {
        self.get(fan_out.room).is_some_and(|own| Arc::ptr_eq(&own, fan_out))
    }

    /// Whether a room is known from its batches to be open.
    pub(super) fn is_live(&self, room: RoomCode) -> bool {
        self.get(room).is_some_and(|own| {
            let state = own.state.lock();
            state.audience.count() > 0 && !state.is_closed
        })
    }

    /// Sends a batch from a room of this server's to every fan-out for it.
    pub(super) fn publish(&self, member: Option<&Arc<Member>>, batch: SpectatorBatch) {
        match member {
            Some(member) => member.broadcast(format!("{CHANNEL_PREFIX}{}", batch.room), &batch),
            None => self.hear(batch),
        }
    }

    pub(super) fn hear(&self, batch: SpectatorBatch) {
        let Some(fan_out) = self.get(batch.room) else { return };
        let state = &mut *fan_out.state.lock();
        if state.is_unsubscribing || batch.position.is_of_an_earlier_owner(state.expected) {
            return;
        }
        if batch.position != state.expected {
            fan_out.start_over(state);
        }
        (state.expected, state.is_closed) = (batch.position.next(), batch.is_last);
        state.audience.tell(batch.frames);
        if let Some(view) = batch.view {
            for (outbox, _admitted) in std::mem::take(&mut state.waiting).into_values() {
                outbox.put(Outgoing::View(view.clone()));
                state.audience.admit(outbox);
            }
        }
        fan_out.has_frames.notify_one();
    }
}

impl FanOut {
    pub(super) fn has(&self, socket: SocketId) -> bool {
        let state = self.state.lock();
        state.audience.has(socket) || state.waiting.contains_key(&socket)
    }

    pub(super) fn remove(&self, socket: SocketId) {
        let mut state = self.state.lock();
        state.audience.remove(socket);
        state.waiting.remove(&socket);
        self.count_changed.notify_one();
    }

    /// Has a spectator wait for a fresh `room`, or returns false if the socket is none.
    pub(super) fn resync(&self, outbox: &Arc<Outbox>) -> bool {
        let mut state = self.state.lock();
        if state.audience.remove(outbox.id) {
            state.waiting.insert(outbox.id, (outbox.clone(), None));
            self.count_changed.notify_one();
        }
        state.waiting.contains_key(&outbox.id)
    }

    /// Has everyone wait for a fresh `room`, after a missed batch.
    fn start_over(&self, state: &mut State) {
        if state.audience.count() > 0 {
            state.waiting.extend(state.audience.empty().map(|outbox| (outbox.id, (outbox, None))));
            self.count_changed.notify_one();
        }
    }

    async fn serve_audience(&self) {
        loop {
            let has_more = self.state.lock().serve_some();
            if has_more { tokio::task::yield_now().await } else { self.has_frames.notified().await }
        }
    }

    /// Keeps in touch with the room for as long as anyone here watches it.
    async fn follow(&self, locator: &Arc<Locator>) {
        loop {
            self.subscribe(locator, true).await;
            self.state.lock().is_unsubscribing = false;
            while self.report(locator).await > 0 || !self.state.lock().unsubscribe_if_empty() {
                let _ = timeout(HEARTBEAT, self.count_changed.notified()).await;
            }
            self.subscribe(locator, false).await;
            if locator
                .fan_outs
                .0
                .remove_if(&self.room, |_, own| own.state.lock().count() == 0)
                .is_some()
            {
                return;
            }
        }
    }

    async fn subscribe(&self, locator: &Locator, wanted: bool) {
        if let Some(member) = locator.directory.member() {
            member.listen(&format!("{CHANNEL_PREFIX}{}", self.room), wanted).await;
        }
    }

    /// Tells the room how many watch here, and returns that number. The answer shows whether a
    /// batch has been missed.
    pub(super) async fn report(&self, locator: &Arc<Locator>) -> usize {
        let (count, wants_view) = {
            let state = self.state.lock();
            (state.count(), !state.waiting.is_empty())
        };
        let answer = locator.ask(self.room, Question::Spectators { count, wants_view }).await;
        let (mut state, now) = (self.state.lock(), clock::now());
        match answer {
            Ok(position) => {
                let due = state.promised.take_if(|(_, at)| *at + LOST_AFTER_MS <= now);
                if due.is_some_and(|(promised, _)| state.expected < promised) {
                    self.start_over(&mut state);
                }
                state.promised.get_or_insert((position, now));
            }
            Err(refusal) if refusal.code == ErrorCode::NoSuchRoom => {
                state.is_closed = true;
                self.has_frames.notify_one();
            }
            Err(_) => {}
        }
        count
    }
}
