use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(heats_seat_their_entrants_unasked_and_end_in_standings_and_a_sheet);

async fn heats_seat_their_entrants_unasked_and_end_in_standings_and_a_sheet(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let cup = Cup::create(&server, json!({"rounds": 2})).await;
    let mut peers = cup.entrants::<3>(&server).await;
    cup.start(&server).await;
    let room = peers[0].skip_to("room").await;
    let of = json!({"code": cup.code, "name": "Cup", "round": 1, "heat": true, "round_limit_ms": 180_000});
    assert_eq!(
        json!([room["kind"], room["unrated"], room["tournament"]]),
        json!(["match", "tournament", of])
    );
    peers[0].skip_to("countdown").await;
    race_in_order(&mut peers).await;
    peers.swap(1, 2);
    peers.swap(0, 1);
    race_in_order(&mut peers).await;

    let news = peers[1]
        .until(|message| message["phase"] == "over" && message["type"] == "tournament")
        .await;
    assert_eq!(json!([news["you"]["place"], news["you"]["points"]]), json!([1, 5]));
    assert_eq!(cup.final_table(&server).await, "1 P0 5, 2 P2 4, 3 P1 3");
    let matches = server.json(&cup.path("")).await["matches"].take();
    assert_eq!(
        columns(&matches, &["round", "winner"]),
        json!([[1, peers[1].id()], [2, peers[0].id()]])
    );
    let replay = server.replay(&json!({"race": matches[1]["races"][0]})).await;
    assert_eq!(
        replay["standings"][0]["player"],
        json!({"id": peers[0].id(), "name": "P2", "kind": "person"})
    );
    let sheet = server.get(&cup.path("/results.csv")).await;
    assert_eq!(sheet.headers()["content-type"], "text/csv; charset=utf-8");
    let name = format!(r#"attachment; filename="results-{}.csv""#, cup.code);
    assert_eq!(sheet.headers()["content-disposition"], name.as_str());
    let sheet = String::from_utf8(sheet.bytes().await.unwrap().into()).unwrap();
    assert!(
        sheet.starts_with("\u{FEFF}place,name,") && sheet.contains("\r\n1,P0,5,,active,1,"),
        "{sheet}"
    );
}

#[tokio::test]
async fn two_heats_get_one_board_which_nobody_can_learn_before_the_go() {
    let server = Server::with(&["--countdown", "2s"]).await;
    let cup =
        Cup::create(&server, json!({"rounds": 1, "shuffle": "walk:30", "listed": true})).await;
    let (mut peers, mut follower) = (cup.entrants::<17>(&server).await, server.guest().await);
    follower.ask(json!({"type": "follow", "tournament": cup.code}), "tournament").await;
    cup.start(&server).await;
    let featured = follower.until(|news| news["featured"].is_string()).await["featured"].take();
    let early = json!([
        server.guest().await.watch(&featured).await,
        server.json("/api/rooms").await,
        server.call("GET", &cup.path(""), &cup.owner.token(), json!({})).await.1,
        follower.pending().await,
    ]);
    let boards = join_all(peers.iter_mut().map(Peer::next_board)).await;
    assert!(boards.iter().all(|board| *board == boards[0]));
    assert!(!early.to_string().contains(boards[0].as_str().unwrap()), "{early}");

    peers[16].finish(&boards[0]).await;
    let field = follower.until(|field| field["leaders"][0]["time_ms"].is_u64()).await;
    assert_eq!(field["progress"].as_array().unwrap().len(), 17);
    assert_eq!(
        json!([field["leaders"][0]["player"]["name"], field["leaders"][1]["board"]]),
        json!(["P16", boards[0]])
    );
    let own = server.json(&cup.path("")).await["matches"][1]["room"].take();
    let seats = server.guest().await.watch(&own).await["seats"].take();
    let seat = seats.as_array().unwrap().iter().find(|seat| seat["player"]["name"] == "P16");
    let leader = &field["leaders"][0];
    assert_eq!(leader["seat"], seat.unwrap()["seat"]);
    assert_eq!(leader["seat"], field["seats"][leader["index"].as_u64().unwrap() as usize]);
    cup.post(&server, "/actions", json!({"action": "end_round"})).await;
    assert!(cup.final_table(&server).await.starts_with("1 P16 17, 2 P0 16, 2 P1 16"));
}

#[tokio::test]
async fn a_knockout_runs_itself_and_seeds_only_those_who_are_there() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"format": "knockout"})).await;
    let [gone, first, second, third] = cup.entrants(&server).await;
    drop(gone);
    cup.until(&server, |view| view["present"] == 3).await;
    cup.start(&server).await;
    let mut peers = [first, third, second];
    for _ in 0..2 {
        race_in_order(&mut peers[1..]).await;
    }
    race_in_order(&mut peers[..2]).await;
    let room = peers[0].until(|room| room["round"] == 0 && room["seats"][1].is_object()).await;
    assert_eq!(
        room["seats"]
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| seat["wins"].as_u64().unwrap())
            .sum::<u64>(),
        1
    );
    race_in_order(&mut peers[..2]).await;
    assert_eq!(cup.final_table(&server).await, "1 P1 1, 2 P3 1, 3 P2 0, 4 P0 0");
    assert_eq!(server.guest().await.refused(cup.entry()).await, "not_now");
}

