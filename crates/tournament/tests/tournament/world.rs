//! A driver as the server has one, with model rooms and a model store.

use std::collections::{BTreeMap, HashMap};

use rand::SeedableRng;
use rand::rngs::StdRng;
pub(crate) use serde_json::{Value, json};
use tilerace_core::room::Cue;
use tilerace_core::wire::{Outcome, Refusal};
use tilerace_core::{Board, Kind, Millis, Name, Player, PlayerId, RaceId, RoomCode};
use tilerace_tournament::*;

pub(crate) const FIRST_DATE: Millis = 1_800_000_000_000;

pub(crate) struct World {
    pub(crate) tournament: Tournament,
    pub(crate) time: Time,
    pub(crate) rng: StdRng,
    pub(crate) owner: PlayerId,
    /// A test names a player by their index here. They are called P0, P1 and so on.
    pub(crate) players: Vec<PlayerId>,
    pub(crate) present: HashMap<PlayerId, Presence>,
    pub(crate) rooms: BTreeMap<RoomCode, Room>,
    /// Every race that has ended.
    pub(crate) races: HashMap<RaceId, Vec<(PlayerId, Finish)>>,
    pub(crate) rows: Rows,
    saved: Tournament,
}

pub(crate) struct Room {
    pub(crate) race: RaceId,
    pub(crate) board: Option<Board>,
    pub(crate) seated: Vec<PlayerId>,
    pub(crate) report: Report,
    pub(crate) stakes: u8,
    fewest: usize,
}

pub(crate) fn solved(time_ms: Millis) -> Finish {
    Finish { outcome: Outcome::Solved, time_ms: Some(time_ms), move_count: 40, progress: 1000 }
}

pub(crate) fn unsolved(progress: u16) -> Finish {
    let move_count = progress.into();
    Finish { outcome: Outcome::Timeout, time_ms: None, move_count, progress }
}

pub(crate) fn quit(outcome: Outcome) -> Finish {
    Finish { outcome, ..unsolved(900) }
}

/// A race that the player with the lowest index wins.
pub(crate) fn in_order(player: usize) -> Finish {
    solved(1000 + player as Millis)
}

pub(crate) fn settings(mut fields: Value) -> Result<Settings, Refusal> {
    fields.as_object_mut().unwrap().entry("name").or_insert(json!("Cup"));
    serde_json::from_value::<SettingsForm>(fields).unwrap().check(FIRST_DATE)
}

impl World {
    pub(crate) fn new(fields: Value, entrants: usize) -> Self {
        Self::seeded(1, fields, entrants)
    }

    pub(crate) fn seeded(seed: u64, fields: Value, entrants: usize) -> Self {
        let (mut rng, time) = (StdRng::seed_from_u64(seed), Time { now: 5, date: FIRST_DATE });
        let owner = PlayerId::random(&mut rng);
        let tournament = Tournament::new(time, owner, settings(fields).unwrap(), &mut rng);
        let rows =
            Rows { state: tournament.first_save().state, owner: Some(owner), ..Rows::default() };
        let (saved, (players, present, rooms, races)) = (tournament.clone(), Default::default());
        let mut world =
            Self { tournament, time, rng, owner, players, present, rooms, races, rows, saved };
        (0..entrants).for_each(|_| world.arrive().unwrap());
        world.turn(0);
        world
    }

    pub(crate) fn started(fields: Value, entrants: usize) -> Self {
        let mut world = Self::new(fields, entrants);
        world.start().unwrap();
        world
    }

    pub(crate) fn start(&mut self) -> Result<(), Refusal> {
        self.tournament.act(self.owner, Action::Start, || unreachable!())?;
        self.settle();
        Ok(())
    }

    /// A new player enters.
    pub(crate) fn arrive(&mut self) -> Result<(), Refusal> {
        self.arrive_as(&format!("P{}", self.players.len()), None, 1500)
    }

