//! Answers that can run to megabytes: a race with long solutions, and a player's export.
//!
//! Only a few are sent at a time, and each is read and written a run at a time, as fast as its
//! client takes it. So they need little memory, and no runtime worker is held up.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{RaceId, refusal};

use super::Services;
use crate::limits::{Client, Turn, Turns};
use crate::store::{Replay, ReplayedRun};
use crate::worker::{Priority, Worker};

const AT_ONCE: usize = 4;
const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Downloads {
    turns: Turns,
    writer: Worker,
}

/// One of them, which keeps its turn until it is dropped.
#[derive(Clone)]
pub(super) struct Download {
    pub(super) services: Arc<Services>,
    turn: Turn,
}

impl Downloads {
    pub(crate) fn start() -> Result<Self, String> {
        let busy = || {
            refusal!(
                Busy,
                "downloads",
                "Too many large downloads are under way. Try again in a moment."
            )
        };
        let turns = Turns::new(AT_ONCE, TIMEOUT, busy);
        Ok(Self { turns, writer: Worker::start("downloads", Priority::Low, ())? })
    }
}

impl Download {
    pub(super) async fn begin(services: Arc<Services>, client: Client) -> Result<Self, Refusal> {
        Ok(Self { turn: services.downloads.turns.wait(client).await?, services })
    }

    /// A race as JSON, after the text `before`.
    pub(super) fn race(
        self,
        before: &str,
        mut replay: Replay,
    ) -> impl Stream<Item = Result<Bytes, Refusal>> + use<> {
        let (race, runs) = (replay.id, std::mem::take(&mut replay.standings));
        // The standings are the last field, so without these two characters their list stays open.
        const CLOSING: &[u8] = b"]}";
        let head = json_after(before, &replay);
        let head = head.slice(..head.len() - CLOSING.len());
        let runs = stream::iter(runs.into_iter().enumerate()).then(move |(index, run)| {
            self.clone().run(if index > 0 { "," } else { "" }, race, run)
        });
        stream::iter([Ok(head)]).chain(runs).chain(stream::iter([Ok(CLOSING.into())]))
    }

    async fn run(
        self,
        before: &'static str,
        race: RaceId,
        mut run: ReplayedRun,
    ) -> Result<Bytes, Refusal> {
        if run.solution.is_some() {
            return Ok(json_after(before, &run));
        }
        self.services.store.complete(race, &mut run).await?;
        let Downloads { turns, writer } = &self.services.downloads;
        writer.run(self.turn, move |()| json_after(before, &run)).await.ok_or_else(|| turns.busy())
    }
}

pub(super) fn json_after(before: &str, value: &impl Serialize) -> Bytes {
    let mut text = Vec::from(before);
    serde_json::to_writer(&mut text, value).expect("what the store gives is plain JSON");
    text.into()
}
