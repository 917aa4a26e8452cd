use tilerace_records::review::{Finding, review};
use tokio::io::AsyncWriteExt;

use crate::support::*;

on_both_databases!(
    a_held_win_counts_only_once_the_operator_clears_it,
    the_third_optimal_solve_flags_a_player_whatever_moves_it_wastes,
    a_solve_line_by_line_is_reviewed_without_the_solver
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
            .starts_with(&format!("player {}  optimal solves", engine.id()))
    );
    assert_eq!(server.profile(&engine).await["ratings"]["4x4"]["races"], 3, "no result changes");
    engine.pending().await;
    server.run(&["admin", "clear", &engine.id()]).await;
    assert_eq!(server.run(&["admin", "held"]).await, "Nothing is held");
}

async fn a_solve_line_by_line_is_reviewed_without_the_solver(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    ada.queue("5x5").await;
    bob.queue("5x5").await;
    let deal = ada.skip_to("deal").await;
    let board = deal["board"].as_str().unwrap().parse().unwrap();
    let solution = tilerace_solver::solve_like_a_person(&board);
    // On about one deal in a thousand, luck gives even this solver a short endgame.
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
