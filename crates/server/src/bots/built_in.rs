//! The server's own bots. Each has a connection and an outbox, as a socket has, and so obeys every
//! rule that a person does.

use std::sync::Arc;

use axum::extract::ws::close_code;
use tilerace_core::room::{Command, not_host, seats_taken};
use tilerace_core::wire::{AddBot, ClientMessage, Refusal, RoomView, ServerMessage};
use tilerace_core::{Level, Millis, Player, PlayerId, refusal};

use super::{Bot, Style, Wire};
use crate::directory::Attachment;
use crate::limits::{Address, Portion, Quota, Shortage};
use crate::outbox::Outbox;
use crate::rooms::{Connection, Displacement, Occupant, RoomHandle, Rooms, Seat};

/// Long enough for the audience to read the result.
const EXHIBITION_REST_MS: Millis = 7000;
const WAIT_FOR_THE_LOST_MS: Millis = 60_000;
const EXHIBITION_LEVEL: Level = Level::ALL[2];

pub(crate) struct Bots {
    rooms: Arc<Rooms>,
    places: Quota,
}

impl Bots {
    pub(crate) fn new(rooms: Arc<Rooms>, max_bots: usize) -> Self {
        Self { rooms, places: Quota::new(max_bots) }
    }

    /// Seats a bot in the room whose host asks for it.
    pub(crate) fn add(
        &self,
        host: Option<&Seat>,
        from: Option<Address>,
        request: &AddBot,
    ) -> Result<(), Refusal> {
        let level = Level::new(request.level)?;
        let host @ Seat { room, .. } = host.ok_or_else(not_host)?;
        host.check_host()?;
        let player = room.read(|room| level.players().find(|bot| room.seat_of(bot.id).is_none()));
        let player = player.ok_or_else(seats_taken)?;
        self.seat(room, player, Bot::new(Style::Level(level), None), self.reserve(from, 1)?)
    }

    /// Seats a bot that has entered a tournament. It leaves after the room's one race.
    pub(crate) fn seat_entrant(
        &self,
        room: &RoomHandle,
        id: PlayerId,
        from: Option<Address>,
    ) -> Result<(), Refusal> {
        let mut all =
            Level::ALL.iter().flat_map(|&level| level.players().map(move |bot| (level, bot)));
        let (level, player) = all.find(|(_, bot)| bot.id == id).ok_or_else(seats_taken)?;
        let (bot, place) = (Bot::new(Style::Level(level), None), self.reserve(from, 1)?);
        self.spawn(room, player, bot, Some(place), |room| room.result.is_some().then_some(0))
    }

    /// Seats two bots who race whenever someone watches.
    pub(crate) fn start_exhibition(&self, room: &RoomHandle) {
        for player in EXHIBITION_LEVEL.players().take(2) {
            let bot = Bot::new(Style::Level(EXHIBITION_LEVEL), Some(EXHIBITION_REST_MS));
            // Nobody knows the room's code yet, so both seats are free.
            let _ = self.spawn(room, player, bot, None, |_| None);
        }
    }

    pub(super) fn reserve(&self, from: Option<Address>, places: usize) -> Result<Portion, Refusal> {
        self.places.take(from, places).map_err(|shortage| match shortage {
            Shortage::TooLarge => {
                refusal!(Busy, "bot_too_large", "This server has no place for that bot or ghost.")
            }
            Shortage::Share(_) => refusal!(
                Busy,
                "bots_for_address",
                "Too many bots are racing for your address. Try again soon."
            ),
            Shortage::Full => {
                refusal!(Busy, "bots", "All of the server's bots are racing. Try again soon.")
            }
        })
    }

    /// The bot leaves with the last player who is not the server's own, or waits a while if they
    /// are only lost.
    pub(super) fn seat(
        &self,
        room: &RoomHandle,
        player: Player,
        bot: Bot,
        place: Portion,
    ) -> Result<(), Refusal> {
        self.spawn(room, player, bot, Some(place), |room| {
            let company = room.people().filter(|seat| !seat.player.is_house());
            match company.map(|seat| seat.connected).max() {
                Some(true) => None,
                Some(false) => Some(WAIT_FOR_THE_LOST_MS),
                None => Some(0),
            }
        })
    }

    fn spawn(
        &self,
        room: &RoomHandle,
        player: Player,
        mut bot: Bot,
        place: Option<Portion>,
        leaves_in: fn(&RoomView) -> Option<Millis>,
    ) -> Result<(), Refusal> {
        let (outbox, attachment) =
            (Arc::new(Outbox::new()), Attachment { session: rand::random(), number: 0 });
        let occupant = Arc::new(ClosesOutbox(outbox.clone()));
        let connection = Connection {
            player: player.id,
            attachment,
            outbox: outbox.clone(),
            route: None,
            occupant,
        };
        let mut wire =
            Inside { rooms: self.rooms.clone(), seat: room.seat(player, connection)?, outbox };
        tokio::spawn(async move {
            while bot.race(&mut wire, leaves_in).await.is_some() {}
            let _ = wire.seat.command(Command::Leave);
            drop(place);
        });
        Ok(())
    }
}

/// Ends a bot's loop when the bot loses its seat.
struct ClosesOutbox(Arc<Outbox>);

impl Occupant for ClosesOutbox {
    fn seated(self: Arc<Self>, _: Seat) -> bool {
        true
    }

    fn displaced(self: Arc<Self>, _: Attachment, _: Displacement) {
        self.0.close(close_code::NORMAL);
    }
}

/// A wire with no socket.
struct Inside {
    rooms: Arc<Rooms>,
    seat: Seat,
    outbox: Arc<Outbox>,
}

impl Wire for Inside {
    async fn receive(&mut self) -> Option<ServerMessage> {
        self.outbox.next_message(|| self.seat.resync(&self.outbox)).await
    }

    /// A refusal needs no answer: the bot asks again, or the next `room` ends its race.
    async fn send(&mut self, message: ClientMessage) {
        let _ = match message {
            ClientMessage::Move(batch) => self.seat.play(batch, 0).0,
            ClientMessage::Ready(request) => self.rooms.ready(&self.seat, &request),
            _ => Ok(()),
        };
    }
}
