use crate::photos::{fetch, picture};
use crate::support::*;

#[tokio::test]
async fn a_bad_request_gets_a_sentence_that_names_the_field() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({})).await;
    let (new, actions) = ("/api/tournaments", cup.path("/actions"));
    for (path, body, sentence) in [
        (new, json!({"format": "heats"}), "The body needs the field `name`."),
        (
            new,
            json!({"name": "A", "format": "heats", "rounds": -1}),
            "The field `rounds` must be a whole number from 0.",
        ),
        (
            new,
            json!({"name": "A", "format": "heats", "listed": 1}),
            "The field `listed` must be true or false.",
        ),
        (
            new,
            json!({"name": "A", "format": "swiss"}),
            "The field `format` is one of heats, knockout, arena.",
        ),
        (
            &actions,
            json!({"action": "award", "player": "x"}),
            "That action needs the field `match`.",
        ),
        (
            &actions,
            json!({"action": "announce", "text": "\0"}),
            "The field `text` cannot hold control characters.",
        ),
    ] {
        let (status, refusal) = server.call("POST", path, &cup.owner.token(), body).await;
        assert_eq!((status, refusal["message"].as_str().unwrap()), (400, sentence));
    }
    assert_eq!(server.call("POST", new, &Value::Null, json!({})).await.0, 401);
    for code in ["2222222222", "nonsense"] {
        assert_eq!(server.get(&format!("{new}/{code}")).await.status(), 404);
        assert_eq!(
            server.guest().await.refused(json!({"type": "enter", "tournament": code})).await,
            "not_found"
        );
    }
}

#[tokio::test]
async fn the_secret_link_makes_a_referee_and_nobody_else_is_in_control() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({})).await;
    let ([entrant, _other], referee) = (cup.entrants(&server).await, server.guest().await);
    for (method, rest) in [
        ("POST", "/start"),
        ("POST", "/actions"),
        ("POST", "/referees"),
        ("POST", "/again"),
        ("PUT", "/photo"),
        ("DELETE", ""),
    ] {
        let body = json!({"action": "cancel", "key": "guess"});
        let (status, refusal) = server.call(method, &cup.path(rest), &entrant.token(), body).await;
        assert_eq!((status, &refusal["code"]), (403, &json!("not_host")), "{rest}");
    }
    let key_for = async |peer: &Peer| {
        server.call("GET", &cup.path(""), &peer.token(), json!({})).await.1["key"].take()
    };
    assert_eq!(key_for(&entrant).await, Value::Null);
    let key = json!({"key": key_for(&cup.owner).await});
    assert_eq!(server.call("POST", &cup.path("/referees"), &referee.token(), key).await.0, 200);
    assert_eq!(server.call("POST", &cup.path("/start"), &referee.token(), json!({})).await.0, 200);
}

#[tokio::test]
async fn rulings_and_announcements_reach_the_entrants_and_their_room() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"rounds": 1})).await;
    let [mut rude, mut other] = cup.entrants(&server).await;
    cup.start(&server).await;
    other.next_board().await;
    let act = async |action| cup.post(&server, "/actions", action).await;
    act(json!({"action": "announce", "text": "Lunch at noon"})).await;
    other.until(|news| news["announcement"] == "Lunch at noon").await;
    act(json!({"action": "rename", "player": other.id(), "name": "Polite"})).await;
    other.until(|room| room["type"] == "room" && room.to_string().contains("Polite")).await;
    act(json!({"action": "remove", "player": rude.id(), "reason": "Enough"})).await;
    assert_eq!(rude.skip_to("dismissed").await["reason"], "removed");
    act(json!({"action": "rerun_round"})).await;
    assert_eq!(other.skip_to("dismissed").await["reason"], "closed");
    race_in_order(&mut [other]).await;
    assert_eq!(cup.final_table(&server).await, "1 Polite 1");
    assert_eq!(server.count("races").await, 1);
}

