//! Boards in links: the practice page's own, SlidySim's and those of Simon Tatham's Fifteen. The
//! host and the path do not matter.

use percent_encoding::percent_decode_str;

use super::layout::{self, Reading, split_off_size};
use super::list::find_entries;
use super::{TextError, normalised, slidysim};

/// Reads a line with a link in it, and gives at least one reading.
pub(super) fn read(line: &str) -> Vec<Reading> {
    let readings = if let Some(value) = parameter(line, "board") {
        read_practice(value)
    } else if let Some(value) = parameter(line, "r") {
        match slidysim::read(value) {
            Ok(layouts) => layouts.into_iter().map(Ok).collect(),
            Err(fault) => vec![Err(fault)],
        }
    } else {
        read_fifteen(line).into_iter().collect()
    };
    if readings.is_empty() { vec![Err(TextError::NoBoardInLink.into())] } else { readings }
}

/// A parameter's value, still encoded, and with whatever words follow the link.
fn parameter<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let mut starts = line.match_indices(['?', '&']).map(|(at, _)| &line[at + 1..]);
    let value = starts.find_map(|rest| rest.strip_prefix(name)?.strip_prefix('='))?;
    value.split(['&', '#']).next()
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or(text)
}

fn read_practice(value: &str) -> Vec<Reading> {
    let read = |part| -> Vec<Reading> {
        find_entries(&decoded(part), 1, true).into_iter().map(|entry| entry.reading).collect()
    };
    // A space ends a link in a sentence, but one that was typed may have spaces in it.
    let short = read(first_word(value));
    if !short.is_empty() && short.iter().all(Result::is_ok) { short } else { read(value) }
}

/// The board is after the `#`, where there may instead be a seed for Fifteen's own shuffle.
fn read_fifteen(line: &str) -> Option<Reading> {
    let game = decoded(first_word(line.split_once('#')?.1));
    split_off_size(&game).is_some().then(|| layout::read(&[&game]))
}

/// A part of a link as text, without the punctuation of the sentence that the link ended.
fn decoded(part: &str) -> String {
    let part = part.trim_end_matches(['>', '!', '?', ';', ':', '。', '」']);
    let part = part.strip_suffix(">.").or(part.strip_suffix(").")).unwrap_or(part);
    normalised(&percent_decode_str(&part.replace('+', " ")).decode_utf8_lossy())
}
