use crate::support::*;

#[tokio::test]
async fn sigterm_refuses_new_races_lets_the_running_one_end_and_closes_with_1012() {
    let mut server = Server::with(&["--drain", "1m"]).await;
    let (mut host, mut friend, code) = server.racing().await;
    let mut idle = server.guest().await;
    signal(server.pid(), "TERM");
    server.wait_for_status("/readyz", 503).await;
    assert_eq!(server.get("/healthz").await.status(), 200);
    assert_eq!(idle.refused(json!({"type": "queue", "size": "4x4"})).await, "busy");
    assert_eq!(idle.refused(json!({"type": "create"})).await, "busy");

    host.send(json!({"type": "ready"})).await;
    host.assert_quiet().await;
    let mut back = server.again(&friend).await;
    back.join(&code).await;
    back.play(1, 0, SOLUTION).await;
    host.send(json!({"type": "resign"})).await;
    host.skip_to("result").await;
    for peer in [&mut host, &mut friend, &mut back, &mut idle] {
        assert_eq!(peer.close_code().await, Some(1012));
    }
    assert!(server.exit().await.success());
}

#[tokio::test]
async fn a_race_that_outlasts_the_drain_resumes_on_the_next_server() {
    let mut server = Server::with(&["--drain", "50ms"]).await;
    let (mut host, _friend, code) = server.racing().await;
    signal(server.pid(), "INT");
    assert_eq!(host.close_code().await, Some(1012));
    assert!(server.exit().await.success());

    server.restart(&[]).await;
    let mut host = server.again(&host).await;
    assert_eq!(host.join(&code).await["phase"], "racing");
    host.play(1, 0, SOLUTION).await;
    assert_eq!(host.expect("finished").await["saved"], true);
}
