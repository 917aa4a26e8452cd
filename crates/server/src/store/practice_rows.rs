//! A practice entry as a row holds it.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;
use tilerace_core::{Millis, Moves, Size};
use tilerace_records::practice::{Entry, PlayedBoard, Session, Solve, Stamp};

use super::{Result, solution};

/// About what a row's other columns and its indexes take.
const ROW_BYTES: usize = 160;

pub(crate) struct PracticeRow {
    pub(crate) id: String,
    pub(super) changed_at: Millis,
    pub(super) for_profile: Option<(Size, Millis)>,
    pub(super) facts: String,
    pub(super) moves: Vec<u8>,
}

/// The column `facts`. It is `{}` for a deleted entry.
#[derive(Serialize, Deserialize)]
struct Facts {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    session: Option<Session>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solve: Option<Solve>,
    /// Each deal, with how many of the moves were made on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    boards: Vec<(String, usize)>,
}

impl PracticeRow {
    /// The entry must have been checked.
    pub(crate) fn pack(entry: Entry) -> Self {
        let for_profile = entry.time_for_profile();
        let Entry { id, changed_at, session, solve, boards } = entry;
        let moves: Moves = boards.iter().flat_map(|played| played.solution.to_vec()).collect();
        let at: Vec<Millis> = boards.iter().flat_map(|played| played.at.clone()).collect();
        let boards = boards.into_iter().map(|played| (played.board, played.at.len())).collect();
        let facts = serde_json::to_string(&Facts { session, solve, boards });
        let facts = facts.expect("the facts are plain JSON");
        Self { id, changed_at, for_profile, facts, moves: solution::pack(&moves, &at) }
    }

    /// None if the row is damaged, which then costs no other.
    pub(crate) fn unpack(self) -> Option<Entry> {
        let Facts { session, solve, boards } = serde_json::from_str(&self.facts).ok()?;
        let (moves, at) = solution::unpack(&self.moves);
        let (mut moves, mut at) = (&moves[..], &at[..]);
        let play = |(board, count)| {
            let solution = moves.split_off(..count)?.into();
            Some(PlayedBoard { board, solution, at: at.split_off(..count)?.into() })
        };
        let boards = boards.into_iter().map(play).collect::<Option<_>>()?;
        Some(Entry { id: self.id, changed_at: self.changed_at, session, solve, boards })
    }

    pub(crate) fn stamp(&self) -> Stamp {
        let bytes = ROW_BYTES + self.id.len() + self.facts.len() + self.moves.len();
        Stamp { changed_at: self.changed_at, bytes: bytes as u64 }
    }

    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            changed_at: row.try_get::<i64, _>("changed_at")? as Millis,
            for_profile: None,
            facts: row.try_get("facts")?,
            moves: row.try_get("moves")?,
        })
    }
}
