//! Links that were copied out of a sentence.

use reqwest::redirect::Policy;

use crate::support::*;

async fn redirect(server: &Server, path: &str) -> Option<String> {
    let client = reqwest::Client::builder().redirect(Policy::none()).build().unwrap();
    let host = server.address.split('/').next().unwrap();
    let response = client.get(format!("http://{host}{path}")).send().await.unwrap();
    response.headers().get("location").map(|to| to.to_str().unwrap().into())
}

#[tokio::test]
async fn punctuation_after_a_pages_address_is_redirected_away() {
    check_links(&Server::start().await, "").await;
}

pub(crate) async fn check_links(server: &Server, base: &str) {
    let endings = [
        ".", ",", ";", ":", "!", "%3F", ")", "]", ">", "\"", "'", "”", "。", "，", "）", "」",
        ").", "/)", "%2e", "/",
    ];
    for page in ["/r/ABCDEF234", "/r/ABCDEF234/watch", "/races/AB23", "/players/AB23", "/tv"] {
        let clean = format!("{base}{page}");
        assert_eq!(redirect(server, &clean).await, None);
        for ending in endings {
            let to = redirect(server, &format!("{clean}{ending}")).await;
            assert_eq!(to.as_ref(), Some(&clean), "{ending}");
        }
    }
    assert_eq!(redirect(server, &format!("{base}/)")).await, Some(format!("{base}/")));
    let with_query = redirect(server, &format!("{base}/practice.?board=[1]")).await;
    assert_eq!(with_query, Some(format!("{base}/practice?board=[1]")));
    for other in ["/", "//example.org.", "/%2Fexample.org)", "/r/%5Cx.", "/api/rooms.", "/r/%"] {
        assert_eq!(redirect(server, &format!("{base}{other}")).await, None, "{other}");
    }
}
