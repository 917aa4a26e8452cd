//! What other sites and programs can read and frame.

use crate::accounts::registered;
use crate::admin::text;
use crate::support::*;

on_both_databases!(
    the_feed_pages_through_public_races_alone,
    a_room_off_the_record_leaves_no_public_trace,
    a_player_is_found_by_a_reserved_name,
);

#[tokio::test]
async fn public_reads_and_only_they_allow_any_origin() {
    let server = Server::start().await;
    let description = server.json("/api/openapi.json").await;
    for (method, path) in server.described_routes().await {
        let needs_token = description["paths"][&path][method.to_lowercase()]["security"]
            == json!([{"token": []}]);
        let is_public = method == "GET" && path.starts_with("/api/") && !needs_token;
        let request = reqwest::Client::new()
            .request(method.parse().unwrap(), server.url(&path.replace("{id}", "A")));
        let response = request.send().await.unwrap();
        let allowed = response.headers().get("access-control-allow-origin");
        assert_eq!(allowed.is_some_and(|origin| origin == "*"), is_public, "{method} {path}");
    }
    for (path, status) in [("/api/daily", 204), ("/api/account", 405)] {
        let request = reqwest::Client::new().request("OPTIONS".parse().unwrap(), server.url(path));
        let response = request.header("access-control-request-method", "GET").send().await.unwrap();
        let methods = response.headers().get("access-control-allow-methods");
        assert_eq!(response.status(), status);
        assert_eq!(methods.is_some_and(|methods| methods == "GET"), status == 204);
    }
}

#[tokio::test]
async fn the_description_is_the_manuals_and_names_the_base_path() {
    let server = Server::with(&["--base-path", "/tiles"]).await;
    let mut served = server.json("/api/openapi.json").await;
    let servers = served.as_object_mut().unwrap().remove("servers");
    assert_eq!(servers, Some(json!([{"url": "/tiles"}])));
    assert_eq!(
        served,
        serde_json::from_str::<Value>(include_str!("../../docs/openapi.json")).unwrap()
    );
}

#[tokio::test]
async fn only_pages_without_controls_can_be_framed() {
    let server = Server::start().await;
    let framed = ["/tv", "/r/A/overlay", "/t/A/overlay", "/t/A/embed", "/races/A/embed"];
    let others = [
        "/",
        "/admin",
        "/account",
        "/r/A",
        "/r/A/watch",
        "/t/A",
        "/races/A",
        "/c/A",
        "/tv/x",
        "/r/A/embed",
        "/api/rooms",
    ];
    for path in framed.iter().chain(&others) {
        let response = server.get(path).await;
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self'"));
        let refusals = [
            policy.contains("frame-ancestors 'none'"),
            response.headers().contains_key("x-frame-options"),
        ];
        assert_eq!(refusals, [others.contains(path); 2], "{path}");
    }
}

async fn race_in(server: &Server, mut settings: Value) -> (Peer, Value) {
    settings["size"] = json!("3x3");
    let ([mut host, mut friend], _) = server.party(settings).await;
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    let result = host.beat(&mut friend, &deal).await;
    (host, result)
}

async fn the_feed_pages_through_public_races_alone(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let mut public = vec![server.guest().await.meet_and_beat(&mut server.guest().await).await];
    race_in(&server, json!({})).await;
    for _ in 0..2 {
        let_the_clocks_pass().await;
        public.push(race_in(&server, json!({"listed": true})).await.1);
    }
    public.reverse();
    let ids = async || {
        let first = server.json("/api/races?limit=2").await;
        let second =
            server.json(&format!("/api/races?limit=2&after={}", text(&first["cursor"]))).await;
        assert_eq!(second["cursor"], Value::Null);
        let races = [first, second].map(|page| page["races"].as_array().unwrap().clone()).concat();
        assert!(races.iter().all(|race| race["standings"][1]["player"]["name"].is_string()));
        columns(&json!(races), &["id"])
    };
    assert_eq!(ids().await, columns(&json!(public), &["race"]));
    server.execute("UPDATE races SET published_at = 5 WHERE published_at IS NOT NULL").await;
    public.sort_by(|a, b| text(&b["race"]).cmp(text(&a["race"])));
    assert_eq!(ids().await, columns(&json!(public), &["race"]));
    assert_eq!(server.get("/api/races?after=5").await.status(), 400);
}

async fn a_room_off_the_record_leaves_no_public_trace(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut host, result) = race_in(&server, json!({"off_record": true, "listed": true})).await;
    let races = format!("/api/players/{}/races", host.id());
    for (path, list) in [
        ("/api/rooms", "rooms"),
        ("/api/races", "races"),
        (&races, "races"),
        ("/api/leaderboard?size=3x3&by=time", "entries"),
        ("/api/highlights", "solves"),
    ] {
        assert_eq!(server.json(path).await[list], json!([]), "{path}");
    }
    assert_eq!(server.profile(&host).await["sizes"], json!({}));
    assert_eq!(server.replay(&result).await["timed"], false);
    let room = host.enter(json!({"type": "configure", "off_record": false, "listed": true})).await;
    assert_eq!(
        json!([room["settings"].get("off_record"), room["settings"]["listed"]]),
        json!([null, true])
    );
}

async fn a_player_is_found_by_a_reserved_name(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (ada, mut guest) = (registered(&server, "Ada/Lí").await, server.named("Guest").await);
    guest.create(json!({})).await;
    assert_eq!(server.json("/api/names/ADA%2Fl%C3%AD").await, server.profile(&ada).await);
    for name in ["Ada", "Guest", "%01", "%FF"] {
        assert_eq!(server.get(&format!("/api/names/{name}")).await.status(), 404, "{name}");
    }
}

#[tokio::test]
async fn a_rooms_state_is_what_a_spectator_sees() {
    let server = Server::start().await;
    let (_host, _friend, code) = server.racing().await;
    let room = server.json(&format!("/api/rooms/{}", text(&code).to_lowercase())).await;
    assert_eq!(json!([room["phase"], room["deal"], room["you"]]), json!(["racing", BOARD, null]));
    assert_eq!(server.get("/api/rooms/AAAAAA").await.status(), 404);

    let (mut ada, daily) = (server.guest().await, server.json("/api/daily?size=3x3").await);
    let sealed = ada.enter(json!({"type": "attempt", "challenge": daily["id"]})).await;
    assert_eq!(server.get(&format!("/api/rooms/{}", text(&sealed["code"]))).await.status(), 403);
}
