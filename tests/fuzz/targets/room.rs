//! Any commands in any order, with a store that answers when it likes and a server that crashes.
#![no_main]

#[path = "../../lobby/simulation/record.rs"]
mod record;
#[path = "../../lobby/simulation/screen.rs"]
mod screen;

use arbitrary::Arbitrary;
use rand::SeedableRng;
use rand::rngs::StdRng;
use screen::Screen;
use tilerace_core::room::{Command, Event, HostCommand, Receipt, Room, Save, Timing};
use tilerace_core::wire::{MoveBatch, Reaction, Refusal, ServerMessage, SettingsPatch};
use tilerace_core::{Board, Kind, Millis, Move, Moves, Name, Player, PlayerId};

const PLAYERS: usize = 4;
/// The room's own durations, so that commands land on its deadlines and just before them.
const WAITS: [Millis; 12] =
    [1, 199, 200, 1000, 2000, 3000, 19_999, 20_000, 29_999, 30_000, 600_000, 3_600_000];
const TWO_DAYS: Millis = 48 * 3_600_000;

#[derive(Debug, Arbitrary)]
enum Act {
    Join,
    Ready(bool),
    EveryoneReady,
    /// Moves from the seat's count, or from a little before or after it.
    Play {
        offset: i8,
        steps: [u8; 3],
        round_trip_ms: u8,
    },
    Solve {
        claim: Option<u16>,
        round_trip_ms: u8,
    },
    AnyBatch {
        round: u8,
        seq: u64,
        step: u8,
        at: u64,
        round_trip_ms: u64,
    },
    Resign,
    Leave,
    Lost,
    Rename,
    React,
    Spectators(bool),
    Configure {
        field: u8,
        value: u8,
    },
    Start,
    Lock(bool),
    Remove(u8),
    ResetScore,
    EndRace(Option<u8>),
    HostOnly(bool),
    Wait(u8),
    StoreIsUp(bool),
    Commit {
        pair_limit_reached: bool,
    },
    Crash {
        outage: u8,
    },
}

struct Table {
    room: Room,
    now: Millis,
    players: Vec<Player>,
    screen: Screen,
    store_is_up: bool,
    queued: Option<Save>,
    durable: Option<String>,
}

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<(u8, Act)>)| {
    let mut table = Table::new(input.0);
    for (who, act) in input.1 {
        table.perform(usize::from(who) % (PLAYERS + 1), act);
    }
    table.room.set_spectators(table.now, 0);
    (0..=PLAYERS).for_each(|who| table.perform(who, Act::Lost));
    table.room.advance(table.now + TWO_DAYS);
    table.collect();
    assert!(table.room.is_closed() && table.room.deadline().is_none(), "{:?}", table.room);
    assert!(!table.screen.is_racing(), "a deal got no result");
});

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

impl Table {
    fn new(quick: bool) -> Self {
        let mut names = rng(1);
        let person =
            |_| Player::new(PlayerId::random(&mut names), Name::friendly(&mut names), Kind::Person);
        let players: Vec<_> = (0..PLAYERS).map(person).chain([Player::ghost()]).collect();
        let room = if quick {
            let pair = [players[0].clone(), players[1].clone()];
            Room::quick(0, "2x2".parse().unwrap(), pair, None, Timing::default(), rng(2))
        } else {
            let mut patch = SettingsPatch::default();
            (patch.size, patch.capacity) = (Some("2x2".into()), Some(3));
            Room::private(0, &patch, Timing::default(), rng(2)).unwrap()
        };
        Self::around(room, 0, players, None)
    }

    fn around(room: Room, now: Millis, players: Vec<Player>, durable: Option<String>) -> Self {
        let screen = Screen::default();
        let mut table =
            Self { room, now, players, screen, store_is_up: true, queued: None, durable };
        // Nobody is there to see a room's first events.
        table.collect();
        table.screen.see(&ServerMessage::Room(Box::new(table.room.view(None))));
        table
    }

    fn perform(&mut self, who: usize, act: Act) {
        let state = |room: &Room| (room.view(None), room.deadline(), room.is_asleep());
        let before = state(&self.room);
        if self.attempt(who, act).is_err() {
            assert_eq!((state(&self.room), self.room.next_event()), (before, None), "a refusal");
        }
        self.collect();
        let view = self.room.view(None);
        if !self.room.is_closed() {
            self.screen.assert_shows(&view);
        }
        assert!(self.room.deadline().is_none_or(|due| due > self.now), "a deadline has passed");
        assert!(view.seats.len() <= view.capacity);
        assert!(view.host.is_none_or(|host| view.seats.iter().any(|seat| seat.seat == host)));
        for player in &self.players {
            assert!(self.room.seated().filter(|seated| seated.id == player.id).count() <= 1);
        }
    }

