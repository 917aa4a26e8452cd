//! Players' names as the page shows them: those that the server gives are worded in the reader's
//! language. They are told by their ids, so a player who takes the same name keeps it as typed.

use tilerace_core::{Level, Player};

use super::Text;

const BOTS: [&str; 5] = [
    "bot.name.beginner",
    "bot.name.casual",
    "bot.name.skilled",
    "bot.name.expert",
    "bot.name.champion",
];

impl Text {
    /// Someone who deleted their account has an empty id.
    pub(crate) fn player_name(id: &str, name: &str) -> Self {
        if id.is_empty() {
            return Self::key("name.deleted");
        }
        built_in(id).unwrap_or_else(|| Self::Literal(name.into()))
    }
}

fn built_in(id: &str) -> Option<Text> {
    let id = id.parse().ok()?;
    if Player::ghost().id == id {
        return Some(Text::key("bot.ghost"));
    }
    Level::ALL.iter().zip(BOTS).find_map(|(level, key)| {
        let (name, copy) = (Text::key(key), level.players().position(|bot| bot.id == id)? + 1);
        let number = Text::Literal(copy.to_string());
        Some(match copy {
            1 => name,
            _ => Text::Phrase("bot.copy", vec![("name", name), ("copy", number)]),
        })
    })
}

#[cfg(test)]
mod tests {
    use tilerace_core::Name;

    use super::*;
    use crate::words::Catalogue;

    #[test]
    fn the_servers_own_names_read_in_english_as_they_are_stored() {
        let say = |id: &str| Catalogue::english().say(&Text::player_name(id, "as typed"));
        for player in Level::ALL.iter().flat_map(|level| level.players()).chain([Player::ghost()]) {
            assert_eq!(say(&player.id.to_string()), player.name.as_str());
        }
        assert_eq!([say(""), say("ABCDEFGHJKMNPQ")], [Name::DELETED, "as typed"]);
    }
}
