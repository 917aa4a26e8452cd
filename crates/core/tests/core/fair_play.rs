use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};
use tilerace_core::rating::Unrated;
use tilerace_core::room::{Receipt, Room, Timing, Verdict};
use tilerace_core::wire::{HoldReason, RaceResult};

use crate::table::{Table, circle, player};

fn held(result: &RaceResult) -> Vec<(usize, bool)> {
    result.standings.iter().map(|standing| (standing.seat, standing.held)).collect()
}

fn reason(table: &Table, index: usize) -> Option<HoldReason> {
    table.view().result.unwrap().standings[index].held_for
}

#[test]
fn the_reason_goes_when_the_solve_is_cleared() {
    let mut table = Table::racing(2, json!({}));
    table.at(100).play(0, 0, &format!("{}ULL", "LR".repeat(39))).unwrap();
    table.resign(1);
    let mut verdict = Verdict::new(table.view().result.unwrap().race, None, vec![]);
    for (none_held, expected) in [(false, Some(HoldReason::TooFast)), (true, None)] {
        verdict.none_held = none_held;
        let mut receipt = Receipt::new(0);
        receipt.verdict = Some(verdict.clone());
        table.room.saved(table.now, &receipt);
        assert_eq!(reason(&table, 0), expected);
    }
}

#[test]
fn a_solve_is_held_below_its_moves_less_ten_over_seventy_seconds() {
    let eighty_one_moves = format!("{}ULL", "LR".repeat(39));
    for (time_ms, is_held) in [(1014, true), (1015, false)] {
        let mut table = Table::racing(2, json!({}));
        table.at(time_ms).play(0, 0, &eighty_one_moves).unwrap();
        table.resign(1);
        assert_eq!(held(&table.view().result.unwrap()), [(0, is_held), (1, false)]);
        assert_eq!(reason(&table.restart(0), 0), is_held.then_some(HoldReason::TooFast));
    }
}

#[test]
fn a_held_win_is_unrated_and_a_held_loss_is_rated() {
    for (cheat_first, unrated) in [(true, Some(Unrated::Held)), (false, None)] {
        let mut table = Table::quick();
        let solution = circle(&table.at(0).view().deal.unwrap());
        let (first, back) = (
            &solution[..1],
            solution[..1].parse::<tilerace_core::Moves>().unwrap()[0].opposite().letter(),
        );
        let frantic = format!("{}{solution}", format!("{first}{back}").repeat(100));
        for (who, time_ms) in if cheat_first { [(0, 500), (1, 900)] } else { [(1, 500), (0, 900)] }
        {
            table.at(time_ms).play(who, 0, if who == 0 { &frantic } else { &solution }).unwrap();
        }
        let result = table.view().result.unwrap();
        assert!(held(&result).contains(&(0, true)) && held(&result).contains(&(1, false)));
        assert_eq!(result.unrated, unrated);
    }
}

#[test]
fn a_copy_is_held_only_from_4x4_up_on_a_uniform_deal() {
    let four = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15";
    for (board, uniform, is_held) in
        [(four, true, true), (four, false, false), ("1 2 3 4/5 6 7 8/0 9 10 11", true, false)]
    {
        // A restored race is the one way to call a known board uniform.
        let mut state: Value = serde_json::from_str(
            &Table::racing(3, json!({"board": board})).saves.last().unwrap().state,
        )
        .unwrap();
        state["race"]["uniform"] = json!(uniform);
        let room =
            Room::restore(3000, &state.to_string(), Timing::default(), StdRng::seed_from_u64(1))
                .unwrap();
        let mut table = Table::around(room, 3000, 3000);
        for (who, moves) in [(2, "LLL"), (1, "LRLLL"), (0, "LLL")] {
            table.room.join(table.now, player(who)).unwrap();
            table.wait(1000);
            table.play(who, 0, moves).unwrap();
        }
        assert_eq!(held(&table.view().result.unwrap()), [(2, false), (1, false), (0, is_held)]);
        assert_eq!(reason(&table, 2), is_held.then_some(HoldReason::SameMoves));
    }
}
