use std::process::Stdio;

use super::*;

/// Only the node that is to fail has a short lease, so that a busy machine fails no other.
async fn with_a_frail_first_node() -> Server {
    let mut server = cluster().await;
    server.replace_node(0, &["--lease", "3s"]).await;
    server
}

#[tokio::test]
async fn a_race_goes_on_elsewhere_when_its_owner_is_killed() {
    let mut server = with_a_frail_first_node().await;
    let mut race = Race::start(&server, [0, 1]).await;
    server.processes[0].kill().await;
    // This move goes to the dead, and this request waits for the next owner.
    race.racers[1].play(1, 1, "L").await;
    race.racers[1].send(json!({"type": "react", "reaction": "wow"})).await;

    race.racers[0] = server.again(&race.racers[0]).await;
    assert_eq!(race.racers[0].welcome["room"], race.code);
    race.racers[0].send(json!({"type": "join", "room": race.code})).await;
    race.resume().await;
    assert_eq!(race.finish(&server).await["interrupted"], true);
    assert_eq!(epoch(&server).await, 1);
}

#[tokio::test]
async fn an_owner_that_is_paused_past_its_lease_and_resumed_changes_nothing() {
    let mut server = cluster().await;
    // Were it still the owner on waking, it would find the lost racer's grace over.
    server.replace_node(0, &["--lease", "5s", "--reconnect-grace", "4s"]).await;
    let mut race = Race::start(&server, [1, 2]).await;
    let mut on_the_owner = server.guest_on(0).await;
    on_the_owner.watch(&race.code).await;
    let back = server.greet_on(1, json!({"token": race.racers[0].token()})).await;
    drop(std::mem::replace(&mut race.racers[0], back));
    race.racers[1].until(|room| room["seats"][0]["connected"] == false).await;
    pause(server.pid()).await;
    // This waits for it in its socket.
    race.racers[1].play(1, 1, "LL").await;

    race.racers[0].send(json!({"type": "join", "room": race.code})).await;
    race.resume().await;
    for racer in &mut race.racers {
        racer.pending().await;
    }
    race.racers[0].pending().await;
    signal(server.pid(), "CONT");
    let room = on_the_owner.until(|room| room["seats"][0]["connected"] == true).await;
    assert_eq!(columns(&room["seats"], &["outcome", "move_count"]), json!([[null, 1], [null, 1]]));
    for racer in &mut race.racers {
        racer.assert_quiet().await;
    }
    let state = sqlx::query_scalar::<_, String>("SELECT state FROM rooms");
    let state: Value =
        serde_json::from_str(&state.fetch_one(&mut server.database().await).await.unwrap())
            .unwrap();
    assert_eq!(state["race"]["ended"], json!([]));
    race.finish(&server).await;
    assert_eq!(epoch(&server).await, 1);
}

#[tokio::test]
async fn the_database_refuses_an_owner_that_has_been_succeeded_without_knowing_it() {
    let server = cluster().await;
    let mut race = Race::start(&server, [1, 2]).await;
    sqlx::raw_sql("UPDATE rooms SET epoch = 7")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    // Any change will do that is harmless to repeat, as it may be to the next owner.
    race.racers[0].send(json!({"type": "rename", "name": "Ada"})).await;
    race.resume().await;
    race.finish(&server).await;
    assert_eq!(epoch(&server).await, 8);
}

#[tokio::test]
async fn a_node_restarted_under_its_address_keeps_the_rooms_that_it_opens_or_takes_back() {
    let mut server = with_a_frail_first_node().await;
    let mut host = server.guest_on(0).await;
    let old_code = host.create(json!({"size": "5x3"})).await["code"].clone();
    server.restart_node(0, &[]).await;
    let mut race = Race::start(&server, [0, 1]).await;

    // This is answered only once the last run's lease has lapsed.
    let mut host = server.greet_on(0, json!({"token": host.token()})).await;
    let room = host.join(&old_code).await;
    assert_eq!(json!([room["size"], room["you"], room["host"]]), json!(["5x3", 0, 0]));
    assert_eq!(race.finish(&server).await["interrupted"], false);
    host.assert_quiet().await;
}

#[tokio::test]
async fn those_on_a_killed_node_are_lost_to_their_room_and_gone_from_the_queue() {
    let mut server = with_a_frail_first_node().await;
    let mut host = server.guest_on(1).await;
    let code = host.create(json!({})).await["code"].clone();
    let [mut friend, mut spectator, mut queued] =
        [server.guest_on(0).await, server.guest_on(0).await, server.guest_on(0).await];
    friend.join(&code).await;
    spectator.watch(&code).await;
    queued.queue("4x4").await;
    while host.next_of_any_type().await != json!({"type": "audience", "spectators": 1}) {}
    server.processes[0].kill().await;

    host.until(|room| room["seats"][1]["connected"] == false).await;
    assert_eq!(host.next_of_any_type().await, json!({"type": "audience", "spectators": 0}));
    let mut rival = server.guest_on(2).await;
    rival.queue("4x4").await;
    host.queue("4x4").await;
    assert_eq!(rival.next().await["seats"][1]["player"], host.player());
}

#[tokio::test]
async fn a_rolling_restart_under_load_loses_no_race() {
    // The drain is shorter than a race, so that races are handed over as well as finished.
    let flags = ["--drain", "300ms"];
    let mut server = Server::on(Backend::Cluster, &flags).await;
    let mut load = tilerace();
    load.args([
        "load",
        "--url",
        &server.url(""),
        "--racers",
        "24",
        "--tps",
        "16",
        "--duration",
        "6s",
    ]);
    let load = load.stdout(Stdio::piped()).spawn().unwrap();
    for node in 0..3 {
        eventually("races", async || {
            let list = server.json("/api/rooms").await;
            list["rooms"]
                .as_array()?
                .iter()
                .filter(|room| room["phase"] == "racing")
                .nth(3)
                .map(drop)
        })
        .await;
        server.replace_node(node, &flags).await;
    }
    let output = patiently("the report", load.wait_with_output()).await.unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let races = crate::load::numbers(&report, "Races:");
    assert!(races[0] >= 12.0 && races[1..] == [races[0], 0.0], "{report}");
    assert!(server.count("races WHERE interrupted = 1").await > 0, "{report}");
    assert_eq!(
        server.count("runs WHERE outcome = 'solved'").await as f64,
        2.0 * races[0],
        "{report}"
    );
}
