//! Running a server, from `/admin` and from the command line.

mod actions;
mod command_line;
mod notices;
mod pruning;
mod reports;
mod roles;
mod takedowns;

use crate::accounts::registered;
use crate::support::*;

/// An admin called Head.
pub(crate) struct Admin(pub(crate) Peer);

impl Admin {
    pub(crate) async fn promote(server: &Server) -> Self {
        let peer = registered(server, "Head").await;
        assert_eq!(server.run(&["admin", "promote", "head"]).await, "Head can use /admin");
        Self(peer)
    }

    pub(crate) async fn get(&self, server: &Server, route: &str) -> Value {
        let path = format!("/api/admin/{route}");
        let (status, body) = server.call("GET", &path, &self.0.token(), Value::Null).await;
        assert_eq!(status, 200, "{body}");
        body
    }

    pub(crate) async fn attempt(&self, server: &Server, form: Value) -> (u16, Value) {
        server.call("POST", "/api/admin/actions", &self.0.token(), form).await
    }

    /// Gives the entry in the audit log. It must succeed.
    pub(crate) async fn send(&self, server: &Server, form: Value) -> Value {
        let (status, body) = self.attempt(server, form).await;
        assert_eq!(status, 200, "{body}");
        body["entry"].clone()
    }

    /// Presses the button twice, of which only the first may change anything.
    pub(crate) async fn act(&self, server: &Server, action: &str, subject: &str) -> Value {
        let form = json!({"action": action, "subject": subject});
        let entry = self.send(server, form.clone()).await;
        assert!(entry.is_object(), "{form} has changed nothing");
        assert_eq!(self.send(server, form).await, Value::Null);
        entry
    }

    pub(crate) async fn undo(&self, server: &Server, entry: &Value) -> Value {
        let undoing = self.act(server, "undo", &entry["id"].to_string()).await;
        assert_eq!(undoing["undoes"], entry["id"]);
        undoing
    }

    pub(crate) async fn queue(&self, server: &Server, fields: &[&str]) -> Value {
        columns(&self.get(server, "queue").await["cases"], fields)
    }
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
