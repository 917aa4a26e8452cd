use super::{Admin, text};
use crate::support::*;

on_both_databases!(reports_wait_in_the_queue_until_they_are_answered);
on_both_databases!(an_export_has_the_players_own_reports_and_no_others);

async fn report(server: &Server, by: &Peer, kind: &str, subject: &str, note: &str) -> u16 {
    let form = json!({"kind": kind, "subject": subject, "note": note});
    server.call("POST", "/api/reports", &by.token(), form).await.0
}

async fn reports_wait_in_the_queue_until_they_are_answered(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let (mut rude, mut bob, cy) =
        (server.named("Rude").await, server.guest().await, server.guest().await);
    let result = rude.meet_and_beat(&mut bob).await;
    let race = text(&result["race"]);
    for (by, note) in [(&bob, "<b>\u{202E}mean</b>"), (&bob, "again"), (&cy, "")] {
        assert_eq!(report(&server, by, "name", &rude.id(), note).await, 204);
    }
    assert_eq!(report(&server, &bob, "race", &race.to_lowercase(), "").await, 204);
    assert_eq!(report(&server, &bob, "race", &"A".repeat(race.len()), "").await, 404);
    assert_eq!(report(&server, &bob, "race", race, &"x".repeat(201)).await, 400);
    let queue =
        async || admin.queue(&server, &["kind", "subject", "label", "reports", "notes"]).await;
    let both =
        json!([["name", rude.id(), "Rude", 2, ["<b>mean</b>"]], ["race", race, null, 1, []]]);
    assert_eq!(queue().await, both);
    assert_eq!(
        admin.queue(&server, &["people"]).await,
        json!([[[]], [[rude.player(), bob.player()]]])
    );
    assert_eq!(
        server.run(&["admin", "reports"]).await,
        format!("name {}  reported by 2  Rude  <b>mean</b>\nrace {race}  reported by 1", rude.id())
    );

    let dismissal =
        admin.send(&server, json!({"action": "dismiss", "kind": "race", "subject": race})).await;
    let renaming = admin.act(&server, "rename", &rude.id()).await;
    assert_eq!(report(&server, &bob, "race", race, "").await, 204);
    assert_eq!(queue().await, json!([]));
    admin.undo(&server, &dismissal).await;
    admin.undo(&server, &renaming).await;
    assert_eq!(queue().await, both);

    server.run(&["admin", "dismiss", race]).await;
    eventually("the new name", async || {
        rude.send(json!({"type": "rename", "name": "Meek"})).await;
        (server.profile(&rude).await["name"] == "Meek").then_some(())
    })
    .await;
    assert_eq!(queue().await, json!([["name", rude.id(), "Meek", 2, ["“Rude”", "<b>mean</b>"]]]));
}

async fn an_export_has_the_players_own_reports_and_no_others(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (rude, bob) = (server.named("Rude").await, server.guest().await);
    assert_eq!(report(&server, &bob, "name", &rude.id(), "mean").await, 204);

    let mut reports = server.read_as(&bob, "/api/account/export").await["reports"].take();
    assert!(reports[0]["reported_at"].take().is_u64());
    let own = json!({"kind": "name", "subject": rude.id(), "note": "mean", "reported_at": null});
    assert_eq!(reports, json!([own]));
    assert_eq!(server.read_as(&rude, "/api/account/export").await["reports"], json!([]));
}

#[tokio::test]
async fn a_player_reports_at_a_limited_rate() {
    let server = Server::start().await;
    let ([ada, bob], _) = server.party(json!({})).await;
    let mut statuses = vec![];
    for _ in 0..11 {
        statuses.push(report(&server, &ada, "name", &bob.id(), "").await);
    }
    assert_eq!(statuses[9..], [204, 429]);
    assert_eq!(report(&server, &bob, "name", &ada.id(), "").await, 204);
}

#[tokio::test]
async fn a_visitor_who_has_only_looked_can_be_reported_and_banned() {
    let server = Server::start().await;
    let admin = Admin::promote(&server).await;
    let (reported, mut banned) = (server.named("Rude").await, server.guest().await);
    assert_eq!(report(&server, &admin.0, "name", &reported.id(), "").await, 204);
    assert_eq!(admin.queue(&server, &["label"]).await, json!([["Rude"]]));
    admin.act(&server, "ban", &banned.id()).await;
    assert_eq!(banned.close_code().await, Some(1008));
}

#[tokio::test]
async fn a_held_solve_is_in_the_queue_with_its_evidence_until_it_is_cleared() {
    let server = Server::start().await;
    let admin = Admin::promote(&server).await;
    let ([mut quick, mut bob], _) = server.party(json!({"size": "4x4"})).await;
    let deal = Peer::start(&mut [&mut quick, &mut bob]).await;
    let moves = solve(&deal["board"]);
    quick.send(json!({"type": "move", "round": 1, "seq": 0, "moves": moves, "at": vec![0; moves.len()]})).await;
    bob.send(json!({"type": "resign"})).await;
    let result = quick.skip_to("result").await;
    let race = text(&result["race"]);
    assert_eq!(
        admin.queue(&server, &["case", "race", "player", "move_count"]).await,
        json!([["held", race, quick.player(), moves.len()]])
    );
    let evidence =
        admin.get(&server, &format!("players/{}/evidence?race={race}", quick.id())).await;
    assert_eq!(evidence["solve"]["move_count"], moves.len());
    let printed = server.run(&["admin", "evidence", &quick.id(), "--race", race]).await;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["solve"]["race"], race);
    assert_eq!(admin.act(&server, "clear_race", race).await["can_undo"], false);
    assert_eq!(admin.queue(&server, &[]).await, json!([]));
}
