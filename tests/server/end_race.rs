use crate::support::*;

#[tokio::test]
async fn a_race_that_the_host_ends_undecided_is_nobodys_stored_win() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    assert_eq!(friend.refused(json!({"type": "end_race"})).await, "not_host");
    host.play(1, 0, "U").await;
    let result = host.ask(json!({"type": "end_race", "round": 1}), "result").await;
    assert_eq!(
        columns(&result["standings"], &["seat", "place", "outcome"]),
        json!([[0, 2, "timeout"], [1, 2, "timeout"]])
    );
    let profile = server.profile(&host).await;
    assert_eq!([&profile["sizes"]["3x3"]["wins"], &profile["rivals"][0]["wins"]], [0, 0]);
    assert_eq!(host.refused(json!({"type": "end_race"})).await, "not_now");
}

#[tokio::test]
async fn a_solve_against_a_bot_counts_when_the_race_is_ended_and_the_next_can_start() {
    let server = Server::start().await;
    let ([mut host], _) = server.party(json!({"size": "3x3"})).await;
    host.enter(json!({"type": "add_bot", "level": 1})).await;
    let deal = Peer::start(&mut [&mut host]).await;
    host.play_fairly(1, &solve(&deal["board"])).await;
    host.send(json!({"type": "end_race"})).await;
    let result = host.skip_to("result").await;
    assert_eq!(
        columns(&result["standings"], &["outcome", "best"]),
        json!([["solved", {"previous_ms": null}], ["timeout", null]])
    );
    assert_eq!(server.profile(&host).await["sizes"]["3x3"]["best"]["time"]["race"], result["race"]);
    assert_eq!(Peer::start(&mut [&mut host]).await["round"], 2);
}
