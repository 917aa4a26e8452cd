//! An honest race, first in peace, and then beside spectators who never read, requests that never
//! finish, and a flood.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::json;
use tilerace_core::wire::{Outcome, ServerMessage};
use tilerace_core::{Move, RoomCode};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::{JoinSet, yield_now};
use tokio::time::{Instant, sleep};

use crate::peer::{Peer, pick};
use crate::server::Server;
use crate::{Result, all, require, within};

const SPECTATORS: usize = 1000;
const UNFINISHED: usize = 1000;
/// The besiegers come over this time, and have this long until they must have been dropped.
const ARRIVAL: Duration = Duration::from_secs(2);
const DROPPED_WITHIN: Duration = Duration::from_secs(120);
const PEACE: Duration = Duration::from_secs(5);
const MOVE_EVERY: Duration = Duration::from_millis(20);
/// What the siege may add to the p99 of a move's way to the rival: one frame at 60 Hz.
const UNNOTICED: Duration = Duration::from_millis(16);
const MAX_KIB_PER_SOCKET: u64 = 64;

pub(crate) async fn run() -> Result {
    let server = Server::start().await?;
    let address = server.address;
    let ((tell_code, code), (end_race, ended)) = (oneshot::channel(), oneshot::channel());
    // On a thread of its own, so that it never waits for the besiegers' turn in this process.
    let race = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(race_honestly(address, tell_code, ended))
    });
    let siege = async {
        let code = code.await?;
        sleep(PEACE).await;
        let began = Instant::now();
        besiege(&server, code).await?;
        let _ = end_race.send(());
        Ok(began)
    };
    let (trips, began) = tokio::try_join!(biased; async { race.await? }, siege)?;
    let (peace, siege) = trips.split_at(trips.partition_point(|&(sent, _)| sent < began));
    let (peace, siege) = (report("in peace", peace), report("under siege", siege));
    require(siege <= peace + UNNOTICED, || format!("the p99 rose by more than {UNNOTICED:?}"))
}

/// Prints the times from mover to rival, and gives their p99.
fn report(when: &str, trips: &[(Instant, Duration)]) -> Duration {
    let mut times: Vec<_> = trips.iter().map(|&(_, time)| time).collect();
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    let (count, median, p99, slowest) = (times.len(), at(50), at(99), at(100));
    println!("{count} moves {when}: median {median:.1?}, p99 {p99:.1?}, slowest {slowest:.1?}");
    p99
}

