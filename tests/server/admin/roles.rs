use super::Admin;
use crate::accounts::registered;
use crate::support::*;

on_both_databases!(every_admin_route_is_for_admins_alone);

async fn every_admin_route_is_for_admins_alone(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let mut admin = Admin::promote(&server).await;
    assert_eq!(admin.0.skip_to("welcome").await["admin"], true);
    let (guest, member) = (server.guest().await, registered(&server, "Member").await);
    let mut routes = server.described_routes().await;
    routes.retain(|(_, path)| path.starts_with("/api/admin"));
    assert!(routes.len() >= 6, "{routes:?}");
    let statuses = async |token: &Value| {
        let mut statuses = vec![];
        for (method, path) in &routes {
            let path = path.replace("{id}", &member.id()) + "?text=a";
            statuses.push(server.call(method, &path, token, json!({"action": "pause"})).await.0);
        }
        statuses.dedup();
        statuses
    };

    assert_eq!(statuses(&Value::Null).await, [401]);
    assert_eq!(statuses(&guest.token()).await, [403]);
    assert_eq!(statuses(&member.token()).await, [403]);
    assert_eq!(admin.get(&server, "overview").await["paused"], false);
    assert_eq!(statuses(&admin.0.token()).await, [200]);
    // With no wait for the server to hear of it.
    server.run(&["admin", "demote", "Head"]).await;
    assert_eq!(statuses(&admin.0.token()).await, [403]);
    assert_eq!(admin.0.skip_to("welcome").await.get("admin"), None);
}

#[tokio::test]
async fn the_banner_says_how_to_name_an_admin_until_there_is_one() {
    let mut server = Server::start().await;
    assert!(server.banner.contains("tilerace admin promote NAME"), "{}", server.banner);
    let ([guest], _) = server.party(json!({})).await;
    let refused = complaint(server.command().args(["admin", "promote", &guest.id()])).await;
    assert!(refused.contains("An admin needs a password"), "{refused}");
    Admin::promote(&server).await;
    server.restart(&[]).await;
    assert!(!server.banner.contains("promote"), "{}", server.banner);
}

#[tokio::test]
async fn an_admin_cannot_shut_another_out_or_make_one() {
    let server = Server::start().await;
    let (admin, other) = (Admin::promote(&server).await, registered(&server, "Other").await);
    let attempt = async |action: &str, subject: String| {
        let (status, body) =
            admin.attempt(&server, json!({"action": action, "subject": subject})).await;
        json!([status, body["key"]])
    };
    assert_eq!(attempt("promote", other.id()).await, json!([400, null]));
    server.run(&["admin", "promote", "Other"]).await;
    assert_eq!(attempt("ban", other.id()).await, json!([409, "is_admin"]));
    server.run(&["admin", "demote", "Other"]).await;
    let demotion = admin.get(&server, "log").await["entries"][0]["id"].to_string();
    assert_eq!(attempt("undo", demotion).await, json!([409, "cannot_undo"]));
}
