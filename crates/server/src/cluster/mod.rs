//! What identical nodes on one Redis need in order to work together: leases, and a bus for
//! messages between them. It knows nothing of rooms or players. See `docs/scaling.md`.

mod attempts;
mod bus;
mod channel;
mod lease;
mod member;
mod node;
mod peer;
mod probes;
mod redis;

use serde::Serialize;
use tilerace_core::refusal;
use tilerace_core::wire::Refusal;

pub(crate) use attempts::{Allowance, Attempts, SharedCounts};
pub(crate) use lease::{Lease, NodeId};
pub(crate) use member::Member;
pub(crate) use node::Node;
pub(crate) use peer::{Handlers, Peer, Reply, Topic};

pub(crate) fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what nodes send is plain JSON")
}

pub(crate) fn cut_off() -> Refusal {
    refusal!(
        Busy,
        "redis",
        "The server cannot reach Redis, which links it to the others. Try again in a moment."
    )
}

pub(crate) fn no_answer() -> Refusal {
    refusal!(
        Busy,
        "no_answer",
        "The server that runs that room does not answer. Try again in a moment."
    )
}

pub(crate) fn restarting() -> Refusal {
    refusal!(Busy, "restarting", "The server is restarting. Try again in a moment.")
}
