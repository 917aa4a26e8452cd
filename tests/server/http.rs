use crate::support::*;

#[tokio::test]
async fn pages_and_health_routes_answer() {
    let server = Server::start().await;
    for (path, status) in [
        ("/", 200),
        ("/r/ANY", 200),
        ("/r/ANY/watch", 200),
        ("/practice", 200),
        ("/learn", 200),
        ("/nowhere", 404),
    ] {
        let response = server.get(path).await;
        assert_eq!(response.status(), status, "{path}");
        assert_eq!(response.headers()["content-type"], "text/html; charset=utf-8");
        assert!(response.text().await.unwrap().contains("<base href=\"/\""));
    }
    for (path, status) in
        [("/healthz", 200), ("/readyz", 200), ("/ws", 400), ("/assets/..%2FCargo.toml", 404)]
    {
        assert_eq!(server.get(path).await.status(), status, "{path}");
    }
    let missing = server.get("/api/nothing").await;
    assert_eq!(missing.status(), 404);
    let body: Value = missing.json().await.unwrap();
    assert_eq!(
        body,
        json!({"code": "not_found", "key": "route", "message": "The API has no such route."})
    );
}

#[tokio::test]
async fn files_are_compressed_on_request_and_revalidated_by_etag() {
    let server = Server::start().await;
    let client = reqwest::Client::new();
    for path in ["/", "/assets/js/main.js"] {
        let get = |name: &'static str, value: &str| {
            client.get(server.url(path)).header(name, value).send()
        };
        let plain = get("accept-encoding", "gzip;q=0").await.unwrap();
        let packed = get("accept-encoding", "br, gzip").await.unwrap();
        assert_eq!(plain.headers().get("content-encoding"), None);
        assert_eq!(packed.headers()["content-encoding"], "gzip");
        assert_eq!(packed.headers()["cache-control"], "no-cache");
        assert!(packed.content_length() < plain.content_length());
        let tag = packed.headers()["etag"].to_str().unwrap();
        assert_eq!(get("if-none-match", tag).await.unwrap().status(), 304);
        assert_eq!(get("if-none-match", "W/\"older\"").await.unwrap().status(), 200);
    }
}

#[tokio::test]
async fn every_answer_forbids_inline_script_framing_and_sniffing() {
    let server = Server::start().await;
    for path in ["/", "/nowhere", "/assets/favicon.svg", "/api/rooms", "/api/nothing"] {
        let response = server.get(path).await;
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(
            policy.starts_with("default-src 'self';")
                && policy.contains("frame-ancestors 'none'")
                && !policy.contains("unsafe")
        );
        assert_eq!(response.headers()["x-content-type-options"], "nosniff");
        assert_eq!(response.headers()["referrer-policy"], "no-referrer");
    }
}

#[tokio::test]
async fn a_body_has_a_size_limit() {
    let server = Server::start().await;
    let form = json!({"name": "Ada", "password": "x".repeat(5000)});
    assert_eq!(server.call("POST", "/api/sessions", &Value::Null, form).await.0, 413);
}

#[tokio::test]
async fn a_page_is_found_with_a_slash_at_the_end_of_its_address() {
    let server = Server::start().await;
    for page in ["/practice", "/r/ANY", "/r/ANY/watch", "/races/x", "/players/x", "/leaderboard"] {
        let response = server.get(&format!("{page}/?size=3x3")).await;
        let (status, url) = (response.status().as_u16(), response.url().as_str());
        assert_eq!((status, url), (200, &*server.url(&format!("{page}?size=3x3"))));
    }
    assert_eq!(server.get("/nowhere/").await.status(), 404);
}

#[tokio::test]
async fn refusals_carry_the_headers_that_the_standards_ask_for() {
    let server = Server::start().await;
    assert_eq!(server.get("/api/account").await.headers()["www-authenticate"], "Bearer");
    let request = reqwest::Client::new()
        .get(server.url("/ws"))
        .header("connection", "upgrade")
        .header("upgrade", "websocket")
        .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==")
        .header("sec-websocket-version", "8");
    let response = request.send().await.unwrap();
    assert_eq!(
        (response.status().as_u16(), &response.headers()["sec-websocket-version"]),
        (400, &13.into())
    );
}

#[tokio::test]
async fn a_wrong_parameter_or_field_is_named_in_plain_words() {
    let server = Server::start().await;
    for (path, message) in [
        ("leaderboard?player=x", r#"The parameter `player` must be a player's id, not "x"."#),
        ("players/x?versus=", r#"The parameter `versus` must be a player's id, not ""."#),
        ("rooms?limit=-1", r#"The parameter `limit` must be a whole number from 0, not "-1"."#),
        ("rooms?limit=1&limit=2", "The query must give `limit` once."),
        ("qr", "The query must give `url` once."),
    ] {
        let answer = server.call("GET", &format!("/api/{path}"), &Value::Null, Value::Null).await;
        assert_eq!(answer, (400, json!({"code": "bad_value", "message": message})));
    }
    for (body, message) in [
        (json!("Ada"), "The body must be one JSON object."),
        (json!({"name": "Ada"}), "The body needs the field `password`."),
        (json!({"name": "Ada", "password": 1234}), "The field `password` must be text."),
    ] {
        let answer = server.call("POST", "/api/sessions", &Value::Null, body).await;
        assert_eq!(answer, (400, json!({"code": "bad_message", "message": message})));
    }
}
