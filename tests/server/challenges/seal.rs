//! Nobody learns a board before their attempt.

use super::*;

on_both_databases!(no_route_and_no_message_tells_the_board_or_the_moves);

/// Walks the published descriptions, so that a new route or message is tried too.
async fn no_route_and_no_message_tells_the_board_or_the_moves(backend: Backend) {
    let server = server_at_noon(backend).await;
    let [mut solver, mut racer, mut spy] =
        [server.named("Ada").await, server.guest().await, server.guest().await];
    let link = server.challenge(&solver, json!({"size": "3x3", "rival": spy.id()})).await;
    for challenge in [link, server.json("/api/daily?size=3x3").await] {
        let deal = solver.begin_attempt(&challenge).await;
        let attempt = solver.solve_alone(&deal).await["race"].clone();
        // The solver also races their own ghost, and has that race analysed.
        let ghost = json!({"type": "race_ghost", "race": attempt, "seat": 0});
        let ghost_room = solver.enter(ghost).await["code"].clone();
        let again = Peer::start(&mut [&mut solver]).await;
        let with_ghost = solver.solve_alone(&again).await["race"].clone();
        let analysis = format!("/api/races/{}/analysis", attempt.as_str().unwrap());
        assert!(server.call("GET", &analysis, &solver.token(), json!({})).await.0 < 300);
        solver.pending().await;
        assert_eq!(solver.refused(json!({"type": "configure", "listed": true})).await, "sealed");
        racer.begin_attempt(&challenge).await;
        let live_room = server.read_as(&racer, &path_of(&challenge)).await["room"].clone();

        let ids = [&challenge["id"], &attempt, &with_ghost, &ghost_room, &live_room];
        let mut ids = ids.map(|id| id.as_str().unwrap().to_owned()).to_vec();
        ids.extend([solver.id(), racer.id()]);
        let heard =
            [walk_routes(&server, &spy, &ids).await, walk_messages(&server, &mut spy, &ids).await];
        let (board, moves) = (deal["board"].as_str().unwrap(), solve(&deal["board"]));
        let own = walk_routes(&server, &solver, &ids).await.concat();
        assert!(own.contains(board) && own.contains(&moves), "the walk can find them");
        for text in heard.concat() {
            assert!(!text.contains(board) && !text.contains(&format!("\"{moves}\"")), "{text}");
        }

        for race in [&attempt, &with_ghost] {
            for rest in ["", "/analysis"] {
                let path = format!("/api/races/{}{rest}", race.as_str().unwrap());
                let (status, error) = server.call("GET", &path, &spy.token(), json!({})).await;
                assert_eq!((status, &error["code"]), (403, &json!("sealed")));
            }
            let ghost = json!({"type": "race_ghost", "race": race, "seat": 0});
            assert_eq!(spy.refused(ghost).await, "sealed");
        }
        let races = format!("/api/players/{}/races?limit=2", solver.id());
        assert_eq!(
            columns(&server.json(&races).await["races"], &["id", "board"]),
            json!([[with_ghost, null], [attempt, null]])
        );
        assert_eq!(server.read_as(&solver, &races).await["races"][0]["board"], board);
        racer.send(json!({"type": "resign"})).await;
        racer.skip_to("result").await;
    }
}

/// Every answer of a `GET` route or a page, with each id in each place, with a token and without.
async fn walk_routes(server: &Server, reader: &Peer, ids: &[String]) -> Vec<String> {
    let api: Value = serde_json::from_str(include_str!("../../../docs/openapi.json")).unwrap();
    let routes = api["paths"].as_object().unwrap().iter().filter(|(_, all)| all["get"].is_object());
    let pages = ["/daily", "/c/{id}", "/r/{id}", "/r/{id}/watch", "/races/{id}", "/players/{id}"];
    let (client, mut texts) = (reqwest::Client::new(), Vec::new());
    for route in routes.map(|(path, _)| path.as_str()).chain(pages) {
        let route = route.replace("{code}", "{id}");
        for id in ids.iter().take(if route.contains("{id}") { ids.len() } else { 1 }) {
            let url =
                server.url(&format!("{}?size=3x3&by=time&name=Ada", route.replace("{id}", id)));
            for request in
                [client.get(&url), client.get(&url).bearer_auth(reader.token().as_str().unwrap())]
            {
                texts.push(request.send().await.unwrap().text().await.unwrap());
            }
        }
    }
    texts
}

/// All that comes of every message but `attempt`, with each id in each field.
async fn walk_messages(server: &Server, spy: &mut Peer, ids: &[String]) -> Vec<String> {
    let schema: Value =
        serde_json::from_str(include_str!("../../../docs/messages.schema.json")).unwrap();
    let kinds = schema["anyOf"][0]["oneOf"].as_array().unwrap().iter();
    let kinds: Vec<&Value> = kinds.map(|kind| &kind["properties"]["type"]["const"]).collect();
    assert!(kinds.contains(&&json!("watch")) && kinds.contains(&&json!("attempt")));
    let mut texts = Vec::new();
    for id in ids {
        // One socket may send only so much.
        let mut socket = server.again(spy).await;
        for kind in kinds.iter().filter(|&&kind| kind != "attempt") {
            let mut message = json!({"type": kind, "seat": 0});
            for field in ["room", "race", "player", "tournament", "challenge"] {
                message[field] = json!(id);
            }
            socket.send(message).await;
            texts.extend(socket.pending().await.iter().map(Value::to_string));
        }
    }
    texts.extend(spy.pending().await.iter().map(Value::to_string));
    texts
}
