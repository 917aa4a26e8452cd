//! What an account keeps of practice. The browser times these solves, so the server can check only
//! that the moves fit the board, and they count for nothing but the player's own profile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Millis, Moves, Size, client_bug};

/// For one solve, over all of its boards.
pub const MAX_MOVES: usize = 100_000;
const MAX_BOARDS: usize = 100;
const MAX_ID_BYTES: usize = 64;
const MAX_NAME_CHARS: usize = 60;
const MAX_NOTE_CHARS: usize = 1000;
/// The latest moment that a browser's `Date` can hold. Every number up to it is exact there.
const MAX_NUMBER: u64 = 8_640_000_000_000_000;

/// A session, a solve or, with neither, the trace of a deleted one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PracticeEntry")]
pub struct Entry {
    /// Chosen by the client: up to 64 letters, digits and the signs `-`, `_` and `:`.
    pub id: String,
    /// Of two copies, the one that was changed later is kept.
    pub changed_at: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<Session>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solve: Option<Solve>,
    /// A solve's boards, if they are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<PlayedBoard>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PracticeSession")]
pub struct Session {
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PracticeSolve")]
pub struct Solve {
    /// The id of its session.
    pub session: String,
    pub ended_at: Millis,
    pub size: Size,
    pub mode: String,
    pub shuffle: String,
    /// With any penalty.
    pub time_ms: Millis,
    /// Null where another timer did not count them.
    pub move_count: Option<u64>,
    /// It was given up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dnf: bool,
    /// It is kept out of bests and averages.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excluded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memo_ms: Option<Millis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub optimal: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub penalty_ms: Option<Millis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scramble: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlayedBoard {
    /// The deal, in the standard form alone.
    pub board: String,
    pub solution: Moves,
    /// Each move's time on the solve's clock, which all of its boards share.
    pub at: Vec<Millis>,
}

impl PlayedBoard {
    /// Plays the moves. Returns the deal, and whether they solve it.
    pub fn play(&self) -> Result<(Board, bool), Refusal> {
        // The reader of people's boards takes links too, which cost far more to read.
        let is_standard = self.board.bytes().all(|b| b.is_ascii_digit() || b" /".contains(&b));
        let deal = (is_standard && self.board.len() < 1024).then(|| self.board.parse::<Board>());
        let Some(deal) = deal.transpose()?.filter(|deal| deal.to_string() == self.board) else {
            return Err(client_bug!(BadValue, "A `board` is written like 1 2 3/4 5 6/7 0 8."));
        };
        if self.solution.len() > MAX_MOVES {
            return Err(too_many_moves());
        }
        let is_timed = self.at.len() == self.solution.len() && self.at.is_sorted();
        if !is_timed || self.at.last() > Some(&MAX_NUMBER) {
            return Err(times_do_not_fit());
        }
        let mut board = deal.clone();
        board.play_all(&self.solution).map_err(|illegal| {
            client_bug!(BadValue, "No tile can make move {} of the `solution`.", illegal.index + 1)
        })?;
        Ok((deal, board.is_solved()))
    }
}

impl Entry {
    pub fn check(&self) -> Result<(), Refusal> {
        check_word("id", &self.id)?;
        check_numbers([Some(self.changed_at)])?;
        match (&self.session, &self.solve, &self.boards[..]) {
            (None, Some(solve), boards) => solve.check().and_then(|()| solve.check_boards(boards)),
            (Some(session), None, []) => check_text("name", &session.name, MAX_NAME_CHARS),
            (None, None, []) => Ok(()),
            _ => Err(client_bug!(BadValue, "An entry has a `session`, a `solve` or neither.")),
        }
    }

    /// The size and the time of a solve that a profile may show: one fully shuffled board, solved
    /// with no help.
    pub fn time_for_profile(&self) -> Option<(Size, Millis)> {
        let solve = self.solve.as_ref()?;
        let is_plain = solve.mode == "single" && solve.shuffle == "uniform";
        (is_plain && !solve.dnf && !solve.excluded).then_some((solve.size, solve.time_ms))
    }
}

impl Solve {
    fn check(&self) -> Result<(), Refusal> {
        check_word("session", &self.session)?;
        check_word("mode", &self.mode)?;
        check_word("shuffle", &self.shuffle)?;
        check_text("comment", self.comment.as_deref().unwrap_or_default(), MAX_NOTE_CHARS)?;
        check_text("scramble", self.scramble.as_deref().unwrap_or_default(), MAX_NOTE_CHARS)?;
        check_numbers([Some(self.ended_at), Some(self.time_ms), self.move_count])?;
        check_numbers([self.memo_ms, self.optimal, self.penalty_ms])
    }

