//! Tells the operator's webhook of listed tournaments and new records. Play only ever puts
//! something in a bounded queue here, and never waits.

mod delivery;
mod event;

use std::sync::Arc;

use axum::http::Uri;
use tilerace_core::wire::TournamentPhase;
use tilerace_core::{RaceId, Size};
use tilerace_tournament::Snapshot;
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::config::Config;
use crate::store::Store;
use delivery::Courier;
use event::Event;

const MAX_WAITING_EVENTS: usize = 100;
/// Each takes one query, and they do not wait for the receiver.
const MAX_WAITING_BESTS: usize = 1000;

/// It does nothing on a server that has no webhook.
#[derive(Clone, Default)]
pub(crate) struct Webhook(Option<Queues>);

#[derive(Clone)]
struct Queues {
    events: Sender<Event>,
    bests: Sender<(RaceId, Size)>,
}

impl Webhook {
    pub(crate) fn start(
        url: Option<Uri>,
        config: &Config,
        store: Arc<Store>,
    ) -> Result<Self, String> {
        let Some(url) = url else { return Ok(Self::default()) };
        let (events, to_deliver) = mpsc::channel(MAX_WAITING_EVENTS);
        let (bests, to_check) = mpsc::channel(MAX_WAITING_BESTS);
        tokio::spawn(Courier::new(url, config)?.deliver_all(to_deliver));
        tokio::spawn(find_records(store, to_check, events.clone()));
        Ok(Self(Some(Queues { events, bests })))
    }

    /// For a stored race in which someone has set a personal best, which may be a record.
    pub(crate) fn note_best(&self, race: RaceId, size: Size) {
        self.0.iter().for_each(|queues| _ = queues.bests.try_send((race, size)));
    }

    /// For a tournament that has been stored. `before` is none for a new one.
    pub(crate) fn note_tournament(&self, before: Option<TournamentPhase>, now: &Snapshot) {
        let tournament = now.tournament();
        if let Some(queues) = &self.0
            && tournament.settings().listed
            && before != Some(tournament.phase())
        {
            enqueue(&queues.events, Event::of_tournament(now));
        }
    }
}

async fn find_records(store: Arc<Store>, mut bests: Receiver<(RaceId, Size)>, to: Sender<Event>) {
    while let Some((race, size)) = bests.recv().await {
        if let Ok(Some(record)) = store.record(size).await
            && record.race == race.to_string()
        {
            enqueue(&to, Event::Record { record });
        }
    }
}

fn enqueue(events: &Sender<Event>, event: Event) {
    if events.try_send(event).is_err() {
        tracing::warn!("the webhook is behind, so an event is dropped");
    }
}
