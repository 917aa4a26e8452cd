use super::*;

on_both_databases!(
    a_daily_board_is_raced_once_and_ranked,
    a_ban_and_a_voided_race_leave_the_table,
    two_sockets_of_one_player_are_never_both_dealt,
    a_crash_in_mid_attempt_resumes_it_on_the_same_clock,
);

async fn a_daily_board_is_raced_once_and_ranked(backend: Backend) {
    let server = server_at_noon(backend).await;
    let daily = server.json("/api/daily?size=3x3").await;
    assert_eq!(json!([daily["size"], daily["entries"], daily["board"]]), json!(["3x3", [], null]));
    assert_eq!(server.json(&path_of(&daily)).await["id"], daily["id"]);
    assert_ne!(server.json("/api/daily?size=4x4").await["id"], daily["id"]);
    assert_eq!(server.count("challenges").await, 0, "reading writes nothing");

    let [mut ada, mut bob, mut cy] =
        [server.guest().await, server.guest().await, server.guest().await];
    let room = ada.ask(attempt(&daily), "room").await;
    assert_eq!([&room["kind"], &room["challenge"]], [&json!("solo"), &daily["id"]]);
    ada.expect("countdown").await;
    let deal = ada.expect("deal").await;
    let bobs = bob.begin_attempt(&daily).await;
    assert_eq!(bobs["board"], deal["board"]);
    let (first, second) = (bob.solve_alone(&bobs).await, ada.solve_alone(&deal).await);
    assert_eq!(json!([first["rated"], first["unrated"]]), json!([false, "challenge"]));
    let before = server.read_as(&cy, "/api/daily?size=3x3").await;
    assert_eq!(before["ghosts"].as_array().unwrap().len(), 2);
    let third = cy.give_up(&daily).await;

    let seen = server.read_as(&ada, "/api/daily?size=3x3").await;
    let time = |result: &Value| result["standings"][0]["time_ms"].clone();
    assert_eq!(
        columns(&seen["entries"], &["player", "place", "outcome", "time_ms", "race"]),
        json!([
            [bob.player(), 1, "solved", time(&first), first["race"]],
            [ada.player(), 2, "solved", time(&second), second["race"]],
            [cy.player(), 3, "resigned", null, third["race"]],
        ])
    );
    assert_eq!([&seen["own"], &seen["board"]], [&seen["entries"][1], &deal["board"]]);
    let solves =
        seen["spread"].as_array().unwrap().iter().map(|bar| bar["solves"].as_u64().unwrap());
    assert_eq!((solves.sum::<u64>(), &seen["attempts"]), (2, &json!(3)));
    assert_eq!(seen["daily"]["streak"], json!({"days": 1, "longest": 1, "has_today": true}));
    let quitter = server.read_as(&cy, "/api/daily?size=3x3&limit=1").await;
    assert_eq!(
        json!([quitter["own"], quitter["daily"]["streak"]["days"]]),
        json!([seen["entries"][2], 0])
    );

    for peer in [&mut ada, &mut cy] {
        peer.send(json!({"type": "ready"})).await;
        assert_eq!(peer.refused(attempt(&daily)).await, "not_now");
    }
    let tally = &server.profile(&bob).await["sizes"]["3x3"];
    assert_eq!(
        json!([tally["solves"], tally["alone"], tally["wins"], tally["best"]]),
        json!([1, 1, 0, {}])
    );
}

async fn a_ban_and_a_voided_race_leave_the_table(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let challenge = server.challenge(&ada, json!({"size": "3x3"})).await;
    ada.solve_challenge(&challenge).await;
    let race = bob.solve_challenge(&challenge).await["race"].clone();
    let table =
        async || columns(&server.json(&path_of(&challenge)).await["entries"], &["player", "place"]);
    server.run(&["admin", "ban", &ada.id()]).await;
    assert_eq!(table().await, json!([[bob.player(), 1]]));
    server.run(&["admin", "void", race.as_str().unwrap()]).await;
    server.run(&["admin", "unban", &ada.id()]).await;
    assert_eq!(table().await, json!([[ada.player(), 1]]));
    bob.pending().await;
    assert_eq!(bob.refused(attempt(&challenge)).await, "not_now");
}