/// Lasts until the server has dropped every one of the spectators.
async fn besiege(server: &Server, code: RoomCode) -> Result {
    let (address, began, before_kib) = (server.address, Instant::now(), server.memory_kib()?);
    let delay = |number: usize, of: usize| sleep(ARRIVAL * number as u32 / of as u32);
    let spectators: JoinSet<_> = (0..SPECTATORS)
        .map(|number| async move {
            delay(number, SPECTATORS).await;
            Peer::greet(address, None).await?.0.nag(code).await;
            Ok(())
        })
        .collect();
    let cut = Arc::new(AtomicUsize::new(0));
    let mut endless: JoinSet<_> = (0..UNFINISHED)
        .map(|number| trickle_headers(address, delay(number, UNFINISHED), cut.clone()))
        .collect();
    endless.spawn(flood(address));

    let (mut peak_kib, mut peak_files) = (0, 0);
    let watch = async {
        loop {
            peak_kib = server.memory_kib()?.max(peak_kib);
            peak_files = server.holdings().await?.descriptors.max(peak_files);
            sleep(Duration::from_millis(500)).await;
        }
    };
    tokio::select! {
        outcome = within(DROPPED_WITHIN, "the spectators' end", all(spectators)) => outcome.map(drop)?,
        outcome = all(endless) => outcome.map(drop)?,
        failure = watch => return failure,
    }

    let [floods] = server.metrics([r#"errors_total{code="flooding"}"#]).await?;
    let (cut, grown_kib) = (cut.load(Relaxed), peak_kib.saturating_sub(before_kib));
    println!("{SPECTATORS} spectators who never read were dropped within {:.0?}", began.elapsed());
    println!("{cut} unfinished requests were cut, and {floods} floods");
    println!("at most {peak_files} descriptors, and {grown_kib} KiB more memory");
    let besiegers = (SPECTATORS + UNFINISHED) as u64;
    require(peak_files > besiegers, || "the besiegers were never all there".into())?;
    require(cut >= UNFINISHED && floods > 0, || "the server put up with them".into())?;
    require(grown_kib <= besiegers * MAX_KIB_PER_SOCKET, || "they cost too much memory".into())
}

/// Sends a request's headers a byte a second, and starts again whenever the server hangs up.
async fn trickle_headers(
    address: SocketAddr,
    delay: impl Future<Output = ()>,
    cut: Arc<AtomicUsize>,
) -> Result {
    delay.await;
    loop {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(b"GET /ws HTTP/1.1\r\nX-Endless: ").await?;
        while stream.write_all(b"a").await.is_ok() {
            sleep(Duration::from_secs(1)).await;
        }
        cut.fetch_add(1, Relaxed);
    }
}

/// Sends as fast as the server takes it, and comes back whenever it is thrown out.
async fn flood(address: SocketAddr) -> Result {
    // A text frame with a mask of zeros.
    let ping = br#"{"type":"ping","id":1}"#;
    let frames = [&[0x81, 0x80 | ping.len() as u8, 0, 0, 0, 0], &ping[..]].concat().repeat(500);
    loop {
        let mut stream = Peer::greet(address, None).await?.0.into_stream();
        while stream.write_all(&frames).await.is_ok() {
            yield_now().await;
        }
    }
}

/// Two racers take turns to move to and fro, and then both solve. Gives each move's time of
/// sending, and how long it took to reach the rival.
async fn race_honestly(
    address: SocketAddr,
    tell_code: oneshot::Sender<RoomCode>,
    mut ended: oneshot::Receiver<()>,
) -> Result<Vec<(Instant, Duration)>> {
    let mut racers = [Peer::greet(address, None).await?.0, Peer::greet(address, None).await?.0];
    let create = json!({"type": "create", "board": "1 2 3/4 5 6/0 7 8"});
    let code = racers[0].ask(create, pick!(ServerMessage::Room(view) => view.code)).await?;
    racers[1].rejoin(code).await?;
    let [host, friend] = racers
        .each_mut()
        .map(|racer| racer.ask(json!({"type": "ready"}), pick!(ServerMessage::Deal { .. } => ())));
    tokio::try_join!(host, friend)?;
    let _ = tell_code.send(code);

    let (mut trips, mut seq) = (Vec::new(), 0);
    while seq % 2 == 1 || ended.try_recv() == Err(oneshot::error::TryRecvError::Empty) {
        for mover in 0..2 {
            let (step, sent) = ([Move::Left, Move::Right][seq % 2], Instant::now());
            racers[mover].play(1, seq, &[step]).await?;
            let heard = racers[1 - mover].until(pick!(ServerMessage::Moved(moved) => moved));
            let moved = within(DROPPED_WITHIN, "a move", heard).await?;
            trips.push((sent, sent.elapsed()));
            require((moved.seq, &*moved.moves) == (seq, &[step]), || {
                format!("not sent: {moved:?}")
            })?;
            sleep(MOVE_EVERY).await;
        }
        seq += 1;
    }
    for racer in &mut racers {
        racer.play(1, seq, &[Move::Left; 2]).await?;
    }
    let result = racers[0].until(pick!(ServerMessage::Result(result) => result));
    let result = within(DROPPED_WITHIN, "the result", result).await?;
    let solved = result.standings.iter().all(|standing| standing.outcome == Outcome::Solved);
    require(solved && result.saved, || format!("the honest race ended badly: {result:?}"))?;
    Ok(trips)
}
