use futures_util::future::join_all;

use crate::accounts::{PASSWORD, registered, sign_in};
use crate::support::*;

on_both_databases!(
    sending_twice_or_from_two_devices_doubles_nothing,
    a_bad_entry_is_refused_alone,
    a_full_account_says_so_and_a_deletion_makes_room,
    a_profile_shows_practice_only_by_choice_and_no_leaderboard_does,
    export_backup_and_deletion_cover_practice,
);

const ROUTE: &str = "/api/account/practice";
const SETTINGS: &str = "/api/account/practice/settings";

fn solve(id: impl ToString, time_ms: u64) -> Value {
    json!({
        "id": id.to_string(),
        "changed_at": 1,
        "solve": {
            "session": "main", "ended_at": 5, "size": "3x3", "mode": "single", "shuffle": "uniform",
            "time_ms": time_ms, "move_count": 3,
        },
        "boards": [{"board": BOARD, "solution": SOLUTION, "at": [0, 30, time_ms]}],
    })
}

/// The longest that is kept. It takes about 200 KB.
fn long_solve(id: &str) -> Value {
    let mut entry = solve(id, 0);
    let at: Vec<u64> = (0..99_999).map(|index| index * 100).collect();
    (entry["solve"]["time_ms"], entry["solve"]["move_count"]) = (json!(at.last()), json!(at.len()));
    entry["boards"][0]["solution"] = json!("UD".repeat(49_998) + SOLUTION);
    entry["boards"][0]["at"] = json!(at);
    entry
}

async fn send(server: &Server, token: &Value, entries: impl serde::Serialize) -> Value {
    let (status, receipt) = server.call("POST", ROUTE, token, json!({"entries": entries})).await;
    assert_eq!(status, 200, "{receipt}");
    receipt
}

/// Every change after a cursor, and the last cursor.
async fn fetch(server: &Server, token: &Value, mut after: Value) -> (Vec<Value>, Value) {
    let mut entries = Vec::new();
    loop {
        let (_, page) =
            server.call("GET", &format!("{ROUTE}?after={after}"), token, Value::Null).await;
        entries.extend(page["entries"].as_array().unwrap().clone());
        after = page["cursor"].clone();
        if page["more"] == false {
            return (entries, after);
        }
    }
}

async fn sending_twice_or_from_two_devices_doubles_nothing(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let laptop = registered(&server, "Ada").await.token();
    let phone = sign_in(&server, "Ada", PASSWORD).await.1["token"].clone();
    let mut all: Vec<Value> = (0..250).map(|id| solve(id, 500 + id)).collect();
    all[0] = json!({"id": "s", "changed_at": 1, "session": {"name": "'); 月 <b>\u{0}"}});
    let requests = all.chunks(200).flat_map(|some| [(&laptop, some), (&phone, some)]);
    join_all(requests.map(|(token, some)| send(&server, token, some))).await;
    let (mut kept, cursor) = fetch(&server, &phone, json!(0)).await;
    kept.sort_by_key(|entry| entry["solve"]["time_ms"].as_u64());
    assert_eq!(kept, all);

    let receipt = send(&server, &laptop, &all[..200]).await;
    assert_eq!([&receipt["previous_cursor"], &receipt["cursor"]], [&cursor, &cursor]);
    assert_eq!((&receipt["usage"]["entries"], &receipt["refused"]), (&json!(250), &json!([])));

    // A device that has not heard of a deletion does not bring the solve back, but an undo does.
    let deleted = json!({"id": "7", "changed_at": 2});
    send(&server, &laptop, [&deleted]).await;
    send(&server, &phone, [&all[7]]).await;
    let (news, cursor) = fetch(&server, &phone, cursor).await;
    assert_eq!(news, [deleted]);
    all[7]["changed_at"] = json!(3);
    send(&server, &laptop, [&all[7]]).await;
    assert_eq!(fetch(&server, &phone, cursor).await.0, [all[7].clone()]);

    let other = registered(&server, "Bob").await.token();
    assert_eq!(fetch(&server, &other, json!(0)).await, (vec![], json!(0)));
}

async fn a_bad_entry_is_refused_alone(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let token = registered(&server, "Ada").await.token();
    let (mut unsolved, mut unreadable) = (solve("unsolved", 500), solve("unreadable", 500));
    unsolved["boards"][0]["solution"] = json!("ULR");
    unreadable["solve"]["time_ms"] = json!("soon");
    let receipt = send(&server, &token, [unsolved, solve("good", 500), unreadable]).await;
    let refused = &receipt["refused"];
    assert_eq!(columns(refused, &["id"]), json!([["unsolved"], ["unreadable"]]));
    assert_eq!(refused[0]["error"]["message"], "The moves do not solve the board.");
    assert!(refused[1]["error"]["message"].as_str().unwrap().contains("solve.time_ms"));
    assert_eq!(fetch(&server, &token, json!(0)).await.0, [solve("good", 500)]);

    let too_many: Vec<Value> = (0..201).map(|id| solve(id, 500)).collect();
    let twice = [solve("a", 500), solve("a", 600)];
    for body in [
        json!({}),
        json!({"entries": [7]}),
        json!({"entries": too_many}),
        json!({"entries": twice}),
    ] {
        assert_eq!(server.call("POST", ROUTE, &token, body).await.1["code"], "bad_message");
    }
    let guest = server.guest().await.token();
    for (method, route) in [("GET", ROUTE), ("POST", ROUTE), ("GET", SETTINGS)] {
        assert_eq!(server.call(method, route, &guest, Value::Null).await.1["key"], "no_password");
        assert_eq!(server.call(method, route, &Value::Null, Value::Null).await.0, 401);
    }
    assert_eq!(server.count("practice").await, 1);
}

