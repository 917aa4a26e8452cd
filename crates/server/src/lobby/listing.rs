//! The live list: this server's listed rooms, merged with the best of each peer's.

use std::collections::HashMap;

use futures_util::future::join_all;
use tilerace_core::wire::{Refusal, RoomView};
use tilerace_core::{Millis, RoomCode};

use super::Lobby;
use super::locator::Locator;
use super::messages::Message;
use crate::clock;
use crate::cluster::NodeId;
use crate::rooms::{Ranking, Rooms, WatchRank, rank};

/// The most rooms in a merged list.
const MAX_MERGED: usize = 1000;

/// Whoever finds it stale renews it, and the others wait for that.
pub(super) type SharedListing = tokio::sync::Mutex<Merged>;

#[derive(Default)]
pub(super) struct Merged {
    ranking: Ranking,
    /// Of the rooms on peers.
    owners: HashMap<RoomCode, NodeId>,
    stale_at: Millis,
}

pub(super) fn own_ranking(rooms: &Rooms) -> Vec<(WatchRank, RoomCode)> {
    rooms.ranking().iter().take(MAX_MERGED).copied().collect()
}

pub(super) fn own_views(rooms: &Rooms, codes: Vec<RoomCode>) -> Vec<RoomView> {
    codes.into_iter().filter_map(|code| rooms.listed_view(code)).collect()
}

impl Lobby {
    /// A page of rooms as they are now, and how many there are in all.
    pub(crate) async fn list(
        &self,
        offset: usize,
        limit: usize,
    ) -> Result<(Vec<RoomView>, usize), Refusal> {
        let (locator, asked_at) = (self.locator().await?, clock::now());
        let mut merged = locator.listing.lock().await;
        if asked_at >= merged.stale_at {
            *merged = merge(&locator).await;
        }
        let page: Vec<RoomCode> =
            merged.ranking.iter().skip(offset).take(limit).map(|&(_, code)| code).collect();
        let (total, mut by_owner) = (merged.ranking.len(), HashMap::<_, Vec<_>>::new());
        page.iter().for_each(|&code| {
            by_owner.entry(merged.owners.get(&code).copied()).or_default().push(code)
        });
        drop(merged);
        let asking = by_owner.into_iter().map(|(owner, codes)| {
            let peer = owner.and_then(|node| locator.directory.peer(node));
            async move {
                match peer {
                    Some(peer) => {
                        peer.ask_briefly(&Message::ListedViews(codes)).await.unwrap_or_default()
                    }
                    None => own_views(&self.rooms, codes),
                }
            }
        });
        let mut views: Vec<RoomView> = join_all(asking).await.into_iter().flatten().collect();
        views.sort_by_key(|view| page.iter().position(|&code| code == view.code));
        Ok((views, total))
    }
}

async fn merge(locator: &Locator) -> Merged {
    let rooms = &locator.lobby.rooms;
    let Some(member) = locator.directory.member() else {
        return Merged { ranking: rooms.ranking(), ..Merged::default() };
    };
    let (mut all, mut owners) = (own_ranking(rooms), HashMap::new());
    for (peer, theirs) in member.ask_all::<Vec<(WatchRank, RoomCode)>>(&Message::Ranking).await {
        owners.extend(theirs.iter().map(|&(_, code)| (code, peer.id)));
        all.extend(theirs);
    }
    let visited = all.len();
    let (ranking, stale_at) = rank(all, visited);
    Merged { ranking: ranking.iter().take(MAX_MERGED).copied().collect(), owners, stale_at }
}
