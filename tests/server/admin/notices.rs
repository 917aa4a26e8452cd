use super::Admin;
use crate::support::*;

on_both_databases!(an_announcement_reaches_open_and_new_sockets_until_it_expires);

/// The notice that a socket gets with its `welcome`, if any.
async fn notice_on_arrival(server: &Server) -> Option<Value> {
    let mut peer = Peer::connect(&server.address).await;
    peer.ask(json!({"type": "hello", "protocol": 1}), "welcome").await;
    peer.pending().await.pop()
}

/// Runs `pause` or `resume`, and waits until every node has heard of it.
async fn switch(server: &Server, command: &str) {
    let mut listeners = vec![];
    for node in 0..server.processes.len() {
        listeners.push(server.guest_on(node).await);
    }
    server.run(&["admin", command]).await;
    for listener in &mut listeners {
        assert_eq!(listener.skip_to("notice").await["paused"], command == "pause");
    }
}

async fn an_announcement_reaches_open_and_new_sockets_until_it_expires(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (admin, mut ada) = (Admin::promote(&server).await, server.guest().await);
    assert_eq!(notice_on_arrival(&server).await, None);
    let form =
        json!({"action": "announce", "text": " Down at\n<b>five</b>", "duration_ms": 1_800_000});
    let entry = admin.send(&server, form.clone()).await;
    assert_eq!(admin.send(&server, form).await, Value::Null);
    let notice = ada.expect("notice").await;
    assert_eq!(json!([notice["text"], notice["paused"]]), json!(["Down at <b>five</b>", false]));
    assert!((1_700_000..=1_800_000).contains(&notice["ends_in_ms"].as_u64().unwrap()));
    let late = eventually("every node", async || notice_on_arrival(&server).await).await;
    assert_eq!(late["text"], notice["text"]);

    let none = json!({"type": "notice", "text": null, "ends_in_ms": null, "paused": false});
    admin.undo(&server, &entry).await;
    assert_eq!(ada.next().await, none);
    server.run(&["admin", "announce", "Brief", "--for", "4s"]).await;
    assert_eq!(ada.next().await["text"], "Brief");
    assert_eq!(ada.next().await, none);
}

#[tokio::test]
async fn the_switch_stops_new_races_alone_and_outlasts_a_restart() {
    let mut server = Server::start().await;
    let (mut host, mut friend, code) = server.racing().await;
    let mut other = server.guest().await;
    switch(&server, "pause").await;
    for peer in [&mut host, &mut friend, &mut other] {
        assert_eq!(peer.skip_to("notice").await["paused"], true);
    }
    for request in [
        json!({"type": "queue", "size": "3x3"}),
        json!({"type": "create"}),
        json!({"type": "solo", "size": "3x3"}),
    ] {
        assert_eq!(other.ask(request, "error").await["key"], "paused");
    }
    assert_eq!(server.get("/readyz").await.status(), 200);
    host.play(1, 0, SOLUTION).await;
    friend.send(json!({"type": "resign"})).await;
    assert_eq!(host.skip_to("result").await["standings"][0]["outcome"], "solved");

    server.restart(&[]).await;
    let (mut host, mut friend) = (server.again(&host).await, server.again(&friend).await);
    for peer in [&mut host, &mut friend] {
        peer.join(&code).await;
        assert_eq!(peer.ask(json!({"type": "ready"}), "error").await["key"], "paused");
    }
    switch(&server, "resume").await;
    for peer in [&mut host, &mut friend] {
        assert_eq!(peer.skip_to("notice").await["paused"], false);
    }
    Peer::start(&mut [&mut host, &mut friend]).await;
}

#[tokio::test]
async fn a_tournament_waits_for_its_round_while_races_are_stopped() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"rounds": 1})).await;
    let mut entrants: [Peer; 2] = cup.entrants(&server).await;
    switch(&server, "pause").await;
    cup.start(&server).await;
    cup.until(&server, |view| view["in_round"] == true).await;
    assert_eq!(server.count("rooms").await, 0);
    switch(&server, "resume").await;
    race_in_order(&mut entrants).await;
    assert_eq!(cup.final_table(&server).await, "1 P0 2, 2 P1 1");
}
