use tilerace_records::review::{Finding, review};
use tokio::io::AsyncWriteExt;

use crate::admin::Admin;
use crate::support::*;

on_both_databases!(
    a_held_win_counts_only_once_the_operator_clears_it,
    the_third_optimal_solve_flags_a_player_whatever_moves_it_wastes,
    a_solve_line_by_line_is_reviewed_without_the_solver,
    evidence_has_the_timing_and_the_excess_of_unrated_solves
);

async fn win_too_fast(ada: &mut Peer, bob: &mut Peer) -> Value {
    let solution = solve(&ada.meet(bob).await["board"]);
    let back = solution[..1].parse::<tilerace_core::Moves>().unwrap()[0].opposite().letter();
    // As many moves as the pace bound allows at once, which would take a person over 3 s.
    ada.play(1, 0, &format!("{}{solution}", format!("{}{back}", &solution[..1]).repeat(115))).await;
    bob.send(json!({"type": "resign"})).await;
    ada.skip_to("result").await
}

#[tokio::test]
async fn a_held_win_over_a_deleted_rival_is_rated_when_it_is_cleared() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = win_too_fast(&mut ada, &mut bob).await;
    assert_eq!(server.call("DELETE", "/api/account", &bob.token(), json!({})).await.0, 204);
    server.run(&["admin", "clear", result["race"].as_str().unwrap()]).await;
    assert_eq!(server.profile(&ada).await["ratings"]["3x3"]["rating"], 1662);
}

#[tokio::test]
async fn a_void_race_cannot_be_cleared() {
    let server = Server::start().await;
    let result = win_too_fast(&mut server.guest().await, &mut server.guest().await).await;
    let race = result["race"].as_str().unwrap();
    server.run(&["admin", "void", race]).await;
    assert!(complaint(server.command().args(["admin", "clear", race])).await.contains("neither"));
}

async fn a_held_win_counts_only_once_the_operator_clears_it(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = win_too_fast(&mut ada, &mut bob).await;
    assert_eq!(
        json!([result["unrated"], columns(&result["standings"], &["held", "rating"])]),
        json!(["held", [[true, null], [false, null]]])
    );
    let stored = server.replay(&result).await["standings"][0].clone();
    assert_eq!(stored["held"], true);
    assert_eq!([&result["standings"][0]["held_for"], &stored["held_for"]], ["too_fast"; 2]);
    let best = async || {
        columns(&server.json("/api/leaderboard?size=3x3&by=time").await["entries"], &["race"])
    };
    assert_eq!(best().await, json!([]));

    let race = result["race"].as_str().unwrap();
    assert!(server.run(&["admin", "held"]).await.starts_with(&format!("race {race}  3x3, ")));
    server.run(&["admin", "clear", race]).await;
    assert_eq!(best().await, json!([[race]]));
    assert_eq!(server.replay(&result).await["standings"][0]["rating"]["after"], 1662);
    assert_eq!(server.replay(&result).await["standings"][0].get("held_for"), None);
    assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
    assert!(complaint(server.command().args(["admin", "clear", race])).await.contains("neither"));
    assert_eq!(server.profile(&bob).await["ratings"]["3x3"]["races"], 1);
}

async fn shortest(server: &Server, board: &Value) -> String {
    let mut command = server.command();
    let piped = std::process::Stdio::piped;
    let mut solver = command
        .args(["solve", "--optimal", "--budget", "10m"])
        .stdin(piped())
        .stdout(piped())
        .spawn()
        .unwrap();
    solver.stdin.take().unwrap().write_all(board.as_str().unwrap().as_bytes()).await.unwrap();
    let line = String::from_utf8(solver.wait_with_output().await.unwrap().stdout).unwrap();
    line.split_once(' ').unwrap().1.parse::<tilerace_core::Moves>().unwrap().to_letters()
}

/// Makes each of the first few moves, takes it back, and makes it again.
fn with_wasted_pairs(solution: &str, pairs: usize) -> String {
    let moves = tilerace_core::Moves::from_letters(&solution[..pairs]).unwrap();
    let dithering = moves.iter().flat_map(|&step| [step, step.opposite(), step]);
    dithering.map(|step| step.letter()).chain(solution[pairs..].chars()).collect()
}

