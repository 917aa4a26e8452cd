use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn an_analysis_gives_the_optimum_splits_pauses_and_wrong_turns() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    host.send(
        json!({"type": "move", "round": 1, "seq": 0, "moves": "LRULL", "at": [0, 0, 0, 0, 0]}),
    )
    .await;
    friend.send(json!({"type": "resign"})).await;
    let path =
        format!("/api/races/{}/analysis", host.skip_to("result").await["race"].as_str().unwrap());
    let token = host.token();
    let (_, analysis) = eventually("the analysis", async || {
        Some(server.call("GET", &path, &token, Value::Null).await).filter(|answer| answer.0 != 202)
    })
    .await;
    let split = |stage, move_count| json!({"stage": stage, "move_count": move_count, "time_ms": 0});
    assert_eq!(
        analysis,
        json!({
            "best": {"solution": SOLUTION, "optimal": true, "at_least": 3},
            "runs": [
                {"seat": 0, "splits": [split("row", 0), split("rest", 5)], "pauses": [], "away": [0]},
                {"seat": 1, "splits": [split("row", 0), split("unfinished", 0)], "pauses": [], "away": []},
            ],
        })
    );

    Peer::start(&mut [&mut host, &mut friend]).await;
    assert_eq!(server.call("GET", &path, &token, Value::Null).await.1["code"], "in_race");
    assert_eq!(
        server.call("POST", "/api/hint", &token, json!({"board": BOARD})).await.1["code"],
        "in_race"
    );
    assert_eq!(server.call("GET", &path, &Value::Null, Value::Null).await.0, 401);
}

#[tokio::test]
async fn a_hint_is_a_whole_solution_and_says_whether_it_is_proved() {
    let server = Server::start().await;
    let token = server.guest().await.token();
    let hint = async |board: &str| {
        server.call("POST", "/api/hint", &token, json!({"board": board})).await.1
    };
    assert_eq!(hint(BOARD).await, json!({"solution": SOLUTION, "optimal": true, "at_least": 3}));
    assert_eq!(hint(&server.run(&["deal", "--size", "6x6"]).await).await["optimal"], false);
    assert_eq!(hint("2 1/3 0").await["code"], "bad_value");
}

#[tokio::test]
async fn a_flood_of_hard_questions_is_mostly_refused_and_a_race_goes_on_beside_it() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    let token = server.guest().await.token();
    let hardest = json!({"board": "0 12 9 13/15 11 10 14/3 7 6 2/4 8 5 1"});
    let flood =
        join_all((0..60).map(|_| server.call("POST", "/api/hint", &token, hardest.clone())));
    let deal = json!({"round": 1, "board": BOARD});
    let (answers, result) = tokio::join!(flood, host.beat(&mut friend, &deal));
    assert_eq!(result["standings"][0]["outcome"], "solved");
    assert!(answers.iter().all(|(status, body)| *status == 503 || body["optimal"] == false));
    assert!(
        answers.iter().any(|(status, _)| *status == 503)
            && answers.iter().any(|(status, _)| *status == 200)
    );
}
