use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use sqlx::Connection;

use crate::support::*;

on_both_databases!(a_database_from_a_newer_version_is_refused);

async fn refusal(server: &Server) -> String {
    let file = server.data.path().join("tilerace.db");
    let before = fs::read(&file).ok();
    let text = complaint(server.command().args(["--listen", "127.0.0.1:0"])).await;
    assert!(fs::read(&file).ok() == before, "the file is left untouched");
    text
}

async fn stopped(backend: Backend) -> Server {
    let mut server = Server::on(backend, &[]).await;
    server.guest().await.create(json!({})).await;
    signal(server.pid(), "TERM");
    server.exit().await;
    server
}

async fn a_database_from_a_newer_version_is_refused(backend: Backend) {
    let server = stopped(backend).await;
    let mut database = server.database().await;
    let later = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 SELECT 9999, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    sqlx::raw_sql(later).execute(&mut database).await.unwrap();
    database.close().await.unwrap();
    assert!(refusal(&server).await.contains("a newer version of Tilerace wrote it"));
    assert_eq!(server.count("players").await, 1);
}

#[tokio::test]
async fn a_corrupt_file_is_refused() {
    let server = stopped(Backend::Sqlite).await;
    let file = server.data.path().join("tilerace.db");
    let whole = fs::read(&file).unwrap();
    let mut scribbled = whole.clone();
    scribbled[whole.len() / 2..].fill(0x55);
    for damaged in
        [&b"This is a shopping list, not a database."[..], &whole[..whole.len() / 2], &scribbled]
    {
        fs::write(&file, damaged).unwrap();
        let text = refusal(&server).await;
        assert!(text.contains("tilerace.db") && text.contains("corrupt"), "{text}");
    }
}

#[tokio::test]
async fn only_its_owner_can_read_a_new_database() {
    let server = Server::start().await;
    server.guest().await.create(json!({})).await;
    for file in ["tilerace.db", "tilerace.db-wal"] {
        assert_eq!(server.data.path().join(file).metadata().unwrap().mode() & 0o77, 0, "{file}");
    }
}

#[tokio::test]
async fn a_server_that_waits_for_its_database_can_be_stopped() {
    let server = stopped(Backend::Postgres).await;
    let mut holder = server.database().await;
    sqlx::raw_sql("SELECT pg_advisory_lock(15)").execute(&mut holder).await.unwrap();
    let mut starting = server.command().args(["--listen", "127.0.0.1:0"]).spawn().unwrap();
    eventually("the wait", async || {
        (server.count("pg_locks WHERE NOT granted").await > 0).then_some(())
    })
    .await;
    signal(starting.id().unwrap(), "TERM");
    assert!(patiently("the exit", starting.wait()).await.unwrap().success());
}

#[tokio::test]
async fn a_second_server_on_the_same_file_is_refused() {
    let server = Server::start().await;
    assert!(refusal(&server).await.contains("Another Tilerace server is using"));
    assert_eq!(server.get("/readyz").await.status(), 200);
}

#[tokio::test]
async fn an_unwritable_folder_is_refused_with_the_user_id_and_the_cure() {
    let folder = tempfile::TempDir::new().unwrap();
    let (binary, data) = (folder.path().join("tilerace"), folder.path().join("mounted"));
    // Root may write anywhere, so it runs a copy as nobody, who may not reach the original.
    let user =
        Some(folder.path().metadata().unwrap().uid()).filter(|&user| user != 0).unwrap_or(65_534);
    assert!(
        std::process::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_tilerace"))
            .arg(&binary)
            .status()
            .unwrap()
            .success()
    );
    fs::create_dir(&data).unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    fs::set_permissions(&data, PermissionsExt::from_mode(0o555)).unwrap();
    let mut command = tokio::process::Command::new(binary);
    let text =
        complaint(command.uid(user).args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(&data))
            .await;
    assert!(text.contains(&format!("chown -R {user} {}", data.display())), "{text}");
    assert_eq!(fs::read_dir(data).unwrap().count(), 0);
}

#[tokio::test]
async fn a_bad_database_url_is_refused_without_repeating_its_password() {
    let closed = own_address();
    for (scheme, cause) in [("mysql", "must begin with postgres://"), ("postgres", "refused")] {
        let url = format!("{scheme}://me:secret@{closed}/races");
        let text =
            complaint(tilerace().args(["--listen", "127.0.0.1:0", "--database-url", &url])).await;
        assert!(text.contains(cause) && !text.contains("secret"), "{text}");
    }
}
