//! The boards of SlidySim's replay links. The parameter `r` holds a JSON array, deflated and in
//! base64.
//!
//! The short form is `[solution, TPS, board, move times]`. The long form has ten items, of which
//! these are read: 0, the score; 1, the solves, packed again; 4 and 5, the width and height. It has
//! no board, so each solution is played backwards from the goal.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::ZlibDecoder;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::layout::{self, Layout};
use super::links::first_word;
use super::{Goal, TextError};
use crate::{Board, BoardError, Moves, Size};

const LONG_FORM_ITEMS: usize = 10;
/// What a link may unpack to. A real 20x20 solve takes under 200 KB.
const MAX_BYTES: usize = 2 * 1024 * 1024;
/// A real link unpacks to a few times its length. This bound keeps the work in proportion to the
/// text, which may come from a stranger and hold many links.
const MAX_GROWTH: usize = 50;
const ALWAYS_ALLOWED_BYTES: usize = 4 * 1024;
/// Twice the largest board in the standard form.
const MAX_BOARD_BYTES: usize = 2 * 1024;
const MAX_SOLVES: usize = 1000;
const MAX_MOVES: usize = 250_000;

/// Reads the value of `r`, and gives a board for each solve.
pub(super) fn read(value: &str) -> Result<Vec<Layout>, BoardError> {
    let limit = value.len().saturating_mul(MAX_GROWTH).clamp(ALWAYS_ALLOWED_BYTES, MAX_BYTES);
    let items: Vec<Value> =
        serde_json::from_slice(&unpack(value, limit)?).or(Err(TextError::LinkDamaged))?;
    let boards = match &items[..] {
        [score, solves, _, _, width, height, ..] if items.len() >= LONG_FORM_ITEMS => {
            let side = |side: &Value| side.as_u64().and_then(|side| side.try_into().ok());
            let (width, height) = side(width).zip(side(height)).ok_or(TextError::LinkDamaged)?;
            let size = Size::new(width, height)?;
            let packed = solves.as_str().filter(|it| !it.is_empty());
            let solves = inflate(packed.ok_or(TextError::LinkNoReplay)?, limit)?;
            read_long(score, &String::from_utf8_lossy(&solves), size, value.len())?
        }
        [Value::String(solution), _, Value::String(board), ..]
            if board.len() <= MAX_BOARD_BYTES =>
        {
            let board = Goal::GapLast.board(layout::read(&[board])?)?;
            board.clone().play_all(&moves(solution, MAX_MOVES)?).or(Err(TextError::LinkIllegal))?;
            vec![board]
        }
        _ => Err(TextError::LinkDamaged)?,
    };
    Ok(boards.into_iter().map(Layout::from).collect())
}

/// A space in the value is a `+` that was decoded once too often, or else the end of the link.
fn unpack(value: &str, limit: usize) -> Result<Vec<u8>, TextError> {
    let base64 = |text| {
        let decoded = percent_decode_str(text).decode_utf8_lossy();
        let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/ ".contains(c);
        let end = decoded.find(|c| !is_digit(c)).unwrap_or(decoded.len());
        decoded[..end].trim_end().replace(' ', "+")
    };
    let mut tries = [base64(value), base64(first_word(value)), base64(value) + "+"]
        .into_iter()
        .map(|base64| inflate(&base64, limit));
    tries.find(|tried| *tried != Err(TextError::LinkDamaged)).ok_or(TextError::LinkDamaged)?
}

fn inflate(base64: &str, limit: usize) -> Result<Vec<u8>, TextError> {
    let packed =
        STANDARD_NO_PAD.decode(base64.trim_end_matches('=')).or(Err(TextError::LinkDamaged))?;
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(&packed[..]).take(limit as u64 + 1);
    decoder.read_to_end(&mut bytes).or(Err(TextError::LinkDamaged))?;
    if bytes.len() > limit { Err(TextError::LinkTooLarge) } else { Ok(bytes) }
}

/// `solves` is `SOLUTIONS;TIMES;…`, each a list with commas.
fn read_long(
    score: &Value,
    solves: &str,
    size: Size,
    link_length: usize,
) -> Result<Vec<Board>, TextError> {
    let list = solves.split([';', '[']).next().unwrap_or_default();
    if list.trim_matches(',').is_empty() {
        return Err(TextError::LinkNoReplay);
    }
    let count = list.split(',').count();
    if count > MAX_SOLVES.min(link_length) {
        return Err(TextError::LinkTooLarge);
    }
    let sizes = relay_sizes(score, size).filter(|_| count > 1).unwrap_or(vec![size; count]);
    if sizes.len() < count {
        return Err(TextError::LinkDamaged);
    }
    let mut moves_left = MAX_MOVES;
    let start = |(solution, size)| {
        let solution = moves(solution, moves_left)?;
        moves_left -= solution.len();
        let mut board = Board::solved(size);
        let is_legal = solution.iter().rev().all(|step| board.play(step.opposite()));
        if is_legal { Ok(board) } else { Err(TextError::LinkIllegal) }
    };
    list.split(',').zip(sizes).map(start).collect()
}

/// The size of each solve, or none if they all have one size.
fn relay_sizes(score: &Value, largest: Size) -> Option<Vec<Size>> {
    let (width, height) = (largest.width(), largest.height());
    let down = |side| (2..=side).rev();
    let sides: Vec<_> = match score["gameMode"].as_str().filter(|_| score["avglen"] == 1)? {
        "2-N relay" => down(width.min(height)).map(|side| (side, side)).collect(),
        "Width relay" => down(width).map(|width| (width, height)).collect(),
        "Height relay" => down(height).map(|height| (width, height)).collect(),
        "Everything-up-to relay" => {
            down(height).flat_map(|height| down(width).map(move |width| (width, height))).collect()
        }
        _ => return None,
    };
    sides.into_iter().map(|(width, height)| Size::new(width, height).ok()).collect()
}

fn moves(text: &str, most: usize) -> Result<Moves, TextError> {
    let moves: Moves = text.parse().or(Err(TextError::LinkDamaged))?;
    if moves.len() > most { Err(TextError::LinkTooLarge) } else { Ok(moves) }
}
