use crate::support::*;

#[tokio::test]
async fn the_bot_and_the_load_enter_by_the_link_and_stop_at_the_end() {
    let server = Server::start().await;
    for (format, racers, races) in [("heats", "20", 4), ("knockout", "3", 4)] {
        let cup = Cup::create(&server, json!({"format": format, "rounds": 2, "first_to": 1})).await;
        let (link, entrants) =
            (server.url(&format!("/t/{}", cup.code)), racers.parse::<u64>().unwrap() + 1);
        let starting = async {
            cup.until(&server, |view| view["present"] == entrants).await;
            cup.start(&server).await;
        };
        let bot = ["bot", "--url", &link, "--level", "5"];
        let load = ["load", "--url", &link, "--racers", racers, "--tps", "40"];
        let (bot, load, ()) = tokio::join!(server.run(&bot), server.run(&load), starting);
        let last = bot.lines().last().unwrap();
        assert!(
            last.starts_with("Tournament place ") && last.contains(&format!(" of {entrants}, ")),
            "{bot}"
        );
        assert!(load.contains(" finished, 0 lost") && load.ends_with("Errors: none"), "{load}");
        let view = server.json(&cup.path("")).await;
        assert_eq!(json!([view["phase"], view["match_count"]]), json!(["over", races]));
    }
}
