use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{Mutex as Turns, OwnedMutexGuard};

/// Lets one task at a time bring a thing with a given id to this server.
#[derive(Default)]
pub(super) struct Gates(Mutex<HashMap<String, Weak<Turns<()>>>>);

impl Gates {
    pub(super) async fn enter(&self, id: &str) -> OwnedMutexGuard<()> {
        let gate = {
            let mut gates = self.0.lock();
            // Sweeping only when the map would grow keeps the cost of each call constant.
            if gates.len() == gates.capacity() {
                gates.retain(|_, gate| gate.strong_count() > 0);
            }
            let gate = gates.get(id).and_then(Weak::upgrade).unwrap_or_default();
            gates.insert(id.into(), Arc::downgrade(&gate));
            gate
        };
        gate.lock_owned().await
    }
}
