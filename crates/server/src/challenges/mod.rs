//! Challenges: sealed boards that each player may race once. The daily boards are the server's own.

mod daily;
mod view;

use std::sync::Arc;

use tilerace_core::room::Seal;
use tilerace_core::wire::{Attempt, ErrorCode, Refusal, SettingsPatch};
use tilerace_core::{Board, ChallengeId, PlayerId, Shuffle, Size, refusal};
use tilerace_records::challenges::OPEN_MS;

pub(crate) use view::ChallengeView;

use crate::clock;
use crate::limits::{Address, Limits};
use crate::lobby::{Lobby, Session};
use crate::players::Identity;
use crate::store::{Challenge, Store};

const MAX_OPEN_FOR_A_PLAYER: i64 = 100;

pub(crate) struct Challenges {
    pub(crate) store: Arc<Store>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) limits: Arc<Limits>,
}

impl Challenges {
    /// `rival` is told of it once the owner has solved it.
    pub(crate) async fn create(
        &self,
        from: Address,
        owner: &Identity,
        size: Size,
        rival: Option<PlayerId>,
    ) -> Result<Challenge, Refusal> {
        self.limits.rooms.charge(from)?;
        let rival = rival.filter(|&rival| rival != owner.id);
        if let Some(rival) = rival {
            self.limits.charge_invitation(from, owner.id, rival)?;
        }
        let journal = &self.lobby.rooms.services.journal;
        owner.enrol(journal);
        // Also for one who is stored, so that the challenge shows a name that was just changed.
        journal.flush().await?;
        let challenge = Challenge {
            id: ChallengeId::random(&mut rand::rng()),
            size,
            board: Some(fresh_board(size)),
            day: None,
            owner: Some(owner.id),
            rival,
            closes_at: clock::date() + OPEN_MS,
        };
        if !self.store.add_challenge(&challenge, MAX_OPEN_FOR_A_PLAYER).await? {
            return Err(refusal!(
                NotNow,
                "open_challenges",
                "You have {count} open challenges, which is the most. Each closes after a week.",
                count = MAX_OPEN_FOR_A_PLAYER
            ));
        }
        Ok(challenge)
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Challenge, Refusal> {
        let id = id.parse().map_err(|_| no_such_challenge())?;
        let stored = self.store.challenge(id).await?;
        stored.or_else(|| daily::unraced_by_id(id)).ok_or_else(no_such_challenge)
    }

    /// Seats a session in a room for its player's attempt. The checks here only give a clear
    /// answer: the store itself refuses a second attempt, just before the deal.
    pub(crate) async fn attempt(
        &self,
        session: &Arc<Session>,
        request: &Attempt,
    ) -> Result<(), Refusal> {
        let (mut challenge, player) = (self.find(&request.challenge).await?, session.identity.id);
        self.check_unspent(challenge.id, player).await?;
        if clock::date() + self.lobby.rooms.timing.countdown_ms >= challenge.closes_at {
            return Err(refusal!(NotNow, "challenge_closed", "That challenge has closed."));
        }
        if challenge.board.is_none() {
            challenge.board = Some(fresh_board(challenge.size));
            challenge = self.store.add_daily(&challenge).await?;
        }
        let mut settings = SettingsPatch::default();
        settings.board = challenge.board.as_ref().map(Board::to_string);
        let attempt_closes_at = Some(challenge.closes_at);
        let seal = Seal { challenge: challenge.id, player, attempt_closes_at };
        match session.race_alone(&settings, request.takeover, |room| room.seal(seal)).await {
            // Another socket of the player may have been dealt this board meanwhile.
            Err(refusal) if refusal.code == ErrorCode::InRace => {
                self.check_unspent(challenge.id, player).await.and(Err(refusal))
            }
            outcome => outcome,
        }
    }

    async fn check_unspent(&self, challenge: ChallengeId, player: PlayerId) -> Result<(), Refusal> {
        if self.store.has_attempted(challenge, player).await? {
            return Err(refusal!(NotNow, "spent", "You have had your one attempt at that board."));
        }
        Ok(())
    }
}

fn fresh_board(size: Size) -> Board {
    Shuffle::Uniform.deal(size, &mut rand::rng())
}

fn no_such_challenge() -> Refusal {
    refusal!(NotFound, "challenge", "No challenge has that id.")
}
