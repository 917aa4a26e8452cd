use std::collections::BTreeMap;

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tilerace_core::{Board, Moves};
use tokio::net::TcpSocket;
use tokio::sync::Barrier;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

/// A room as a client knows it from messages alone.
#[derive(Default, Debug, PartialEq)]
struct Mirror {
    boards: BTreeMap<u64, (Board, u64)>,
    standings: Value,
}

impl Mirror {
    fn apply(&mut self, message: &Value) {
        let number = |value: &Value| value.as_u64().unwrap();
        match message["type"].as_str().unwrap() {
            "room" => {
                for seat in message["seats"].as_array().unwrap() {
                    let board = seat["board"].as_str().unwrap().parse().unwrap();
                    self.boards.insert(number(&seat["seat"]), (board, number(&seat["move_count"])));
                }
                self.standings = message["result"]["standings"].clone();
            }
            "moved" => {
                let (board, count) = self.boards.get_mut(&number(&message["seat"])).unwrap();
                let moves = Moves::from_letters(message["moves"].as_str().unwrap()).unwrap();
                assert_eq!(message["seq"], *count, "a hole or an overlap");
                board.play_all(&moves).unwrap();
                *count += moves.len() as u64;
            }
            "result" => self.standings = message["standings"].clone(),
            _ => {}
        }
    }

    /// Follows the race to its result. Later views are not heeded, since they would mend mistakes.
    async fn follow(mut self, peer: &mut Peer, own_seat: Option<u64>) -> Self {
        while self.standings.is_null() {
            let message = peer.next().await;
            if message["type"] != "room" {
                self.apply(&message);
            }
        }
        self.boards.retain(|&seat, _| Some(seat) != own_seat);
        self
    }

    fn of(room: &Value) -> Self {
        let mut mirror = Self::default();
        mirror.apply(room);
        mirror
    }
}

#[tokio::test]
async fn sixteen_racers_and_200_restless_spectators_all_end_with_the_servers_boards() {
    let server = Server::start().await;
    let (mut racers, code) = server.party::<16>(json!({"capacity": 16, "board": BOARD})).await;
    let mut spectators = join_all((0..200).map(|_| server.guest())).await;
    Peer::start(&mut racers.each_mut()).await;
    let start = server.guest().await.watch(&code).await;
    let last_moves = Barrier::new(216);
    let (code, start, last_moves) = (&code, &start, &last_moves);
    let pause = |rng: &mut StdRng, ms| {
        tokio::time::sleep(std::time::Duration::from_millis(rng.random_range(0..ms)))
    };

    let racing = racers.iter_mut().zip(0..).map(|(racer, seat)| async move {
        let mut rng = StdRng::seed_from_u64(seat);
        for seq in 0..40 {
            pause(&mut rng, 60).await;
            racer.play(1, seq, ["L", "R"][seq % 2]).await;
        }
        last_moves.wait().await;
        racer.play(1, 40, if seat % 4 == 0 { "D" } else { SOLUTION }).await;
        racer.send(json!({"type": "resign"})).await;
        (Some(seat), Mirror::of(start).follow(racer, Some(seat)).await)
    });
    let watching = spectators.iter_mut().zip(100..).map(|(spectator, seed)| async move {
        let mut rng = StdRng::seed_from_u64(seed);
        for _ in 0..rng.random_range(0..3) {
            let mut mirror = Mirror::of(&spectator.watch(code).await);
            pause(&mut rng, 400).await;
            spectator.send(json!({"type": "leave"})).await;
            spectator.pending().await.iter().for_each(|message| mirror.apply(message));
        }
        pause(&mut rng, 400).await;
        let mirror = Mirror::of(&spectator.watch(code).await);
        last_moves.wait().await;
        (None, mirror.follow(spectator, None).await)
    });
    let (racers_saw, spectators_saw) = tokio::join!(join_all(racing), join_all(watching));

    let end = server.guest().await.watch(code).await;
    assert_eq!(end["result"]["standings"].as_array().unwrap().len(), 16);
    for (own_seat, seen) in racers_saw.into_iter().chain(spectators_saw) {
        let mut truth = Mirror::of(&end);
        truth.boards.retain(|&seat, _| Some(seat) != own_seat);
        assert_eq!(seen, truth);
    }
}

