//! Keeps an account's practice the same on all of its devices.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, client_bug, refusal};
use tilerace_records::practice::{Entry, Usage};

use crate::limits::{Address, Client, Limits, Turn, Turns};
use crate::store::{PracticePage, PracticeRow, PracticeWrite, Store, no_such_player};
use crate::worker::{Priority, Worker};

/// It holds the longest solve, with its times as text.
pub(crate) const MAX_BODY_BYTES: usize = 2 << 20;
const MAX_ENTRIES: usize = 200;
/// How many bodies and pages may be in memory at once.
const AT_ONCE: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct Practice {
    store: Arc<Store>,
    limits: Arc<Limits>,
    max_bytes: u64,
    turns: Turns,
    /// Reads and writes the JSON, which can take long enough to hold up a race.
    worker: Worker,
}

/// What a device sends. Each entry is read apart, so that a bad one costs no other.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "PracticeUpload")]
pub(crate) struct Upload<'a> {
    #[serde(borrow)]
    #[schemars(with = "Vec<Entry>", length(max = MAX_ENTRIES))]
    entries: Vec<&'a RawValue>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PracticeReceipt")]
pub(crate) struct Receipt {
    /// Every other entry is kept, or was older than the account's copy.
    refused: Vec<Refused>,
    /// The account's cursor before this request. A client that was at it may move on to `cursor`.
    previous_cursor: i64,
    cursor: i64,
    usage: Usage,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "RefusedEntry")]
struct Refused {
    id: String,
    error: Refusal,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PracticeChanges")]
pub(crate) struct Changes {
    pub(crate) entries: Vec<Entry>,
    /// The `after` of the next request.
    pub(crate) cursor: i64,
    pub(crate) more: bool,
    usage: Usage,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PracticeSettings")]
pub(crate) struct Settings {
    on_profile: bool,
    usage: Usage,
}

impl Practice {
    pub(crate) fn start(
        store: Arc<Store>,
        limits: Arc<Limits>,
        max_mib: u16,
    ) -> Result<Self, String> {
        let busy = || {
            refusal!(
                Busy,
                "practice",
                "The server is busy with others' solves. Try again in a moment."
            )
        };
        let turns = Turns::new(AT_ONCE, TIMEOUT, busy);
        let worker = Worker::start("practice", Priority::Low, ())?;
        Ok(Self { store, limits, max_bytes: u64::from(max_mib) << 20, turns, worker })
    }

    /// A body is received only in its turn.
    pub(crate) async fn turn(&self, client: Client) -> Result<Turn, Refusal> {
        self.turns.wait(client).await
    }

    /// Runs work on a body or a page, away from the threads that run races.
    pub(crate) async fn apart<T: Send + 'static>(
        &self,
        turn: &Turn,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.worker.run(turn.clone(), |()| work()).await.ok_or_else(|| self.turns.busy())
    }

    pub(crate) async fn add(
        &self,
        (from, player): (Address, PlayerId),
        turn: &Turn,
        body: Bytes,
    ) -> Result<Receipt, Refusal> {
        let (rows, mut refused) = self.apart(turn, move || read_upload(&body)).await??;
        self.limits.charge_practice(from, rows.iter().map(|row| row.stamp().bytes).sum())?;
        let written = self.store.add_practice(player, rows, self.max_bytes).await?;
        let PracticeWrite { previous, account, left_out } = written.ok_or_else(no_such_player)?;
        let full = refusal!(
            TooLarge,
            "practice_full",
            "An account keeps at most {mib} MiB of practice, and yours is full.",
            mib = self.max_bytes >> 20
        );
        refused.extend(left_out.into_iter().map(|id| Refused { id, error: full.clone() }));
        let usage = account.usage(self.max_bytes);
        Ok(Receipt { refused, previous_cursor: previous, cursor: account.sequence, usage })
    }

    /// Reads a page of changes, and hands it to `write` on the worker's thread.
    pub(crate) async fn changes<T: Send + 'static>(
        &self,
        player: PlayerId,
        after: i64,
        turn: &Turn,
        write: impl FnOnce(Changes) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let PracticePage { rows, cursor, account } =
            self.store.practice_after(player, after).await?;
        let (more, usage) = (cursor < account.sequence, account.usage(self.max_bytes));
        let entries = || rows.into_iter().filter_map(PracticeRow::unpack).collect();
        self.apart(turn, move || write(Changes { entries: entries(), cursor, more, usage })).await
    }

    pub(crate) async fn settings(&self, player: PlayerId) -> Result<Settings, Refusal> {
        let account = self.store.practice_account(player).await?;
        Ok(Settings { on_profile: account.on_profile, usage: account.usage(self.max_bytes) })
    }
}

fn read_upload(body: &[u8]) -> Result<(Vec<PracticeRow>, Vec<Refused>), Refusal> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }

    let malformed = || {
        client_bug!(
            BadMessage,
            "The body needs `entries`: up to {MAX_ENTRIES}, each with its own `id`."
        )
    };
    let upload: Upload = serde_json::from_slice(body).map_err(|_| malformed())?;
    let (mut rows, mut refused, mut ids) = (Vec::new(), Vec::new(), HashSet::new());
    for json in upload.entries {
        let Named { id } = serde_json::from_str(json.get()).map_err(|_| malformed())?;
        if !ids.insert(id.clone()) || ids.len() > MAX_ENTRIES {
            return Err(malformed());
        }
        match read::<Entry>(json.get().as_bytes()).and_then(|entry| entry.check().map(|()| entry)) {
            Ok(entry) => rows.push(PracticeRow::pack(entry)),
            Err(error) => refused.push(Refused { id, error }),
        }
    }
    Ok((rows, refused))
}

/// Reads nested JSON, and names the field that is wrong.
pub(crate) fn read<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Refusal> {
    const MAX_CAUSE_CHARS: usize = 200;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(
        |error| {
            let cause: String = error.to_string().chars().take(MAX_CAUSE_CHARS).collect();
            client_bug!(BadValue, "That cannot be read: {cause}.")
        },
    )
}
