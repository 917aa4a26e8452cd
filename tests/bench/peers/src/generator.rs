//! Open-loop load. A *lane* makes one move at a random moment of each of its time slots, whatever
//! the server does, and latency runs from that moment, so that no queue can hide.

use std::time::Duration;
use std::{fs, thread};

use rand::RngExt;

use crate::Outcome;
use crate::net::{Micros, Net, SECOND};
use crate::servers::Server;

/// How many sockets are opened before they must all have been greeted.
const OPENED_AT_ONCE: usize = 64;
const MOVES_BETWEEN_READS: usize = 16;
const NAP: Duration = Duration::from_micros(200);
const PATIENCE: Micros = 30 * SECOND;
const STRAGGLERS_WAIT: Micros = 3 * SECOND;

/// The clients of one kind of server.
pub(crate) trait Crowd {
    /// How many sockets it takes to keep this many racers moving.
    fn sockets_for(&self, lanes: usize) -> usize;
    /// Opens the next racer's socket.
    fn open(&mut self, net: &mut Net, socket: usize) -> Outcome;
    fn greeted(&self) -> usize;
    fn set_lanes(&mut self, _lanes: usize) {}
    /// Whether every new racer has a board.
    fn is_dealt(&self) -> bool {
        true
    }
    /// Makes a lane's move, or returns false if there is no racer to make it.
    fn play(&mut self, net: &mut Net, lane: usize, due: Micros) -> Outcome<bool>;
    fn receive(&mut self, net: &mut Net, tally: &mut Tally, socket: usize, text: &[u8]) -> Outcome;
    /// Does what waits for a time and not for a message.
    fn tend(&mut self, _net: &mut Net) -> Outcome {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    /// Moves that were due before this are not measured.
    start: Micros,
    /// Moves that have yet to reach their rival.
    in_flight: usize,
    to_rival: Vec<u32>,
    to_spectator: Vec<u32>,
    pub(crate) results: usize,
    pub(crate) refusals: usize,
}

impl Tally {
    pub(crate) fn reached_rival(&mut self, due: Micros, now: Micros) {
        self.in_flight -= 1;
        self.to_rival.extend((due >= self.start).then_some((now - due) as u32));
    }

    pub(crate) fn reached_spectator(&mut self, due: Micros, now: Micros) {
        self.to_spectator.extend((due >= self.start).then_some((now - due) as u32));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub(crate) lanes: usize,
    pub(crate) moves_a_second: u64,
    pub(crate) warm_up: Micros,
    pub(crate) length: Micros,
}

/// What one stretch of load showed. A move that never arrived counts as infinitely late.
pub(crate) struct Window {
    pub(crate) moves: usize,
    /// Moves that were due with no racer to make them, or after the load was broken off.
    pub(crate) unplayed: usize,
    pub(crate) lost: usize,
    pub(crate) results: usize,
    pub(crate) refusals: usize,
    pub(crate) cpu_us_per_move: f64,
    pub(crate) server_busy: f64,
    pub(crate) p50_ms: f64,
    pub(crate) p99_ms: f64,
    pub(crate) spectator_p99_ms: f64,
    pub(crate) generator_busy: f64,
    /// The p99 of how late the generator sent its moves.
    pub(crate) generator_late_ms: f64,
    /// The share of the time for which the host of a virtual machine withheld a core.
    pub(crate) stolen: f64,
}

pub(crate) struct Generator<'a, C> {
    pub(crate) crowd: C,
    pub(crate) net: Net,
    pub(crate) server: &'a Server,
    pub(crate) spectators: usize,
    /// Whether it sleeps for a moment when idle. That blurs the shortest times, but a host may stall
    /// a virtual machine whose cores are all busy.
    pub(crate) naps: bool,
    sockets: usize,
    tally: Tally,
}

impl<'a, C: Crowd> Generator<'a, C> {
    pub(crate) fn new(crowd: C, server: &'a Server) -> Outcome<Self> {
        let tally = Tally::default();
        Ok(Self { crowd, net: Net::new()?, server, spectators: 0, naps: true, sockets: 0, tally })
    }

