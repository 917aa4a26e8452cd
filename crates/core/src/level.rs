//! The server's own players: bots of five levels, and the ghost of a recorded solve.

use crate::wire::Refusal;
use crate::{Kind, Name, Player, PlayerId, client_bug};

const NAMES: [&str; 5] = ["Beginner", "Casual", "Skilled", "Expert", "Champion"];
/// As many of one level as a room has seats.
const COPIES: usize = 16;

/// How well a bot plays, from 1 to 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level(usize);

impl Level {
    pub const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4)];

    pub fn new(number: u64) -> Result<Self, Refusal> {
        let level =
            number.checked_sub(1).and_then(|index| Self::ALL.get(usize::try_from(index).ok()?));
        level.copied().ok_or_else(|| client_bug!(BadValue, "A bot's level is from 1 to 5."))
    }

    /// From 0 to 4.
    pub fn index(self) -> usize {
        self.0
    }

    /// The bots of this level. They are the same players in every room and on every server.
    pub fn players(self) -> impl Iterator<Item = Player> {
        (0..COPIES).map(move |copy| {
            let suffix = if copy == 0 { String::new() } else { format!(" {}", copy + 1) };
            built_in_player(1 + self.0 * COPIES + copy, format!("{} Bot{suffix}", NAMES[self.0]))
        })
    }
}

impl Player {
    /// Whether this is one of the server's own players.
    pub fn is_house(&self) -> bool {
        self.id.is_numbered()
    }

    /// Plays a recorded solve again.
    pub fn ghost() -> Self {
        built_in_player(0, "Ghost".into())
    }
}

fn built_in_player(number: usize, name: String) -> Player {
    Player::new(PlayerId::numbered(number), Name::unchecked(name), Kind::Bot)
}
