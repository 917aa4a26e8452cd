//! The name filter's wiring. Its rules are tested in `crates/records`.

use crate::accounts::PASSWORD;
use crate::admin::Admin;
use crate::support::*;

on_both_databases!(stored_names_stay_and_those_that_match_go_to_the_queue);

const RUDE: &str = "F u c k";

fn rename(name: &str) -> Value {
    json!({"type": "rename", "name": name})
}

#[tokio::test]
async fn every_way_to_show_a_name_or_a_title_is_filtered() {
    let server = Server::start().await;
    let (cup, mut ada) = (Cup::create(&server, json!({})).await, server.guest().await);
    let [entrant] = cup.entrants(&server).await;
    let hello = json!({"type": "hello", "protocol": 1, "name": RUDE});
    let mut refusals = vec![
        Peer::connect(&server.address).await.ask(hello, "error").await,
        ada.ask(rename(RUDE), "error").await,
        ada.ask(json!({"type": "enter", "tournament": cup.code, "name": RUDE}), "error").await,
    ];
    for (path, form) in [
        ("/api/account", json!({"name": RUDE, "password": PASSWORD})),
        ("/api/tournaments", json!({"name": RUDE, "format": "heats"})),
        (&cup.path("/actions"), json!({"action": "announce", "text": RUDE})),
        (&cup.path("/actions"), json!({"action": "rename", "player": entrant.id(), "name": RUDE})),
    ] {
        refusals.push(server.call("POST", path, &cup.owner.token(), form).await.1);
    }
    assert_eq!(columns(&json!(refusals), &["key"]), json!(vec![["indecent"]; 7]));
}

async fn stored_names_stay_and_those_that_match_go_to_the_queue(backend: Backend) {
    let mut server = Server::on(backend, &["--name-filter", "off"]).await;
    let (admin, mut players) = (Admin::promote(&server).await, vec![]);
    for name in [RUDE, "Broccoli", "Merda"] {
        let mut player = server.guest().await;
        player.ask(rename(name), "welcome").await;
        player.pending().await;
        players.push(player);
    }
    Cup::create(&server, json!({"name": "Sprouts Cup"})).await;
    let queued = async |server: &Server, wanted: &[&str]| {
        let rows = wanted.iter().map(|name| json!([name, true, 0])).collect::<Vec<_>>();
        eventually("the queue", async || {
            let cases = admin.queue(server, &["label", "filtered", "reports"]).await;
            let cases = cases.as_array().unwrap();
            (cases.len() == rows.len() && rows.iter().all(|row| cases.contains(row))).then_some(())
        })
        .await;
    };

    server.restart(&["--blocked-words", "broccoli， sprouts", "--allowed-words", "merda"]).await;
    queued(&server, &[RUDE, "Broccoli", "Sprouts Cup"]).await;
    assert_eq!(server.again(&players[0]).await.player()["name"], RUDE);
    assert_eq!(server.guest().await.refused(rename("BROCCOLI")).await, "bad_value");
    assert_eq!(server.named("Merda").await.player()["name"], "Merda");
    server.run(&["admin", "dismiss", &players[0].id()]).await;
    server.restart(&[]).await;
    queued(&server, &["Merda"]).await;
}
