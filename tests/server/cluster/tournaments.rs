use super::*;

/// Only the node that is to fail has a short lease, so that a busy machine fails no other.
const FRAIL: [&str; 2] = ["--lease", "2s"];

/// Two rounds that the first node owns, with one entrant on it and one on the next.
async fn started(flags: &[&str], break_ms: u64) -> (Server, Cup, [Peer; 2]) {
    let mut server = cluster().await;
    server.replace_node(0, &[&FRAIL, flags].concat()).await;
    let balancer = std::mem::replace(&mut server.address, server.processes[0].address.clone());
    let cup = Cup::create(&server, json!({"rounds": 2, "break_ms": break_ms})).await;
    let [first] = cup.entrants(&server).await;
    server.address = balancer;
    let mut second = server.greet_on(1, json!({"name": "P1"})).await;
    second.ask(cup.entry(), "tournament").await;
    cup.start(&server).await;
    (server, cup, [first, second])
}

/// The entrant on the other node keeps their socket, and does nothing.
async fn kill_the_owner(server: &mut Server, cup: &Cup, peers: &mut [Peer; 2]) {
    server.processes[0].kill().await;
    cup.bring_back(server, &mut peers[..1]).await;
}

async fn finish(server: Server, cup: Cup, mut peers: [Peer; 2], rounds_left: usize) {
    for _ in 0..rounds_left {
        race_in_order(&mut peers).await;
    }
    assert_eq!(cup.final_table(&server).await, "1 P0 4, 2 P1 2");
    assert_eq!(
        [server.count("races").await, server.count("tournaments WHERE epoch = 1").await],
        [2, 1]
    );
}

#[tokio::test]
async fn it_goes_on_elsewhere_when_its_owner_is_killed_in_a_countdown() {
    let (mut server, cup, mut peers) = started(&["--countdown", "1m"], 0).await;
    peers[1].skip_to("countdown").await;
    kill_the_owner(&mut server, &cup, &mut peers).await;
    finish(server, cup, peers, 2).await;
}

#[tokio::test]
async fn it_goes_on_elsewhere_when_its_owner_is_killed_in_a_race() {
    let (mut server, cup, mut peers) = started(&[], 0).await;
    let board = peers[0].next_board().await;
    peers[0].finish(&board).await;
    kill_the_owner(&mut server, &cup, &mut peers).await;
    peers[1].next_board().await;
    assert_eq!(peers[1].next_board().await, board);
    peers[1].finish(&board).await;
    peers[1].skip_to("result").await;
    peers[0].until(|room| room["tournament"]["round"] == 2).await;
    finish(server, cup, peers, 1).await;
}

#[tokio::test]
async fn it_goes_on_elsewhere_when_its_owner_is_killed_in_a_break() {
    let (mut server, cup, mut peers) = started(&[], 3000).await;
    race_in_order(&mut peers).await;
    peers[0].until(|news| news["you"]["points"] == 2).await;
    kill_the_owner(&mut server, &cup, &mut peers).await;
    finish(server, cup, peers, 1).await;
}
