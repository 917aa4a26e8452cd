//! Cuts the input of `solve` into batches: whole lines whose reading nothing later can change.
//!
//! Rows of numbers mean nothing until the input has ended, so a file is usually one batch. But a
//! line that stands alone, such as a board with slashes, closes all that came before it. That lets
//! a program wait for each answer, and a list of such lines be of any length. A flat
//! board could be the first row of a grid, so it stands alone only if the pipe then falls silent.

use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use tilerace_core::board_text::{Goal, read_one, stands_alone};

use super::input;

const MAX_BATCH_BYTES: usize = 64 * 1024 * 1024;
/// Nobody waits to write the rest of a file, so it is cut only to save memory.
const FILE_BATCH_BYTES: usize = 1024 * 1024;
const READ_BYTES: usize = 64 * 1024;
/// Far longer than a program takes between two rows of one grid.
const SILENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Source {
    File,
    Pipe,
    /// A pipe whose writer has been seen to wait for an answer.
    Dialogue,
    Terminal,
}

pub(super) struct Batch {
    pub(super) text: String,
    pub(super) first_line: usize,
}

pub(super) struct Batches {
    chunks: Receiver<io::Result<Vec<u8>>>,
    source: Source,
    /// Read, but in no batch yet.
    pending: Vec<u8>,
    next_line: usize,
    ended: bool,
}

impl Batches {
    pub(super) fn open(path: Option<&Path>) -> Result<Self, String> {
        let source = match path {
            Some(path) if path.is_file() => Source::File,
            None if io::stdin().is_terminal() => Source::Terminal,
            _ => Source::Pipe,
        };
        let chunks = read_in_background(input::open(path)?)
            .map_err(|error| format!("The boards cannot be read: {error}."))?;
        Ok(Self { chunks, source, pending: Vec::new(), next_line: 1, ended: false })
    }

    pub(super) fn next(&mut self) -> Result<Option<Batch>, String> {
        while !self.ended {
            let chunk = match self.chunks.recv_timeout(self.timeout()) {
                Ok(read) => read.map_err(|error| format!("The boards cannot be read: {error}."))?,
                Err(RecvTimeoutError::Disconnected) => Vec::new(),
                Err(RecvTimeoutError::Timeout) => {
                    self.source = Source::Dialogue;
                    return Ok(Some(self.take(self.pending.len())));
                }
            };
            self.ended = chunk.is_empty();
            let known = self.pending.len();
            self.pending.extend(chunk);
            if let Some(end) = if self.ended { Some(known) } else { self.settled_end(known) } {
                return Ok(Some(self.take(end)));
            }
            if self.pending.len() > MAX_BATCH_BYTES {
                return Err(format!(
                    "From line {} on there is over {} MiB that must be read as a whole. Split the \
                     file, or write each board on one line with slashes.",
                    self.next_line,
                    MAX_BATCH_BYTES >> 20
                ));
            }
        }
        Ok(None)
    }

    /// How long to wait for more, before taking it that the writer is waiting too.
    fn timeout(&self) -> Duration {
        let is_one_flat_board = self.pending.len() < READ_BYTES
            && self.pending.ends_with(b"\n")
            && is_flat_board(&String::from_utf8_lossy(&self.pending));
        match self.source {
            Source::Pipe if is_one_flat_board => SILENCE,
            Source::Dialogue if is_one_flat_board => Duration::ZERO,
            _ => Duration::MAX,
        }
    }

    /// Where a batch can end, now that the bytes after `known` have come.
    fn settled_end(&self, known: usize) -> Option<usize> {
        if self.source == Source::File && self.pending.len() < FILE_BATCH_BYTES {
            return None;
        }
        let is_ending = |byte: &u8| b"\r\n".contains(byte);
        // A last CR may be half of a CRLF.
        let whole = self.pending.strip_suffix(b"\r").unwrap_or(&self.pending);
        let end = known + whole.get(known..)?.iter().rposition(is_ending)? + 1;
        let start = whole[..known].iter().rposition(is_ending).map_or(0, |at| at + 1);
        let fresh = String::from_utf8_lossy(&whole[start..end]);
        if fresh.rsplit(['\r', '\n']).find_map(stands_alone) == Some(true) {
            return Some(end);
        }
        if self.source != Source::Terminal {
            return None;
        }
        if fresh.trim().is_empty() || start == 0 && is_flat_board(&fresh) {
            return Some(end);
        }
        if start == 0 {
            eprintln!("(An empty line ends the board.)");
        }
        None
    }

    fn take(&mut self, end: usize) -> Batch {
        let text = String::from_utf8_lossy(&self.pending[..end]).into_owned();
        self.pending.drain(..end);
        let first_line = self.next_line;
        self.next_line += text.matches(['\r', '\n']).count() - text.matches("\r\n").count();
        Batch { text, first_line }
    }
}

/// Nobody types a grid with rows of nine cells, but `1 2 3 0` may well begin a 4x4.
fn is_flat_board(line: &str) -> bool {
    let is_board = |goal| read_one(line, goal).is_ok_and(|board| board.size().cells() > 4);
    line.trim().lines().count() == 1 && [Goal::GapLast, Goal::GapFirst].into_iter().any(is_board)
}

/// A read cannot be given a time limit, but a channel can. An empty chunk is the last.
fn read_in_background(
    mut input: impl Read + Send + 'static,
) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, chunks) = sync_channel(1);
    let mut buffer = vec![0; READ_BYTES];
    let read_all = move || {
        loop {
            let chunk = match input.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map(|count| buffer[..count].to_vec()),
            };
            let is_last = !chunk.as_ref().is_ok_and(|chunk| !chunk.is_empty());
            if sender.send(chunk).is_err() || is_last {
                return;
            }
        }
    };
    std::thread::Builder::new().spawn(read_all).map(|_| chunks)
}
