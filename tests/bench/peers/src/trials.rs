//! The trials. Each gets a fresh server, and notes its figures.

use std::thread;
use std::time::Duration;

use crate::generator::{Crowd, Generator, Load, Window, micros};
use crate::minimal::Minimal;
use crate::net::{Micros, SECOND};
use crate::players::{Part, Players, SOCKETS_PER_TEN_LANES};
use crate::servers::{Peer, Server, ask_for_hint};
use crate::table::{Figure, Figures};
use crate::{Options, Outcome, heats};

const P99_LIMIT_MS: f64 = 25.0;
/// With its spare sockets, Tilerace's crowd still fits the limit of open files.
const MOST_LANES: usize = 12_000;
const LANE_STEP: usize = 250;
/// How often a trial may measure again because the machine was disturbed.
const RETRIES: usize = 2;
const FEW: usize = 1000;
const MANY: usize = 10_000;
const SPRINTERS: usize = 800;
const PAIRED_AT_ONCE: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Trial {
    /// CPU and latency at 1,000 racers
    Moves,
    /// What a move costs with no race ending, and a race with next to no moves, for Tilerace alone
    Parts,
    /// The most racers with a p99 under 25 ms
    Most,
    /// Memory at 10,000 connected, and Tilerace's costs there and at 1,000
    Scale,
    /// One race with 10,000 spectators, for Tilerace alone
    Audience,
    /// A round of heats of 100 and of 1,000, each with twice as many watching, for Tilerace alone
    Heats,
    /// Memory with nobody connected, and the time to start
    Idle,
}

impl Trial {
    pub(crate) fn is_for(self, peer: Peer) -> bool {
        match self {
            Self::Moves | Self::Idle => true,
            Self::Most => peer != Peer::Relay,
            Self::Scale => peer != Peer::Colyseus,
            Self::Parts | Self::Audience | Self::Heats => peer.is_tilerace(),
        }
    }
}

pub(crate) struct Run<'a> {
    pub(crate) peer: Peer,
    pub(crate) options: &'a Options,
    pub(crate) figures: &'a mut Figures,
}

