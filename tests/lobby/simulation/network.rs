//! The clock, the dice, and sockets that keep their order but take their time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tilerace_core::Millis;
use tilerace_core::wire::{ClientMessage, RoomView, ServerMessage};
use tokio::sync::Notify;

pub(crate) type SocketId = usize;

pub(crate) enum Happening {
    Think {
        tab: usize,
    },
    ToTab(SocketId, Delivery),
    /// None closes the socket.
    ToServer(SocketId, Option<ClientMessage>),
    StoreStalls,
    Crash,
    Restart,
}

pub(crate) enum Delivery {
    Message(ServerMessage),
    /// The server's own view at this point in the stream, for the tab to compare with its own.
    Truth(Box<RoomView>),
    /// With the number of moves that the server has from this socket's racer, if still racing.
    Pong(Option<usize>),
}

struct Socket {
    tab: usize,
    one_way_ms: Millis,
    /// When the latest message to the server, and to the tab, arrives.
    arrivals: [Millis; 2],
}

pub(crate) struct Network {
    pub(crate) now: Millis,
    pub(crate) rng: StdRng,
    /// By time, and then in the order of planning.
    agenda: BTreeMap<(Millis, u64), Happening>,
    planned: u64,
    pub(crate) has_plans: Arc<Notify>,
    sockets: Vec<Socket>,
}

impl Network {
    pub(crate) fn new(seed: u64) -> Self {
        let rng = StdRng::seed_from_u64(seed);
        Self {
            now: 0,
            rng,
            agenda: BTreeMap::new(),
            planned: 0,
            has_plans: Arc::default(),
            sockets: Vec::new(),
        }
    }

    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.rng.random_ratio(1, times)
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }

    pub(crate) fn fork_rng(&mut self) -> StdRng {
        StdRng::from_rng(&mut self.rng)
    }

    pub(crate) fn at(&mut self, time: Millis, happening: Happening) {
        self.planned += 1;
        self.agenda.insert((time, self.planned), happening);
        self.has_plans.notify_one();
    }

    pub(crate) fn after(&mut self, delay_ms: Range<Millis>, happening: Happening) {
        let time = self.now + self.rng.random_range(delay_ms);
        self.at(time, happening);
    }

    pub(crate) fn next_time(&self) -> Option<Millis> {
        self.agenda.first_key_value().map(|(&(time, _), _)| time)
    }

    pub(crate) fn next_happening(&mut self) -> Option<Happening> {
        let ((time, _), happening) = self.agenda.pop_first()?;
        self.now = time;
        Some(happening)
    }

    pub(crate) fn put_off_by(&mut self, ms: Millis) {
        let agenda = std::mem::take(&mut self.agenda).into_iter();
        self.agenda =
            agenda.map(|((time, order), happening)| ((time + ms, order), happening)).collect();
    }

    pub(crate) fn lose_server(&mut self) {
        self.agenda.retain(|_, happening| !matches!(happening, Happening::ToServer(..)));
    }

    pub(crate) fn connect(&mut self, tab: usize) -> SocketId {
        let one_way_ms = self.pick(&[0, 5, 20, 60, 150]);
        self.sockets.push(Socket { tab, one_way_ms, arrivals: [0; 2] });
        self.sockets.len() - 1
    }

    pub(crate) fn tab_of(&self, socket: SocketId) -> usize {
        self.sockets[socket].tab
    }

    pub(crate) fn round_trip_ms(&self, socket: SocketId) -> Millis {
        2 * self.sockets[socket].one_way_ms
    }

    pub(crate) fn send_up(&mut self, socket: SocketId, message: ClientMessage) {
        let time = self.arrival(socket, 0);
        self.at(time, Happening::ToServer(socket, Some(message)));
    }

    pub(crate) fn send_down(&mut self, socket: SocketId, delivery: Delivery) {
        let time = self.arrival(socket, 1);
        self.at(time, Happening::ToTab(socket, delivery));
    }

    /// The server may learn of it long after the tab has opened its next socket.
    pub(crate) fn close(&mut self, socket: SocketId) {
        let time = self.arrival(socket, 0) + self.pick(&[0, 0, 3000, 20_000]);
        self.at(time, Happening::ToServer(socket, None));
    }

    fn arrival(&mut self, socket: SocketId, way: usize) -> Millis {
        let longest_stall_ms = if self.one_in(200) { 5000 } else { 10 };
        let stall_ms = self.rng.random_range(0..longest_stall_ms);
        let socket = &mut self.sockets[socket];
        socket.arrivals[way] = socket.arrivals[way].max(self.now + socket.one_way_ms + stall_ms);
        socket.arrivals[way]
    }
}
