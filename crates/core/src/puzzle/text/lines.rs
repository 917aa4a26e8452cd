//! Sorts the lines of a text by what they can be.

use super::cells::{find_words, is_rule, tile};
use super::layout::split_off_size;
use super::scramble::slide;

/// These are no comments: that would drop a board in silence.
const SPREADSHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
const LINK_MARKS: [&str; 6] = ["://", "?r=", "&r=", "?board=", "&board=", "fifteen.html"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Heading,
    /// Numbers that mean nothing until their neighbours are known.
    Row,
    /// It shows its own shape, with slashes or a size in front.
    Board,
    Moves,
    Link,
}

impl Kind {
    pub(super) fn stands_alone(self) -> bool {
        !matches!(self, Self::Heading | Self::Row)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Without its comment.
    pub(super) text: &'a str,
    /// How many words it has.
    pub(super) width: usize,
    pub(super) kind: Kind,
}

impl<'a> Line<'a> {
    pub(super) fn words(&self) -> Vec<&'a str> {
        find_words(self.text)
    }
}

/// The lines that say something. Blank lines, comments, fences and rules leave only a jump in the
/// numbers. A line ends with LF, CRLF or CR.
pub(super) fn split(text: &str, first_line: usize) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(first_line..).filter_map(|(line, number)| {
        let text = without_comment(line);
        let words = find_words(text);
        let says_something = !words.is_empty() && !is_rule(text.trim());
        let kind = says_something.then(|| kind_of(text.trim(), &words))?;
        Some(Line { number, text, width: words.len(), kind })
    })
}

/// A line without the quotes around it, and without its number or bullet in a list.
pub(super) fn bare(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || "\"`".contains(c);
    let text = text.trim_matches(is_wrapping);
    let Some((marker, rest)) = text.split_once(char::is_whitespace) else { return text };
    let is_marker = is_number(marker.strip_suffix(['.', ')', ':']).unwrap_or(marker))
        || ["-", "*", "•", ">"].contains(&marker);
    if is_marker { rest.trim_start_matches(is_wrapping) } else { text }
}

fn without_comment(line: &str) -> &str {
    let start = line.trim_start();
    let is_fence = (start.starts_with("```") || start.starts_with("~~~"))
        && !start.contains(|c: char| c.is_ascii_digit());
    if start.starts_with("//") || is_fence && !is_link(start) {
        return "";
    }
    let marks = || line.match_indices('#').map(|(at, _)| (&line[..at], &line[at + 1..]));
    let is_error = |rest: &str| SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
    let before = marks().find(|(_, rest)| !is_error(rest)).map_or(line, |(before, _)| before);
    if !is_link(before) {
        return before;
    }
    // In a link, `#` begins a comment only after a space.
    marks().map(|(before, _)| before).find(|it| it.ends_with(char::is_whitespace)).unwrap_or(line)
}

fn kind_of(text: &str, words: &[&str]) -> Kind {
    let has_rows = text.split('/').filter(|row| !row.trim().is_empty()).nth(1).is_some();
    match () {
        () if is_link(text) => Kind::Link,
        () if is_moves(bare(text)) && !is_hex(&words.concat()) => Kind::Moves,
        () if is_heading(words) => Kind::Heading,
        // A slash at the end says that more rows follow, and one in `#N/A` parts no rows.
        () if has_rows && !text.ends_with('/') && !text.contains('#') => Kind::Board,
        () if split_off_size(text).is_some() && !text.ends_with(':') => Kind::Board,
        () => Kind::Row,
    }
}

fn is_link(text: &str) -> bool {
    LINK_MARKS.iter().any(|mark| text.contains(mark))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_moves(text: &str) -> bool {
    let is_move = |c: char| "UDLRudlr↑↓←→".contains(c);
    text.starts_with(is_move)
        && text.chars().all(|c| is_move(c) || c.is_ascii_digit() || c.is_whitespace())
}

/// A row or more of a 4x4 board in hexadecimal, where `D` is a tile and `face` is no word.
fn is_hex(word: &str) -> bool {
    word.len() >= 4 && word.chars().all(|c| c.is_ascii_hexdigit() || c == '_')
}

/// A title, a label or the names of columns: it begins with a word, and is not mostly numbers.
fn is_heading(words: &[&str]) -> bool {
    let is_word = |word: &str| {
        // As in "15-puzzle".
        let name = word.split_once('-').filter(|(n, _)| is_number(n)).map_or(word, |(_, it)| it);
        name.starts_with(char::is_alphabetic) && tile(word).is_none() && !is_hex(word)
    };
    let names = words.iter().filter(|word| is_word(word) && word.chars().count() > 1);
    let numbers = words.iter().filter_map(|word| tile(word));
    // A scramble with a slip in it must be named, not skipped.
    let is_slide = slide(words[0]).is_some();
    is_word(words[0]) && !is_slide && names.count() >= numbers.count().max(1)
}
