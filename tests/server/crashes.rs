use std::cell::RefCell;
use std::time::Duration;

use futures_util::future::join_all;
use image::ImageFormat;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tilerace_client::{Client, Error};
use tilerace_core::wire::Hello;

use crate::photos::{fetch, picture};
use crate::support::*;

on_both_databases!(
    a_race_goes_on_after_kill_9,
    a_waiting_rooms_link_and_photo_survive_kill_9,
    fifty_kills_lose_nothing_that_was_saved_and_apply_no_rating_twice,
);

async fn a_race_goes_on_after_kill_9(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let deal = ada.meet(&mut bob).await;
    let solution = solve(&deal["board"]);
    bob.play(1, 0, &solution[..1]).await;
    ada.play(1, 0, &solution).await;
    let finished = bob.skip_to("finished").await;
    assert_eq!(finished["saved"], true);

    server.restart(&[]).await;
    let mut bob = server.again(&bob).await;
    let room = bob.join(&bob.welcome["room"].clone()).await;
    assert_eq!(
        json!([room["phase"], room["round"], room["deal"], room["unrated"]]),
        json!(["racing", 1, deal["board"], "interrupted"])
    );
    assert_eq!(
        columns(&room["seats"], &["outcome", "time_ms", "move_count"]),
        json!([["solved", finished["time_ms"], solution.len()], [null, null, 0]])
    );
    bob.play(1, 0, &solution).await;
    let replay = server.replay(&bob.skip_to("result").await).await;
    assert_eq!(json!([replay["interrupted"], replay["rated"]]), json!([true, false]));
    assert_eq!(columns(&replay["standings"], &["solution"]), json!([[solution], [solution]]));
    assert_eq!(server.json("/api/leaderboard?size=3x3&by=time").await["entries"], json!([]));
}