#[tokio::test]
async fn a_spectator_who_does_not_read_is_owed_a_bounded_amount_and_then_catches_up() {
    let server = Server::with(&["--reconnect-grace", "1h"]).await;
    let (mut racers, code) = server.party::<8>(json!({"capacity": 8, "size": "16x16"})).await;
    Peer::start(&mut racers.each_mut()).await;
    let tcp = TcpSocket::new_v4().unwrap();
    tcp.set_recv_buffer_size(64 * 1024).unwrap();
    // A proxy would buffer in its place.
    let tcp = tcp.connect(server.processes[0].address.parse().unwrap()).await.unwrap();
    let (mut stalled, _) = tokio_tungstenite::client_async("ws://localhost/ws", tcp).await.unwrap();
    for message in [json!({"type": "hello", "protocol": 1}), json!({"type": "watch", "room": code})]
    {
        stalled.send(Message::text(message.to_string())).await.unwrap();
    }
    while !stalled.next().await.unwrap().unwrap().to_text().is_ok_and(|text| text.contains("seats"))
    {
    }

    // Each turn of the lock sends everyone a view of eight large boards. The host gets them all.
    let ([mut host, ..], mut owed) = ({ racers }, 0);
    for turn in 0..120 {
        // One socket may not send so many at once.
        if turn % 60 == 0 {
            host = server.again(&host).await;
            host.join(&code).await;
        }
        let locked = turn % 2 == 0;
        host.send(json!({"type": "lock", "locked": locked})).await;
        let mut text = String::new();
        while !text.contains(&format!(r#""locked":{locked}"#)) {
            text = patiently("the view", host.client.receive_text()).await.unwrap();
        }
        owed += text.len();
    }
    host.send(json!({"type": "rename", "name": "The last"})).await;
    host.until(|room| room["seats"][0]["player"]["name"] == "The last").await;
    let mut received = 0;
    loop {
        let frame = patiently("the catching up", stalled.next()).await.unwrap().unwrap();
        received += frame.len();
        if frame.to_text().is_ok_and(|text| text.contains("The last")) {
            break;
        }
    }
    assert!(owed > 1_000_000 && received < owed * 2 / 3, "{received} of {owed}");
}

#[tokio::test]
async fn the_size_of_the_audience_is_told_without_a_room() {
    let server = Server::start().await;
    let (mut host, _friend, code) = server.seated().await;
    let mut spectator = server.guest().await;
    spectator.watch(&code).await;
    assert_eq!(host.next_of_any_type().await, json!({"type": "audience", "spectators": 1}));
    drop(spectator);
    assert_eq!(host.next_of_any_type().await, json!({"type": "audience", "spectators": 0}));
}

/// How many messages it takes for 40 moves, each sent by itself, to reach a rival.
async fn messages_for_40_moves<const RACERS: usize>(server: &Server) -> usize {
    let (mut racers, _) = server.party::<RACERS>(json!({"board": BOARD, "capacity": RACERS})).await;
    Peer::start(&mut racers.each_mut()).await;
    for seq in 0..40 {
        racers[0].play(1, seq, ["L", "R"][seq % 2]).await;
    }
    let (mut moves, mut times, mut messages) = (String::new(), 0, 0);
    while moves.len() < 40 {
        let moved = racers[1].skip_to("moved").await;
        assert_eq!(moved["seq"], moves.len());
        moves += moved["moves"].as_str().unwrap();
        times += moved["at"].as_array().unwrap().len();
        messages += 1;
    }
    assert_eq!((moves, times), ("LR".repeat(20), 40));
    messages
}

#[tokio::test]
async fn a_duel_passes_each_move_on_by_itself_and_a_full_room_merges_them() {
    let server = Server::start().await;
    assert_eq!(messages_for_40_moves::<2>(&server).await, 40);
    assert!(messages_for_40_moves::<16>(&server).await < 40);
}
