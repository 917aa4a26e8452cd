//! Who has entered, under what name, and whether they are there.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Refusal, TournamentPhase as Phase};
use tilerace_core::{Level, Millis, Name, Player, PlayerId, refusal};

use crate::Tournament;

pub const MAX_ENTRANTS: usize = 1000;
/// With those who have been removed, and are remembered so that they stay out.
const MAX_REMEMBERED: usize = 2 * MAX_ENTRANTS;
/// Someone who left this recently may only be reloading the page.
const JUST_LEFT_MS: Millis = 10_000;
/// A generated name that is taken is drawn again this often, before it gets a number.
const NAME_DRAWS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Absent,
    /// There, but in a race elsewhere.
    Busy,
    Free,
}

/// A player who asks to enter.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Applicant {
    pub player: Player,
    /// The name that they ask for, if not their own.
    pub name: Option<Name>,
    /// At the tournament's size.
    pub rating: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// With the name that they have here. None once their account is deleted.
    #[serde(skip)]
    pub(crate) player: Option<Player>,
    /// [`Name::key`], which spares most names the slower comparison.
    #[serde(skip)]
    name_key: String,
    /// Lower for an earlier entry.
    pub(crate) order: u64,
    pub(crate) rating: i64,
    pub(crate) status: Status,
    /// Why they were removed or disqualified.
    pub(crate) reason: Option<String>,
    pub(crate) presence: Presence,
    left_at: Option<Millis>,
    /// In an arena, when their break ends. From then on they are waiting.
    pub(crate) free_at: Millis,
    /// Set at the end, for one who raced.
    pub(crate) final_place: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Active,
    Paused,
    Disqualified,
    Removed,
    /// Withdrew before the start. The next to enter takes the index.
    Vacant,
}

impl Entrant {
    pub(crate) fn id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|player| player.id)
    }

    pub(crate) fn set_player(&mut self, player: Option<Player>) {
        self.name_key = player.as_ref().map(|player| player.name.key()).unwrap_or_default();
        self.player = player;
    }

    pub(crate) fn set_name(&mut self, name: Name) {
        self.set_player(self.player.as_ref().map(|old| Player::new(old.id, name, old.kind)));
    }

    pub(crate) fn set_presence(&mut self, presence: Presence, now: Millis) {
        if presence != self.presence {
            (self.presence, self.left_at) =
                (presence, (presence == Presence::Absent).then_some(now));
        }
    }

    /// Whether they are in the standings.
    pub(crate) fn is_listed(&self) -> bool {
        !matches!(self.status, Status::Removed | Status::Vacant)
    }

    /// Whether their results no longer count.
    pub(crate) fn is_struck(&self) -> bool {
        !matches!(self.status, Status::Active | Status::Paused)
    }

    /// Whether they can never race here again.
    pub(crate) fn is_barred(&self) -> bool {
        self.is_struck() || self.player.is_none()
    }

    pub(crate) fn is_active(&self) -> bool {
        self.status == Status::Active && self.player.is_some()
    }

    pub(crate) fn is_present(&self) -> bool {
        self.presence != Presence::Absent
    }

    /// Whether they can be seated now.
    pub(crate) fn is_free(&self) -> bool {
        self.is_active() && self.presence == Presence::Free
    }

    /// Whether they are present, or have only just left.
    pub(crate) fn is_around(&self, now: Millis) -> bool {
        self.is_present() || self.left_at.is_some_and(|at| now < at + JUST_LEFT_MS)
    }
}

impl Tournament {
    /// Signs a player up, or brings them back. `generate` gives a name for a guest.
    pub fn enter(
        &mut self,
        applicant: Applicant,
        generate: impl FnMut() -> Name,
    ) -> Result<(), Refusal> {
        let Applicant { player, name, rating } = applicant;
        if let Some(index) = self.index_of(player.id) {
            return self.bring_back(index);
        }
        self.check_takes_entries()?;
        if self.head.locked {
            return Err(refusal!(RoomFull, "entries_locked", "The organiser has closed entries."));
        }
        let name = match name {
            _ if self.head.settings.generated_names => self.generated_name(generate),
            Some(name) => self.check_name_free(&name, None).map(|()| name)?,
            None => self.numbered(player.name),
        };
        self.add_entrant(Player::new(player.id, name, player.kind), rating);
        Ok(())
    }

