use crate::support::*;

on_both_databases!(a_seventeenth_seat_races_and_is_stored);

async fn a_seventeenth_seat_races_and_is_stored(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut host, mut last) = (server.named("Teacher").await, server.guest().await);
    let code = host.create(json!({"capacity": 16, "board": BOARD})).await["code"].clone();
    assert_eq!(host.enter(json!({"type": "host_only"})).await["seats"][0]["host_only"], true);
    for _ in 0..15 {
        host.enter(json!({"type": "add_bot", "level": 1})).await;
    }
    assert_eq!(last.join(&code).await["you"], 16);
    let refusal = host.ask(json!({"type": "host_only", "on": false}), "error").await;
    assert_eq!([&refusal["code"], &refusal["key"]], ["room_full", "seats_taken"]);
    let link = format!("/r/{}/watch", code.as_str().unwrap());
    let page = server.get(&link).await.text().await.unwrap();
    assert!(page.contains("and 13 more") && !page.contains("Teacher"), "{page}");

    Peer::start(&mut [&mut last]).await;
    last.play(1, 0, SOLUTION).await;
    host.until(|message| message["type"] == "finished" && message["seat"] == 16).await;
    host.send(json!({"type": "end_race"})).await;
    let result = host.skip_to("result").await;
    let stored = server.replay(&result).await["standings"].clone();
    assert_eq!((stored.as_array().unwrap().len(), &stored[0]["seat"]), (16, &json!(16)));
    let ghost = json!({"type": "race_ghost", "race": result["race"], "seat": 16});
    assert_eq!(last.enter(ghost).await["size"], "3x3");
}
