use crate::support::*;

on_both_databases!(a_quick_match_moves_both_ratings_once, a_pair_has_twenty_rated_races_a_day);

async fn a_quick_match_moves_both_ratings_once(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    assert_eq!(
        json!([result["rated"], result["unrated"], result["saved"]]),
        json!([true, null, true])
    );
    assert_eq!(
        columns(&result["standings"], &["rating"]),
        json!([[{"before": 1500, "after": 1662, "provisional": true}], [{"before": 1500, "after": 1338, "provisional": true}]])
    );
    server.restart(&[]).await;
    let started_at = &server.replay(&result).await["started_at"];
    assert_eq!(
        server.profile(&bob).await["ratings"],
        json!({"3x3": {"rating": 1338, "races": 1, "deviation": 290, "provisional": true, "history": [{"race": result["race"], "started_at": started_at, "rating": 1338}]}})
    );
}

async fn a_pair_has_twenty_rated_races_a_day(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let mut result = ada.meet_and_beat(&mut bob).await;
    let day = async |result: &Value| {
        server.replay(result).await["started_at"].as_u64().unwrap() / 86_400_000
    };
    let mut days = vec![];
    // The count starts again if midnight passes during the test.
    while result["rated"] == true {
        days.push(day(&result).await);
        assert!(days.len() < 41);
        let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
        result = ada.beat(&mut bob, &deal).await;
    }
    assert_eq!(days.iter().filter(|&day| Some(day) == days.last()).count(), 20);
    assert_eq!(
        json!([result["unrated"], result["standings"][0]["rating"]]),
        json!(["pair_limit", null])
    );
    let profile = server.profile(&ada).await;
    assert_eq!(profile["ratings"]["3x3"]["races"], days.len());
    assert_eq!(
        profile["rivals"],
        json!([{"player": bob.player(), "wins": days.len() + 1, "losses": 0, "draws": 0}])
    );
    assert_eq!(ada.expect("room").await["unrated"], "pair_limit", "the room knew before the deal");
}

#[tokio::test]
async fn abandoning_a_rated_race_loses_it() {
    let server = Server::with(&["--reconnect-grace", "0s"]).await;
    let (mut stays, mut goes) = (server.guest().await, server.guest().await);
    stays.meet(&mut goes).await;
    drop(goes);
    stays.until(|room| room["seats"][1]["outcome"] == "abandoned").await;
    let standings = &stays.ask(json!({"type": "resign"}), "result").await["standings"];
    assert_eq!(columns(standings, &["outcome"]), json!([["walkover"], ["abandoned"]]));
    assert_eq!(standings[1]["rating"]["after"], 1338);
}

#[tokio::test]
async fn an_unrated_race_says_why() {
    let server = Server::with(&["--rated-needs-password"]).await;
    for (kinds, why) in [
        (["person", "tab"], "not_people"),
        (["bot", "bot"], "not_people"),
        (["person"; 2], "password_required"),
    ] {
        let mut first = server.greet(json!({"kind": kinds[0]})).await;
        let mut second = server.greet(json!({"kind": kinds[1]})).await;
        let result = first.meet_and_beat(&mut second).await;
        assert_eq!(json!([result["rated"], result["unrated"]]), json!([false, why]));
        assert_eq!(server.profile(&first).await["ratings"], json!({}));
    }
}

#[tokio::test]
async fn pairing_prefers_a_close_rating_and_widens_for_a_distant_one() {
    let mut server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    assert_eq!(result["standings"][0]["rating"]["after"], 1662, "{result}");
    server.kill().await;
    server.execute("UPDATE ratings SET rating = 1500 + 20 * (rating - 1500)").await;
    // A restored room may save its race again, and so bring back the ratings from that race.
    server.execute("DELETE FROM rooms").await;
    server.restart(&[]).await;
    let (mut champion, mut beginner) = (server.again(&ada).await, server.again(&bob).await);
    let (mut first, mut second) = (server.guest().await, server.guest().await);
    for peer in [&mut champion, &mut first, &mut second, &mut beginner] {
        peer.queue("3x3").await;
    }
    assert_eq!(
        columns(&first.next().await["seats"], &["player"]),
        json!([[first.player()], [second.player()]])
    );
    assert_eq!(champion.next().await["seats"][1]["player"], beginner.player());
}