async fn two_sockets_of_one_player_are_never_both_dealt(backend: Backend) {
    let server = Server::on(backend, &["--countdown", "5ms"]).await;
    for delay_ms in [0, 0, 1, 2, 4, 6, 8, 12, 20] {
        let mut first = server.guest().await;
        let challenge = server.challenge(&first, json!({"size": "3x3"})).await;
        let mut second = server.again(&first).await;
        first.send(attempt(&challenge)).await;
        // Each delay meets the first attempt at another step.
        tokio::time::sleep(std::time::Duration::from_millis(delay_ms)).await;
        second.send(attempt(&challenge)).await;
        let mut ends = Vec::new();
        for peer in [&mut first, &mut second] {
            let is_end =
                |m: &Value| ["deal", "error", "dismissed"].contains(&m["type"].as_str().unwrap());
            ends.push(peer.until(is_end).await["type"].clone());
        }
        let dealt = ends.iter().filter(|end| *end == "deal").count();
        let spent = server.read_as(&first, &path_of(&challenge)).await["spent"].clone();
        assert!(dealt <= 1 && (dealt == 0 || spent == true), "{ends:?}");
        if dealt == 0 {
            first.begin_attempt(&challenge).await;
        }
    }
}

async fn a_crash_in_mid_attempt_resumes_it_on_the_same_clock(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let mut ada = server.guest().await;
    let challenge = server.challenge(&ada, json!({"size": "3x3"})).await;
    let deal = ada.begin_attempt(&challenge).await;
    let dealt = std::time::Instant::now();
    let code = server.read_as(&ada, &path_of(&challenge)).await["room"].clone();
    server.restart(&[]).await;

    let mut ada = server.again(&ada).await;
    assert_eq!(ada.welcome["room"], code);
    assert_eq!(ada.refused(attempt(&challenge)).await, "not_now");
    let passed_ms = dealt.elapsed().as_millis() as u64;
    let room = ada.join(&code).await;
    assert_eq!([&room["deal"], &room["challenge"]], [&deal["board"], &challenge["id"]]);
    assert!(room["elapsed_ms"].as_u64().unwrap() + 2 >= passed_ms, "{room}");
    let result = ada.solve_alone(&deal).await;
    assert_eq!(server.read_as(&ada, &path_of(&challenge)).await["own"]["race"], result["race"]);
}

#[tokio::test]
async fn an_attempt_that_is_left_in_its_countdown_is_not_spent() {
    let server = Server::with(&["--countdown", "1h"]).await;
    let mut ada = server.guest().await;
    let challenge = server.challenge(&ada, json!({"size": "4x4"})).await;
    for _ in 0..2 {
        ada.send(attempt(&challenge)).await;
        ada.skip_to("countdown").await;
        ada.ask(json!({"type": "leave"}), "left").await;
    }
    let seen = server.read_as(&ada, &path_of(&challenge)).await;
    assert_eq!(json!([seen["spent"], seen["board"]]), json!([false, null]));
}

#[tokio::test]
async fn a_solve_with_the_moves_of_an_earlier_attempt_is_held_and_is_nobodys_ghost() {
    let server = Server::start().await;
    let [owner, mut ada, mut copier] =
        [server.guest().await, server.guest().await, server.guest().await];
    let challenge = server.challenge(&owner, json!({"size": "4x4"})).await;
    server.execute("UPDATE challenges SET board = '1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15'").await;
    let original = ada.solve_challenge(&challenge).await;
    let copy = copier.solve_challenge(&challenge).await;
    assert_eq!(original["standings"][0]["held"], false);
    assert_eq!(columns(&copy["standings"], &["held", "held_for"]), json!([[true, "same_moves"]]));
    let seen = server.read_as(&owner, &path_of(&challenge)).await;
    assert_eq!(columns(&seen["ghosts"], &["race"]), json!([[original["race"]]]));
    assert!(server.run(&["admin", "held"]).await.contains(copy["race"].as_str().unwrap()));
}