async fn a_full_account_says_so_and_a_deletion_makes_room(backend: Backend) {
    let server = Server::on(backend, &["--practice-mib-per-account", "1"]).await;
    let token = registered(&server, "Ada").await.token();
    for id in ["a", "b", "c", "d", "e"] {
        assert_eq!(send(&server, &token, [long_solve(id)]).await["refused"], json!([]));
    }
    let receipt = send(&server, &token, [long_solve("f"), solve("small", 500)]).await;
    let full = json!({
        "code": "too_large", "key": "practice_full", "params": {"mib": 1},
        "message": "An account keeps at most 1 MiB of practice, and yours is full.",
    });
    assert_eq!(receipt["refused"], json!([{"id": "f", "error": full}]));

    let receipt =
        send(&server, &token, [json!({"id": "a", "changed_at": 2}), long_solve("f")]).await;
    assert_eq!((&receipt["refused"], &receipt["usage"]["entries"]), (&json!([]), &json!(7)));
    let (_, page) = server.call("GET", ROUTE, &token, Value::Null).await;
    assert_eq!(
        (columns(&page["entries"], &["id"]), &page["more"]),
        (json!([["b"], ["c"]]), &json!(true))
    );
    assert!(page["entries"][0] == long_solve("b"));
}

async fn a_profile_shows_practice_only_by_choice_and_no_leaderboard_does(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let ada = registered(&server, "Ada").await;
    let mut retry = solve("retry", 100);
    retry["solve"]["excluded"] = json!(true);
    send(&server, &ada.token(), [solve("a", 900), solve("b", 700), retry]).await;
    let hidden = server.profile(&ada).await;
    assert_eq!((hidden.get("practice"), &hidden["sizes"]), (None, &json!({})));

    for on_profile in [true, false] {
        let choice = json!({"on_profile": on_profile});
        assert_eq!(
            server.call("PUT", SETTINGS, &ada.token(), choice).await.1["on_profile"],
            on_profile
        );
        let shown = json!({"3x3": {"solves": 2, "best_ms": 700}});
        assert_eq!(server.profile(&ada).await.get("practice"), on_profile.then_some(&shown));
        assert_eq!(server.json("/api/leaderboard?size=3x3&by=time").await["entries"], json!([]));
    }
}

async fn export_backup_and_deletion_cover_practice(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let token = registered(&server, "Ada").await.token();
    let all: Vec<Value> = (0..201).map(|id| solve(id, 500)).collect();
    send(&server, &token, [json!({"id": "gone", "changed_at": 1})]).await;
    for some in all.chunks(200) {
        send(&server, &token, some).await;
    }
    server.call("PUT", SETTINGS, &token, json!({"on_profile": true})).await;
    let export = server.call("GET", "/api/account/export", &token, Value::Null).await.1;
    assert_eq!(
        (&export["practice"], &export["practice_settings"]["on_profile"]),
        (&json!(all), &json!(true))
    );

    let file = server.data.path().join("backup.db");
    server.run(&["backup", file.to_str().unwrap()]).await;
    let cursor = send(&server, &token, [solve("later", 500)]).await["cursor"].clone();
    let mut copy = Server::on(backend, &[]).await;
    copy.kill().await;
    copy.run(&["restore", file.to_str().unwrap()]).await;
    copy.restart(&[]).await;
    assert_eq!(copy.call("GET", "/api/account/export", &token, Value::Null).await.1, export);
    // A device whose cursor is from after the backup still hears of what is written now.
    send(&copy, &token, [solve("new", 500)]).await;
    assert_eq!(fetch(&copy, &token, cursor).await.0, [solve("new", 500)]);

    assert_eq!(
        server.call("DELETE", "/api/account", &token, json!({"password": PASSWORD})).await.0,
        204
    );
    assert_eq!((server.count("practice").await, server.count("practice_accounts").await), (0, 0));
}

#[tokio::test]
async fn any_solve_is_analysed_but_not_during_a_race() {
    let server = Server::start().await;
    let token = server.guest().await.token();
    let ask = async |token: &Value, solution: &str| {
        let body = json!({"board": BOARD, "solution": solution, "at": [0, 100, 900, 950, 1000]});
        let answer = async || {
            let answer = server.call("POST", "/api/analysis", token, body.clone()).await;
            (answer.0 != 202).then_some(answer.1)
        };
        eventually("the analysis", answer).await
    };
    let analysis = ask(&token, "LRULL").await;
    assert_eq!(analysis["best"], json!({"solution": SOLUTION, "optimal": true, "at_least": 3}));
    let run = &analysis["runs"][0];
    assert_eq!(
        (&run["away"], &run["pauses"][0]),
        (&json!([0]), &json!({"before_move": 2, "time_ms": 800}))
    );
    assert_eq!(ask(&token, "UDULL").await["runs"][0]["away"], json!([1]));
    assert_eq!(ask(&token, "RRULL").await["message"], "No tile can make move 1 of the `solution`.");

    let (racer, _rival, _) = server.racing().await;
    assert_eq!(ask(&racer.token(), "LRULL").await["code"], "in_race");
}
