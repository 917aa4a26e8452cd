//! One racer of a load. It queues or enters a tournament, solves at an even pace, and comes back if its socket closes.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tilerace_client::{Client, Error};
use tilerace_core::wire::{
    ClientMessage, Enter, ErrorCode, Hello, Join, MoveBatch, Phase, Queue, RaceResult, Refusal,
    RoomView, ServerMessage,
};
use tilerace_core::{Board, Millis, Moves, RoomCode};
use tilerace_solver::solve_like_a_person;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Load;
use super::tally::{Pace, RaceKey};
use crate::Failure;
use crate::bots::MAX_MOVES_AT_ONCE;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How often a server may say `busy` before a racer is first let in.
const BUSY_ARRIVALS: usize = 4;
const ASK_AGAIN: Duration = Duration::from_secs(1);
/// How long a racer goes on looking for a server: in a tournament, or in a race after the load's end.
const LONGEST_OUTAGE: Duration = Duration::from_secs(30);

pub(super) struct Racer {
    load: Arc<Load>,
    /// Picks the address, and rises with each try after the first.
    turn: usize,
    token: Option<String>,
    /// The room and the seat in it, from the countdown to the result.
    place: Option<(RoomCode, usize)>,
    /// The room whose seat it has to take again, on this socket.
    to_rejoin: Option<RoomCode>,
    race: Option<Race>,
    /// When to ask for a place, or in a queue to see whether the load is over.
    ask_at: Option<Instant>,
    /// In a tournament: whether this socket has entered.
    is_queued: bool,
    /// Whether its tournament has ended.
    is_done: bool,
}

struct Race {
    key: RaceKey,
    seat: usize,
    go: Instant,
    pace: Pace,
    solution: Moves,
    /// How many moves the server is believed to have.
    sent: usize,
    /// None once the seat has an outcome.
    send_at: Option<Instant>,
}

impl Racer {
    /// Connects for the first time. An error comes with the address that gave it.
    pub(super) async fn arrive(
        load: Arc<Load>,
        turn: usize,
    ) -> Result<(Self, Client), (String, Error)> {
        let (token, place, to_rejoin, race, ask_at) = Default::default();
        let mut racer = Self {
            load,
            turn,
            token,
            place,
            to_rejoin,
            race,
            ask_at,
            is_queued: false,
            is_done: false,
        };
        let mut tries = 0;
        loop {
            tries += 1;
            match racer.connect().await {
                Ok(client) => return Ok((racer, client)),
                Err(Error::Refused(Refusal { code: ErrorCode::Busy, .. }))
                    if tries < BUSY_ARRIVALS =>
                {
                    racer.wait_to_retry().await
                }
                Err(error) => return Err((racer.url().into(), error)),
            }
        }
    }

    fn url(&self) -> &str {
        &self.load.urls[self.turn % self.load.urls.len()]
    }

    /// The pause is random, so that a crowd does not come back all at once.
    async fn wait_to_retry(&mut self) {
        self.turn += 1;
        sleep(Duration::from_millis(rand::random_range(100..600))).await;
    }

    async fn connect(&mut self) -> Result<Client, Error> {
        let mut hello = Hello::bot().with_token(self.token.clone());
        hello.access_code = self.load.access_code.clone();
        let greeting = Box::pin(async {
            let mut client = Client::connect(self.url()).await?;
            client.hello(hello).await.map(|welcome| (client, welcome))
        });
        let timed_out = |_| Error::Connection(io::Error::from(io::ErrorKind::TimedOut).into());
        let (client, welcome) =
            timeout(CONNECT_TIMEOUT, greeting).await.map_err(timed_out)?.inspect_err(|error| {
                if let Error::Refused(refusal) = error {
                    self.load.tally.lock().refused(refusal.code);
                }
            })?;
        self.token = Some(welcome.token);
        // A tournament seats its entrants again by itself.
        let room = self.place.map(|(room, _)| room).or(welcome.room);
        self.to_rejoin = room.filter(|_| self.load.tournament.is_none());
        self.race.iter_mut().for_each(|race| race.send_at = None);
        (self.ask_at, self.is_queued) = (Some(Instant::now()), false);
        Ok(client)
    }