    pub(crate) fn arrive_as(
        &mut self,
        own: &str,
        asked: Option<&str>,
        rating: i64,
    ) -> Result<(), Refusal> {
        let player =
            Player::new(PlayerId::random(&mut self.rng), own.parse().unwrap(), Kind::Person);
        let (id, name) = (player.id, asked.map(|name| name.parse().unwrap()));
        self.tournament
            .enter(Applicant { player, name, rating }, || Name::friendly(&mut self.rng))?;
        self.players.push(id);
        self.present.insert(id, Presence::Free);
        Ok(())
    }

    pub(crate) fn enter_again(&mut self, player: usize) -> Result<(), Refusal> {
        let player = Player::new(self.players[player], "Again".parse().unwrap(), Kind::Person);
        self.present.insert(player.id, Presence::Free);
        self.tournament.enter(Applicant { player, name: None, rating: 0 }, || unreachable!())
    }

    pub(crate) fn set(&mut self, player: usize, presence: Presence) {
        self.present.insert(self.players[player], presence);
    }

    /// A `player` among the fields is an index.
    pub(crate) fn act(&mut self, mut fields: Value) -> Result<(), Refusal> {
        if let Some(index) = fields["player"].as_u64() {
            fields["player"] = json!(self.players[index as usize]);
        }
        let action = serde_json::from_value::<ActionForm>(fields).unwrap().check()?;
        self.tournament.act(self.owner, action, || Name::friendly(&mut self.rng))?;
        self.settle();
        Ok(())
    }

    /// Enough turns for whatever is due to be dealt.
    pub(crate) fn settle(&mut self) {
        (0..7).for_each(|_| self.turn(0));
    }

    pub(crate) fn wait(&mut self, ms: Millis) {
        self.turn(ms);
        self.settle();
    }

    pub(crate) fn turn(&mut self, ms: Millis) {
        let orders = self.tournament.rooms();
        let reports = orders.iter().map(|order| (order.room, self.carry_out(order))).collect();
        (self.time.now, self.time.date) = (self.time.now + ms, self.time.date + ms);
        self.tournament.observe(self.time, &self.present, false);
        self.tournament.advance(&reports, &mut self.rng);
        if let Some(save) = self.tournament.changes_since(&self.saved) {
            self.store(save);
        }
    }

    fn store(&mut self, save: Save) {
        self.saved = self.tournament.clone();
        self.rows.state = save.state;
        self.rows.referees.extend(save.referees);
        for EntrantRow { index, player, state, .. } in save.entrants {
            let rows = &mut self.rows.entrants;
            rows.resize(rows.len().max(index + 1), Default::default());
            rows[index] = (player, state);
        }
        for (number, state) in save.matches {
            self.rows.matches.retain(|(other, _)| *other != number);
            self.rows.matches.extend(state.map(|state| (number, state)));
        }
    }

    fn carry_out(&mut self, order: &RoomOrder) -> Report {
        if let Some(Opening { fixture, board, settings }) = order.opening.clone() {
            assert!(fixture.invitees.len() <= settings.capacity && settings.capacity <= 16);
            let is_stored = |(_, state): &(_, String)| state.contains(&order.room.to_string());
            assert!(
                self.rows.matches.iter().rev().any(is_stored),
                "a room opens before it is stored"
            );
            let (race, stakes, fewest) =
                (fixture.race, fixture.stakes, 2 - usize::from(fixture.of.heat));
            let (seated, report) = (vec![], Report::Waiting(vec![]));
            self.rooms.entry(order.room).or_insert(Room {
                race,
                board,
                seated,
                report,
                stakes,
                fewest,
            });
        }
        if order.cue == Cue::Close {
            self.rooms.remove(&order.room);
        }
        let Some(room) = self.rooms.get_mut(&order.room) else {
            let stored = order.race.and_then(|race| self.races.get(&race));
            return stored.cloned().map_or(Report::Gone, Report::Over);
        };
        if matches!(room.report, Report::Waiting(_) | Report::Countdown) {
            let welcome = order.invitees.iter().filter(|one| !one.is_barred).map(|one| &one.player);
            let is_there = |one: &&Player| {
                one.is_house() || self.present.get(&one.id) == Some(&Presence::Free)
            };
            room.seated = welcome.filter(is_there).map(|one| one.id).collect();
        }
        room.report = match (&room.report, order.cue) {
            (Report::Waiting(_), Cue::Start) => Report::Countdown,
            (Report::Waiting(_), _) => Report::Waiting(room.seated.clone()),
            (Report::Countdown, _) if room.seated.len() < room.fewest => Report::FellThrough,
            (Report::Countdown, _) => Report::Racing,
            (report, _) => report.clone(),
        };
        if (&room.report, order.cue) == (&Report::Racing, Cue::Stop) {
            self.end_race(order.room, |player| unsolved(500 - player as u16 % 500));
        }
        self.rooms[&order.room].report.clone()
    }

