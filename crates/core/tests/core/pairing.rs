use tilerace_core::queue::{Queues, queue_size};
use tilerace_core::{Kind, Size};

use crate::table::player;

fn queued(ratings: &[f64]) -> Queues {
    let mut queues = Queues::default();
    for (who, &rating) in ratings.iter().enumerate() {
        queues.enter(0, &player(who), Size::default(), rating);
    }
    queues
}

#[test]
fn the_closest_within_200_points_pair_at_once() {
    let mut queues = queued(&[1500.0, 1800.0, 1690.0]);
    assert_eq!(queues.next_pair(0).unwrap().players, [player(1).id, player(2).id]);
    assert_eq!((queues.next_pair(0), queues.deadline(0)), (None, None));
    assert!(queued(&[1500.0, 1700.0]).next_pair(0).is_some());
    assert!(queued(&[1500.0, 1701.0]).next_pair(0).is_none());
}

#[test]
fn the_window_is_unlimited_after_five_seconds_and_asking_again_keeps_the_place() {
    let mut queues = queued(&[0.0, 9000.0]);
    queues.enter(4000, &player(0), Size::default(), 0.0);
    queues.enter(4000, &player(1), Size::default(), 9000.0);
    assert_eq!((queues.next_pair(4999), queues.deadline(4999)), (None, Some(5000)));
    assert!(queues.next_pair(5000).is_some());
}

#[test]
fn nobody_is_paired_with_themselves_after_leaving_or_in_a_queue_they_left() {
    let mut queues = queued(&[1500.0]);
    queues.enter(0, &player(0), Size::default(), 1500.0);
    assert_eq!(queues.next_pair(9000), None);
    queues.enter(0, &player(0), queue_size("3x3").unwrap(), 1500.0);
    queues.enter(0, &player(1), Size::default(), 1500.0);
    assert_eq!(queues.next_pair(9000), None);
    queues.leave(player(1).id);
    queues.enter(0, &player(2), Size::default(), 1500.0);
    assert_eq!(queues.next_pair(9000), None);
}

#[test]
fn bots_meet_only_bots() {
    let mut queues = queued(&[1500.0]);
    for who in [1, 2] {
        assert_eq!(queues.next_pair(9000), None);
        let mut bot = player(who);
        bot.kind = Kind::Bot;
        queues.enter(0, &bot, Size::default(), 1500.0);
    }
    assert_eq!(queues.next_pair(0).unwrap().players, [player(1).id, player(2).id]);
}
