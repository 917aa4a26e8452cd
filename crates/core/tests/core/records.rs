//! The fastest honest solves are neither refused nor held. `RECORD_SOLVES` names a file of real
//! ones to try as well: a JSON object a line, with `board`, `moves` and `at`.

use serde::Deserialize;
use serde_json::json;
use tilerace_core::Millis;
use tilerace_core::room::Command;
use tilerace_core::wire::MAX_MOVES_PER_MESSAGE;

use crate::table::{BOARD, Table};

#[derive(Deserialize)]
struct Solve {
    board: String,
    moves: String,
    at: Vec<Millis>,
}

/// The best figures on record, in one solve: 93 moves in the first second, and 52 a second in all.
fn at_record_pace(count: Millis) -> Solve {
    let moves = format!("{}ULL", "LR".repeat((count as usize - 3) / 2));
    let at = |number| if number <= 93 { number * 1000 / 93 } else { 1000.max(number * 1000 / 52) };
    Solve { board: BOARD.into(), moves, at: (1..=count).map(at).collect() }
}

#[test]
fn a_record_solve_counts_whether_it_comes_move_by_move_or_in_one_burst() {
    let file = std::env::var_os("RECORD_SOLVES").map(|path| std::fs::read_to_string(path).unwrap());
    let real = file.iter().flat_map(|text| text.lines()).map(serde_json::from_str);
    let solves = [151, 5001].map(at_record_pace).into_iter().chain(real.map(Result::unwrap));
    for Solve { board, moves, at } in solves {
        let end = *at.last().unwrap();
        for at_once in [1, MAX_MOVES_PER_MESSAGE] {
            let mut table = Table::racing(2, json!({"board": board}));
            for seq in (0..moves.len()).step_by(at_once) {
                let part = seq..moves.len().min(seq + at_once);
                let batch = table.batch(seq as u64, &moves[part.clone()], Some(at[part].into()));
                let arrival = if at_once == 1 { at[seq] } else { end };
                table.at(arrival).send(0, Command::Move { batch, round_trip_ms: 0 });
            }
            table.resign(1);
            let best = &table.view().result.unwrap().standings[0];
            assert_eq!((best.time_ms, best.held), (Some(end.max(1)), false), "{board}");
        }
    }
}