    pub(super) async fn run(mut self, mut client: Client) -> Result<(), Failure> {
        loop {
            match self.play(&mut client).await {
                Ok(()) => return Ok(()),
                Err(Error::Connection(_) | Error::Closed(_)) => drop(client),
                Err(error) => return Err(format!("The load has stopped because {error}").into()),
            }
            let closed = Instant::now();
            client = loop {
                self.wait_to_retry().await;
                let may_stop = self.load.is_over() || self.load.tournament.is_some();
                let is_spent = self.load.is_over() && self.race.is_none();
                if is_spent || may_stop && closed.elapsed() > LONGEST_OUTAGE {
                    self.end_race(None);
                    return Ok(());
                }
                if let Ok(client) = self.connect().await {
                    break client;
                }
            };
            self.load.tally.lock().reconnections += 1;
        }
    }

    /// Plays on one socket, until the load is over.
    async fn play(&mut self, client: &mut Client) -> Result<(), Error> {
        loop {
            let send_at = self.race.as_ref().filter(|_| self.to_rejoin.is_none());
            let send_at = send_at.and_then(|race| race.send_at);
            let wake_at = self.ask_at.or(send_at);
            tokio::select! {
                biased;
                message = client.receive() => self.hear(message?)?,
                () = sleep_until(wake_at.unwrap_or_else(Instant::now)), if wake_at.is_some() => {
                    match self.next_message() {
                        Some(ClientMessage::Leave) => return client.send(&ClientMessage::Leave).await,
                        Some(message) => client.send(&message).await?,
                        None => {}
                    }
                }
            }
        }
    }

    fn next_message(&mut self) -> Option<ClientMessage> {
        if self.ask_at.take().is_none() {
            let race = self.race.as_mut()?;
            let batch = race.due_moves();
            self.load.tally.lock().sent(race.key, race.seat, race.sent);
            return Some(ClientMessage::Move(batch));
        }
        if let Some(room) = self.to_rejoin {
            return Some(ClientMessage::Join(Join::new(room)));
        }
        if self.load.is_over() || self.is_done {
            return Some(ClientMessage::Leave);
        }
        if let Some(code) = &self.load.tournament {
            return (!self.is_queued).then(|| ClientMessage::Enter(Enter::new(code)));
        }
        if self.is_queued {
            self.ask_at = Some(Instant::now() + ASK_AGAIN);
            return None;
        }
        Some(ClientMessage::Queue(Queue::new(self.load.size)))
    }

    fn hear(&mut self, message: ServerMessage) -> Result<(), Error> {
        match message {
            ServerMessage::Queued { .. } => {
                self.place.take_if(|_| self.race.is_none());
                (self.is_queued, self.ask_at) = (true, Some(Instant::now() + ASK_AGAIN));
            }
            ServerMessage::Tournament(news) => {
                (self.is_queued, self.is_done) = (true, news.phase.has_ended());
                self.ask_at = self.is_done.then(Instant::now);
            }
            ServerMessage::Room(room) => self.see(&room),
            ServerMessage::Deal { round, board, go_in_ms, .. } => {
                self.begin_race(round, &board, Instant::now() + Duration::from_millis(go_in_ms));
            }
            ServerMessage::Moved(moved) => {
                self.note_delivered(moved.seat, moved.seq + moved.moves.len());
            }
            ServerMessage::Finished(finished) => {
                if let Some(race) = self.race.as_mut().filter(|race| race.seat == finished.seat) {
                    race.send_at = None;
                }
            }
            ServerMessage::Result(result) => self.end_race(Some(&result)),
            ServerMessage::Dismissed { .. } => self.end_race(None),
            ServerMessage::Error { refusal, .. } => return self.refused(refusal),
            _ => {}
        }
        Ok(())
    }

    fn refused(&mut self, refusal: Refusal) -> Result<(), Error> {
        self.load.tally.lock().refused(refusal.code);
        let is_entering = self.load.tournament.is_some() && !self.is_queued;
        match refusal.code {
            ErrorCode::Busy | ErrorCode::SlowDown if is_entering => {
                self.ask_at = Some(Instant::now() + ASK_AGAIN);
            }
            ErrorCode::NotFound | ErrorCode::NotNow | ErrorCode::RoomFull if is_entering => {
                return Err(Error::Refused(refusal));
            }
            ErrorCode::NoSuchRoom | ErrorCode::RoomFull => self.end_race(None),
            ErrorCode::Busy | ErrorCode::SlowDown | ErrorCode::InRace
                if self.race.is_none() || self.to_rejoin.is_some() =>
            {
                self.ask_at = Some(Instant::now() + ASK_AGAIN);
            }
            // The seat is not this socket's, as far as the server knows.
            ErrorCode::NotRacing if self.race.is_some() && self.to_rejoin.is_none() => {
                self.to_rejoin = self.place.map(|(room, _)| room);
                self.ask_at = Some(Instant::now() + ASK_AGAIN);
            }
            ErrorCode::BadMessage | ErrorCode::BadValue | ErrorCode::Banned => {
                return Err(Error::Refused(refusal));
            }
            _ => {}
        }
        Ok(())
    }

