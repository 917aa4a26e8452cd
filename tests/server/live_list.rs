use crate::support::*;

#[tokio::test]
async fn the_list_is_paged_puts_running_races_first_and_hides_unlisted_rooms() {
    let server = Server::start().await;
    let (_unlisted, secret) = server.party::<2>(json!({})).await;
    let ([mut waiting], waiting_code) = server.party(json!({"listed": true, "size": "5x3"})).await;
    let ([mut first, mut second], code) =
        server.party(json!({"listed": true, "board": BOARD})).await;
    Peer::start(&mut [&mut first, &mut second]).await;
    first.play(1, 0, "U").await;
    second.expect("moved").await;

    let list = server.json("/api/rooms").await;
    assert_eq!(
        columns(&list["rooms"], &["code", "size", "phase"]),
        json!([[code, "3x3", "racing"], [waiting_code, "5x3", "waiting"]])
    );
    assert_eq!(list["rooms"][0]["seats"][0]["board"], "1 2 3/4 5 6/0 7 8");
    assert!(!list.to_string().contains(secret.as_str().unwrap()));
    for (query, listed, next) in
        [("limit=1", &code, json!(1)), ("limit=1&offset=1", &waiting_code, json!(null))]
    {
        let page = server.json(&format!("/api/rooms?{query}")).await;
        assert_eq!(
            json!([columns(&page["rooms"], &["code"]), page["total"], page["next_offset"]]),
            json!([[[listed]], 2, next])
        );
    }
    assert_eq!(server.json(&format!("/api/rooms?offset={}", u64::MAX)).await["rooms"], json!([]));
    let refused: Value = server.get("/api/rooms?limit=many").await.json().await.unwrap();
    assert_eq!(refused["code"], "bad_value");

    waiting.enter(json!({"type": "configure", "listed": false})).await;
    assert_eq!(server.json("/api/rooms").await["total"], 1);
}

#[tokio::test]
async fn wrong_codes_are_rate_limited_but_ones_own_seat_stays_in_reach() {
    let server = Server::start().await;
    let (mut host, _friend, code) = server.seated().await;
    let mut refusals = vec![];
    for kind in ["join", "watch"].repeat(20) {
        refusals.push(host.refused(json!({"type": kind, "room": "AAAAAAAAA"})).await);
    }
    assert_eq!(refusals[..10], ["no_such_room"; 10]);
    assert!(refusals.iter().filter(|code| *code == "slow_down").count() > 15);
    assert_eq!(host.join(&code).await["you"], 0);
}

#[tokio::test]
async fn shared_links_describe_themselves_with_names_as_text() {
    let server = Server::start().await;
    let mut host = server.greet(json!({"name": "\"><b>&Zoë"})).await;
    let room = host.create(json!({"size": "5x3"})).await;
    let link = format!("/r/{}", room["code"].as_str().unwrap());
    let page = server.get(&link).await.text().await.unwrap();
    let title = r#"property="og:title" content="&quot;&gt;&lt;b&gt;&amp;Zoë invites you to race · Tilerace""#;
    assert!(
        page.contains(title) && page.contains("same 5×3 sliding puzzle") && !page.contains("<b>&"),
        "{page}"
    );
    let page = server.get(&format!("{link}/watch")).await.text().await.unwrap();
    assert!(
        page.contains(
            r#"property="og:description" content="Watch a 5×3 sliding puzzle race, live.""#
        )
    );
}

#[tokio::test]
async fn a_qr_code_is_made_for_links_alone() {
    let server = Server::start().await;
    let code = server.get("/api/qr?url=https%3A%2F%2Fexample.org%2Fr%2FABC").await;
    assert_eq!(code.headers()["content-type"], "image/svg+xml");
    assert!(code.text().await.unwrap().contains("<path"));
    for query in ["", "url=hello", &format!("url=http://{}", "x".repeat(400))] {
        assert_eq!(server.get(&format!("/api/qr?{query}")).await.status(), 400, "{query}");
    }
}

#[tokio::test]
async fn a_finished_quick_match_is_listed_only_while_both_racers_stay() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    ada.meet_and_beat(&mut bob).await;
    assert_eq!(server.json("/api/rooms").await["total"], 1);
    bob.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(server.json("/api/rooms").await["rooms"], json!([]));
}
