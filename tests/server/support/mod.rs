mod cluster;
mod dates;
mod loopback;
mod peer;
mod photos;
mod postgres;
mod process;
mod proxy;
mod racing;
mod redis;
mod server;
mod solver;
mod tournaments;

use std::time::Duration;

pub(crate) use dates::{SettableDate, with_a_settable_date, zone_at_noon};
pub(crate) use loopback::{eventually, own_address, patiently};
pub(crate) use peer::Peer;
pub(crate) use photos::{noise, upload};
pub(crate) use postgres::Postgres;
pub(crate) use process::Process;
pub(crate) use proxy::{FailoverProxy, LossyProxy, delaying_proxy, forwarding_proxy};
pub(crate) use racing::fair_solve;
pub(crate) use redis::Redis;
pub(crate) use serde_json::{Value, json};
pub(crate) use server::{Backend, Server, complaint, tilerace};
pub(crate) use solver::solve;
pub(crate) use tournaments::{Cup, race_in_order};

pub(crate) const BOARD: &str = "1 2 3/0 5 6/4 7 8";
pub(crate) const SOLUTION: &str = "ULL";

/// Makes the next ticket in a queue a later one on any node's clock. Each counts whole milliseconds.
pub(crate) async fn let_the_clocks_pass() {
    tokio::time::sleep(Duration::from_millis(2)).await;
}

pub(crate) fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Stops a process, and waits until its last thread has stopped.
pub(crate) async fn pause(process: u32) {
    signal(process, "STOP");
    eventually("the pause", async || {
        let Ok(threads) = std::fs::read_dir(format!("/proc/{process}/task")) else {
            return Some(());
        };
        let mut states = threads
            .flatten()
            .flat_map(|thread| std::fs::read_to_string(thread.path().join("stat")));
        states.all(|state| state.contains(") T ")).then_some(())
    })
    .await;
}

/// Makes each `async fn name(Backend)` a test on SQLite and a test on PostgreSQL.
macro_rules! on_both_databases {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[tokio::test]
            async fn sqlite() {
                super::$name($crate::support::Backend::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$name($crate::support::Backend::Postgres).await;
            }
        }
    )+};
}
pub(crate) use on_both_databases;

/// The named fields of each object in a list.
pub(crate) fn columns(list: &Value, fields: &[&str]) -> Value {
    let row = |item: &Value| fields.iter().map(|field| item[field].clone()).collect::<Value>();
    list.as_array().expect("a list").iter().map(row).collect()
}
