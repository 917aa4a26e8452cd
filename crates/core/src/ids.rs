//! Random identifiers, written in an alphabet that is easy to read aloud.

use std::fmt;
use std::str::FromStr;

use rand::{CryptoRng, RngExt};

/// Has no 0, O, 1, I or L to confuse, and no U, which keeps most rude words out.
const ALPHABET: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The text is not an identifier of the kind that was asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("That is not a valid identifier.")]
#[non_exhaustive]
pub struct IdError;

macro_rules! random_id {
    ($(#[$doc:meta])* $name:ident, $letters:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; $letters]);

        impl $name {
            pub fn random(rng: &mut impl CryptoRng) -> Self {
                Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
            }
        }

        impl FromStr for $name {
            type Err = IdError;

            fn from_str(text: &str) -> Result<Self, IdError> {
                let mut letters: [u8; $letters] = text.as_bytes().try_into().or(Err(IdError))?;
                letters.make_ascii_uppercase();
                letters.iter().all(|c| ALPHABET.contains(c)).then_some(Self(letters)).ok_or(IdError)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(str::from_utf8(&self.0).or(Err(fmt::Error))?)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        serde_as_text!($name, "A random identifier");
    };
}

random_id!(
    /// The secret name of a room: 44 random bits, matched in either case.
    RoomCode,
    9
);
random_id!(
    /// The secret name of a tournament: 49 random bits. Its length tells it from a room's code.
    TournamentCode,
    10
);
random_id!(
    /// The name of a challenge, which only its link tells: 58 random bits.
    ChallengeId,
    12
);
random_id!(
    /// The public name of a player: 68 random bits.
    PlayerId,
    14
);
random_id!(
    /// The public name of a race: 68 random bits.
    RaceId,
    14
);
random_id!(
/// The secret name of an uploaded photo: 98 random bits.
PhotoId, 20);

impl PlayerId {
    /// A fixed id, for one of the server's own players.
    pub(crate) fn numbered(number: usize) -> Self {
        let mut letters = *b"BT222222222222";
        letters[12] = ALPHABET[number / ALPHABET.len()];
        letters[13] = ALPHABET[number % ALPHABET.len()];
        Self(letters)
    }

    pub(crate) fn is_numbered(self) -> bool {
        self.0[..12] == Self::numbered(0).0[..12]
    }
}
