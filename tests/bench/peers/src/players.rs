//! Clients of Tilerace. They are guests of kind `person` who play whole races, one after another.
//!
//! A racer makes no move between races. So that the server still gets as many moves as its peers
//! do, there are more racers than lanes, and one who is dealt looks at the board until a lane is free.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;

use serde::Deserialize;
use tilerace_core::{Board, Move, Moves};
use tilerace_solver::solve_like_a_person;

use crate::Outcome;
use crate::generator::{Crowd, Tally};
use crate::net::{Micros, Net, Opening, Role, SECOND, TEXT};

pub(crate) const SOCKETS_PER_TEN_LANES: usize = 14;
pub(crate) const HELLO: &str = r#"{"type":"hello","protocol":1}"#;
const QUEUE: &str = r#"{"type":"queue","size":"4x4"}"#;
const READY: &str = r#"{"type":"ready"}"#;
const RETRY_AFTER: Micros = SECOND / 4;
/// When a sprinter solves. Any sooner would be held as too fast.
const SPRINT: Range<Micros> = 3 * SECOND..6 * SECOND;
/// The most that the pace bound lets through at once.
const LONGEST_HEAD_START: usize = 300;

/// What the sockets that are opened next will do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// Rated quick matches, with a new rival each time.
    Queue,
    /// The same, but each racer sends their whole solution in one message, some seconds after the deal.
    Sprint,
    /// Sockets 2n and 2n + 1 race on boards of this size in a private room.
    Room(&'static str),
    /// They watch the room of socket 0.
    Watch,
    /// Only what [`Players::ask`] tells them.
    Wait,
}

/// The fields that matter here, of any message.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Message<'a> {
    r#type: &'a str,
    code: &'a str,
    you: Option<usize>,
    round: u64,
    board: &'a str,
    seat: usize,
    seq: usize,
    moves: &'a str,
}

struct Race {
    /// For each seat.
    solutions: [Moves; 2],
    /// How many moves each seat sends at once on being dealt. They are not measured.
    head_start: usize,
    /// For each seat, when its moves after the head start were due.
    due: RefCell<[Vec<Micros>; 2]>,
}

struct Player {
    part: Part,
    /// What to send again if the server is busy.
    request: String,
    greeted: bool,
    dealt: bool,
    room: String,
    seat: Option<usize>,
    round: u64,
    race: Option<Rc<Race>>,
    go: Micros,
    sent: usize,
    received: [usize; 2],
}

pub(crate) struct Players {
    pub(crate) part: Part,
    /// New races begin part of the way through, so that they end at their steady rate from the start.
    pub(crate) staggered: bool,
    pub(crate) countdowns: usize,
    pub(crate) departures: usize,
    pub(crate) watching: usize,
    port: u16,
    players: Vec<Player>,
    greeted: usize,
    undealt: usize,
    head_starts_owed: usize,
    races: HashMap<(String, u64), Rc<Race>>,
    lanes: Vec<Option<usize>>,
    /// Racers who have a board and no lane.
    looking: VecDeque<usize>,
    /// When each of these sockets is to send its `request`.
    later: BTreeSet<(Micros, usize)>,
    text: Vec<u8>,
}

impl Players {
    pub(crate) fn new(part: Part, port: u16) -> Self {
        Self {
            part,
            staggered: true,
            countdowns: 0,
            departures: 0,
            watching: 0,
            port,
            players: vec![],
            greeted: 0,
            undealt: 0,
            head_starts_owed: 0,
            races: HashMap::new(),
            lanes: vec![],
            looking: VecDeque::new(),
            later: BTreeSet::new(),
            text: vec![],
        }
    }

    pub(crate) fn ask(&mut self, net: &mut Net, socket: usize, request: &str) -> Outcome {
        request.clone_into(&mut self.players[socket].request);
        net.send(socket, TEXT, request.as_bytes())
    }