impl Run<'_> {
    pub(crate) fn perform(&mut self, trial: Trial) -> Outcome {
        let is_tilerace = self.peer.is_tilerace();
        let server = &Server::start(self.peer, self.options)?;
        if is_tilerace && trial != Trial::Idle {
            ask_for_hint(server.port)?;
        }
        let players = |part| Generator::new(Players::new(part, server.port), server);
        let minimal = Generator::new(Minimal::new(self.peer, server.port), server);
        match trial {
            Trial::Moves if is_tilerace => self.moves(players(Part::Queue)?),
            Trial::Moves => self.moves(minimal?),
            Trial::Parts => {
                self.move_alone(players(Part::Room("8x8"))?)?;
                self.race_alone()
            }
            Trial::Heats => self.heats(server),
            Trial::Most if is_tilerace => self.most(players(Part::Queue)?),
            Trial::Most => self.most(minimal?),
            Trial::Scale if is_tilerace => self.scale(players(Part::Queue)?),
            Trial::Scale => {
                self.memory(&mut minimal?, server.resident_kib()?, 2 * SECOND).map(drop)
            }
            Trial::Audience => self.audience(players(Part::Room("8x8"))?),
            Trial::Idle => self.idle(server),
        }
    }

    fn note(&mut self, figure: Figure, value: f64) {
        self.figures.note(figure, self.peer, value);
    }

    fn measure(
        &mut self,
        generator: &mut Generator<impl Crowd>,
        sockets: usize,
        load: Load,
    ) -> Outcome<Window> {
        let window = generator.measure(sockets, load)?;
        let Window { moves, unplayed, lost, results, refusals, p50_ms, p99_ms, .. } = window;
        eprintln!(
            "  {} of {sockets} moving: {moves} moves, {unplayed} unplayed, {lost} lost, {results} \
             results, {refusals} busy; {:.1} µs a move; p50 {p50_ms:.2} ms, p99 {p99_ms:.2} ms; \
             server {:.0}% busy; generator {:.0}% busy, {:.2} ms late; {:.1}% stolen",
            load.lanes,
            window.cpu_us_per_move,
            window.server_busy * 100.0,
            window.generator_busy * 100.0,
            window.generator_late_ms,
            window.stolen * 100.0,
        );
        Ok(window)
    }

    /// A figure from a load that was not carried in full would flatter the server.
    fn note_if_whole(&mut self, window: &Window, figure: Figure, value: f64) {
        self.note(figure, if window.is_whole() { value } else { f64::INFINITY });
    }

    fn moves(&mut self, mut generator: Generator<impl Crowd>) -> Outcome {
        // The warm-up outlasts a countdown, so that races begin as well as end in the window.
        let load = paced(self.options.racers, 3 * SECOND, self.options.seconds * SECOND);
        let sockets = generator.crowd.sockets_for(load.lanes);
        generator.naps = false;
        let mut window = self.measure(&mut generator, sockets, load)?;
        for _ in 0..RETRIES {
            if window.is_disturbed() {
                window =
                    self.measure(&mut generator, sockets, Load { warm_up: SECOND / 2, ..load })?;
            }
        }
        self.note_if_whole(&window, Figure::CpuPerMove, window.cpu_us_per_move);
        self.note_if_whole(&window, Figure::P99, window.p99_ms);
        self.note(Figure::GeneratorLate, window.generator_late_ms);
        Ok(())
    }

    /// Solving an 8x8 takes far longer than the trial.
    fn move_alone(&mut self, mut generator: Generator<Players>) -> Outcome {
        (generator.crowd.staggered, generator.naps) = (false, false);
        let load = paced(FEW, SECOND, self.options.seconds * SECOND);
        let window = self.measure(&mut generator, FEW, load)?;
        self.note_if_whole(&window, Figure::MoveAlone, window.cpu_us_per_move);
        Ok(())
    }

    /// About as many races end each second as in the moves trial.
    fn race_alone(&mut self) -> Outcome {
        let server = Server::start(self.peer, self.options)?;
        ask_for_hint(server.port)?;
        let mut generator = Generator::new(Players::new(Part::Sprint, server.port), &server)?;
        generator.connect(SPRINTERS)?;
        generator.cpu_us_per_race(10 * SECOND)?;
        self.note(Figure::RaceAlone, generator.cpu_us_per_race(8 * SECOND)?);
        Ok(())
    }

    fn heats(&mut self, server: &Server) -> Outcome {
        self.note(Figure::MoveInSmallField, heats::run(server, FEW / 10)?.cpu_us_per_move);
        let round = heats::run(&Server::start(self.peer, self.options)?, FEW)?;
        self.note(Figure::MoveInLargeField, round.cpu_us_per_move);
        self.note(Figure::HeatsFaults, round.faults as f64);
        self.note(Figure::HeatsP99, round.rival_p99_ms);
        self.note(Figure::DealSpread, round.deal_spread_ms);
        self.note(Figure::TimeExcess, round.worst_excess_ms);
        self.note(Figure::Standings, round.standings_ms);
        Ok(())
    }

    /// Adds racers until the server fails. It never steps back, as a server needs time to recover.
    fn most(&mut self, mut generator: Generator<impl Crowd>) -> Outcome {
        let (mut held, mut lanes, mut warm_up) = (0, 3 * LANE_STEP, 2 * SECOND);
        let mut retries = RETRIES;
        let generator_was_full = loop {
            let sockets = generator.crowd.sockets_for(lanes);
            let window =
                self.measure(&mut generator, sockets, paced(lanes, warm_up, 2 * SECOND))?;
            warm_up = SECOND / 2;
            if window.is_whole() && window.p99_ms < P99_LIMIT_MS {
                held = lanes;
                // Straight to where the server should be 70% busy, and then in small steps.
                let growth = (0.7 / window.server_busy).clamp(1.1, 3.0);
                lanes = ((held as f64 * growth) as usize).next_multiple_of(LANE_STEP);
            } else if retries > 0 && window.is_disturbed() {
                retries -= 1;
            } else {
                break window.generator_busy > 0.9;
            }
            if lanes > MOST_LANES {
                break true;
            }
        };
        self.note(Figure::MostRacers, held as f64);
        self.note(Figure::GeneratorFull, f64::from(generator_was_full));
        Ok(())
    }

    /// The same moves a second at both sizes, so that only the number of sockets differs.
    fn scale(&mut self, mut generator: Generator<Players>) -> Outcome {
        let idle_kib = generator.server.resident_kib()?;
        let few =
            self.measure(&mut generator, FEW, paced(lanes_for(FEW), 3 * SECOND, 3 * SECOND))?;
        self.note_if_whole(&few, Figure::MoveAmongFew, few.cpu_us_per_move);
        let part = generator.crowd.part;
        generator.crowd.part = Part::Wait;
        generator.connect(FEW + PAIRED_AT_ONCE)?;
        self.note(Figure::PairingAmongFew, cpu_us_per_pairing(&mut generator)?);

        generator.crowd.part = part;
        // One whole ping interval.
        let many = self.memory(&mut generator, idle_kib, 10 * SECOND)?;
        self.note_if_whole(&many, Figure::MoveAmongMany, many.cpu_us_per_move);
        self.note(Figure::PairingAmongMany, cpu_us_per_pairing(&mut generator)?);
        Ok(())
    }

    fn memory(
        &mut self,
        generator: &mut Generator<impl Crowd>,
        idle_kib: f64,
        length: Micros,
    ) -> Outcome<Window> {
        let load = Load { lanes: lanes_for(MANY), moves_a_second: 1, warm_up: SECOND, length };
        let window = self.measure(generator, MANY, load)?;
        let grown_kib = generator.server.resident_kib()? - idle_kib;
        self.note(Figure::MemoryPerRacer, grown_kib / MANY as f64);
        Ok(window)
    }

    fn audience(&mut self, mut generator: Generator<Players>) -> Outcome {
        generator.crowd.staggered = false;
        generator.connect(2)?;
        generator.wait("the deal", Players::is_dealt)?;
        generator.crowd.part = Part::Watch;
        generator.connect(2 + MANY)?;
        generator.wait("the audience", |crowd| crowd.watching == MANY)?;
        generator.spectators = MANY;
        let window = self.measure(&mut generator, 2 + MANY, paced(2, SECOND, 8 * SECOND))?;
        self.note(Figure::SpectatorP99, window.spectator_p99_ms);
        self.note(Figure::WatchedRivalP99, window.p99_ms);
        self.note(Figure::WatchedLost, (window.lost + window.unplayed) as f64);
        Ok(())
    }

    fn idle(&mut self, server: &Server) -> Outcome {
        // Whatever a server does in the background after its start counts too.
        thread::sleep(Duration::from_secs(1));
        self.note(Figure::IdleMemory, server.resident_kib()? * 1024.0 / 1e6);
        self.note(Figure::StartTime, micros(server.start_time) / 1000.0);
        Ok(())
    }
}

