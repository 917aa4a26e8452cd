//! Lets a few do something costly at a time, while the rest wait in a [`FairQueue`].

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::fair_queue::{Client, FairQueue};

const MAX_WAITING: usize = 1024;
const MAX_WAITING_FOR_A_PLAYER: usize = 32;

#[derive(Clone)]
pub(crate) struct Turns(Arc<Shared>);

struct Shared {
    at_once: usize,
    time_limit: Duration,
    refusal: fn() -> Refusal,
    state: Mutex<State>,
}

struct State {
    serving: Vec<Client>,
    waiting: FairQueue<oneshot::Sender<Turn>>,
}

/// The turn ends when the last clone of this is dropped.
#[derive(Clone)]
pub(crate) struct Turn {
    _held: Arc<Held>,
}

struct Held {
    turns: Turns,
    client: Client,
}

impl Turns {
    /// Whoever finds the queue full, or waits for longer than `time_limit`, is told `refusal`.
    pub(crate) fn new(at_once: usize, time_limit: Duration, refusal: fn() -> Refusal) -> Self {
        let state = Mutex::new(State { serving: Vec::new(), waiting: FairQueue::new() });
        Self(Arc::new(Shared { at_once, time_limit, refusal, state }))
    }

    pub(crate) async fn wait(&self, client: Client) -> Result<Turn, Refusal> {
        let (sender, turn) = oneshot::channel();
        {
            let waiting = &mut self.0.state.lock().waiting;
            waiting.retain(|waiter| !waiter.is_closed());
            if client.player.is_some() && waiting.count_of(client) >= MAX_WAITING_FOR_A_PLAYER {
                return Err(self.busy());
            }
            waiting.push(client, sender, MAX_WAITING);
        }
        self.hand_out();
        timeout(self.0.time_limit, turn).await.ok().and_then(Result::ok).ok_or_else(|| self.busy())
    }

    /// Whether nobody has a turn or waits for one.
    pub(crate) fn is_idle(&self) -> bool {
        let state = self.0.state.lock();
        state.serving.is_empty() && state.waiting.is_empty()
    }

    pub(crate) fn busy(&self) -> Refusal {
        (self.0.refusal)()
    }

    /// A turn is made and sent with the lock free, since dropping one takes it.
    fn hand_out(&self) {
        while let Some((client, waiter)) = self.next() {
            let _ = waiter.send(Turn { _held: Arc::new(Held { turns: self.clone(), client }) });
        }
    }

    /// Nobody gets more than half of the turns, so one who is slow on purpose blocks nobody.
    fn next(&self) -> Option<(Client, oneshot::Sender<Turn>)> {
        let State { serving, waiting } = &mut *self.0.state.lock();
        if serving.len() >= self.0.at_once {
            return None;
        }
        waiting.retain(|waiter| !waiter.is_closed());
        let held_by = |client| serving.iter().filter(|&&other| is_one_party(client, other)).count();
        let (client, waiter) =
            waiting.pop(|client| held_by(client) < self.0.at_once.div_ceil(2))?;
        serving.push(client);
        Some((client, waiter))
    }
}

/// A loopback or private address may hide a crowd, so there each player counts alone.
fn is_one_party(first: Client, second: Client) -> bool {
    first == second || first.address == second.address && first.address.if_public().is_some()
}

impl Drop for Held {
    fn drop(&mut self) {
        {
            let State { serving, waiting } = &mut *self.turns.0.state.lock();
            serving.iter().position(|&one| one == self.client).map(|at| serving.swap_remove(at));
            // Only now, so that whoever came during this turn goes first too.
            waiting.send_back(self.client);
        }
        self.turns.hand_out();
    }
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;

    use futures_util::FutureExt;

    use super::*;

    fn full() -> Refusal {
        tilerace_core::refusal!(Busy, "full", "The server is full. Try again in a while.")
    }
    use crate::limits::fair_queue::tests::client;

    type Wait<'a> = Pin<Box<dyn Future<Output = Result<Turn, Refusal>> + 'a>>;

    fn queued<'a>(turns: &'a Turns, label: &str) -> Wait<'a> {
        let mut wait: Wait = Box::pin(turns.wait(client(label)));
        assert!((&mut wait).now_or_never().is_none(), "{label} has to wait");
        wait
    }

    #[tokio::test]
    async fn one_who_came_during_a_turn_goes_before_that_clients_backlog() {
        let turns = Turns::new(1, Duration::from_secs(60), full);
        let first = turns.wait(client("a1")).await.unwrap();
        let [mut backlog, gave_up, newcomer] = ["a1", "b1", "a2"].map(|one| queued(&turns, one));
        drop((gave_up, first));
        let second = newcomer.now_or_never().unwrap().unwrap();
        assert!((&mut backlog).now_or_never().is_none());
        drop(second);
        drop(backlog.now_or_never().unwrap().unwrap());
        assert!(turns.is_idle());
    }

    #[tokio::test]
    async fn one_address_holds_at_most_half_of_the_turns() {
        let turns = Turns::new(4, Duration::from_secs(60), full);
        let _held = [turns.wait(client("a1")).await, turns.wait(client("a2")).await];
        let _third = queued(&turns, "a3");
        assert!(turns.wait(client("b1")).now_or_never().unwrap().is_ok());
    }
}
