use futures_util::StreamExt;
use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn an_audience_costs_one_subscription_a_node_and_one_publish_a_tick() {
    let mut server = cluster().await;
    let Race { code, racers: [mut racer, _rival], .. } = Race::start(&server, [0, 0]).await;
    let mut spectators = join_all((0..150).map(|_| server.guest())).await;
    join_all(spectators.iter_mut().map(|spectator| spectator.watch(&code))).await;
    let channel = format!("tilerace:spectators:{}", code.as_str().unwrap());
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

#[tokio::test]
async fn a_crowd_on_another_node_gets_a_large_photo_from_one_read_of_it() {
    let mut server = cluster().await;
    let mut host = server.guest_on(0).await;
    let code = host.create(json!({})).await["code"].clone();
    let answer = upload(&server, &host, &code, noise(810)).await.1;
    let id = answer["picture"].as_str().unwrap().strip_prefix("photo:").unwrap();
    let crowd = async |server: &Server, node: usize| {
        let url = format!("http://{}/api/photos/{id}", server.processes[node].address);
        let fetches = (0..100).map(async |_| {
            let response = reqwest::get(&url).await.unwrap().error_for_status().unwrap();
            assert!(response.bytes().await.unwrap().len() > 500_000);
        });
        futures_util::future::join_all(fetches).await;
    };
    crowd(&server, 1).await;
    server.execute("DELETE FROM photos").await;
    crowd(&server, 1).await;

    // This is how things stand in the moment before the store has a photo.
    let upload = json!({"room": code, "from": "127.0.0.1"}).to_string();
    let redis = server.redis();
    redis.run::<()>(&["SET", &format!("tilerace:upload:{id}"), &upload]).await;
    redis.run::<()>(&["SET", &format!("tilerace:photo:{id}"), &"x".repeat(1_000_000)]).await;
    redis.run::<()>(&["CONFIG", "RESETSTAT"]).await;
    crowd(&server, 2).await;
    let stats: String = server.redis().run(&["INFO", "stats"]).await;
    let sent = stats.lines().find_map(|line| line.strip_prefix("total_net_output_bytes:")).unwrap();
    assert!((1_000_000..2_000_000).contains(&sent.parse::<u64>().unwrap()), "{sent}");
}
