//! What the server can do to a player, wherever they are connected.

use serde_json::json;
use tilerace_core::room::Room;
use tilerace_core::wire::{ErrorCode, ServerMessage, SettingsPatch};
use tilerace_core::{PlayerId, RoomCode};

use super::harness::{BOARD, Site, any_player, on_both_directories};

on_both_directories!(
    the_server_seats_players_in_a_match_whose_race_names_its_origin,
    seating_is_refused_in_mid_race_and_finds_nobody_who_is_away,
    the_session_that_holds_the_place_is_the_one_that_is_seated,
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
        assert_eq!(site.servers[0].seat_player(client.id, room).await, Ok(true));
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

async fn seating_is_refused_in_mid_race_and_finds_nobody_who_is_away(site: Site) {
    let ((race, racers), gone, unknown) = (site.race().await, site.guest(1), any_player().id);
    let room = open_match(&site, &[racers[0].id, racers[1].id, gone.id, unknown]).await;
    gone.session.close();
    let seat = async |player| site.servers[0].seat_player(player, room).await.map_err(|no| no.code);
    assert_eq!([seat(racers[0].id).await, seat(racers[1].id).await], [Err(ErrorCode::InRace); 2]);
    assert_eq!([seat(gone.id).await, seat(unknown).await], [Ok(false); 2]);
    assert_eq!([site.seated_in(race).await.len(), site.seated_in(room).await.len()], [2, 0]);
}

async fn the_session_that_holds_the_place_is_the_one_that_is_seated(site: Site) {
    for server in 0..2 {
        let host = site.guest(server);
        host.create(json!({})).await;
        let idle = [site.again(0, &host), site.again(1, &host)];
        let room = open_match(&site, &[host.id]).await;
        assert_eq!(site.servers[0].seat_player(host.id, room).await, Ok(true));
        assert_eq!(host.skip_to("room").await["kind"], "solo");
        assert_eq!(json!([idle[0].pending().await, idle[1].pending().await]), json!([[], []]));
    }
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
