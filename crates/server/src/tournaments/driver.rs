//! The task behind each tournament that runs here. It alone changes the tournament, and it tells
//! nobody of a change until the store has it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::StdRng;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Name};
use tilerace_tournament::{Save, Snapshot, Tournament};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::questions::Change;
use super::registry::Registry;
use super::rooms::{self, Tended};
use super::running::{Request, Running};
use crate::clock;
use crate::store::Epoch;
use crate::words::guest_names;

/// Between two turns while rooms or clocks may have something new, and otherwise.
const TICK: Duration = Duration::from_millis(100);
const IDLE_TICK: Duration = Duration::from_secs(5);
/// A turn visits every room and every entrant, so each makes the driver rest a little longer.
const REST_PER_ROOM: Duration = Duration::from_micros(500);
const REST_PER_ENTRANT: Duration = Duration::from_micros(20);
/// Between two pictures of the field, with 1 ms more for each racer in it.
const FIELD_EVERY_MS: Millis = 200;
/// A turn that comes this late follows a stall, in which the entrants' reports were held up too.
const STALL_MS: Millis = 2000;
/// How long one that has ended stays in memory with nobody asking.
const UNUSED_MS: Millis = 10_000;
const RETRY_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Driver {
    registry: Arc<Registry>,
    running: Arc<Running>,
    tournament: Tournament,
    epoch: Epoch,
    requests: mpsc::Receiver<Request>,
    rng: StdRng,
    field_due_at: Millis,
}

impl Driver {
    pub(super) fn new(
        registry: Arc<Registry>,
        running: Arc<Running>,
        tournament: Tournament,
        epoch: Epoch,
        requests: mpsc::Receiver<Request>,
    ) -> Self {
        Self {
            registry,
            running,
            tournament,
            epoch,
            requests,
            rng: rand::make_rng(),
            field_due_at: 0,
        }
    }

    /// Ends when the tournament is deleted, has another owner, or has ended and is left alone.
    pub(super) async fn drive(mut self) {
        let (mut requests, mut due_at) = (Vec::new(), clock::now());
        loop {
            let orders = self.tournament.rooms();
            let tended = rooms::tend(&self.registry, self.running.from, &orders).await;
            self.observe(clock::now() > due_at + STALL_MS);
            requests.extend(std::iter::from_fn(|| self.requests.try_recv().ok()));
            let mut answers = Vec::new();
            // One who has given up waiting was told that nothing happened.
            for (change, reply) in
                requests.drain(..).filter(|(_, reply): &Request| !reply.is_closed())
            {
                let is_deletion = matches!(change, Change::Delete(_));
                match self.apply(change).await {
                    Ok(()) if is_deletion => {
                        self.requests.close();
                        let _ = reply.send(Ok(()));
                        return;
                    }
                    answer => answers.push((reply, answer)),
                }
            }
            self.tournament.advance(&tended.reports, &mut self.rng);

            due_at = clock::now();
            let save = self.tournament.changes_since(self.running.snapshot().tournament());
            if let Some(save) = &save
                && !self.store(save).await
            {
                return tracing::warn!("a tournament has another owner, or is no longer stored");
            }
            self.publish(save.is_some(), tended);
            answers.into_iter().for_each(|(reply, answer)| _ = reply.send(answer));

            let is_idle = !self.tournament.is_in_motion();
            if is_idle
                && self.tournament.phase().has_ended()
                && self.running.used_at() + UNUSED_MS < clock::now()
            {
                return;
            }
            let entrants = self.running.snapshot().entrant_count() as u32;
            let rest = REST_PER_ROOM * orders.len() as u32 + REST_PER_ENTRANT * entrants;
            let tick = if is_idle { IDLE_TICK } else { TICK };
            due_at += (rest + tick).as_millis() as Millis;
            sleep(rest).await;
            if save.is_none() {
                tokio::select! {
                    request = self.requests.recv() => requests.extend(request),
                    () = self.running.presence_changed.notified() => {}
                    () = sleep(tick) => {}
                }
            }
        }
    }

    fn observe(&mut self, has_stalled: bool) {
        let attendees = self.running.attendees().into_iter();
        let present: HashMap<_, _> = attendees.map(|(id, (_, one))| (id, one.presence)).collect();
        // A server that is stopping closes its sockets, and the next owner waits for them.
        let is_unsure = has_stalled || self.registry.lobby.rooms.is_draining();
        self.tournament.observe(super::time(), &present, is_unsure);
    }

    async fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        let (tournament, rng) = (&mut self.tournament, &mut self.rng);
        let language = tournament.settings().language.clone().unwrap_or_default();
        let generate =
            || guest_names::choose(&language, rng).unwrap_or_else(|| Name::friendly(rng));
        match change {
            Change::Enter { applicant, .. } => return tournament.enter(applicant, generate),
            Change::Act(by, action) => return tournament.act(by, action, generate),
            Change::Appoint(player, key) => return tournament.appoint(player, &key),
            Change::Withdraw(player) => tournament.withdraw(player),
            Change::Forget(player) => tournament.forget(player),
            Change::Moderate(measure) => tournament.moderate(measure),
            Change::Delete(by) => {
                tournament.check_control(by)?;
                // Its last races may still be on their way to the store.
                self.registry.lobby.rooms.services.journal.flush().await?;
                self.registry.store.delete_tournament(tournament.code()).await?;
            }
        }
        Ok(())
    }

    /// Tries until the store answers. Returns whether this server is still the owner.
    async fn store(&self, save: &Save) -> bool {
        loop {
            match self.registry.store.save_tournament(self.epoch, save).await {
                Ok(is_owner) => return is_owner,
                Err(_) => sleep(RETRY_EVERY).await,
            }
        }
    }

    fn publish(&mut self, has_changed: bool, Tended { calls, views, .. }: Tended) {
        let snapshot = has_changed.then(|| Arc::new(Snapshot::of(self.tournament.clone())));
        if let Some(snapshot) = &snapshot {
            let before = self.running.snapshot().tournament().phase();
            self.registry.lobby.rooms.services.webhook.note_tournament(Some(before), snapshot);
        }
        let field = (self.field_due_at <= clock::now()).then(|| self.tournament.field(&views));
        if let Some(Some(field)) = &field {
            self.field_due_at = clock::now() + FIELD_EVERY_MS + field.progress.len() as Millis;
        }
        self.running.published.send_if_modified(|published| {
            let field = field.filter(|field| field.as_ref() != published.field.as_deref());
            if snapshot.is_none() && field.is_none() && calls == *published.calls {
                return false;
            }
            published.tick = published.tick.wrapping_add(1);
            published.calls = Arc::new(calls);
            snapshot.into_iter().for_each(|snapshot| published.snapshot = snapshot);
            field.into_iter().for_each(|field| published.field = field.map(Arc::new));
            true
        });
    }
}
