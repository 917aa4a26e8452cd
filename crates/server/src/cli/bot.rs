//! `tilerace bot`: connects, says what it is, and finds a race. `bots/play.rs` does the racing.

use std::io::{self, Write};

use tilerace_client::Client;
use tilerace_core::wire::{
    ClientMessage, Enter, ErrorCode, Hello, Join, Queue, ServerMessage, TournamentNews,
    TournamentPhase,
};
use tilerace_core::{Level, Name, Size, TournamentCode};

use super::Failure;
use crate::bots::{Bot, Style, Wire};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The server's address, to wait in its queue for other bots; a room's link, to sit there;
    /// or a tournament's, to enter it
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
    /// The code of a private server
    #[arg(long, env = "TILERACE_ACCESS_CODE", hide_env_values = true)]
    access_code: Option<String>,
}

pub(super) async fn run(args: Args) -> Result<(), Failure> {
    let mut bot = Bot::new(Style::Level(Level::new(args.level)?), None);
    let (url, link) = socket_url(&args.url)?;
    let unreachable = |error| format!("Cannot race at {url}: {error}.");
    let mut client = Client::connect(&url).await.map_err(unreachable)?;
    let mut hello = Hello::bot();
    hello.name = args.name.map(|name| name.to_string());
    hello.access_code = args.access_code;
    let own = client.hello(hello).await.map_err(unreachable)?.player;

    let mut wire = Outside { client, failure: None, has_entered: false, last_news: None };
    for race in 0..args.races.unwrap_or(u64::MAX) {
        match link {
            Link::Home => wire.send(ClientMessage::Queue(Queue::new(args.size))).await,
            Link::Room(room) => wire.send(ClientMessage::Join(Join::new(room))).await,
            Link::Tournament(code) if race == 0 => {
                wire.send(ClientMessage::Enter(Enter::new(code))).await
            }
            Link::Tournament(_) => {}
        }
        let Some(result) = bot.race(&mut wire, |_| None).await else {
            if let Some(news) = wire.last_news {
                return Ok(writeln!(io::stdout(), "{}", closing_words(&news))?);
            }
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

fn closing_words(news: &TournamentNews) -> String {
    match news.you.as_ref().and_then(|own| Some((own.place?, own.points))) {
        _ if news.phase == TournamentPhase::Cancelled => "The tournament was cancelled.".into(),
        Some((place, points)) => {
            format!("Tournament place {place} of {}, points {points}", news.entrants)
        }
        None => "The bot was removed from the tournament.".into(),
    }
}

/// What a page's address leads to, with its code.
#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    Home,
    Room(&'a str),
    Tournament(&'a str),
}

/// The socket's address for a page's.
pub(super) fn socket_url(page: &str) -> Result<(String, Link<'_>), Failure> {
    let split = |mark| {
        let (home, rest) = page.rsplit_once(mark)?;
        Some((home, rest.split(['/', '?', '#']).next()?))
    };
    // A server may be under a base path such as /t.
    let tournament = split("/t/").filter(|(_, code)| code.parse::<TournamentCode>().is_ok());
    let (home, link) = match (tournament, split("/r/")) {
        (Some((home, code)), _) => (home, Link::Tournament(code)),
        (None, Some((home, code))) => (home, Link::Room(code)),
        (None, None) => (page, Link::Home),
    };
    let (scheme, rest) = match home.split_once("://") {
        Some(("http" | "ws", rest)) => ("ws", rest),
        Some(("https" | "wss", rest)) => ("wss", rest),
        _ => return Err("The --url must be an address such as http://127.0.0.1:8080.".into()),
    };
    Ok((format!("{scheme}://{}/ws", rest.trim_end_matches('/').trim_end_matches("/ws")), link))
}

struct Outside {
    client: Client,
    failure: Option<Failure>,
    has_entered: bool,
    /// Set once the bot's tournament has no more races for it.
    last_news: Option<Box<TournamentNews>>,
}

impl Wire for Outside {
    async fn receive(&mut self) -> Option<ServerMessage> {
        self.failure = Some(match self.client.receive().await {
            // A move can cross the message that this bot sits a race out.
            Ok(ServerMessage::Error { refusal, .. }) if refusal.code != ErrorCode::NotRacing => {
                refusal.into()
            }
            Ok(ServerMessage::Tournament(news)) => {
                self.has_entered = true;
                let is_removed = news.you.as_ref().is_none_or(|own| own.place.is_none());
                self.last_news = Some(news).filter(|news| news.phase.has_ended() || is_removed);
                return self.last_news.is_none().then_some(ServerMessage::Unknown);
            }
            // A tournament closes its rooms, and calls its entrants to the next.
            Ok(ServerMessage::Dismissed { .. }) if self.has_entered => {
                return Some(ServerMessage::Unknown);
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
