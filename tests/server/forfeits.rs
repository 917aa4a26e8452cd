//! A rival who gives up on purpose buys neither an average nor a rating.

use crate::accounts::registered;
use crate::support::*;

on_both_databases!(
    a_walkover_outside_a_quick_match_is_a_failed_attempt,
    three_wins_a_day_over_new_guests_who_quit_are_rated_and_a_long_run_is_listed,
);

/// The rival resigns, and then the winner gives up too. Gives the `result`.
async fn walk_over(winner: &mut Peer, rival: &mut Peer) -> Value {
    rival.send(json!({"type": "resign"})).await;
    let has_resigned = |seat: &Value| seat["outcome"] == "resigned";
    winner.until(|room| room["seats"].as_array().is_some_and(|s| s.iter().any(has_resigned))).await;
    winner.send(json!({"type": "resign"})).await;
    rival.skip_to("result").await;
    let result = winner.skip_to("result").await;
    assert_eq!(result["standings"][0]["outcome"], "walkover");
    result
}

async fn a_walkover_outside_a_quick_match_is_a_failed_attempt(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut tab) = (server.guest().await, server.greet(json!({"kind": "tab"})).await);
    let mut stranger = server.guest().await;
    for _ in 0..2 {
        ada.meet(&mut stranger).await;
        walk_over(&mut ada, &mut stranger).await;
    }
    tab.join(&ada.create(json!({"size": "3x3"})).await["code"]).await;
    let mut race = async |is_solved: bool| {
        let deal = Peer::start(&mut [&mut ada, &mut tab]).await;
        let result = if is_solved {
            ada.beat(&mut tab, &deal).await
        } else {
            walk_over(&mut ada, &mut tab).await
        };
        (result["race"].clone(), server.profile(&ada).await["sizes"]["3x3"]["ao5_ms"].is_number())
    };
    let mut races = vec![];
    for is_solved in [true, true, true, true, true, false, false] {
        races.push(race(is_solved).await);
    }
    let has_average: Vec<bool> = races.iter().map(|(_, has_average)| *has_average).collect();
    assert_eq!(has_average, [false, false, false, false, true, true, false]);
    let latest = "tallies WHERE latest LIKE '%,null,null]' AND latest NOT LIKE '[null%'";
    assert_eq!(server.count(latest).await, 1, "the quick matches' walkovers are skipped");

    // A void has the attempts counted afresh, by the same rule.
    server.run(&["admin", "void", races[0].0.as_str().unwrap()]).await;
    assert_eq!(server.count(latest).await, 1);
}

async fn three_wins_a_day_over_new_guests_who_quit_are_rated_and_a_long_run_is_listed(
    backend: Backend,
) {
    let server = Server::on(backend, &[]).await;
    let mut farmer = server.named("Farmer").await;
    let (mut reasons, mut day) = (vec![], None);
    while reasons.len() < 10 {
        assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
        let mut guest = server.guest().await;
        let deal = farmer.meet(&mut guest).await;
        let result = match reasons.len() {
            4 => farmer.beat(&mut guest, &deal).await,
            _ => walk_over(&mut farmer, &mut guest).await,
        };
        // The count starts again if midnight passes during the test.
        let today = server.replay(&result).await["started_at"].as_u64().unwrap() / 86_400_000;
        if day.replace(today) != Some(today) {
            reasons.clear();
        }
        reasons.push(result["unrated"].clone());
    }
    assert_eq!(reasons, [vec![Value::Null; 3], vec![json!("forfeit_limit"); 7]].concat());
    assert_eq!(
        server.run(&["admin", "held"]).await,
        format!("player {}  10 wins in a day over new guests who quit  Farmer", farmer.id())
    );

    let mut member = registered(&server, "Member").await;
    farmer.meet(&mut member).await;
    assert_eq!(walk_over(&mut farmer, &mut member).await["rated"], true);

    server.run(&["admin", "clear", &farmer.id()]).await;
    assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
    server.execute("UPDATE forfeit_wins SET day = day - 86400000").await;
    let mut guest = server.guest().await;
    farmer.meet(&mut guest).await;
    assert_eq!(walk_over(&mut farmer, &mut guest).await["rated"], true, "on the next day");
}
