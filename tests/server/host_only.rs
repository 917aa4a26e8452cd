use crate::support::*;

on_both_databases!(sixteen_race_beside_a_host_who_has_no_seat);

async fn sixteen_race_beside_a_host_who_has_no_seat(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut host, mut last) = (server.named("Teacher").await, server.guest().await);
    let code = host.create(json!({"capacity": 16, "board": BOARD})).await["code"].clone();
    let room = host.enter(json!({"type": "host_only"})).await;
    assert_eq!([&room["seats"], &room["host"]], [&json!([]), &json!(null)]);
    assert_eq!(room["organiser"]["player"]["name"], "Teacher");
    assert_eq!(room["you"], room["organiser"]["seat"]);
    assert_eq!(last.join(&code).await["you"], 0);
    host.skip_to("room").await;
    for _ in 0..15 {
        host.enter(json!({"type": "add_bot", "level": 1})).await;
    }
    let refusal = host.ask(json!({"type": "host_only", "on": false}), "error").await;
    assert_eq!([&refusal["code"], &refusal["key"]], ["room_full", "seats_taken"]);
    let link = format!("/r/{}/watch", code.as_str().unwrap());
    let page = server.get(&link).await.text().await.unwrap();
    assert!(page.contains("and 13 more") && !page.contains("Teacher"), "{page}");

    last.send(json!({"type": "ready"})).await;
    let is_ready = |seat: &Value| seat["ready"] == true;
    let ready = |room: &Value| {
        room["seats"].as_array().map(|all| all.iter().filter(|one| is_ready(one)).count())
    };
    host.until(|room| ready(room) == Some(16)).await;
    host.send(json!({"type": "start"})).await;
    last.skip_to("deal").await;
    last.play(1, 0, SOLUTION).await;
    // That was the host's number, and they hear its moves like any other's.
    for kind in ["moved", "finished"] {
        host.until(|message| message["type"] == kind && message["seat"] == 0).await;
    }
    host.send(json!({"type": "end_race"})).await;
    let result = host.skip_to("result").await;
    let stored = server.replay(&result).await["standings"].clone();
    assert_eq!((stored.as_array().unwrap().len(), &stored[0]["seat"]), (16, &json!(0)));
}
