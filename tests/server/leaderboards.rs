use crate::support::*;

on_both_databases!(
    five_rated_races_rank_a_player_by_rating_time_and_ao5,
    a_best_belongs_to_its_day_and_week
);

async fn board(server: &Server, query: &str) -> Value {
    server.json(&format!("/api/leaderboard?size=3x3&{query}")).await
}

async fn five_rated_races_rank_a_player_by_rating_time_and_ao5(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let mut results = vec![ada.meet_and_beat(&mut bob).await];
    for _ in 0..4 {
        assert_eq!(board(&server, "by=rating").await["entries"], json!([]));
        let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
        results.push(ada.beat(&mut bob, &deal).await);
    }
    let entry = |rank: usize, peer: &Peer| {
        let rating = &results[4]["standings"][rank - 1]["rating"]["after"];
        json!({"rank": rank, "player": peer.player(), "rating": rating, "races": 5, "provisional": true})
    };
    assert_eq!(
        board(&server, "by=rating").await,
        json!({"entries": [entry(1, &ada), entry(2, &bob)], "own": null})
    );
    assert_eq!(
        board(&server, &format!("by=rating&limit=1&player={}", bob.id())).await,
        json!({"entries": [entry(1, &ada)], "own": entry(2, &bob)})
    );

    let last = results[4]["race"].clone();
    let time = |result: &Value| result["standings"][0]["time_ms"].as_u64().unwrap();
    results.sort_by_key(time);
    let by_time = board(&server, &format!("by=time&player={}", ada.id())).await;
    assert_eq!(
        columns(&by_time["entries"], &["rank", "player", "time_ms", "race"]),
        json!([[1, ada.player(), time(&results[0]), results[0]["race"]]])
    );
    assert_eq!(by_time["own"], by_time["entries"][0]);
    let ao5 = (results[1..4].iter().map(time).sum::<u64>() + 1) / 3;
    assert_eq!(
        columns(&board(&server, "by=ao5").await["entries"], &["time_ms", "race"]),
        json!([[ao5, last]])
    );
    let tally = &server.profile(&ada).await["sizes"]["3x3"];
    assert_eq!(
        json!([tally["wins"], tally["ao5_ms"], tally["ao12_ms"], tally["best"]["time"]["race"]]),
        json!([5, ao5, null, results[0]["race"]])
    );
}

async fn a_best_belongs_to_its_day_and_week(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let ([mut ada, mut bob], _) = server.party(json!({"size": "3x3"})).await;
    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    let old = ada.beat(&mut bob, &deal).await["race"].clone();
    let two_weeks_back = "UPDATE bests SET since = since - 1209600000 WHERE span <> 'ever'; UPDATE bests SET time_ms = 0";
    sqlx::raw_sql(two_weeks_back).execute(&mut server.database().await).await.unwrap();
    let races = async |period| {
        columns(&board(&server, &format!("by=time&period={period}")).await["entries"], &["race"])
    };
    assert_eq!(
        [races("today").await, races("week").await, races("ever").await],
        [json!([]), json!([]), json!([[old]])]
    );

    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    let new = ada.beat(&mut bob, &deal).await["race"].clone();
    assert_eq!(
        [races("today").await, races("week").await, races("ever").await],
        [json!([[new]]), json!([[new]]), json!([[old]])]
    );
}

#[tokio::test]
async fn given_boards_walks_and_bots_set_no_time() {
    let server = Server::start().await;
    for settings in [json!({"board": BOARD}), json!({"size": "3x3", "shuffle": "walk:4"})] {
        let ([mut host, mut friend], _) = server.party(settings).await;
        let deal = Peer::start(&mut [&mut host, &mut friend]).await;
        host.beat(&mut friend, &deal).await;
    }
    let bot = async || server.greet(json!({"kind": "bot"})).await;
    bot().await.meet_and_beat(&mut bot().await).await;
    assert_eq!(board(&server, "by=time").await["entries"], json!([]));
}

#[tokio::test]
async fn a_bad_query_is_refused_with_its_cause() {
    let server = Server::start().await;
    for (query, cause) in [
        ("size=2x2", "start at 3x3"),
        ("size=99x4", "99x4"),
        ("by=luck", "luck"),
        ("period=year", "year"),
        ("player=x", "player"),
    ] {
        let (status, error) = server
            .call("GET", &format!("/api/leaderboard?{query}"), &Value::Null, Value::Null)
            .await;
        assert!(status == 400 && error["message"].as_str().unwrap().contains(cause), "{error}");
    }
}
