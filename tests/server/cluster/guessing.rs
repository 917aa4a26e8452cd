use crate::accounts::{PASSWORD, registered};
use crate::support::*;

async fn post_to(server: &Server, node: usize, path: &str, body: Value) -> u16 {
    let url = format!("http://{}{path}", server.processes[node % 3].address);
    reqwest::Client::new().post(url).json(&body).send().await.unwrap().status().as_u16()
}

/// How many wrong guesses are judged, of some that go to each node in turn.
async fn judged(server: &Server, tries: usize, path: &str, body: Value) -> usize {
    let mut count = 0;
    for node in 0..tries {
        count += usize::from(post_to(server, node, path, body.clone()).await != 429);
    }
    count
}

#[tokio::test]
async fn wrong_passwords_are_counted_across_nodes() {
    let server = Server::on(Backend::Cluster, &[]).await;
    registered(&server, "Ada").await;
    let form = |password| json!({"name": "Ada", "password": password});
    assert_eq!(judged(&server, 15, "/api/sessions", form("not this one")).await, 10);
    assert_eq!(judged(&server, 3, "/api/sessions", form(PASSWORD)).await, 0);
}

#[tokio::test]
async fn wrong_access_codes_are_counted_across_nodes_under_no_address() {
    let mut server = Server::on(Backend::Cluster, &["--access-code", "hill"]).await;
    let began = std::time::Instant::now();
    let count = judged(&server, 90, "/api/access", json!({"code": "no"})).await;
    let regained = began.elapsed().as_secs() as usize / 10;
    assert!((40..=40 + regained).contains(&count), "{count}");
    let keys: Vec<String> = server.redis().run(&["KEYS", "tilerace:attempts:*"]).await;
    assert!(keys.len() == 1 && !keys[0].contains("127."), "{keys:?}");
}
