use super::{Admin, text};
use crate::accounts::{PASSWORD, registered};
use crate::support::*;

on_both_databases!(
    a_forced_name_is_locked_until_it_is_released,
    a_ban_and_a_voiding_can_be_undone,
    the_log_keeps_no_name_of_a_deleted_player,
    use_is_counted_by_the_day,
);

fn rename(name: &str) -> Value {
    json!({"type": "rename", "name": name})
}

async fn a_forced_name_is_locked_until_it_is_released(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let mut guest = server.guest().await;
    guest.ask(rename("Rude Guest"), "welcome").await;
    for mut rude in [guest, registered(&server, "Rude Member").await] {
        let old = server.profile(&rude).await["name"].clone();
        let (entry, forced) =
            (admin.act(&server, "rename", &rude.id()).await, format!("Player {:.6}", rude.id()));
        assert_eq!(
            columns(&json!([entry]), &["action", "label", "detail", "by", "can_undo"]),
            json!([["rename", forced, old, admin.0.player(), true]])
        );
        let welcome = rude.expect("welcome").await;
        assert_eq!(
            json!([welcome["player"]["name"], welcome["name_locked"]]),
            json!([forced, true])
        );
        let by_old_name = format!("players?text={}", text(&old).to_uppercase());
        assert_eq!(admin.get(&server, &by_old_name).await["players"][0]["id"], rude.id());
        assert_eq!(rude.ask(rename(text(&old)), "error").await["key"], "name_locked");
        let form = json!({"name": old, "password": PASSWORD});
        assert_eq!(server.call("POST", "/api/account", &rude.token(), form).await.0, 409);

        let release = admin.act(&server, "release", &rude.id()).await;
        let stale = json!({"action": "undo", "subject": entry["id"].to_string()});
        assert_eq!(admin.attempt(&server, stale).await.1["key"], "cannot_undo");
        assert_eq!(admin.undo(&server, &release).await["action"], "lock");
        server.run(&["admin", "release", &rude.id()]).await;
        let wanted = format!("Kind {:.4}", rude.id());
        eventually("the release", async || {
            rude.send(rename(&wanted)).await;
            (rude.pending().await.iter().any(|one| one["player"]["name"] == wanted)).then_some(())
        })
        .await;

        let entry = admin.act(&server, "rename", &rude.id()).await;
        admin.undo(&server, &entry).await;
        let found = admin.get(&server, &format!("players?text={}", rude.id())).await;
        assert_eq!(columns(&found["players"], &["name", "name_locked"]), json!([[wanted, false]]));
        assert_eq!(admin.get(&server, "log").await["entries"][1]["label"], forced);
    }
}

#[tokio::test]
async fn a_guest_who_renames_before_the_server_has_heard_gets_the_forced_name() {
    let server = Server::start().await;
    let ([mut rude], _) = server.party(json!({})).await;
    server.run(&["admin", "rename", &rude.id(), "Polite"]).await;
    rude.send(rename("Rude Again")).await;
    rude.until(|message| message["player"]["name"] == "Polite").await;
    assert_eq!(server.profile(&rude).await["name"], "Polite");
}

async fn a_ban_and_a_voiding_can_be_undone(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    let records = async || {
        let board = server.json("/api/leaderboard?size=3x3&by=time").await;
        let profiles = [server.profile(&ada).await, server.profile(&bob).await];
        json!([board, server.replay(&result).await, server.json("/api/races").await, profiles])
    };
    let before = records().await;
    for (action, subject) in [("void", text(&result["race"])), ("ban", &ada.id())] {
        let entry = admin.act(&server, action, subject).await;
        let during = records().await;
        assert_eq!(json!([during[0]["entries"], during[2]["races"]]), json!([[], []]));
        admin.undo(&server, &entry).await;
        assert_eq!(records().await, before, "{action}");
    }
    assert_eq!(
        columns(&admin.get(&server, "log").await["entries"], &["action", "can_undo"]),
        json!([
            ["unban", true],
            ["ban", false],
            ["restore", true],
            ["void", false],
            ["promote", false]
        ])
    );
    let log = server.run(&["admin", "log", "--before", "3"]).await;
    assert!(log.contains("  Head  void  ") && log.contains("(command line)  promote"), "{log}");
    assert!(server.run(&["admin", "undo", "3"]).await.contains("void"));
    assert_eq!(server.replay(&result).await["unrated"], "voided");
}