    /// Opens sockets until there are this many.
    pub(crate) fn connect(&mut self, sockets: usize) -> Outcome {
        while self.sockets < sockets {
            let opened = sockets.min(self.sockets + OPENED_AT_ONCE);
            (self.sockets..opened).try_for_each(|socket| self.crowd.open(&mut self.net, socket))?;
            self.sockets = opened;
            self.wait("a greeting", |crowd| crowd.greeted() == opened)?;
        }
        Ok(())
    }

    pub(crate) fn wait(&mut self, what: &str, done: impl Fn(&C) -> bool) -> Outcome {
        let done = self.read_until(PATIENCE, |generator| done(&generator.crowd))?;
        done.then_some(()).ok_or_else(|| format!("gave up waiting for {what}").into())
    }

    /// Makes no move for a while, and returns the server's CPU microseconds for each race that ends.
    pub(crate) fn cpu_us_per_race(&mut self, length: Micros) -> Outcome<f64> {
        self.tally.results = 0;
        let cpu_us = self.rest(length, |_| Ok(()))?;
        Ok(cpu_us / self.tally.results as f64)
    }

    /// Makes no move for a while after `begin`, and returns the server's CPU microseconds for both.
    pub(crate) fn rest(
        &mut self,
        length: Micros,
        begin: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome<f64> {
        let (end, before) = (self.net.now() + length, self.server.cpu()?);
        begin(self)?;
        self.read_until(end.saturating_sub(self.net.now()), |_| false)?;
        Ok(micros(self.server.cpu()? - before))
    }

    fn read_until(&mut self, limit: Micros, done: impl Fn(&Self) -> bool) -> Outcome<bool> {
        let end = self.net.now() + limit;
        while !done(self) && self.net.now() < end {
            if !self.read()? {
                self.idle();
            }
        }
        Ok(done(self))
    }

    fn idle(&self) {
        if self.naps {
            thread::sleep(NAP);
        }
    }

    fn read(&mut self) -> Outcome<bool> {
        self.crowd.tend(&mut self.net)?;
        self.net.poll(|net, socket, text| self.crowd.receive(net, &mut self.tally, socket, text))
    }

    /// Grows to this many sockets and measures. Those who race already go on while the rest are dealt.
    pub(crate) fn measure(&mut self, sockets: usize, load: Load) -> Outcome<Window> {
        self.crowd.set_lanes(load.lanes);
        self.connect(sockets)?;
        let end = self.net.now() + PATIENCE;
        while !self.crowd.is_dealt() && self.net.now() < end {
            self.run(Load { warm_up: 0, length: SECOND / load.moves_a_second, ..load })?;
        }
        self.run(load)
    }

    fn run(&mut self, load: Load) -> Outcome<Window> {
        let plan = plan(load);
        let planned = plan.iter().filter(|&&(at, _)| at >= load.warm_up).count();
        // A server that is this far behind has failed, and would only take longer to recover.
        let hopeless = load.lanes.max(100) * load.moves_a_second as usize / 2;
        let mut lateness = Vec::with_capacity(planned);
        self.tally.to_rival = Vec::with_capacity(planned);
        self.tally.to_spectator = Vec::with_capacity(planned * self.spectators);
        let origin = self.net.now();
        self.tally.start = origin + load.warm_up;
        let end = self.tally.start + load.length;

        let mut plan = plan.into_iter().map(|(at, lane)| (origin + at, lane)).peekable();
        let (mut began, mut idle) = (None, 0);
        loop {
            let now = self.net.now();
            if began.is_none() && now >= self.tally.start {
                began = Some((now, self.server.cpu()?, stolen_us()?));
                (idle, self.tally.results, self.tally.refusals) = (0, 0, 0);
            }
            let is_over = now >= end && plan.peek().is_none() || now > end + SECOND;
            if is_over || self.tally.in_flight > hopeless {
                break;
            }
            let mut worked = false;
            for _ in 0..MOVES_BETWEEN_READS {
                let Some((due, lane)) = plan.next_if(|&(due, _)| due <= now) else { break };
                worked = true;
                let late = self.net.now() - due;
                if self.crowd.play(&mut self.net, lane, due)? {
                    self.tally.in_flight += 1;
                    lateness.extend((due >= self.tally.start).then_some(late as u32));
                }
            }
            if !(self.read()? || worked) {
                self.idle();
                idle += self.net.now() - now;
            }
        }
        let (now, cpu, stolen) = (self.net.now(), self.server.cpu()?, stolen_us()?);
        let (began, cpu_before, stolen_before) = began.unwrap_or((origin, cpu, stolen));
        let (wall_us, cpu_us) = ((now - began) as f64, micros(cpu - cpu_before));
        let (results, refusals) = (self.tally.results, self.tally.refusals);

        let moves = lateness.len();
        let watched = moves * self.spectators;
        self.read_until(STRAGGLERS_WAIT, |Self { tally, .. }| {
            tally.in_flight == 0 && tally.to_spectator.len() == watched
        })?;
        let Tally { to_rival, to_spectator, .. } = &mut self.tally;
        Ok(Window {
            moves,
            unplayed: planned - moves,
            lost: moves + watched - to_rival.len() - to_spectator.len(),
            results,
            refusals,
            cpu_us_per_move: cpu_us / moves as f64,
            server_busy: cpu_us / wall_us,
            p50_ms: percentile_ms(to_rival, moves, 50),
            p99_ms: percentile_ms(to_rival, moves, 99),
            spectator_p99_ms: percentile_ms(to_spectator, watched, 99),
            generator_busy: 1.0 - idle as f64 / wall_us,
            generator_late_ms: percentile_ms(&mut lateness, moves, 99),
            stolen: (stolen - stolen_before) / wall_us,
        })
    }
}

impl Window {
    /// Whether the server carried the whole load.
    pub(crate) fn is_whole(&self) -> bool {
        self.lost == 0 && self.refusals == 0 && self.unplayed * 100 <= self.moves
    }

