//! Visitors come, get some way into a race, and end their connection in every bad way there is.
//! The server must let go of each by itself.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tilerace_core::wire::{ErrorCode, Phase, ServerMessage};
use tilerace_core::{Board, RoomCode};
use tilerace_solver::solve_like_a_person;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::peer::{Peer, code_of, pick};
use crate::server::{Holdings, Server};
use crate::{Result, all, require, within};

const VISITORS: u64 = 150;
const LONGEST_VISIT_MS: u64 = 9000;
/// Minutes' worth, so that only the server's own timeouts can end them.
const MAX_SILENT: usize = 4000;
/// Covers the slowest way out: a full buffer, the write timeout, the grace, and a finish window.
const SETTLED_WITHIN: Duration = Duration::from_secs(180);
const SAMPLE_EVERY: Duration = Duration::from_secs(1);
/// From the third quarter of the run to the last. The first half is left for caches to fill.
const MAX_GROWTH: f64 = 1.05;

#[derive(Clone, Copy)]
enum Ending {
    Close,
    Reset,
    /// No byte and no FIN ever comes again, as from a phone in a tunnel.
    Silence,
    HalfAFrame,
    /// FIN, from a peer that never reads what remains.
    HalfClose,
    /// Goes on asking, and never reads.
    Stall,
}

const ENDINGS: [(Ending, u32); 6] = [
    (Ending::Close, 5),
    (Ending::Reset, 10),
    (Ending::Silence, 5),
    (Ending::HalfAFrame, 2),
    (Ending::HalfClose, 2),
    (Ending::Stall, 1),
];

struct Scene {
    address: SocketAddr,
    /// A private room, which outlasts the run.
    lounge: RoomCode,
    until: Instant,
    silent: Mutex<VecDeque<TcpStream>>,
}

pub(crate) async fn run(length: Duration) -> Result {
    let server = Server::start().await?;
    let (mut host, _) = Peer::greet(server.address, None).await?;
    let create = json!({"type": "create", "capacity": 16});
    let lounge = host.ask(create, pick!(ServerMessage::Room(view) => view.code)).await?;
    host.ask(json!({"type": "leave"}), pick!(ServerMessage::Left => ())).await?;
    let start = at_rest(&server).await?;
    println!("at the start: {start:?}");

    let (address, until) = (server.address, Instant::now() + length);
    let scene = Arc::new(Scene { address, lounge, until, silent: Mutex::default() });
    let visitors =
        all((0..VISITORS).map(|seed| visit_again_and_again(scene.clone(), seed)).collect());
    let aftermath = async {
        let memory = sample_memory(&server, until).await?;
        println!("at the height: {:?}", server.holdings().await?);
        println!("at the end: {:?}", settle(&server, start).await?);
        Ok(memory)
    };
    let (visits, quarters) = host.idle(async { tokio::try_join!(visitors, aftermath) }).await??;

    let [races] = server.metrics(["races_total"]).await?;
    println!("{} connections and {races} races", visits.iter().sum::<usize>());
    println!("median memory in each quarter of the run: {quarters:?} KiB");
    require(races >= length.as_secs(), || "too few races to mean anything".into())?;
    require(quarters[3] as f64 <= quarters[2] as f64 * MAX_GROWTH, || "memory is growing".into())
}

async fn sample_memory(server: &Server, until: Instant) -> Result<Vec<u64>> {
    let mut samples = Vec::new();
    while Instant::now() < until {
        samples.push(server.memory_kib()?);
        sleep(SAMPLE_EVERY).await;
    }
    let quarter = samples.len().div_ceil(4);
    Ok(samples.chunks_mut(quarter).map(|kib| *kib.select_nth_unstable(kib.len() / 2).1).collect())
}

async fn at_rest(server: &Server) -> Result<Holdings> {
    loop {
        let before = server.holdings().await?;
        sleep(SAMPLE_EVERY).await;
        if server.holdings().await? == before {
            return Ok(before);
        }
    }
}

