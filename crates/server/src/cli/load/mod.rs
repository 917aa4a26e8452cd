//! `tilerace load`: many bots race each other on a server, which shows what it can carry.

mod racer;
mod tally;

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use clap::value_parser;
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;
use tilerace_core::Size;
use tilerace_core::queue::queue_size;
use tilerace_core::wire::ErrorCode;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval};

use super::Failure;
use super::bot::{Link, socket_url};
use racer::Racer;
use tally::Tally;

const CONNECTING_AT_ONCE: usize = 32;
const PROGRESS_EVERY: Duration = Duration::from_millis(200);
/// More than the bots' longest solve, which with the time below bounds the wait for the last races.
const LONGEST_SOLVE_MOVES: u32 = 600;
const LONGEST_WAIT_FOR_RESULT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The server's address, or a tournament's link to enter it. Give it several times to spread
    /// the racers over several servers.
    #[arg(long, required = true)]
    url: Vec<String>,
    /// How many bots race, each on its own socket
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(2..=1_000_000))]
    racers: u64,
    /// Each racer's moves a second, one message each
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=100))]
    tps: u32,
    /// How long new races are started. Those under way are then played to their end. A
    /// tournament is played to its own end.
    #[arg(long, default_value = "30s", value_parser = duration)]
    duration: Duration,
    /// The queue to race in: 3x3, 4x4 or 5x5
    #[arg(long, default_value = "4x4", value_parser = queue_size)]
    size: Size,
    /// The code of a private server
    #[arg(long, env = "TILERACE_ACCESS_CODE", hide_env_values = true)]
    access_code: Option<String>,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok();
    duration
        .filter(|duration| (1..=24 * 60 * 60).contains(&duration.as_secs()))
        .ok_or("it must be a duration from a second to a day, such as 30s or 5m")
}

/// What all racers share.
struct Load {
    urls: Vec<String>,
    /// The code of the tournament that the racers enter, in place of a queue.
    tournament: Option<String>,
    size: Size,
    access_code: Option<String>,
    move_every: Duration,
    /// When new races stop. It is set once everyone is connected.
    end: OnceLock<Instant>,
    tally: Mutex<Tally>,
}

impl Load {
    fn is_over(&self) -> bool {
        self.tournament.is_none() && self.end.get().is_some_and(|&end| end <= Instant::now())
    }
}

pub(super) async fn run(args: Args) -> Result<(), Failure> {
    let mut tournament = None;
    let urls = args.url.iter().map(|page| match socket_url(page)? {
        (url, Link::Home) => Ok(url),
        (url, Link::Tournament(code)) => {
            tournament = Some(code.to_owned());
            Ok(url)
        }
        _ => Err("The --url must be the server's address, and not a room's link.".into()),
    });
    let load = Arc::new(Load {
        urls: urls.collect::<Result<_, Failure>>()?,
        tournament,
        size: args.size,
        access_code: args.access_code,
        move_every: Duration::from_secs(1) / args.tps,
        end: OnceLock::new(),
        tally: Mutex::default(),
    });
    let mut racers = connect(&load, args.racers).await?;

    let began = Instant::now();
    let end = *load.end.get_or_init(|| began + args.duration);
    let limit = end + load.move_every * LONGEST_SOLVE_MOVES + LONGEST_WAIT_FOR_RESULT;
    let template = if load.tournament.is_some() {
        "In the tournament: {msg}"
    } else {
        "Racing {wide_bar} {msg}"
    };
    let bar = progress(template, args.duration.as_secs());
    let mut tick = interval(PROGRESS_EVERY);
    let mut interrupt = std::pin::pin!(tokio::signal::ctrl_c());
    let interrupted = loop {
        tokio::select! {
            _ = tick.tick() => {
                bar.set_position(began.elapsed().as_secs());
                bar.set_message(load.tally.lock().progress());
                if Instant::now() > limit && load.tournament.is_none() {
                    break false;
                }
            }
            racer = racers.join_next() => match racer {
                Some(outcome) => outcome??,
                None => break false,
            },
            Ok(()) = &mut interrupt => break true,
        }
    };
    racers.shutdown().await;
    drop(bar);
    Ok(io::stdout().write_all(load.tally.lock().report(interrupted).as_bytes())?)
}

/// Each racer starts as soon as it is in, since a socket that is not read answers no ping.
async fn connect(load: &Arc<Load>, count: u64) -> Result<JoinSet<Result<(), Failure>>, Failure> {
    let bar = progress("Connecting {wide_bar} {pos}/{len}", count);
    let mut racers = JoinSet::new();
    let mut arrivals = stream::iter(0..count as usize)
        .map(|number| Racer::arrive(load.clone(), number))
        .buffer_unordered(CONNECTING_AT_ONCE);
    while let Some(arrival) = arrivals.next().await {
        let (racer, client) = arrival.map_err(|(url, error)| {
            format!(
                "Cannot race at {url} with {} of {count} racers in: {}",
                racers.len(),
                advise(&error)
            )
        })?;
        racers.spawn(racer.run(client));
        bar.inc(1);
    }
    Ok(racers)
}

fn advise(error: &tilerace_client::Error) -> String {
    let advice = match error {
        tilerace_client::Error::Refused(refusal) => match refusal.code {
            ErrorCode::SlowDown => " Raise the server's --guests-per-address-hour.",
            ErrorCode::Busy => " See the server's --sockets-per-address and --max-sockets.",
            _ => "",
        },
        _ => "",
    };
    format!("{}.{advice}", error.to_string().trim_end_matches('.'))
}

fn progress(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
