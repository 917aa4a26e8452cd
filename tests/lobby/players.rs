//! What the server can do to a player, wherever they are connected.

use serde_json::json;
use tilerace_core::room::Room;
use tilerace_core::wire::{ErrorCode, ServerMessage, SettingsPatch};
use tilerace_core::{PlayerId, RoomCode};

use super::harness::{BOARD, Site, on_both_directories};

on_both_directories!(
    the_server_seats_players_in_a_match_whose_race_names_its_origin,
    a_call_to_a_seat_is_refused_in_mid_race_and_finds_nobody_who_is_away,
    a_message_reaches_each_of_a_players_sessions_and_no_other,
);

async fn open_match(site: &Site, players: &[PlayerId]) -> RoomCode {
    let (lobby, mut settings) = (&site.servers[0], SettingsPatch::default());
    settings.board = Some(BOARD.into());
    let room = lobby.rooms.empty(|now, timing, rng| {
        Room::for_players(now, players, Some("cup/1".into()), &settings, timing, rng)
    });
    lobby.open(room.unwrap()).await.unwrap().code()
}

async fn the_server_seats_players_in_a_match_whose_race_names_its_origin(site: Site) {
    let [queued, host] = [site.guest(0), site.guest(1)];
    queued.send(json!({"type": "queue", "size": "4x4"})).await.unwrap();
    let old_room = host.create(json!({})).await;
    let room = open_match(&site, &[queued.id, host.id]).await;
    assert_eq!(site.guest(1).join(room).await, Err(ErrorCode::RoomFull));
    for client in [&queued, &host] {
        assert_eq!(client.session.answer_call(room).await, Ok(true));
        assert_eq!(client.skip_to("room").await["kind"], "match");
    }
    assert_eq!(site.seated_in(old_room).await, []);
    assert!(site.directory(0).tickets(9).await.unwrap().is_empty());
    for client in [&queued, &host] {
        client.skip_to("deal").await;
        client.solve().await;
    }
    assert_eq!(host.skip_to("result").await["saved"], true);
    let origins = sqlx::query_scalar::<_, String>("SELECT origin FROM races");
    assert_eq!(origins.fetch_all(&mut site.database().await).await.unwrap(), ["cup/1"]);
}

async fn a_call_to_a_seat_is_refused_in_mid_race_and_finds_nobody_who_is_away(site: Site) {
    let ((race, racers), gone) = (site.race().await, site.guest(1));
    let room = open_match(&site, &[racers[0].id, racers[1].id, gone.id]).await;
    gone.session.clone().close();
    for racer in &racers {
        let answer = racer.session.answer_call(room).await;
        assert_eq!(answer.map_err(|no| no.code), Err(ErrorCode::InRace));
    }
    assert_eq!(gone.session.answer_call(room).await, Ok(false));
    assert_eq!([site.seated_in(race).await.len(), site.seated_in(room).await.len()], [2, 0]);
}

async fn a_message_reaches_each_of_a_players_sessions_and_no_other(site: Site) {
    let (first, other) = (site.guest(0), site.guest(1));
    let second = site.again(1, &first);
    site.servers[0].tell_player(first.id, &ServerMessage::pong(7.into()));
    site.servers[0].tell_player(other.id, &ServerMessage::pong(8.into()));
    for (client, id) in [(&other, 8), (&first, 7), (&second, 7)] {
        assert_eq!(client.skip_to("pong").await["id"], id);
        assert_eq!(json!(client.pending().await), json!([]));
    }
}
