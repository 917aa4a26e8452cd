//! What a host chooses, and the limits of each choice.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board_text::read_given;
use crate::wire::{Refusal, SettingsPatch};
use crate::{Board, Millis, Picture, Shuffle, Size, client_bug, refusal};

const CAPACITY: RangeInclusive<u64> = 2..=16;
const FIRST_TO: RangeInclusive<u64> = 1..=99;
const INSPECTION_MS: RangeInclusive<Millis> = 0..=15_000;
const FINISH_WINDOW_MS: RangeInclusive<Millis> = 1000..=3_600_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Settings {
    pub size: Size,
    pub capacity: usize,
    /// The wins that end a series. With 1 there is no series, and wins keep counting.
    pub first_to: u64,
    pub inspection_ms: Millis,
    pub finish_window_ms: Millis,
    pub listed: bool,
    pub picture: Picture,
    pub shuffle: Shuffle,
    /// Keeps the room off the live list, and its races off profiles and leaderboards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub off_record: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::default(),
            capacity: 2,
            first_to: 1,
            inspection_ms: 0,
            finish_window_ms: 120_000,
            listed: false,
            picture: Picture::Numbers,
            shuffle: Shuffle::Uniform,
            off_record: false,
        }
    }
}

impl Settings {
    pub(super) fn quick(size: Size) -> Self {
        Self { size, finish_window_ms: 30_000, listed: true, ..Self::default() }
    }

    /// The defaults with a patch applied.
    #[doc(hidden)]
    pub fn from_patch(patch: &SettingsPatch) -> Result<Self, Refusal> {
        Self::default().patched(patch).map(|(settings, _)| settings)
    }

    /// These settings with a patch applied, and the board that the patch gives for one race.
    pub(super) fn patched(&self, patch: &SettingsPatch) -> Result<(Self, Option<Board>), Refusal> {
        let board: Option<Board> = patch.board.as_deref().map(read_given).transpose()?;
        let size = match (&board, &patch.size) {
            (Some(board), _) if board.is_solved() => {
                return Err(client_bug!(BadValue, "That board is solved already."));
            }
            (Some(board), _) => board.size(),
            (None, Some(size)) => size.parse()?,
            (None, None) => self.size,
        };
        let off_record = patch.off_record.unwrap_or(self.off_record);
        let settings = Self {
            size,
            capacity: within("capacity", patch.capacity, CAPACITY)?
                .map_or(self.capacity, |seats| seats as usize),
            first_to: within("first_to", patch.first_to, FIRST_TO)?.unwrap_or(self.first_to),
            inspection_ms: within("inspection_ms", patch.inspection_ms, INSPECTION_MS)?
                .unwrap_or(self.inspection_ms),
            finish_window_ms: within("finish_window_ms", patch.finish_window_ms, FINISH_WINDOW_MS)?
                .unwrap_or(self.finish_window_ms),
            listed: patch.listed.unwrap_or(self.listed) && !off_record,
            picture: patch.picture.as_deref().map_or(Ok(self.picture), str::parse)?,
            shuffle: patch.shuffle.as_deref().map_or(Ok(self.shuffle), str::parse)?,
            off_record,
        };
        if matches!(settings.picture, Picture::Photo(_)) && settings.picture != self.picture {
            return Err(refusal!(
                BadValue,
                "photo_not_uploaded",
                "A photo becomes a room's picture by being uploaded to it."
            ));
        }
        Ok((settings, board))
    }
}

/// The capacity of a room that is opened for this many players.
pub(super) fn capacity_for(players: usize) -> Result<usize, Refusal> {
    within("capacity", Some(players as u64), 1..=*CAPACITY.end()).map(|_| players)
}

fn within(
    field: &str,
    value: Option<u64>,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>, Refusal> {
    match value {
        Some(value) if !range.contains(&value) => Err(client_bug!(
            BadValue,
            "The setting `{field}` is between {} and {}, not {value}.",
            range.start(),
            range.end()
        )),
        _ => Ok(value),
    }
}
