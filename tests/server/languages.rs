//! What the server says in a player's language, and what lets a client say the rest.

use crate::support::*;

fn catalogue(tag: &str) -> Value {
    let build = tilerace_web::Build::current();
    serde_json::from_slice(build.file(&format!("js/i18n/{tag}.json")).unwrap()).unwrap()
}

/// Whether a guest's name holds one of a language's animals as its first or its last word.
fn is_named_in(tag: &str, guest: &Peer) -> bool {
    let (words, player) = (catalogue(tag), guest.player());
    let mut animals = words["guest.animals"].as_str().unwrap().split([',', '/']).map(str::trim);
    let mut name = player["name"].as_str().unwrap().split([' ', '的']);
    let animal = if tag == "pt-BR" { name.next() } else { name.next_back() };
    animals.any(|listed| Some(listed) == animal)
}

async fn title(server: &Server, path: &str, accept_language: &str) -> String {
    let request = reqwest::Client::new().get(server.url(path));
    let response = request.header("accept-language", accept_language).send().await.unwrap();
    let mut vary = response.headers().get_all("vary").iter();
    assert!(vary.any(|names| names.to_str().unwrap().contains("accept-language")));
    let html = response.text().await.unwrap();
    let (_, rest) = html.split_once(r#"property="og:title" content=""#).unwrap();
    rest.split('"').next().unwrap().into()
}

#[tokio::test]
async fn a_refusal_names_its_cause_and_the_values_in_its_sentence() {
    let server = Server::start().await;
    // In a cluster, the friend's refusal comes from the host's node.
    let ([mut host, mut friend], _) = server.party(json!({})).await;
    let early = json!({"type": "move", "round": 7, "seq": 0, "moves": "U"});
    assert_eq!(
        friend.ask(early, "error").await,
        json!({
            "type": "error", "code": "not_racing", "message": "Round 7 has not begun.",
            "key": "future_round", "params": {"round": 7},
        })
    );
    assert_eq!(
        host.ask(json!({"type": "dance"}), "error").await,
        json!({"type": "error", "code": "bad_message", "message": "There is no message of type \"dance\"."})
    );

    let request = reqwest::Client::new().post(server.url("/api/account"));
    let request = request.bearer_auth(host.welcome["token"].as_str().unwrap());
    let response = request.json(&json!({"password": "short"})).send().await.unwrap();
    assert_eq!(
        response.json::<Value>().await.unwrap(),
        json!({
            "code": "bad_value", "message": "A password has 8 to 256 characters.",
            "key": "password_length", "params": {"min": 8, "max": 256},
        })
    );
}

#[tokio::test]
async fn a_guest_is_named_in_their_language_and_nobody_can_reserve_the_name() {
    let server = Server::start().await;
    for (asked, given) in [
        (json!("pt"), "pt-BR"),
        (json!("ZH-cn"), "zh-Hans"),
        (json!("tlh"), "en"),
        (json!("../\u{0}"), "en"),
        (json!(null), "en"),
    ] {
        let guest = server.greet(json!({"language": asked})).await;
        assert!(is_named_in(given, &guest), "{asked} gave {}", guest.player());

        let request = reqwest::Client::new().post(server.url("/api/account"));
        let request = request.bearer_auth(guest.welcome["token"].as_str().unwrap());
        let response = request.json(&json!({"password": "long enough"})).send().await.unwrap();
        assert_eq!(response.json::<Value>().await.unwrap()["key"], "name_stock");
    }
    let named = server.greet(json!({"language": "pt", "name": "Ada"})).await;
    assert_eq!(named.player()["name"], "Ada");
}

#[tokio::test]
async fn a_preview_is_in_the_language_of_its_link_or_else_of_its_reader() {
    let server = Server::start().await;
    let mut host = server.greet(json!({"name": "Ada"})).await;
    let room = format!("/r/{}", host.create(json!({})).await["code"].as_str().unwrap());
    for (query, header, expected) in [
        ("", "", "Ada invites you to race"),
        ("", "de, en;q=0.5, pt-PT;q=0.8", "Ada convida você para uma corrida"),
        ("", "pt;q=0, *", "Ada invites you to race"),
        ("?lang=zh-Hans", "pt", "Ada 邀请你来比赛"),
        ("?lang=%FF", "zh-CN", "Ada 邀请你来比赛"),
    ] {
        let found = title(&server, &format!("{room}{query}"), header).await;
        assert_eq!(found, format!("{expected} · Tilerace"), "{query} {header}");
    }
    host.enter(json!({"type": "add_bot", "level": 5})).await;
    let watching = title(&server, &format!("{room}/watch"), "pt").await;
    assert_eq!(watching, "Ada x Bot Campeão · Tilerace");
    assert_eq!(title(&server, "/practice", "pt").await, "Treino · Tilerace");
    assert_eq!(title(&server, "/nowhere", "pt").await, "Tilerace");
}

#[tokio::test]
async fn a_browser_without_javascript_is_told_so_in_its_language() {
    let server = Server::start().await;
    let html = server.get("/?lang=zh").await.text().await.unwrap();
    let notice = html.split("noscript>").nth(1).unwrap();
    assert!(
        notice.contains(catalogue("zh-Hans")["page.needsScript"].as_str().unwrap()),
        "{notice}"
    );
}
