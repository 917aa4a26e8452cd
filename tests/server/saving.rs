//! Nothing stops the saving.

use std::fs;
use std::process::Stdio;

use futures_util::future::join_all;
use sqlx::Connection;
use tokio::net::TcpStream;

use crate::support::*;

on_both_databases!(a_write_that_can_never_succeed_holds_up_no_other);

async fn a_write_that_can_never_succeed_holds_up_no_other(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let refusals = [("players", "NEW.name = 'O’Neil'"), ("races", "NEW.picture = 'fox'")];
    for (table, condition) in refusals {
        let trigger = format!("CREATE TRIGGER no_{table} BEFORE INSERT ON {table} FOR EACH ROW");
        let sql = match server.postgres {
            // What a database in LATIN1 says of such a name.
            Some(_) => format!(
                "CREATE FUNCTION no_{table}() RETURNS trigger LANGUAGE plpgsql
                 AS 'BEGIN RAISE untranslatable_character; END';
                 {trigger} WHEN ({condition}) EXECUTE FUNCTION no_{table}()"
            ),
            None => format!("{trigger} WHEN {condition} BEGIN SELECT RAISE(ABORT, 'no'); END"),
        };
        server.execute(&sql).await;
    }
    let (mut host, mut friend) = (server.named("O’Neil").await, server.guest().await);
    let code = host.create(json!({"size": "3x3", "picture": "fox"})).await["code"].clone();
    friend.join(&code).await;
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    assert_eq!(friend.beat(&mut host, &deal).await["saved"], false);

    host.enter(json!({"type": "configure", "picture": "reef"})).await;
    friend.until(|room| room["settings"]["picture"] == "reef").await;
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    assert_eq!(friend.beat(&mut host, &deal).await["saved"], true, "the same room's next race");
    assert_eq!(server.profile(&friend).await["sizes"]["3x3"]["races"], 1);
    assert_eq!(server.get("/readyz").await.status(), 200);
}

#[tokio::test]
async fn a_database_that_cannot_hold_every_name_is_refused_at_start_and_as_a_target() {
    let server = Server::on(Backend::Postgres, &[]).await;
    server.execute("CREATE DATABASE old ENCODING 'LATIN1' TEMPLATE template0").await;
    let url = format!("postgres://tilerace@{}/old", server.postgres.as_ref().unwrap().address);
    let backup = server.data.path().join("backup.db");
    server.run(&["backup", backup.to_str().unwrap()]).await;
    for args in [&["serve", "--listen", "127.0.0.1:0"][..], &["restore", backup.to_str().unwrap()]]
    {
        let text = complaint(tilerace().args(args).args(["--database-url", &url])).await;
        assert!(text.contains("encoding is LATIN1") && text.contains("UTF8"), "{text}");
    }
}

#[tokio::test]
async fn connections_that_go_silent_are_replaced_after_each_failover() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let proxy = FailoverProxy::start(server.postgres.as_ref().unwrap().address).await;
    let url = format!("postgres://tilerace@{}/postgres", proxy.address);
    server.restart(&["--database-url", &url]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    for _ in 0..3 {
        // Each connection is in the middle of a query, or of being given back, at some failover.
        let crowd = || join_all((0..40).map(|_| server.get("/api/leaderboard")));
        let failover = async {
            server.get("/api/leaderboard").await;
            proxy.fail_over();
        };
        tokio::join!(crowd(), failover);
        let race = ada.meet_and_beat(&mut bob).await["race"].clone();
        server.wait_for_status(&format!("/api/races/{}", race.as_str().unwrap()), 200).await;
        server.wait_for_status("/readyz", 200).await;
    }
}

#[tokio::test]
async fn pgbouncer_serves_in_session_mode_and_is_refused_in_transaction_mode() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    server.kill().await;
    let (target, address) = (server.postgres.as_ref().unwrap().address, own_address());
    let database =
        format!("host={} port={} dbname=postgres user=tilerace", target.ip(), target.port());
    let config = format!(
        "[databases]\nsession = {database} pool_mode=session\nshared = {database} pool_mode=transaction\n\
         [pgbouncer]\nlisten_addr = {}\nlisten_port = {}\nunix_socket_dir =\nauth_type = any\n\
         ignore_startup_parameters = extra_float_digits\n",
        address.ip(),
        address.port()
    );
    let file = server.data.path().join("pgbouncer.ini");
    fs::write(&file, config).unwrap();
    let mut pooler = tokio::process::Command::new("pgbouncer");
    // It refuses to run as root.
    pooler.args(rustix::process::geteuid().is_root().then_some("--user=nobody"));
    let pooler = pooler.arg(file).stderr(Stdio::null()).kill_on_drop(true).spawn();
    let _pooler = pooler.expect("PgBouncer is installed; tests/run does that");
    eventually("PgBouncer", async || TcpStream::connect(address).await.ok()).await;

    let url = |name| format!("postgres://tilerace@{address}/{name}");
    let flags = ["--listen", "127.0.0.1:0", "--database-url", &url("shared")];
    assert!(complaint(tilerace().args(flags)).await.contains("needs session pooling"));
    for _ in ["a start", "a restart"] {
        server.restart(&["--database-url", &url("session")]).await;
        let result = server.guest().await.meet_and_beat(&mut server.guest().await).await;
        assert_eq!(server.replay(&result).await["rated"], true);
    }
}

