use std::process::Stdio;

use tokio::net::TcpSocket;
use tokio::process::Child;

use crate::support::*;

/// A load of two racers, some way into a race that outlasts its duration.
async fn one_race_under_way(server: &Server) -> Child {
    let mut load = tilerace();
    load.args(["load", "--url", &server.url(""), "--racers", "2", "--size", "5x5"]);
    let load = load.args(["--tps", "50", "--duration", "3s"]).stdout(Stdio::piped()).spawn();
    let code = eventually("a room", async || {
        Some(server.json("/api/rooms").await["rooms"].get(0)?["code"].clone())
    });
    let (code, mut spectator) = (code.await, server.guest().await);
    spectator.watch(&code).await;
    while spectator.skip_to("moved").await["seq"].as_u64() < Some(10) {}
    load.unwrap()
}

async fn report_of(load: Child) -> String {
    let output = patiently("the report", load.wait_with_output()).await.unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

pub(crate) fn numbers(report: &str, label: &str) -> Vec<f64> {
    let line = report.lines().find_map(|line| line.trim().strip_prefix(label)).expect(report);
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[tokio::test]
async fn the_report_counts_every_move_and_race_and_no_leaderboard_changes() {
    let server = Server::start().await;
    let url = server.url("/");
    let flags = ["--racers", "7", "--size", "3x3", "--tps", "50", "--duration", "2s"];
    let report = server.run(&[&["load", "--url", &url], &flags[..]].concat()).await;

    let (moves, races) = (numbers(&report, "Moves:"), numbers(&report, "Races:"));
    assert!(moves[0] > 0.0 && moves[0] == moves[1], "{report}");
    assert!(races[0] >= 1.0 && races[1..] == [races[0], 0.0], "{report}");
    assert!(server.count("races").await as f64 >= races[0], "{report}");
    let times = numbers(&report, "until the rival has it");
    assert!(times.len() == 5 && times.is_sorted() && times[4] > 0.0, "{report}");
    assert!(report.ends_with("Reconnections: 0\nErrors: none"), "{report}");
    assert_eq!(server.json("/api/leaderboard?size=3x3&by=time").await["entries"], json!([]));
}

#[tokio::test]
async fn racers_come_back_after_a_crash_or_a_restart_and_finish_their_race() {
    for end in ["KILL", "TERM"] {
        let mut server =
            Server::with(&["--drain", "1ms", "--listen", &own_address().to_string()]).await;
        let load = one_race_under_way(&server).await;
        signal(server.pid(), end);
        server.exit().await;
        server.restart(&["--listen", &server.address.clone()]).await;

        let report = report_of(load).await;
        let moves = numbers(&report, "Moves:");
        assert_eq!(moves[0], moves[1], "{report}");
        assert!(report.contains("1 dealt, 1 finished, 0 lost\nReconnections: 2\n"), "{report}");
    }
}

#[tokio::test]
async fn racers_take_the_addresses_in_turn() {
    let servers = [Server::start().await, Server::start().await];
    let [first, second] = servers.each_ref().map(|server| server.url(""));
    let flags = ["--racers", "4", "--size", "3x3", "--tps", "100", "--duration", "3s"];
    servers[0].run(&[&["load", "--url", &first, "--url", &second], &flags[..]].concat()).await;
    for server in &servers {
        assert_eq!(server.count("players").await, 2);
        assert!(server.count("races").await > 0);
    }
}

#[tokio::test]
async fn a_race_that_the_server_forgets_is_reported_as_lost() {
    let mut server = Server::with(&["--listen", &own_address().to_string()]).await;
    let load = one_race_under_way(&server).await;
    server.kill().await;
    let _without_the_data = Server::with(&["--listen", &server.address]).await;

    let report = report_of(load).await;
    assert_eq!(numbers(&report, "Races:")[2], 1.0, "{report}");
    assert!(report.ends_with("Errors: no_such_room 2\n"), "{report}");
}

#[tokio::test]
async fn a_load_that_cannot_start_says_why() {
    let server = Server::with(&["--max-sockets", "3"]).await;
    let url = server.url("");
    let refuses = async |flags: &[&str], cause: &str| {
        let text = complaint(tilerace().arg("load").args(flags)).await;
        assert!(text.contains(cause), "{text}");
    };
    refuses(&["--url", "ftp://127.0.0.1"], "must be an address such as").await;
    refuses(&["--url", &server.url("/r/ROOM")], "not a room's link").await;
    refuses(&["--url", &url, "--size", "6x6"], "3x3, 4x4 or 5x5").await;
    refuses(&["--url", &url, "--duration", "0s"], "from a second to a day").await;
    let full = "3 of 4 racers in: the server refused: The server is full. Try again in a while. \
                See the server's --sockets-per-address and --max-sockets.";
    refuses(&["--url", &url, "--racers", "4"], full).await;

    let deaf = TcpSocket::new_v4().unwrap();
    deaf.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", deaf.local_addr().unwrap());
    refuses(&["--url", &url], "Connection refused").await;
}
