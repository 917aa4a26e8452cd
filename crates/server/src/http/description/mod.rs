//! Makes the two files that describe the server to programs, and checks that `docs/` has them as
//! they are now. `UPDATE_DOCS=1 cargo test --bin tilerace description` writes them.

mod operation;

use std::collections::BTreeSet;
use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, schema_for};
use serde_json::{Value, json};
use tilerace_core::wire::{ClientMessage, ServerMessage};
use tilerace_records::practice::Entry;

use self::operation::Api;
use super::{
    access, accounts, admin, analysis, assets, challenges, photos, practice, readiness, results,
    rivals, rooms, tournaments,
};
use crate::analysis::RaceAnalysis;
use crate::practice::{Changes, Settings};
use crate::store::{
    ChallengeRecord, InvitationSettings, OwnReport, OwnTournament, Profile, Replay,
};

/// The account's export is written piece by piece, so no handler's type has its shape.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
#[schemars(description = "All that is kept of a player")]
struct Export {
    profile: Profile,
    tournaments: Vec<OwnTournament>,
    challenges: Vec<ChallengeRecord>,
    invitations: InvitationSettings,
    reports: Vec<OwnReport>,
    practice_settings: Settings,
    practice: Vec<Entry>,
    races: Vec<Replay>,
}

fn routes() -> Value {
    let mut api = Api::new();
    api.plain("GET /ws", "The socket, whose messages are in messages.schema.json", || async {})
        .gives_nothing(101);
    api.plain("GET /healthz", "Whether the server is alive", || async {}).gives_file("text/plain");
    api.plain("GET /readyz", "Whether the server can take races", readiness)
        .gives_file("text/plain");
    api.plain("GET /api/openapi.json", "This description", assets::api_description)
        .gives_file("application/json");
    api.plain("POST /api/access", "Trades the access code for a cookie", access::enter)
        .gives_nothing(204);
    api.json("GET /api/rooms", "The listed rooms, best to watch first", rooms::list);
    api.json("GET /api/rooms/{code}", "A room, as a spectator sees it", rooms::show);
    api.json("PUT /api/rooms/{code}/photo", "Makes a photo the room's picture", photos::upload);
    api.plain("GET /api/photos/{id}", "A room's or a tournament's photo", photos::fetch)
        .gives_file("image/jpeg");
    api.json(
        "GET /api/tournaments",
        "The listed tournaments, and the caller's own",
        tournaments::list,
    );
    api.json("POST /api/tournaments", "Makes a tournament", tournaments::create);
    api.json("GET /api/tournaments/{code}", "A tournament", tournaments::show);
    api.plain("DELETE /api/tournaments/{code}", "Deletes a tournament", tournaments::delete)
        .gives_nothing(204);
    api.plain("GET /api/tournaments/{code}/results.csv", "The results", tournaments::results)
        .gives_file("text/csv");
    api.json("POST /api/tournaments/{code}/start", "Starts it now", tournaments::start);
    api.json("POST /api/tournaments/{code}/actions", "An organiser's action", tournaments::act);
    api.json(
        "POST /api/tournaments/{code}/referees",
        "Makes the caller a referee",
        tournaments::appoint,
    );
    api.json(
        "POST /api/tournaments/{code}/again",
        "Makes one with the same settings",
        tournaments::run_again,
    );
    api.json(
        "PUT /api/tournaments/{code}/photo",
        "Makes a photo its picture",
        photos::upload_for_tournament,
    );
    api.json("GET /api/daily", "A day's challenge, by default today's", challenges::daily);
    api.json("GET /api/challenges", "The challenges that concern the caller", challenges::list);
    api.json("POST /api/challenges", "Makes a challenge", challenges::create);
    api.json("GET /api/challenges/{id}", "A challenge", challenges::show);
    api.plain("POST /api/challenges/{id}/seen", "Clears its news", challenges::mark_seen)
        .gives_nothing(204);
    api.json("GET /api/lobby", "Who is online, and who waits for a race", rivals::lobby);
    api.json("GET /api/rivals", "Those whom the caller has raced lately", rivals::recent);
    api.json("GET /api/players", "Finds people by a part of their name", rivals::search);
    api.json("GET /api/players/{id}/presence", "Whether a player is online", rivals::presence);
    api.json("GET /api/account/invitations", "Who may invite the caller", rivals::settings);
    api.json("PUT /api/account/invitations", "Turns them on or off", rivals::change_settings);
    api.plain("PUT /api/account/blocks/{id}", "Blocks a player", rivals::block).gives_nothing(204);
    api.plain("DELETE /api/account/blocks/{id}", "Lifts a block", rivals::unblock)
        .gives_nothing(204);
    api.json("GET /api/highlights", "The best recent solves", results::highlights);
    api.plain("GET /api/qr", "A QR code for a link", rooms::qr_code).gives_file("image/svg+xml");
    api.json("GET /api/races", "The public races, the last to end first", results::feed);
    api.plain("GET /api/races/{id}", "A race that has ended", results::replay).gives::<Replay>(200);
    api.plain(
        "GET /api/races/{id}/analysis",
        "A race beside its best solution",
        analysis::analysis,
    )
    .gives::<RaceAnalysis>(200)
    .gives::<analysis::Working>(202);
    api.plain("POST /api/analysis", "Any solve beside its best solution", analysis::of_solve)
        .gives::<RaceAnalysis>(200)
        .gives::<analysis::Working>(202);
    api.json("POST /api/hint", "The best solution that can be found at once", analysis::hint);
    api.json("GET /api/players/{id}", "A player's ratings and bests", results::profile);
    api.json("GET /api/players/{id}/races", "A player's races, newest first", results::races);
    api.json(
        "GET /api/names/{name}",
        "The player who has reserved a name",
        results::profile_by_name,
    );
    api.json("GET /api/leaderboard", "The best players at one size", results::leaderboard);
    api.json("GET /api/account", "The caller's account", accounts::show);
    api.json("POST /api/account", "Adds a password, which reserves the name", accounts::register);
    api.plain("DELETE /api/account", "Deletes the caller", accounts::delete).gives_nothing(204);
    api.plain("PUT /api/account/password", "Changes the password", accounts::change_password)
        .gives_nothing(204);
    api.plain("GET /api/account/export", "All that is kept of the caller", accounts::export)
        .gives::<Export>(200);
    api.plain("GET /api/account/practice", "The caller's practice, by pages", practice::changes)
        .gives::<Changes>(200);
    api.json("POST /api/account/practice", "Adds, changes or deletes some of it", practice::add);
    api.json("GET /api/account/practice/settings", "Its size, and who sees it", practice::settings);
    api.json(
        "PUT /api/account/practice/settings",
        "Shows it on the profile, or hides it",
        practice::change_settings,
    );
    api.json("POST /api/sessions", "Signs in", accounts::sign_in);
    api.plain("DELETE /api/sessions/current", "Signs this token out", accounts::sign_out)
        .gives_nothing(204);
    api.plain("POST /api/reports", "Reports something to the admins", admin::report)
        .gives_nothing(204);
    api.json("GET /api/admin/queue", "What waits for an admin's judgement", admin::queue);
    api.json("GET /api/admin/overview", "What is live, and the last 30 days", admin::overview);
    api.json("GET /api/admin/players", "Finds any stored player", admin::players);
    api.json(
        "GET /api/admin/players/{id}/evidence",
        "The figures of a player's solves",
        admin::evidence,
    );
    api.json("GET /api/admin/log", "The audit log", admin::log);
    api.json("POST /api/admin/actions", "An admin's action", admin::act);
    api.finish()
}