async fn a_waiting_rooms_link_and_photo_survive_kill_9(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let ([host], code) = server.party(json!({"size": "5x3", "capacity": 4})).await;
    let (_, photo) = upload(&server, &host, &code, picture(64, 64, ImageFormat::Png)).await;
    let jpeg = fetch(&server, &photo["picture"]).await.unwrap();
    server.restart(&[]).await;
    let room = server.guest().await.join(&code).await;
    assert_eq!(
        json!([room["size"], room["host"], room["you"], room["settings"]["picture"]]),
        json!(["5x3", 0, 1, photo["picture"]])
    );
    assert_eq!(fetch(&server, &photo["picture"]).await, Some(jpeg));

    let mut host = server.again(&host).await;
    host.join(&code).await;
    host.enter(json!({"type": "configure", "picture": "numbers"})).await;
    eventually("the photo to leave the store", async || {
        (server.count("photos").await == 0).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_new_server_waits_for_a_commit_that_the_last_one_left_in_flight() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let (_party, code) = server.party::<1>(json!({"picture": "fox"})).await;
    server.kill().await;
    let (mut straggler, mut observer) = (server.database().await, server.database().await);
    let change = "BEGIN; SELECT pg_advisory_xact_lock(15); UPDATE rooms SET state = replace(state, 'fox', 'reef')";
    sqlx::raw_sql(change).execute(&mut straggler).await.unwrap();
    let commit_late = async {
        let waiting = "SELECT 1 FROM pg_locks WHERE NOT granted";
        eventually("the new server to wait", async || {
            sqlx::query(waiting).fetch_optional(&mut observer).await.unwrap()
        })
        .await;
        sqlx::raw_sql("COMMIT").execute(&mut straggler).await.unwrap();
    };
    tokio::join!(server.restart(&[]), commit_late);
    assert_eq!(server.guest().await.watch(&code).await["settings"]["picture"], "reef");
}

/// Races for as long as the server lives, and notes what it says it has saved.
async fn keep_racing(
    address: &str,
    token: Value,
    saved: &RefCell<Vec<Value>>,
) -> Result<(), Error> {
    let mut client = Client::connect(&format!("ws://{address}/ws")).await?;
    let welcome = client.hello(Hello::default().with_token(token.as_str().map(Into::into))).await?;
    let queue = json!({"type": "queue", "size": "3x3"});
    let mut request =
        welcome.room.map_or(queue.clone(), |room| json!({"type": "join", "room": room}));
    let mut own_seat = Value::Null;
    loop {
        if !request.is_null() {
            client.send_text(&request.take().to_string()).await?;
        }
        let mut message: Value = serde_json::from_str(&client.receive_text().await?)?;
        let solving = async |board: &str| fair_solve(1, &solve(&message[board])).await;
        let rejoined =
            message["type"] == "room" && own_seat.is_null() && message["phase"] != "countdown";
        request = match message["type"].as_str().unwrap() {
            "deal" => solving("board").await,
            "room" if rejoined && message["phase"] == "racing" => solving("deal").await,
            "room" if rejoined => queue.clone(),
            "result" | "error" => queue.clone(),
            _ => Value::Null,
        };
        if message["type"] == "room" {
            own_seat = message["you"].clone();
        } else if message["saved"] == true
            && (message["type"] == "result" || message["seat"] == own_seat)
        {
            message["player"] = json!(welcome.player);
            saved.borrow_mut().push(message);
        }
    }
}

async fn races_of(server: &Server, player: &Peer) -> Vec<Value> {
    let (_, export) = server.call("GET", "/api/account/export", &player.token(), Value::Null).await;
    export["races"].as_array().unwrap().iter().rev().cloned().collect()
}

async fn fifty_kills_lose_nothing_that_was_saved_and_apply_no_rating_twice(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let mut players = join_all((0..16).map(|_| server.guest())).await;
    for player in &mut players {
        player.ask(json!({"type": "rename", "name": player.player()["name"]}), "welcome").await;
    }
    let saved = RefCell::new(vec![]);
    let mut rng = StdRng::seed_from_u64(9);
    for _ in 0..50 {
        let address = server.address.clone();
        let load =
            join_all(players.iter().map(|player| keep_racing(&address, player.token(), &saved)));
        // The kill comes at a random moment after a random number of rated results.
        let rated =
            || saved.borrow().iter().filter(|message: &&Value| message["rated"] == true).count();
        let enough = rated() + rng.random_range(0..8);
        let kill = async {
            eventually("progress", async || (rated() >= enough).then_some(())).await;
            tokio::time::sleep(Duration::from_millis(rng.random_range(0..40))).await;
            server.kill().await;
        };
        tokio::join!(load, kill);
        server.restart(&[]).await;
    }
    server.restart(&["--resume-window", "0s", "--reconnect-grace", "0s"]).await;
    eventually("unclaimed races to close", async || {
        (server.count("rooms").await == 0).then_some(())
    })
    .await;

    let (saved, mut rated_runs) = (saved.take(), 0);
    for player in &players {
        let races = races_of(&server, player).await;
        let own = |race: &Value| {
            race["standings"]
                .as_array()
                .unwrap()
                .iter()
                .find(|run| run["player"] == player.player())
                .cloned()
                .unwrap()
        };
        for message in saved.iter().filter(|message| message["player"] == player.player()) {
            let same = |a: &Value, b: &Value, fields: &[&str]| {
                fields.iter().all(|field| a[field] == b[field])
            };
            let kept = races.iter().any(|race| match message["type"].as_str() {
                Some("finished") => {
                    same(&own(race), message, &["seat", "place", "time_ms", "move_count"])
                }
                _ => {
                    let table = |of: &Value| {
                        columns(&of["standings"], &["player", "place", "time_ms", "rating"])
                    };
                    race["id"] == message["race"]
                        && race["rated"] == message["rated"]
                        && table(race) == table(message)
                }
            });
            assert!(kept, "{message}");
        }
        let changes: Vec<Value> =
            races.iter().map(|race| own(race)["rating"].clone()).filter(Value::is_object).collect();
        let rating = changes.iter().fold(json!(1500), |rating, change| {
            assert_eq!(change["before"], rating, "each change starts where the last one ended");
            change["after"].clone()
        });
        let profile = server.profile(player).await;
        let unrated = json!({"rating": 1500, "races": 0});
        let stored = profile["ratings"].get("3x3").unwrap_or(&unrated);
        assert_eq!(
            json!([stored["rating"], stored["races"], profile["sizes"]["3x3"]["races"]]),
            json!([rating, changes.len(), races.len()])
        );
        rated_runs += changes.len();
    }
    println!(
        "{} saved messages, {rated_runs} rated runs, {} interrupted races",
        saved.len(),
        server.count("races WHERE interrupted = 1").await
    );
    assert!(saved.len() > 250 && rated_runs > 50);
}
