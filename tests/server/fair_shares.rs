//! A class behind one address gets through, and no one client uses a limit up.

use futures_util::future::join_all;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::accounts::{PASSWORD, sign_in};
use crate::photos::fetch;
use crate::support::*;

on_both_databases!(long_solutions_reach_a_replay_an_export_and_an_analysis_whole);

async fn class(server: &Server, size: usize) -> Vec<Peer> {
    join_all((0..size).map(|_| server.guest())).await
}

/// More than the first release let wait, and more than it let be mistyped.
#[tokio::test]
async fn a_class_registers_at_once_mistypes_and_signs_in() {
    let server = Server::start().await;
    let names: Vec<String> = (0..80).map(|number| format!("Pupil {number}")).collect();
    let pupils = class(&server, names.len()).await;
    let registrations = pupils.iter().zip(&names).map(async |(pupil, name)| {
        let form = json!({"name": name, "password": PASSWORD});
        server.call("POST", "/api/account", &pupil.token(), form).await.0
    });
    assert_eq!(join_all(registrations).await, [200; 80]);
    let attempts = names[..40].iter().map(async |name| {
        sign_in(&server, &format!("{name}x"), PASSWORD).await;
        [sign_in(&server, name, "a typing error").await.0, sign_in(&server, name, PASSWORD).await.0]
    });
    assert_eq!(join_all(attempts).await, [[403, 200]; 40]);
}

#[tokio::test]
async fn a_class_gets_its_hints_while_one_player_asks_hard_questions() {
    let server = Server::start().await;
    let hint = async |pupil: &Peer, board: &str| {
        server.call("POST", "/api/hint", &pupil.token(), json!({"board": board})).await.1
    };
    let pupils = class(&server, 200).await;
    let hard = join_all((0..9).map(|_| hint(&pupils[0], "0 12 9 13/15 11 10 14/3 7 6 2/4 8 5 1")));
    let easy = join_all(pupils.iter().map(|pupil| hint(pupil, "8 6 7/2 5 4/3 0 1")));
    let (hard, easy) = tokio::join!(hard, easy);
    assert_eq!(columns(&json!(hard), &["optimal"]), json!(vec![[false]; 9]));
    assert_eq!(
        columns(&json!(easy), &["optimal", "at_least"]),
        json!(vec![json!([true, 31]); 200])
    );
}

#[tokio::test]
async fn a_small_analysis_passes_the_hard_ones() {
    let server = Server::start().await;
    let analysis_of = async |board: &str| {
        let ([mut host, mut friend], _) = server.party(json!({"board": board})).await;
        Peer::start(&mut [&mut host, &mut friend]).await;
        for racer in [&mut host, &mut friend] {
            racer.send(json!({"type": "resign"})).await;
        }
        format!("/api/races/{}/analysis", host.skip_to("result").await["race"].as_str().unwrap())
    };
    let token = server.guest().await.token();
    let status = async |path: &str| server.call("GET", path, &token, Value::Null).await.0;
    let hard = join_all((0..9).map(|_| analysis_of("0 12 9 13/15 11 10 14/3 7 6 2/4 8 5 1"))).await;
    assert_eq!(join_all(hard.iter().map(|path| status(path))).await, [202; 9]);
    let small = analysis_of(BOARD).await;
    eventually("the analysis", async || (status(&small).await == 200).then_some(())).await;
    assert!(join_all(hard.iter().map(|path| status(path))).await.contains(&202));
}

const BEHIND_A_PROXY: [&str; 2] = ["--trusted-proxies", "127.0.0.0/8"];

/// A host in a new room, who seems to come from a public address.
async fn host_from(server: &Server, address: &str) -> (Peer, Value) {
    let mut host = Peer::connect(&forwarding_proxy(&server.address, address).await)
        .await
        .greet(json!({}))
        .await;
    let code = host.create(json!({"capacity": 16})).await["code"].clone();
    (host, code)
}

#[tokio::test]
async fn one_address_seats_half_of_the_bots() {
    let server = Server::with(&[&BEHIND_A_PROXY[..], &["--max-bots", "6"]].concat()).await;
    let add = json!({"type": "add_bot", "level": 1});
    let mut hosts = vec![];
    for address in ["203.0.113.1", "203.0.113.2"] {
        let (mut host, _) = host_from(&server, address).await;
        for _ in 0..4 {
            host.send(add.clone()).await;
        }
        host.until(|room| room["seats"][3].is_object()).await;
        assert!(host.expect("error").await["message"].as_str().unwrap().contains("your address"));
        hosts.push(host);
    }
}

