//! libfaketime sets a server's date while it runs, and leaves its other clocks alone.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use tokio::process::Command;

use super::Server;

pub(crate) struct SettableDate(PathBuf);

impl SettableDate {
    /// Takes how far ahead it is, such as `+3d`.
    pub(crate) fn set(&self, ahead: &str) {
        std::fs::write(self.0.with_extension("new"), ahead).unwrap();
        std::fs::rename(self.0.with_extension("new"), &self.0).unwrap();
    }

    /// It runs on from there.
    pub(crate) fn go_to(&self, moment: jiff::Timestamp) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
        self.set(&format!("{:+}", moment.as_second() - now));
    }
}

/// A killed server leaves libfaketime's semaphore behind, named after its process id. `faketime`
/// fails when it is given that id, so it gets several tries.
fn library() -> String {
    let ask = |_| {
        let output = std::process::Command::new("faketime")
            .args(["-m", "now", "printenv", "LD_PRELOAD"])
            .output()
            .expect("faketime is installed; tests/run does that");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    (0..20).find_map(ask).expect("faketime names its library")
}

pub(crate) fn with_a_settable_date(server: &Server, ahead: &str) -> (Command, SettableDate) {
    let (mut command, file) = (server.command(), server.data.path().join("date"));
    std::fs::write(&file, ahead).unwrap();
    command.env("LD_PRELOAD", library());
    command.env("FAKETIME_TIMESTAMP_FILE", &file).env("FAKETIME_NO_CACHE", "1");
    command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    (command, SettableDate(file))
}

/// The zone where it is about noon, so that no day turns during a test.
pub(crate) fn zone_at_noon() -> String {
    format!("Etc/GMT{:+}", jiff::Timestamp::now().as_second() / 3600 % 24 - 12)
}