async fn settle(server: &Server, start: Holdings) -> Result<Holdings> {
    let began = Instant::now();
    loop {
        let now = server.holdings().await?;
        if now == start {
            return Ok(now);
        }
        require(began.elapsed() < SETTLED_WITHIN, || format!("the server still holds {now:?}"))?;
        sleep(SAMPLE_EVERY).await;
    }
}

/// One player. Gives the number of connections made.
async fn visit_again_and_again(scene: Arc<Scene>, seed: u64) -> Result<usize> {
    let (mut rng, mut token, mut visits) = (StdRng::seed_from_u64(seed), None, 0);
    let mut stalled = JoinSet::new();
    while Instant::now() < scene.until {
        visits += 1;
        let ending = ENDINGS.choose_weighted(&mut rng, |&(_, weight)| weight)?.0;
        let mut stream = match rng.random_range(0..20) {
            0 => TcpStream::connect(scene.address).await?,
            1 => Peer::connect(scene.address).await?.into_stream(),
            _ => {
                let (mut peer, welcome) = Peer::greet(scene.address, token.as_deref()).await?;
                token = Some(welcome.token);
                let stay = Duration::from_millis(rng.random_range(0..LONGEST_VISIT_MS));
                let visit = visit(&mut peer, welcome.room, scene.lounge, &mut rng);
                timeout(stay, visit).await.unwrap_or(Ok(())).or_else(forgive_bad_timing)?;
                if let Ending::Stall = ending {
                    let nag = peer.nag(scene.lounge);
                    stalled.spawn(within(SETTLED_WITHIN, "a stall", nag.map(Ok)));
                    continue;
                }
                peer.into_stream()
            }
        };
        match ending {
            Ending::Close => continue,
            Ending::Reset => {
                stream.set_zero_linger()?;
                continue;
            }
            Ending::HalfAFrame => {
                stream.write_all(&[0x81, 0xfe, 0x30, 0, 0, 0, 0, 0, b'{']).await?
            }
            Ending::HalfClose => stream.shutdown().await?,
            Ending::Silence | Ending::Stall => {}
        }
        let mut silent = scene.silent.lock().or(Err("a visitor panicked"))?;
        silent.truncate(MAX_SILENT);
        silent.push_front(stream);
    }
    all(stalled).await.map(|_| visits)
}

/// Rooms close and fill, a shared machine lags, and a player's last socket may speak late.
fn forgive_bad_timing(error: Box<dyn std::error::Error + Send + Sync>) -> Result {
    use ErrorCode::{Busy, InRace, NoSuchRoom, NotRacing, OutOfSync, Replaced, RoomFull};
    match code_of(&*error) {
        Some(Busy | InRace | NoSuchRoom | NotRacing | OutOfSync | Replaced | RoomFull) => Ok(()),
        _ => Err(error),
    }
}

async fn visit(
    peer: &mut Peer,
    seat: Option<RoomCode>,
    lounge: RoomCode,
    rng: &mut StdRng,
) -> Result {
    if let Some(code) = seat {
        let (kept, view) = peer.rejoin(code).await?;
        let own = view.seats.iter().find(|seat| Some(seat.seat) == view.you);
        let board = own.filter(|own| own.outcome.is_none()).and_then(|own| own.board.as_ref());
        if let (Phase::Racing, Some(board)) = (view.phase, board) {
            solve(peer, view.round, kept.len(), board).await?;
        }
    }
    loop {
        match rng.random_range(0..10) {
            0 => peer.send(&json!({"type": "watch", "room": lounge})).await?,
            1 => _ = peer.rejoin(lounge).await?,
            _ => {
                let (_, deal) = peer.quick_match().await?;
                solve(peer, 1, 0, &deal).await?;
                continue;
            }
        }
        peer.idle(sleep(Duration::from_secs(2))).await?;
    }
}

async fn solve(peer: &mut Peer, round: u64, mut seq: usize, board: &Board) -> Result {
    for moves in solve_like_a_person(board).chunks(10) {
        peer.idle(sleep(Duration::from_millis(200))).await?;
        peer.play(round, seq, moves).await?;
        seq += moves.len();
    }
    Ok(())
}
