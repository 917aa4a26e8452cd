//! Writes down what this version says and stores, for later ones to be held to.
//! `tests/released/record` keeps the files. Every other run makes and checks them in a scratch folder.

use std::fs;

use image::ImageFormat;

use super::*;
use crate::accounts::{PASSWORD, registered};
use crate::photos::picture;

/// Fields of an answer that change with the time at which it is asked for, or with each asking.
const CHANGING: [(&str, &str); 5] = [
    ("deviation", "<number>"),
    ("provisional", "<flag>"),
    ("elapsed_ms", "<number>"),
    ("ends_in_ms", "<number>"),
    ("token", "<text>"),
];

#[tokio::test]
async fn what_the_recorder_writes_passes_the_checks_of_a_release() {
    let scratch = tempfile::TempDir::new().unwrap();
    let folder = std::env::var_os("RECORD_TO").map_or(scratch.path().into(), PathBuf::from);
    record_conversation(&folder).await;
    record_databases(&folder).await;
    conversation::hold(&lines(&folder.join("conversation.jsonl"))).await;
    for backend in [Backend::Sqlite, Backend::Postgres] {
        databases::check(&folder, backend).await;
    }
}

fn write_lines(file: &Path, lines: &[Value]) {
    fs::write(file, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
}

/// Has the last release's conversation again, or the one that `RECORD_SCRIPT` names, and writes
/// each message whole. A line of a script needs to give only the `type` that it waits for.
async fn record_conversation(folder: &Path) {
    let last = releases().pop().unwrap().join("conversation.jsonl");
    let mut script = lines(&std::env::var_os("RECORD_SCRIPT").map_or(last, PathBuf::from));
    let heard = conversation::hold(&script).await;
    for (line, found) in script.iter_mut().zip(heard) {
        line.get_mut("gets").into_iter().for_each(|known| add_new_fields(known, &found));
    }
    write_lines(&folder.join("conversation.jsonl"), &script);
}

fn add_new_fields(known: &mut Value, found: &Value) {
    match (known, found) {
        (Value::Object(known), Value::Object(found)) => found.iter().for_each(|(key, found)| {
            add_new_fields(known.entry(key).or_insert_with(|| found.clone()), found)
        }),
        (Value::Array(known), Value::Array(found)) => {
            known.iter_mut().zip(found).for_each(|(known, found)| add_new_fields(known, found))
        }
        _ => {}
    }
}

async fn record_databases(folder: &Path) {
    let mut server = Server::start().await;
    let (mut questions, _players) = make_history(&server).await;
    // The files are those of a crash, and the answers those of the start after it.
    server.kill().await;
    server.run(&["backup", folder.join("sqlite.db").to_str().unwrap()]).await;
    let postgres = Postgres::create().await;
    server.run(&["copy", "--to", &postgres.url()]).await;
    fs::write(folder.join("postgres.sql"), postgres.dump()).unwrap();

    server.restart(&[]).await;
    for question in &mut questions {
        question["gives"] = databases::ask(&server, question).await;
        hide_what_changes(&mut question["gives"]);
    }
    write_lines(&folder.join("answers.jsonl"), &questions);
}

fn hide_what_changes(answer: &mut Value) {
    match answer {
        Value::Array(items) => items.iter_mut().for_each(hide_what_changes),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| {
            match CHANGING.iter().find(|(name, _)| name == key && !value.is_null()) {
                Some((_, any)) => *value = json!(any),
                None => hide_what_changes(value),
            }
        }),
        _ => {}
    }
}

/// Puts something in every table. Gives the questions that read it all, and the open sockets.
async fn make_history(server: &Server) -> (Vec<Value>, [Peer; 3]) {
    let (mut zoe, mut guest) = (registered(server, "Zoë").await, server.named("Guest 漢字").await);
    let mut tab = server.greet(json!({"name": "Second tab", "kind": "tab"})).await;
    let (mut banned, mut deleted) = (server.named("Banned").await, server.guest().await);
    let mut results = vec![zoe.meet_and_beat(&mut guest).await];
    for _ in 0..5 {
        let deal = Peer::start(&mut [&mut zoe, &mut guest]).await;
        results.push(guest.beat(&mut zoe, &deal).await);
    }
    results.push(guest.meet_and_beat(&mut tab).await);
    results.push(banned.meet_and_beat(&mut deleted).await);
    server.run(&["admin", "void", results[1]["race"].as_str().unwrap()]).await;
    server.call("DELETE", "/api/account", &deleted.token(), json!({})).await;
    server.run(&["admin", "ban", &banned.id()]).await;

    // A room between races, with a photo and a result.
    let resting =
        zoe.create(json!({"size": "3x2", "capacity": 4, "first_to": 3})).await["code"].clone();
    let photo = upload(server, &zoe, &resting, picture(8, 8, ImageFormat::Png)).await.1;
    tab.join(&resting).await;
    let deal = Peer::start(&mut [&mut zoe, &mut tab]).await;
    results.push(zoe.beat(&mut tab, &deal).await);

    // A room in the middle of a race, which one has solved.
    let racing = guest.create(json!({"board": BOARD})).await["code"].clone();
    tab.join(&racing).await;
    Peer::start(&mut [&mut guest, &mut tab]).await;
    guest.play(1, 0, SOLUTION).await;
    guest.skip_to("finished").await;

    let mut paths = vec![];
    for player in [&zoe, &guest, &tab] {
        paths.extend(["", "/races"].map(|rest| format!("/api/players/{}{rest}", player.id())));
    }
    paths.extend(results.iter().map(|one| format!("/api/races/{}", one["race"].as_str().unwrap())));
    paths.extend(["rating", "time", "ao5"].map(|by| format!("/api/leaderboard?size=3x3&by={by}")));
    let mut questions: Vec<Value> = paths.iter().map(|path| json!({"get": path})).collect();
    let accounts = [&zoe, &guest, &tab, &banned, &deleted];
    questions.extend(accounts.map(|one| json!({"get": "/api/account", "token": one.token()})));
    questions.extend([
        json!({"name": "Zoë", "password": PASSWORD}),
        json!({"photo": photo["picture"]}),
        json!({"join": resting, "token": zoe.token()}),
        json!({"join": racing, "token": tab.token()}),
    ]);
    (questions, [zoe, guest, tab])
}
