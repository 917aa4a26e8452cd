//! The lists that `tilerace admin` prints, a line for each item.

use jiff::Timestamp;
use serde_json::json;

use crate::Failure;
use crate::store::{DayOfUse, Entry, Found, Reported, Suspicion};

pub(super) fn players(all: Vec<Found>) -> Result<String, Failure> {
    Ok(lines(all, player_line).ok_or("No stored player has that id or name.")?)
}

pub(super) fn reports(all: Vec<Reported>) -> String {
    lines(all, report_line).unwrap_or("Nothing is reported".into())
}

pub(super) fn suspicions(all: Vec<Suspicion>) -> String {
    lines(all, suspicion_line).unwrap_or("Nothing is held".into())
}

pub(super) fn log(all: Vec<Entry>) -> String {
    lines(all, entry_line).unwrap_or("The log has no such entries".into())
}

pub(super) fn usage(days: Vec<DayOfUse>) -> String {
    let line = |DayOfUse { day, players, new_players, races }| {
        format!("{day}  {players:>7}  {new_players:>7}  {races:>7}")
    };
    format!("day         players      new    races\n{}", lines(days, line).unwrap_or_default())
}

/// None for an empty list.
fn lines<T>(items: Vec<T>, line: fn(T) -> String) -> Option<String> {
    items.into_iter().map(line).reduce(|text, line| text + "\n" + &line)
}

/// Those of the columns that have anything in them.
fn columns(all: impl IntoIterator<Item = Option<String>>) -> String {
    all.into_iter().flatten().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("  ")
}

fn player_line(found: Found) -> String {
    let standing = match found {
        Found { banned: true, .. } => "banned",
        Found { admin: true, .. } => "admin",
        Found { registered: true, .. } => "registered",
        _ => "guest",
    };
    format!("{}  {standing:10}  {:>6} races  {}", found.id, found.races, found.name)
}

fn report_line(Reported { subject, label, reports, filtered, notes, .. }: Reported) -> String {
    columns([
        json!(subject.kind).as_str().map(|kind| format!("{kind} {}", subject.id)),
        (reports > 0).then(|| format!("reported by {reports}")),
        filtered.then(|| "matches the filter".into()),
        label,
        Some(notes.join(" | ")),
    ])
}

fn suspicion_line(suspicion: Suspicion) -> String {
    match suspicion {
        Suspicion::Held { race, player, size, move_count, time_ms } => format!(
            "race {race}  {size}, {move_count} moves in {time_ms} ms  {}  {}",
            player.id, player.name
        ),
        Suspicion::Flagged { player } => {
            format!("player {}  solves like a program  {}", player.id, player.name)
        }
        Suspicion::Forfeits { player, wins } => format!(
            "player {}  {wins} wins in a day over new guests who quit  {}",
            player.id, player.name
        ),
    }
}

fn entry_line(entry: Entry) -> String {
    columns([
        Some(entry.id.to_string()),
        Timestamp::from_second(entry.at / 1000).ok().map(|at| at.to_string()),
        Some(entry.by.map_or("(command line)".into(), |admin| admin.name)),
        Some(entry.action),
        Some(entry.subject),
        entry.label,
        entry.detail.map(|detail| format!("({detail})")),
        entry.undoes.map(|undone| format!("undoes {undone}")),
        entry.can_undo.then(|| "can be undone".into()),
    ])
}
