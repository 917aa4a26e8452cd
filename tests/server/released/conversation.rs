use super::*;

#[tokio::test]
async fn the_recorded_conversation_of_protocol_1_still_holds() {
    for release in releases() {
        hold(&lines(&release.join("conversation.jsonl"))).await;
    }
}

/// Each line is a socket's name with what it `sends` or `gets`. Gives the whole message that was
/// found for each line, or null for one that sends.
pub(super) async fn hold(conversation: &[Value]) -> Vec<Value> {
    let mut heard = vec![Value::Null; conversation.len()];
    let server = Server::start().await;
    let (mut sockets, mut names) = (HashMap::new(), Names::default());
    for (line, number) in conversation.iter().zip(1..) {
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