    pub(crate) fn index_of(&self, id: PlayerId) -> usize {
        self.players.iter().position(|&player| player == id).unwrap_or(usize::MAX / 2)
    }

    pub(crate) fn end_race(&mut self, room: RoomCode, mut finish: impl FnMut(usize) -> Finish) {
        let seated = self.rooms[&room].seated.iter();
        let runs: Vec<_> = seated.map(|&id| (id, finish(self.index_of(id)))).collect();
        let room = self.rooms.get_mut(&room).unwrap();
        assert_eq!(room.report, Report::Racing);
        assert!(self.races.insert(room.race, runs.clone()).is_none(), "a race is raced twice");
        room.report = Report::Over(runs);
    }

    pub(crate) fn racing_rooms(&self) -> Vec<RoomCode> {
        self.rooms
            .iter()
            .filter(|(_, room)| room.report == Report::Racing)
            .map(|(&code, _)| code)
            .collect()
    }

    /// The racers of each race that is under way, in order.
    pub(crate) fn racing(&self) -> Vec<Vec<usize>> {
        let racers = |code| {
            let mut racers: Vec<_> =
                self.rooms[&code].seated.iter().map(|&id| self.index_of(id)).collect();
            racers.sort();
            racers
        };
        let mut all: Vec<_> = self.racing_rooms().into_iter().map(racers).collect();
        all.sort();
        all
    }

    /// Ends every race that is under way.
    pub(crate) fn race(&mut self, mut finish: impl FnMut(usize) -> Finish) {
        assert_ne!(self.racing_rooms(), []);
        self.racing_rooms().into_iter().for_each(|room| self.end_race(room, &mut finish));
        self.settle();
    }

    /// Ends the one race that a player is in.
    pub(crate) fn race_of(&mut self, player: usize, finish: impl FnMut(usize) -> Finish) {
        let has_player = |code: &RoomCode| self.rooms[code].seated.contains(&self.players[player]);
        self.end_race(self.racing_rooms().into_iter().find(has_player).unwrap(), finish);
        self.settle();
    }

    /// What was not stored is lost, every socket closes, and no countdown survives.
    pub(crate) fn crash(&mut self, down_ms: Millis) {
        self.time = Time { now: 77, date: self.time.date + down_ms };
        self.tournament = Tournament::restore(self.time, &self.rows).unwrap();
        self.saved = self.tournament.clone();
        self.present.clear();
        for room in self.rooms.values_mut() {
            if matches!(room.report, Report::Countdown | Report::FellThrough) {
                room.report = Report::Waiting(vec![]);
            }
        }
    }

    pub(crate) fn everyone_returns(&mut self) {
        self.present = self.players.iter().map(|&id| (id, Presence::Free)).collect();
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.tournament.clone())
    }

    pub(crate) fn view(&self) -> Value {
        let paging = Paging { limit: Some(1000), ..Paging::default() };
        json!(self.snapshot().view(paging, Some(self.owner), self.time.date))
    }

    pub(crate) fn entry(&self, player: usize) -> Value {
        json!(self.snapshot().entry(self.players[player]))
    }

    /// Such as "1 P2 6, 2 P0 4": each place, name and points.
    pub(crate) fn table(&self) -> String {
        let view = self.view();
        let line = |row: &Value| {
            format!(
                "{} {} {}",
                row["place"],
                row["player"]["name"].as_str().unwrap(),
                row["points"]
            )
        };
        view["standings"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn key_of<T: std::fmt::Debug>(refused: Result<T, Refusal>) -> String {
    refused.unwrap_err().key.unwrap()
}