fn messages() -> Value {
    let mut from_client = schema_for!(ClientMessage);
    from_client.insert("properties".into(), json!({"ref": {"type": "number", "minimum": 0}}));
    let from_server = SchemaSettings::default()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<ServerMessage>();
    // An id of its own makes each half the base of its references.
    let halves = [("client", from_client), ("server", from_server)].map(|(side, mut schema)| {
        schema.insert("$id".into(), format!("urn:tilerace:{side}-message").into());
        schema
    });
    json!({
        "$schema": halves[0].get("$schema"),
        "title": "A message on Tilerace's socket",
        "description": "Later versions add types, fields and codes, which a client ignores.",
        "anyOf": halves,
    })
}

fn check_current(name: &str, description: &Value) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, format!("{description:#}\n")).unwrap();
    }
    let written: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(
        written == *description,
        "docs/{name} is out of date; run this test with UPDATE_DOCS=1"
    );
}

#[test]
fn the_schema_of_the_messages_is_current() {
    check_current("messages.schema.json", &messages());
}

#[test]
fn the_description_of_the_routes_is_current() {
    check_current("openapi.json", &routes());
}

#[test]
fn every_route_is_described() {
    let mut served = BTreeSet::new();
    for call in include_str!("../mod.rs").split(".route(").skip(1) {
        let path = call.split('"').nth(1).unwrap();
        let methods = ["get", "put", "post", "delete"]
            .into_iter()
            .filter(|method| call.contains(&format!("{method}(")));
        let is_page_file = path.starts_with("/assets/") || path == "/service-worker.js";
        served.extend(methods.map(|method| (path, method)).filter(|_| !is_page_file));
    }
    let routes = routes();
    let paths = routes["paths"].as_object().unwrap().iter();
    let described = paths.flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(|method| (path.as_str(), method.as_str()))
    });
    assert_eq!(described.collect::<BTreeSet<_>>(), served);
}