#[tokio::test]
async fn a_mistaken_action_names_its_cause_and_leaves_no_entry() {
    let server = Server::start().await;
    let admin = Admin::promote(&server).await;
    let (own, nobody) = (admin.0.id(), "A".repeat(admin.0.id().len()));
    registered(&server, "Taken").await;
    for (form, status, cause) in [
        (json!({}), 400, "`action`"),
        (json!({"action": "ban"}), 400, "`subject`"),
        (json!({"action": "ban", "subject": nobody}), 404, "No player"),
        (json!({"action": "void", "subject": "\u{0}"}), 404, "Nothing has"),
        (json!({"action": "close_room", "subject": "AAAAAA"}), 404, "Nothing has"),
        (json!({"action": "undo", "subject": "99"}), 404, "no such entry"),
        (json!({"action": "dismiss", "subject": own, "kind": "x"}), 400, "`kind`"),
        (json!({"action": "rename", "subject": own, "name": "taken"}), 400, "has reserved"),
        (json!({"action": "announce", "text": " ", "duration_ms": 1000}), 400, "needs some text"),
        (json!({"action": "announce", "text": "a", "duration_ms": u64::MAX}), 400, "`duration_ms`"),
    ] {
        let (got, body) = admin.attempt(&server, form.clone()).await;
        assert!(got == status && text(&body["message"]).contains(cause), "{form}: {got} {body}");
    }
    assert_eq!(server.count("audit").await, 1);
}

async fn the_log_keeps_no_name_of_a_deleted_player(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (admin, rude) = (Admin::promote(&server).await, registered(&server, "Rude").await);
    let report = json!({"kind": "name", "subject": rude.id()});
    assert_eq!(server.call("POST", "/api/reports", &admin.0.token(), report).await.0, 204);
    admin.act(&server, "rename", &rude.id()).await;
    for token in [rude.token(), admin.0.token()] {
        let form = json!({"password": PASSWORD});
        assert_eq!(server.call("DELETE", "/api/account", &token, form).await.0, 204);
    }
    let log = server.run(&["admin", "log"]).await;
    assert!(log.contains("Deleted player  rename"), "{log}");
    assert!(!["Rude", "Head", "can be undone"].iter().any(|word| log.contains(word)), "{log}");
    assert_eq!(server.count("reports").await, 0);
}

#[tokio::test]
async fn a_count_of_use_that_fails_says_so_and_is_tried_again() {
    let server = Server::start().await;
    let admin = Admin::promote(&server).await;
    server.execute("ALTER TABLE daily_use RENAME TO elsewhere").await;
    let until = async |wanted: fn(&Value) -> bool| {
        eventually("the count", async || Some(admin.get(&server, "overview").await).filter(wanted))
            .await
    };
    assert_eq!(until(|found| found["count_failed"] == true).await["days"], json!([]));
    server.execute("ALTER TABLE elsewhere RENAME TO daily_use").await;
    let counted = until(|found| found["days"] != json!([])).await;
    assert_eq!(counted["days"].as_array().unwrap().len(), 30);
    assert_eq!(counted["count_failed"], false);
}

async fn use_is_counted_by_the_day(backend: Backend) {
    let server = Server::on(backend, &["--time-zone", &zone_at_noon()]).await;
    let admin = Admin::promote(&server).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let earlier = ada.meet_and_beat(&mut bob).await;
    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    ada.beat(&mut bob, &deal).await;
    let back = |table, column, id: &str| {
        format!("UPDATE {table} SET {column} = {column} - 2 * 86400000 WHERE id = '{id}';")
    };
    let race = back("races", "go_at", text(&earlier["race"]));
    server.execute(&(race + &back("players", "created_at", &ada.id()))).await;
    Cup::create(&server, json!({})).await;

    for _ in ["counted", "kept"] {
        let overview = eventually("the first count", async || {
            Some(admin.get(&server, "overview").await).filter(|found| found["days"] != json!([]))
        })
        .await;
        let days = columns(&overview["days"], &["players", "new_players", "races"]);
        assert_eq!(
            days.as_array().unwrap()[27..],
            [json!([2, 1, 1]), json!([0, 0, 0]), json!([2, 3, 1])]
        );
        assert_eq!(
            json!([overview["live"]["rooms"], overview["live"]["tournaments"]]),
            json!([1, 1])
        );
        assert!(overview["live"]["online"].as_u64() >= Some(3));
        assert_eq!(server.count("daily_use").await, 1);
    }
    assert!(server.run(&["admin", "stats"]).await.ends_with("        2        3        1"));
}
