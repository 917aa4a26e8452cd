//! The sockets on this server that have entered or follow one tournament. Its task asks the owner
//! for news over and over, so it needs no repair when the tournament changes servers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::{
    ErrorCode, Field, OwnEntry, ServerMessage, TournamentNews, TournamentPhase,
};
use tilerace_core::{Millis, PlayerId, RoomCode, TournamentCode};
use tilerace_tournament::Presence;
use tokio::sync::Notify;
use tokio::time::sleep;

use super::Tournaments;
use super::questions::{Refresh, Refreshed};
use super::running::Attendee;
use crate::clock;
use crate::cluster::NodeId;
use crate::directory::SessionId;
use crate::lobby::{SOCKETS_PER_TURN, Session};
use crate::outbox::Frame;

/// Between two refreshes. It grows with the audience, whose every member may get a message.
const SHORTEST_REST: Duration = Duration::from_millis(10);
const REST_PER_MEMBER: Duration = Duration::from_micros(250);
const LONGEST_REST: Duration = Duration::from_millis(500);
/// How long a refresh may take before a change in the audience starts it afresh.
const UNDISTURBED: Duration = Duration::from_millis(50);
const RETRY_EVERY: Duration = Duration::from_millis(250);
/// How long those who saw a tournament end still hear of corrections, or of its running again.
const AFTERMATH_MS: Millis = 30 * 60 * 1000;

#[derive(Default)]
pub(super) struct Audiences(Mutex<HashMap<TournamentCode, Arc<Audience>>>);

#[derive(Default)]
struct Audience {
    members: Mutex<HashMap<SessionId, Member>>,
    changed: Notify,
}

pub(super) struct Member {
    session: Arc<Session>,
    /// The date of its `enter`.
    pub(super) entered_at: Option<Millis>,
    pub(super) is_following: bool,
    /// Of its latest news. None until its request has been answered.
    pub(super) revision: Option<u64>,
    is_being_seated: bool,
    /// Whether a call has found the player in another race, which has not ended.
    is_busy: bool,
}

impl Tournaments {
    /// Changes a socket's part in an audience. It leaves when it has none.
    pub(super) fn attend(
        self: &Arc<Self>,
        code: TournamentCode,
        session: &Arc<Session>,
        change: impl FnOnce(&mut Member),
    ) {
        let mut audiences = self.audiences.0.lock();
        let audience = audiences.get(&code).cloned().unwrap_or_default();
        let mut members = audience.members.lock();
        let member = members.entry(session.id()).or_insert_with(|| Member {
            session: session.clone(),
            entered_at: None,
            is_following: false,
            revision: None,
            is_being_seated: false,
            is_busy: false,
        });
        change(member);
        if member.entered_at.is_none() && !member.is_following {
            members.remove(&session.id());
        } else if audiences.insert(code, audience.clone()).is_none() {
            tokio::spawn(audience.clone().serve(self.clone(), code));
        }
        audience.changed.notify_one();
    }
}

impl Audience {
    async fn serve(self: Arc<Self>, tournaments: Arc<Tournaments>, code: TournamentCode) {
        let (mut tick, mut last_news, mut last_field, mut ended_at) = (None, None, None, None);
        while ended_at.is_none_or(|at| clock::now() < at + AFTERMATH_MS) {
            let mut asked = Vec::new();
            let refreshing = async {
                let registry = tournaments.registry().await?;
                registry.ask(code, self.refresh(registry.lease().id, tick, &mut asked)).await
            };
            let disturbed = async {
                sleep(UNDISTURBED).await;
                self.changed.notified().await;
            };
            let answer = tokio::select! {
                answer = refreshing => answer,
                () = disturbed => continue,
            };
            match answer {
                Ok(Refreshed { tick: latest, news, calls, field }) => {
                    tick = Some(latest);
                    if let Some((news, entries)) = news {
                        ended_at = ended_at.or(news.phase.has_ended().then(clock::now));
                        self.tell_news(&asked, &news, |player| entries.get(&player).cloned()).await;
                        last_news = Some(news);
                    }
                    self.call(&tournaments, calls);
                    if let Some(field) = field.as_ref().filter(|_| field != last_field) {
                        self.show(&asked, field).await;
                    }
                    last_field = field;
                }
                Err(refusal) if refusal.code == ErrorCode::NotFound => {
                    self.tell_of_deletion(code, last_news).await;
                    break;
                }
                Err(_) => sleep(RETRY_EVERY).await,
            }
            // The owner has now been told that nobody is left, or will take the silence for that.
            if asked.is_empty() && self.close_if_empty(&tournaments, code) {
                return;
            }
            sleep((SHORTEST_REST + REST_PER_MEMBER * asked.len() as u32).min(LONGEST_REST)).await;
        }
        tournaments.audiences.0.lock().remove(&code);
    }

    fn close_if_empty(&self, tournaments: &Tournaments, code: TournamentCode) -> bool {
        let mut audiences = tournaments.audiences.0.lock();
        self.members.lock().is_empty() && audiences.remove(&code).is_some()
    }

