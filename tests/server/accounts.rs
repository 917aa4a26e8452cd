use crate::support::*;

on_both_databases!(
    a_guest_is_stored_from_the_first_act_and_only_by_hash,
    a_password_reserves_the_name_and_opens_other_devices,
    signing_out_and_changing_the_password_end_sign_ins,
    a_deleted_account_leaves_only_nameless_runs_in_rivals_races,
);

pub(crate) const PASSWORD: &str = "corrèct horse";

pub(crate) async fn registered(server: &Server, name: &str) -> Peer {
    let mut peer = server.guest().await;
    let (status, body) = server
        .call("POST", "/api/account", &peer.token(), json!({"name": name, "password": PASSWORD}))
        .await;
    assert_eq!(status, 200, "{body}");
    peer.welcome = peer.expect("welcome").await;
    assert_eq!(body, json!({"player": peer.player(), "registered": true}));
    peer
}

pub(crate) async fn sign_in(server: &Server, name: &str, password: &str) -> (u16, Value) {
    server
        .call("POST", "/api/sessions", &Value::Null, json!({"name": name, "password": password}))
        .await
}

async fn a_guest_is_stored_from_the_first_act_and_only_by_hash(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (mut looks, mut renames) = (server.guest().await, server.guest().await);
    let ([host], code) = server.party(json!({})).await;
    looks.watch(&code).await;
    assert_eq!(server.profile(&looks).await["ratings"], json!({}));
    renames.ask(json!({"type": "rename", "name": "'); DROP TABLE runs;"}), "welcome").await;
    assert_eq!(server.count("players").await, 2);
    let hashes: Vec<Vec<u8>> = sqlx::query_scalar("SELECT hash FROM tokens")
        .fetch_all(&mut server.database().await)
        .await
        .unwrap();
    assert!(hashes.iter().all(
        |hash| hash.len() == 32 && !hex::encode(hash).contains(host.token().as_str().unwrap())
    ));

    server.restart(&[]).await;
    assert_eq!(server.again(&host).await.player(), host.player());
    assert_eq!(server.again(&renames).await.player()["name"], "'); DROP TABLE runs;");
    assert_ne!(server.again(&looks).await.id(), looks.id());
}

async fn a_password_reserves_the_name_and_opens_other_devices(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (mut offline, mut online) = (server.named("ZOË").await, server.named("zoë").await);
    offline.create(json!({})).await;
    online.create(json!({})).await;
    let zoe = registered(&server, "Zoë").await;
    assert_ne!(
        online.expect("welcome").await["player"]["name"],
        "zoë",
        "a guest cannot keep the name"
    );

    server.restart(&[]).await;
    assert_ne!(server.again(&offline).await.player()["name"], "ZOË");
    let mut guest = server.guest().await;
    for name in ["Zoë", "ZOE\u{308}", "Ｚｏë", "Z\u{43E}ë"] {
        assert_eq!(guest.refused(json!({"type": "rename", "name": name})).await, "bad_value");
        let hello = json!({"type": "hello", "protocol": 1, "name": name});
        assert_eq!(Peer::connect(&server.address).await.refused(hello).await, "bad_value");
    }
    for (name, password, code) in [
        ("zoë", PASSWORD, "name_taken"),
        ("Swift Otter", PASSWORD, "bad_value"),
        ("Max", "short", "bad_value"),
    ] {
        let form = json!({"name": name, "password": password});
        assert_eq!(server.call("POST", "/api/account", &guest.token(), form).await.1["code"], code);
    }

    assert_eq!(sign_in(&server, "Zoë", "wrong horse").await.0, 403);
    let (_, session) = sign_in(&server, "zoë", "corre\u{300}ct horse").await;
    let mut phone = server.greet(json!({"token": session["token"]})).await;
    assert_eq!((phone.player(), &phone.welcome["registered"]), (zoe.player(), &json!(true)));
    phone.ask(json!({"type": "rename", "name": "Zed"}), "welcome").await;
    guest.ask(json!({"type": "rename", "name": "Zoë"}), "welcome").await;
    assert_eq!(sign_in(&server, "Zed", PASSWORD).await.0, 200);
}

async fn signing_out_and_changing_the_password_end_sign_ins(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let mut home = registered(&server, "Ada").await;
    let device = async || {
        server.greet(json!({"token": sign_in(&server, "Ada", PASSWORD).await.1["token"]})).await
    };
    let (mut library, mut stolen) = (device().await, device().await);

    assert_eq!(
        server.call("DELETE", "/api/sessions/current", &library.token(), json!({})).await.0,
        204
    );
    assert_eq!(
        (library.next().await["code"].clone(), library.close_code().await),
        (json!("signed_out"), Some(1008))
    );
    stolen.assert_quiet().await;

    for (current, status) in [("a wrong guess", 403), (PASSWORD, 204)] {
        let form = json!({"current": current, "password": "a new password"});
        assert_eq!(
            server.call("PUT", "/api/account/password", &home.token(), form).await.0,
            status
        );
    }
    assert_eq!(stolen.next().await["code"], "signed_out");
    home.assert_quiet().await;
    for _ in ["from memory", "from the store"] {
        for (peer, status) in [(&home, 200), (&library, 401), (&stolen, 401)] {
            assert_eq!(
                server.call("GET", "/api/account", &peer.token(), Value::Null).await.0,
                status
            );
        }
        server.restart(&[]).await;
    }
    assert_eq!(
        (
            sign_in(&server, "Ada", PASSWORD).await.0,
            sign_in(&server, "Ada", "a new password").await.0
        ),
        (403, 200)
    );
}

