//! A deletion, a rename and a verdict reach the result that a room still shows.

use crate::support::*;

on_both_databases!(
    a_deleted_name_leaves_an_open_rooms_result_the_live_list_and_new_backups,
    the_operators_rename_and_void_reach_the_result_on_show,
    a_room_that_comes_back_from_the_store_catches_up_with_what_it_missed,
);

/// The second has lost a quick match and left, and the first is still in its room.
async fn after_a_race(server: &Server) -> (Peer, Peer, Value) {
    let (mut stays, mut goes) = (server.named("Ada").await, server.named("Zebedee").await);
    let result = stays.meet_and_beat(&mut goes).await;
    goes.ask(json!({"type": "leave"}), "left").await;
    (stays, goes, result)
}

fn shows(room: &Value, name: &str) -> bool {
    room["result"]["standings"][1]["player"]["name"] == name
}

async fn a_deleted_name_leaves_an_open_rooms_result_the_live_list_and_new_backups(
    backend: Backend,
) {
    let server = Server::on(backend, &[]).await;
    let (mut stays, mut goes) = (server.named("Ada").await, server.named("Zebedee").await);
    goes.join(&stays.create(json!({"size": "3x3", "listed": true})).await["code"]).await;
    let deal = Peer::start(&mut [&mut stays, &mut goes]).await;
    stays.beat(&mut goes, &deal).await;
    goes.ask(json!({"type": "leave"}), "left").await;
    let backup_has_the_name = async |name: &str| {
        let file = server.data.path().join(name);
        server.run(&["backup", file.to_str().unwrap()]).await;
        String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("Zebedee")
    };
    assert!(backup_has_the_name("before.db").await);
    assert_eq!(server.call("DELETE", "/api/account", &goes.token(), json!({})).await.0, 204);
    assert!(!backup_has_the_name("after.db").await);
    assert!(shows(&server.json("/api/rooms").await["rooms"][0], "Deleted player"));
    stays.until(|room| shows(room, "Deleted player")).await;
}

async fn the_operators_rename_and_void_reach_the_result_on_show(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut stays, goes, result) = after_a_race(&server).await;
    server.run(&["admin", "rename", &goes.id(), "Polite Word"]).await;
    stays.until(|room| shows(room, "Polite Word")).await;
    server.run(&["admin", "void", result["race"].as_str().unwrap()]).await;
    let result = &stays.until(|room| room["result"]["unrated"] == "voided").await["result"];
    assert_eq!(
        json!([result["rated"], columns(&result["standings"], &["rating"])]),
        json!([false, [[null], [null]]])
    );
}

async fn a_room_that_comes_back_from_the_store_catches_up_with_what_it_missed(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (_stays, _goes, _) = after_a_race(&server).await;
    let rooms_with = async |server: &Server, text: &str| {
        server.count(&format!("rooms WHERE state LIKE '%{text}%'")).await
    };
    eventually("the result's save", async || {
        (rooms_with(&server, "standings").await == 1).then_some(())
    })
    .await;
    server.kill().await;
    server.execute("DELETE FROM players WHERE name = 'Zebedee'").await;
    server.restart(&[]).await;
    eventually("the name to go", async || {
        (rooms_with(&server, "Deleted player").await > rooms_with(&server, "Zebedee").await)
            .then_some(())
    })
    .await;
}
