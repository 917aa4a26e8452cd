use super::*;
use crate::accounts::sign_in;

on_both_databases!(a_database_of_the_first_release_opens_whole);

async fn with_the_released_database(backend: Backend) -> Server {
    let mut server = Server::on(backend, &[]).await;
    server.kill().await;
    if server.postgres.is_some() {
        let dump = std::fs::read_to_string(file("postgres.sql")).unwrap();
        let sql = format!("DROP SCHEMA public CASCADE; CREATE SCHEMA public; {dump}");
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql))
            .execute(&mut server.database().await)
            .await
            .unwrap();
    } else {
        server.data = tempfile::TempDir::new().unwrap();
        std::fs::copy(file("sqlite.db"), server.data.path().join("tilerace.db")).unwrap();
    }
    server.restart(&[]).await;
    server
}

/// `answers.jsonl` has what that release said of every player, race, leaderboard and room.
async fn a_database_of_the_first_release_opens_whole(backend: Backend) {
    let server = with_the_released_database(backend).await;
    for line in lines("answers.jsonl") {
        let text = |field: &str| line[field].as_str();
        let found = if let Some(path) = text("get") {
            server.call("GET", path, &line["token"], Value::Null).await.1
        } else if let Some(password) = text("password") {
            sign_in(&server, text("name").unwrap(), password).await.1
        } else if let Some(photo) = line.get("photo") {
            json!(crate::photos::fetch(&server, photo).await.map(|jpeg| jpeg.len()))
        } else {
            server.greet(json!({"token": line["token"]})).await.join(&line["join"]).await
        };
        assert!(Names::default().matches(&line["gives"], &found), "{line}\n{found}");
    }
}
