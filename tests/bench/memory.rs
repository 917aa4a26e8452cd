//! The costliest requests, one kind after another on one server, beside an honest race.
//! `tests/bench/memory` runs it under a cap, where a server that takes too much is killed.

#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../server/support/mod.rs"]
mod support;

use std::io::Cursor;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use image::{DynamicImage, ImageFormat};
use support::{Peer, Server, Value, eventually, json, noise, upload};
use tokio::sync::mpsc;

const CLASS: usize = 200;
const HARDEST: &str = "0 12 9 13/15 11 10 14/3 7 6 2/4 8 5 1";
/// What a load may add to the median of a move's way to the rival: one frame at 60 Hz.
const UNNOTICED: Duration = Duration::from_millis(16);

struct Trial {
    server: Server,
    /// The time that each move of the honest race took to reach the rival.
    trips: mpsc::UnboundedReceiver<Duration>,
    median_in_peace: Option<Duration>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let server = Server::start().await;
    let (trips, racing) = race_honestly(&server);
    let mut trial = Trial { server, trips, median_in_peace: None };
    println!(
        "| Load | Took | Peak memory | Memory after | A move's median |\n|---|---|---|---|---|"
    );
    trial.measure("None", async |_| tokio::time::sleep(Duration::from_secs(2)).await).await;

    let pupils = join_all((0..CLASS).map(|_| trial.server.guest())).await;
    trial.measure("200 registrations", async |server| register(server, &pupils).await).await;
    trial.measure("200 wrong passwords, then 200 right ones", sign_in).await;
    for size in ["3x3", "4x4", "16x16"] {
        let boards = trial.server.run(&["deal", "--size", size, "--count", "200"]).await;
        let load = format!("200 hints at {size}");
        trial.measure(&load, async |server| hints(server, &pupils, &boards).await).await;
    }
    trial.measure("An analysis at each size that has tables", analyse_each_size).await;
    let (hosts, huge) = (rooms(&trial.server, 150).await, deepest_picture());
    let load = "30 uploads of 2048×2048, at 64 bits a pixel";
    trial
        .measure(load, async |server| assert_eq!(uploads(server, &hosts[..30], &huge).await, 30))
        .await;
    let (load, large) = ("150 uploads of 2 MB, which fill the memory for photos", noise(810));
    trial.measure(load, async |server| assert!(uploads(server, &hosts, &large).await < 150)).await;
    let race = longest_race(&trial.server).await;
    trial
        .measure("100 fetches of a 6 MB replay", async |server| replays(server, &race).await)
        .await;
    let all = async |server: &Server| {
        tokio::join!(sign_in(server), uploads(server, &hosts[..30], &huge), replays(server, &race));
    };
    trial.measure("The passwords, the 30 uploads and the replays together", all).await;
    let small = analyses_waiting(&trial.server).await;
    trial
        .measure("A 3x3 analysis behind nine of the hardest", async |s| analyse(s, &small).await)
        .await;

    // The race ends when nobody takes its times, and must do so before the server goes.
    trial.trips.close();
    racing.join().unwrap();
}

impl Trial {
    async fn measure(&mut self, name: &str, load: impl AsyncFnOnce(&Server)) {
        let proc = format!("/proc/{}", self.server.pid());
        // This resets the peak.
        std::fs::write(format!("{proc}/clear_refs"), "5").unwrap();
        while self.trips.try_recv().is_ok() {}
        let began = Instant::now();
        load(&self.server).await;
        let took = began.elapsed();

        let mut trips = vec![self.trips.recv().await.expect("the race goes on")];
        trips.extend(std::iter::from_fn(|| self.trips.try_recv().ok()));
        trips.sort_unstable();
        let median = trips[trips.len() / 2];
        let status = std::fs::read_to_string(format!("{proc}/status")).unwrap();
        let [peak, after] = ["VmHWM:", "VmRSS:"].map(|field| {
            let kib = status.lines().find_map(|line| line.strip_prefix(field)).expect("it lives");
            kib.trim_end_matches("kB").trim().parse::<u64>().unwrap() * 1024 / 1_000_000
        });
        println!("| {name} | {took:.1?} | {peak} MB | {after} MB | {median:.1?} |");
        assert!(median <= *self.median_in_peace.get_or_insert(median) + UNNOTICED);
    }
}

