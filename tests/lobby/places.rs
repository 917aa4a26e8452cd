//! A player has one place, and a request that is refused changes nothing.

use serde_json::json;
use tilerace_core::room::{Command, Event, Room, Timing};
use tilerace_core::wire::{ErrorCode, SettingsPatch};

use super::eventually;
use super::harness::{Site, any_player, on_both_directories};
use crate::clock;
use crate::lobby::proxies::Proxy;
use crate::store::{Fence, ROOMS};

on_both_directories!(
    two_from_the_queue_meet_in_one_room,
    moves_reach_the_rival_and_the_spectators_on_each_server,
    the_host_who_loses_the_last_seat_keeps_their_own_room,
    a_racer_who_may_not_leave_holds_no_seat_elsewhere,
    a_second_session_takes_the_place_unless_it_asks_first,
    whoever_comes_from_two_servers_at_once_holds_one_seat,
    the_directory_forgets_those_who_have_gone,
    of_two_stored_seats_the_one_in_a_race_is_kept,
    a_server_that_is_stopping_does_not_say_that_a_room_has_closed,
    an_evicted_player_leaves_the_queue,
);

async fn two_from_the_queue_meet_in_one_room(site: Site) {
    let (gone, [first, second]) = (site.guest(1), [site.guest(0), site.guest(1)]);
    gone.send(json!({"type": "queue", "size": "3x3"})).await.unwrap();
    gone.session.leave().await;
    for client in [&first, &second] {
        client.send(json!({"type": "queue", "size": "3x3"})).await.unwrap();
    }
    let rooms = [first.skip_to("room").await, second.skip_to("room").await];
    assert_eq!([&rooms[0]["code"], &rooms[0]["kind"]], [&rooms[1]["code"], &json!("quick")]);
    assert_eq!(first.skip_to("deal").await, second.skip_to("deal").await);
    assert_eq!(
        json!(gone.pending().await),
        json!([{"type": "queued", "size": "3x3"}, {"type": "left"}])
    );
}

async fn moves_reach_the_rival_and_the_spectators_on_each_server(site: Site) {
    let ((room, [first, second]), spectators) = (site.race().await, [site.guest(0), site.guest(1)]);
    for spectator in &spectators {
        spectator.send(json!({"type": "watch", "room": room})).await.unwrap();
        assert_eq!(spectator.skip_to("room").await["phase"], "racing");
    }
    assert_eq!(site.servers[1].view(&room.to_string()).await.unwrap().spectators, 2);
    for (seat, mover, rival) in [(0, &first, &second), (1, &second, &first)] {
        mover.solve().await;
        for client in spectators.iter().chain([rival]) {
            assert_eq!(client.skip_to("moved").await["seat"], seat);
        }
    }
}

async fn the_host_who_loses_the_last_seat_keeps_their_own_room(site: Site) {
    for attempt in 0..30 {
        // Two who are equally far from the room are the likeliest to reach it together.
        let (owner, hosts) = (site.guest(0), [site.guest(attempt % 2), site.guest(1)]);
        let wanted = owner.create(json!({})).await;
        let own_rooms = [hosts[0].create(json!({})).await, hosts[1].create(json!({})).await];
        let joining =
            hosts.map(|host| tokio::spawn(async move { (host.join(wanted).await, host) }));
        let answers = futures_util::future::try_join_all(joining).await.unwrap();
        let loser = answers.iter().position(|(answer, _)| answer.is_err()).unwrap();
        let ((refusal, host), (answer, winner)) = (&answers[loser], &answers[1 - loser]);
        assert_eq!([refusal, answer], [&Err(ErrorCode::RoomFull), &Ok(())]);
        assert_eq!(site.seated_in(wanted).await, [owner.id, winner.id]);
        assert_eq!(site.seated_in(own_rooms[1 - loser]).await, []);
        assert_eq!(site.seated_in(own_rooms[loser]).await, [host.id]);
        assert_eq!(json!(host.pending().await), json!([]));
        assert_eq!(host.send(json!({"type": "lock"})).await, Ok(()), "still its host");
    }
}

async fn a_racer_who_may_not_leave_holds_no_seat_elsewhere(site: Site) {
    let ((race, racers), host) = (site.race().await, site.guest(1));
    let room = host.create(json!({})).await;
    for racer in &racers {
        assert_eq!(racer.join(room).await, Err(ErrorCode::InRace));
        assert_eq!(site.servers[0].room_of(racer.id).await, Some(race));
    }
    assert_eq!(json!(host.pending().await), json!([]));
    assert_eq!(site.guest(0).join(room).await, Ok(()), "the last seat is not reserved");
}