    fn bring_back(&mut self, index: usize) -> Result<(), Refusal> {
        let entrant = &mut self.entrants[index];
        match entrant.status {
            Status::Removed => {
                return Err(refusal!(
                    RoomFull,
                    "entrant_removed",
                    "The organiser has removed you from this tournament."
                ));
            }
            Status::Paused if !self.head.phase.has_ended() => {
                (entrant.status, entrant.free_at) = (Status::Active, entrant.free_at.max(self.now));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_takes_entries(&self) -> Result<(), Refusal> {
        self.check_not_ended()?;
        if !self.head.seeds.is_empty() {
            return Err(refusal!(NotNow, "bracket_drawn", "The bracket has been drawn already."));
        }
        let remembered = self.entrants.iter().filter(|one| one.status != Status::Vacant).count();
        if self.entrant_count() >= MAX_ENTRANTS || remembered >= MAX_REMEMBERED {
            return Err(refusal!(RoomFull, "tournament_full", "The tournament is full."));
        }
        Ok(())
    }

    fn add_entrant(&mut self, player: Player, rating: i64) {
        self.head.entries_made += 1;
        let mut entrant = Entrant {
            player: None,
            name_key: String::new(),
            order: self.head.entries_made,
            rating,
            status: Status::Active,
            reason: None,
            presence: Presence::Free,
            left_at: None,
            free_at: self.now,
            final_place: None,
        };
        entrant.set_player(Some(player));
        match self.entrants.iter_mut().find(|one| one.status == Status::Vacant) {
            Some(vacant) => *vacant = entrant,
            None => self.entrants.push(entrant),
        }
    }

    /// Adds built-in bots of every level until there are this many entrants, or none is left.
    pub(crate) fn fill_with_bots(&mut self, entrants: usize) -> Result<(), Refusal> {
        self.check_takes_entries()?;
        let mut bots: Vec<_> =
            Level::ALL.iter().rev().flat_map(|level| level.players().enumerate()).collect();
        bots.sort_by_key(|&(copy, _)| copy);
        bots.retain(|(_, bot)| self.index_of(bot.id).is_none());
        for (_, bot) in bots.into_iter().take(entrants.saturating_sub(self.entrant_count())) {
            self.add_entrant(Player::new(bot.id, self.numbered(bot.name), bot.kind), 0);
        }
        Ok(())
    }

    /// Before the start this takes the entry back. Later it pauses the entrant, who keeps their
    /// points, and in a bracket forfeits their match.
    pub fn withdraw(&mut self, player: PlayerId) {
        match (self.index_of(player), self.head.phase) {
            (Some(index), _) if self.entrants[index].is_struck() => {}
            (Some(index), Phase::Open) => self.vacate(index),
            (Some(index), Phase::Running) => self.entrants[index].status = Status::Paused,
            _ => {}
        }
    }

    /// For a player whose account has been deleted. Their results stay, with no name on them.
    pub fn forget(&mut self, player: PlayerId) {
        self.owner.take_if(|owner| *owner == player);
        self.referees.remove(&player);
        if let Some(index) = self.index_of(player) {
            self.entrants[index].set_player(None);
            self.vacate_the_deleted();
        }
    }

    pub(crate) fn vacate_the_deleted(&mut self) {
        for index in 0..self.entrants.len() {
            if self.head.phase == Phase::Open && self.entrants[index].player.is_none() {
                self.vacate(index);
            }
        }
    }

    fn vacate(&mut self, index: usize) {
        self.entrants[index].set_player(None);
        self.entrants[index].status = Status::Vacant;
        self.head.decisions.retain(|decision| decision.entrant != index);
    }

    /// Whether it holds a player's id.
    pub fn knows(&self, player: PlayerId) -> bool {
        self.is_in_control(player) || self.index_of(player).is_some()
    }

    /// Each player who raced, with their place. There are none until it is over.
    pub fn final_places(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.entrants.iter().filter_map(|one| one.final_place.zip(one.player.as_ref()))
    }

    pub(crate) fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.id() == Some(player))
    }

    pub(crate) fn entrant_count(&self) -> usize {
        self.entrants.iter().filter(|entrant| entrant.is_listed()).count()
    }

    pub(crate) fn check_name_free(&self, name: &Name, own: Option<usize>) -> Result<(), Refusal> {
        if self.is_name_taken(name, own) {
            return Err(refusal!(NameTaken, "entrant", "Another entrant has that name."));
        }
        Ok(())
    }

    fn is_name_taken(&self, name: &Name, own: Option<usize>) -> bool {
        let key = name.key();
        let others = self.entrants.iter().enumerate().filter(|&(index, _)| Some(index) != own);
        let mut alike = others.filter(|(_, other)| other.name_key == key);
        name.as_str() == Name::DELETED
            || alike
                .any(|(_, other)| other.player.as_ref().is_some_and(|p| p.name.passes_for(name)))
    }

    pub(crate) fn generated_name(&self, mut generate: impl FnMut() -> Name) -> Name {
        let free = (0..NAME_DRAWS).map(|_| generate()).find(|name| !self.is_name_taken(name, None));
        free.unwrap_or_else(|| self.numbered(generate()))
    }

    /// The name, with a number after it if it is taken.
    fn numbered(&self, name: Name) -> Name {
        /// Leaves room for the number, however the characters combine.
        const STEM_CHARS: usize = 19;
        if !self.is_name_taken(&name, None) {
            return name;
        }
        let stem: String = name.as_str().chars().take(STEM_CHARS).collect();
        let taken: HashSet<&str> = self
            .entrants
            .iter()
            .filter_map(|one| Some(one.player.as_ref()?.name.as_str()))
            .collect();
        let texts = (2..=MAX_REMEMBERED + 1).map(|number| format!("{stem} {number}"));
        let mut names =
            texts.filter(|text| !taken.contains(&text[..])).flat_map(|text| text.parse());
        names.find(|numbered| !self.is_name_taken(numbered, None)).unwrap_or(name)
    }
}
