use crate::support::*;

on_both_databases!(a_result_marks_a_personal_best_with_the_time_that_it_beat);

async fn a_result_marks_a_personal_best_with_the_time_that_it_beat(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let ([mut ada, mut bob], _) = server.party(json!({"size": "2x2"})).await;
    let mut race = async || {
        let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
        ada.beat(&mut bob, &deal).await["standings"][0].clone()
    };
    assert_eq!(race().await["best"], json!({"previous_ms": null}));
    server.execute("UPDATE bests SET time_ms = 999000").await;
    assert_eq!(race().await["best"], json!({"previous_ms": 999_000}));
    server.execute("UPDATE bests SET time_ms = 1").await;
    assert_eq!(race().await.get("best"), None);
}
