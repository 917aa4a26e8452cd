//! Writes down what this version says and stores, for later ones to be held to.
//! `tests/released/record` keeps the files. Every other run makes and checks them in a scratch folder.

use std::fs;

use super::*;

/// Fields that change with the time, with each asking or with the build, and English sentences.
const CHANGING: [&str; 11] = [
    "deviation",
    "provisional",
    "elapsed_ms",
    "ends_in_ms",
    "now",
    "next_at",
    "present",
    "revision",
    "build",
    "token",
    "message",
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
    for (line, mut found) in script.iter_mut().zip(heard) {
        hide_what_changes(&mut found);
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
    let zone = zone_at_noon();
    let flags = ["--time-zone", &zone];
    let mut server = Server::with(&flags).await;
    let (mut questions, _sockets) = history::make(&server).await;
    // The files are those of a crash, and the answers those of the start after it.
    server.kill().await;
    server.run(&["backup", folder.join("sqlite.db").to_str().unwrap()]).await;
    let postgres = Postgres::create().await;
    server.run(&["copy", "--to", &postgres.url()]).await;
    fs::write(folder.join("postgres.sql"), postgres.dump()).unwrap();

    let when = json!({"date": jiff::Timestamp::now(), "zone": zone});
    server.restart(&flags).await;
    for question in &mut questions {
        question["gives"] = databases::ask(&server, question).await;
        hide_what_changes(&mut question["gives"]);
    }
    questions.insert(0, when);
    write_lines(&folder.join("answers.jsonl"), &questions);
}

fn hide_what_changes(answer: &mut Value) {
    match answer {
        Value::Array(items) => items.iter_mut().for_each(hide_what_changes),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| {
            match (CHANGING.contains(&key.as_str()), &value) {
                (true, Value::Number(_)) => *value = json!("<number>"),
                (true, Value::String(_)) => *value = json!("<text>"),
                (true, Value::Bool(_)) => *value = json!("<flag>"),
                _ => hide_what_changes(value),
            }
        }),
        _ => {}
    }
}
