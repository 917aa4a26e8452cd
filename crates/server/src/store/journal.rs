//! Writes that play does not wait for. They queue here, share commits, and are tried until the
//! database takes them. A newer state of a room or a player replaces one that is still queued.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use parking_lot::Mutex;
use tilerace_core::room::Save;
use tilerace_core::wire::Refusal;
use tilerace_core::{Meter, Player, PlayerId, Rate, RoomCode};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, timeout};

use super::batch::{Batch, PlayerWrite};
use super::failures::{Care, is_final};
use super::rooms::{RoomWrite, Saved};
use super::{Fence, Storage, TIMEOUT, TokenHash, unreachable_store};
use crate::photos::Photo;
use crate::{clock, telemetry};

const MAX_BATCH: usize = 200;
/// Beyond this rate the writes gather for a moment, since a commit costs more than any write in it.
const PROMPT_COMMITS: Rate = Rate::new(100, 100);
const GATHER: Duration = Duration::from_millis(50);
/// A commit that takes this long is taken to be on a dead connection. In case the database is only
/// slow, each further try gets twice as long.
const FIRST_COMMIT_TIMEOUT: Duration = Duration::from_secs(8);
const LONGEST_COMMIT_TIMEOUT: Duration = Duration::from_secs(64);
const RETRY_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Journal {
    pub(crate) storage: Arc<dyn Storage>,
    backlog: Mutex<Backlog>,
    max_backlog: usize,
    wake: Notify,
    /// Every write up to this number is durable.
    committed: watch::Sender<u64>,
}

#[derive(Default)]
struct Backlog {
    /// Each with the number of the earliest write that it stands for.
    players: IndexMap<PlayerId, (u64, PlayerWrite)>,
    rooms: IndexMap<RoomCode, (u64, RoomWrite)>,
    /// The races among `rooms`, which no later write replaces.
    races: usize,
    submitted: u64,
    /// When the batch in hand was first tried, and its size.
    in_hand: Option<(Instant, usize)>,
}

impl Backlog {
    /// Players go first, so that a race never meets a player who is not stored yet.
    fn take_batch(&mut self) -> Batch {
        let players = self.players.len().min(MAX_BATCH);
        let rooms = self.rooms.len().min(MAX_BATCH - players);
        let batch = Batch {
            players: self.players.drain(..players).map(|(_, (_, write))| write).collect(),
            rooms: self.rooms.drain(..rooms).map(|(_, (_, write))| write).collect(),
        };
        let races: usize = batch.rooms.iter().map(|room| room.races.len()).sum();
        self.races -= races;
        self.in_hand = Some((Instant::now(), players + rooms + races));
        batch
    }

    /// The last write that will be durable once the batch in hand is.
    fn last_not_queued(&self) -> u64 {
        let first = [self.players.first().map(|(_, e)| e.0), self.rooms.first().map(|(_, e)| e.0)];
        first.into_iter().flatten().min().map_or(self.submitted, |number| number - 1)
    }
}

impl Journal {
    pub(crate) fn start(storage: Arc<dyn Storage>, max_backlog: usize) -> Arc<Self> {
        let committed = watch::Sender::new(0);
        let journal = Arc::new(Self {
            storage,
            backlog: Mutex::default(),
            max_backlog,
            wake: Notify::new(),
            committed,
        });
        tokio::spawn(journal.clone().write_for_ever());
        journal
    }

    /// Stores a new guest with their token, or else a guest's new name.
    pub(crate) fn save_player(&self, player: Player, token: Option<TokenHash>) {
        self.change_player(player.clone(), |write| {
            (write.player, write.token, write.renames) = (player, token.or(write.token), true);
            write.may_be_new |= token.is_some();
        });
    }

    /// Makes sure of a row for a guest whom another node has yet to store, before any race of theirs.
    pub(crate) fn expect_player(&self, player: Player) {
        self.change_player(player, |write| write.may_be_new = true);
    }

    fn change_player(&self, player: Player, change: impl FnOnce(&mut PlayerWrite)) {
        self.submit(|backlog, number| {
            let (id, blank) =
                (player.id, PlayerWrite { player, token: None, may_be_new: false, renames: false });
            change(&mut backlog.players.entry(id).or_insert((number, blank)).1);
        });
    }

    /// `photo` is some when the room's has changed. `on_receipt` runs on the journal's task,
    /// and hears none if the room has another owner by now.
    pub(crate) fn save_room(
        &self,
        code: RoomCode,
        fence: Fence,
        save: Save,
        photo: Option<Option<Photo>>,
        on_receipt: impl FnOnce(Option<Saved>) + Send + Sync + 'static,
    ) {
        self.change_room(code, fence, usize::from(save.race.is_some()), |write| {
            (write.state, write.ticket, write.pair) =
                (Some(save.state), save.ticket, save.pair.or(write.pair));
            write.attempts.extend(save.attempt);
            write.races.extend(save.race);
            write.photo = photo.or(write.photo.take());
            write.on_receipt = Some(Box::new(on_receipt));
        });
    }

