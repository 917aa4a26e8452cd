//! One socket's part in tournaments. It may have entered one, and follow that or another.

use std::sync::Arc;

use tilerace_core::wire::{Enter, Refusal, ServerMessage, TournamentNews};
use tilerace_core::{Name, TournamentCode};
use tilerace_tournament::{Applicant, Presence};

use super::Tournaments;
use super::questions::{Brief, Briefing, Change};
use super::running::Attendee;
use crate::clock;
use crate::limits::Address;
use crate::lobby::Session;
use crate::outbox::Frame;

/// The socket is absent once this is dropped.
pub(crate) struct Follower {
    tournaments: Arc<Tournaments>,
    session: Arc<Session>,
    from: Address,
    entered: Option<TournamentCode>,
    followed: Option<TournamentCode>,
}

impl Follower {
    pub(crate) fn new(tournaments: Arc<Tournaments>, session: Arc<Session>, from: Address) -> Self {
        Self { tournaments, session, from, entered: None, followed: None }
    }

    async fn look_up(&self, code: &str) -> Result<Briefing, Refusal> {
        let (tournaments, player) = (&self.tournaments, self.session.identity.id);
        tournaments
            .by_code(self.from, code, Some(player), |code| tournaments.read(code, Brief(player)))
            .await
    }

    pub(crate) async fn enter(&mut self, request: &Enter) -> Result<(), Refusal> {
        let Briefing { news, size, .. } = self.look_up(&request.tournament).await?;
        if news.phase.has_ended() {
            return news
                .you
                .is_some()
                .then(|| self.answer(news))
                .ok_or_else(tilerace_tournament::has_ended);
        }
        let (tournaments, identity, code) =
            (self.tournaments.clone(), &self.session.identity, news.code);
        let name: Option<Name> = request.name.as_deref().map(str::parse).transpose()?;
        // One who is coming back keeps their name, and so does one whom an admin has renamed.
        let name = name.filter(|_| news.you.is_none() && !identity.is_name_locked());
        name.iter().try_for_each(|name| tournaments.decency.check(name.as_str()))?;
        let applicant = Applicant {
            player: identity.player(),
            name,
            rating: identity.rating(size).round() as i64,
        };
        let attendee = Attendee { since: clock::date(), presence: Presence::Free };
        identity.ensure_stored(&tournaments.journal).await?;
        let node = tournaments.registry().await?.lease().id;

        // Before the owner hears of it, so that no report from this server leaves the socket out.
        tournaments.attend(code, &self.session, |member| member.entered_at = Some(attendee.since));
        let before = self.entered.replace(code).filter(|&before| before != code);
        let entering = async {
            tournaments.change(code, Change::Enter { applicant, node, attendee }).await?;
            tournaments.read(code, Brief(self.session.identity.id)).await
        };
        // The one that it had entered before is given up only if this succeeds.
        let (answer, left) = match entering.await {
            Ok(briefing) => (Ok(briefing.news), before),
            Err(refusal) => (Err(refusal), std::mem::replace(&mut self.entered, before)),
        };
        self.leave(left);
        let news = answer?;
        let room = news.you.as_ref().and_then(|own| own.room);
        self.answer(news);
        // The player's last socket may be dead, and still hold the seat.
        if let Some(room) = room.filter(|_| request.takeover != Some(false)) {
            let _ = self.session.answer_call(room).await;
        }
        Ok(())
    }

    pub(crate) async fn withdraw(&mut self, code: &str) -> Result<(), Refusal> {
        let (mut briefing, player) = (self.look_up(code).await?, self.session.identity.id);
        if briefing.news.you.is_some() && !briefing.news.phase.has_ended() {
            self.tournaments.change(briefing.news.code, Change::Withdraw(player)).await?;
            briefing = self.tournaments.read(briefing.news.code, Brief(player)).await?;
        }
        self.answer(briefing.news);
        Ok(())
    }

    pub(crate) async fn follow(&mut self, code: Option<&str>) -> Result<(), Refusal> {
        let news = match code {
            Some(code) => Some(self.look_up(code).await?.news),
            None => None,
        };
        let live = news.as_ref().filter(|news| !news.phase.has_ended()).map(|news| news.code);
        // One that it saw end is followed for a while longer.
        let kept = live
            .or(self.followed.filter(|&old| news.as_ref().is_some_and(|news| news.code == old)));
        if let Some(old) =
            std::mem::replace(&mut self.followed, kept).filter(|&old| Some(old) != kept)
        {
            self.tournaments.attend(old, &self.session, |member| member.is_following = false);
        }
        live.inspect(|&code| {
            self.tournaments.attend(code, &self.session, |member| member.is_following = true)
        });
        news.into_iter().for_each(|news| self.answer(news));
        Ok(())
    }

    /// From here on the audience sends whatever is newer.
    fn answer(&self, news: TournamentNews) {
        let (code, revision) = (news.code, news.revision);
        let frame = Frame::of(&ServerMessage::Tournament(Box::new(news)));
        self.tournaments.attend(code, &self.session, |member| {
            member.revision = Some(revision);
            self.session.tell(frame);
        });
    }

    fn leave(&self, entered: Option<TournamentCode>) {
        entered.inspect(|&code| {
            self.tournaments.attend(code, &self.session, |member| member.entered_at = None)
        });
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        for code in [self.entered, self.followed].into_iter().flatten() {
            self.tournaments.attend(code, &self.session, |member| {
                (member.entered_at, member.is_following) = (None, false);
            });
        }
    }
}
