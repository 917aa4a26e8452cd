//! Rooms that a tournament opens.

use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::rating::Unrated;
use tilerace_core::room::{
    Command, Cue, Event, Fixture, Invitee, Room, Settings, Timing, Unseating,
};
use tilerace_core::wire::Outcome::*;
use tilerace_core::wire::{ErrorCode, MatchOf, Phase};
use tilerace_core::{Name, Player, RaceId, RoomCode, TournamentCode};

use crate::table::*;

const LIMIT_MS: u64 = 90_000;

fn invitees(count: usize) -> Vec<Invitee> {
    let invitee = |number| {
        let name = format!("Entrant {number}").parse().unwrap();
        let own = player(number);
        Invitee {
            player: Player::new(own.id, name, own.kind),
            wins: number as u64,
            is_barred: false,
        }
    };
    (0..count).map(invitee).collect()
}

/// With the first few of those who are invited in their seats.
fn opened(is_heat: bool, invited: usize, seated: usize) -> Table {
    let mut rng = StdRng::seed_from_u64(5);
    let of = MatchOf::new(TournamentCode::random(&mut rng), "Cup".into(), 3, is_heat, LIMIT_MS);
    let fixture =
        Fixture { of, race: RaceId::random(&mut rng), invitees: invitees(invited), stakes: 0 };
    let (code, mut settings) = (RoomCode::random(&mut rng), Settings::default());
    (settings.size, settings.capacity, settings.listed) = ("3x3".parse().unwrap(), invited, true);
    let board = BOARD.parse().ok();
    let room = Room::for_fixture(0, code, fixture, settings, board, Timing::default(), rng);
    let mut table = Table::around(room, 0, 3000);
    (0..seated).for_each(|who| assert_eq!(table.join(who), Ok(who)));
    table
}

fn dealt(is_heat: bool, racers: usize) -> Table {
    let mut table = opened(is_heat, racers, racers);
    table.cue(Cue::Start, &[]);
    table.wait(3000);
    table
}

fn names(table: &Table) -> Vec<String> {
    table.each(|seat| seat.player.name.to_string())
}

#[test]
fn seats_follow_the_invitation_and_not_the_order_of_arrival() {
    let mut table = opened(true, 3, 0);
    assert_eq!([2, 0, 1].map(|who| table.join(who)), [Ok(2), Ok(0), Ok(1)]);
}

#[test]
fn it_races_once_and_only_on_its_cue() {
    let mut table = opened(false, 2, 2);
    (0..2).for_each(|who| table.ready(who));
    table.wait(60_000);
    assert_eq!(
        (table.view().phase, table.view().deal, table.room.appeal()),
        (Phase::Waiting, None, None)
    );
    table.cue(Cue::Start, &[]);
    table.wait(2999);
    assert_eq!((table.view().deal, table.room.appeal().is_some()), (None, true));
    table.wait(1);
    table.solve(0, 0, None);
    table.resign(1);
    table.cue(Cue::Start, &[]);
    let view = table.view();
    assert_eq!((view.phase, view.unrated), (Phase::Over, Some(Unrated::Tournament)));
    assert_eq!(table.each(|seat| seat.wins), [1, 1]);
    let origin = table.saves.iter().find_map(|save| save.race.clone()?.origin).unwrap();
    assert_eq!(origin, format!("tournament:{}", view.tournament.unwrap().code));
}

#[test]
fn a_seat_can_be_taken_until_the_deal_and_a_lost_racer_is_dealt_too() {
    let mut table = opened(true, 3, 1);
    assert_eq!(table.join(7), Err(ErrorCode::RoomFull));
    table.cue(Cue::Start, &[]);
    table.send(0, Command::Lost);
    assert_eq!(table.join(1), Ok(1));
    table.wait(3000);
    assert_eq!(
        (table.each(|seat| seat.board.is_some()), table.join(2)),
        (vec![true; 2], Err(ErrorCode::RoomFull))
    );
    table.solve(1, 0, None);
    table.wait(27_000);
    assert_eq!(table.standings(), [(1, 1, Solved), (0, 2, Abandoned)]);
    assert_eq!(table.join(2), Err(ErrorCode::NoSuchRoom));
}

#[test]
fn a_heat_is_dealt_to_one_and_a_match_of_two_is_not() {
    for (is_heat, phase) in [(true, Phase::Racing), (false, Phase::Waiting)] {
        let mut table = opened(is_heat, 2, 2);
        table.cue(Cue::Start, &[]);
        table.send(1, Command::Leave);
        table.wait(3000);
        assert_eq!((table.view().phase, table.view().round), (phase, 1));
    }
}

#[test]
fn in_a_heat_nobody_gets_a_walkover_even_after_a_restart() {
    for (is_heat, outcome) in [(true, Timeout), (false, Walkover)] {
        let mut table = dealt(is_heat, 2);
        table.resign(1);
        let mut table = table.restart(1000);
        table.join(0).unwrap();
        table.at(LIMIT_MS - 1);
        assert_eq!(table.standings(), []);
        table.at(LIMIT_MS);
        assert_eq!(table.standings(), [(0, 1, outcome), (1, 2, Resigned)]);
    }
}

#[test]
fn a_stop_ranks_by_progress_and_a_draw_is_no_win() {
    let mut table = dealt(false, 2);
    table.play(1, 0, "U").unwrap();
    table.cue(Cue::Stop, &[]);
    assert_eq!(table.standings(), [(1, 1, Timeout), (0, 2, Timeout)]);
    let mut drawn = dealt(false, 2);
    drawn.cue(Cue::Stop, &[]);
    assert_eq!(drawn.each(|seat| seat.wins), [0, 1]);
}

#[test]
fn a_racer_goes_by_the_tournaments_name_until_they_are_deleted() {
    let mut table = dealt(true, 2);
    let mut latest = invitees(2);
    latest[1].player.name = "Renamed".parse().unwrap();
    table.cue(Cue::Wait, &latest);
    table.send(1, Command::Update(player(1)));
    assert_eq!(names(&table), ["Entrant 0", "Renamed"]);
    table.send(
        1,
        Command::Update(Player::new(player(1).id, Name::DELETED.parse().unwrap(), player(1).kind)),
    );
    assert_eq!(names(&table), ["Entrant 0", Name::DELETED]);
    assert!(!table.saves.last().unwrap().state.contains("Renamed"));
}

#[test]
fn one_who_is_barred_loses_the_seat_and_the_race() {
    let mut table = dealt(true, 2);
    let mut latest = invitees(2);
    latest[0].is_barred = true;
    table.cue(Cue::Wait, &latest);
    assert!(table.events().contains(&Event::Unseated(player(0).id, Unseating::Removed)));
    assert_eq!(
        (table.each(|seat| seat.outcome), table.join(0)),
        (vec![Some(Resigned), None], Err(ErrorCode::RoomFull))
    );
}

#[test]
fn it_closes_on_its_cue_with_no_result_or_two_minutes_after_its_race() {
    let (mut cued, mut left_alone) = (dealt(true, 1), dealt(true, 1));
    cued.cue(Cue::Close, &[]);
    assert!(cued.saves.iter().all(|save| save.race.is_none()));
    left_alone.solve(0, 0, None);
    left_alone.wait(119_999);
    assert!(!left_alone.room.is_closed());
    left_alone.wait(1);
    for mut table in [cued, left_alone] {
        assert!(
            table
                .events()
                .ends_with(&[Event::Unseated(player(0).id, Unseating::Closed), Event::Closed])
        );
    }
}
