use crate::support::*;

#[tokio::test]
async fn reactions_are_a_fixed_few_and_reach_the_whole_room() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.seated().await;
    let mut spectator = server.guest().await;
    spectator.watch(&code).await;
    friend.send(json!({"type": "react", "reaction": "gg"})).await;
    for peer in [&mut host, &mut friend, &mut spectator] {
        assert_eq!(peer.next().await, json!({"type": "reaction", "seat": 1, "reaction": "gg"}));
    }
    spectator.send(json!({"type": "react", "reaction": "wow"})).await;
    assert_eq!(host.next().await, json!({"type": "reaction", "seat": null, "reaction": "wow"}));
    assert_eq!(
        host.refused(json!({"type": "react", "reaction": "free chat"})).await,
        "bad_message"
    );
}

#[tokio::test]
async fn reactions_are_rate_limited() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    for _ in 0..50 {
        host.send(json!({"type": "react", "reaction": "fire"})).await;
    }
    let refused = host.pending().await.iter().filter(|m| m["code"] == "slow_down").count();
    assert!((25..=47).contains(&refused), "{refused}");
    assert_eq!(friend.pending().await.len(), 50 - refused);
}
