//! A socket on a node: where it is, and what passes between it and its room.

use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Number;
use tilerace_core::wire::{ClientMessage, MoveBatch, Refusal, ServerMessage};
use tilerace_core::{Meter, Millis, Rate, RoomCode, Size};
use tokio::time::timeout;

use super::letters::{
    Displacement, GuestId, Letter, NodeId, Question, RoomQuestion, Visit, encode,
};
use super::mirror::Mirror;
use super::node::{Node, cut_off};
use super::place::unless_closed;
use super::post::Post;
use super::term::{Term, no_answer};
use crate::app::App;
use crate::clock;
use crate::live::{Link, replaced};
use crate::outbox::Parcel;

/// Moves past this rate, or more at once, make their sender wait for the room. That bounds what
/// one socket can put on a line, and no person comes near it.
const UNAWAITED_MESSAGES: Rate = Rate::new(5, 300);
const UNAWAITED_MOVES_AT_ONCE: usize = 50;
/// How many owners a request may be put to.
const MAX_TRIES: usize = 3;

pub(crate) struct Guest {
    pub(super) id: GuestId,
    pub(crate) link: Link,
    pub(super) node: Arc<Node>,
    /// Held by whoever is taking the guest somewhere: a request, or the mending after a failure.
    pub(super) turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    at: Whereabouts,
    visits: u32,
    /// The visit for which a seat has been asked.
    joining: Option<Visit>,
    pace: Meter,
}

#[derive(Clone, Default)]
pub(super) enum Whereabouts {
    #[default]
    Nowhere,
    Queued {
        visit: Visit,
        size: Size,
        since: Millis,
    },
    Seated {
        visit: Visit,
        room: RoomCode,
        owner: NodeId,
        post: Arc<Post>,
    },
    /// It had a seat, but the room's owner or the line to it has gone.
    Adrift(RoomCode),
    /// Unless the mirror has sent it away.
    Watching(Arc<Mirror>),
}

impl Whereabouts {
    fn visit(&self) -> Option<Visit> {
        match *self {
            Self::Queued { visit, .. } | Self::Seated { visit, .. } => Some(visit),
            _ => None,
        }
    }
}

impl Guest {
    pub(super) fn new(node: Arc<Node>, link: Link) -> Self {
        Self {
            id: rand::random(),
            link,
            node,
            turn: tokio::sync::Mutex::default(),
            state: Mutex::default(),
        }
    }

    pub(super) fn at(&self) -> Whereabouts {
        self.state.lock().at.clone()
    }

    pub(crate) fn is_seated(&self) -> bool {
        matches!(self.state.lock().at, Whereabouts::Seated { .. } | Whereabouts::Adrift(_))
    }

    pub(super) fn is_queued(&self) -> bool {
        matches!(self.state.lock().at, Whereabouts::Queued { .. })
    }

    pub(super) fn new_visit(&self) -> Visit {
        let mut state = self.state.lock();
        state.visits = state.visits.wrapping_add(1);
        Visit(self.id, state.visits)
    }

    /// Ends the stay wherever the guest was.
    pub(super) fn go(&self, to: Whereabouts) {
        self.go_from(&mut self.state.lock(), to);
    }

    fn go_from(&self, state: &mut State, to: Whereabouts) {
        match mem::replace(&mut state.at, to) {
            Whereabouts::Seated { visit, owner, post, .. } => post.send(owner, &Letter::End(visit)),
            Whereabouts::Watching(mirror) => mirror.remove(self.link.outbox.id),
            _ => {}
        }
        // Any later news follows a whole `room`.
        self.link.outbox.forget_backlog();
    }

    /// Asks a room for a seat. If it is given, the guest has it before the answer comes.
    pub(super) async fn sit(&self, term: &Term, room: RoomCode) -> Result<(), Refusal> {
        let visit = self.new_visit();
        self.state.lock().joining = Some(visit);
        let mut who = term.app.players.introduction(&self.link.identity);
        who.from = self.link.from;
        let answer = term.ask_room(room, RoomQuestion::Join(visit, who)).await;
        self.state.lock().joining = None;
        answer
    }

    /// Returns whether the seat is still wanted.
    pub(super) fn take_seat(
        &self,
        visit: Visit,
        room: RoomCode,
        owner: NodeId,
        post: &Arc<Post>,
    ) -> bool {
        let mut state = self.state.lock();
        let is_wanted = match state.at {
            Whereabouts::Queued { visit: queued, .. } if queued == visit => true,
            _ => state.joining.take_if(|joining| *joining == visit).is_some(),
        };
        if is_wanted {
            self.go_from(
                &mut state,
                Whereabouts::Seated { visit, room, owner, post: post.clone() },
            );
        }
        is_wanted
    }

