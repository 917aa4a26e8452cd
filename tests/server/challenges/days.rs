//! Days and streaks, on a server whose date is set.

use super::*;

const DAILY: &str = "/api/daily?size=3x3";

async fn server_in(zone: &str, backend: Backend) -> (Server, SettableDate) {
    let mut server = Server::on(backend, &[]).await;
    let (command, date) = with_a_settable_date(&server, "+0");
    server.launch(command, &["--time-zone", zone]).await;
    (server, date)
}

fn moment(text: &str) -> i64 {
    text.parse::<jiff::Timestamp>().unwrap().as_millisecond()
}

on_both_databases!(a_streak_counts_dates_in_the_zone_also_when_the_clocks_change);

async fn a_streak_counts_dates_in_the_zone_also_when_the_clocks_change(backend: Backend) {
    let (server, date) = server_in("America/New_York", backend).await;
    let mut ada = server.guest().await;
    // The middle day has 25 hours, so the first solve and the second are almost 49 hours apart.
    for (at, day, turns_at, streak) in [
        ("2040-11-03T04:05Z", "2040-11-03", "2040-11-04T04:00Z", 1),
        ("2040-11-05T04:50Z", "2040-11-04", "2040-11-05T05:00Z", 2),
        ("2040-11-05T05:05Z", "2040-11-05", "2040-11-06T05:00Z", 3),
        ("2040-11-07T17:00Z", "2040-11-07", "2040-11-08T05:00Z", 1),
    ] {
        date.go_to(at.parse().unwrap());
        ada.solve_challenge(&server.json(DAILY).await).await;
        let daily = &server.read_as(&ada, DAILY).await["daily"];
        assert_eq!(
            json!([daily["day"], daily["turns_at"], daily["streak"]["days"]]),
            json!([day, moment(turns_at), streak])
        );
    }
    let past = server.read_as(&ada, &format!("{DAILY}&day=2040-11-05")).await["daily"].clone();
    assert_eq!(
        json!([past["previous"], past["next"], past["streak"]["longest"]]),
        json!(["2040-11-04", "2040-11-07", 3])
    );
}

#[tokio::test]
async fn an_attempt_belongs_to_the_day_of_its_deal_and_the_turn_of_the_day_unseals_the_board() {
    let (server, date) = server_in("Asia/Shanghai", Backend::Sqlite).await;
    date.go_to("2040-06-01T15:50Z".parse().unwrap());
    let (mut ada, mut late) = (server.guest().await, server.guest().await);
    let (first, unraced) = (server.json(DAILY).await, server.json("/api/daily?size=5x5").await);
    let deal = ada.begin_attempt(&first).await;
    date.go_to("2040-06-01T16:01Z".parse().unwrap());
    let result = ada.solve_alone(&deal).await;

    let today = server.read_as(&ada, DAILY).await;
    assert_eq!(
        json!([today["daily"]["day"], today["spent"], today["attempts"]]),
        json!(["2040-06-02", false, 0])
    );
    assert_eq!(today["daily"]["streak"], json!({"days": 1, "longest": 1, "has_today": false}));
    let yesterday = server.json(&format!("{DAILY}&day=2040-06-01")).await;
    assert_eq!(
        [&yesterday["entries"][0]["race"], &yesterday["board"]],
        [&result["race"], &deal["board"]]
    );
    assert_eq!(server.replay(&result).await["day"], "2040-06-01");
    for closed in [&first, &unraced] {
        assert_eq!(late.ask(attempt(closed), "error").await["key"], "challenge_closed");
    }
}

#[tokio::test]
async fn the_leaderboards_today_follows_the_zone_in_the_server_and_in_admin() {
    let (mut server, date) = server_in("UTC", Backend::Sqlite).await;
    date.go_to("2040-06-01T20:00Z".parse().unwrap());
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    // A room learns of the jump within a moment.
    let mut races = Vec::new();
    while races.len() < 2 {
        let result = ada.meet_and_beat(&mut bob).await;
        if server.replay(&result).await["started_at"].as_i64() > Some(moment("2040-01-01T00:00Z")) {
            races.push(result["race"].clone());
        }
    }
    let today = async |server: &Server| {
        let board = server.json("/api/leaderboard?size=3x3&by=time&period=today").await;
        columns(&board["entries"], &["race"])
    };
    let restart_in = async |zone, server: &mut Server| {
        let (command, date) = with_a_settable_date(server, "+0");
        date.go_to("2040-06-02T10:00Z".parse().unwrap());
        server.launch(command, &["--time-zone", zone]).await;
    };
    // It is 2 June in Shanghai already, and will still be when UTC has caught up.
    restart_in("Asia/Shanghai", &mut server).await;
    server.run(&["admin", "void", races[0].as_str().unwrap()]).await;
    assert_eq!(today(&server).await, json!([[races[1]]]));

    restart_in("America/Adak", &mut server).await;
    assert_eq!(today(&server).await, json!([]));
    restart_in("Asia/Tokyo", &mut server).await;
    assert_eq!(today(&server).await, json!([[races[1]]]));
    date.go_to("2040-06-02T15:01Z".parse().unwrap());
    assert_eq!(today(&server).await, json!([]));
}

#[tokio::test]
async fn a_zone_that_does_not_exist_is_refused() {
    let text = complaint(tilerace().args(["serve", "--time-zone", "Beijing"])).await;
    assert!(text.contains("such as Asia/Shanghai"), "{text}");
}
