//! Where a race's board came from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Shuffle;

/// Only times on `uniform` deals compare with each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DealSource {
    Uniform,
    Walk,
    Given,
    /// Not uniform, and stored by a version that says no more.
    #[default]
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl DealSource {
    pub(crate) fn of(shuffle: Shuffle) -> Self {
        if shuffle == Shuffle::Uniform { Self::Uniform } else { Self::Walk }
    }
}
