use tempfile::TempDir;
use tokio::process::Command;

use super::*;

#[tokio::test]
async fn nodes_that_start_together_migrate_the_database_once() {
    let server = cluster().await;
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
    assert_eq!(server.count("_sqlx_migrations").await, files.count() as i64);
    for node in 0..3 {
        assert_eq!(server.readiness_of(node).await.0, 200);
    }
}

#[tokio::test]
async fn redis_with_sqlite_is_refused_before_anything_is_written() {
    let data = TempDir::new().unwrap();
    let mut command = tilerace();
    command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(data.path());
    let text =
        complaint(command.args(["--redis-url", &format!("redis://{}", own_address())])).await;
    assert!(
        text.contains("SQLite serves one process alone") && text.contains("--database-url"),
        "{text}"
    );
    assert_eq!(data.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_node_needs_the_right_password_and_a_certificate_that_it_trusts() {
    let (folder, postgres) = (TempDir::new().unwrap(), Postgres::create().await);
    let [key, certificate] =
        ["key.pem", "certificate.pem"].map(|name| folder.path().join(name).display().to_string());
    let request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test \
                   -addext basicConstraints=CA:FALSE";
    let mut redis = Redis::create(&[]).await;
    let (address, name) = (redis.address, format!("subjectAltName=IP:{}", redis.address.ip()));
    let mut openssl = Command::new("openssl");
    openssl.args(request.split_whitespace()).args([
        "-addext",
        &name,
        "-keyout",
        &key,
        "-out",
        &certificate,
    ]);
    assert!(openssl.output().await.unwrap().status.success());
    redis.stop().await;
    let tls = ["--tls-cert-file", &certificate, "--tls-key-file", &key, "--tls-auth-clients", "no"];
    redis.start(&[&["--requirepass", "s3cr@t"], &tls[..], &["--tls-port"]].concat()).await;

    let node = |url: &str, authority: Option<&str>| {
        let mut command = tilerace();
        command
            .env("TILERACE_DATABASE_URL", postgres.url())
            .env("TILERACE_DATA_DIR", folder.path());
        command
            .env("TILERACE_REDIS_URL", url)
            .envs(authority.map(|file| ("TILERACE_REDIS_CA_FILE", file)));
        command
    };
    let url = format!("rediss://:s3cr%40t@{address}");
    for (url, authority, cause) in [
        (&url, None, "certificate"),
        (&url, Some("/no/such/file"), "--redis-ca-file"),
        (&format!("rediss://:s3cr3t@{address}"), Some(certificate.as_str()), "WRONGPASS"),
        (&format!("redis://:s3cr3t@{}", own_address()), None, "refused"),
        (&"s3cr3t".to_owned(), None, "must look like"),
    ] {
        let text = complaint(node(url, authority).args(["serve", "--listen", "127.0.0.1:0"])).await;
        assert!(text.contains(cause) && !text.contains("s3cr"), "{text}");
    }

    let start = || Process::start(node(&url, Some(&certificate)), "127.0.0.1:0", &[]);
    let nodes = [start().await, start().await];
    let mut first = Peer::connect(&nodes[0].address).await.greet(json!({})).await;
    let mut second = Peer::connect(&nodes[1].address).await.greet(json!({})).await;
    assert_eq!(first.meet_and_beat(&mut second).await["saved"], true);
}

#[tokio::test]
async fn a_node_leaves_a_room_of_a_later_version_for_a_node_that_can_read_it() {
    let mut server = cluster().await;
    let (_first, later) = server.party::<1>(json!({"picture": "fox"})).await;
    let (_second, other) = server.party::<1>(json!({"picture": "reef"})).await;
    server.kill().await;
    let set_version = |from: u32, to: u32| {
        let replace = format!(r#"replace(state, '"version":{from}', '"version":{to}')"#);
        format!("UPDATE rooms SET state = {replace} WHERE code = '{}'", later.as_str().unwrap())
    };
    server.execute(&set_version(2, 99)).await;
    server.restart(&[]).await;
    let mut guest = server.guest().await;
    assert_eq!(guest.refused(json!({"type": "join", "room": later})).await, "busy");
    assert_eq!(guest.watch(&other).await["settings"]["picture"], "reef");
    server.execute(&set_version(99, 2)).await;
    assert_eq!(guest.watch(&later).await["settings"]["picture"], "fox");
}

#[tokio::test]
async fn a_node_will_not_join_the_first_releases_nodes_or_migrate_the_database_under_them() {
    let (redis, postgres) = (Redis::create(&[]).await, Postgres::create().await);
    let folder = TempDir::new().unwrap();
    let node = || {
        let mut command = tilerace();
        command.env("TILERACE_DATABASE_URL", postgres.url()).env("TILERACE_REDIS_URL", redis.url());
        command.env("TILERACE_DATA_DIR", folder.path());
        command
    };
    // This is the lease of such a node.
    redis.run::<()>(&["SET", "tilerace:node:1", ""]).await;
    redis.run::<()>(&["SADD", "tilerace:nodes", "1"]).await;
    let text = complaint(node().args(["serve", "--listen", "127.0.0.1:0"])).await;
    let sentence = "A node of another version of Tilerace is in this cluster";
    assert!(
        text.contains(sentence) && include_str!("../../../docs/scaling.md").contains(sentence),
        "{text}"
    );
    let mut database =
        <sqlx::PgConnection as sqlx::Connection>::connect(&postgres.url()).await.unwrap();
    let tables =
        sqlx::query_scalar::<_, i64>("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'");
    assert_eq!(tables.fetch_one(&mut database).await.unwrap(), 0);

    redis.run::<()>(&["DEL", "tilerace:node:1"]).await;
    Process::start(node(), "127.0.0.1:0", &[]).await;
}
