use super::*;

#[tokio::test]
async fn the_recorded_conversation_of_protocol_1_still_holds() {
    for release in releases() {
        hold(&lines(&release.join("conversation.jsonl"))).await;
    }
}

/// Each line is a socket's name with what it `sends` or `gets`. A line may also post a `body` to a
/// route with a `token`, and say what that `gets`. Gives the whole message that was found for each
/// line on which a socket gets one, and null for the others.
pub(super) async fn hold(conversation: &[Value]) -> Vec<Value> {
    let mut heard = vec![Value::Null; conversation.len()];
    let server = Server::start().await;
    let (mut sockets, mut names) = (HashMap::new(), Names::default());
    for (line, number) in conversation.iter().zip(1..) {
        if let Some(path) = line["posts"].as_str() {
            let (path, body) = (names.fill_in_path(path), names.fill_in(&line["body"]));
            let (_, found) = server.call("POST", &path, &names.fill_in(line)["token"], body).await;
            assert!(names.matches(&line["gets"], &found), "line {number}: {found}");
            continue;
        }
        let socket = line["socket"].as_str().unwrap().to_owned();
        if !sockets.contains_key(&socket) {
            sockets.insert(socket.clone(), Peer::connect(&server.address).await);
        }
        let peer = sockets.get_mut(&socket).unwrap();
        if let Some(message) = line.get("sends") {
            let_the_clocks_pass().await;
            peer.send(names.fill_in(message)).await;
            continue;
        }
        // A `room` may come at any time, and so may a type that is new since the recording.
        loop {
            let (found, mut tried) = (peer.next().await, names.clone());
            if tried.matches(&line["gets"], &found) {
                (names, heard[number - 1]) = (tried, found);
                break;
            }
            println!("line {number} passes over {found}");
            assert!(!TYPES.contains(&found["type"].as_str().unwrap()), "line {number}: {line}");
        }
    }
    heard.iter_mut().for_each(|message| names.hide_in(message));
    heard
}

const TYPES: [&str; 12] = [
    "welcome",
    "queued",
    "left",
    "dismissed",
    "pong",
    "countdown",
    "deal",
    "moved",
    "finished",
    "result",
    "reaction",
    "error",
];