async fn the_third_optimal_solve_flags_a_player_whatever_moves_it_wastes(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut engine, mut bob) = (server.guest().await, server.guest().await);
    engine.queue("4x4").await;
    bob.queue("4x4").await;
    let mut deal = engine.skip_to("deal").await;
    for round in 1..=3 {
        if round > 1 {
            assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
            deal = Peer::start(&mut [&mut engine, &mut bob]).await;
        }
        let pairs = [0, 1, 20][round as usize - 1];
        let solution = shortest(&server, &deal["board"]).await;
        engine.play_fairly(round, &with_wasted_pairs(&solution, pairs)).await;
        bob.send(json!({"type": "resign"})).await;
        bob.skip_to("result").await;
        assert_eq!(engine.skip_to("result").await["rated"], true);
        eventually("the review", async || {
            (server.count("runs WHERE optimal = 1").await == round as i64).then_some(())
        })
        .await;
    }
    assert!(
        server
            .run(&["admin", "held"])
            .await
            .starts_with(&format!("player {}  solves like a program", engine.id()))
    );
    assert_eq!(server.profile(&engine).await["ratings"]["4x4"]["races"], 3, "no result changes");
    let admin = Admin::promote(&server).await;
    let route = format!("players/{}/evidence", engine.id());
    let history = async || {
        columns(&admin.get(&server, &route).await["history"], &["excess", "proved", "suspect"])
    };
    let expected = |suspect| json!([[40, true, suspect], [2, true, suspect], [0, true, suspect]]);
    eventually("the excess", async || (history().await == expected(true)).then_some(())).await;

    engine.pending().await;
    server.run(&["admin", "clear", &engine.id()]).await;
    assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
    assert_eq!(history().await, expected(false));
}

async fn a_solve_line_by_line_is_reviewed_without_the_solver(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    ada.queue("5x5").await;
    bob.queue("5x5").await;
    let deal = ada.skip_to("deal").await;
    let board = deal["board"].as_str().unwrap().parse().unwrap();
    let solution = tilerace_solver::solve_like_a_person(&board);
    // On a rare deal, luck gives even this solver a short endgame.
    let suspects = i64::from(review(&board, &solution) == Finding::Suspect);
    ada.play_fairly(1, &solution.to_letters()).await;
    bob.send(json!({"type": "resign"})).await;
    assert_eq!(ada.skip_to("result").await["rated"], true);
    eventually("the review", async || {
        (server.count("runs WHERE optimal = 0").await == 2 - suspects).then_some(())
    })
    .await;
    assert_eq!(server.count("races WHERE shortest IS NULL").await, 1, "the solver was not needed");
}

async fn evidence_has_the_timing_and_the_excess_of_unrated_solves(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let admin = Admin::promote(&server).await;
    let (mut ada, mut bob, _) = server.racing().await;
    // The server believes no time that is still to come.
    tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    let at = [7, 10, 11, 31, 36];
    ada.send(json!({"type": "move", "round": 1, "seq": 0, "moves": "LRULL", "at": at})).await;
    bob.send(json!({"type": "resign"})).await;
    let result = ada.skip_to("result").await;
    bob.skip_to("result").await;
    ada.send(json!({"type": "configure", "size": "3x2"})).await;
    ada.until(|room| room["size"] == "3x2").await;
    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    ada.beat(&mut bob, &deal).await;

    let evidence = async |player: &Peer, query: &str| {
        admin.get(&server, &format!("players/{}/evidence{query}", player.id())).await
    };
    let of_race = format!("?race={}", result["race"].as_str().unwrap());
    let solve = json!({
        "race": result["race"], "size": "3x3", "started_at": server.replay(&result).await["started_at"],
        "time_ms": result["standings"][0]["time_ms"], "move_count": 5, "first_move_ms": 7,
        "gaps": {"median_ms": 3, "low_ms": 1, "high_ms": 20, "longest_ms": 20},
        "shortest": 3, "proved": true, "excess": 2, "suspect": false,
    });
    let found = eventually("the solver", async || {
        Some(evidence(&ada, &of_race).await).filter(|found| found["solve"]["proved"] == true)
    });
    assert_eq!(found.await, json!({"solve": solve, "history": [solve]}));
    assert_eq!(evidence(&bob, &of_race).await, json!({"solve": null, "history": []}));
    let all = evidence(&ada, "").await;
    assert_eq!(
        json!([all["solve"], columns(&all["history"], &["size"])]),
        json!([null, [["3x2"], ["3x3"]]])
    );
}
