//! The page's files are served under the id of their build.

use crate::support::*;

const OTHER_BUILD: &str = "0123456789abcdef";

/// The versioned addresses that a page's document names.
async fn files_of(server: &Server, page: &str) -> Vec<String> {
    let build = server.guest().await.welcome["build"].as_str().unwrap().to_owned();
    let html = server.get(page).await.text().await.unwrap();
    let is_file =
        |value: &&str| value.starts_with(&format!("assets/{build}/")) && value.contains('.');
    html.split('"').filter(is_file).map(|path| format!("/{path}")).collect()
}

#[tokio::test]
async fn a_page_names_files_of_the_build_in_welcome_and_they_are_cached_for_good() {
    let server = Server::start().await;
    for (page, bundles) in [
        ("/", "first.css first.js"),
        ("/r/ANY", "first.css first.js rest.css race.js"),
        ("/practice", "first.css first.js rest.css race.js rest.js"),
    ] {
        let files = files_of(&server, page).await;
        let named: Vec<_> =
            files.iter().filter_map(|path| path.split("/bundles/").nth(1)).collect();
        assert_eq!(named.join(" "), bundles);
        for path in files {
            let response = server.get(&path).await;
            assert_eq!(response.status(), 200, "{path}");
            assert_eq!(response.headers()["cache-control"], "public, max-age=31536000, immutable");
        }
    }
    for path in ["/", "/service-worker.js", "/assets/manifest.webmanifest"] {
        assert_eq!(server.get(path).await.headers()["cache-control"], "no-cache", "{path}");
    }
}

#[tokio::test]
async fn another_builds_code_is_never_answered_with_this_ones() {
    let server = Server::start().await;
    let missing = files_of(&server, "/").await[0].replace(".svg", ".gif");
    for path in [format!("/assets/{OTHER_BUILD}/bundles/race.js"), missing] {
        let response = server.get(&path).await;
        assert_eq!(response.status(), 404, "{path}");
        assert_eq!(response.headers()["cache-control"], "no-store");
    }
    let picture = server.get(&format!("/assets/{OTHER_BUILD}/pictures/fox.svg")).await;
    assert_eq!(picture.status(), 200);
    assert_eq!(picture.headers()["cache-control"], "no-cache");
}

#[tokio::test]
async fn a_node_sends_a_request_for_another_build_back_to_the_balancer_a_few_times() {
    let server = Server::on(Backend::Cluster, &[]).await;
    let path = format!("/assets/{OTHER_BUILD}/bundles/race.js");
    let response = server.get(&path).await;
    assert_eq!(response.status(), 404);
    assert_eq!(response.url().as_str(), server.url(&format!("{path}?try=8")));
}
