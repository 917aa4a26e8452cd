//! Follows every race and every seat from outside the server, and so across its crashes.

use std::collections::{BTreeMap, HashMap};

use tilerace_core::room::EndedRace;
use tilerace_core::wire::{Finished, Outcome, RaceResult, RoomView, Standing};
use tilerace_core::{Board, Millis, PlayerId, RaceId, RoomCode};

use super::record;

/// How often each notable thing happened.
pub(crate) type Tally = BTreeMap<String, u64>;

/// A room and a round.
type RaceKey = (RoomCode, u64);

#[derive(Default)]
pub(crate) struct Audit {
    races: BTreeMap<RaceKey, Race>,
    /// The race that each id was saved for.
    ids: HashMap<RaceId, RaceKey>,
    rooms: HashMap<RoomCode, Room>,
    /// None while a server is starting, when a player may have two.
    seats: Option<HashMap<PlayerId, RoomCode>>,
    tally: Tally,
}

#[derive(Default)]
struct Room {
    /// The last one that was dealt.
    round: u64,
    seated: Vec<PlayerId>,
    last_event: Millis,
}

struct Race {
    deal: Board,
    /// Those who were connected at the deal, or will get it when they come back from a crash.
    dealt_to: Vec<PlayerId>,
    /// Dealt while the store was away, so that a crash may lose it.
    unsaved: bool,
    /// The solves that were told as saved.
    finishes: Vec<Finished>,
    /// The result told since the last crash, or an earlier one that was told as saved.
    result: Option<RaceResult>,
    ended_since_crash: bool,
    stored: Option<EndedRace>,
}

impl Race {
    fn new(deal: &Board) -> Self {
        Self {
            deal: deal.clone(),
            dealt_to: Vec::new(),
            unsaved: false,
            finishes: Vec::new(),
            result: None,
            ended_since_crash: false,
            stored: None,
        }
    }
}

/// A standing less the name, which may change.
type Place = (PlayerId, usize, usize, Outcome, Option<Millis>, usize);

fn places<'a>(standings: impl Iterator<Item = &'a Standing>) -> Vec<Place> {
    standings.map(|s| (s.player.id, s.seat, s.place, s.outcome, s.time_ms, s.move_count)).collect()
}

fn standings(race: &EndedRace) -> impl Iterator<Item = &Standing> {
    race.runs.iter().map(|run| &run.standing)
}

impl Audit {
    pub(crate) fn count(&mut self, what: &str) {
        match self.tally.get_mut(what) {
            Some(count) => *count += 1,
            None => _ = self.tally.insert(what.into(), 1),
        }
    }

    /// Takes who sits where when a server has started.
    pub(crate) fn follow_seats(&mut self, rooms: Vec<(RoomCode, Vec<PlayerId>)>) {
        self.seats = Some(HashMap::new());
        rooms.into_iter().for_each(|(code, seated)| self.reseat(code, seated));
    }

    pub(crate) fn saw_event(&mut self, now: Millis, code: RoomCode, seated: Vec<PlayerId>) {
        self.rooms.entry(code).or_default().last_event = now;
        self.reseat(code, seated);
    }

    fn reseat(&mut self, code: RoomCode, seated: Vec<PlayerId>) {
        let (Some(seats), room) = (&mut self.seats, self.rooms.entry(code).or_default()) else {
            return;
        };
        room.seated.iter().for_each(|player| _ = seats.remove(player));
        for &player in &seated {
            assert_eq!(seats.insert(player, code), None, "{player} holds two seats");
        }
        room.seated = seated;
    }

    pub(crate) fn is_seated(&self, player: PlayerId) -> bool {
        self.seats.as_ref().is_some_and(|seats| seats.contains_key(&player))
    }

    pub(crate) fn last_event(&self, code: RoomCode) -> Millis {
        self.rooms[&code].last_event
    }

    pub(crate) fn dealt(&mut self, key: RaceKey, deal: &Board, to: Vec<PlayerId>, unsaved: bool) {
        self.rooms.entry(key.0).or_default().round = key.1;
        let race = Race { dealt_to: to, unsaved, ..Race::new(deal) };
        assert!(self.races.insert(key, race).is_none(), "{key:?} was dealt twice");
    }

