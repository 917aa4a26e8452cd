//! Whether a race moves ratings. The room has its say first, with what it knows by itself.

use tilerace_core::rating::{PAIR_RACES_PER_DAY, RACES_TO_BE_RANKED, Unrated};
use tilerace_core::wire::Standing;

/// Anyone can make new guests, so only this many wins a day over ones who quit are rated.
const FORFEIT_WINS_PER_DAY: i64 = 3;

/// The standings of a race of two, best first.
pub type Duel<'a> = [&'a Standing; 2];

/// What is known of two racers before their race.
#[derive(Debug, Clone, Copy, Default)]
pub struct History {
    /// Rated ones, on the day of this race.
    pub races_together: i64,
    // The rest matters only where `is_forfeit` holds.
    pub loser_has_password: bool,
    /// At all sizes. A loser who has been deleted has none, and no password.
    pub loser_rated_races: i64,
    /// The winner's, on the day of this race.
    pub forfeit_wins: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Judgement {
    pub unrated: Option<Unrated>,
    /// Whether it adds to the winner's [`History::forfeit_wins`].
    pub is_forfeit_win: bool,
}

/// Why a pair from the queue cannot race for rating on this server, if it cannot.
pub fn of_pair(needs_password: bool, has_password: [bool; 2]) -> Option<Unrated> {
    (needs_password && has_password != [true; 2]).then_some(Unrated::PasswordRequired)
}

pub fn is_pair_limit_reached(races_together: i64) -> bool {
    races_together >= PAIR_RACES_PER_DAY
}

/// The two whose history decides, or why the race is unrated whatever that is.
pub fn candidates<'a>(
    by_the_room: Option<Unrated>,
    standings: &[&'a Standing],
) -> Result<Duel<'a>, Unrated> {
    by_the_room.map_or(standings.try_into().or(Err(Unrated::NotPeople)), Err)
}

/// Whether the loser quit, or never made a move.
pub fn is_forfeit([winner, loser]: Duel) -> bool {
    winner.place != loser.place && (loser.outcome.is_quit() || loser.move_count == 0)
}

pub fn judge(duel: Duel, history: History) -> Judgement {
    if is_pair_limit_reached(history.races_together) {
        return Judgement { unrated: Some(Unrated::PairLimit), is_forfeit_win: false };
    }
    let is_new = !history.loser_has_password && history.loser_rated_races < RACES_TO_BE_RANKED;
    // A beginner may well resign each rematch that the other has solved. The pair limit covers that.
    let is_solved_rematch = duel[0].time_ms.is_some() && history.races_together > 0;
    let is_forfeit_win = is_forfeit(duel) && is_new && !is_solved_rematch;
    let is_too_many = is_forfeit_win && history.forfeit_wins >= FORFEIT_WINS_PER_DAY;
    Judgement { unrated: is_too_many.then_some(Unrated::ForfeitLimit), is_forfeit_win }
}

/// Whether a race becomes rated when the operator clears its held solves.
pub fn is_rated_once_cleared(unrated: Option<Unrated>) -> bool {
    unrated == Some(Unrated::Held)
}
