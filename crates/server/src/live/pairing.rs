//! From the queue into a quick match.

use std::sync::Arc;

use tilerace_core::Size;
use tilerace_core::queue::{Pair, queue_size};
use tilerace_core::wire::{Queue, Refusal, ServerMessage};

use super::places::Places;
use super::{Link, Lobby};
use crate::clock;

impl Lobby {
    pub(crate) fn queue(
        self: &Arc<Self>,
        link: &Arc<Link>,
        request: &Queue,
    ) -> Result<(), Refusal> {
        let size = queue_size(&request.size)?;
        self.rooms.check_open()?;
        let mut places = self.places.lock();
        // A repeated request may have crossed the match that the first one brought.
        if places.held_by(link).is_some() && link.read_room(|room| room.is_fresh_match(size)) {
            link.outbox.answer(&ServerMessage::queued(size));
            link.resync();
            return Ok(());
        }
        places.check_takeover(link, request.takeover)?;
        places.vacate(link, None)?;
        self.enqueue(&mut places, link, size);
        Ok(())
    }

    pub(super) fn enqueue(self: &Arc<Self>, places: &mut Places, link: &Arc<Link>, size: Size) {
        places.claim(link, None);
        places.queues.enter(
            clock::now(),
            &link.identity.player(),
            size,
            link.identity.rating(size),
        );
        link.outbox.answer(&ServerMessage::queued(size));
        self.pair_up(places);
        self.queue_changed.notify_one();
    }

    fn pair_up(self: &Arc<Self>, places: &mut Places) {
        while self.rooms.check_open().is_ok()
            && let Some(pair) = places.queues.next_pair(clock::now())
        {
            self.start_match(places, pair);
        }
    }

    fn start_match(self: &Arc<Self>, places: &mut Places, pair: Pair) {
        // A place in a queue ends with its socket, so both are here.
        let links = pair.players.map(|player| places.claims.get(&player)?.link.clone());
        let [Some(first), Some(second)] = links else { return };
        let links = [first, second];
        let players = links.each_ref().map(|link| link.identity.player());
        let registered = links.each_ref().map(|link| link.identity.is_registered());
        let room =
            self.rooms.seat_pair(&pair, self.rooms.quick(&pair, players, registered), &links);
        links.iter().for_each(|link| places.claim(link, Some(&room)));
        self.open(&room);
    }
}

pub(super) async fn widen_windows(lobby: Arc<Lobby>) {
    loop {
        let deadline = {
            let mut places = lobby.places.lock();
            lobby.pair_up(&mut places);
            places.queues.deadline(clock::now())
        };
        tokio::select! {
            () = clock::until(deadline) => {}
            () = lobby.queue_changed.notified() => {}
        }
    }
}
