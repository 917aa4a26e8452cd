//! Players who do anything in any order, and an onlooker who knows only the events.

use std::collections::HashMap;

use proptest::prelude::*;
use serde_json::json;
use tilerace_core::Board;
use tilerace_core::room::{Command, Event, HostCommand};
use tilerace_core::wire::{Outcome, RoomView, ServerMessage};

use crate::table::{Table, circle, player};

#[derive(Debug, Clone)]
enum Act {
    Join,
    Send(Command),
    EveryoneReady,
    Moves { behind: u64, letters: String },
    Solve { round_trip_ms: u64 },
    Wait(u64),
    StoreIsUp(bool),
    Stall { noticed_after_ms: u64, ms: u64 },
}

fn acts() -> impl Strategy<Value = Vec<(usize, Act)>> {
    let act = prop_oneof![
        4 => Just(Act::Join),
        3 => Just(Act::EveryoneReady), 1 => any::<bool>().prop_map(Act::StoreIsUp),
        1 => any::<bool>().prop_map(|ready| Act::Send(Command::Ready { ready, round: None })),
        1 => Just(Act::Send(Command::Resign { round: None })),
        1 => Just(Act::Send(Command::Leave)),
        1 => Just(Act::Send(Command::Lost)),
        1 => Just(Act::Send(Command::Host(HostCommand::EndRace { round: None }))),
        2 => any::<bool>().prop_map(|on| Act::Send(Command::Host(HostCommand::HostOnly(on)))),
        6 => (0..3u64, "[UDLR]{1,3}").prop_map(|(behind, letters)| Act::Moves { behind, letters }),
        3 => (0..400u64).prop_map(|round_trip_ms| Act::Solve { round_trip_ms }),
        1 => (0..1200u64, 0..40_000u64).prop_map(|(noticed_after_ms, ms)| Act::Stall { noticed_after_ms, ms }),
        6 => prop::sample::select(&[1, 90, 3000, 3000, 20_000, 31_000, 700_000][..]).prop_map(Act::Wait),
    ];
    prop::collection::vec((0..4usize, act), 0..120)
}

#[derive(Default)]
struct Onlooker {
    /// The deal of the race that has no result yet.
    deal: Option<Board>,
    boards: HashMap<usize, (Board, usize)>,
    finished: Vec<(usize, usize, Option<u64>)>,
    /// Only the views that come straight after a stall may take a place back.
    has_stalled: bool,
}

impl Onlooker {
    fn see(&mut self, event: Event) {
        match event {
            Event::Announce(ServerMessage::Deal { board, .. }) => {
                assert!(self.deal.is_none(), "a second deal before the result");
                let boards = (0..4).map(|seat| (seat, (board.clone(), 0))).collect();
                *self = Self { deal: Some(board), boards, ..Self::default() };
            }
            Event::Moved(moved) => {
                let (board, count) = self.boards.get_mut(&moved.seat).unwrap();
                assert_eq!(moved.seq, *count, "a hole or an overlap");
                board.play_all(&moved.moves).unwrap();
                *count += moved.moves.len();
            }
            Event::Announce(ServerMessage::Finished(finish)) => {
                assert!(self.boards[&finish.seat].0.is_solved());
                self.finished.push((finish.seat, finish.place, Some(finish.time_ms)));
            }
            Event::Announce(ServerMessage::Result(result)) => {
                self.deal.take().expect("one result for each deal");
                let solved = result.standings.iter().filter(|s| s.outcome == Outcome::Solved);
                let mut solved: Vec<_> = solved.map(|s| (s.seat, s.place, s.time_ms)).collect();
                solved.sort_unstable();
                self.finished.sort_unstable();
                assert_eq!(solved, self.finished, "an announced place must stand");
            }
            Event::Changed(view) => {
                if self.has_stalled {
                    let has_place = |n| view.seats.iter().any(|s| s.seat == n && s.place.is_some());
                    self.finished.retain(|&(seat, ..)| has_place(seat));
                }
                for seat in view.seats.iter().filter(|seat| seat.board.is_some()) {
                    let (board, count) = &self.boards[&seat.seat];
                    assert_eq!((seat.board.as_ref(), seat.move_count), (Some(board), *count));
                }
            }
            _ => {}
        }
    }
}

fn perform(table: &mut Table, who: usize, act: Act) {
    let before = table.view();
    let own = before.seats.iter().find(|seat| seat.player.id == player(who).id);
    let count = own.map_or(0, |seat| seat.move_count as u64);
    let outcome = match act {
        Act::Join => table.join(who).map(drop),
        Act::Send(command) => table.attempt(who, command),
        Act::EveryoneReady => return (0..4).for_each(|who| table.ready(who)),
        Act::Moves { behind, letters } => table.play(who, count.saturating_sub(behind), &letters),
        Act::Solve { round_trip_ms } => {
            let letters = own.and_then(|seat| seat.board.as_ref()).map(circle).unwrap_or_default();
            let batch = table.batch(count, &letters, None);
            table.attempt(who, Command::Move { batch, round_trip_ms })
        }
        Act::StoreIsUp(up) => return table.store_is_up = up,
        Act::Wait(ms) => return table.wait(ms),
        Act::Stall { noticed_after_ms, ms } => {
            let start = table.now.saturating_sub(noticed_after_ms);
            table.now += ms;
            return table.stalled_since(start);
        }
    };
    if outcome.is_err() {
        assert_eq!((table.view(), table.events()), (before, vec![]), "a refusal changes nothing");
    }
}

fn check_seats(view: &RoomView) {
    assert!(view.seats.len() <= view.capacity);
    let acting = view.host.or(view.organiser.as_ref().map(|host| host.seat));
    let true_host = view.absent_host.or(acting);
    assert!(view.organiser.iter().all(|host| Some(host.seat) == true_host && !host.ready));
    assert!(view.host.is_none_or(|host| view.seats.iter().any(|seat| seat.seat == host)));
    for seat in view.people() {
        assert!(!seat.away || !seat.connected);
        assert!(Some(seat.seat) != view.absent_host || seat.away && acting != true_host);
    }
    let someone_is_there = view.seats.iter().any(|seat| seat.connected);
    let host = acting.map(|host| view.people().find(|seat| seat.seat == host).unwrap());
    assert!(!(someone_is_there && host.is_some_and(|host| host.away)), "the role was not lent");
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn events_tell_the_whole_story_and_every_room_ends(quick: bool, acts in acts()) {
        let settings = json!({"board": null, "size": "2x2", "first_to": 2});
        let mut table = if quick { Table::quick() } else { Table::seated(3, settings) };
        let mut onlooker = Onlooker::default();
        let everyone_is_lost = (0..4).map(|who| (who, Act::Send(Command::Lost)));
        for (who, act) in acts.into_iter().chain(everyone_is_lost).chain([(0, Act::Wait(90_000_000))]) {
            table.events().into_iter().for_each(|event| onlooker.see(event));
            onlooker.has_stalled = matches!(act, Act::Stall { .. });
            perform(&mut table, who, act);
            prop_assert!(table.room.deadline().is_none_or(|deadline| deadline > table.now));
            check_seats(&table.view());
        }
        table.events().into_iter().for_each(|event| onlooker.see(event));
        prop_assert!(onlooker.deal.is_none() && table.room.is_closed());
    }
}
