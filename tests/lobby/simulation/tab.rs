//! One of a player's browser tabs: what it does, and what it makes of what it hears.

use rand::RngExt;
use tilerace_core::wire::{
    ClientMessage, Create, EndRace, ErrorCode, Hello, HostOnly, Join, Lock, Phase, Ping, Queue,
    Ready, Remove, Rename, Resign, RoomView, SeatView, ServerMessage, SettingsPatch, Watch,
};
use tilerace_core::{Millis, Name, PlayerId, RoomCode};

use super::attempt::{Attempt, QUEUE_SIZES, SIZES};
use super::audit::Audit;
use super::network::{Delivery, Network, SocketId};
use super::screen::{self, Screen};

/// How many of the latest rooms people know the codes of.
const KNOWN_ROOMS: usize = 12;

pub(crate) struct Tab {
    player: PlayerId,
    pub(crate) socket: Option<SocketId>,
    screen: Screen,
    queued: bool,
    attempt: Option<Attempt>,
    /// A `ping` follows each request for a place, and no move is sent until its answer.
    unanswered: usize,
    last_request: Option<ClientMessage>,
}

fn own_seat(view: &RoomView) -> Option<&SeatView> {
    view.people().find(|seat| Some(seat.seat) == view.you)
}

fn join(code: RoomCode) -> ClientMessage {
    ClientMessage::Join(Join::new(code))
}

fn any_settings(net: &mut Network) -> SettingsPatch {
    let mut patch = SettingsPatch::default();
    patch.size = Some(net.pick(&SIZES).into());
    patch.board = net.one_in(8).then(|| "1 2 3/0 4 5".into());
    patch.capacity = Some(net.pick(&[2, 2, 3, 4, 16]));
    patch.first_to = Some(net.pick(&[1, 2, 2, 3]));
    patch.inspection_ms = Some(net.pick(&[0, 0, 2000]));
    patch.finish_window_ms = Some(net.pick(&[1000, 5000, 120_000]));
    patch
}

impl Tab {
    pub(crate) fn new(player: PlayerId) -> Self {
        Self {
            player,
            socket: None,
            screen: Screen::default(),
            queued: false,
            attempt: None,
            unanswered: 0,
            last_request: None,
        }
    }

    pub(crate) fn connect(&mut self, net: &mut Network, number: usize) {
        self.socket = Some(net.connect(number));
        let token = Some(self.player.to_string());
        self.request(net, ClientMessage::Hello(Hello::default().with_token(token)));
        self.last_request = None;
    }

    /// Forgets all but its own moves.
    pub(crate) fn lose_socket(&mut self) -> Option<SocketId> {
        let socket = self.socket;
        *self = Self { attempt: self.attempt.take(), ..Self::new(self.player) };
        socket
    }

    pub(crate) fn play_on(&mut self, net: &mut Network) {
        self.attempt.iter_mut().for_each(|attempt| attempt.play(net));
    }

    fn send(&self, net: &mut Network, message: ClientMessage) {
        let socket = self.socket.expect("only a connected tab sends");
        if net.one_in(20) && !matches!(message, ClientMessage::Hello(_) | ClientMessage::Ping(_)) {
            net.send_up(socket, message.clone());
        }
        net.send_up(socket, message);
    }

    fn request(&mut self, net: &mut Network, message: ClientMessage) {
        self.send(net, message.clone());
        self.last_request = Some(message);
        self.ping(net);
    }

    fn ping(&mut self, net: &mut Network) {
        self.send(net, ClientMessage::Ping(Ping { id: 0.into() }));
        self.unanswered += 1;
    }

    /// Does the next thing that a connected player might.
    pub(crate) fn act(&mut self, net: &mut Network, known_rooms: &[RoomCode]) {
        let known_rooms = &known_rooms[known_rooms.len().saturating_sub(KNOWN_ROOMS)..];
        if net.one_in(15) {
            return self.misbehave(net, known_rooms);
        }
        let Some(view) = &self.screen.view else {
            if !self.queued && self.unanswered == 0 {
                self.go_somewhere(net, known_rooms);
            }
            return;
        };
        match (own_seat(view), view.phase) {
            (Some(SeatView { board: Some(_), outcome: None, .. }), _) => {
                self.play_on(net);
                self.send_moves(net);
            }
            (Some(_), Phase::Countdown) => {}
            _ if net.one_in(if view.seats.len() < 2 { 4 } else { 10 }) => {
                self.go_somewhere(net, known_rooms)
            }
            (Some(own), Phase::Waiting | Phase::Over) if !own.ready => {
                self.send(net, ClientMessage::Ready(Ready { ready: None, round: Some(view.round) }))
            }
            (Some(_), _) if view.host == view.you && net.one_in(3) => {
                self.send(net, ClientMessage::Start)
            }
            _ => {}
        }
    }

    fn go_somewhere(&mut self, net: &mut Network, known_rooms: &[RoomCode]) {
        let code = (!known_rooms.is_empty()).then(|| net.pick(known_rooms));
        let request = match (net.rng.random_range(0..12), code) {
            (0, _) => {
                let settings = any_settings(net);
                ClientMessage::Create(Box::new(Create::new(settings)))
            }
            (1, Some(code)) => ClientMessage::Watch(Watch::new(code)),
            (2..8, Some(code)) => join(code),
            _ => ClientMessage::Queue(Queue::new(net.pick(&QUEUE_SIZES))),
        };
        self.request(net, request);
    }