    pub(crate) fn finished(&mut self, code: RoomCode, finish: &Finished) {
        let race = self.race((code, finish.round));
        race.finishes.extend(finish.saved.then(|| finish.clone()));
    }

    pub(crate) fn ended(&mut self, code: RoomCode, result: &RaceResult) {
        if !result.saved {
            self.count("told before it was saved");
        }
        let race = self.race((code, result.round));
        assert!(!race.ended_since_crash, "a second result: {result:?}");
        assert!(!result.saved || race.stored.is_some(), "told as saved, but is not: {result:?}");
        if let Some(earlier) = race.result.replace(result.clone()) {
            let [earlier, later] = [&earlier, result].map(|told| places(told.standings.iter()));
            assert_eq!(earlier, later, "a crash changed a saved result");
        }
        race.ended_since_crash = true;
    }

    pub(crate) fn saving(&mut self, code: RoomCode, id: RaceId) {
        self.ids.insert(id, (code, self.rooms[&code].round));
    }

    /// Gives the race as it was first stored, which a repeated write does not change.
    pub(crate) fn stored(&mut self, record: EndedRace) -> &EndedRace {
        record::assert_sound(&record);
        let race = self.race(self.ids[&record.id]);
        assert_eq!(record.deal, race.deal, "another board is stored than was dealt");
        if let Some(first) = &race.stored {
            assert_eq!(first.id, record.id, "one race is stored as two");
            assert_eq!(places(standings(first)), places(standings(&record)));
        }
        race.stored.get_or_insert(record)
    }

    /// Takes each room as it comes back from a crash.
    pub(crate) fn restored(&mut self, views: Vec<RoomView>) {
        let views: HashMap<RoomCode, RoomView> =
            views.into_iter().map(|view| (view.code, view)).collect();
        self.seats = None;
        self.rooms.clear();
        self.races.retain(|&(code, round), race| {
            race.ended_since_crash = false;
            race.result.take_if(|result| !result.saved && race.stored.is_none());
            let goes_on = views.get(&code).is_some_and(|v| v.round == round && v.deal.is_some());
            let survives = goes_on || race.stored.is_some();
            assert!(survives || race.unsaved, "a crash lost round {round} of {code}");
            survives
        });
        views.values().for_each(|view| self.resumed(view));
    }

    /// Takes a race that goes on after a crash. Its countdown may have ended during the outage.
    fn resumed(&mut self, view: &RoomView) {
        self.rooms.entry(view.code).or_default().round = view.round;
        let Some(deal) = &view.deal else { return };
        let race = self.races.entry((view.code, view.round)).or_insert_with(|| Race::new(deal));
        assert_eq!(&race.deal, deal, "a crash changed the deal");
        let dealt = view.seats.iter().filter(|seat| seat.board.is_some());
        race.dealt_to.extend(dealt.map(|seat| seat.player.id));
    }

    fn race(&mut self, key: RaceKey) -> &mut Race {
        self.races.get_mut(&key).unwrap_or_else(|| panic!("news of {key:?}, which was not dealt"))
    }

    /// Checks that each race came to one result, the same in the store as on the screens.
    pub(crate) fn conclude(mut self) -> Tally {
        assert_eq!(self.seats, Some(HashMap::new()), "seats are still held");
        for (key, race) in std::mem::take(&mut self.races) {
            let stored = race.stored.unwrap_or_else(|| panic!("{key:?} was never stored"));
            let told = race.result.unwrap_or_else(|| panic!("{key:?} got no result"));
            assert_eq!(told.race, stored.id);
            assert_eq!(places(told.standings.iter()), places(standings(&stored)));
            for finish in race.finishes {
                let told = (finish.seat, finish.place, Some(finish.time_ms));
                let kept = standings(&stored).any(|s| (s.seat, s.place, s.time_ms) == told);
                assert!(kept, "a saved solve did not stand: {finish:?} in {stored:?}");
            }
            for standing in &told.standings {
                assert!(race.dealt_to.contains(&standing.player.id), "a racer got no deal");
                self.count(&format!("{:?}", standing.outcome));
            }
            self.count("races");
            match stored.unrated {
                _ if stored.interrupted => self.count("interrupted"),
                None => self.count("rated"),
                Some(_) => {}
            }
        }
        self.tally
    }
}