    fn welcomed(&mut self, net: &mut Net, socket: usize) -> Outcome {
        self.players[socket].greeted = true;
        self.greeted += 1;
        match self.players[socket].part {
            Part::Queue | Part::Sprint => self.ask(net, socket, QUEUE),
            Part::Room(size) if socket.is_multiple_of(2) => {
                self.ask(net, socket, &format!(r#"{{"type":"create","size":"{size}"}}"#))
            }
            Part::Room(_) => self.join_host(net, socket),
            Part::Watch => {
                let room = &self.players[0].room;
                self.ask(net, socket, &format!(r#"{{"type":"watch","room":"{room}"}}"#))
            }
            Part::Wait => Ok(()),
        }
    }

    /// Joins once both the guest's welcome and the host's room have come.
    fn join_host(&mut self, net: &mut Net, guest: usize) -> Outcome {
        let room = &self.players[guest - 1].room;
        if room.is_empty() || !self.players.get(guest).is_some_and(|guest| guest.greeted) {
            return Ok(());
        }
        self.ask(net, guest, &format!(r#"{{"type":"join","room":"{room}"}}"#))
    }

    fn entered(&mut self, net: &mut Net, socket: usize, room: &Message) -> Outcome {
        let player = &mut self.players[socket];
        let is_first = player.room.is_empty();
        room.code.clone_into(&mut player.room);
        (player.seat, player.round) = (room.you, room.round);
        match player.part {
            Part::Room(_) if is_first && socket.is_multiple_of(2) => {
                self.join_host(net, socket + 1)?
            }
            Part::Room(_) if is_first => {
                self.ask(net, socket - 1, READY)?;
                self.ask(net, socket, READY)?;
            }
            Part::Watch if is_first => {
                // The lanes stand still while spectators come, so no move is on its way.
                self.players[socket].race = self.players[0].race.clone();
                self.watching += 1;
            }
            _ => {}
        }
        Ok(())
    }

    fn dealt(&mut self, net: &mut Net, socket: usize, deal: &Message) -> Outcome {
        let player = &mut self.players[socket];
        let key = (player.room.clone(), deal.round);
        let race = match self.races.remove(&key) {
            Some(race) => race,
            None => {
                let head_start = self.staggered && !player.dealt && self.head_starts_owed > 0;
                self.head_starts_owed =
                    self.head_starts_owed.saturating_sub(2 * head_start as usize);
                let race = Rc::new(Race::new(&deal.board.parse()?, head_start));
                self.races.entry(key).or_insert(race).clone()
            }
        };
        let seat = player.seat.ok_or("the watched race ended too soon")?;
        self.undealt -= usize::from(!player.dealt);
        (player.dealt, player.round, player.go) = (true, deal.round, net.now());
        (player.sent, player.received) = (race.head_start, [0; 2]);
        let first_moves = |moves: &[Move]| {
            let moves = Moves::from(moves).to_letters();
            format!(r#"{{"type":"move","round":{},"seq":0,"moves":"{moves}"}}"#, deal.round)
        };
        if player.part == Part::Sprint {
            player.request = first_moves(&race.solutions[seat]);
            self.later.insert((net.now() + rand::random_range(SPRINT), socket));
            return Ok(());
        }
        if race.head_start > 0 {
            net.send(
                socket,
                TEXT,
                first_moves(&race.solutions[seat][..race.head_start]).as_bytes(),
            )?;
        }
        player.race = Some(race);
        self.looking.push_back(socket);
        Ok(())
    }

    fn moved(&mut self, now: Micros, tally: &mut Tally, socket: usize, moved: &Message) -> Outcome {
        let player = &mut self.players[socket];
        let race = player.race.as_ref().ok_or("moves came with no deal")?;
        let (seat, seqs) = (moved.seat, moved.seq..moved.seq + moved.moves.len());
        let sent = race.solutions[seat].get(seqs.clone()).unwrap_or_default();
        if seqs.start != player.received[seat]
            || !sent.iter().map(|step| step.letter()).eq(moved.moves.chars())
        {
            return Err("the moves that came are not those that were sent".into());
        }
        player.received[seat] = seqs.end;
        for index in seqs.filter_map(|seq| seq.checked_sub(race.head_start)) {
            let due = race.due.borrow()[seat][index];
            match player.part {
                Part::Watch => tally.reached_spectator(due, now),
                _ => tally.reached_rival(due, now),
            }
        }
        Ok(())
    }

    fn has_moves(&self, socket: usize) -> bool {
        let Player { race: Some(race), seat: Some(seat), sent, .. } = &self.players[socket] else {
            return false;
        };
        *sent < race.solutions[*seat].len()
    }
}

impl Race {
    fn new(deal: &Board, head_start: bool) -> Self {
        let solution = solve_like_a_person(deal);
        // The rival hesitates, since the same solution twice would be held and so not rated.
        let hesitation = solution.iter().take(1).flat_map(|&step| [step, step.opposite()]);
        let longer = hesitation.chain(solution.iter().copied()).collect();
        let longest = if head_start { solution.len().min(LONGEST_HEAD_START) } else { 1 };
        let head_start = rand::random_range(0..longest);
        Self { solutions: [solution, longer], head_start, due: RefCell::default() }
    }
}

impl Crowd for Players {
    fn sockets_for(&self, lanes: usize) -> usize {
        (lanes * SOCKETS_PER_TEN_LANES / 10).next_multiple_of(2)
    }

    fn open(&mut self, net: &mut Net, _socket: usize) -> Outcome {
        let is_racer = matches!(self.part, Part::Queue | Part::Sprint | Part::Room(_));
        self.undealt += usize::from(is_racer);
        self.players.push(Player {
            part: self.part,
            request: String::new(),
            greeted: false,
            dealt: false,
            room: String::new(),
            seat: None,
            round: 0,
            race: None,
            go: 0,
            sent: 0,
            received: [0; 2],
        });
        let role = if self.part == Part::Watch { Role::Spectator } else { Role::Racer };
        net.open(self.port, role, Opening::Upgrade("/ws"))
    }

    fn greeted(&self) -> usize {
        self.greeted
    }

    fn set_lanes(&mut self, lanes: usize) {
        self.head_starts_owed = lanes.saturating_sub(self.lanes.len());
        for socket in self.lanes.drain(lanes.min(self.lanes.len())..).flatten() {
            self.looking.push_front(socket);
        }
        self.lanes.resize(lanes, None);
    }

    fn is_dealt(&self) -> bool {
        self.undealt == 0
    }

    fn play(&mut self, net: &mut Net, lane: usize, due: Micros) -> Outcome<bool> {
        let socket = loop {
            let Some(socket) = self.lanes[lane].take().or_else(|| self.looking.pop_front()) else {
                return Ok(false);
            };
            if self.has_moves(socket) {
                break socket;
            }
        };
        let Player { race: Some(race), seat: Some(seat), round, sent, go, .. } =
            &mut self.players[socket]
        else {
            return Ok(false);
        };
        let (letter, at) = (race.solutions[*seat][*sent].letter(), due.saturating_sub(*go) / 1000);
        self.text.clear();
        write!(
            self.text,
            r#"{{"type":"move","round":{round},"seq":{sent},"moves":"{letter}","at":[{at}]}}"#
        )?;
        race.due.borrow_mut()[*seat].push(due);
        *sent += 1;
        self.lanes[lane] = self.has_moves(socket).then_some(socket);
        net.send(socket, TEXT, &self.text).map(|()| true)
    }

    fn receive(&mut self, net: &mut Net, tally: &mut Tally, socket: usize, text: &[u8]) -> Outcome {
        if text.is_empty() {
            return self.ask(net, socket, HELLO);
        }
        let message: Message = serde_json::from_slice(text)?;
        match (message.r#type, self.players[socket].part) {
            ("moved", Part::Sprint) => {}
            ("moved", _) => self.moved(net.now(), tally, socket, &message)?,
            ("welcome", _) => self.welcomed(net, socket)?,
            ("room", _) => self.entered(net, socket, &message)?,
            ("countdown", Part::Wait) => self.countdowns += 1,
            ("left", _) => self.departures += 1,
            ("deal", _) => self.dealt(net, socket, &message)?,
            ("result", part) => {
                tally.results += usize::from(self.players[socket].seat == Some(0));
                self.players[socket].race = None;
                self.ask(net, socket, if matches!(part, Part::Room(_)) { READY } else { QUEUE })?;
            }
            ("error", _) if message.code == "busy" => {
                tally.refusals += 1;
                self.later.insert((net.now() + RETRY_AFTER, socket));
            }
            ("error", _) => return Err(String::from_utf8_lossy(text).into()),
            _ => {}
        }
        Ok(())
    }

    fn tend(&mut self, net: &mut Net) -> Outcome {
        while let Some(&(_, socket)) = self.later.first().filter(|(due, _)| *due <= net.now()) {
            self.later.pop_first();
            net.send(socket, TEXT, self.players[socket].request.as_bytes())?;
        }
        Ok(())
    }
}
