mod peer;
mod proxy;
mod server;
mod solver;

use std::time::Duration;

pub(crate) use peer::Peer;
pub(crate) use proxy::delaying_proxy;
pub(crate) use serde_json::{Value, json};
pub(crate) use server::{Server, tilerace};
pub(crate) use solver::solve;

pub(crate) const BOARD: &str = "1 2 3/0 5 6/4 7 8";
pub(crate) const SOLUTION: &str = "ULL";

/// Fails a wait that will never end. No passing test comes near it.
pub(crate) async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(Duration::from_secs(40), future).await;
    outcome.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// The named fields of each object in a list.
pub(crate) fn columns(list: &Value, fields: &[&str]) -> Value {
    let row = |item: &Value| fields.iter().map(|field| item[field].clone()).collect::<Value>();
    list.as_array().expect("a list").iter().map(row).collect()
}
