//! What a shared link says about itself.

use axum::http::{HeaderMap, header};
use html_escape::encode_quoted_attribute;
use tilerace_core::wire::RoomView;
use tilerace_core::{Player, Size};
use tilerace_tournament::View;

use crate::challenges::ChallengeView;
use crate::store::{Profile, Replay};
use crate::words::{Catalogue, Text};

/// The path of each page that has no subject of its own, with the keys of its title and description.
pub(super) const FIXED: &[(&str, &str, &str)] = &[
    ("/", "preview.homeTitle", "preview.home"),
    ("/daily", "preview.dailyTitle", "preview.daily"),
    ("/practice", "preview.practiceTitle", "preview.practice"),
    ("/replay", "preview.solveTitle", "preview.solve"),
    ("/learn", "preview.learnTitle", "preview.learn"),
    ("/watch", "preview.liveTitle", "preview.live"),
    ("/tournaments", "preview.tournamentsTitle", "preview.tournaments"),
    ("/leaderboard", "preview.leaderboardTitle", "preview.leaderboard"),
    ("/account", "preview.accountTitle", "preview.account"),
    ("/admin", "preview.adminTitle", "preview.admin"),
    ("/tv", "preview.tvTitle", "preview.tv"),
];

pub(super) struct Preview {
    title: Text,
    description: Text,
}

impl Preview {
    /// Takes the catalogue's keys.
    pub(super) fn new(title: &'static str, description: &'static str) -> Self {
        Self { title: Text::key(title), description: Text::key(description) }
    }

    /// For one who may learn nothing of a private server.
    pub(super) fn of_site() -> Self {
        Self::new("preview.homeTitle", "preview.home")
    }

    pub(super) fn not_found() -> Self {
        Self::new("preview.homeTitle", "preview.notFound")
    }

    /// `invited` tells the link to play from the link to watch.
    pub(super) fn of_room(room: Option<&RoomView>, invited: bool) -> Self {
        let Some(room) = room else { return Self::new("preview.raceTitle", "preview.race") };
        let host = room.seats.iter().find(|seat| Some(seat.seat) == room.absent_host.or(room.host));
        let host = room.organiser.as_ref().or(host);
        if let Some(host) = host.filter(|_| invited) {
            let name = name_of(&host.player);
            return Self {
                title: Text::Phrase("preview.invitationTitle", vec![("name", name)]),
                description: with_size("preview.invitation", room.size),
            };
        }
        let names = room.seats.iter().map(|seat| name_of(&seat.player));
        Self { title: title_of(names), description: with_size("preview.watch", room.size) }
    }

    pub(super) fn of_tournament(tournament: Option<&View>) -> Self {
        let Some(View { news, settings, .. }) = tournament else {
            return Self::new("preview.tournamentsTitle", "preview.tournaments");
        };
        let key =
            if news.phase.has_ended() { "preview.tournamentResults" } else { "preview.tournament" };
        let title = title_of([Text::Literal(news.name.clone())].into_iter());
        Self { title, description: with_size(key, settings.size) }
    }

    pub(super) fn of_challenge(challenge: Option<&ChallengeView>) -> Self {
        let Some(ChallengeView { size, table, daily: None, .. }) = challenge else {
            return Self::new("preview.dailyTitle", "preview.daily");
        };
        let name = table.owner.as_ref().map(|own| ("name", Text::player_name(&own.id, &own.name)));
        let title = match (name, table.owner_ms) {
            (Some(name), Some(ms)) => {
                Text::Phrase("preview.challengeTimeTitle", vec![name, ("time", clock_time(ms))])
            }
            (Some(name), None) => Text::Phrase("preview.challengeByTitle", vec![name]),
            (None, _) => Text::key("preview.challengeTitle"),
        };
        Self { title, description: with_size("preview.challenge", *size) }
    }

    pub(super) fn of_replay(replay: Option<&Replay>) -> Self {
        let Some(replay) = replay else { return Self::of_room(None, false) };
        let names = replay.racers().map(|(id, name)| Text::player_name(id, name));
        Self { title: title_of(names), description: with_size("preview.replay", replay.size) }
    }

    pub(super) fn of_profile(profile: Option<&Profile>) -> Self {
        let Some(profile) = profile else {
            return Self::new("preview.profileTitle", "preview.profile");
        };
        let name = Text::player_name(&profile.id, &profile.name);
        Self { title: title_of([name].into_iter()), description: Text::key("preview.profile") }
    }

    /// The elements for the document's head.
    pub(super) fn into_html(self, catalogue: &Catalogue, site: &str, home_url: &str) -> String {
        let home_url = encode_quoted_attribute(home_url);
        let [title, description] = [self.title, self.description].map(|text| {
            encode_quoted_attribute(&catalogue.say(&text.with("site", site))).into_owned()
        });
        let site = encode_quoted_attribute(site);
        format!(
            r#"<title>{title}</title>
    <meta name="description" content="{description}">
    <meta property="og:site_name" content="{site}">
    <meta property="og:title" content="{title}">
    <meta property="og:description" content="{description}">
    <meta property="og:image" content="{home_url}assets/preview.png">
    <meta name="twitter:card" content="summary_large_image">"#
        )
    }
}

/// A chat app's crawler seldom says what its user reads, so a link's own `lang` comes first.
/// A response that depends on this needs `Vary: accept-language`.
pub(super) fn language_of(request: &HeaderMap, query: Option<&str>) -> &'static Catalogue {
    let mut pairs = form_urlencoded::parse(query.unwrap_or_default().as_bytes());
    let of_link =
        pairs.find(|(name, _)| name == "lang").and_then(|(_, tag)| Catalogue::for_tag(&tag));
    let of_reader = || {
        let lines = request.get_all(header::ACCEPT_LANGUAGE).into_iter();
        let lines: Vec<&str> = lines.filter_map(|line| line.to_str().ok()).collect();
        Catalogue::for_header(&lines.join(","))
    };
    of_link.or_else(of_reader).unwrap_or_else(Catalogue::english)
}

fn name_of(player: &Player) -> Text {
    Text::player_name(&player.id.to_string(), player.name.as_str())
}

/// As `0:09.87`, which needs no unit in any language.
fn clock_time(ms: i64) -> Text {
    Text::Literal(format!("{}:{:02}.{:02}", ms / 60_000, ms / 1000 % 60, ms / 10 % 100))
}

fn with_size(key: &'static str, size: Size) -> Text {
    Text::Phrase(key, vec![("size", Text::Literal(format!("{}×{}", size.width(), size.height())))])
}

fn title_of(mut names: impl ExactSizeIterator<Item = Text>) -> Text {
    let key = match names.len() {
        0 => "preview.raceTitle",
        1 => "preview.onePlayerTitle",
        2 => "preview.twoPlayersTitle",
        3 => "preview.threePlayersTitle",
        _ => "preview.manyPlayersTitle",
    };
    let mut values: Vec<_> = ["first", "second", "third"].into_iter().zip(&mut names).collect();
    values.push(("more", Text::Literal(names.len().to_string())));
    Text::Phrase(key, values)
}
