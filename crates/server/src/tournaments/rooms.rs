//! Carries out a tournament's orders for its rooms, and learns how each stands.

use std::collections::HashMap;

use futures_util::future::join_all;
use tilerace_core::wire::{ErrorCode, Refusal, RoomView};
use tilerace_core::{PlayerId, RoomCode};
use tilerace_tournament::{Report, RoomOrder};
use tokio::time::timeout;

use super::registry::Registry;
use crate::limits::Address;

#[derive(Default)]
pub(super) struct Tended {
    /// A room that could not be opened or asked has none, and is tried again in the next turn.
    pub(super) reports: HashMap<RoomCode, Report>,
    /// The people who are missing from their seats.
    pub(super) calls: HashMap<PlayerId, RoomCode>,
    pub(super) views: Vec<RoomView>,
}

/// Bots count against the address `from`.
pub(super) async fn tend(
    registry: &Registry,
    from: Option<Address>,
    orders: &[RoomOrder],
) -> Tended {
    // All at once, so that the heats of a round get their start together.
    let time_limit = registry.lease().short_timeout() * 2;
    let answers =
        join_all(orders.iter().map(|order| timeout(time_limit, carry_out(registry, order))));
    let (mut tended, lobby) = (Tended::default(), &registry.lobby);
    for (order, answer) in orders.iter().zip(answers.await) {
        let Ok(Ok((report, view))) = answer else { continue };
        tended.reports.insert(order.room, report);
        for player in view.iter().flat_map(|view| order.missing_from(view)) {
            if !player.is_house() {
                tended.calls.insert(player.id, order.room);
            } else if let Some(room) = lobby.rooms.get(order.room) {
                // A bot for which there is no place is one who has not come.
                let _ = lobby.bots.seat_entrant(&room, player.id, from);
            }
        }
        tended.views.extend(view);
    }
    tended
}

async fn carry_out(
    registry: &Registry,
    order: &RoomOrder,
) -> Result<(Report, Option<RoomView>), Refusal> {
    let lobby = &registry.lobby;
    if let Some(opening) = &order.opening {
        lobby.open_fixture(order.room, opening.clone()).await?;
    }
    match (lobby.cue(order.room, order.cue, &order.invitees).await, order.race) {
        (Ok(view), _) => Ok((Report::of(&view), Some(view))),
        (Err(refusal), _) if refusal.code != ErrorCode::NoSuchRoom => Err(refusal),
        (Err(_), None) => Ok((Report::Gone, None)),
        (Err(_), Some(race)) => {
            lobby.rooms.services.journal.flush().await?;
            let stored = registry.store.replay(race).await?;
            Ok((stored.map_or(Report::Gone, |race| Report::Over(race.finishes())), None))
        }
    }
}
