//! A little of all that is stored, for the recorder to keep. Each part gives the questions that read it.

use image::ImageFormat;

use super::*;
use crate::accounts::{PASSWORD, registered};
use crate::admin::Admin;
use crate::photos::picture;

/// Also gives the open sockets.
pub(super) async fn make(server: &Server) -> (Vec<Value>, Vec<Peer>) {
    let (mut zoe, mut guest) = (registered(server, "Zoë").await, server.named("Guest 漢字").await);
    let mut questions = challenges(server, &mut zoe, &mut guest).await;
    questions.extend(practice(server, &zoe).await);
    let (about_tournaments, mut sockets) = tournaments(server).await;
    questions.extend(about_tournaments);
    questions.extend(moderation(server, &zoe).await);
    let (about_races, tab) = races(server, &mut zoe, &mut guest).await;
    questions.extend(about_races);
    sockets.extend([zoe, guest, tab]);
    (questions, sockets)
}

fn asked_by<const N: usize>(peer: &Peer, paths: [&str; N]) -> Vec<Value> {
    paths.map(|path| json!({"get": path, "token": peer.token()})).into()
}

async fn change(server: &Server, peer: &Peer, method: &str, path: &str, body: Value) {
    let (status, answer) = server.call(method, path, &peer.token(), body).await;
    assert!((200..300).contains(&status), "{path}: {answer}");
}

async fn challenges(server: &Server, owner: &mut Peer, rival: &mut Peer) -> Vec<Value> {
    let own = server.challenge(owner, json!({"size": "3x3", "rival": rival.id()})).await;
    let daily = server.json("/api/daily?size=3x3").await;
    for peer in [&mut *owner, &mut *rival] {
        for challenge in [&own, &daily] {
            peer.solve_challenge(challenge).await;
        }
        peer.ask(json!({"type": "leave"}), "left").await;
    }
    let own = format!("/api/challenges/{}", own["id"].as_str().unwrap());
    asked_by(owner, [&own, "/api/challenges", "/api/daily?size=3x3"])
}

async fn practice(server: &Server, player: &Peer) -> Vec<Value> {
    let entries = json!([
        {"id": "mornings", "changed_at": 1, "session": {"name": "Mornings ☀"}},
        {"id": "deleted", "changed_at": 2},
        {
            "id": "kept", "changed_at": 3,
            "solve": {
                "session": "mornings", "ended_at": 1_772_388_251_250_u64, "size": "3x3", "mode": "single",
                "shuffle": "uniform", "time_ms": 4500, "move_count": 3, "comment": "Cold hands",
            },
            "boards": [{"board": BOARD, "solution": SOLUTION, "at": [0, 30, 4500]}],
        },
    ]);
    let [route, settings] = ["/api/account/practice", "/api/account/practice/settings"];
    change(server, player, "POST", route, json!({"entries": entries})).await;
    change(server, player, "PUT", settings, json!({"on_profile": true})).await;
    asked_by(player, [&format!("{route}?after=0"), settings])
}

/// A knockout that is over, heats that are in a break, and an arena that has not begun.
async fn tournaments(server: &Server) -> (Vec<Value>, Vec<Peer>) {
    let settings = json!({"format": "knockout", "first_to": 1, "listed": true});
    let knockout = Cup::create(server, settings).await;
    let mut finalists = knockout.entrants::<2>(server).await;
    knockout.start(server).await;
    race_in_order(&mut finalists).await;
    knockout.final_table(server).await;

    let heats = Cup::create(server, json!({"name": "Turma 5º", "break_ms": 3_600_000})).await;
    assert_eq!(heats.upload(server, picture(8, 8, ImageFormat::Png)).await.0, 200);
    let mut pupils = heats.entrants::<3>(server).await;
    heats.start(server).await;
    race_in_order(&mut pupils).await;
    heats.until(server, |view| view["next_at"].is_u64()).await;
    let ruling = json!({"action": "disqualify", "player": pupils[1].id(), "reason": "Had help"});
    let view = heats.post(server, "/actions", ruling).await;
    let referee = &knockout.owner;
    change(server, referee, "POST", &heats.path("/referees"), json!({"key": view["key"]})).await;

    let arena = Cup::create(server, json!({"format": "arena"})).await;
    let early = arena.entrants::<1>(server).await;

    let [over, in_break, open] = [&knockout, &heats, &arena].map(|cup| cup.path(""));
    let winner = format!("/api/players/{}", finalists[0].id());
    let mut questions = asked_by(referee, [&over, &in_break, &open, &winner, "/api/tournaments"]);
    questions.extend(asked_by(&pupils[1], [&in_break]));
    questions.push(json!({"photo": view["settings"]["picture"]}));
    (questions, finalists.into_iter().chain(pupils).chain(early).collect())
}