fn paced(lanes: usize, warm_up: Micros, length: Micros) -> Load {
    Load { lanes, moves_a_second: 10, warm_up, length }
}

fn lanes_for(sockets: usize) -> usize {
    sockets * 10 / SOCKETS_PER_TEN_LANES
}

/// The waiting sockets enter an empty queue together, and leave once they all have a countdown and
/// the store has their rooms. What the server uses at rest for as long, on pings, is taken off. This
/// is the median of many such rounds.
fn cpu_us_per_pairing(generator: &mut Generator<Players>) -> Outcome<f64> {
    const ROUNDS: usize = 9;
    const STEP: Micros = SECOND / 10;
    let ask_all = |generator: &mut Generator<Players>, request| {
        (generator.crowd.countdowns, generator.crowd.departures) = (0, 0);
        let Generator { crowd, net, .. } = generator;
        (FEW..FEW + PAIRED_AT_ONCE).try_for_each(|socket| crowd.ask(net, socket, request))
    };
    let mut costs = vec![];
    for _ in 0..ROUNDS {
        let at_rest = generator.rest(STEP, |_| Ok(()))?;
        let pairing =
            generator.rest(STEP, |all| ask_all(all, r#"{"type":"queue","size":"3x3"}"#))?;
        generator.wait("pairings", |crowd| crowd.countdowns >= PAIRED_AT_ONCE)?;
        costs.push((pairing - at_rest) / (PAIRED_AT_ONCE / 2) as f64);
        generator.rest(STEP, |all| ask_all(all, r#"{"type":"leave"}"#))?;
        generator.wait("the pairs to part", |crowd| crowd.departures == PAIRED_AT_ONCE)?;
    }
    costs.sort_by(f64::total_cmp);
    Ok(costs[ROUNDS / 2])
}
