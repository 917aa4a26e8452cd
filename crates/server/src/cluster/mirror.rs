//! A room's spectators on one node. The node subscribes once to the room's bulletins, and passes
//! them on. When it misses one, its spectators wait for a fresh `room`.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Millis, RoomCode};
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

use super::letters::RoomQuestion;
use super::redis::Channel;
use super::term::Term;
use crate::clock;
use crate::live::{Audience, Bulletin, Pass, Position};
use crate::outbox::{Outbox, Parcel, SocketId};

const HEARTBEAT: Duration = Duration::from_secs(1);
/// A bulletin that the owner had sent this long ago is not coming.
const LOST_AFTER_MS: Millis = 500;
/// How long a `watch` holds up its socket's next request for the view.
const VIEW_PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Mirror {
    pub(super) room: RoomCode,
    state: Mutex<State>,
    has_news: Notify,
    heads_changed: Notify,
}

#[derive(Default)]
struct State {
    audience: Audience,
    /// The tick that is on its way through the audience.
    pass: Option<Pass>,
    /// Those who wait for a view. Dropping the sender tells a `watch` that the wait is over.
    waiting: HashMap<SocketId, (Arc<Outbox>, Option<oneshot::Sender<()>>)>,
    expected: Position,
    /// How far the owner said that it was, and when.
    promised: Option<(Position, Millis)>,
    is_closed: bool,
    /// Set while the subscription is being dropped, so that nobody comes in just before a gap.
    is_deaf: bool,
}

impl State {
    fn heads(&self) -> usize {
        self.audience.count() + self.waiting.len()
    }

    fn go_deaf_if_empty(&mut self) -> bool {
        self.is_deaf = self.heads() == 0;
        self.is_deaf
    }

    /// Serves a few spectators, and says when there is more to do.
    fn serve(&mut self) -> Option<Millis> {
        let pass = self.pass.take().or_else(|| self.audience.begin_tick(clock::now()));
        self.pass = pass.and_then(|pass| self.audience.continue_tick(pass));
        let due = self.pass.as_ref().map(|_| 0).or(self.audience.deadline());
        // The audience hears the last of the news before it is sent away.
        if self.is_closed && due.is_none() {
            self.waiting.drain().for_each(|(_, (outbox, _))| self.audience.admit(&outbox));
            self.audience.dismiss();
        }
        due
    }
}

impl Term {
    /// Adds a spectator to a room's mirror. The future ends when they have their view.
    pub(super) fn mirror(
        self: &Arc<Self>,
        room: RoomCode,
        outbox: &Arc<Outbox>,
    ) -> (Arc<Mirror>, impl Future<Output = ()> + use<>) {
        let mirror = self.mirrors.entry(room).or_insert_with(|| {
            let (has_news, heads_changed) = (Notify::new(), Notify::new());
            let mirror =
                Arc::new(Mirror { room, state: Mutex::default(), has_news, heads_changed });
            let own = mirror.clone();
            self.spawn(|term| async move {
                tokio::select! {
                    () = own.serve_audience() => {}
                    () = own.follow(&term) => {}
                }
            });
            mirror
        });
        let (sender, admitted) = oneshot::channel();
        mirror.state.lock().waiting.insert(outbox.id, (outbox.clone(), Some(sender)));
        mirror.heads_changed.notify_one();
        mirror.has_news.notify_one();
        (mirror.clone(), async { _ = timeout(VIEW_PATIENCE, admitted).await })
    }

    /// False for the mirror of an earlier term.
    pub(super) fn runs(&self, mirror: &Arc<Mirror>) -> bool {
        self.mirrors.get(&mirror.room).is_some_and(|own| Arc::ptr_eq(&own, mirror))
    }
}

impl Mirror {
    pub(super) fn has(&self, socket: SocketId) -> bool {
        let state = self.state.lock();
        state.audience.has(socket) || state.waiting.contains_key(&socket)
    }

    /// Whether the room is open, as far as its bulletins tell.
    pub(super) fn is_live(&self) -> bool {
        let state = self.state.lock();
        state.audience.count() > 0 && !state.is_closed
    }

    pub(super) fn remove(&self, socket: SocketId) {
        let mut state = self.state.lock();
        state.audience.remove(socket);
        state.waiting.remove(&socket);
        self.heads_changed.notify_one();
    }

    /// Has a spectator wait for a fresh `room`, or returns false if the socket is none.
    pub(super) fn resync(&self, outbox: &Arc<Outbox>) -> bool {
        let mut state = self.state.lock();
        if state.audience.remove(outbox.id) {
            state.waiting.insert(outbox.id, (outbox.clone(), None));
            self.heads_changed.notify_one();
        }
        state.waiting.contains_key(&outbox.id)
    }

    /// Has everyone wait for a fresh `room`, after a missed bulletin.
    fn start_over(&self, state: &mut State) {
        if state.audience.count() > 0 {
            state.pass = None;
            state.waiting.extend(state.audience.empty().map(|outbox| (outbox.id, (outbox, None))));
            self.heads_changed.notify_one();
        }
    }

    pub(super) fn hear(&self, bulletin: Bulletin) {
        let state = &mut *self.state.lock();
        if state.is_deaf || bulletin.position.is_of_an_earlier_owner(state.expected) {
            return;
        }
        if bulletin.position != state.expected {
            self.start_over(state);
        }
        (state.expected, state.is_closed) = (bulletin.position.next(), bulletin.is_last);
        bulletin.news.into_iter().for_each(|frame| state.audience.tell(|| frame));
        if let Some(view) = bulletin.view {
            for (_, (outbox, _admitted)) in state.waiting.drain() {
                state.audience.admit(&outbox);
                outbox.put(Parcel::View(view.clone()));
            }
        }
        self.has_news.notify_one();
    }

    async fn serve_audience(&self) {
        loop {
            let due = self.state.lock().serve();
            if due == Some(0) {
                tokio::task::yield_now().await;
                continue;
            }
            tokio::select! {
                () = clock::until(due) => {}
                () = self.has_news.notified() => {}
            }
        }
    }

    /// Keeps in touch with the room for as long as anyone here watches it.
    async fn follow(&self, term: &Term) {
        let channel = Channel::Bulletins(self.room);
        loop {
            term.redis.listen(channel, true).await;
            self.state.lock().is_deaf = false;
            while self.report(term).await > 0 || !self.state.lock().go_deaf_if_empty() {
                let _ = timeout(HEARTBEAT, self.heads_changed.notified()).await;
            }
            term.redis.listen(channel, false).await;
            if term.mirrors.remove_if(&self.room, |_, own| own.state.lock().heads() == 0).is_some()
            {
                return;
            }
        }
    }

    /// Tells the owner how many watch here, and returns that number. The answer shows whether a
    /// bulletin has been missed.
    pub(super) async fn report(&self, term: &Term) -> usize {
        let (count, wants_view) = {
            let state = self.state.lock();
            (state.heads(), !state.waiting.is_empty())
        };
        let answer: Result<Position, Refusal> =
            term.ask_room(self.room, RoomQuestion::Heads { count, wants_view }).await;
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
                self.has_news.notify_one();
            }
            Err(_) => {}
        }
        count
    }
}