    /// Does something whether or not this is the time for it.
    fn misbehave(&mut self, net: &mut Network, known_rooms: &[RoomCode]) {
        let view = self.screen.view.as_ref();
        let someone = view.and_then(|view| view.seats.last()).map(|seat| seat.player.id);
        let message = match net.rng.random_range(0..16) {
            0 => return self.go_somewhere(net, known_rooms),
            1 => return self.request(net, ClientMessage::Leave),
            2 | 3 => return self.last_request.take().map_or((), |last| self.request(net, last)),
            4 => return self.ping(net),
            5 => ClientMessage::Resign(Resign { round: view.map(|view| view.round) }),
            6 => ClientMessage::Ready(Ready { ready: net.pick(&[None, Some(false)]), round: None }),
            7 => ClientMessage::Rename(Rename { name: Name::friendly(&mut net.rng).to_string() }),
            8 => ClientMessage::Configure(Box::new(any_settings(net))),
            9 => ClientMessage::Lock(Lock { locked: net.pick(&[None, Some(false)]) }),
            10 => ClientMessage::Remove(Remove { player: someone.unwrap_or(self.player) }),
            11 => ClientMessage::ResetScore,
            12 => ClientMessage::EndRace(EndRace::default()),
            13 => {
                let mut request = HostOnly::default();
                request.on = net.pick(&[None, Some(false)]);
                ClientMessage::HostOnly(request)
            }
            _ => match self.attempt_in_hand().and_then(|attempt| attempt.bad_batch(net)) {
                Some(batch) => ClientMessage::Move(batch),
                None => return,
            },
        };
        self.send(net, message);
    }

    /// The attempt, if moves that are sent now will reach its race.
    fn attempt_in_hand(&mut self) -> Option<&mut Attempt> {
        let view = self.screen.view.as_ref().filter(|_| self.unanswered == 0)?;
        own_seat(view)?.board.as_ref()?;
        self.attempt.as_mut().filter(|attempt| attempt.is_for(view))
    }

    fn send_moves(&mut self, net: &mut Network) {
        if let Some(batch) = self.attempt_in_hand().and_then(|attempt| attempt.next_batch(net)) {
            self.send(net, ClientMessage::Move(batch));
        }
    }

    /// Gives the code of a room that this tab has just made.
    pub(crate) fn hear(
        &mut self,
        net: &mut Network,
        audit: &mut Audit,
        delivery: Delivery,
    ) -> Option<RoomCode> {
        match delivery {
            Delivery::Message(message) => return self.read(net, message),
            Delivery::Truth(truth) => {
                self.show_own_moves(&truth);
                self.screen.assert_shows(&truth);
                audit.count(if truth.you.is_some() {
                    "views compared"
                } else {
                    "spectators' views compared"
                });
            }
            Delivery::Pong(taken) => {
                self.unanswered -= 1;
                if let Some(taken) = taken {
                    let sent = self.attempt.as_ref().map(|own| own.sent);
                    assert_eq!(Some(taken), sent, "the moves of {}", self.player);
                    audit.count("move counts compared");
                }
            }
        }
        None
    }

    /// A mover is not told their own moves, and may be ahead of the server.
    fn show_own_moves(&mut self, truth: &RoomView) {
        if let (Some(view), Some(attempt)) = (&mut self.screen.view, &self.attempt)
            && let (Some(shown), Some(own)) = (own_seat(view), own_seat(truth))
            && shown.move_count < own.move_count
        {
            let taken = attempt.moves.get(shown.move_count..own.move_count);
            screen::play(view, own.seat, taken.expect("the server has moves that nobody made"));
        }
    }

    fn read(&mut self, net: &mut Network, message: ServerMessage) -> Option<RoomCode> {
        self.screen.see(&message);
        match message {
            ServerMessage::Welcome(welcome) => self.request(net, join(welcome.room?)),
            ServerMessage::Queued { .. } => (self.queued, self.screen.view) = (true, None),
            ServerMessage::Left | ServerMessage::Dismissed { .. } => self.be_nowhere(),
            ServerMessage::Error { refusal, .. } if refusal.code == ErrorCode::Replaced => {
                self.be_nowhere()
            }
            ServerMessage::Deal { go_in_ms, .. } => {
                // A crash can lose an unsaved race, whose round and even board may then come again.
                self.attempt = None;
                self.take_up_race(net.now + go_in_ms)
            }
            ServerMessage::Room(view) => {
                self.take_up_race(match view.elapsed_ms {
                    Some(elapsed_ms) => net.now - elapsed_ms,
                    None => net.now + view.ends_in_ms.unwrap_or(0),
                });
                let is_new = view.round == 0 && view.seats.len() == 1 && view.you == Some(0);
                return is_new.then_some(view.code);
            }
            _ => {}
        }
        None
    }

    fn be_nowhere(&mut self) {
        (self.queued, self.screen.view) = (false, None);
    }

    fn take_up_race(&mut self, go: Millis) {
        let Some(view) = &self.screen.view else { return };
        let (Some(deal), Some(own)) = (&view.deal, own_seat(view)) else { return };
        self.attempt.take_if(|attempt| !attempt.is_for(view));
        let attempt = self.attempt.get_or_insert_with(|| Attempt::new(view, deal, go));
        if let (Some(solution), Some(at)) = (&own.solution, &own.at) {
            attempt.rejoin(solution, at);
            attempt.go = go;
        }
    }
}
