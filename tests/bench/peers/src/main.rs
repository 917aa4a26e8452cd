//! Measures the server beside its peers. `run` builds and starts this, and `docs/performance.md`
//! gives the method.

mod generator;
mod heats;
mod minimal;
mod net;
mod players;
mod relay;
mod servers;
mod table;
mod trials;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use clap::{Parser, value_parser};
use rustix::thread::{CpuSet, sched_setaffinity};

use servers::Peer;
use table::Figures;
use trials::{Run, Trial};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Measures Tilerace beside its peers. The table goes to standard output.
#[derive(Parser)]
struct Options {
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "moves,parts,most,scale,audience,heats,idle"
    )]
    trials: Vec<Trial>,
    #[arg(long, value_delimiter = ',', default_value = "tilerace,socket-io,colyseus,bun,relay")]
    peers: Vec<Peer>,
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..))]
    repeats: u64,
    /// How many racers move at a time in the moves trial
    #[arg(long, default_value_t = 1000, value_parser = RangedU64ValueParser::<usize>::new().range(2..=12_000))]
    racers: usize,
    /// How long the moves trial measures
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// The server to start, if not the one that was built beside this program
    #[arg(long)]
    binary: Option<PathBuf>,
    /// Another build of the server to compare with, as the peer `baseline`
    #[arg(long)]
    baseline: Option<PathBuf>,
    #[arg(long, default_value_t = 0)]
    server_core: u8,
    #[arg(long, default_value_t = 1)]
    generator_core: u8,
    /// Serves as the raw relay on this port
    #[arg(long, hide = true)]
    be_relay: Option<u16>,
}

fn main() -> ExitCode {
    let Err(failure) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("The benchmark has stopped: {failure}");
    ExitCode::FAILURE
}

fn run(options: &Options) -> Outcome {
    if let Some(port) = options.be_relay {
        return Ok(relay::serve(port)?);
    }
    let (core, mut cores) = (options.generator_core, CpuSet::new());
    cores.set(core.into());
    sched_setaffinity(None, &cores)
        .map_err(|error| format!("the generator cannot have core {core}: {error}"))?;

    let mut figures = Figures::default();
    for repeat in 1..=options.repeats {
        for &trial in &options.trials {
            for &peer in options.peers.iter().filter(|&&peer| trial.is_for(peer)) {
                let title = format!("{trial:?}, {}, run {repeat}", peer.name());
                eprintln!("{title}");
                let mut run = Run { peer, options, figures: &mut figures };
                run.perform(trial).map_err(|failure| format!("{title}: {failure}"))?;
            }
        }
    }
    print!("{}", figures.table(&options.peers, options.racers));
    Ok(())
}
