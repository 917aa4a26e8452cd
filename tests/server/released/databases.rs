use super::*;
use crate::accounts::sign_in;

on_both_databases!(a_database_of_each_release_opens_whole);

async fn with_the_database_of(release: &Path, backend: Backend) -> Server {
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
    server.restart(&[]).await;
    server
}

async fn a_database_of_each_release_opens_whole(backend: Backend) {
    for release in releases() {
        check(&release, backend).await;
    }
}

/// `answers.jsonl` has what a release said of every player, race, leaderboard and room.
pub(super) async fn check(release: &Path, backend: Backend) {
    let server = with_the_database_of(release, backend).await;
    for line in lines(&release.join("answers.jsonl")) {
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
