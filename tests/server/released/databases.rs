use sqlx::Connection;

use super::*;
use crate::accounts::sign_in;

on_both_databases!(a_database_of_each_release_opens_whole);
on_both_databases!(an_upgrade_that_fails_leaves_the_database_as_it_was);

async fn stopped_on_the_database_of(release: &Path, backend: Backend) -> Server {
    let mut server = Server::on(backend, &[]).await;
    server.kill().await;
    if server.postgres.is_some() {
        let dump = std::fs::read_to_string(release.join("postgres.sql")).unwrap();
        let sql = format!("DROP SCHEMA public CASCADE; CREATE SCHEMA public; {dump}");
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql))
            .execute(&mut server.database().await)
            .await
            .unwrap();
    } else {
        server.data = tempfile::TempDir::new().unwrap();
        std::fs::copy(release.join("sqlite.db"), server.data.path().join("tilerace.db")).unwrap();
    }
    server
}

async fn a_database_of_each_release_opens_whole(backend: Backend) {
    for release in releases() {
        check(&release, backend).await;
    }
}

async fn an_upgrade_that_fails_leaves_the_database_as_it_was(backend: Backend) {
    let first = &releases()[0];
    let server = stopped_on_the_database_of(first, backend).await;
    // The seventh migration makes a table of this name.
    server.execute("CREATE TABLE audit (id BIGINT)").await;
    let text = complaint(server.command().args(["--listen", "127.0.0.1:0"])).await;
    assert!(text.contains("audit"), "{text}");
    assert_eq!(server.count("_sqlx_migrations").await, 1);
    server.execute("DROP TABLE audit").await;
    expect_answers(server, first).await;
}

#[tokio::test]
async fn a_kill_in_mid_upgrade_leaves_the_database_as_it_was() {
    let first = &releases()[0];
    let server = stopped_on_the_database_of(first, Backend::Postgres).await;
    // The fifth migration is the first to need this table, and waits for it.
    let mut holder = server.database().await;
    sqlx::raw_sql("BEGIN; LOCK TABLE tallies").execute(&mut holder).await.unwrap();
    let mut upgrading = server.command().args(["--listen", "127.0.0.1:0"]).spawn().unwrap();
    let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
    eventually("the upgrade", async || (server.count(waiting).await == 1).then_some(())).await;
    upgrading.kill().await.unwrap();
    holder.close().await.unwrap();
    assert_eq!(server.count("_sqlx_migrations").await, 1);
    expect_answers(server, first).await;
}

/// `answers.jsonl` has what a release said of all that it stored.
pub(super) async fn check(release: &Path, backend: Backend) {
    expect_answers(stopped_on_the_database_of(release, backend).await, release).await;
}

async fn expect_answers(mut server: Server, release: &Path) {
    let mut answers = lines(&release.join("answers.jsonl"));
    // A challenge closes and a break ends, so the server starts on the date of the recording.
    if answers[0]["date"].is_string() {
        let (command, date) = with_a_settable_date(&server, "+0");
        let when = answers.remove(0);
        // The date is set only to the second, and must not fall before the last thing stored.
        let recorded: jiff::Timestamp = when["date"].as_str().unwrap().parse().unwrap();
        date.go_to(recorded + jiff::SignedDuration::from_secs(10));
        server.launch(command, &["--time-zone", when["zone"].as_str().unwrap()]).await;
    } else {
        server.restart(&[]).await;
    }
    for line in answers {
        let found = ask(&server, &line).await;
        assert!(Names::default().matches(&line["gives"], &found), "{line}\n{found}");
    }
}

pub(super) async fn ask(server: &Server, question: &Value) -> Value {
    let text = |field: &str| question[field].as_str();
    if let Some(path) = text("get") {
        server.call("GET", path, &question["token"], Value::Null).await.1
    } else if let Some(password) = text("password") {
        sign_in(server, text("name").unwrap(), password).await.1
    } else if let Some(photo) = question.get("photo") {
        json!(crate::photos::fetch(server, photo).await.map(|jpeg| jpeg.len()))
    } else {
        server.greet(json!({"token": question["token"]})).await.join(&question["join"]).await
    }
}
