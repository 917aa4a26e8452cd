use std::time::Duration;

use crate::support::*;

#[tokio::test]
async fn a_message_holds_at_most_16_kib() {
    let server = Server::start().await;
    let mut guest = server.guest().await;
    let ping = r#"{"type":"ping","id":1}"#;
    guest.client.send_text(&format!("{ping:16384}")).await.unwrap();
    guest.expect("pong").await;
    guest.client.send_text(&format!("{ping:16385}")).await.unwrap();
    assert_eq!(guest.close_code().await, Some(1009));
}

#[tokio::test]
async fn a_flood_is_closed_after_its_burst_and_the_rival_races_on() {
    let server = Server::start().await;
    let (mut flooder, mut friend, _) = server.racing().await;
    for id in 0..1000 {
        flooder.send(json!({"type": "ping", "id": id})).await;
    }
    assert_eq!(
        flooder.until(|message| message["type"] != "pong" || message["id"] == 80).await["id"],
        80
    );
    assert_eq!(flooder.skip_to("error").await["code"], "flooding");
    assert_eq!(flooder.close_code().await, Some(1008));
    friend.play(1, 0, SOLUTION).await;
    assert_eq!(friend.expect("finished").await["place"], 1);
}

#[tokio::test]
async fn a_burst_of_single_moves_after_a_stall_is_no_flood_even_once_the_next_round_has_begun() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    // The stall: a second at the pace bound is worth 150 more moves.
    tokio::time::sleep(Duration::from_secs(1)).await;
    for seq in 0..440 {
        host.play(1, seq, ["L", "R"][seq % 2]).await;
    }
    host.assert_quiet().await;
    host.send(json!({"type": "resign"})).await;
    friend.send(json!({"type": "resign"})).await;
    host.skip_to("result").await;
    friend.skip_to("result").await;
    Peer::start(&mut [&mut host, &mut friend]).await;
    for seq in 0..290 {
        friend.play(1, seq, "L").await;
    }
    friend.assert_quiet().await;
}

#[tokio::test]
async fn resending_without_end_is_a_flood() {
    let server = Server::start().await;
    let (mut host, _friend, _) = server.racing().await;
    let again = json!({"type": "move", "round": 1, "seq": 0, "moves": "U"}).to_string();
    for _ in 0..3000 {
        let _ = host.client.send_text(&again).await;
    }
    assert_eq!(host.skip_to("error").await["code"], "flooding");
}

#[tokio::test]
async fn pongs_do_not_count_against_a_burst() {
    let server = Server::start().await;
    let (_party, code) = server.party::<1>(json!({})).await;
    let mut peer = Peer::connect(&server.address).await;
    peer.send(json!({"type": "hello", "protocol": 1})).await;
    for _ in 0..90 {
        peer.send(json!({"type": "join", "room": code})).await;
    }
    for _ in 0..2 {
        assert!(peer.pending().await.iter().all(|message| message["type"] != "error"));
    }
}
