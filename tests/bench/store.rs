//! Times the routes behind profiles, leaderboards, replays, the daily board and `/admin` with a
//! million races stored.
//! Run it with `cargo bench --bench store`. It needs about 4 GB of temporary space.

#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../server/support/mod.rs"]
mod support;

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, Connection};
use support::{Backend, Server};

const RACES: i64 = 1_000_000;
const REQUESTS: usize = 41;
const TARGET: Duration = Duration::from_millis(50);
const LONGEST_REQUEST: Duration = Duration::from_secs(1);
const DAY_MS: u128 = 86_400_000;
/// Has 20,000 races, and the last place on every leaderboard.
const PLAYER: &str = "PAAAAAAYXXXXXX";
const TOKEN: &str = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut slowest = Duration::ZERO;
    for (name, backend) in [("SQLite", Backend::Sqlite), ("PostgreSQL", Backend::Postgres)] {
        let mut server = Server::on(backend, &[]).await;
        server.kill().await;
        eprintln!("Filling {name}…");
        let bytes = fill(&server, backend).await;
        let started = Instant::now();
        server.restart(&[]).await;
        println!(
            "\n{name}: {} bytes a race; serving {:.0?} after start",
            bytes / RACES,
            started.elapsed()
        );
        slowest = slowest.max(time_routes(&server).await);
    }
    assert!(slowest < TARGET, "the slowest median is {slowest:?}");
}

/// Returns the size of the whole database, indexes included.
async fn fill(server: &Server, backend: Backend) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis();
    let day = now / DAY_MS;
    // 150 moves, one each 125 ms.
    let solution = "F403".repeat(150);
    let blob = |hex: &str| match backend {
        Backend::Sqlite => format!("x'{hex}'"),
        Backend::Postgres | Backend::Cluster => format!("decode('{hex}', 'hex')"),
    };
    let date = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
    let (before, after, size) = match backend {
        Backend::Sqlite => (
            "PRAGMA cache_size = -2000000; PRAGMA synchronous = OFF",
            &["PRAGMA wal_checkpoint(TRUNCATE)"][..],
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        ),
        // A database that grew over time would have been vacuumed and written out by itself.
        Backend::Postgres | Backend::Cluster => (
            "SET work_mem = '512MB'; SET temp_buffers = '1GB'",
            &["VACUUM ANALYZE", "CHECKPOINT"][..],
            "SELECT CAST(sum(pg_total_relation_size(relid)) AS BIGINT) FROM pg_stat_user_tables WHERE schemaname = 'public'",
        ),
    };
    let script = include_str!("store.sql")
        .replace("{now}", &now.to_string())
        .replace("{today}", &(day * DAY_MS).to_string())
        .replace("{week}", &((day - (day + 3) % 7) * DAY_MS).to_string())
        .replace("{day}", &date.to_string())
        .replace("{token}", &blob(&hex::encode(Sha256::digest(TOKEN))))
        .replace("{solution}", &blob(&solution));
    let mut database = server.database().await;
    for &sql in [before, &script].iter().chain(after) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut database).await.unwrap();
    }
    assert_eq!(server.count("races").await, RACES);
    let bytes = sqlx::query_scalar(size).fetch_one(&mut database).await.unwrap();
    database.close().await.unwrap();
    bytes
}

/// Prints a table, and returns the slowest median.
async fn time_routes(server: &Server) -> Duration {
    let mut routes = vec![
        ("/api/races/RAAAAAAYXXXXXX".to_owned(), "/standings/1/at/149"),
        (format!("/api/players/{PLAYER}"), "/ratings/4x4/history/199"),
        (format!("/api/players/{PLAYER}/races"), "/races/19"),
        ("/api/daily?size=4x4".to_owned(), "/own/place"),
        ("/api/rivals".to_owned(), "/players/11"),
        ("/api/players?name=yer%20777".to_owned(), "/players/11"),
        ("/api/highlights".to_owned(), "/solves/1"),
        ("/api/races".to_owned(), "/races/19"),
        ("/api/admin/queue".to_owned(), "/cases"),
        ("/api/admin/players?text=yer%20777".to_owned(), "/players/49"),
    ];
    for by in ["rating", "time", "ao5"] {
        for period in ["today", "week", "ever"] {
            routes.push((
                format!("/api/leaderboard?by={by}&period={period}&player={PLAYER}"),
                "/own/rank",
            ));
        }
    }
    // Last, since it sets off counting in the background.
    routes.push(("/api/admin/overview".to_owned(), "/live/rooms"));
    let client = reqwest::Client::new();
    let ask = async |path: &str| -> support::Value {
        let request = client.get(server.url(path)).bearer_auth(TOKEN);
        request.send().await.unwrap().json().await.unwrap()
    };
    let mut slowest = Duration::ZERO;
    println!("| Route | Median | Slowest |\n|---|---|---|");
    for (path, expected) in routes {
        let mut times = vec![];
        for _ in 0..REQUESTS {
            let started = Instant::now();
            let body = ask(&path).await;
            times.push(started.elapsed());
            assert!(body.pointer(expected).is_some(), "{path} gave {body}");
        }
        times.sort_unstable();
        println!("| {path} | {:.1?} | {:.1?} |", times[REQUESTS / 2], times[REQUESTS - 1]);
        assert!(times[REQUESTS - 1] < LONGEST_REQUEST, "the median hides a slow request");
        slowest = slowest.max(times[REQUESTS / 2]);
    }
    let started = Instant::now();
    while ask("/api/admin/overview").await.pointer("/days/29").is_none() {
        assert!(started.elapsed() < Duration::from_secs(120), "the days are never counted");
        tokio::time::sleep(TARGET).await;
    }
    println!("The admin's first count of 30 days took {:.0?}.", started.elapsed());
    slowest
}
