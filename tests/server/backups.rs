use image::ImageFormat;

use crate::accounts::{PASSWORD, registered, sign_in};
use crate::photos::{fetch, picture};
use crate::support::*;

on_both_databases!(a_backup_taken_while_serving_restores_into_either_database);

/// Something in every table, and what the API says of it.
struct History {
    player: Peer,
    result: Value,
    room: Value,
    photo: Value,
    cup: Cup,
    told: Value,
}

impl History {
    async fn make(server: &Server) -> Self {
        let (mut player, mut rival) = (registered(server, "Zoë 🧩").await, server.guest().await);
        let result = player.meet_and_beat(&mut rival).await;
        let room = player.create(json!({})).await["code"].clone();
        let photo =
            upload(server, &player, &room, picture(8, 8, ImageFormat::Png)).await.1["picture"]
                .clone();
        let cup = Cup::create(server, json!({"rounds": 1})).await;
        let mut entrants = cup.entrants::<2>(server).await;
        cup.start(server).await;
        race_in_order(&mut entrants).await;
        cup.final_table(server).await;
        let mut history = Self { player, result, room, photo, cup, told: Value::Null };
        history.told = history.ask(server).await;
        history
    }

    async fn ask(&self, server: &Server) -> Value {
        let mut welcome = server.again(&self.player).await.welcome;
        // A socket is no part of a backup.
        welcome["seat"]["connected"].take();
        let mut cup =
            server.call("GET", &self.cup.path(""), &self.cup.owner.token(), json!({})).await.1;
        cup["now"].take();
        json!([
            cup,
            server.profile(&self.player).await,
            server.replay(&self.result).await,
            server.json("/api/leaderboard?size=3x3&by=time").await,
            welcome,
            server.guest().await.watch(&self.room).await["settings"],
            fetch(server, &self.photo).await.unwrap(),
            sign_in(server, "zoë 🧩", PASSWORD).await.1["player"],
        ])
    }
}

/// Stopped, and with a database that no server has touched.
async fn untouched(backend: Backend) -> Server {
    let mut server = Server::start().await;
    server.kill().await;
    server.data = tempfile::TempDir::new().unwrap();
    server.postgres =
        if backend == Backend::Postgres { Some(Postgres::create().await) } else { None };
    server
}

async fn a_backup_taken_while_serving_restores_into_either_database(backend: Backend) {
    let old = Server::on(backend, &[]).await;
    let history = History::make(&old).await;
    let file = old.data.path().join("monday #1?.db");
    let file = file.to_str().unwrap();
    assert!(old.run(&["backup", file]).await.starts_with("Saved"));
    assert!(complaint(old.command().args(["backup", file])).await.contains("exists already"));

    for target in [Backend::Sqlite, Backend::Postgres] {
        let mut new = untouched(target).await;
        new.run(&["restore", file]).await;
        assert!(complaint(new.command().args(["restore", file])).await.contains("not empty"));
        new.restart(&[]).await;
        assert_eq!(history.ask(&new).await, history.told);
    }
}

#[tokio::test]
async fn copy_moves_a_stopped_server_from_sqlite_to_postgresql() {
    let mut server = Server::start().await;
    let history = History::make(&server).await;
    let postgres = Postgres::create().await;
    assert!(
        complaint(server.command().args(["copy", "--to", &postgres.url()]))
            .await
            .contains("stop it")
    );
    server.kill().await;
    server.run(&["copy", "--to", &postgres.url()]).await;
    server.postgres = Some(postgres);
    server.restart(&[]).await;
    assert_eq!(history.ask(&server).await, history.told);
    let result = server.again(&history.player).await.meet_and_beat(&mut server.guest().await).await;
    assert_eq!(result["standings"][0]["rating"]["before"], 1662);
}

#[tokio::test]
async fn what_is_no_backup_restores_nothing_and_no_database_gives_no_backup() {
    let server = untouched(Backend::Sqlite).await;
    let file = server.data.path().join("file");
    assert!(complaint(server.command().arg("backup").arg(&file)).await.contains("no such file"));
    assert_eq!(std::fs::read_dir(&server.data).unwrap().count(), 0);
    for (content, cause) in
        [("a shopping list, and quite a long one", "corrupt"), ("", "not Tilerace's")]
    {
        std::fs::write(&file, content).unwrap();
        let text = complaint(server.command().arg("restore").arg(&file)).await;
        assert!(text.contains(cause) && !server.data.path().join("tilerace.db").exists(), "{text}");
    }
}
