use crate::accounts::registered;
use crate::support::*;

on_both_databases!(only_old_races_of_bots_and_old_idle_guests_are_pruned);

/// A guest who has a row, and has done nothing else.
async fn idle_guest(server: &Server) -> Peer {
    let mut guest = server.guest().await;
    guest.ask(json!({"type": "rename", "name": "Idle"}), "welcome").await;
    guest.pending().await;
    guest
}

async fn only_old_races_of_bots_and_old_idle_guests_are_pruned(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let bot = async || server.greet(json!({"kind": "bot"})).await;
    let (mut first, mut second, mut third) = (bot().await, bot().await, bot().await);
    let of_bots = first.meet_and_beat(&mut second).await;
    // A race is spared for as long as a room shows it.
    for bot in [&mut first, &mut second] {
        bot.send(json!({"type": "leave"})).await;
    }
    eventually("the room's end", async || (server.count("rooms").await == 0).then_some(())).await;
    let mut ada = server.guest().await;
    let code = ada.create(json!({"size": "3x3"})).await["code"].clone();
    third.join(&code).await;
    let deal = Peer::start(&mut [&mut ada, &mut third]).await;
    let of_a_person = ada.beat(&mut third, &deal).await;
    let (mut idle, banned) = (idle_guest(&server).await, idle_guest(&server).await);
    server.run(&["admin", "ban", &banned.id()]).await;
    let _spared = (
        registered(&server, "Member").await,
        server.party::<1>(json!({})).await,
        Cup::create(&server, json!({})).await,
    );
    let counts = async || [server.count("races").await, server.count("players").await];
    let said = |verb, count| {
        format!("{verb} races of bots alone: {count}\n{verb} guests who never raced: {count}")
    };
    assert_eq!(server.run(&["admin", "prune"]).await, said("Deleted", 0));
    let age = "UPDATE races SET go_at = 1; UPDATE players SET created_at = 1";
    server.execute(age).await;
    let _new = idle_guest(&server).await;

    assert_eq!(server.run(&["admin", "prune", "--dry-run"]).await, said("Would delete", 1));
    assert_eq!(counts().await, [2, 10]);
    assert_eq!(server.run(&["admin", "prune"]).await, said("Deleted", 1));
    assert_eq!(counts().await, [1, 9]);
    assert_eq!(idle.skip_to("error").await["code"], "signed_out");
    assert_eq!(
        server.count(&format!("runs WHERE race = '{}'", super::text(&of_bots["race"]))).await,
        0
    );
    assert_eq!(server.replay(&of_a_person).await["standings"][0]["player"], ada.player());
    assert!(server.run(&["admin", "log"]).await.contains("prune  (1 races, 1 guests)"));
}