#[tokio::test]
async fn a_server_may_have_no_bots() {
    let server = Server::with(&["--max-bots", "0"]).await;
    let ([mut host], _) = server.party(json!({})).await;
    assert_eq!(host.refused(json!({"type": "add_bot", "level": 1})).await, "busy");
}

#[tokio::test]
async fn the_photo_of_a_room_that_nobody_is_in_makes_way_for_a_new_one() {
    let server = Server::with(&["--photo-memory-mib", "1"]).await;
    let (file, mut rooms) = (noise(500), vec![]);
    for _ in 0..3 {
        let ([host], code) = server.party(json!({})).await;
        let answer = upload(&server, &host, &code, file.clone()).await.1;
        rooms.push((host, code, answer));
    }
    let [(_first, _, kept), (mut leaver, left, dropped), (late, code, refusal)] =
        rooms.try_into().ok().unwrap();
    assert_eq!(refusal["code"], "busy");
    leaver.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(upload(&server, &late, &code, file).await.0, 200);
    assert_eq!(leaver.join(&left).await["settings"]["picture"], "numbers");
    assert!(fetch(&server, &kept["picture"]).await.is_some());
    assert!(fetch(&server, &dropped["picture"]).await.is_none());
}

#[tokio::test]
async fn one_address_fills_half_of_the_memory_for_photos() {
    let server = Server::with(&[&BEHIND_A_PROXY[..], &["--photo-memory-mib", "1"]].concat()).await;
    let (mut statuses, mut hosts) = (vec![], vec![]);
    for address in ["203.0.113.1", "203.0.113.1", "203.0.113.2"] {
        let (host, code) = host_from(&server, address).await;
        let url = server.url(&format!("/api/rooms/{}/photo", code.as_str().unwrap()));
        let request = reqwest::Client::new().put(url).header("x-forwarded-for", address);
        let request = request.bearer_auth(host.token().as_str().unwrap()).body(noise(500));
        statuses.push(request.send().await.unwrap().status().as_u16());
        hosts.push(host);
    }
    assert_eq!(statuses, [200, 503, 200]);
}

#[tokio::test]
async fn uploads_that_never_arrive_keep_nobody_elses_out() {
    let server = Server::start().await;
    let ([idler], code) = server.party(json!({})).await;
    let (code, token) = (code.as_str().unwrap(), idler.token());
    let head = format!(
        "PUT /api/rooms/{code}/photo HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\
         Authorization: Bearer {}\r\n\r\n",
        token.as_str().unwrap()
    );
    let mut idle = vec![];
    for _ in 0..40 {
        idle.push(TcpStream::connect(&server.address).await.unwrap());
        idle.last_mut().unwrap().write_all(head.as_bytes()).await.unwrap();
    }
    let ([host], code) = server.party(json!({})).await;
    assert_eq!(patiently("the upload", upload(&server, &host, &code, noise(8))).await.0, 200);
}

async fn long_solutions_reach_a_replay_an_export_and_an_analysis_whole(backend: Backend) {
    let server = Server::on(backend, &["--max-bots", "2"]).await;
    let (mut host, mut friend, _) = server.racing().await;
    let result = host.beat(&mut friend, &json!({"round": 1, "board": BOARD})).await;
    let mut expected = server.replay(&result).await;

    // Playing so many moves would take half a minute. Each byte is a move at the time 0.
    let (moves, packed) =
        ("LR".repeat(2500) + SOLUTION, [[2, 3].repeat(2500), vec![0, 2, 2]].concat());
    let lengthen = sqlx::query("UPDATE runs SET move_count = 5003, solution = $1 WHERE seat = 0");
    lengthen.bind(packed).execute(&mut server.database().await).await.unwrap();
    let run = &mut expected["standings"][0];
    (run["move_count"], run["solution"], run["at"]) =
        (json!(5003), json!(moves), json!(vec![0; 5003]));

    for replay in join_all((0..20).map(|_| server.replay(&result))).await {
        assert_eq!(replay, expected);
    }
    let token = host.token();
    let export = server.call("GET", "/api/account/export", &token, Value::Null).await.1;
    assert_eq!(export["races"], json!([expected]));
    let path = format!("/api/races/{}/analysis", result["race"].as_str().unwrap());
    let (_, analysis) = eventually("the analysis", async || {
        Some(server.call("GET", &path, &token, Value::Null).await).filter(|answer| answer.0 != 202)
    })
    .await;
    assert_eq!(analysis["runs"][0]["away"].as_array().unwrap().len(), 2500);
    let ghost = json!({"type": "race_ghost", "race": result["race"], "seat": 0});
    assert_eq!(host.refused(ghost).await, "busy", "so long a ghost counts as three bots");
}
