//! Ownership of something that is not a room: a note, which is only its text.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;

use super::harness::{Site, any_player, on_both_directories};
use crate::directory::ownership::{self, Found, Owner, Ownership};
use crate::store::{Fence, Stored, Table};

const NOTES: Table = Table { name: "notes", key: "id", kind: "note", ended: None };
const CREATE: &str =
    "CREATE TABLE notes (id TEXT PRIMARY KEY, state TEXT NOT NULL, epoch BIGINT NOT NULL)";

on_both_directories!(
    a_thing_has_one_owner_and_the_next_restores_it_and_shuts_the_last_out,
    a_start_lasts_until_the_store_has_given_everything_back,
);

/// A state is the note's id, a colon, and its text.
struct Notes {
    ownership: Ownership,
    running: Mutex<HashMap<String, (String, Fence)>>,
}

impl Owner for Notes {
    type Thing = (String, Fence);

    fn ownership(&self) -> &Ownership {
        &self.ownership
    }

    fn running(&self, id: &str) -> Option<Self::Thing> {
        self.running.lock().get(id).cloned()
    }

    fn running_ids(&self) -> Vec<String> {
        self.running.lock().keys().cloned().collect()
    }

    async fn restore(self: &Arc<Self>, stored: Stored) -> Result<Found<Self::Thing>, Refusal> {
        let (id, text) = stored.state.split_once(':').unwrap();
        let note = (text.to_owned(), stored.fence);
        assert!(self.running.lock().insert(id.into(), note.clone()).is_none(), "restored twice");
        Ok(Found::Here(note))
    }

    fn is_draining(&self) -> bool {
        false
    }
}

async fn execute(site: &Site, sql: &'static str) {
    sqlx::raw_sql(sql).execute(&mut site.database().await).await.unwrap();
}

async fn start_notes(site: &Site, server: usize) -> Arc<Notes> {
    let ownership =
        Ownership::new(&NOTES, site.directory(server), site.servers[server].journal.clone());
    let notes = Arc::new(Notes { ownership, running: Mutex::default() });
    ownership::start(&notes).await;
    notes
}

async fn a_thing_has_one_owner_and_the_next_restores_it_and_shuts_the_last_out(mut site: Site) {
    execute(&site, CREATE).await;
    let store = site.store.clone();
    let write = async |id: &str, fence, text: &str| {
        store.write_owned(&NOTES, id, fence, Some(&format!("{id}:{text}"))).await.unwrap()
    };
    // More than one search reads at once.
    let ids: Vec<String> = (0..120).map(|number| number.to_string()).collect();
    let first = start_notes(&site, 0).await;
    first.ownership.claim(&ids).await.unwrap();
    for id in &ids {
        assert!(write(id, Fence::default(), "old").await);
    }
    if site.directory(0).member().is_some() {
        let other = start_notes(&site, 1).await;
        let found = ownership::find(&other, "7").await.unwrap();
        assert!(matches!(found, Found::At(peer) if peer.id == site.directory(0).lease().id));
        assert_eq!(other.running_ids().len(), 0);
    }

    site.restart().await;
    let next = start_notes(&site, 1).await;
    assert_eq!(next.running_ids().len(), ids.len());
    let Found::Here((text, fence)) = ownership::find(&next, "7").await.unwrap() else { panic!() };
    assert_eq!((text.as_str(), fence.epoch), ("old", 1));
    assert!(matches!(ownership::find(&next, "none").await.unwrap(), Found::Nowhere));
    assert!(write("7", fence, "new").await);
    assert!(!write("7", Fence::default(), "late").await);
    let state = sqlx::query_scalar::<_, String>("SELECT state FROM notes WHERE id = '7'");
    assert_eq!(state.fetch_one(&mut site.database().await).await.unwrap(), "7:new");
}

async fn a_start_lasts_until_the_store_has_given_everything_back(site: Site) {
    execute(&site, CREATE).await;
    let fail_once = "INSERT INTO notes VALUES ('7', '7:old', 0);
        CREATE TABLE tries (one INTEGER);
        CREATE TRIGGER fail_once BEFORE UPDATE ON notes WHEN NOT EXISTS (SELECT 1 FROM tries)
        BEGIN INSERT INTO tries VALUES (1); SELECT RAISE(FAIL, 'not now'); END";
    execute(&site, fail_once).await;
    assert_eq!(start_notes(&site, 0).await.running_ids(), ["7"]);
}

#[tokio::test]
async fn a_closed_thing_stays_claimed_while_the_store_may_still_have_it() {
    let site = Site::start(true).await;
    execute(&site, CREATE).await;
    execute(&site, "INSERT INTO notes VALUES ('7', '7:old', 0)").await;
    let (owner, other) = (start_notes(&site, 0).await, start_notes(&site, 1).await);
    // The journal now has a write that it cannot commit.
    let mut blocker = site.database().await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut blocker).await.unwrap();
    site.servers[0].journal.expect_player(any_player());
    ownership::give_up(&owner, "7".into());
    owner.running.lock().clear();
    assert!(matches!(ownership::find(&owner, "7").await, Ok(Found::Nowhere)));
    assert!(matches!(ownership::find(&other, "7").await, Ok(Found::At(_))));
}
