//! Finding each other: the lobby, standing by, search and invitations.

use crate::support::*;

on_both_databases!(
    people_are_found_by_a_part_of_their_name_and_among_recent_rivals,
    whoever_blocks_a_player_or_turns_invitations_off_looks_offline,
);

async fn await_lobby(server: &Server, online: usize, queues: [usize; 3]) {
    let wanted = json!([online, {"3x3": queues[0], "4x4": queues[1], "5x5": queues[2]}]);
    eventually(&format!("a lobby of {wanted}"), async || {
        let lobby = server.json("/api/lobby").await;
        (json!([lobby["online"], lobby["queues"]]) == wanted).then_some(())
    })
    .await;
}

fn invite(guest: &Peer) -> Value {
    json!({"type": "invite", "player": guest.id()})
}

#[tokio::test]
async fn the_lobby_counts_players_and_the_people_who_wait() {
    let server = Server::start().await;
    await_lobby(&server, 0, [0, 0, 0]).await;
    let (mut ada, mut bot) = (server.guest().await, server.greet(json!({"kind": "bot"})).await);
    let _second_tab = server.again(&ada).await;
    ada.queue("3x3").await;
    bot.queue("4x4").await;
    await_lobby(&server, 2, [1, 0, 0]).await;
    let waiting = json!([{"size": "3x3", "player": ada.player()}]);
    assert_eq!(server.json("/api/lobby").await["waiting"], waiting);
    assert_eq!(server.read_as(&ada, "/api/lobby").await["waiting"], json!([]));
    server.call("PUT", "/api/account/invitations", &ada.token(), json!({"allowed": false})).await;
    assert_eq!(server.json("/api/lobby").await["waiting"][0]["player"], Value::Null);
    drop((ada, bot));
    await_lobby(&server, 1, [0, 0, 0]).await;
}

#[tokio::test]
async fn one_who_stands_by_in_a_time_trial_is_called_while_a_person_waits() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let standby = |size: Value, called| json!({"type": "standby", "size": size, "called": called});
    assert_eq!(ada.refused(json!({"type": "stand_by", "size": "2x2"})).await, "bad_value");
    let answer = ada.ask(json!({"type": "stand_by", "size": "3x3"}), "standby").await;
    assert_eq!(answer, standby(json!("3x3"), false));
    ada.send(json!({"type": "solo", "size": "3x3"})).await;
    ada.skip_to("deal").await;
    bob.queue("4x4").await;
    await_lobby(&server, 2, [1, 1, 0]).await;

    bob.queue("3x3").await;
    assert_eq!(ada.expect("standby").await, standby(json!("3x3"), true));
    bob.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(ada.expect("standby").await, standby(json!("3x3"), false));

    // Of two who stand by, the earlier is called, and her queueing calls the other.
    bob.ask(json!({"type": "stand_by", "size": "3x3"}), "standby").await;
    assert_eq!(ada.expect("standby").await["called"], true);
    ada.send(json!({"type": "leave"})).await;
    ada.skip_to("left").await;
    ada.queue("3x3").await;
    assert_eq!(bob.expect("standby").await["called"], true);
    bob.queue("3x3").await;
    assert_eq!(ada.expect("room").await["kind"], "quick");
    await_lobby(&server, 2, [0, 0, 0]).await;
}

async fn people_are_found_by_a_part_of_their_name_and_among_recent_rivals(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let [mut ada, mut ana, mut banned] = [
        server.named("Mariana 100%").await,
        server.named("Ana").await,
        server.named("Anastasia").await,
    ];
    ada.meet_and_beat(&mut banned).await;
    ada.meet_and_beat(&mut ana).await;
    server.run(&["admin", "ban", &banned.id()]).await;
    let found = async |name| {
        columns(&server.json(&format!("/api/players?name={name}")).await["players"], &["player"])
    };
    assert_eq!(found("ANA").await, json!([[ana.player()], [ada.player()]]));
    assert_eq!(found("0%25").await, json!([[ada.player()]]));
    for nothing in ["", "%25%25", "__", "%00", "%20", "zed"] {
        assert_eq!(found(nothing).await, json!([]), "{nothing}");
    }

    let rivals = async || {
        columns(
            &server.read_as(&ada, "/api/rivals").await["players"],
            &["player", "wins", "online"],
        )
    };
    let player = ana.player();
    assert_eq!(rivals().await, json!([[player, 1, true]]));
    drop(ana);
    eventually("her going", async || (rivals().await == json!([[player, 1, false]])).then_some(()))
        .await;
}

