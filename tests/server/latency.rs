//! The sleeps here are the racers thinking. Every assertion holds however late a sleep ends,
//! but for the one that allows several tries.

use std::time::Duration;

use tokio::time::sleep;

use crate::support::*;

async fn distant_guest(server: &Server) -> Peer {
    let proxy = delaying_proxy(&server.address, Duration::from_millis(75)).await;
    Peer::connect(&proxy).await.greet(json!({})).await
}

/// A guest who answers the first ping frame 600 ms late.
async fn stalling_guest(server: &Server) -> Peer {
    let mut peer = Peer::connect(&server.address).await;
    peer.send(json!({"type": "hello", "protocol": 1})).await;
    peer.expect("welcome").await;
    sleep(Duration::from_millis(600)).await;
    peer.pending().await;
    peer
}

async fn solve_after(peer: &mut Peer, thinking_ms: u64, claim: Option<u64>) -> Value {
    peer.send(json!({"type": "ready"})).await;
    peer.skip_to("deal").await;
    sleep(Duration::from_millis(thinking_ms)).await;
    let at = claim.map(|at| [at; 3]);
    peer.send(json!({"type": "move", "round": 1, "seq": 0, "moves": SOLUTION, "at": at})).await;
    peer.skip_to("result").await
}

/// Races on a fresh room, and gives each racer's time and the arrival of the first one's moves.
async fn duel(
    first: (&mut Peer, u64, Option<u64>),
    second: (&mut Peer, u64),
    watcher: &mut Peer,
) -> [u64; 3] {
    let code = first.0.create(json!({"board": BOARD})).await["code"].clone();
    second.0.join(&code).await;
    watcher.watch(&code).await;
    let (result, _) = tokio::join!(
        solve_after(first.0, first.1, first.2),
        solve_after(second.0, second.1, Some(second.1))
    );
    let moved = watcher.until(|message| message["type"] == "moved" && message["seat"] == 0).await;
    watcher.skip_to("result").await;
    let standings = result["standings"].as_array().unwrap();
    let time = |seat: u64| &standings.iter().find(|s| s["seat"] == seat).unwrap()["time_ms"];
    assert!(standings[0]["time_ms"].as_u64() <= standings[1]["time_ms"].as_u64());
    [time(0), time(1), &moved["at"][2]].map(|ms| ms.as_u64().unwrap())
}

#[tokio::test]
async fn a_distant_racer_who_solves_60_ms_faster_wins() {
    let server = Server::start().await;
    let mut far = distant_guest(&server).await;
    let (mut near, mut watcher) = (server.guest().await, server.guest().await);
    // A busy machine can hold up one move by 60 ms. Without the credit no try could succeed.
    for _ in 0..8 {
        let [far_ms, near_ms, arrival] =
            duel((&mut far, 300, None), (&mut near, 360), &mut watcher).await;
        assert!((150..=200).contains(&(arrival - far_ms)), "{arrival} - {far_ms}");
        if far_ms < near_ms && near_ms < arrival {
            return;
        }
    }
    panic!("the distant racer never won");
}

#[tokio::test]
async fn delaying_pongs_or_lying_in_at_gains_at_most_200_ms() {
    let server = Server::start().await;
    let mut cheat = stalling_guest(&server).await;
    let (mut honest, mut watcher) = (server.guest().await, server.guest().await);
    let [time, _, arrival] = duel((&mut cheat, 500, None), (&mut honest, 0), &mut watcher).await;
    assert_eq!(arrival - time, 200);
    let [time, _, claimed] = duel((&mut cheat, 500, Some(1)), (&mut honest, 0), &mut watcher).await;
    assert!(claimed == 1 && time >= 300, "{time}");
}
