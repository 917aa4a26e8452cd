//! Whatever is read from text is valid, and is read the same from the way that it is written.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use tilerace_core::{Board, Moves, Name, Picture, RoomCode, Shuffle, Size};
use tilerace_records::decency::Filter;

static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::new(&[], &[]));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(board) = read::<Board>(text) {
        check_board(&board);
    }
    // A few letters can spell a million moves, which would take most of the fuzzer's time.
    if text.parse::<Moves>().is_ok_and(|moves| moves.len() > 10_000) {
        return;
    }
    if let Some(moves) = read::<Moves>(text) {
        check_moves(&moves);
    }
    if let Some(name) = read::<Name>(text) {
        assert!(!name.as_str().contains(char::is_control) && !name.key().contains(' '));
        FILTER.matches(name.as_str());
    }
    read::<Size>(text);
    read::<Shuffle>(text);
    read::<Picture>(text);
    read::<RoomCode>(text);
});

fn read<T>(text: &str) -> Option<T>
where
    T: FromStr<Err: Display + Debug> + Display + Debug + PartialEq,
{
    let value = text.parse::<T>().inspect_err(|error| {
        let message = error.to_string();
        assert!(message.chars().count() <= 400 && !message.contains(char::is_control), "{message}");
    });
    value.ok().inspect(|value| assert_eq!(&value.to_string().parse::<T>().unwrap(), value))
}

/// Counts inversions, which is not how the reader tells that a board can be solved.
fn check_board(board: &Board) {
    let (size, mut sorted) = (board.size(), board.tiles().to_vec());
    sorted.sort_unstable();
    assert!(sorted.into_iter().map(usize::from).eq(0..size.cells()));
    let tiles: Vec<_> = board.tiles().iter().filter(|&&tile| tile != 0).collect();
    let smaller_after = |cell: usize| tiles[cell..].iter().filter(|&&t| t < tiles[cell]).count();
    let inversions: usize = (0..tiles.len()).map(smaller_after).sum();
    let rows_below_gap = size.height() - 1 - board.gap() / size.width();
    assert_eq!((inversions + (size.width() - 1) * rows_below_gap) % 2, 0, "{board}");
}

fn check_moves(moves: &Moves) {
    assert_eq!(&Moves::from_letters(&moves.to_letters()).unwrap(), moves);
    let start: Board = "1 2 3/4 0 5/7 8 6".parse().unwrap();
    let mut board = start.clone();
    if board.play_all(moves).is_ok() {
        check_board(&board);
        board.play_all(&moves.iter().rev().map(|step| step.opposite()).collect::<Moves>()).unwrap();
    }
    assert_eq!(board, start);
}
