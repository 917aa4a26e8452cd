use crate::support::*;

#[tokio::test]
async fn the_podium_outlasts_its_winners_seat_and_account() {
    let server = Server::start().await;
    let ([mut ada, mut bob], _) = server.party(json!({"size": "2x2", "first_to": 2})).await;
    for _ in 0..2 {
        let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
        ada.beat(&mut bob, &deal).await;
    }
    ada.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(
        bob.until(|room| room["host"] == 1).await["podium"],
        json!([
            {"seat": 0, "player": ada.player(), "wins": 2, "place": 1},
            {"seat": 1, "player": bob.player(), "wins": 0, "place": 2},
        ])
    );
    assert_eq!(server.call("DELETE", "/api/account", &ada.token(), json!({})).await.0, 204);
    bob.until(|room| room["podium"][0]["player"]["name"] == "Deleted player").await;
}