    /// Whether the machine stood still for long enough to decide the p99 by itself.
    pub(crate) fn is_disturbed(&self) -> bool {
        self.stolen > 0.01
    }
}

/// The steal time of all cores since boot.
fn stolen_us() -> Outcome<f64> {
    let stat = fs::read_to_string("/proc/stat")?;
    let hundredths: f64 = stat.split_whitespace().nth(8).ok_or("/proc/stat is short")?.parse()?;
    Ok(hundredths * 1e4)
}

pub(crate) fn micros(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e6
}

/// When each move is due and in which lane, in order.
fn plan(load: Load) -> Vec<(Micros, usize)> {
    let (slot, mut rng) = (SECOND / load.moves_a_second, rand::rng());
    let mut plan = vec![];
    for start in (0..load.warm_up + load.length).step_by(slot as usize) {
        let first = plan.len();
        plan.extend((0..load.lanes).map(|lane| (start + rng.random_range(0..slot), lane)));
        plan[first..].sort_unstable();
    }
    plan
}

pub(crate) fn percentile_ms(samples_us: &mut [u32], expected: usize, percent: usize) -> f64 {
    let rank = (expected * percent).div_ceil(100).saturating_sub(1);
    if rank >= samples_us.len() {
        return f64::INFINITY;
    }
    f64::from(*samples_us.select_nth_unstable(rank).1) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_never_arrived_is_later_than_all_that_did() {
        let mut samples: Vec<u32> = (1..=99).rev().map(|ms| ms * 1000).collect();
        assert_eq!(percentile_ms(&mut samples, 100, 50), 50.0);
        assert_eq!(percentile_ms(&mut samples, 100, 99), 99.0);
        assert_eq!(percentile_ms(&mut samples, 101, 99), f64::INFINITY);
    }
}
