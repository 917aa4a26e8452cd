//! One round of heats, from its start to its standings. Every entrant moves ten times a second.
//! Twice as many follow the tournament, and half of those also watch its featured heat.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use serde::Deserialize;
use serde_json::json;
use tilerace_core::{Board, Moves};
use tilerace_solver::solve_like_a_person;

use crate::Outcome;
use crate::generator::{micros, percentile_ms};
use crate::net::{Micros, Net, Opening, Role, SECOND, TEXT, post};
use crate::players::HELLO;
use crate::servers::{Server, authorization};

const SLOT: Micros = SECOND / 10;
const OPENED_AT_ONCE: usize = 64;
const MOVES_BETWEEN_READS: usize = 16;
const PATIENCE: Micros = 90 * SECOND;

/// What the round showed.
pub(crate) struct Round {
    /// Moves that did not reach a rival, refusals, and races that were interrupted or not saved.
    pub(crate) faults: usize,
    pub(crate) rival_p99_ms: f64,
    /// From the first entrant's `deal` to the last one's.
    pub(crate) deal_spread_ms: f64,
    /// The most by which an entrant's time exceeds the time from their `deal` to their last move.
    pub(crate) worst_excess_ms: f64,
    /// From the last entrant's last move until every entrant has been told their place.
    pub(crate) standings_ms: f64,
    pub(crate) cpu_us_per_move: f64,
}

/// The fields that matter here, of any message.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Message<'a> {
    r#type: &'a str,
    code: &'a str,
    phase: &'a str,
    featured: Option<&'a str>,
    board: &'a str,
    seat: usize,
    seq: usize,
    moves: &'a str,
    time_ms: u64,
    saved: bool,
    unrated: Option<&'a str>,
}

#[derive(Deserialize)]
struct OwnSeat {
    you: Option<usize>,
    capacity: usize,
}

#[derive(Default)]
struct Entrant {
    /// An index into [`Heats::rooms`].
    room: usize,
    seat: usize,
    dealt_at: Micros,
    solution: Moves,
    /// When each move so far was due.
    due: Vec<Micros>,
    last_sent_at: Micros,
    /// How many moves have come from each seat.
    received: [usize; 16],
    time_ms: Option<u64>,
}

struct Heats {
    code: String,
    /// Their sockets come first, and then the audience's.
    entrants: Vec<Entrant>,
    /// By socket: whether an entrant has heard of the end, or a follower has begun to watch.
    has_acted: Vec<bool>,
    room_indexes: HashMap<String, usize>,
    /// The socket in each seat of each room.
    rooms: Vec<Vec<usize>>,
    solution: Option<Moves>,
    moves_due: BinaryHeap<Reverse<(Micros, usize)>>,
    to_rival: Vec<u32>,
    has_news: Vec<bool>,
    told_of_end: Vec<Micros>,
    faults: usize,
}

pub(crate) fn run(server: &Server, entrants: usize) -> Outcome<Round> {
    let (owner, sockets) = (authorization(server.port)?, 3 * entrants);
    let settings = json!({"name": "Open", "format": "heats", "rounds": 1, "listed": true});
    let made = post(server.port, "/api/tournaments", &owner, &settings)?;
    let mut heats = Heats {
        code: made["code"].as_str().ok_or_else(|| made.to_string())?.into(),
        entrants: (0..entrants).map(|_| Entrant::default()).collect(),
        has_acted: vec![false; sockets],
        room_indexes: HashMap::new(),
        rooms: vec![],
        solution: None,
        moves_due: BinaryHeap::new(),
        to_rival: Vec::with_capacity(entrants * 15 * 200),
        has_news: vec![false; sockets],
        told_of_end: vec![],
        faults: 0,
    };
    let mut net = Net::new()?;
    for first in (0..sockets).step_by(OPENED_AT_ONCE) {
        let opened: Range<usize> = first..sockets.min(first + OPENED_AT_ONCE);
        for socket in opened.clone() {
            let role = if socket < entrants { Role::Racer } else { Role::Spectator };
            net.open(server.port, role, Opening::Upgrade("/ws"))?;
        }
        heats.play_until(&mut net, |heats| !heats.has_news[opened.clone()].contains(&false))?;
    }
    let cpu_before = server.cpu()?;
    post(server.port, &format!("/api/tournaments/{}/start", heats.code), &owner, &json!({}))?;
    heats.play_until(&mut net, |heats| heats.told_of_end.len() == entrants)?;
    Ok(heats.figures(micros(server.cpu()? - cpu_before)))
}

impl Heats {
    fn play_until(&mut self, net: &mut Net, done: impl Fn(&Self) -> bool) -> Outcome {
        let end = net.now() + PATIENCE;
        while !done(self) {
            if net.now() > end {
                return Err("gave up waiting for the heats".into());
            }
            for _ in 0..MOVES_BETWEEN_READS {
                let Some(&Reverse((due, socket))) = self.moves_due.peek() else { break };
                if due <= net.now() {
                    self.moves_due.pop();
                    self.play(net, socket, due)?;
                }
            }
            net.poll(|net, socket, text| self.receive(net, socket, text))?;
        }
        Ok(())
    }

