//! A player's own challenge.

use super::*;

on_both_databases!(
    the_owner_is_told_of_each_attempt_at_once_and_until_they_have_seen_it,
    an_addressed_challenge_reaches_its_rival_once_solved_unless_they_block_it,
    an_export_and_a_backup_have_all_of_it_and_a_deletion_leaves_none,
);

async fn list(server: &Server, peer: &Peer, fields: &[&str]) -> Value {
    columns(&server.read_as(peer, "/api/challenges").await["challenges"], fields)
}

async fn the_owner_is_told_of_each_attempt_at_once_and_until_they_have_seen_it(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let [mut ada, mut bob, mut cy] =
        [server.named("Ada").await, server.guest().await, server.guest().await];
    let challenge = server.challenge(&ada, json!({"size": "3x3"})).await;
    let open_ms = challenge["closes_at"].as_u64().unwrap() - challenge["now"].as_u64().unwrap();
    assert_eq!(open_ms.div_ceil(3_600_000), 7 * 24);
    ada.solve_challenge(&challenge).await;
    server.execute("UPDATE attempts SET score = 65430").await;
    let page = server.get(&format!("/c/{}", challenge["id"].as_str().unwrap())).await;
    let page = page.text().await.unwrap();
    assert!(page.contains("Ada solved it in 1:05.43"), "{page}");
    let picture = page.split(r#"og:image" content=""#).nth(1).unwrap().split('"').next().unwrap();
    let picture = reqwest::get(picture).await.unwrap();
    assert_eq!(picture.headers()["content-type"], "image/png");

    assert_eq!(
        server.read_as(&bob, &path_of(&challenge)).await["ghosts"][0]["player"],
        ada.player()
    );
    let time_ms = bob.solve_challenge(&challenge).await["standings"][0]["time_ms"].clone();
    assert_eq!(
        ada.skip_to("challenge").await,
        json!({"type": "challenge", "id": challenge["id"], "player": bob.player(), "time_ms": time_ms})
    );
    cy.give_up(&challenge).await;
    let news = json!({"player": cy.player(), "time_ms": null});
    let seen = format!("{}/seen", path_of(&challenge));
    server.call("POST", &seen, &bob.token(), json!({})).await;
    assert_eq!(list(&server, &ada, &["attempts", "news"]).await, json!([[3, news]]));
    assert_eq!(list(&server, &bob, &["time_ms", "news"]).await, json!([[time_ms, null]]));
    assert_eq!(server.call("POST", &seen, &ada.token(), json!({})).await.0, 204);
    assert_eq!(list(&server, &ada, &["news"]).await, json!([[null]]));
    let rivals = server.read_as(&ada, "/api/rivals").await;
    assert_eq!(columns(&rivals["players"], &["player"]), json!([[cy.player()], [bob.player()]]));
}

async fn an_addressed_challenge_reaches_its_rival_once_solved_unless_they_block_it(
    backend: Backend,
) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let form = json!({"size": "3x3", "rival": bob.id()});
    let challenge = server.challenge(&ada, form.clone()).await;
    assert_eq!(list(&server, &bob, &["id"]).await, json!([]));
    ada.solve_challenge(&challenge).await;
    assert_eq!(bob.expect("challenge").await["player"], ada.player());
    assert_eq!(list(&server, &bob, &["id", "spent"]).await, json!([[challenge["id"], false]]));
    // The store has no name for a visitor who has only looked. A block is Bob's first act.
    assert_eq!(list(&server, &ada, &["rival"]).await, json!([[null]]));

    server.call("PUT", &format!("/api/account/blocks/{}", ada.id()), &bob.token(), json!({})).await;
    assert_eq!(list(&server, &ada, &["rival"]).await, json!([[bob.player()]]));
    ada.solve_challenge(&server.challenge(&ada, form).await).await;
    assert_eq!(list(&server, &bob, &["id"]).await, json!([]));
    bob.assert_quiet().await;
}

async fn an_export_and_a_backup_have_all_of_it_and_a_deletion_leaves_none(backend: Backend) {
    let server = server_at_noon(backend).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let daily = server.json("/api/daily?size=3x3").await;
    let raced = server.challenge(&ada, json!({"size": "3x3"})).await;
    let unraced = server.challenge(&ada, json!({"size": "4x4", "rival": bob.id()})).await;
    let set = server.challenge(&bob, json!({"size": "5x5", "rival": ada.id()})).await;
    let races = [ada.solve_challenge(&raced).await, ada.solve_challenge(&daily).await];
    bob.solve_challenge(&raced).await;
    for (own, other) in [(&ada, &bob), (&bob, &ada)] {
        server
            .call("PUT", &format!("/api/account/blocks/{}", other.id()), &own.token(), json!({}))
            .await;
    }
    let export = server.read_as(&ada, "/api/account/export").await;
    let kept = columns(&export["challenges"], &["id", "race"]);
    for row in [
        json!([set["id"], null]),
        json!([unraced["id"], null]),
        json!([raced["id"], races[0]["race"]]),
        json!([daily["id"], races[1]["race"]]),
    ] {
        assert!(kept.as_array().unwrap().contains(&row), "{kept}");
    }
    assert_eq!(export["invitations"], json!({"allowed": true, "blocked": [bob.player()]}));
    assert!(export["races"][0]["board"].is_string());

    let file = server.data.path().join("backup.db");
    server.run(&["backup", file.to_str().unwrap()]).await;
    // A database that a server has only started on, in whatever zone, is still empty.
    let mut copy = Server::on(backend, &["--time-zone", "Asia/Kathmandu"]).await;
    copy.json("/api/daily").await;
    copy.kill().await;
    copy.run(&["restore", file.to_str().unwrap()]).await;
    copy.restart(&[]).await;
    assert_eq!(copy.read_as(&ada, "/api/account/export").await, export);
    assert_eq!(copy.again(&ada).await.refused(attempt(&raced)).await, "not_now");

    assert_eq!(server.call("DELETE", "/api/account", &ada.token(), json!({})).await.0, 204);
    let left = server.read_as(&bob, &path_of(&raced)).await;
    assert_eq!(
        json!([left["owner"], columns(&left["entries"], &["player"])]),
        json!([null, [[bob.player()]]])
    );
    assert_eq!(server.get(&path_of(&unraced)).await.status(), 404);
    let id = ada.id();
    for rows in [
        format!("challenges WHERE owner = '{id}' OR rival = '{id}'"),
        format!("attempts WHERE player = '{id}'"),
        "blocks".into(),
    ] {
        assert_eq!(server.count(&rows).await, 0, "{rows}");
    }
}

#[tokio::test]
async fn a_player_has_at_most_a_hundred_open() {
    let server = Server::start().await;
    let (ada, form) = (server.guest().await, json!({"size": "3x3"}));
    server.challenge(&ada, form.clone()).await;
    server
        .execute(
            "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 98)
             INSERT INTO challenges (id, size, board, owner, closes_at)
             SELECT id || n, size, board, owner, closes_at FROM challenges, up",
        )
        .await;
    server.challenge(&ada, form.clone()).await;
    let (status, error) = server.call("POST", "/api/challenges", &ada.token(), form).await;
    assert_eq!((status, &error["key"]), (409, &json!("open_challenges")));
}
