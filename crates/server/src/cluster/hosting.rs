//! A room's owner at work: it answers for the room, and plays for the stand-ins.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Number;
use tilerace_core::room::{Command, Room, Unseating};
use tilerace_core::wire::{MoveBatch, Refusal, Request};
use tilerace_core::{Millis, PlayerId};

use super::inbox::Asker;
use super::letters::{Displacement, GuestId, Letter, NodeId, RoomQuestion, Seat, Visit};
use super::stand_ins::StandIn;
use super::term::{Term, no_answer};
use crate::clock;
use crate::live::{Bulletin, RoomHandle, Seating, Steward, no_such_room};
use crate::players::Introduction;

const RETRY_EVERY: Duration = Duration::from_secs(1);

impl Term {
    pub(super) fn answer_for(
        self: &Arc<Self>,
        room: &RoomHandle,
        asker: Asker,
        question: RoomQuestion,
    ) {
        let node = asker.node;
        match question {
            RoomQuestion::View => {
                asker.answer(room.read(|room| {
                    (!room.is_closed()).then(|| room.view(None)).ok_or_else(no_such_room)
                }));
            }
            RoomQuestion::Seat(player) => {
                let holder =
                    self.stand_ins.lock().in_seat(room.code(), player).map(|visit| visit.0);
                let seating = room.read(|room| Seating::of(room, player));
                asker.answer(Ok(seating.map(|seating| Seat { seating, holder })));
            }
            RoomQuestion::CanSeat(player) => {
                asker.answer(room.read(|room| room.seat_for(player).map(drop)))
            }
            RoomQuestion::Join(visit, who) => asker.answer(self.seat(room, node, visit, who)),
            RoomQuestion::Release { player, by } => asker.answer(self.release(room, player, by)),
            RoomQuestion::Leave(player) => asker.answer(room.command_for(player, Command::Leave)),
            RoomQuestion::Update(player) => {
                asker.answer(room.command_for(player.id, Command::Update(player)))
            }
            RoomQuestion::Heads { count, wants_view } => {
                asker.answer(Ok(room.count_heads(node, count, wants_view)))
            }
            RoomQuestion::React(reaction) => asker.answer(room.react_as_spectator(reaction)),
            RoomQuestion::CheckPhoto(player) => {
                asker.answer(room.read(|room: &Room| room.check_photo_from(player)))
            }
            RoomQuestion::ShowPhoto(player, photo) => {
                let room = room.clone();
                self.spawn(|term| async move {
                    asker.answer(term.show_photo(&room, player, photo).await)
                });
            }
        }
    }

    fn seat(
        &self,
        room: &RoomHandle,
        node: NodeId,
        visit: Visit,
        who: Introduction,
    ) -> Result<(), Refusal> {
        let stand_in = StandIn::new(self, node, visit, room.code(), who);
        let mut stand_ins = self.stand_ins.lock();
        stand_in
            .link
            .sit_unclaimed(room, || self.post.send(node, &Letter::Seated(visit, room.code())))?;
        if let Some(previous) =
            stand_ins.insert(stand_in).filter(|previous| previous.visit.0 != visit.0)
        {
            self.displace(&previous, Displacement::Replaced);
        }
        Ok(())
    }

    fn release(&self, room: &RoomHandle, player: PlayerId, by: GuestId) -> Result<(), Refusal> {
        let mut stand_ins = self.stand_ins.lock();
        room.release(player)?;
        if let Some(previous) =
            stand_ins.vacate(room.code(), player).filter(|previous| previous.visit.0 != by)
        {
            self.displace(&previous, Displacement::Replaced);
        }
        Ok(())
    }

    fn displace(&self, stand_in: &StandIn, why: Displacement) {
        self.post.send(stand_in.node, &Letter::Displaced(stand_in.visit, why));
    }

    pub(super) fn stand_in(&self, visit: Visit) -> Option<Arc<StandIn>> {
        self.stand_ins.lock().get(visit)
    }

    pub(super) fn play_for(
        &self,
        visit: Visit,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: Option<Number>,
    ) {
        let Some(stand_in) = self.stand_in(visit) else { return };
        let link = &stand_in.link;
        let (outcome, allowance) = link.play(batch, round_trip_ms);
        if let Err(refusal) =
            stand_in.budget.lock().charge_move(clock::now(), allowance).and(outcome)
        {
            link.outbox.refuse_request(refusal, reference, || _ = link.resync());
        }
    }

    /// Returns false if the visit has ended, which its guest has been told by now.
    pub(super) fn act_for(&self, visit: Visit, message: &str) -> Result<bool, Refusal> {
        let Some(stand_in) = self.stand_in(visit) else { return Ok(false) };
        self.app
            .act(&stand_in.link, Request::parse(message).message.map_err(|_| no_answer())?)
            .map(|()| true)
    }

    pub(super) fn lose_visitor(&self, visit: Visit) {
        let mut stand_ins = self.stand_ins.lock();
        if let Some(stand_in) = stand_ins.remove(visit) {
            let _ = stand_in.link.command(Command::Lost);
        }
    }

    pub(super) fn lose_visitors_from(&self, node: NodeId) {
        let visits = self.stand_ins.lock().visits_from(node);
        visits.into_iter().for_each(|visit| self.lose_visitor(visit));
        for room in self.app.rooms.all().iter().filter(|room| room.is_watched_from(node)) {
            room.count_heads(node, 0, false);
        }
    }
}

impl Steward for Term {
    fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId, why: Unseating) {
        let mut stand_ins = self.stand_ins.lock();
        if room.read(|room| room.seat_of(player)).is_none()
            && let Some(stand_in) = stand_ins.vacate(room.code(), player)
        {
            let why = match why {
                Unseating::Requeue(size) => Displacement::Requeue(size),
                _ => Displacement::Unseated,
            };
            self.displace(&stand_in, why);
        }
    }

    fn broadcast(&self, bulletin: Bulletin) {
        self.post.broadcast(&bulletin);
    }

    /// Redis has forgotten something, so nothing that this term believes can be trusted.
    fn superseded(&self) {
        self.end();
    }

    /// The claim outlasts the row, or another node could bring the room back.
    fn closed(self: &Arc<Self>, room: &RoomHandle) {
        let code = room.code();
        let players = self.first_players.remove(&code).map(|(_, players)| players);
        self.spawn(|term| async move {
            term.call::<()>("unseat", (code.to_string(), players)).await?;
            while term.app.journal.flush().await.is_err() {
                tokio::time::sleep(RETRY_EVERY).await;
            }
            term.disclaim(code).await
        });
    }
}
