//! Boards as people save them.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};
use tilerace_core::board_text::{Goal, read_all, read_given, read_one};
use tilerace_core::{Board, BoardError, Shuffle, Size};

use crate::boards::sizes;

fn vectors() -> Vec<Value> {
    let vectors: Value =
        serde_json::from_str(include_str!("../../../../tests/vectors/boards.json")).unwrap();
    vectors["cases"].as_array().unwrap().clone()
}

fn goal_of(case: &Value) -> Option<Goal> {
    case["goal"]
        .as_str()
        .map(|goal| if goal == "gap-first" { Goal::GapFirst } else { Goal::GapLast })
}

/// Compares with a board, or with an object whose `error` has words of the cause.
fn assert_gives(read: &Result<Board, BoardError>, expected: &Value, case: &Value) {
    match read {
        Ok(board) => assert_eq!(json!(board), *expected, "{case}"),
        Err(error) => {
            let named =
                expected["error"].as_str().is_some_and(|cause| error.to_string().contains(cause));
            assert!(named, "{case} gave {error}");
        }
    }
}

#[test]
fn parsing_calls_a_board_unsolvable_whatever_other_goal_it_reaches() {
    for text in ["1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15", "1 2 3\n8 4 0\n7 6 5"] {
        assert_eq!(text.parse::<Board>(), Err(BoardError::Unsolvable));
    }
}

#[test]
fn the_shared_board_vectors_pass() {
    for case in vectors() {
        let text = case["text"].as_str().unwrap();
        let read = goal_of(&case).map_or_else(|| read_given(text), |goal| read_one(text, goal));
        match case["boards"].as_array() {
            None => assert_gives(&read, case.get("board").unwrap_or(&case), &case),
            Some(boards) if boards.iter().all(Value::is_string) => {
                let several = json!({"error": format!("There are {} boards", boards.len())});
                assert_gives(&read, &several, &case);
            }
            Some(_) => assert!(read.is_err(), "{case}"),
        }
    }
}

#[test]
fn the_vectors_give_the_same_as_files_of_boards() {
    for case in vectors() {
        let found = match read_all(case["text"].as_str().unwrap(), 1, goal_of(&case)) {
            Ok(found) if found.is_empty() => Err(BoardError::Empty),
            found => found,
        };
        let only = [case.get("board").unwrap_or(&case).clone()];
        let expected = case["boards"].as_array().map_or(&only[..], Vec::as_slice);
        let Ok(found) = found.map_err(|error| assert_gives(&Err(error), &case, &case)) else {
            continue;
        };
        assert_eq!(found.len(), expected.len(), "{case} gave {found:?}");
        for (found, expected) in found.iter().zip(expected) {
            assert_gives(&found.board, expected, &case);
            assert!(expected.get("line").is_none_or(|line| *line == found.line), "{case}");
        }
    }
}

#[test]
fn an_unsolvable_board_in_the_standard_form_is_plainly_unsolvable() {
    assert_eq!("2 1/3 0".parse::<Board>(), Err(BoardError::Unsolvable));
}

#[test]
fn thousands_of_lines_are_refused_unread_as_one_board() {
    let error = "1\n".repeat(8000).parse::<Board>().unwrap_err();
    assert_eq!(error.to_string(), "That text is too long to be a board.");
}

/// Boards that are nearly solved are the hard case, since their top rows look like small boards.
fn nearly_solved(size: Size, seed: u64) -> Board {
    let shuffle: Shuffle = format!("walk:{}", 2 * (size.width() + size.height())).parse().unwrap();
    shuffle.deal(size, &mut StdRng::seed_from_u64(seed))
}

fn grid(board: &Board, with_size: bool) -> String {
    let size = board.size();
    let first = if with_size { format!("{} {}\n", size.height(), size.width()) } else { "".into() };
    format!("{first}{}\n\n", board.to_string().replace('/', "\n"))
}

fn boards_in(text: &str) -> Vec<Board> {
    let found = read_all(text, 1, Some(Goal::GapLast)).unwrap();
    found.into_iter().filter_map(|found| found.board.ok()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn grids_of_any_sizes_are_read_back(
        deals in prop::collection::vec((sizes(), any::<u64>(), any::<bool>()), 1..5),
    ) {
        let boards: Vec<Board> = deals.iter().map(|deal| nearly_solved(deal.0, deal.1)).collect();
        let text: String = boards.iter().zip(&deals).map(|(board, deal)| grid(board, deal.2)).collect();
        prop_assert_eq!(boards_in(&text), boards);
    }

    #[test]
    fn no_part_of_a_faulty_grid_passes_for_a_board(
        side in 3..=10usize,
        seed: u64,
        cell: usize,
        typo in prop::sample::select(&["", "999", "oops", "1 1", "#REF!", "n/a", "1/2/2026"][..]),
    ) {
        let board = nearly_solved(Size::new(side, side).unwrap(), seed);
        let mut words: Vec<String> = board.tiles().iter().map(u8::to_string).collect();
        words[cell % (side * side)] = typo.into();
        let faulty: Vec<String> = words.chunks(side).map(|row| row.join(" ")).collect();
        let text = format!("{0}{1}\n\n{0}", grid(&board, false), faulty.join("\n"));
        prop_assert_eq!(boards_in(&text), [board.clone(), board]);
    }

    #[test]
    fn no_text_makes_the_reader_panic(
        text in "([0-4]{1,2}|[ \n\r/,:#x%é]|D |ab|0x|\\?r=|\\?board=|```|1 2 3 4 5 6 7 8 0){0,30}",
    ) {
        let _ = (text.parse::<Board>(), read_all(&text, 1, None));
    }
}