    fn attempt(&mut self, who: usize, act: Act) -> Result<(), Refusal> {
        let (now, id, view) = (self.now, self.players[who].id, self.room.view(None));
        let own = view.seats.iter().find(|seat| seat.player.id == id);
        let (round, seq) = (view.round, own.map_or(0, |seat| seat.move_count as u64));
        let step = |number: u8| Move::ALL[usize::from(number) % 4];
        let command = match act {
            Act::Join => return self.room.join(now, self.players[who].clone()).map(drop),
            Act::React => return self.room.react(now, Some(id), Reaction::Gg),
            Act::Ready(ready) => Command::Ready { ready, round: None },
            Act::Play { offset, steps, round_trip_ms } => {
                let seq = seq.saturating_add_signed(i64::from(offset % 4));
                let moves = steps.into_iter().filter(|&n| n < 200).map(step).collect();
                let batch = MoveBatch { round, seq, moves, at: None };
                Command::Move { batch, round_trip_ms: round_trip_ms.into() }
            }
            Act::Solve { claim, round_trip_ms } => {
                let moves = own.and_then(|seat| seat.board.clone()).map(circle).unwrap_or_default();
                let at = claim.map(|at| vec![at.into(); moves.len()]);
                let batch = MoveBatch { round, seq, moves, at };
                Command::Move { batch, round_trip_ms: round_trip_ms.into() }
            }
            Act::AnyBatch { round, seq, step: number, at, round_trip_ms } => {
                let moves = Moves::from_iter([step(number)]);
                let batch = MoveBatch { round: round.into(), seq, moves, at: Some(vec![at]) };
                Command::Move { batch, round_trip_ms }
            }
            Act::Resign => Command::Resign { round: None },
            Act::Leave => Command::Leave,
            Act::Lost => Command::Lost,
            Act::Rename => {
                self.players[who].name = Name::friendly(&mut rng(now));
                Command::Update(self.players[who].clone())
            }
            Act::Configure { field, value } => {
                Command::Host(HostCommand::Configure(Box::new(patch(field, value))))
            }
            Act::Start => Command::Host(HostCommand::Start),
            Act::Lock(locked) => Command::Host(HostCommand::Lock(locked)),
            Act::Remove(other) => {
                let other = &self.players[usize::from(other) % self.players.len()];
                Command::Host(HostCommand::Remove(other.id))
            }
            Act::ResetScore => Command::Host(HostCommand::ResetScore),
            Act::EndRace(round) => {
                Command::Host(HostCommand::EndRace { round: round.map(u64::from) })
            }
            Act::HostOnly(on) => Command::Host(HostCommand::HostOnly(on)),
            other => {
                self.happen(other);
                return Ok(());
            }
        };
        self.room.handle(now, id, command)
    }

    /// What is no one player's doing, and cannot be refused.
    fn happen(&mut self, act: Act) {
        let wait = |number: u8| WAITS[usize::from(number) % WAITS.len()];
        match act {
            Act::EveryoneReady => (0..=PLAYERS).for_each(|who| self.perform(who, Act::Ready(true))),
            Act::Spectators(any) => self.room.set_spectators(self.now, any.into()),
            Act::Wait(number) => {
                self.now += wait(number);
                self.room.advance(self.now);
            }
            Act::StoreIsUp(up) => self.store_is_up = up,
            Act::Commit { pair_limit_reached } => self.commit(pair_limit_reached),
            Act::Crash { outage } => {
                let Some(state) = self.durable.take() else { return };
                let now = self.now + wait(outage);
                let room = Room::restore(now, &state, Timing::default(), rng(now)).unwrap();
                *self = Self::around(room, now, self.players.clone(), Some(state));
            }
            _ => unreachable!(),
        }
    }

    fn commit(&mut self, limit_reached: bool) {
        let Some(save) = self.queued.take() else { return };
        let pair_limit_reached = limit_reached && save.pair.is_some();
        let mut receipt = Receipt::new(save.ticket);
        receipt.pair_limit_reached = pair_limit_reached;
        self.room.saved(self.now, &receipt);
        self.durable = Some(save.state);
    }

    fn collect(&mut self) {
        while let Some(event) = self.room.next_event() {
            match event {
                Event::Announce(message) => self.screen.see(&message),
                Event::Moved(moved) => self.screen.see(&ServerMessage::Moved(moved)),
                Event::Changed(view) => self.screen.see(&ServerMessage::Room(view)),
                Event::Save(save) => {
                    save.race.iter().for_each(record::assert_sound);
                    self.queued = Some(*save);
                    if self.store_is_up {
                        self.commit(false);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Solves a 2x2 board, whose twelve arrangements lie on one circle. On others it only moves.
fn circle(mut board: Board) -> Moves {
    let turns = [Move::Up, Move::Left, Move::Down, Move::Right].into_iter().cycle();
    turns.take(20).filter(|&step| !board.is_solved() && board.play(step)).collect()
}

fn patch(field: u8, value: u8) -> SettingsPatch {
    let (mut patch, small) = (SettingsPatch::default(), u64::from(value % 6));
    match field % 8 {
        0 => patch.size = Some(format!("{}x2", value % 4)),
        1 => patch.board = Some(["1 2/0 3", "1 2 3/4 0 5", "1 2/3 0"][small as usize % 3].into()),
        2 => patch.capacity = Some(small),
        3 => patch.first_to = Some(small),
        4 => patch.inspection_ms = Some(small * 1000),
        5 => patch.finish_window_ms = Some(small * 1000),
        6 => patch.listed = Some(small > 2),
        _ => patch.shuffle = Some(format!("walk:{value}")),
    }
    patch
}