#[tokio::test]
async fn a_folder_that_a_kill_left_in_the_middle_of_its_first_migration_starts() {
    let mut server = Server::start().await;
    server.kill().await;
    let (first, left) = (tempfile::TempDir::new().unwrap(), tempfile::TempDir::new().unwrap());
    let url = format!("sqlite:{}/tilerace.db?mode=rwc", first.path().display());
    let mut database = sqlx::SqliteConnection::connect(&url).await.unwrap();
    // With so small a cache, the pages reach the file before the commit does.
    let unfinished = "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN;
                      CREATE TABLE players AS SELECT zeroblob(1000000)";
    sqlx::raw_sql(unfinished).execute(&mut database).await.unwrap();
    for file in ["tilerace.db", "tilerace.db-journal"] {
        assert!(fs::copy(first.path().join(file), left.path().join(file)).unwrap() > 0);
    }
    server.data = left;
    server.restart(&[]).await;
    server.guest().await.create(json!({})).await;
    assert_eq!(server.count("rooms").await, 1);
}

#[tokio::test]
async fn an_interrupted_backup_leaves_nothing_behind_or_the_next_one_clears_it_away() {
    let server = Server::on(Backend::Postgres, &[]).await;
    let folder = tempfile::TempDir::new().unwrap();
    let files = || fs::read_dir(&folder).unwrap().flatten().map(|file| file.file_name());
    let mut holder = server.database().await;
    sqlx::raw_sql("BEGIN; LOCK TABLE tallies").execute(&mut holder).await.unwrap();
    let mut begun = 0;
    let mut begin = async || {
        let mut command = server.command();
        let backup = command.arg("backup").arg(folder.path().join("monday.db"));
        let backup = backup.stderr(Stdio::null()).spawn().unwrap();
        begun += 1;
        eventually("the backup to wait", async || {
            // A cluster's nodes wait for other locks now and then.
            let waiting = "pg_locks WHERE NOT granted AND relation = 'tallies'::regclass";
            (server.count(waiting).await == begun).then_some(())
        })
        .await;
        backup
    };
    for name in ["INT", "TERM"] {
        let mut backup = begin().await;
        signal(backup.id().unwrap(), name);
        assert_eq!(patiently("the exit", backup.wait()).await.unwrap().code(), Some(1));
        assert_eq!(files().count(), 0, "{name}");
    }
    let (mut killed, mut running) = (begin().await, begin().await);
    assert_eq!(files().count(), 2, "a backup that is running is left alone");
    killed.kill().await.unwrap();
    holder.close().await.unwrap();
    assert!(patiently("the backup", running.wait()).await.unwrap().success());
    server.run(&["backup", folder.path().join("tuesday.db").to_str().unwrap()]).await;
    let mut files: Vec<_> = files().collect();
    files.sort();
    assert_eq!(files, ["monday.db", "tuesday.db"]);
}

#[tokio::test]
async fn a_rating_that_the_store_brought_late_is_the_one_that_pairs() {
    let server = Server::on(Backend::Postgres, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let deal = ada.meet(&mut bob).await;
    let mut holder = server.database().await;
    // Only the store knows these, so only the receipt can bring Ada's to the queue.
    let slow = "BEGIN; SELECT pg_advisory_xact_lock(15);
                INSERT INTO ratings SELECT id, '3x3', 9000, 60, 0.06, 9, 0 FROM players";
    sqlx::raw_sql(slow).execute(&mut holder).await.unwrap();
    assert_eq!(ada.beat(&mut bob, &deal).await["saved"], false);
    sqlx::raw_sql("COMMIT").execute(&mut holder).await.unwrap();
    ada.until(|room| room["result"]["saved"] == true).await;

    let (mut first, mut second) = (server.guest().await, server.guest().await);
    ada.pending().await;
    for peer in [&mut ada, &mut first, &mut second] {
        peer.queue("3x3").await;
    }
    let seats = columns(&first.next().await["seats"], &["player"]);
    assert_eq!(seats, json!([[first.player()], [second.player()]]));
}
