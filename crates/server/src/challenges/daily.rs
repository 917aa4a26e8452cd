//! The daily boards. One is drawn and stored when someone first asks to race it, so reading a page
//! writes nothing. Until then it has only its id, which every node works out alike.

use jiff::civil::Date;
use rand::SeedableRng;
use rand::rngs::StdRng;
use sha2::{Digest, Sha256};
use tilerace_core::queue::QUEUE_SIZES;
use tilerace_core::wire::Refusal;
use tilerace_core::{ChallengeId, Size, client_bug, refusal};

use super::Challenges;
use crate::clock;
use crate::store::{Challenge, calendar};

pub(super) fn today() -> Date {
    calendar().day_of(clock::date())
}

fn unraced(size: Size, day: Date) -> Challenge {
    let mut by_name = StdRng::from_seed(Sha256::digest(format!("{size} {day}")).into());
    Challenge {
        id: ChallengeId::random(&mut by_name),
        size,
        board: None,
        day: Some(day),
        owner: None,
        rival: None,
        closes_at: calendar().end_of(day),
    }
}

/// Also finds yesterday's, for a client that read it just before the day turned.
pub(super) fn unraced_by_id(id: ChallengeId) -> Option<Challenge> {
    let days = [Some(today()), today().yesterday().ok()].into_iter().flatten();
    days.flat_map(|day| QUEUE_SIZES.map(|size| unraced(size, day))).find(|own| own.id == id)
}

impl Challenges {
    /// Today's, unless an earlier day is given.
    pub(crate) async fn daily(&self, size: Size, day: Option<Date>) -> Result<Challenge, Refusal> {
        if !QUEUE_SIZES.contains(&size) {
            return Err(client_bug!(BadValue, "Daily boards are 3x3, 4x4 or 5x5, not {size}."));
        }
        let today = today();
        let day = day.unwrap_or(today);
        if day > today {
            return Err(refusal!(NotFound, "day", "That day has not come yet."));
        }
        Ok(self.store.daily(size, day).await?.unwrap_or_else(|| unraced(size, day)))
    }
}
