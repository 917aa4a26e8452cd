//! A room with players around it and a clock to turn by hand.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};
use tilerace_core::room::{Command, Cue, Event, HostCommand, Invitee, Receipt, Room, Save, Timing};
use tilerace_core::wire::{
    ErrorCode, Finished, MoveBatch, Outcome, RoomView, SeatView, ServerMessage,
};
use tilerace_core::{Board, Kind, Level, Millis, Move, Moves, Name, Player, PlayerId};

pub(crate) const BOARD: &str = "1 2 3/0 5 6/4 7 8";
pub(crate) const SOLUTION: &str = "ULL";

pub(crate) fn player(number: usize) -> Player {
    let mut rng = StdRng::seed_from_u64(number as u64);
    Player::new(PlayerId::random(&mut rng), Name::friendly(&mut rng), Kind::Person)
}

/// Solves a 2x2 board, whose twelve arrangements lie on one circle.
pub(crate) fn circle(board: &Board) -> String {
    let mut board = board.clone();
    let turns = [Move::Up, Move::Left, Move::Down, Move::Right].into_iter().cycle();
    let played = turns.take(20).filter(|&step| !board.is_solved() && board.play(step));
    played.collect::<Moves>().to_letters()
}

pub(crate) struct Table {
    pub(crate) room: Room,
    pub(crate) now: Millis,
    pub(crate) go: Millis,
    /// Whether saves are answered at once, or never.
    pub(crate) store_is_up: bool,
    pub(crate) saves: Vec<Save>,
    events: Vec<Event>,
}

impl Table {
    pub(crate) fn around(room: Room, now: Millis, go: Millis) -> Self {
        let mut table = Self { room, now, go, store_is_up: true, saves: vec![], events: vec![] };
        table.collect();
        table
    }

    /// Takes the room's events, and plays the store's part.
    fn collect(&mut self) {
        while let Some(event) = self.room.next_event() {
            let Event::Save(save) = event else {
                self.events.push(event);
                continue;
            };
            if self.store_is_up {
                self.room.saved(self.now, &Receipt::new(save.ticket));
            }
            self.saves.push(*save);
        }
    }
    /// Players 0, 1 … seated in a private room, on [`BOARD`] unless the settings say otherwise.
    pub(crate) fn seated(players: usize, mut settings: Value) -> Self {
        let object = settings.as_object_mut().unwrap();
        object.entry("board").or_insert(json!(BOARD));
        object.entry("capacity").or_insert(json!(players));
        let patch = serde_json::from_value(settings).unwrap();
        let rng = StdRng::seed_from_u64(99);
        let mut room = Room::private(0, &patch, Timing::default(), rng).unwrap();
        for number in 0..players {
            assert_eq!(room.join(0, player(number)), Ok(number));
        }
        Self::around(room, 0, 0)
    }

    pub(crate) fn racing(players: usize, settings: Value) -> Self {
        let mut table = Self::seated(players, settings);
        table.start(players);
        table
    }

    /// A 2x2 quick match in its countdown.
    pub(crate) fn quick() -> Self {
        let (pair, rng) = ([player(0), player(1)], StdRng::seed_from_u64(99));
        let room = Room::quick(0, "2x2".parse().unwrap(), pair, None, Timing::default(), rng);
        Self::around(room, 0, 3000)
    }

    /// The same room on a server that starts this long after the last one died.
    pub(crate) fn restart(&self, outage_ms: Millis) -> Self {
        let (now, state) = (self.now + outage_ms, &self.saves.last().unwrap().state);
        let room = Room::restore(now, state, Timing::default(), StdRng::seed_from_u64(7)).unwrap();
        Self::around(room, now, self.go)
    }

    /// Nothing reaches the room for this long, and then it is told so.
    pub(crate) fn stall(&mut self, ms: Millis) {
        self.now += ms;
        self.stalled_since(self.now - ms);
    }

    pub(crate) fn stalled_since(&mut self, start: Millis) {
        self.room.stalled(start..self.now);
        self.collect();
    }

    pub(crate) fn start(&mut self, players: usize) {
        (0..players).for_each(|who| self.ready(who));
        self.wait(3000);
        self.go = self.now + self.view().settings.inspection_ms;
        self.events();
    }

