//! What must be true of any race that is stored. The room's fuzz target uses it too.

use tilerace_core::room::EndedRace;
use tilerace_core::wire::Outcome;

pub(crate) fn assert_sound(race: &EndedRace) {
    assert!(race.runs.len() >= 2 && !race.deal.is_solved(), "that was no race: {race:?}");
    assert!(race.runs.is_sorted_by_key(|run| run.standing.place), "not best first: {race:?}");
    for run in &race.runs {
        let (standing, mut board) = (&run.standing, race.deal.clone());
        assert!(board.play_all(&run.moves).is_ok(), "an illegal move is stored: {race:?}");
        let solved = standing.outcome == Outcome::Solved;
        let signs = [board.is_solved(), standing.time_ms.is_some(), standing.progress == 1000];
        assert_eq!(signs, [solved; 3], "a stored solution does not fit its outcome: {race:?}");
        assert_eq!([run.at.len(), standing.move_count], [run.moves.len(); 2], "{race:?}");
        assert!(run.at.is_sorted(), "moves go back in time: {race:?}");

        let others = || race.runs.iter().map(|other| &other.standing);
        let own = others().filter(|other| other.player.id == standing.player.id);
        assert_eq!(own.count(), 1, "a player raced twice: {race:?}");
        if solved {
            let faster = others().filter(|o| o.time_ms.is_some() && o.time_ms < standing.time_ms);
            assert_eq!(standing.place, 1 + faster.count(), "a place is not by time: {race:?}");
        }
    }
}
