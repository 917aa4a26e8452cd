//! Faults at full size, against the real binary on loopback. `tests/faults/run` starts this.

mod churn;
mod peer;
mod server;
mod siege;
mod storm;

use std::process::ExitCode;
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const CHURN_SECONDS: u64 = 600;
/// Bounds a fault, beyond the time that it is asked to last.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy)]
enum Fault {
    Churn(Duration),
    Storm,
    Siege,
}

impl Fault {
    fn parse(name: &str) -> Option<Self> {
        let churn = |seconds| Self::Churn(Duration::from_secs(seconds));
        match name.split_once('=').unwrap_or((name, "")) {
            ("storm", "") => Some(Self::Storm),
            ("siege", "") => Some(Self::Siege),
            ("churn", "") => Some(churn(CHURN_SECONDS)),
            ("churn", seconds) => {
                seconds.parse().ok().filter(|s| (120..=86_400).contains(s)).map(churn)
            }
            _ => None,
        }
    }

    async fn run(self) -> Result {
        match self {
            Self::Churn(length) => within(length + PATIENCE, "the churn", churn::run(length)).await,
            Self::Storm => within(PATIENCE, "the storm", storm::run()).await,
            Self::Siege => within(PATIENCE, "the siege", siege::run()).await,
        }
    }
}

async fn within<T>(
    limit: Duration,
    what: &str,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let outcome = tokio::time::timeout(limit, work).await;
    outcome.map_err(|_| format!("gave up on {what} after {limit:?}"))?
}

fn require(promise: bool, otherwise: impl FnOnce() -> String) -> Result {
    if promise { Ok(()) } else { Err(otherwise().into()) }
}

/// Waits for all the tasks, or for the first that fails.
async fn all<T: 'static>(mut tasks: tokio::task::JoinSet<Result<T>>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    while let Some(outcome) = tasks.join_next().await {
        values.push(outcome??);
    }
    Ok(values)
}

/// One thread, which leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = ["storm", "siege", "churn"].map(String::from).into();
    }
    let Some(faults) = names.iter().map(|name| Fault::parse(name)).collect::<Option<Vec<_>>>()
    else {
        eprintln!("The faults are storm, siege, and churn or churn=SECONDS, from 120 to 86400.");
        return ExitCode::from(2);
    };
    let mut status = ExitCode::SUCCESS;
    for (name, fault) in names.iter().zip(faults) {
        println!("== {name}");
        match fault.run().await {
            Ok(()) => println!("passed"),
            Err(cause) => {
                println!("FAILED: {cause}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