#[tokio::test]
async fn bots_rehearse_a_knockout() {
    let server = Server::start().await;
    let cup =
        Cup::create(&server, json!({"format": "knockout", "first_to": 1, "shuffle": "walk:2"}))
            .await;
    cup.post(&server, "/actions", json!({"action": "fill_with_bots", "entrants": 3})).await;
    cup.start(&server).await;
    assert_eq!(cup.final_table(&server).await.matches(" Bot ").count(), 3);
    assert_eq!(server.count("races WHERE origin LIKE 'tournament:%'").await.min(2), 2);
}

#[tokio::test]
async fn the_owners_photo_is_raced_and_comes_along_when_it_is_run_again() {
    let server = Server::start().await;
    let upload =
        async |cup: &Cup| cup.upload(&server, picture(8, 8, image::ImageFormat::Png)).await.1;
    assert_eq!(
        upload(&Cup::create(&server, json!({"listed": true})).await).await["key"],
        "listed_tournament_photo"
    );
    let cup = Cup::create(&server, json!({"rounds": 1})).await;
    let (replaced, photo) =
        (upload(&cup).await["picture"].take(), upload(&cup).await["picture"].take());
    let mut peers = cup.entrants::<2>(&server).await;
    cup.start(&server).await;
    assert_eq!(peers[0].skip_to("room").await["settings"]["picture"], photo);
    race_in_order(&mut peers).await;
    cup.final_table(&server).await;

    let next = cup.post(&server, "/again", json!({})).await;
    assert_eq!(cup.post(&server, "/again", json!({})).await["code"], next["code"]);
    assert_eq!(server.json(&cup.path("")).await["successor"], next["code"]);
    assert_eq!(
        json!([next["phase"], next["entrants"], next["settings"]["rounds"]]),
        json!(["open", 0, 1])
    );
    assert_eq!(
        fetch(&server, &next["settings"]["picture"]).await.unwrap(),
        fetch(&server, &photo).await.unwrap()
    );
    assert_eq!(fetch(&server, &replaced).await, None);
}

#[tokio::test]
async fn a_player_one_address_and_the_server_each_have_so_many_open() {
    let flags = [
        "--trusted-proxies",
        "127.0.0.0/8",
        "--tournaments-per-address",
        "2",
        "--max-tournaments",
        "8",
    ];
    let server = Server::with(&flags).await;
    let create = async |owner: &Peer, from: &str| {
        let request = reqwest::Client::new()
            .post(server.url("/api/tournaments"))
            .header("x-forwarded-for", from);
        let request = request.bearer_auth(owner.token().as_str().unwrap());
        let made = request.json(&json!({"name": "A", "format": "arena"})).send().await.unwrap();
        made.json::<Value>().await.unwrap()
    };
    let (cup, other) = (Cup::create(&server, json!({})).await, server.guest().await);
    for (owner, from, allowed, refusal) in [
        (&cup.owner, "10.0.0.1", 4, ["slow_down", "own_tournaments"]),
        (&other, "203.0.113.1", 2, ["slow_down", "tournaments"]),
        (&other, "203.0.113.2", 1, ["busy", "tournaments"]),
    ] {
        for _ in 0..allowed {
            assert_eq!(create(owner, from).await["phase"], "open");
        }
        let refused = create(owner, from).await;
        assert_eq!([&refused["code"], &refused["key"]], refusal);
    }
    cup.post(&server, "/actions", json!({"action": "cancel"})).await;
    assert_eq!(create(&cup.owner, "10.0.0.1").await["phase"], "open");
}

#[tokio::test]
async fn wrong_codes_from_one_address_do_not_lock_its_entrants_out() {
    let server = Server::with(&["--trusted-proxies", "127.0.0.0/8"]).await;
    let cup = Cup::create(&server, json!({})).await;
    let ([entrant], client) = (cup.entrants(&server).await, reqwest::Client::new());
    let status = async |path: &str, token: &Value| {
        let request = client.get(server.url(path)).header("x-forwarded-for", "203.0.113.1");
        request.bearer_auth(token.as_str().unwrap_or("x")).send().await.unwrap().status().as_u16()
    };
    eventually("a refusal of the right code", async || {
        while status("/api/tournaments/2222222222", &Value::Null).await == 404 {}
        assert_eq!(status(&cup.path(""), &entrant.token()).await, 200);
        (status(&cup.path(""), &Value::Null).await == 429).then_some(())
    })
    .await;
}