    fn play(&mut self, net: &mut Net, socket: usize, due: Micros) -> Outcome {
        let own = &mut self.entrants[socket];
        let (seq, now) = (own.due.len(), net.now());
        let (letter, at) = (own.solution[seq].letter(), (now - own.dealt_at) / 1000);
        let text =
            format!(r#"{{"type":"move","round":1,"seq":{seq},"moves":"{letter}","at":[{at}]}}"#);
        own.due.push(due);
        own.last_sent_at = now;
        self.plan_move(socket);
        net.send(socket, TEXT, text.as_bytes())
    }

    fn plan_move(&mut self, socket: usize) {
        let own = &self.entrants[socket];
        if own.due.len() < own.solution.len() {
            let slot = own.dealt_at + own.due.len() as Micros * SLOT;
            self.moves_due.push(Reverse((slot + rand::random_range(0..SLOT), socket)));
        }
    }

    fn receive(&mut self, net: &mut Net, socket: usize, text: &[u8]) -> Outcome {
        let is_entrant = socket < self.entrants.len();
        if text.is_empty() {
            return net.send(socket, TEXT, HELLO.as_bytes());
        }
        // Reading all that the audience gets would fill the generator's core.
        let is_for_the_eye =
            [&br#"{"type":"moved""#[..], br#"{"type":"field""#, br#"{"type":"room""#];
        if !is_entrant && is_for_the_eye.iter().any(|start| text.starts_with(start)) {
            return Ok(());
        }
        let message: Message = serde_json::from_slice(text)?;
        match message.r#type {
            "welcome" => {
                let kind = if is_entrant { "enter" } else { "follow" };
                let request = json!({"type": kind, "tournament": self.code});
                net.send(socket, TEXT, request.to_string().as_bytes())?;
            }
            "tournament" => self.hear_news(net, socket, &message)?,
            "error" => self.faults += 1,
            _ if !is_entrant => {}
            "room" if self.entrants[socket].dealt_at == 0 => {
                self.sit(socket, message.code, text)?
            }
            "deal" => self.dealt(socket, net.now(), &message.board.parse()?),
            "moved" => self.moved(socket, net.now(), &message)?,
            "finished" if message.seat == self.entrants[socket].seat => {
                self.entrants[socket].time_ms = Some(message.time_ms);
            }
            "result" => {
                self.faults += usize::from(!message.saved || message.unrated != Some("tournament"))
            }
            _ => {}
        }
        Ok(())
    }

    fn hear_news(&mut self, net: &mut Net, socket: usize, news: &Message) -> Outcome {
        self.has_news[socket] = true;
        if socket < self.entrants.len() {
            let is_first_word =
                news.phase == "over" && !std::mem::replace(&mut self.has_acted[socket], true);
            self.told_of_end.extend(is_first_word.then(|| net.now()));
        } else if let Some(room) = news.featured.filter(|_| socket.is_multiple_of(2))
            && !std::mem::replace(&mut self.has_acted[socket], true)
        {
            net.send(socket, TEXT, json!({"type": "watch", "room": room}).to_string().as_bytes())?;
        }
        Ok(())
    }

    fn sit(&mut self, socket: usize, code: &str, text: &[u8]) -> Outcome {
        let OwnSeat { you, capacity } = serde_json::from_slice(text)?;
        let room = *self.room_indexes.entry(code.into()).or_insert(self.rooms.len());
        if room == self.rooms.len() {
            self.rooms.push(vec![0; capacity]);
        }
        let own = &mut self.entrants[socket];
        (own.room, own.seat) = (room, you.ok_or("an entrant has no seat")?);
        self.rooms[room][own.seat] = socket;
        Ok(())
    }

    /// Each seat hesitates for another number of moves, since equal solutions would be held.
    fn dealt(&mut self, socket: usize, now: Micros, board: &Board) {
        let solution = self.solution.get_or_insert_with(|| solve_like_a_person(board));
        let own = &mut self.entrants[socket];
        let hesitation = [solution[0], solution[0].opposite()].repeat(own.seat);
        own.solution = hesitation.into_iter().chain(solution.iter().copied()).collect();
        own.dealt_at = now;
        self.plan_move(socket);
    }

    fn moved(&mut self, socket: usize, now: Micros, moved: &Message) -> Outcome {
        let seqs = moved.seq..moved.seq + moved.moves.len();
        let received = std::mem::replace(&mut self.entrants[socket].received[moved.seat], seqs.end);
        let mover = &self.entrants[self.rooms[self.entrants[socket].room][moved.seat]];
        let sent = mover.solution.get(seqs.clone()).unwrap_or_default();
        if received != seqs.start || !sent.iter().map(|step| step.letter()).eq(moved.moves.chars())
        {
            return Err("the moves that came are not those that were sent".into());
        }
        self.to_rival.extend(mover.due[seqs].iter().map(|due| (now - due) as u32));
        Ok(())
    }

    fn figures(&mut self, cpu_us: f64) -> Round {
        let all = || self.entrants.iter();
        let owed = |own: &Entrant| own.solution.len() * (self.rooms[own.room].len() - 1);
        let (moves, deliveries): (usize, usize) =
            (all().map(|own| own.due.len()).sum(), all().map(owed).sum());
        let latest = |moment: fn(&Entrant) -> Micros| all().map(moment).max().unwrap_or(0);
        let first_deal = all().map(|own| own.dealt_at).min().unwrap_or(0);
        let last_told = self.told_of_end.last().copied().unwrap_or(0);
        let excess_ms = |own: &Entrant| match own.time_ms {
            Some(ms) => ms as f64 - ((own.last_sent_at - own.dealt_at) / 1000) as f64,
            None => f64::INFINITY,
        };
        Round {
            faults: self.faults + deliveries - self.to_rival.len(),
            deal_spread_ms: (latest(|own| own.dealt_at) - first_deal) as f64 / 1000.0,
            worst_excess_ms: all().map(excess_ms).fold(0.0, f64::max),
            standings_ms: last_told.saturating_sub(latest(|own| own.last_sent_at)) as f64 / 1000.0,
            cpu_us_per_move: cpu_us / moves as f64,
            rival_p99_ms: percentile_ms(&mut self.to_rival, deliveries, 99),
        }
    }
}
