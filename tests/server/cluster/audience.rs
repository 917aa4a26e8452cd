use futures_util::StreamExt;
use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn an_audience_costs_one_subscription_a_node_and_one_publish_a_tick() {
    let mut server = cluster().await;
    let Race { code, racers: [mut racer, _rival], .. } = Race::start(&server, [0, 0]).await;
    let mut spectators = join_all((0..150).map(|_| server.guest())).await;
    join_all(spectators.iter_mut().map(|spectator| spectator.watch(&code))).await;
    let channel = format!("tilerace:bulletins:{}", code.as_str().unwrap());
    assert_eq!(server.redis().run::<(String, usize)>(&["PUBSUB", "NUMSUB", &channel]).await.1, 3);

    let mut listener =
        redis::Client::open(server.redis().url()).unwrap().get_async_pubsub().await.unwrap();
    listener.psubscribe("tilerace:*").await.unwrap();
    for (seq, moves) in [(1, "L"), (2, "R"), (3, "L")] {
        racer.play(1, seq, moves).await;
        for spectator in &mut spectators {
            assert_eq!(spectator.expect("moved").await["seq"], seq);
        }
    }
    server.redis().run::<()>(&["PUBLISH", "tilerace:end", "end"]).await;
    let texts = listener.on_message().map(|message| message.get_payload::<String>().unwrap());
    let texts: Vec<String> =
        texts.take_while(|text| std::future::ready(text != "end")).collect().await;
    assert_eq!(texts.iter().filter(|text| text.contains("moved")).count(), 3);
}
