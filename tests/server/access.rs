//! A site of one's own: the access code, the name and the links.

use reqwest::Response;

use crate::admin::text;
use crate::support::*;

on_both_databases!(a_pass_outlasts_a_restart_and_ends_with_its_code);

const CODE: &str = "Hill 一中 7";
const PRIVATE: [&str; 2] = ["--access-code", CODE];

async fn enter(server: &Server, code: &str) -> Response {
    let request = reqwest::Client::new().post(server.url("/api/access"));
    request.json(&json!({"code": code})).send().await.unwrap()
}

async fn cookie(server: &Server) -> String {
    let response = enter(server, " ｈｉｌｌ一中7 ").await;
    let line = response.headers()["set-cookie"].to_str().unwrap();
    assert!(line.contains("; HttpOnly; SameSite=Lax") && !line.contains("Secure"), "{line}");
    line.split(';').next().unwrap().into()
}

async fn get_with(server: &Server, path: &str, header: &str, value: &str) -> Response {
    reqwest::Client::new().get(server.url(path)).header(header, value).send().await.unwrap()
}

fn hello(code: Option<&str>) -> Value {
    json!({"type": "hello", "protocol": 1, "access_code": code})
}

#[tokio::test]
async fn without_the_code_no_route_tells_anything() {
    let mut server = Server::start().await;
    let routes = server.described_routes().await;
    let (mut ada, mut bob) = (server.named("Secret Ada").await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    let room = ada.create(json!({})).await["code"].clone();
    let cup = Cup::create(&server, json!({"name": "Secret Cup"})).await;
    let form = json!({"size": "3x3"});
    let challenge = server.call("POST", "/api/challenges", &ada.token(), form).await.1;
    let log = server.log_with(&PRIVATE).await;

    assert!(routes.len() > 50, "{routes:?}");
    for (method, path) in routes.iter().chain([&("GET".into(), "/api/nothing".into())]) {
        let path = path.replace("{code}", &cup.code).replace("{id}", &ada.id());
        let (status, body) = server.call(method, &path, &ada.token(), json!({"code": "no"})).await;
        let wanted = match path.as_str() {
            "/healthz" | "/readyz" => json!([200, null]),
            "/ws" => json!([400, null]),
            "/api/access" => json!([401, "wrong_access_code"]),
            _ => json!([401, "access_code"]),
        };
        assert_eq!(json!([status, body["key"]]), wanted, "{method} {path}");
    }
    let mut stranger = Peer::connect(&server.address).await;
    let returning = json!({"type": "hello", "protocol": 1, "token": ada.token()});
    for hello in [hello(None), hello(Some("no")), returning] {
        assert_eq!(stranger.refused(hello).await, "unauthorized");
    }
    assert_eq!(stranger.refused(json!({"type": "watch", "room": room})).await, "bad_message");
    stranger.ask(hello(Some(CODE)), "welcome").await;

    let (race, pass) = (text(&result["race"]), cookie(&server).await);
    for page in [
        format!("/r/{}", text(&room)),
        format!("/r/{}/overlay", text(&room)),
        format!("/t/{}", cup.code),
        format!("/t/{}/embed", cup.code),
        format!("/races/{race}"),
        format!("/races/{race}/embed"),
        format!("/players/{}", ada.id()),
        format!("/c/{}", text(&challenge["id"])),
    ] {
        let outside = server.get(&page).await.text().await.unwrap();
        assert!(
            !outside.contains("Secret") && outside.contains(r#""access" content="needed""#),
            "{page}"
        );
        let inside = get_with(&server, &page, "cookie", &pass).await.text().await.unwrap();
        assert!(
            inside.contains("Secret") && inside.contains(r#""access" content="private""#),
            "{page}"
        );
    }
    let in_header = get_with(&server, "/api/rooms", "x-access-code", "hill%20%E4%B8%80%E4%B8%AD7");
    assert_eq!(in_header.await.status(), 200);
    assert!(!log().to_lowercase().contains("hill"));
}

async fn a_pass_outlasts_a_restart_and_ends_with_its_code(backend: Backend) {
    let mut server = Server::on(backend, &PRIVATE).await;
    let cookies = format!("other=1; {}", cookie(&server).await);
    for (code, status) in [(CODE, 200), ("another", 401)] {
        server.restart(&["--access-code", code]).await;
        assert_eq!(get_with(&server, "/api/rooms", "cookie", &cookies).await.status(), status);
    }
}

#[tokio::test]
async fn guessing_is_limited_and_shuts_no_holder_of_a_pass_out() {
    let server = Server::with(&PRIVATE).await;
    let (pass, mut guesser) = (cookie(&server).await, Peer::connect(&server.address).await);
    for _ in 0..50 {
        assert_eq!(get_with(&server, "/api/rooms", "cookie", "tilerace_0=00").await.status(), 401);
    }
    for _ in 0..13 {
        assert_eq!(enter(&server, "no").await.status(), 401);
        assert_eq!(get_with(&server, "/api/rooms", "x-access-code", "no").await.status(), 401);
        assert_eq!(guesser.refused(hello(Some("no"))).await, "unauthorized");
    }
    eventually("the limit", async || (enter(&server, "no").await.status() == 429).then_some(()))
        .await;
    assert_eq!(enter(&server, CODE).await.status(), 429);
    assert_eq!(get_with(&server, "/api/rooms", "cookie", &pass).await.status(), 200);
}

#[tokio::test]
async fn the_server_itself_puts_the_code_in_a_qr_code() {
    let server = Server::with(&["--access-code", "a&b"]).await;
    let qr = async |query: &str| {
        let path = format!("/api/qr?url=http://tiles.test/r/ABC{query}");
        let response = get_with(&server, &path, "x-access-code", "a&b").await;
        (response.headers()["cache-control"] == "no-store", response.text().await.unwrap())
    };
    assert_eq!(qr("&access=true").await, (true, qr("%23access=a%2526b").await.1));
    assert_ne!(qr("&access=true").await.1, qr("").await.1);
}

#[tokio::test]
async fn a_bot_gets_in_with_the_code() {
    let server = Server::with(&PRIVATE).await;
    let bot = ["bot", "--url", &server.url("/"), "--races", "0"];
    assert!(complaint(server.command().args(bot)).await.contains("access code"));
    server.run(&[&bot[..], &PRIVATE].concat()).await;
}

#[tokio::test]
async fn the_name_and_the_links_reach_the_page_as_text() {
    let name = r#"<Hill> "Tiles""#;
    let server =
        Server::with(&["--site-name", name, "--contact-url", "mailto:a@b.test?x=\""]).await;
    let page = server.get("/").await.text().await.unwrap();
    for part in [
        r#"<meta name="site-name" content="&lt;Hill&gt; &quot;Tiles&quot;">"#,
        r#"<meta name="contact-url" content="mailto:a@b.test?x=&quot;">"#,
        "<title>&lt;Hill&gt; &quot;Tiles&quot;",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
    assert_eq!(server.json("/assets/manifest.webmanifest").await["name"], name);
    for (flag, value) in
        [("--privacy-url", "javascript:alert(1)"), ("--site-name", " "), ("--access-code", "")]
    {
        assert!(complaint(tilerace().args([flag, value])).await.contains(flag));
    }
}
