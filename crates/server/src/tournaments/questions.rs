//! What a server asks of a tournament. The answer is worked out here, whichever server asks.

use std::collections::HashMap;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Field, OwnEntry, Refusal, TournamentNews};
use tilerace_core::{PlayerId, RoomCode, Size, TournamentCode};
use tilerace_tournament::{Action, Applicant, Measure, Paging, Snapshot, View};
use tokio::time::timeout;

use super::running::{Attendee, Published, Running};
use crate::clock;
use crate::cluster::{NodeId, Topic};

/// How long a [`Refresh`] is held back while nothing is new.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub(super) trait Question:
    Serialize + DeserializeOwned + Clone + Send + Sync + 'static
{
    /// Its topic on the bus.
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send;

    /// None if the driver has stopped, so that the question is to be asked again.
    fn put_to(
        self,
        running: &Running,
    ) -> impl Future<Output = Option<Result<Self::Answer, Refusal>>> + Send;
}

/// A question that a snapshot answers, so that a tournament which has ended needs no owner for it.
pub(super) trait Reading:
    Serialize + DeserializeOwned + Clone + Send + Sync + 'static
{
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send;

    fn read(self, snapshot: &Snapshot) -> Result<Self::Answer, Refusal>;
}

impl<R: Reading> Question for R {
    const NAME: &str = R::NAME;
    type Answer = R::Answer;

    async fn put_to(self, running: &Running) -> Option<Result<R::Answer, Refusal>> {
        (!running.has_stopped()).then(|| self.read(&running.snapshot()))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Addressed<Q> {
    pub(super) code: TournamentCode,
    pub(super) question: Q,
}

impl<Q: Question> Topic for Addressed<Q> {
    const NAME: &str = Q::NAME;
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Look {
    pub(super) paging: Paging,
    pub(super) reader: Option<PlayerId>,
}

impl Reading for Look {
    const NAME: &str = "tournament.look";
    type Answer = View;

    fn read(self, snapshot: &Snapshot) -> Result<View, Refusal> {
        Ok(snapshot.view(self.paging, self.reader, clock::date()))
    }
}

/// Asks how a tournament stands for one player.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Brief(pub(super) PlayerId);

#[derive(Serialize, Deserialize)]
pub(super) struct Briefing {
    pub(super) news: TournamentNews,
    pub(super) size: Size,
    /// Whether they are an entrant or an organiser.
    pub(super) is_known: bool,
    pub(super) control: Result<(), Refusal>,
}

impl Reading for Brief {
    const NAME: &str = "tournament.brief";
    type Answer = Briefing;

    fn read(self, snapshot: &Snapshot) -> Result<Briefing, Refusal> {
        let (Self(player), tournament) = (self, snapshot.tournament());
        Ok(Briefing {
            news: snapshot.news(Some(player), clock::date()),
            size: tournament.settings().size,
            is_known: tournament.knows(player),
            control: tournament.check_control(player),
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Csv;

impl Reading for Csv {
    const NAME: &str = "tournament.csv";
    type Answer = String;

    fn read(self, snapshot: &Snapshot) -> Result<String, Refusal> {
        Ok(snapshot.results_csv())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CheckPhoto(pub(super) PlayerId);

impl Reading for CheckPhoto {
    const NAME: &str = "tournament.photo";
    type Answer = ();

    fn read(self, snapshot: &Snapshot) -> Result<(), Refusal> {
        snapshot.tournament().check_photo_from(self.0)
    }
}

/// Each is for the driver. A player in it is the one who asks.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Change {
    Enter {
        applicant: Applicant,
        node: NodeId,
        attendee: Attendee,
    },
    Withdraw(PlayerId),
    Act(PlayerId, Action),
    /// With the key.
    Appoint(PlayerId, String),
    Delete(PlayerId),
    /// Their account has been deleted.
    Forget(PlayerId),
    /// From an admin.
    Moderate(Measure),
}

impl Question for Change {
    const NAME: &str = "tournament.change";
    type Answer = ();

    async fn put_to(self, running: &Running) -> Option<Result<(), Refusal>> {
        // So that they count as present from the moment that they are in.
        if let Self::Enter { applicant, node, attendee } = &self {
            running.add_attendee(*node, applicant.player.id, *attendee);
        }
        running.change(self).await
    }
}

/// An audience says who is in it, and waits for whatever is new.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Refresh {
    pub(super) node: NodeId,
    pub(super) attendees: HashMap<PlayerId, Attendee>,
    /// Everyone who gets the news, entered or not.
    pub(super) readers: Vec<PlayerId>,
    /// The oldest that any of them has.
    pub(super) revision: u64,
    /// Of the last answer.
    pub(super) tick: Option<u64>,
    pub(super) wants_field: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Refreshed {
    pub(super) tick: u64,
    /// With the readers' entries. None if everyone has it.
    pub(super) news: Option<(TournamentNews, HashMap<PlayerId, OwnEntry>)>,
    /// Those whom this node is to seat.
    pub(super) calls: Vec<(PlayerId, RoomCode)>,
    pub(super) field: Option<Field>,
}

impl Question for Refresh {
    const NAME: &str = "tournament.refresh";
    type Answer = Refreshed;

    async fn put_to(self, running: &Running) -> Option<Result<Refreshed, Refusal>> {
        let Self { node, attendees, readers, revision, tick, wants_field } = self;
        running.set_attendance(node, attendees);
        let is_new = |now: &Published| Some(now.tick) != tick || now.snapshot.revision() > revision;
        if !readers.is_empty() {
            let _ = timeout(LONGEST_WAIT, running.published.subscribe().wait_for(is_new)).await;
        }
        let Published { tick, snapshot, calls, field } = running.published.borrow().clone();
        let news = (snapshot.revision() > revision).then(|| {
            let entries =
                readers.iter().filter_map(|&one| Some((one, snapshot.entry(one)?.clone())));
            (snapshot.news(None, clock::date()), entries.collect())
        });
        let attendees = if calls.is_empty() { HashMap::new() } else { running.attendees() };
        let is_here =
            |(player, _): &(PlayerId, _)| attendees.get(player).is_some_and(|at| at.0 == node);
        let calls = calls.iter().map(|(&player, &room)| (player, room)).filter(is_here).collect();
        let field = field.filter(|_| wants_field).map(|field| Field::clone(&field));
        (!running.has_stopped()).then_some(Ok(Refreshed { tick, news, calls, field }))
    }
}