async fn moderation(server: &Server, reporter: &Peer) -> Vec<Value> {
    let admin = Admin::promote(server).await;
    let (mut rude, mut ruder) = (server.named("Rude").await, server.named("Ruder").await);
    // One who quits a first race leaves the winner a forfeit.
    rude.meet(&mut ruder).await;
    ruder.send(json!({"type": "leave"})).await;
    rude.send(json!({"type": "resign"})).await;
    rude.skip_to("result").await;
    for subject in [&rude, &ruder] {
        let report = json!({"kind": "name", "subject": subject.id(), "note": "An insult"});
        change(server, reporter, "POST", "/api/reports", report).await;
    }
    admin.act(server, "rename", &ruder.id()).await;
    change(server, reporter, "PUT", &format!("/api/account/blocks/{}", rude.id()), json!({})).await;
    change(server, &rude, "PUT", "/api/account/invitations", json!({"allowed": false})).await;

    let mut questions = asked_by(&admin.0, ["/api/admin/queue", "/api/admin/log"]);
    questions
        .extend([reporter, &rude].map(|one| asked_by(one, ["/api/account/invitations"])).concat());
    questions
}

/// Also gives the socket of a third player.
async fn races(server: &Server, zoe: &mut Peer, guest: &mut Peer) -> (Vec<Value>, Peer) {
    let mut tab = server.greet(json!({"name": "Second tab", "kind": "tab"})).await;
    let (mut banned, mut deleted) = (server.named("Banned").await, server.guest().await);
    let mut results = vec![zoe.meet_and_beat(guest).await];
    for _ in 0..5 {
        let deal = Peer::start(&mut [&mut *zoe, &mut *guest]).await;
        results.push(guest.beat(zoe, &deal).await);
    }
    results.push(guest.meet_and_beat(&mut tab).await);
    results.push(banned.meet_and_beat(&mut deleted).await);
    server.run(&["admin", "void", results[1]["race"].as_str().unwrap()]).await;
    server.call("DELETE", "/api/account", &deleted.token(), json!({})).await;
    server.run(&["admin", "ban", &banned.id()]).await;

    // A room between races, with a photo and a result.
    let resting =
        zoe.create(json!({"size": "3x2", "capacity": 4, "first_to": 3})).await["code"].clone();
    let photo = upload(server, zoe, &resting, picture(8, 8, ImageFormat::Png)).await.1;
    tab.join(&resting).await;
    let deal = Peer::start(&mut [&mut *zoe, &mut tab]).await;
    results.push(zoe.beat(&mut tab, &deal).await);

    // A room in the middle of a race, which one has solved.
    let racing = guest.create(json!({"board": BOARD})).await["code"].clone();
    tab.join(&racing).await;
    Peer::start(&mut [&mut *guest, &mut tab]).await;
    guest.play(1, 0, SOLUTION).await;
    guest.skip_to("finished").await;

    let mut paths = vec![];
    for player in [&*zoe, &*guest, &tab] {
        paths.extend(["", "/races"].map(|rest| format!("/api/players/{}{rest}", player.id())));
    }
    paths.extend(results.iter().map(|one| format!("/api/races/{}", one["race"].as_str().unwrap())));
    paths.extend(["rating", "time", "ao5"].map(|by| format!("/api/leaderboard?size=3x3&by={by}")));
    paths.push("/api/races".into());
    let mut questions: Vec<Value> = paths.iter().map(|path| json!({"get": path})).collect();
    let accounts = [&*zoe, &*guest, &tab, &banned, &deleted];
    questions.extend(accounts.map(|one| json!({"get": "/api/account", "token": one.token()})));
    questions.extend(asked_by(zoe, ["/api/rivals", "/api/account/export"]));
    questions.extend([
        json!({"name": "Zoë", "password": PASSWORD}),
        json!({"photo": photo["picture"]}),
        json!({"join": resting, "token": zoe.token()}),
        json!({"join": racing, "token": tab.token()}),
    ]);
    (questions, tab)
}
