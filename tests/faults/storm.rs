//! Every racer loses the connection in the same instant, in mid-race, and comes straight back:
//! once from a network's reset, and once from `kill -9` of the server.

use std::net::SocketAddr;
use std::sync::Arc;

use serde_json::json;
use tilerace_core::wire::{Outcome, Phase, ServerMessage, Welcome};
use tilerace_core::{Moves, RoomCode};
use tilerace_solver::solve_like_a_person;
use tokio::sync::{Barrier, Semaphore};
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::peer::{Peer, pick};
use crate::server::Server;
use crate::{Result, all, require};

const RACERS: usize = 5000;
/// The storm is the reconnecting, so the first arrival is orderly.
const ARRIVING_AT_ONCE: usize = 200;

pub(crate) async fn run() -> Result {
    let server = Server::start().await?;
    let step = Arc::new(Barrier::new(RACERS + 1));
    let door = Arc::new(Semaphore::new(ARRIVING_AT_ONCE));
    let racers: JoinSet<_> =
        (0..RACERS).map(|_| race(server.address, door.clone(), step.clone())).collect();
    let conduct = async {
        step.wait().await;
        let began = Instant::now();
        step.wait().await;
        println!("{RACERS} racers were reset, and all had resumed after {:.1?}", began.elapsed());
        let began = Instant::now();
        let server = server.crash().await?;
        step.wait().await;
        step.wait().await;
        println!("the server was killed, and all had resumed after {:.1?}", began.elapsed());
        Ok(server)
    };
    let (server, _) = tokio::try_join!(conduct, all(racers))?;
    let [races, busy] = server.metrics(["races_total", r#"errors_total{code="busy"}"#]).await?;
    println!("the new server answered busy {busy} times");
    println!("{races} races ended, each with two solves");
    require(races as usize == RACERS / 2, || format!("{RACERS} racers made {races} results"))
}

async fn race(address: SocketAddr, door: Arc<Semaphore>, step: Arc<Barrier>) -> Result {
    let permit = door.acquire().await?;
    let (mut peer, welcome) = Peer::greet(address, None).await?;
    drop(permit);
    let (code, deal) = peer.quick_match().await?;
    let solution = solve_like_a_person(&deal);
    let half = &solution[..solution.len() / 2];
    peer.play(1, 0, half).await?;
    peer.ask(json!({"type": "ping", "id": 1}), pick!(ServerMessage::Pong { .. } => ())).await?;
    peer.idle(step.wait()).await?;

    peer.reset()?;
    let (mut peer, kept) = resume(address, &welcome, code).await?;
    require(*kept == *half, || format!("the server kept {kept} of the moves"))?;
    peer.idle(step.wait()).await?;

    step.wait().await;
    drop(peer);
    let (mut peer, kept) = resume(address, &welcome, code).await?;
    peer.idle(step.wait()).await?;

    peer.play(1, kept.len(), &solution[kept.len()..]).await?;
    let result = peer.until(pick!(ServerMessage::Result(result) => result)).await?;
    let solved = result.standings.iter().all(|standing| standing.outcome == Outcome::Solved);
    require(solved, || format!("not both solved: {result:?}"))
}

/// Gives the moves that the server still has.
async fn resume(address: SocketAddr, before: &Welcome, code: RoomCode) -> Result<(Peer, Moves)> {
    let (mut peer, welcome) = Peer::greet(address, Some(&before.token)).await?;
    let is_same = welcome.player == before.player && welcome.room == Some(code);
    require(is_same, || format!("{:?} came back with no seat", before.player))?;
    let (kept, view) = peer.rejoin(code).await?;
    let goes_on = view.phase == Phase::Racing && view.seats.iter().all(|s| s.outcome.is_none());
    require(goes_on && view.round == 1, || format!("the race did not wait: {view:?}"))?;
    Ok((peer, kept))
}
