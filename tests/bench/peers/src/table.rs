//! The figures of all runs, their targets, and the Markdown table of both.

use std::collections::BTreeMap;

use crate::servers::Peer::{self, Colyseus, Relay, SocketIo, Tilerace};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Figure {
    CpuPerMove,
    MoveAlone,
    RaceAlone,
    P99,
    GeneratorLate,
    MostRacers,
    /// 1 if it was the generator that ended the search for the most racers.
    GeneratorFull,
    MemoryPerRacer,
    SpectatorP99,
    WatchedRivalP99,
    WatchedLost,
    IdleMemory,
    StartTime,
    MoveAmongFew,
    MoveAmongMany,
    PairingAmongFew,
    PairingAmongMany,
    HeatsFaults,
    HeatsP99,
    DealSpread,
    TimeExcess,
    Standings,
    MoveInSmallField,
    MoveInLargeField,
}

/// Two runs of one binary differ by about this much, so less is not counted as growth.
const NOISE: f64 = 1.1;

#[derive(Default)]
pub(crate) struct Figures(BTreeMap<(Figure, Peer), Vec<f64>>);

/// The words for a target, and the bound that it sets if all that it depends on was measured.
struct Target(&'static str, Option<f64>);

impl Figures {
    pub(crate) fn note(&mut self, figure: Figure, peer: Peer, value: f64) {
        let values = self.0.entry((figure, peer)).or_default();
        values.push(value);
        values.sort_by(f64::total_cmp);
    }

    /// The median, but the worst for lost moves.
    fn get(&self, figure: Figure, peer: Peer) -> Option<f64> {
        let values = self.0.get(&(figure, peer))?;
        let middle = (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0;
        if matches!(figure, Figure::WatchedLost | Figure::HeatsFaults) {
            values.last().copied()
        } else {
            Some(middle)
        }
    }

    fn rows(&self, racers: usize) -> Vec<(Figure, String, Option<Target>)> {
        use Figure::*;
        let of = |figure, peer, factor: f64| Some(self.get(figure, peer)? * factor);
        let least = |a: Option<f64>, b: Option<f64>| Some(a?.min(b?));
        let better =
            |figure, factor| least(of(figure, SocketIo, factor), of(figure, Colyseus, factor));
        let most = of(MostRacers, SocketIo, 2.5).zip(of(MostRacers, Colyseus, 2.5));
        let row =
            |figure, label: &str, words, bound| (figure, label.into(), Some(Target(words, bound)));
        let aside = |figure, label: &str| (figure, label.into(), None);
        let cpu = format!("CPU µs per move, {} racers", number(racers as f64));
        let p99 = format!("Mover-to-rival p99 ms, {} racers", number(racers as f64));
        let cpu_bound = least(better(CpuPerMove, 0.5), of(CpuPerMove, Relay, 1.6));
        let memory_bound = least(Some(8.0), of(MemoryPerRacer, SocketIo, 0.5));
        vec![
            row(CpuPerMove, &cpu, "Half the better Node room, and 1.6 times the relay", cpu_bound),
            aside(MoveAlone, "CPU µs for a move alone"),
            aside(RaceAlone, "CPU µs for a race alone, from the queue to its review"),
            row(P99, &p99, "A quarter of the better Node room", better(P99, 0.25)),
            aside(GeneratorLate, "The generator's own p99 lateness in that, ms"),
            row(
                MostRacers,
                "Most racers with p99 under 25 ms",
                "2.5 times the better Node room",
                most.map(|(a, b)| a.max(b)),
            ),
            row(
                MemoryPerRacer,
                "KiB per racer, 10,000 connected",
                "8, and half of Socket.IO",
                memory_bound,
            ),
            row(SpectatorP99, "10,000 spectators: their p99 ms", "", Some(500.0)),
            row(WatchedRivalP99, "10,000 spectators: the rival's p99 ms", "", Some(5.0)),
            row(WatchedLost, "10,000 spectators: moves lost, worst run", "", Some(0.0)),
            row(IdleMemory, "Idle MB", "", Some(20.0)),
            row(StartTime, "From start to serving, ms", "", Some(200.0)),
            aside(MoveAmongFew, "CPU µs per move, 1,000 connected"),
            row(
                MoveAmongMany,
                "CPU µs per move, 10,000 connected",
                "No growth, within 10%",
                of(MoveAmongFew, Tilerace, NOISE),
            ),
            aside(PairingAmongFew, "CPU µs per pairing, 1,000 connected"),
            row(
                PairingAmongMany,
                "CPU µs per pairing, 10,000 connected",
                "No growth, within 10%",
                of(PairingAmongFew, Tilerace, NOISE),
            ),
            row(
                HeatsFaults,
                "Heats of 1,000: moves lost and other faults, worst run",
                "",
                Some(0.0),
            ),
            row(HeatsP99, "Heats of 1,000: the rivals' p99 ms", "", Some(150.0)),
            row(DealSpread, "Heats of 1,000: first to last deal, ms", "", Some(50.0)),
            aside(TimeExcess, "Heats of 1,000: the most added to an entrant's time, ms"),
            row(Standings, "Heats of 1,000: last finish to standings, ms", "", Some(1000.0)),
            aside(MoveInSmallField, "CPU µs per move, heats of 100"),
            row(
                MoveInLargeField,
                "CPU µs per move, heats of 1,000",
                "No growth, within 10%",
                of(MoveInSmallField, Tilerace, NOISE),
            ),
        ]
    }

    fn cell(&self, figure: Figure, peer: Peer) -> String {
        let is_floor = figure == Figure::MostRacers
            && self.get(Figure::GeneratorFull, peer).is_some_and(|full| full > 0.0);
        let text = self.get(figure, peer).map(number).unwrap_or_default();
        if is_floor { format!("{text} or more (generator full)") } else { text }
    }

    pub(crate) fn table(&self, peers: &[Peer], racers: usize) -> String {
        let names: Vec<_> = peers.iter().map(|peer| peer.name()).collect();
        let mut table = format!("| | {} | Target | Reached |\n", names.join(" | "));
        table += &format!("{}|\n", "|---".repeat(peers.len() + 3));
        for (figure, label, target) in self.rows(racers) {
            let cells: Vec<_> = peers.iter().map(|&peer| self.cell(figure, peer)).collect();
            if cells.iter().all(String::is_empty) {
                continue;
            }
            let verdict = target.map_or("|".into(), |target| self.judge(figure, target));
            table += &format!("| {label} | {} | {verdict} |\n", cells.join(" | "));
        }
        table
    }

    fn judge(&self, figure: Figure, Target(words, bound): Target) -> String {
        let Some((own, bound)) = self.get(figure, Tilerace).zip(bound) else {
            return format!("{words} | Not judged");
        };
        let (sign, holds) = if figure == Figure::MostRacers {
            ('≥', own >= bound)
        } else {
            ('≤', own <= bound)
        };
        let colon = if words.is_empty() { "" } else { ": " };
        let reached = if holds && own.is_finite() { "Yes" } else { "**No**" };
        format!("{words}{colon}{sign} {} | {reached}", number(bound))
    }
}

fn number(value: f64) -> String {
    match value.round() as u64 {
        _ if !value.is_finite() => "Overloaded".into(),
        whole @ 1000.. => format!("{},{:03}", whole / 1000, whole % 1000),
        whole if whole >= 100 || value.fract() == 0.0 => whole.to_string(),
        _ if value >= 1.0 => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_are_judged_against_the_strictest_bound() {
        let mut figures = Figures::default();
        let peers = [Tilerace, SocketIo, Colyseus, Relay];
        for (peer, cpu, most) in [
            (Tilerace, 10.0, 3000.0),
            (Tilerace, 31.0, 3000.0),
            (Tilerace, 90.0, 1000.0),
            (SocketIo, 80.0, 1200.0),
            (Colyseus, 70.0, 1100.0),
            (Relay, 15.0, 5000.0),
        ] {
            figures.note(Figure::CpuPerMove, peer, cpu);
            figures.note(Figure::MostRacers, peer, most);
        }
        let table = figures.table(&peers, 1000);
        assert!(table.contains("| 31 | 80 | 70 | 15 |") && table.contains("≤ 24 | **No** |"));
        assert!(table.contains("≥ 3,000 | Yes |"), "{table}");
    }
}
