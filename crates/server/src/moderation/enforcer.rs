//! A running server's part in moderation. It reads from the store what admins have decided, on
//! any node or from the command line, and brings its pages, rooms and tournaments into line.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use tilerace_core::wire::{Refusal, ServerMessage};
use tilerace_tournament::Measure;

use crate::clock;
use crate::lobby::{Lobby, Session};
use crate::outbox::Frame;
use crate::store::{Errand, Notice, Store};
use crate::tournaments::Tournaments;

const POLL_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Enforcer {
    store: Arc<Store>,
    lobby: Arc<Lobby>,
    tournaments: Arc<Tournaments>,
    /// Held while sockets are told of it, so that none hears an old one after a new one.
    notice: Mutex<Notice>,
    /// Held from reading the notice to showing it, for the same reason.
    reading: tokio::sync::Mutex<()>,
}

impl Enforcer {
    pub(crate) fn new(
        store: Arc<Store>,
        lobby: Arc<Lobby>,
        tournaments: Arc<Tournaments>,
    ) -> Arc<Self> {
        let (notice, reading) = Default::default();
        Arc::new(Self { store, lobby, tournaments, notice, reading })
    }

    /// Returns once the stored notice is in force.
    pub(crate) async fn start(self: &Arc<Self>) {
        self.show_notice().await;
        let own = self.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(POLL_EVERY).await;
                own.catch_up().await;
            }
        });
    }

    /// A failure only delays things until the next time.
    pub(crate) async fn catch_up(&self) {
        self.show_notice().await;
        let errands = self.store.errands().await.unwrap_or_default();
        join_all(errands.into_iter().map(async |(entry, errand)| {
            self.run(errand).await?;
            self.store.finish_errand(entry).await
        }))
        .await;
    }

    pub(crate) fn notice(&self) -> Notice {
        self.notice.lock().clone()
    }

    /// Tells a new socket of the notice, if there is one.
    pub(crate) fn brief(&self, session: &Session) {
        let notice = self.notice.lock();
        if *notice != Notice::default() {
            session.tell(frame_of(&notice));
        }
    }

    pub(crate) async fn show_notice(&self) {
        let _turn = self.reading.lock().await;
        let Some(new) = self.store.notice().await else { return };
        let mut notice = self.notice.lock();
        if new.paused && !notice.paused {
            tracing::warn!("an admin has stopped new races; `tilerace admin resume` allows them");
        }
        if new != *notice {
            self.lobby.rooms.set_paused(new.paused);
            self.lobby.sessions.tell_all(&frame_of(&new));
            *notice = new;
        }
    }

    async fn run(&self, errand: Errand) -> Result<(), Refusal> {
        let (lobby, tournaments) = (&self.lobby, &self.tournaments);
        match errand {
            Errand::CloseRoom(room) => lobby.close_room(room).await,
            Errand::RemoveRoomPhoto(room, photo) => lobby.remove_photo(room, photo).await,
            Errand::CloseTournament(code) => tournaments.moderate(code, Measure::Close).await,
            Errand::RemoveTournamentPhoto(code, photo) => {
                tournaments.moderate(code, Measure::RemovePhoto(photo)).await
            }
            Errand::RenameEntrant(player, name) => {
                for code in self.store.open_entries(player).await? {
                    tournaments.moderate(code, Measure::Rename(player, name.clone())).await?;
                }
                Ok(())
            }
        }
    }
}

fn frame_of(Notice { announcement, paused }: &Notice) -> Frame {
    let shown = announcement.as_ref();
    let ends_in_ms = shown.map(|shown| shown.ends_at.saturating_sub(clock::date()));
    Frame::of(&ServerMessage::notice(shown.map(|shown| shown.text.clone()), ends_in_ms, *paused))
}
