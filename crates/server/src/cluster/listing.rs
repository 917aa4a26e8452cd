//! The live list of the whole cluster: each node's best rooms, merged.

use std::collections::HashMap;

use tilerace_core::room::Appeal;
use tilerace_core::wire::RoomView;
use tilerace_core::{Millis, RoomCode};

use super::letters::{NodeId, Question};
use super::term::Term;
use crate::clock;
use crate::live::{Ranking, rank};

const MAX_LISTED: usize = 1000;

/// Whoever finds it stale renews it, and the others wait for that.
pub(super) type SharedListing = tokio::sync::Mutex<Merged>;

#[derive(Default)]
pub(super) struct Merged {
    ranking: Ranking,
    owners: HashMap<RoomCode, NodeId>,
    stale_at: Millis,
}

impl Term {
    pub(super) fn own_ranking(&self) -> Vec<(Appeal, RoomCode)> {
        self.app.rooms.ranking().iter().take(MAX_LISTED).copied().collect()
    }

    /// A page of rooms as they are now, and how many there are in all.
    pub(crate) async fn list(&self, offset: usize, limit: usize) -> (Vec<RoomView>, usize) {
        let (page, total) = self.page(offset, limit).await;
        let mut by_owner: HashMap<NodeId, Vec<RoomCode>> = HashMap::new();
        page.iter().for_each(|&(code, owner)| by_owner.entry(owner).or_default().push(code));
        let asking = by_owner.into_iter().map(|(owner, codes)| {
            self.ask_briefly::<Vec<RoomView>>(owner, Question::ListedViews(codes))
        });
        let mut views: Vec<RoomView> =
            futures_util::future::join_all(asking).await.into_iter().flatten().flatten().collect();
        views.sort_by_key(|view| page.iter().position(|&(code, _)| code == view.code));
        (views, total)
    }

    async fn page(&self, offset: usize, limit: usize) -> (Vec<(RoomCode, NodeId)>, usize) {
        let asked_at = clock::now();
        let mut merged = self.listing.lock().await;
        if asked_at >= merged.stale_at {
            let answers = self.ask_all::<Vec<(Appeal, RoomCode)>>(Question::Ranking).await;
            let owners = answers
                .iter()
                .flat_map(|(node, rooms)| rooms.iter().map(|&(_, code)| (code, *node)));
            let owners: HashMap<_, _> = owners.collect();
            let (ranking, stale_at) =
                rank(answers.into_iter().flat_map(|(_, rooms)| rooms).collect(), owners.len());
            *merged = Merged { ranking, owners, stale_at };
        }
        let listed = merged.ranking.iter().take(MAX_LISTED);
        let page =
            listed.clone().skip(offset).take(limit).map(|(_, code)| (*code, merged.owners[code]));
        (page.collect(), listed.len())
    }
}