    /// Catches up with whatever happened while it was away.
    fn see(&mut self, room: &RoomView) {
        let Some(own) = room.seats.iter().find(|seat| Some(seat.seat) == room.you) else { return };
        if self.race.as_ref().is_some_and(|race| race.key.0 != room.code)
            && room.tournament.is_some()
        {
            self.end_race(None);
        }
        // In a tournament's room the countdown follows with no further view.
        let is_called = room.tournament.is_some() && room.round == 0;
        if matches!(room.phase, Phase::Waiting | Phase::Over) && !is_called {
            // With neither, this is a late message from a room that it has asked to leave.
            if self.place.is_some() || self.to_rejoin.is_some() {
                self.end_race(room.result.as_ref());
            }
            return;
        }
        self.place = Some((room.code, own.seat));
        (self.to_rejoin, self.ask_at) = (None, None);
        self.is_queued &= room.tournament.is_some();
        if let (None, Some(deal), Some(_)) = (&self.race, &room.deal, &own.board) {
            let elapsed = Duration::from_millis(room.elapsed_ms.unwrap_or(0));
            let go = Instant::now().checked_sub(elapsed).unwrap_or_else(Instant::now);
            self.begin_race(room.round, deal, go);
        }
        for rival in room.seats.iter().filter(|seat| seat.seat != own.seat) {
            self.note_delivered(rival.seat, rival.move_count);
        }
        if let Some(race) = &mut self.race {
            race.sent = own.move_count.min(race.solution.len());
            race.send_at = own.outcome.is_none().then(|| race.pace.due(race.sent));
        }
    }

    fn note_delivered(&self, seat: usize, count: usize) {
        if let Some(race) = self.race.as_ref().filter(|race| race.seat != seat) {
            self.load.tally.lock().delivered(race.key, seat, count);
        }
    }

    fn begin_race(&mut self, round: u64, deal: &Board, go: Instant) {
        let Some((room, seat)) = self.place else { return };
        if self.race.as_ref().is_some_and(|race| race.key == (room, round)) {
            return;
        }
        // Racers who are dealt together must not move in step.
        let every = self.load.move_every;
        let pace = Pace { first: Instant::now().max(go) + every.mul_f64(rand::random()), every };
        let (key, solution) = ((room, round), solve_like_a_person(deal));
        self.load.tally.lock().dealt(key, seat, pace);
        self.race =
            Some(Race { key, seat, go, pace, solution, sent: 0, send_at: Some(pace.first) });
    }

    fn end_race(&mut self, result: Option<&RaceResult>) {
        let round = self.race.as_ref().map(|race| race.key.1);
        let result = result.filter(|result| Some(result.round) == round);
        for standing in result.iter().flat_map(|result| &result.standings) {
            self.note_delivered(standing.seat, standing.move_count);
        }
        if let Some(race) = self.race.take() {
            self.load.tally.lock().left(race.key, result.is_some());
        }
        (self.place, self.to_rejoin, self.ask_at) = (None, None, Some(Instant::now()));
    }
}

impl Race {
    /// The moves that are due. After the last, that one again each second, as the protocol asks.
    fn due_moves(&mut self) -> MoveBatch {
        let (now, length) = (Instant::now(), self.solution.len());
        let seq = self.sent.min(length.saturating_sub(1));
        let due = (seq..length).take_while(|&seq| self.pace.due(seq) <= now);
        self.sent = seq + due.take(MAX_MOVES_AT_ONCE).count();
        self.send_at =
            Some(if self.sent < length { self.pace.due(self.sent) } else { now + ASK_AGAIN });
        let at = |seq| (self.pace.due(seq) - self.go).as_millis() as Millis;
        MoveBatch {
            round: self.key.1,
            seq: seq as u64,
            moves: self.solution[seq..self.sent].into(),
            at: Some((seq..self.sent).map(at).collect()),
        }
    }
}
