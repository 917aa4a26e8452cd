//! Which Latin letters a character may stand for.

use unicode_security::skeleton;

/// Leetspeak, and look-alikes that Unicode's table of confusables does not give as Latin letters.
const STAND_INS: &[(&str, &str)] = &[
    ("4@ᴀ", "a"),
    ("8ʙвß", "b"),
    ("¢", "c"),
    ("đᴅ", "d"),
    ("3€ᴇεє", "e"),
    ("ꜰƒ", "f"),
    ("69ɢ", "g"),
    ("ʜн", "h"),
    ("1|", "il"),
    ("!l", "i"),
    ("ᴋкκ", "k"),
    ("łʟ", "l"),
    ("ᴍмМΜ", "m"),
    ("ɴηп", "n"),
    ("0ø", "o"),
    ("ᴘ", "p"),
    ("ʀя", "r"),
    ("5$", "s"),
    ("7+ᴛтτ", "t"),
    ("vμц", "u"),
    ("*", "aeiou"),
];

/// The first of each run of A to Z that has no compatibility form: 🅐, 🅰 and 🇦.
const ENCLOSED_ALPHABETS: [u32; 3] = [0x1F150, 0x1F170, 0x1F1E6];

/// A set of the letters from a to z, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Letters(u32);

impl Letters {
    pub(super) fn contains(self, letter: char) -> bool {
        self.0 & Self::default().with(letter).0 != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Anything but a letter from a to z is left out.
    pub(super) fn with(self, letter: char) -> Self {
        if letter.is_ascii_lowercase() { Self(self.0 | 1 << (letter as u8 - b'a')) } else { self }
    }
}

pub(super) fn of(character: char) -> Letters {
    let listed = STAND_INS.iter().filter(|(stand_ins, _)| stand_ins.contains(character));
    let letters = listed.flat_map(|(_, letters)| letters.chars());
    let letters = letters.fold(Letters::default(), Letters::with);
    if character.is_ascii() {
        return letters;
    }
    match confusable(character) {
        // The table gives every upright stroke as `l`.
        Some('l') => letters.with('l').with('i'),
        Some(letter) => letters.with(letter),
        None => letters,
    }
}

/// The small letter that an enclosed one shows.
pub(super) fn unenclosed(character: char) -> Option<char> {
    let offset = |first| u32::from(character).checked_sub(first).filter(|&offset| offset < 26);
    ENCLOSED_ALPHABETS.into_iter().find_map(offset).map(|offset| char::from(b'a' + offset as u8))
}

fn confusable(character: char) -> Option<char> {
    let mut buffer = [0; 4];
    let mut shapes = skeleton(character.encode_utf8(&mut buffer));
    shapes.next().filter(|_| shapes.next().is_none()).map(|shape| shape.to_ascii_lowercase())
}
