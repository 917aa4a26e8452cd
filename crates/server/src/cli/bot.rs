//! `tilerace bot`: connects, says what it is, and finds a race. `bots/play.rs` does the racing.

use std::io::{self, Write};

use tilerace_client::Client;
use tilerace_core::wire::{ClientMessage, ErrorCode, Hello, Join, Queue, ServerMessage};
use tilerace_core::{Level, Name, Size};

use super::Failure;
use crate::bots::{Bot, Style, Wire};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The server's address, to wait in its queue for other bots; or a room's link, to sit there
    #[arg(long)]
    url: String,
    /// From 1, a beginner, to 5, a champion
    #[arg(long, default_value_t = 3)]
    level: u64,
    /// The queue to wait in
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// The name to race under
    #[arg(long)]
    name: Option<Name>,
    /// Stops after this many races
    #[arg(long)]
    races: Option<u64>,
}

pub(super) async fn run(args: Args) -> Result<(), Failure> {
    let mut bot = Bot::new(Style::Level(Level::new(args.level)?), None);
    let (url, room) = socket_url(&args.url)?;
    let unreachable = |error| format!("Cannot race at {url}: {error}.");
    let mut client = Client::connect(&url).await.map_err(unreachable)?;
    let mut hello = Hello::bot();
    hello.name = args.name.map(|name| name.to_string());
    let own = client.hello(hello).await.map_err(unreachable)?.player;

    let mut wire = Outside { client, failure: None };
    for _ in 0..args.races.unwrap_or(u64::MAX) {
        wire.send(match room {
            Some(room) => ClientMessage::Join(Join::new(room)),
            None => ClientMessage::Queue(Queue::new(args.size)),
        })
        .await;
        let Some(result) = bot.race(&mut wire, |_| None).await else {
            return Err(wire.failure.unwrap_or_else(|| "The bot was sent out of its room.".into()));
        };
        if let Some(standing) =
            result.standings.iter().find(|standing| standing.player.id == own.id)
        {
            let time = standing.time_ms.map_or("unsolved".into(), |ms| format!("{ms} ms"));
            writeln!(
                io::stdout(),
                "{} place {}, {time}, {} moves",
                result.race,
                standing.place,
                standing.move_count
            )?;
        }
    }
    wire.send(ClientMessage::Leave).await;
    Ok(())
}

/// The socket's address for a page's, and the room's code if that page is a room.
pub(super) fn socket_url(page: &str) -> Result<(String, Option<&str>), Failure> {
    let (home, room) = page
        .rsplit_once("/r/")
        .map_or((page, None), |(home, rest)| (home, rest.split(['/', '?']).next()));
    let (scheme, rest) = match home.split_once("://") {
        Some(("http" | "ws", rest)) => ("ws", rest),
        Some(("https" | "wss", rest)) => ("wss", rest),
        _ => return Err("The --url must be an address such as http://127.0.0.1:8080.".into()),
    };
    Ok((format!("{scheme}://{}/ws", rest.trim_end_matches('/').trim_end_matches("/ws")), room))
}

struct Outside {
    client: Client,
    failure: Option<Failure>,
}

impl Wire for Outside {
    async fn receive(&mut self) -> Option<ServerMessage> {
        self.failure = Some(match self.client.receive().await {
            // A move can cross the message that this bot sits a race out.
            Ok(ServerMessage::Error { refusal, .. }) if refusal.code != ErrorCode::NotRacing => {
                refusal.into()
            }
            Ok(message) => return Some(message),
            Err(error) => format!("The bot has stopped because {error}.").into(),
        });
        None
    }

    /// A connection that has broken shows at the next `receive`.
    async fn send(&mut self, message: ClientMessage) {
        let _ = self.client.send(&message).await;
    }
}
