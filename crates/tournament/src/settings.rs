//! What an owner chooses, and the limits of each choice.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Format, Refusal, SettingsPatch};
use tilerace_core::{Millis, Picture, Shuffle, Size, client_bug, refusal, room};

use crate::{MAX_ENTRANTS, text};

const MINUTE_MS: Millis = 60_000;
const MAX_NAME_CHARS: usize = 60;
/// A start that has only just passed is a client whose clock is a little behind.
const MAX_LATE_MS: Millis = MINUTE_MS;
const MAX_DAYS_AHEAD: Millis = 90;
/// The longest tag that BCP 47 asks a program to take.
const MAX_LANGUAGE_CHARS: usize = 35;

/// The settings as a client sends them.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct SettingsForm {
    name: String,
    /// `heats`, `knockout` or `arena`
    format: String,
    size: Option<String>,
    shuffle: Option<String>,
    picture: Option<String>,
    inspection_ms: Option<Millis>,
    starts_at: Option<Millis>,
    round_limit_ms: Option<Millis>,
    break_ms: Option<Millis>,
    listed: Option<bool>,
    rounds: Option<u64>,
    /// `points` or `average`
    scoring: Option<String>,
    first_to: Option<u64>,
    qualifying_rounds: Option<u64>,
    bracket_size: Option<u64>,
    duration_ms: Option<Millis>,
    generated_names: Option<bool>,
    language: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TournamentSettings")]
pub struct Settings {
    pub name: String,
    pub format: Format,
    pub size: Size,
    pub shuffle: Shuffle,
    pub picture: Picture,
    pub inspection_ms: Millis,
    pub starts_at: Option<Millis>,
    pub round_limit_ms: Millis,
    pub break_ms: Millis,
    pub listed: bool,
    pub rounds: usize,
    pub scoring: Scoring,
    pub first_to: u64,
    pub qualifying_rounds: usize,
    /// How many of the best go into a knockout's bracket. None lets everyone in.
    pub bracket_size: Option<usize>,
    pub duration_ms: Millis,
    /// Whether entrants are given their names.
    pub generated_names: bool,
    /// A BCP 47 tag, for generated names.
    pub language: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    Points,
    Average,
}

impl SettingsForm {
    pub fn check(self, date: Millis) -> Result<Settings, Refusal> {
        let unnamed = || refusal!(BadValue, "tournament_unnamed", "A tournament needs a `name`.");
        let formats =
            [("heats", Format::Heats), ("knockout", Format::Knockout), ("arena", Format::Arena)];
        let scorings = [("points", Scoring::Points), ("average", Scoring::Average)];
        let limit_ms = self.round_limit_ms.unwrap_or(3 * MINUTE_MS);
        let duration_ms = self.duration_ms.unwrap_or(20 * MINUTE_MS);
        let qualifying_rounds = self.qualifying_rounds.unwrap_or(0);
        let bracket_size = |size| within("bracket_size", size, 2..=MAX_ENTRANTS as u64);
        let language = self.language.unwrap_or_default();
        Ok(Settings {
            name: text::line("name", &self.name, MAX_NAME_CHARS)?.ok_or_else(unnamed)?,
            format: one_of("format", &self.format, &formats)?,
            size: as_in_a_room("size", |patch| patch.size = self.size)?.size,
            shuffle: as_in_a_room("shuffle", |patch| patch.shuffle = self.shuffle)?.shuffle,
            picture: as_in_a_room("picture", |patch| patch.picture = self.picture)?.picture,
            inspection_ms: as_in_a_room("inspection_ms", |patch| {
                patch.inspection_ms = self.inspection_ms;
            })?
            .inspection_ms,
            starts_at: self.starts_at.map(|at| check_start(at, date)).transpose()?,
            round_limit_ms: within("round_limit_ms", limit_ms, 1000..=60 * MINUTE_MS)?,
            break_ms: within("break_ms", self.break_ms.unwrap_or(10_000), 0..=60 * MINUTE_MS)?,
            listed: self.listed.unwrap_or(false),
            rounds: within("rounds", self.rounds.unwrap_or(5), 1..=50)? as usize,
            scoring: one_of("scoring", self.scoring.as_deref().unwrap_or("points"), &scorings)?,
            first_to: within("first_to", self.first_to.unwrap_or(2), 1..=99)?,
            qualifying_rounds: within("qualifying_rounds", qualifying_rounds, 0..=50)? as usize,
            bracket_size: self.bracket_size.map(bracket_size).transpose()?.map(|n| n as usize),
            duration_ms: within("duration_ms", duration_ms, 5000..=12 * 60 * MINUTE_MS)?,
            generated_names: self.generated_names.unwrap_or(false),
            language: text::line("language", &language, MAX_LANGUAGE_CHARS)?,
        })
    }
}

impl Settings {
    /// The rounds that are raced in heats, which come first.
    pub(crate) fn heat_rounds(&self) -> usize {
        match self.format {
            Format::Heats => self.rounds,
            Format::Knockout => self.qualifying_rounds,
            _ => 0,
        }
    }
}

pub(crate) fn within(field: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
    let (least, most) = (range.start(), range.end());
    range.contains(&value).then_some(value).ok_or_else(|| {
        client_bug!(BadValue, "The field `{field}` is between {least} and {most}, not {value}.")
    })
}

fn one_of<T: Copy>(field: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
    let chosen = choices.iter().find(|(name, _)| *name == text);
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        client_bug!(BadValue, "The field `{field}` is one of {}.", names.join(", "))
    })
}

/// Checks one field by a room's rules, and names it in any refusal.
fn as_in_a_room(
    field: &str,
    set: impl FnOnce(&mut SettingsPatch),
) -> Result<room::Settings, Refusal> {
    let mut patch = SettingsPatch::default();
    set(&mut patch);
    room::Settings::from_patch(&patch)
        .map_err(|refusal| client_bug!(BadValue, "The field `{field}` is wrong. {refusal}"))
}

fn check_start(starts_at: Millis, date: Millis) -> Result<Millis, Refusal> {
    let latest = date + MAX_DAYS_AHEAD * 24 * 60 * MINUTE_MS;
    if (date.saturating_sub(MAX_LATE_MS)..=latest).contains(&starts_at) {
        return Ok(starts_at);
    }
    Err(refusal!(
        BadValue,
        "start_out_of_range",
        "The start, `starts_at`, must be between now and {days} days from now.",
        days = MAX_DAYS_AHEAD
    ))
}
