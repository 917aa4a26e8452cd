use super::*;

#[tokio::test]
async fn every_node_deals_one_daily_board_and_an_attempt_outlives_its_node() {
    let at_noon = zone_at_noon();
    let mut server =
        Server::on(Backend::Cluster, &["--time-zone", &at_noon, "--lease", "1s"]).await;
    let daily = server.json("/api/daily?size=3x3").await;
    let attempt = json!({"type": "attempt", "challenge": daily["id"]});
    let mut racers = [server.guest_on(0).await, server.guest_on(1).await, server.guest_on(2).await];
    for racer in &mut racers {
        racer.send(attempt.clone()).await;
    }
    let mut boards = Vec::new();
    for racer in &mut racers {
        boards.push(racer.skip_to("deal").await["board"].clone());
    }
    assert!(boards.iter().all(|board| *board == boards[0]), "{boards:?}");

    server.processes[0].kill().await;
    let mut back = server.greet_on(1, json!({"token": racers[0].token()})).await;
    assert_eq!(back.refused(attempt).await, "not_now");
    let code = back.welcome["room"].clone();
    assert_eq!(back.join(&code).await["deal"], boards[0]);
    back.play_fairly(1, &solve(&boards[0])).await;
    let result = back.skip_to("result").await;
    let table = server.read_as(&back, "/api/daily?size=3x3").await;
    assert_eq!(table["own"]["race"], result["race"]);
}
