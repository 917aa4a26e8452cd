use crate::accounts::{PASSWORD, registered, sign_in};
use crate::support::*;

on_both_databases!(
    a_ban_reaches_a_live_socket_and_the_leaderboards,
    a_player_can_be_found_renamed_and_given_a_new_password,
    a_voided_race_gives_back_its_ratings_and_its_best,
);

async fn a_ban_reaches_a_live_socket_and_the_leaderboards(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut cheat, mut bob) = (registered(&server, "Cheat").await, server.guest().await);
    cheat.meet_and_beat(&mut bob).await;
    let deal = Peer::start(&mut [&mut cheat, &mut bob]).await;
    bob.beat(&mut cheat, &deal).await;
    sqlx::raw_sql("UPDATE bests SET time_ms = 0 WHERE player IN (SELECT id FROM players WHERE name = 'Cheat')").execute(&mut server.database().await).await.unwrap();
    Peer::start(&mut [&mut cheat, &mut bob]).await;
    let path = format!("/api/leaderboard?size=3x3&by=time&player={}", bob.id());
    let ranks = async || {
        let board = server.json(&path).await;
        json!([board["entries"].as_array().unwrap().len(), board["own"]["rank"]])
    };

    assert_eq!(server.run(&["admin", "ban", "cheat"]).await, "Cheat is banned");
    assert_eq!(cheat.skip_to("error").await["code"], "banned");
    assert_eq!(cheat.close_code().await, Some(1008));
    bob.until(|room| room["seats"][0]["outcome"] == "resigned").await;
    let mut back = Peer::connect(&server.address).await;
    assert_eq!(
        back.refused(json!({"type": "hello", "protocol": 1, "token": cheat.token()})).await,
        "banned"
    );
    assert_eq!(back.close_code().await, Some(1008));
    assert_eq!(sign_in(&server, "Cheat", PASSWORD).await.1["code"], "banned");
    assert_eq!(ranks().await, json!([1, 1]));

    server.run(&["admin", "unban", &cheat.id()]).await;
    eventually("the pardon", async || {
        (server.call("GET", "/api/account", &cheat.token(), Value::Null).await.0 == 200)
            .then_some(())
    })
    .await;
    assert_eq!(ranks().await, json!([2, 2]));
}

async fn a_player_can_be_found_renamed_and_given_a_new_password(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut rude) =
        (registered(&server, "Ada Byron").await, server.named("Rude Word").await);
    rude.create(json!({})).await;
    assert_eq!(
        server.run(&["admin", "find", "BYR"]).await,
        format!("{}  registered       0 races  Ada Byron", ada.id())
    );
    assert!(server.run(&["admin", "find", &rude.id()]).await.ends_with("Rude Word"));
    let [pupil] = Cup::create(&server, json!({})).await.entrants(&server).await;
    eventually("the entry", async || (server.count("entrants").await == 1).then_some(())).await;
    assert!(server.run(&["admin", "find", "p0"]).await.starts_with(&pupil.id()));

    server.run(&["admin", "rename", &rude.id(), "Polite Word"]).await;
    assert_eq!(rude.expect("welcome").await["player"]["name"], "Polite Word");
    assert_eq!(rude.expect("room").await["seats"][0]["player"]["name"], "Polite Word");

    let password = server.run(&["admin", "reset-password", "Ada Byron"]).await;
    assert_eq!(ada.next().await["code"], "signed_out");
    assert_eq!(
        [
            sign_in(&server, "Ada Byron", PASSWORD).await.0,
            sign_in(&server, "Ada Byron", &password).await.0
        ],
        [403, 200]
    );

    for (args, cause) in [
        (&["find", "%"][..], "No stored player"),
        (&["ban", "Polite Word"], "no registered player that name"),
        (&["rename", &rude.id(), "ada byron"], "reserved"),
        (&["reset-password", &rude.id()], "is a guest"),
        (&["void", "AAAAAAAAAAAAAA"], "No race"),
    ] {
        let text = complaint(server.command().arg("admin").args(args)).await;
        assert!(text.contains(cause), "{text}");
    }
}

async fn a_voided_race_gives_back_its_ratings_and_its_best(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let first = ada.meet_and_beat(&mut bob).await;
    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    let second = ada.beat(&mut bob, &deal).await;
    let latest = second["standings"][0]["rating"]["after"].as_i64().unwrap();
    let best = server.profile(&ada).await["sizes"]["3x3"]["best"]["time"]["race"].clone();
    let (void, kept) = if first["race"] == best { (first, second) } else { (second, first) };
    let change = &void["standings"][0]["rating"];
    let expected =
        latest - (change["after"].as_i64().unwrap() - change["before"].as_i64().unwrap());

    for said in ["is void", "was void already"] {
        assert!(server.run(&["admin", "void", best.as_str().unwrap()]).await.ends_with(said));
        let rating = &server.profile(&ada).await["ratings"]["3x3"];
        assert_eq!(json!([rating["rating"], rating["races"]]), json!([expected, 1]));
        assert_eq!(
            columns(&rating["history"], &["race", "rating"]),
            json!([[kept["race"], expected]])
        );
        assert_eq!(
            columns(&rating["uncounted"], &["race", "unrated", "rating"]),
            json!([[best, "voided", if void["round"] == 1 { 1500 } else { expected }]])
        );
    }
    assert_eq!(
        columns(&server.json("/api/leaderboard?size=3x3&by=time").await["entries"], &["race"]),
        json!([[kept["race"]]])
    );
    assert_eq!(server.replay(&void).await["unrated"], "voided");
    assert_eq!(
        server.replay(&kept).await["standings"][0]["rating"],
        kept["standings"][0]["rating"],
        "nothing is recomputed"
    );
}
