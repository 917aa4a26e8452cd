use super::{Admin, text};
use crate::support::*;

on_both_databases!(
    a_room_closes_in_mid_race,
    a_reported_photo_goes_from_a_room_and_from_a_tournament,
    a_closed_tournament_loses_its_title_and_keeps_its_counted_races,
);

async fn a_room_closes_in_mid_race(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let (mut host, mut friend, code) = server.racing().await;
    let mut spectator = server.guest().await;
    spectator.watch(&code).await;
    admin.act(&server, "close_room", text(&code)).await;
    for peer in [&mut host, &mut friend, &mut spectator] {
        assert_eq!(peer.skip_to("dismissed").await["reason"], "closed");
    }
    server.wait_for_status(&format!("/api/rooms/{}", text(&code)), 404).await;
    assert_eq!(server.count("races").await, 0);
    host.create(json!({})).await;
}

#[tokio::test]
async fn an_order_given_while_the_server_is_down_is_carried_out_at_its_start() {
    let mut server = Server::start().await;
    let (_, _, code) = server.seated().await;
    server.kill().await;
    server.run(&["admin", "close-room", text(&code)]).await;
    server.restart(&[]).await;
    let is_done = async || {
        server.count("rooms").await + server.count("audit WHERE errand IS NOT NULL").await == 0
    };
    eventually("the closing", async || is_done().await.then_some(())).await;
}

async fn a_reported_photo_goes_from_a_room_and_from_a_tournament(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let ([host, mut friend], code) = server.party(json!({})).await;
    let cup = Cup::create(&server, json!({})).await;
    let for_cup = reqwest::Client::new().put(server.url(&cup.path("/photo"))).body(noise(64));
    let for_cup = for_cup.bearer_auth(text(&cup.owner.token())).send().await.unwrap();
    for (uploaded, room, people) in [
        (upload(&server, &host, &code, noise(64)).await.1, code.clone(), vec![]),
        (for_cup.json().await.unwrap(), Value::Null, vec![cup.owner.player()]),
    ] {
        let id = text(&uploaded["picture"]).strip_prefix("photo:").unwrap();
        let report = json!({"kind": "photo", "subject": id});
        assert_eq!(server.call("POST", "/api/reports", &friend.token(), report).await.0, 204);
        assert_eq!(
            admin.queue(&server, &["subject", "room", "people"]).await,
            json!([[id, room, people]])
        );
        admin.act(&server, "remove_photo", id).await;
        assert_eq!(server.get(&format!("/api/photos/{id}")).await.status(), 404);
        assert_eq!(admin.queue(&server, &[]).await, json!([]));
    }
    friend
        .until(|room| room["settings"]["picture"].as_str().is_some_and(|own| own != "numbers"))
        .await;
    friend.until(|room| room["settings"]["picture"] == "numbers").await;
    cup.until(&server, |view| view["settings"]["picture"] == "numbers").await;
    eventually("the store", async || (server.count("photos").await == 0).then_some(())).await;
}

async fn a_closed_tournament_loses_its_title_and_keeps_its_counted_races(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let cup = Cup::create(&server, json!({"name": "Mean Cup", "listed": true, "rounds": 2})).await;
    let mut entrants: [Peer; 2] = cup.entrants(&server).await;
    cup.start(&server).await;
    race_in_order(&mut entrants).await;
    entrants[1].next_board().await;

    admin
        .send(&server, json!({"action": "rename", "subject": entrants[0].id(), "name": "Kind"}))
        .await;
    cup.until(&server, |view| view["standings"][0]["player"]["name"] == "Kind").await;

    assert_eq!(admin.act(&server, "close_tournament", &cup.code).await["detail"], "Mean Cup");
    assert_eq!(entrants[1].skip_to("dismissed").await["reason"], "closed");
    let view = cup.until(&server, |view| view["phase"] == "cancelled").await;
    assert_eq!(json!([view["name"], view["settings"]["listed"]]), json!([cup.code, false]));
    assert_eq!(server.count("tournaments WHERE listed = 1 OR name = 'Mean Cup'").await, 0);
    assert_eq!(server.call("DELETE", &cup.path(""), &cup.owner.token(), Value::Null).await.0, 204);
    assert_eq!([server.count("races").await, server.count("runs").await], [1, 2]);
}