#[tokio::test]
async fn ghosts_are_the_three_nearest_to_the_players_usual_time() {
    let server = server_at_noon(Backend::Sqlite).await;
    let daily = server.json("/api/daily?size=3x3").await;
    for seconds in [5, 28, 31, 35, 90] {
        let race = server.guest().await.solve_challenge(&daily).await["race"].clone();
        let race = race.as_str().unwrap();
        server
            .execute(&format!("UPDATE attempts SET score = {seconds}000 WHERE race = '{race}'"))
            .await;
    }
    let mut slow = server.guest().await;
    slow.send(json!({"type": "solo", "size": "3x3"})).await;
    let deal = slow.skip_to("deal").await;
    slow.solve_alone(&deal).await;
    server
        .execute(&format!("UPDATE runs SET time_ms = 70000 WHERE player = '{}'", slow.id()))
        .await;
    let seen = server.read_as(&slow, "/api/daily?size=3x3").await;
    assert_eq!(columns(&seen["ghosts"], &["time_ms"]), json!([[90_000], [35_000], [31_000]]));
}

#[tokio::test]
async fn a_time_trial_is_dealt_afresh_and_reaches_the_leaderboard_and_the_highlights() {
    let server = Server::start().await;
    let mut ada = server.guest().await;
    assert_eq!(ada.refused(json!({"type": "solo", "size": "1x1"})).await, "bad_value");
    assert_eq!(ada.ask(json!({"type": "solo", "size": "3x3"}), "room").await["kind"], "solo");
    ada.expect("countdown").await;
    let deal = ada.expect("deal").await;
    let result = ada.solve_alone(&deal).await;
    assert_eq!(result["unrated"], "solo");
    let board = server.json("/api/leaderboard?size=3x3&by=time").await;
    assert_eq!(columns(&board["entries"], &["race"]), json!([[result["race"]]]));
    let best = server.json("/api/highlights").await;
    assert_eq!(
        columns(&best["solves"], &["race", "board"]),
        json!([[result["race"], deal["board"]]])
    );
    assert_eq!(Peer::start(&mut [&mut ada]).await["round"], 2);
}

#[tokio::test]
async fn what_names_no_challenge_is_refused_with_its_cause() {
    let server = Server::start().await;
    let mut ada = server.guest().await;
    assert_eq!(ada.refused(attempt(&json!({"id": "nonsense"}))).await, "not_found");
    for (method, path, body, status, cause) in [
        ("GET", "/api/challenges/AAAAAAAAAAAA", json!({}), 404, "No challenge"),
        ("GET", "/api/daily?size=6x6", json!({}), 400, "3x3, 4x4 or 5x5"),
        ("GET", "/api/daily?day=soon", json!({}), 400, "a date such as"),
        ("GET", "/api/daily?day=9999-12-31", json!({}), 404, "not come yet"),
        ("POST", "/api/challenges", json!({}), 400, "`size`"),
        ("POST", "/api/challenges", json!({"size": "17x2"}), 400, "16"),
        ("POST", "/api/challenges", json!({"size": "3x3", "rival": "x"}), 404, "No player"),
    ] {
        let (found, error) = server.call(method, path, &ada.token(), body).await;
        assert!(found == status && error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    for day in ["0001-01-01", "-009999-01-01"] {
        assert_eq!(server.json(&format!("/api/daily?day={day}")).await["attempts"], 0);
    }
    assert_eq!(
        server.call("POST", "/api/challenges", &json!(""), json!({"size": "3x3"})).await.0,
        401
    );
}