    /// Returns whether the parcel is from the guest's seat.
    pub(super) fn take_parcel(&self, of: Visit, from: NodeId, parcel: Parcel) -> bool {
        let state = self.state.lock();
        let is_own = matches!(state.at, Whereabouts::Seated { visit, owner, .. } if (visit, owner) == (of, from));
        is_own.then(|| self.link.outbox.put(parcel)).is_some()
    }

    pub(super) fn displace(self: &Arc<Self>, term: &Arc<Term>, visit: Visit, why: Displacement) {
        let (next, mut state) = (self.new_visit(), self.state.lock());
        if state.at.visit() != Some(visit) {
            return;
        }
        self.go_from(&mut state, Whereabouts::Nowhere);
        match why {
            Displacement::Unseated => {}
            Displacement::Replaced => self.link.outbox.refuse(replaced()),
            Displacement::Requeue(size) => {
                state.at = Whereabouts::Queued { visit: next, size, since: clock::date() };
                self.link.outbox.answer(&ServerMessage::queued(size));
                self.mend_soon(term);
            }
        }
    }

    /// Cuts the guest's tie to its seat, if that is on the given node or none is given. Returns
    /// whether it did.
    pub(super) fn cast_adrift(&self, from: Option<NodeId>) -> bool {
        let mut state = self.state.lock();
        match state.at {
            Whereabouts::Seated { room, owner, .. } if from.is_none_or(|node| node == owner) => {
                state.at = Whereabouts::Adrift(room);
                true
            }
            _ => false,
        }
    }

    pub(super) fn tell_of_outage(&self) {
        if !matches!(self.at(), Whereabouts::Nowhere) {
            self.link.outbox.refuse(cut_off());
        }
    }

    /// Whether these moves are to be followed by [`Guest::catch_up`].
    pub(crate) fn is_hasty(&self, batch: &MoveBatch) -> bool {
        batch.moves.len() > UNAWAITED_MOVES_AT_ONCE
            || !self.state.lock().pace.charge(UNAWAITED_MESSAGES, clock::now())
    }

    /// Moves made while adrift go nowhere. The `room` that ends it has the racer send them again.
    pub(crate) fn play(&self, batch: MoveBatch, round_trip_ms: Millis, reference: Option<Number>) {
        if let Whereabouts::Seated { visit, owner, ref post, .. } = self.state.lock().at {
            post.send(owner, &Letter::Move { visit, batch, round_trip_ms, reference });
        }
    }

    /// Waits, briefly, until the room has had all that was sent to it, and its news has come.
    pub(crate) async fn catch_up(&self) {
        if let Whereabouts::Seated { owner, post, .. } = self.at() {
            let _ = timeout(self.node.briefly(), post.ask(owner, Question::Ping)).await;
        }
    }

    pub(crate) async fn act(
        self: &Arc<Self>,
        app: &App,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        for _ in 0..MAX_TRIES {
            match (self.at(), &message) {
                (Whereabouts::Seated { visit, owner, .. }, _) => {
                    let act = Question::Act(visit, encode(&message));
                    let term = self.node.term().await?;
                    if term.ask(owner, act).await.transpose()? == Some(true) {
                        return Ok(());
                    }
                    // That goes on trying, should the next round here fail.
                    if self.cast_adrift(Some(owner)) {
                        self.mend_soon(&term);
                    }
                }
                (Whereabouts::Adrift(_), _) => self.mend(&self.node.term().await?).await?,
                (Whereabouts::Watching(mirror), ClientMessage::React(react))
                    if mirror.has(self.link.outbox.id) =>
                {
                    let react = RoomQuestion::React(react.reaction);
                    return self
                        .node
                        .term()
                        .await?
                        .ask_room(mirror.room, react)
                        .await
                        .or_else(unless_closed);
                }
                _ => return app.act(&self.link, message),
            }
        }
        Err(no_answer())
    }

    /// Asks for a fresh `room`, or returns false if the guest is in none.
    pub(crate) fn resync(&self) -> bool {
        match self.at() {
            Whereabouts::Seated { visit, owner, post, .. } => {
                post.send(owner, &Letter::Resync(visit))
            }
            Whereabouts::Watching(mirror) => return mirror.resync(&self.link.outbox),
            Whereabouts::Adrift(_) => {}
            Whereabouts::Nowhere | Whereabouts::Queued { .. } => return false,
        }
        true
    }
}
