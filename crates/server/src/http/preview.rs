//! What a shared link says about itself.

use html_escape::encode_quoted_attribute;
use tilerace_core::Size;
use tilerace_core::wire::RoomView;

use crate::store::Replay;

/// The path, title and description of each page that has no subject of its own.
pub(super) const FIXED: &[(&str, &str, &str)] = &[
    ("/", "Tilerace", "Race to solve the same sliding puzzle, with a friend or a stranger."),
    (
        "/practice",
        "Practice · Tilerace",
        "Solve sliding puzzles of any size, with numbers or pictures.",
    ),
    ("/learn", "How to solve · Tilerace", "Finish your first sliding puzzle, one row at a time."),
    ("/watch", "Live races · Tilerace", "Watch people race to solve sliding puzzles."),
    (
        "/leaderboard",
        "Leaderboard · Tilerace",
        "The highest ratings and the fastest sliding puzzle solves.",
    ),
    ("/account", "Account · Tilerace", "Keep your name and ratings on every device."),
    ("/tv", "Tilerace TV", "The best sliding puzzle race on now, and then the next."),
];

const NAMES_SHOWN: usize = 3;

pub(super) struct Preview {
    title: String,
    description: String,
}

impl Preview {
    pub(super) fn new(title: impl Into<String>, description: impl Into<String>) -> Self {
        Self { title: title.into(), description: description.into() }
    }

    /// `invited` tells the link to play from the link to watch.
    pub(super) fn of_room(room: Option<&RoomView>, invited: bool) -> Self {
        let Some(room) = room else {
            return Self::new("A race · Tilerace", "Race to solve the same sliding puzzle.");
        };
        let size = spelled(room.size);
        let host = room.seats.iter().find(|seat| Some(seat.seat) == room.absent_host.or(room.host));
        let host = room.organiser.as_ref().or(host);
        if let Some(host) = host.filter(|_| invited) {
            return Self::new(
                format!("{} invites you to race · Tilerace", host.player.name),
                format!(
                    "Everyone gets the same {size} sliding puzzle, and the fastest wins. No sign-up."
                ),
            );
        }
        let names: Vec<&str> = room.seats.iter().map(|seat| seat.player.name.as_str()).collect();
        Self::new(title_of(&names), format!("Watch a {size} sliding puzzle race, live."))
    }

    pub(super) fn of_replay(replay: Option<&Replay>) -> Self {
        let Some(replay) = replay else { return Self::of_room(None, false) };
        let description =
            format!("Replay a {} sliding puzzle race, move by move.", spelled(replay.size));
        Self::new(title_of(&replay.names()), description)
    }

    pub(super) fn to_html(&self) -> String {
        let [title, description] = [&self.title, &self.description].map(encode_quoted_attribute);
        format!(
            r#"<title>{title}</title>
    <meta name="description" content="{description}">
    <meta property="og:site_name" content="Tilerace">
    <meta property="og:title" content="{title}">
    <meta property="og:description" content="{description}">"#
        )
    }
}

fn spelled(size: Size) -> String {
    format!("{}×{}", size.width(), size.height())
}

fn title_of(names: &[&str]) -> String {
    let racers = match names.len() {
        0 => "A race".into(),
        1..=NAMES_SHOWN => names.join(" vs "),
        count => format!("{} and {} more", names[..NAMES_SHOWN].join(", "), count - NAMES_SHOWN),
    };
    format!("{racers} · Tilerace")
}
