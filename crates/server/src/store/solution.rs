//! Moves and their times in a byte or two each: LEB128 of `ms since the last move << 2 | move`.

use tilerace_core::{Millis, Move, Moves};

const MORE: u8 = 0x80;

pub(super) fn pack(moves: &Moves, at: &[Millis]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * moves.len());
    let mut last = 0;
    for (&step, &at) in moves.iter().zip(at) {
        let mut number = at.saturating_sub(std::mem::replace(&mut last, at)) << 2 | step as u64;
        while number >= MORE.into() {
            bytes.push(number as u8 | MORE);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

pub(super) fn unpack(bytes: &[u8]) -> (Moves, Vec<Millis>) {
    let mut at: Millis = 0;
    let unpack_one = |group: &[u8]| {
        let number =
            group.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & !MORE));
        at = at.saturating_add(number >> 2);
        (Move::ALL[(number & 3) as usize], at)
    };
    bytes.split_inclusive(|byte| byte & MORE == 0).map(unpack_one).unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_is_fixed() {
        let solution = ("UDLRU".parse().unwrap(), vec![0, 31, 63, 63, 3_600_000]);
        let stored = [0x00, 0x7D, 0x82, 0x01, 0x03, 0x84, 0xF2, 0xEE, 0x06];
        assert_eq!(pack(&solution.0, &solution.1), stored);
        assert_eq!(unpack(&stored), solution);
    }
}