    pub(crate) fn forget_room(&self, code: RoomCode, fence: Fence) {
        self.change_room(code, fence, 0, |write| (write.state, write.photo) = (None, Some(None)));
    }

    fn change_room(
        &self,
        code: RoomCode,
        fence: Fence,
        new_races: usize,
        change: impl FnOnce(&mut RoomWrite),
    ) {
        self.submit(|backlog, number| {
            backlog.races += new_races;
            change(
                &mut backlog
                    .rooms
                    .entry(code)
                    .or_insert_with(|| (number, RoomWrite::new(code, fence)))
                    .1,
            );
        });
    }

    fn submit(&self, add: impl FnOnce(&mut Backlog, u64)) {
        let mut backlog = self.backlog.lock();
        backlog.submitted += 1;
        let number = backlog.submitted;
        add(&mut backlog, number);
        self.wake.notify_one();
    }

    /// Rises with each write.
    pub(crate) fn submitted(&self) -> u64 {
        self.backlog.lock().submitted
    }

    /// Takes a number from [`Journal::submitted`].
    pub(crate) fn is_durable(&self, write: u64) -> bool {
        *self.committed.borrow() >= write
    }

    /// Waits, but not for long, until every write so far is durable.
    pub(crate) async fn flush(&self) -> Result<(), Refusal> {
        let (wanted, mut committed) = (self.submitted(), self.committed.subscribe());
        let waited = timeout(TIMEOUT, committed.wait_for(|&done| done >= wanted)).await;
        waited.map(drop).map_err(|_| unreachable_store())
    }

    /// Fails while the backlog is full, when nothing that would add to it may begin.
    pub(crate) fn check_space(&self) -> Result<(), Refusal> {
        if self.backlog() < self.max_backlog { Ok(()) } else { Err(unreachable_store()) }
    }

    /// How many writes are not durable yet.
    pub(crate) fn backlog(&self) -> usize {
        let backlog = self.backlog.lock();
        let in_hand = backlog.in_hand.map_or(0, |(_, size)| size);
        backlog.players.len() + backlog.rooms.len() + backlog.races + in_hand
    }

    /// Fails while a write has been waiting for too long.
    pub(crate) fn check_health(&self) -> Result<(), Refusal> {
        let stuck =
            self.backlog.lock().in_hand.is_some_and(|(since, _)| since.elapsed() >= TIMEOUT);
        if stuck { Err(unreachable_store()) } else { Ok(()) }
    }

    async fn write_for_ever(self: Arc<Self>) {
        let mut commits = Meter::default();
        loop {
            if self.backlog() == 0 {
                self.wake.notified().await;
                continue;
            }
            // Before the commit and not after it, so that writes which come together stay together.
            if !commits.charge(PROMPT_COMMITS, clock::now()) && self.backlog() < MAX_BATCH {
                sleep(GATHER).await;
            }
            let (batch, last) = {
                let mut backlog = self.backlog.lock();
                (backlog.take_batch(), backlog.last_not_queued())
            };
            write(&*self.storage, batch).await;
            self.backlog.lock().in_hand = None;
            self.committed.send_replace(last);
        }
    }
}

/// Returns once the batch is durable, less any write that the database will never take.
async fn write(storage: &dyn Storage, batch: Batch) {
    let (mut care, mut time_limit, mut failing) = (Care::AllOrNothing, FIRST_COMMIT_TIMEOUT, false);
    let receipts = loop {
        let started = Instant::now();
        let error = match timeout(time_limit, storage.commit(&batch, care)).await {
            Ok(Ok(receipts)) => {
                metrics::histogram!(telemetry::COMMIT_TIME).record(started.elapsed());
                break receipts;
            }
            Ok(Err(error)) => error,
            Err(_) => {
                time_limit = (time_limit * 2).min(LONGEST_COMMIT_TIMEOUT);
                sqlx::Error::PoolTimedOut
            }
        };
        metrics::counter!(telemetry::COMMIT_FAILURES).increment(1);
        if !is_final(&error) {
            if !std::mem::replace(&mut failing, true) {
                tracing::error!(%error, "cannot write to the database; results wait in memory");
            }
            sleep(RETRY_EVERY).await;
        } else if std::mem::replace(&mut care, Care::PartByPart) == Care::PartByPart {
            return tracing::error!(%error, "the database refuses a commit, which is dropped");
        }
    };
    if failing {
        tracing::info!("the database takes writes again");
    }
    batch.deliver(receipts).await;
}