    /// Also notes the sessions that the answer will be for.
    fn refresh(&self, node: NodeId, tick: Option<u64>, asked: &mut Vec<SessionId>) -> Refresh {
        let members = self.members.lock();
        asked.extend(members.keys());
        let mut entered: Vec<&Member> =
            members.values().filter(|one| one.entered_at.is_some()).collect();
        entered.sort_by_key(|one| one.entered_at);
        let attendee = |one: &Member| {
            let presence = if one.is_busy { Presence::Busy } else { Presence::Free };
            Some((one.session.identity.id, Attendee { since: one.entered_at?, presence }))
        };
        Refresh {
            node,
            attendees: entered.into_iter().filter_map(attendee).collect(),
            readers: members.values().map(|one| one.session.identity.id).collect(),
            revision: members.values().filter_map(|one| one.revision).min().unwrap_or(u64::MAX),
            tick,
            wants_field: members.values().any(|one| one.is_following),
        }
    }

    /// Serves a few members at a time, so that no audience is large enough to hold up a racer.
    async fn in_turns(&self, sessions: &[SessionId], mut serve: impl FnMut(&mut Member)) {
        for (turn, sessions) in sessions.chunks(SOCKETS_PER_TURN).enumerate() {
            if turn > 0 {
                tokio::task::yield_now().await;
            }
            let mut members = self.members.lock();
            sessions.iter().for_each(|id| _ = members.get_mut(id).map(&mut serve));
        }
    }

    async fn tell_news(
        &self,
        sessions: &[SessionId],
        news: &TournamentNews,
        entry_of: impl Fn(PlayerId) -> Option<OwnEntry>,
    ) {
        let frame_for = |you| {
            let mut own = Box::new(news.clone());
            own.you = you;
            Frame::of(&ServerMessage::Tournament(own))
        };
        let for_strangers = frame_for(None);
        self.in_turns(sessions, |member| {
            if member.revision.is_some_and(|known| known < news.revision) {
                member.revision = Some(news.revision);
                let entry = entry_of(member.session.identity.id);
                member.session.tell(if entry.is_some() {
                    frame_for(entry)
                } else {
                    for_strangers.clone()
                });
            }
        })
        .await;
    }

    /// To a client it has been cancelled. One that asks for more learns that it is gone.
    async fn tell_of_deletion(&self, code: TournamentCode, last: Option<TournamentNews>) {
        let mut news =
            last.unwrap_or_else(|| TournamentNews::new(code, String::new(), Default::default()));
        let (sessions, newest) = {
            let members = self.members.lock();
            (
                Vec::from_iter(members.keys().copied()),
                members.values().filter_map(|one| one.revision).max(),
            )
        };
        (news.phase, news.revision) = (TournamentPhase::Cancelled, newest.unwrap_or(0) + 1);
        self.tell_news(&sessions, &news, |_| None).await;
    }

    async fn show(&self, sessions: &[SessionId], field: &Field) {
        let frame = Frame::of(&ServerMessage::Field(Box::new(field.clone())));
        self.in_turns(sessions, |member| {
            if member.is_following && member.revision.is_some() {
                member.session.tell(frame.clone());
            }
        })
        .await;
    }

    fn call(self: &Arc<Self>, tournaments: &Arc<Tournaments>, calls: Vec<(PlayerId, RoomCode)>) {
        let mut calls = HashMap::<_, _>::from_iter(calls);
        let mut members = self.members.lock();
        let is_called = |one: &&mut Member| {
            one.entered_at.is_some() && calls.contains_key(&one.session.identity.id)
        };
        let mut called: Vec<&mut Member> = members.values_mut().filter(is_called).collect();
        called.sort_by_key(|one| std::cmp::Reverse(one.entered_at));
        for member in called {
            let Some(room) = calls.remove(&member.session.identity.id) else { continue };
            if member.revision.is_some() && !std::mem::replace(&mut member.is_being_seated, true) {
                tokio::spawn(self.clone().seat(tournaments.clone(), member.session.clone(), room));
            }
        }
    }

    /// One who is in another race counts as busy until that ends, and is then called again.
    async fn seat(
        self: Arc<Self>,
        tournaments: Arc<Tournaments>,
        session: Arc<Session>,
        room: RoomCode,
    ) {
        let update =
            |change: fn(&mut Member)| self.members.lock().get_mut(&session.id()).map(change);
        let answer = session.answer_call(room).await;
        if answer.is_err_and(|refusal| refusal.code == ErrorCode::InRace) {
            update(|member| member.is_busy = true);
            self.changed.notify_one();
            while update(|_| ()).is_some()
                && let Ok(Some(seat)) = tournaments.lobby.seating(session.identity.id).await
                && seat.is_racing
            {
                sleep(RETRY_EVERY).await;
            }
            update(|member| member.is_busy = false);
            self.changed.notify_one();
        }
        update(|member| member.is_being_seated = false);
    }
}