async fn a_deleted_account_leaves_only_nameless_runs_in_rivals_races(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (registered(&server, "Ada").await, server.guest().await);
    let delete = async |token: Value, password| {
        server.call("DELETE", "/api/account", &token, json!({"password": password})).await
    };
    let deal = ada.meet(&mut bob).await;
    assert_eq!(delete(ada.token(), PASSWORD).await.1["code"], "in_race");
    let result = ada.beat(&mut bob, &deal).await;

    let (_, export) = server.call("GET", "/api/account/export", &ada.token(), Value::Null).await;
    assert_eq!(
        export,
        json!({"profile": server.profile(&ada).await, "tournaments": [], "challenges": [], "invitations": {"allowed": true, "blocked": []}, "reports": [], "practice_settings": {"on_profile": false, "usage": {"bytes": 0, "max_bytes": 80 << 20, "entries": 0}}, "practice": [], "races": [server.replay(&result).await]})
    );

    assert_eq!(delete(ada.token(), "a wrong guess").await.0, 403);
    assert_eq!(delete(ada.token(), PASSWORD).await.0, 204);
    assert_eq!(ada.close_code().await, Some(1008));
    let nobody = json!({"id": "", "name": "Deleted player", "kind": "person"});
    assert_eq!(
        columns(&server.replay(&result).await["standings"], &["player"]),
        json!([[nobody], [bob.player()]])
    );
    assert_eq!(server.get(&format!("/api/players/{}", ada.id())).await.status(), 404);
    assert_eq!(server.profile(&bob).await["ratings"]["3x3"]["rating"], 1338);
    assert_eq!(server.json("/api/leaderboard?size=3x3&by=time").await["entries"], json!([]));
    server.named("Ada").await;

    assert_eq!(delete(bob.token(), "").await.0, 204);
    for table in ["players", "tokens", "races", "runs", "ratings", "tallies", "bests", "rivalries"]
    {
        assert_eq!(server.count(table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn password_attempts_are_limited_for_each_account_and_each_address() {
    let server = Server::start().await;
    let (_ada, _bob) = (registered(&server, "Ada").await, registered(&server, "Bob").await);
    for _ in 0..10 {
        assert_eq!(sign_in(&server, "Ada", "a wrong guess").await.0, 403);
    }
    // One who is locked out and keeps trying does not use up what the address shares.
    for _ in 0..30 {
        assert_eq!(sign_in(&server, "Ada", PASSWORD).await.1["code"], "slow_down");
    }
    assert_eq!(sign_in(&server, "Bob", PASSWORD).await.0, 200);
    for guess in 0..40 {
        sign_in(&server, &format!("Nobody {guess}"), PASSWORD).await;
    }
    assert_eq!(sign_in(&server, "Nobody else", PASSWORD).await.0, 429);
}

#[tokio::test]
async fn a_second_tab_gets_no_password_and_a_guest_only_one() {
    let server = Server::start().await;
    let add = async |peer: &Peer, password: &str| {
        server.call("POST", "/api/account", &peer.token(), json!({"password": password})).await.0
    };
    let tab = server.greet(json!({"name": "Tab", "kind": "tab"})).await;
    assert_eq!(add(&tab, PASSWORD).await, 409);

    let ada = server.named("Ada").await;
    let (first, second) = tokio::join!(add(&ada, PASSWORD), add(&ada, "another password"));
    assert!([(200, 409), (409, 200)].contains(&(first, second)), "{first} {second}");
    let kept = if first == 200 { PASSWORD } else { "another password" };
    assert_eq!(sign_in(&server, "Ada", kept).await.0, 200);
}

#[tokio::test]
async fn a_loser_who_leaves_and_is_deleted_takes_no_points_from_the_winner() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let deal = ada.meet(&mut bob).await;
    bob.send(json!({"type": "leave"})).await;
    bob.skip_to("left").await;
    assert_eq!(server.call("DELETE", "/api/account", &bob.token(), json!({})).await.0, 204);
    ada.play_fairly(1, &solve(&deal["board"])).await;
    let result = ada.skip_to("result").await;
    assert_eq!(result["standings"][0]["rating"]["after"], 1662, "{result}");
    assert_eq!(server.count("ratings").await, 1);
}
