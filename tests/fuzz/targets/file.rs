//! Any file is a list of boards and faults in the order of its lines, or one short refusal.
#![no_main]

use tilerace_core::board_text::{Found, Goal, read_all, stands_alone};
use tilerace_core::{Board, BoardError};

libfuzzer_sys::fuzz_target!(|text: &str| {
    stands_alone(text);
    for goal in [None, Some(Goal::GapLast), Some(Goal::GapFirst)] {
        match read_all(text, 1, goal) {
            Ok(found) => check_list(text, found),
            Err(fault) => check_fault(&fault),
        }
    }
});

fn check_list(text: &str, found: Vec<Found>) {
    assert!(found.is_sorted_by_key(|one| one.line));
    for Found { line, board } in found {
        assert!((1..=text.len()).contains(&line));
        match board {
            Ok(board) => assert_eq!(board.to_string().parse::<Board>().unwrap(), board),
            Err(fault) => check_fault(&fault),
        }
    }
}

fn check_fault(fault: &BoardError) {
    let message = fault.to_string();
    assert!(message.chars().count() <= 400 && !message.contains(char::is_control), "{message}");
}
