use crate::accounts::{PASSWORD, registered, sign_in};
use crate::support::*;

on_both_databases!(names_that_differ_in_i_and_l_are_different_players_but_a_disguise_is_refused);

async fn names_that_differ_in_i_and_l_are_different_players_but_a_disguise_is_refused(
    backend: Backend,
) {
    let mut server = Server::on(backend, &[]).await;
    let (mut ciara, mut disguised) = (server.named("Ciara").await, server.named("CIara").await);
    for guest in [&mut ciara, &mut disguised] {
        guest.create(json!({})).await;
    }
    let clara = registered(&server, "Clara").await;
    assert_ne!(disguised.expect("welcome").await["player"]["name"], "CIara");
    server.restart(&[]).await;
    assert_eq!(server.again(&ciara).await.player()["name"], "Ciara");
    assert_ne!(server.again(&disguised).await.player()["name"], "CIara");

    for similar in ["Ciara", "CIara", "C1ara"] {
        let text = complaint(server.command().args(["admin", "ban", similar])).await;
        assert!(text.contains("registered player"), "{text}");
    }
    assert_eq!(server.count("players WHERE banned = 1").await, 0);

    let ciara = registered(&server, "Ciara").await;
    for (name, owner) in
        [("clara", &clara), ("CLARA", &clara), ("ciara", &ciara), ("CIARA", &ciara)]
    {
        assert_eq!(sign_in(&server, name, PASSWORD).await.1["player"], owner.player(), "{name}");
    }
    let form = json!({"name": "CIara", "password": PASSWORD});
    let refusal = server.call("POST", "/api/account", &server.guest().await.token(), form).await.1;
    assert_eq!(refusal["code"], "name_taken");
    assert_eq!(server.run(&["admin", "ban", "Ciara"]).await, "Ciara is banned");
}
