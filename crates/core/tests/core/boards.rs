use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Value, json};
use tilerace_core::{Board, BoardError, Move, Moves, Size};

pub(crate) fn sizes() -> impl Strategy<Value = Size> {
    (2..=16usize, 2..=16usize).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

fn wandered() -> impl Strategy<Value = (Board, Moves)> {
    let steps = prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..300);
    (sizes(), steps).prop_map(|(size, steps)| {
        let mut board = Board::solved(size);
        let moves = steps.into_iter().filter(|&step| board.play(step)).collect();
        (board, moves)
    })
}

/// Every board that moves can reach, found without the parity rule.
pub(crate) fn reachable(size: &str) -> HashSet<Board> {
    let mut frontier = vec![Board::solved(size.parse().unwrap())];
    let mut seen: HashSet<Board> = frontier.iter().cloned().collect();
    while let Some(board) = frontier.pop() {
        for step in Move::ALL {
            let mut next = board.clone();
            if next.play(step) && seen.insert(next.clone()) {
                frontier.push(next);
            }
        }
    }
    seen
}

fn permutations(cells: usize) -> Vec<Vec<usize>> {
    (0..cells).fold(vec![vec![]], |shorter, tile| {
        let inserted = |list: Vec<usize>| {
            (0..=tile).map(move |at| [&list[..at], &[tile], &list[at..]].concat())
        };
        shorter.into_iter().flat_map(inserted).collect()
    })
}

#[test]
fn the_shared_move_vectors_pass() {
    let vectors: Value =
        serde_json::from_str(include_str!("../../../../tests/vectors/moves.json")).unwrap();
    for case in vectors["cases"].as_array().unwrap() {
        let deal: Board = case["board"].as_str().unwrap().parse().unwrap();
        let moves = Moves::from_letters(case["moves"].as_str().unwrap()).unwrap();
        let mut board = deal.clone();
        if let Err(illegal) = board.play_all(&moves) {
            assert_eq!(
                (json!(illegal.index), &board),
                (case["illegal_at"].clone(), &deal),
                "{case}"
            );
            continue;
        }
        assert_eq!(
            json!([board, board.is_solved()]),
            json!([case["result"], case["solved"]]),
            "{case}"
        );
    }
}

#[test]
fn exactly_the_reachable_boards_are_accepted() {
    for (text, count) in [("2x2", 12), ("3x2", 360), ("2x3", 360), ("4x2", 20_160), ("2x4", 20_160)]
    {
        let size: Size = text.parse().unwrap();
        let boards = permutations(size.cells()).into_iter().map(|tiles| Board::new(size, &tiles));
        let accepted: HashSet<Board> = boards.flatten().collect();
        assert_eq!(accepted.len(), count, "{text}");
        assert!(accepted == reachable(text), "{text}");
    }
}

#[test]
fn sizes_are_columns_first_and_from_2_to_16() {
    assert_eq!(Board::solved("3x2".parse().unwrap()).to_string(), "1 2 3/4 5 0");
    for bad in ["1x4", "4x17", "260x4", "4", "4x", "x", "-4x4", "4x4x4", ""] {
        assert!(bad.parse::<Size>().is_err(), "{bad}");
    }
}

#[test]
fn people_write_counts_and_the_wire_does_not() {
    let moves: Moves = "R3 u L12".parse().unwrap();
    assert_eq!((moves.len(), moves.to_string().as_str()), (16, "R3UL12"));
    assert!(Moves::from_letters("R3").is_err());
    for bad in ["3R", "R0", "X", "R99999999999999999999999", "R999999L999999"] {
        assert!(bad.parse::<Moves>().is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn text_gives_back_the_same_board_and_moves((board, moves) in wandered()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(moves.to_string().parse(), Ok(moves));
    }

    #[test]
    fn swapping_two_tiles_makes_any_board_unsolvable((board, _) in wandered(), pick: [usize; 2]) {
        let mut tiles: Vec<usize> = board.tiles().iter().map(|&tile| tile.into()).collect();
        let cells: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell] != 0).collect();
        let first = pick[0] % cells.len();
        let second = (first + 1 + pick[1] % (cells.len() - 1)) % cells.len();
        tiles.swap(cells[first], cells[second]);
        prop_assert_eq!(Board::new(board.size(), &tiles), Err(BoardError::Unsolvable));
    }

    #[test]
    fn any_text_is_a_board_or_a_short_error(text in "[0-3 /,;|_:x.\\]\n\t-]{0,20}|\\PC{0,50}") {
        match text.parse::<Board>() {
            Ok(board) => prop_assert_eq!(board.to_string().parse(), Ok(board)),
            Err(error) => prop_assert!(error.to_string().chars().count() < 400),
        }
    }
}