    pub(crate) fn wait(&mut self, ms: Millis) {
        let until = self.now + ms;
        while self.now < until {
            self.now = self.room.deadline().map_or(until, |deadline| deadline.min(until));
            self.room.advance(self.now);
            self.collect();
        }
    }

    /// Turns the clock to a time since go.
    pub(crate) fn at(&mut self, since_go: Millis) -> &mut Self {
        self.wait(self.go + since_go - self.now);
        self
    }

    pub(crate) fn attempt(&mut self, who: usize, command: Command) -> Result<(), ErrorCode> {
        let outcome = self.room.handle(self.now, player(who).id, command);
        self.collect();
        outcome.map_err(|refusal| refusal.code)
    }

    pub(crate) fn send(&mut self, who: usize, command: Command) {
        self.attempt(who, command).unwrap();
    }

    pub(crate) fn join(&mut self, who: usize) -> Result<usize, ErrorCode> {
        let outcome = self.room.join(self.now, player(who));
        self.collect();
        outcome.map_err(|refusal| refusal.code)
    }

    pub(crate) fn cue(&mut self, cue: Cue, invitees: &[Invitee]) {
        self.room.follow_cue(self.now, cue, invitees);
        self.collect();
    }

    pub(crate) fn host(&mut self, who: usize, command: HostCommand) -> Result<(), ErrorCode> {
        self.attempt(who, Command::Host(command))
    }

    pub(crate) fn configure(&mut self, who: usize, patch: Value) -> Result<(), ErrorCode> {
        self.host(who, HostCommand::Configure(serde_json::from_value(patch).unwrap()))
    }

    /// Seats built-in bots, and readies them as they would themselves.
    pub(crate) fn add_bots(&mut self, count: usize) {
        for bot in Level::ALL[0].players().take(count) {
            self.room.join(self.now, bot.clone()).unwrap();
            self.room
                .handle(self.now, bot.id, Command::Ready { ready: true, round: None })
                .unwrap();
        }
        self.collect();
    }

    /// One field of every seat.
    pub(crate) fn each<T>(&self, field: impl Fn(&SeatView) -> T) -> Vec<T> {
        self.view().seats.iter().map(field).collect()
    }

    pub(crate) fn ready(&mut self, who: usize) {
        self.send(who, Command::Ready { ready: true, round: None });
    }

    pub(crate) fn resign(&mut self, who: usize) {
        self.send(who, Command::Resign { round: None });
    }

    pub(crate) fn batch(&self, seq: u64, moves: &str, at: Option<Vec<Millis>>) -> MoveBatch {
        MoveBatch { round: self.view().round, seq, moves: moves.parse().unwrap(), at }
    }

    pub(crate) fn play(&mut self, who: usize, seq: u64, moves: &str) -> Result<(), ErrorCode> {
        self.attempt(who, Command::Move { batch: self.batch(seq, moves, None), round_trip_ms: 0 })
    }

    /// Solves [`BOARD`] in one message, claiming one time for all its moves.
    pub(crate) fn solve(&mut self, who: usize, round_trip_ms: Millis, claim: Option<Millis>) {
        let batch = self.batch(0, SOLUTION, claim.map(|at| vec![at; 3]));
        self.send(who, Command::Move { batch, round_trip_ms });
    }

    pub(crate) fn view(&self) -> RoomView {
        self.room.view(None)
    }

    pub(crate) fn events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The last `room` sent since the last look.
    pub(crate) fn shown(&mut self) -> RoomView {
        let view = |event| if let Event::Changed(view) = event { Some(*view) } else { None };
        self.events().into_iter().rev().find_map(view).expect("a view was sent")
    }

    /// The seat, place and time of each solve announced since the last look.
    pub(crate) fn finishes(&mut self) -> Vec<(usize, usize, Millis)> {
        let finish = |event| match event {
            Event::Announce(ServerMessage::Finished(Finished { seat, place, time_ms, .. })) => {
                Some((seat, place, time_ms))
            }
            _ => None,
        };
        self.events().into_iter().filter_map(finish).collect()
    }

    /// The seat, place and outcome of each racer in this round's result, if it has one.
    pub(crate) fn standings(&self) -> Vec<(usize, usize, Outcome)> {
        let result = self.view().result.filter(|result| result.round == self.view().round);
        result.iter().flat_map(|r| &r.standings).map(|s| (s.seat, s.place, s.outcome)).collect()
    }
}