/// On a thread of its own, so that it never waits for the load's turn in this process.
fn race_honestly(server: &Server) -> (mpsc::UnboundedReceiver<Duration>, JoinHandle<()>) {
    let (address, (sender, trips)) = (server.address.clone(), mpsc::unbounded_channel());
    let race = async move {
        let guest = async || Peer::connect(&address).await.greet(json!({})).await;
        let (mut mover, mut rival) = (guest().await, guest().await);
        rival.join(&mover.create(json!({"board": support::BOARD})).await["code"]).await;
        Peer::start(&mut [&mut mover, &mut rival]).await;
        for seq in 0.. {
            let sent = Instant::now();
            mover.play(1, seq, ["L", "R"][seq % 2]).await;
            rival.skip_to("moved").await;
            if sender.send(sent.elapsed()).is_err() {
                return;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    (trips, std::thread::spawn(move || runtime.block_on(race)))
}

async fn post(server: &Server, path: &str, token: &Value, body: Value) -> u16 {
    server.call("POST", path, token, body).await.0
}

fn form(pupil: usize, password: &str) -> Value {
    json!({"name": format!("Pupil {pupil}"), "password": password})
}

async fn register(server: &Server, pupils: &[Peer]) {
    let each = pupils.iter().enumerate().map(async |(number, pupil)| {
        post(server, "/api/account", &pupil.token(), form(number, "right password")).await
    });
    assert_eq!(join_all(each).await, [200; CLASS]);
}

async fn sign_in(server: &Server) {
    for (password, status) in [("typing error", 403), ("right password", 200)] {
        let each =
            (0..CLASS).map(|n| post(server, "/api/sessions", &Value::Null, form(n, password)));
        assert_eq!(join_all(each).await, [status; CLASS]);
    }
}

async fn hints(server: &Server, pupils: &[Peer], boards: &str) {
    let each = pupils.iter().zip(boards.lines()).map(async |(pupil, board)| {
        post(server, "/api/hint", &pupil.token(), json!({"board": board})).await
    });
    assert_eq!(join_all(each).await, [200; CLASS]);
}

/// A race in which everyone resigns. Gives its id.
async fn race<const N: usize>(server: &Server, mut settings: Value) -> String {
    settings["capacity"] = json!(N);
    let (mut racers, _) = server.party::<N>(settings).await;
    Peer::start(&mut racers.each_mut()).await;
    for racer in &mut racers {
        racer.send(json!({"type": "resign"})).await;
    }
    racers[0].skip_to("result").await["race"].as_str().unwrap().into()
}

async fn ask_for_analysis(server: &Server, race: &str, token: &Value) -> u16 {
    server.call("GET", &format!("/api/races/{race}/analysis"), token, Value::Null).await.0
}

async fn analyse(server: &Server, race: &str) {
    let token = server.guest().await.token();
    eventually("the analysis", async || {
        (ask_for_analysis(server, race, &token).await == 200).then_some(())
    })
    .await;
}

async fn analyse_each_size(server: &Server) {
    let sizes = (2..=8).flat_map(|width| (2..=16 / width).map(move |height| (width, height)));
    for (width, height) in sizes {
        let settings = json!({"size": format!("{width}x{height}"), "shuffle": "walk:10"});
        analyse(server, &race::<2>(server, settings).await).await;
    }
}

/// Has one player ask for nine of the hardest analyses. Gives a small race.
async fn analyses_waiting(server: &Server) -> String {
    let token = server.guest().await.token();
    let each = (0..9).map(async |_| {
        ask_for_analysis(server, &race::<2>(server, json!({"board": HARDEST})).await, &token).await
    });
    assert_eq!(join_all(each).await, [202; 9]);
    race::<2>(server, json!({"size": "3x3"})).await
}

async fn rooms(server: &Server, count: usize) -> Vec<([Peer; 1], Value)> {
    join_all((0..count).map(|_| server.party(json!({})))).await
}

/// The file that takes the most memory to decode.
fn deepest_picture() -> Vec<u8> {
    let mut file = Cursor::new(vec![]);
    DynamicImage::new_rgba16(2048, 2048).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Gives how many were taken. The others must have found no space.
async fn uploads(server: &Server, rooms: &[([Peer; 1], Value)], file: &[u8]) -> usize {
    let each = rooms.iter().map(|([host], code)| upload(server, host, code, file.into()));
    let answers = join_all(each).await;
    for (status, answer) in &answers {
        assert!(*status == 200 || answer["message"].as_str().unwrap().contains("no space"));
    }
    answers.iter().filter(|(status, _)| *status == 200).count()
}

/// Sixteen runs of 50,000 moves, one each 50 ms. Playing them would take 42 minutes.
async fn longest_race(server: &Server) -> String {
    let race = race::<16>(server, json!({"board": support::BOARD})).await;
    let lengthen = sqlx::query("UPDATE runs SET move_count = 50000, solution = $1 WHERE race = $2");
    let left_and_right: Vec<u8> = [0xCA, 0x01, 0xCB, 0x01].repeat(25_000);
    lengthen.bind(left_and_right).bind(&race).execute(&mut server.database().await).await.unwrap();
    race
}

async fn replays(server: &Server, race: &str) {
    let each = (0..100).map(async |_| {
        let mut response = server.get(&format!("/api/races/{race}")).await;
        let mut bytes = 0;
        while let Some(chunk) = response.chunk().await.unwrap() {
            bytes += chunk.len();
        }
        assert!(bytes > 6_000_000, "{bytes}");
    });
    join_all(each).await;
}
