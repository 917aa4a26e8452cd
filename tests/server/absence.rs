//! What becomes of a seat whose socket has gone.

use crate::support::*;

#[tokio::test]
async fn a_room_starts_without_its_absent_host_and_lends_the_role_until_they_are_back() {
    let server = Server::with(&["--ping-interval", "60s"]).await;
    let ([host, mut ada, mut bob], code) = server.party(json!({"capacity": 3})).await;
    let token = host.token();
    drop(host);
    for racer in [&mut ada, &mut bob] {
        racer.send(json!({"type": "ready"})).await;
    }
    let room = ada.until(|room| room["absent_host"] == 0).await;
    assert_eq!(
        json!([room["host"], columns(&room["seats"], &["away"])]),
        json!([1, [[true], [null], [null]]])
    );
    ada.skip_to("deal").await;
    let room = server.greet(json!({"token": token})).await.join(&code).await;
    assert_eq!(json!([room["host"], room["absent_host"]]), json!([0, null]));
}

#[tokio::test]
async fn welcome_says_whether_the_seat_is_racing_and_held_by_another_socket() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    let seat = |racing, connected| json!({"racing": racing, "connected": connected});
    assert_eq!(server.again(&host).await.welcome["seat"], seat(false, true));
    let own = host.ask(json!({"type": "rename", "name": "Ada"}), "welcome").await;
    assert_eq!(own["seat"], seat(false, false));

    Peer::start(&mut [&mut host, &mut friend]).await;
    let token = host.token();
    drop(host);
    friend.until(|room| room["seats"][0]["connected"] == false).await;
    assert_eq!(server.greet(json!({"token": token})).await.welcome["seat"], seat(true, false));
}