#[tokio::test]
async fn an_arena_pairs_a_latecomer_and_not_one_who_has_paused() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"format": "arena"})).await;
    let mut peers = cup.entrants::<2>(&server).await;
    cup.start(&server).await;
    peers[1].skip_to("countdown").await;
    peers[1].send(json!({"type": "withdraw", "tournament": cup.code})).await;
    cup.until(&server, |view| view["standings"][1]["status"] == "paused").await;
    race_in_order(&mut peers).await;
    peers[1] = server.named("Late").await;
    peers[1].ask(cup.entry(), "tournament").await;
    race_in_order(&mut peers).await;
    cup.post(&server, "/actions", json!({"action": "end_round"})).await;
    assert_eq!(cup.final_table(&server).await, "1 P0 4, 2 P1 0, 2 Late 0");
}

#[tokio::test]
async fn one_who_is_in_another_race_keeps_that_seat_and_is_seated_when_it_ends() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"format": "knockout", "first_to": 1})).await;
    let ((mut busy, _friend, other_room), [mut free]) =
        (server.racing().await, cup.entrants(&server).await);
    busy.send(cup.entry()).await;
    busy.skip_to("tournament").await;
    cup.start(&server).await;
    let called = busy.until(|news| news["you"]["room"].is_string()).await;
    assert_eq!(free.skip_to("room").await["code"], called["you"]["room"]);
    assert_eq!(server.again(&busy).await.welcome["room"], other_room);
    busy.play(1, 0, SOLUTION).await;
    race_in_order(&mut [free, busy]).await;
    assert!(cup.final_table(&server).await.starts_with("1 P0 1, "));
}

#[tokio::test]
async fn a_new_socket_is_the_same_entrant_and_gets_the_race_back() {
    let server = Server::start().await;
    let cup = Cup::create(&server, json!({"rounds": 1})).await;
    let [mut sleeper, mut other] = cup.entrants(&server).await;
    cup.start(&server).await;
    let board = sleeper.next_board().await;
    sleeper.send(json!({"type": "rename", "name": "Elsewhere"})).await;
    sleeper.skip_to("welcome").await;
    let (mut woken, mut entry) = (server.again(&sleeper).await, cup.entry());
    entry["name"] = json!("Someone else");
    assert_eq!(woken.ask(entry, "tournament").await["you"]["player"]["name"], "P0");
    assert_eq!(woken.next_board().await, board);
    assert_eq!(sleeper.skip_to("error").await["code"], "replaced");
    woken.finish(&board).await;
    other.send(json!({"type": "resign"})).await;
    assert_eq!(other.skip_to("result").await["standings"][0]["player"]["name"], "P0");
    assert_eq!(cup.final_table(&server).await, "1 P0 2, 2 P1 0");
}
