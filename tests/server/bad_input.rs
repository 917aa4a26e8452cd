use futures_util::{SinkExt, StreamExt};
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

#[tokio::test]
async fn an_unreadable_message_names_its_cause_and_disturbs_nobody() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    let too_many = format!(r#"{{"type":"move","round":1,"seq":0,"moves":"{}"}}"#, "L".repeat(1001));
    let too_deep = format!(r#"{{"type":"ping","id":{}}}"#, "[".repeat(8000));
    for (text, cause) in [
        ("", "JSON object"),
        ("{", "not valid JSON"),
        (r#"["leave",null]"#, "JSON object"),
        ("{}", "`type`"),
        (r#"{"type":9}"#, "`type`"),
        (r#"{"type":"win"}"#, "\"win\""),
        (r#"{"type":"queue"}"#, "`size`"),
        (r#"{"type":"queue","size":4}"#, "`size`"),
        (r#"{"type":"create","capacity":-2}"#, "`capacity`"),
        (r#"{"type":"create","listed":"yes"}"#, "`listed`"),
        (r#"{"type":"ready","round":1.5}"#, "`round`"),
        (r#"{"type":"ping","id":-1}"#, "`id`"),
        (r#"{"type":"leave","ref":"a"}"#, "`ref`"),
        (r#"{"type":"move","round":1,"seq":-1,"moves":"U"}"#, "`seq`"),
        (r#"{"type":"move","round":1,"seq":0,"moves":"u"}"#, "'u'"),
        (r#"{"type":"move","round":1,"seq":0,"moves":"L2"}"#, "'2'"),
        (r#"{"type":"move","round":1,"seq":0,"moves":"U","at":[1,2]}"#, "2 times for 1 moves"),
        (r#"{"type":"move","round":1,"seq":0,"moves":"U","at":[-1]}"#, "`at[0]`"),
        (&too_many, "1001"),
        (&too_deep, "not valid JSON"),
    ] {
        host.client.send_text(text).await.unwrap();
        let error = host.next().await;
        assert_eq!(error["code"], "bad_message", "{text}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{text:.80} gave {error}");
    }
    friend.assert_quiet().await;
    host.play(1, 0, SOLUTION).await;
    assert_eq!(host.expect("finished").await["move_count"], 3);
}

#[tokio::test]
async fn a_value_that_is_not_allowed_leaves_the_sender_where_they_were() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    for message in [
        json!({"type": "queue", "size": "6x6"}),
        json!({"type": "queue", "size": "big"}),
        json!({"type": "create", "size": "17x2"}),
        json!({"type": "create", "capacity": 1}),
        json!({"type": "create", "capacity": u64::MAX}),
        json!({"type": "create", "first_to": 0}),
        json!({"type": "create", "inspection_ms": 15_001}),
        json!({"type": "create", "finish_window_ms": u64::MAX}),
        json!({"type": "create", "board": "1 2/3 0"}),
        json!({"type": "create", "board": "2 1/3 0"}),
        json!({"type": "create", "board": "1 2/3"}),
        json!({"type": "rename", "name": "\u{3164}"}),
        json!({"type": "rename", "name": "a\u{202E}b"}),
        json!({"type": "rename", "name": "x".repeat(25)}),
    ] {
        assert_eq!(host.refused(message.clone()).await, "bad_value", "{message}");
    }
    friend.assert_quiet().await;
    assert_eq!(Peer::start(&mut [&mut host, &mut friend]).await["board"], BOARD);
}

#[tokio::test]
async fn an_error_repeats_the_ref_of_its_cause() {
    let server = Server::start().await;
    let mut guest = server.guest().await;
    let error = guest.ask(json!({"type": "join", "room": "nowhere", "ref": 41}), "error").await;
    let message = "No room has that code. It may have closed.";
    assert_eq!(
        error,
        json!({"type": "error", "code": "no_such_room", "key": "unknown", "message": message, "ref": 41})
    );
    assert_eq!(guest.ask(json!({"ref": 42}), "error").await["ref"], 42);
    assert_eq!(guest.ask(json!({"type": "watch", "room": ""}), "error").await.get("ref"), None);
}

#[tokio::test]
async fn a_binary_frame_is_refused_and_the_socket_stays_open() {
    let server = Server::start().await;
    let url = format!("ws://{}/ws", server.address);
    let (mut socket, _) = tokio_tungstenite::connect_async(url).await.unwrap();
    let hello = r#"{"type":"hello","protocol":1}"#;
    for (frame, answer) in
        [(Message::binary(hello), "bad_message"), (Message::text(hello), "welcome")]
    {
        socket.send(frame).await.unwrap();
        assert!(socket.next().await.unwrap().unwrap().to_text().unwrap().contains(answer));
    }
    assert!(socket.next().await.unwrap().unwrap().is_ping(), "a ping frame comes with welcome");
}