    /// A solve may come with no moves, as those of the first release and of other timers do.
    fn check_boards(&self, boards: &[PlayedBoard]) -> Result<(), Refusal> {
        let moves: usize = boards.iter().map(|played| played.solution.len()).sum();
        if boards.len() > MAX_BOARDS || moves > MAX_MOVES {
            return Err(too_many_moves());
        }
        let played = boards.iter().map(PlayedBoard::play).collect::<Result<Vec<_>, _>>()?;
        if played.first().is_some_and(|(deal, _)| deal.size() != self.size) {
            return Err(client_bug!(BadValue, "The `size` is not that of the first board."));
        }
        let times = || boards.iter().flat_map(|played| &played.at);
        let Some(last_ms) = times().last() else { return Ok(()) };
        if !self.dnf && !played.iter().all(|&(_, is_solved)| is_solved) {
            return Err(client_bug!(BadValue, "The moves do not solve the board."));
        }
        let ended_ms = last_ms + self.penalty_ms.unwrap_or(0);
        let is_its_time =
            if self.dnf { ended_ms <= self.time_ms } else { ended_ms == self.time_ms };
        if !times().is_sorted() {
            return Err(times_do_not_fit());
        }
        if !is_its_time || self.move_count != Some(moves as u64) {
            return Err(client_bug!(BadValue, "`time_ms` and `move_count` must fit the moves."));
        }
        Ok(())
    }
}

/// What is known of an entry without reading it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub changed_at: Millis,
    /// The room that it takes in the store.
    pub bytes: u64,
}

/// How much an account holds, and may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "PracticeUsage")]
pub struct Usage {
    pub bytes: u64,
    pub max_bytes: u64,
    /// With the traces of deleted ones, so it never falls.
    pub entries: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Write,
    /// The account has this copy already, or a later one.
    Skip,
    Full,
}

impl Usage {
    /// Counts the entry if it is to be written. An account that is over its limit, as after the
    /// limit was lowered, can still make its entries smaller.
    pub fn admit(&mut self, sent: Stamp, kept: Option<Stamp>) -> Verdict {
        if kept.is_some_and(|kept| kept.changed_at >= sent.changed_at) {
            return Verdict::Skip;
        }
        let bytes = self.bytes.saturating_sub(kept.map_or(0, |kept| kept.bytes)) + sent.bytes;
        if bytes > self.max_bytes.max(self.bytes) {
            return Verdict::Full;
        }
        self.bytes = bytes;
        self.entries += u64::from(kept.is_none());
        Verdict::Write
    }
}

fn check_word(field: &str, word: &str) -> Result<(), Refusal> {
    let is_plain = word.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_:".contains(&b));
    if is_plain && (1..=MAX_ID_BYTES).contains(&word.len()) {
        return Ok(());
    }
    Err(client_bug!(BadValue, "`{field}` is 1 to {MAX_ID_BYTES} letters, digits, `-`, `_` or `:`."))
}

fn check_text(field: &str, text: &str, most: usize) -> Result<(), Refusal> {
    match text.chars().nth(most) {
        Some(_) => Err(client_bug!(BadValue, "`{field}` has at most {most} characters.")),
        None => Ok(()),
    }
}

fn check_numbers<const N: usize>(numbers: [Option<u64>; N]) -> Result<(), Refusal> {
    if numbers.into_iter().flatten().any(|number| number > MAX_NUMBER) {
        return Err(client_bug!(BadValue, "No number may be over {MAX_NUMBER}."));
    }
    Ok(())
}

fn too_many_moves() -> Refusal {
    client_bug!(BadValue, "A solve has at most {MAX_BOARDS} boards and {MAX_MOVES} moves.")
}

fn times_do_not_fit() -> Refusal {
    client_bug!(BadValue, "`at` needs a time for each move, and the times never fall.")
}