async fn a_second_session_takes_the_place_unless_it_asks_first(site: Site) {
    for kind in ["queue", "create"] {
        let first = site.guest(0);
        first.send(json!({"type": kind, "size": "4x4"})).await.unwrap();
        let second = site.again(1, &first);
        let asking = json!({"type": kind, "size": "4x4", "takeover": false});
        assert_eq!(second.send(asking).await, Err(ErrorCode::Elsewhere));
        assert_eq!(first.pending().await.len(), 1);
        second.send(json!({"type": kind, "size": "4x4"})).await.unwrap();
        assert_eq!(first.skip_to("error").await["code"], "replaced");
        second.session.leave().await;
    }
}

async fn whoever_comes_from_two_servers_at_once_holds_one_seat(site: Site) {
    for _ in 0..10 {
        let hosts = [site.guest(0), site.guest(1)];
        let rooms = [hosts[0].create(json!({})).await, hosts[1].create(json!({})).await];
        let first = site.guest(1);
        let joining = [(site.again(0, &first), rooms[1]), (first, rooms[0])];
        let joining =
            joining.map(|(client, room)| tokio::spawn(async move { client.join(room).await }));
        assert_eq!(futures_util::future::try_join_all(joining).await.unwrap(), [Ok(()); 2]);
        assert_eq!(site.seated_in(rooms[0]).await.len() + site.seated_in(rooms[1]).await.len(), 3);
    }
}

async fn the_directory_forgets_those_who_have_gone(site: Site) {
    let (host, removed, queued) = (site.guest(0), site.guest(1), site.guest(1));
    removed.join(host.create(json!({})).await).await.unwrap();
    queued.send(json!({"type": "queue", "size": "5x5"})).await.unwrap();
    let directory = site.directory(0);
    let entries = async || {
        (
            directory.room_of(removed.id).await.unwrap().is_some(),
            directory.tickets(9).await.unwrap().len(),
        )
    };
    assert_eq!(entries().await, (true, 1));
    host.send(json!({"type": "remove", "player": removed.id})).await.unwrap();
    queued.session.clone().close();
    eventually("empty entries", async || (entries().await == (false, 0)).then_some(())).await;
}

async fn of_two_stored_seats_the_one_in_a_race_is_kept(mut site: Site) {
    let mut cases = Vec::new();
    // Rooms come back in the order of their codes, so both orders occur.
    for _ in 0..8 {
        let (player, mut codes) = (any_player(), Vec::new());
        for is_race in [true, false] {
            let (now, settings) = (clock::now(), SettingsPatch::default());
            let mut room =
                Room::private(now, &settings, Timing::default(), rand::make_rng()).unwrap();
            for one in [player.clone(), any_player()] {
                room.join(now, one.clone()).unwrap();
                room.handle(now, one.id, Command::Ready { ready: is_race, round: None }).unwrap();
            }
            let saves = std::iter::from_fn(|| room.next_event()).filter_map(|event| match event {
                Event::Save(save) => Some(save.state),
                _ => None,
            });
            let (state, id) = (saves.last(), room.code().to_string());
            site.store.write_owned(&ROOMS, &id, Fence::default(), state.as_deref()).await.unwrap();
            codes.push(room.code());
        }
        cases.push((player.id, codes));
    }
    site.restart().await;
    for (player, codes) in cases {
        eventually("one seat", async || (site.seated_in(codes[1]).await.len() == 1).then_some(()))
            .await;
        assert!(site.seated_in(codes[0]).await.contains(&player));
        eventually("its entry", async || {
            (site.servers[1].room_of(player).await == Some(codes[0])).then_some(())
        })
        .await;
    }
}

async fn a_server_that_is_stopping_does_not_say_that_a_room_has_closed(site: Site) {
    let host = site.guest(0);
    let room = host.create(json!({})).await;
    site.servers[0].end().await.unwrap();
    assert_eq!(site.again(0, &host).join(room).await, Err(ErrorCode::Busy));
}

async fn an_evicted_player_leaves_the_queue(site: Site) {
    let queued = site.guest(1);
    queued.send(json!({"type": "queue", "size": "4x4"})).await.unwrap();
    site.servers[0].evict(queued.id).await.unwrap();
    assert!(site.directory(0).tickets(9).await.unwrap().is_empty());
}

#[tokio::test]
async fn whoever_is_seated_after_their_node_has_gone_counts_as_lost() {
    let site = Site::start(true).await;
    let (host, late) = (site.guest(0), site.guest(1));
    let room = site.servers[0].rooms.get(host.create(json!({})).await).unwrap();
    let locator = site.servers[0].latest_locator().unwrap();
    let peer = locator.peers().remove(0);
    peer.ping().await;
    site.servers[1].end().await.unwrap();
    site.directory(1).member().unwrap().resign().await;
    eventually("its departure", async || peer.is_gone().then_some(())).await;

    let who = late.session.identity.introduction(&site.servers[1].journal);
    let proxy = Proxy::connection(&locator, peer, late.session.new_attachment(), &who, None);
    room.seat(who.player, proxy).unwrap();
    assert_eq!(host.pending().await.last().unwrap()["seats"][1]["connected"], false);
}