#[tokio::test]
async fn an_invitation_reaches_every_tab_and_seats_its_guest_while_the_inviter_waits() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let mut bobs_other_tab = server.again(&bob).await;
    assert_eq!(ada.ask(invite(&bob), "error").await["key"], "invite_from");
    let code = ada.create(json!({"size": "3x3"})).await["code"].clone();
    let sent = ada.ask(invite(&bob), "invited").await;
    assert_eq!(sent, json!({"type": "invited", "player": bob.id(), "declined": false}));
    for tab in [&mut bob, &mut bobs_other_tab] {
        let wanted =
            json!({"type": "invitation", "from": ada.player(), "room": code, "size": "3x3"});
        assert_eq!(tab.expect("invitation").await, wanted);
    }
    bob.send(json!({"type": "decline", "player": ada.id(), "room": code})).await;
    assert_eq!(ada.expect("invited").await["declined"], true);

    let accept = json!({"type": "join", "room": code, "inviter": ada.id()});
    assert_eq!(bob.enter(accept.clone()).await["you"], 1);
    assert_eq!(ada.ask(invite(&bob), "error").await["key"], "invitee_here");
    for peer in [&mut bob, &mut ada] {
        peer.ask(json!({"type": "leave"}), "left").await;
    }
    assert_eq!(bob.ask(accept, "error").await["key"], "inviter_left");
}

#[tokio::test]
async fn nobody_is_invited_in_a_race_or_without_end() {
    let server = Server::start().await;
    let ((mut racer, _rival, _), idle) = (server.racing().await, server.guest().await);
    let ([mut ada], _) = server.party(json!({})).await;
    assert_eq!(ada.ask(invite(&racer), "error").await["key"], "invitee_racing");
    assert!(racer.pending().await.iter().all(|message| message["type"] != "invitation"));
    for _ in 0..4 {
        ada.ask(invite(&idle), "invited").await;
    }
    assert_eq!(ada.refused(invite(&idle)).await, "slow_down");
}

async fn whoever_blocks_a_player_or_turns_invitations_off_looks_offline(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let ([mut ada], _) = server.party(json!({})).await;
    let (mut bob, cy) = (server.guest().await, server.guest().await);
    let (presence, token) = (format!("/api/players/{}/presence", bob.id()), bob.token());
    let is_online_to = async |peer: &Peer| server.read_as(peer, &presence).await["online"] == true;
    let block = format!("/api/account/blocks/{}", ada.id());
    assert!(is_online_to(&ada).await);

    for _ in 0..2 {
        assert_eq!(server.call("PUT", &block, &token, json!({})).await.0, 204);
    }
    assert!(!is_online_to(&ada).await && is_online_to(&cy).await);
    assert_eq!(ada.ask(invite(&bob), "error").await["key"], "invitee_offline");
    assert_eq!(
        server.read_as(&bob, &format!("/api/players/{}/presence", ada.id())).await["blocked"],
        true
    );
    server.call("DELETE", &block, &token, json!({})).await;
    assert!(is_online_to(&ada).await);

    let off =
        server.call("PUT", "/api/account/invitations", &token, json!({"allowed": false})).await;
    assert_eq!(off, (200, json!({"allowed": false, "blocked": []})));
    assert!(!is_online_to(&cy).await);
    assert_eq!(ada.ask(invite(&bob), "error").await["key"], "invitee_offline");
    bob.assert_quiet().await;
}
