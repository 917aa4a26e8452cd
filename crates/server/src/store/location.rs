//! Where a database is, how to reach it, and how to say why it cannot be used.

use std::fmt;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{AnyConnection, Connection};

use super::Backend;
use crate::config::Database;

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const CORRUPT: &str =
    "the file is corrupt or is no SQLite database; restore it from a backup";

pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    pub(crate) fn of(database: &Database) -> Result<Self, String> {
        match database.database_url.as_deref().filter(|url| !url.is_empty()) {
            Some(url) => Self::postgres(url),
            None => Ok(Self::Sqlite(database.data_dir.join("tilerace.db"))),
        }
    }

    /// Checked here and not by a flag's reader, whose complaint would repeat a password.
    pub(crate) fn postgres(url: &str) -> Result<Self, String> {
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err("A database's URL must begin with postgres://; SQLite needs none.".into());
        }
        Ok(Self::Postgres(url.into()))
    }

    pub(super) fn backend(&self) -> Backend {
        match self {
            Self::Sqlite(_) => Backend::Sqlite,
            Self::Postgres(_) => Backend::Postgres,
        }
    }

    /// SQLite is never opened read-only, since it could not then roll back what a crash left half
    /// done. A file that may not be written can still be read.
    pub(super) fn url(&self) -> String {
        self.url_with("rw")
    }

    /// `mode` is SQLite's: `rw`, or `rwc` to create the file.
    fn url_with(&self, mode: &str) -> String {
        match self {
            Self::Sqlite(path) => {
                format!(
                    "sqlite:{}?mode={mode}",
                    percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)
                )
            }
            Self::Postgres(url) => url.clone(),
        }
    }

    pub(super) async fn connect(&self) -> Result<AnyConnection, String> {
        if let Self::Sqlite(path) = self {
            // SQLite says why, if it cannot be made. It gives its other files the same mode.
            let _ = create_private(path);
        }
        self.connect_as("rwc").await
    }

    pub(super) async fn connect_to_existing(&self) -> Result<AnyConnection, String> {
        match self {
            Self::Sqlite(path) if !path.is_file() => Err(self.unusable("there is no such file")),
            _ => self.connect_as("rw").await,
        }
    }

    async fn connect_as(&self, mode: &str) -> Result<AnyConnection, String> {
        sqlx::any::install_default_drivers();
        match tokio::time::timeout(CONNECT_TIMEOUT, AnyConnection::connect(&self.url_with(mode)))
            .await
        {
            Ok(connected) => connected.map_err(|error| self.unusable(&describe(error))),
            Err(_) => Err(self.unusable("it does not answer")),
        }
    }

    pub(super) fn unusable(&self, cause: &str) -> String {
        format!("{self} cannot be used because {cause}.")
    }

    /// Makes sure that a SQLite file can be written, and keeps every other server away from it
    /// for as long as the returned file is open.
    pub(crate) fn lock(&self) -> Result<Option<File>, String> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        let folder = path.parent().unwrap_or(Path::new("."));
        let open = |path: &Path, create| OpenOptions::new().append(true).create(create).open(path);
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let lock = private
            .recursive(true)
            .create(folder)
            .and_then(|()| open(&path.with_extension("lock"), true))
            .and_then(|lock| if path.exists() { open(path, false).and(Ok(lock)) } else { Ok(lock) })
            .map_err(|error| unwritable(folder, &error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::Error(error)) => Err(unwritable(folder, &error)),
            Err(TryLockError::WouldBlock) => Err(format!(
                "Another Tilerace server is using {}; stop it first, or give a second server its own --data-dir.",
                path.display()
            )),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "The database {}", path.display()),
            Self::Postgres(_) => f.write_str("The PostgreSQL database"),
        }
    }
}

/// A database or a backup holds password hashes and the codes of open rooms.
fn create_private(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

fn unwritable(folder: &Path, error: &io::Error) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let folder = folder.display();
    #[cfg(unix)]
    if error.kind() == io::ErrorKind::PermissionDenied {
        let user = rustix::process::geteuid().as_raw();
        return format!(
            "User id {user} may not write to the data folder {folder}; run `chown -R {user} {folder}` \
             (under Docker, on the host's folder that is mounted there), or choose another --data-dir."
        );
    }
    format!("The data folder {folder} cannot be written ({error}); choose another --data-dir.")
}

/// The end of a sentence that begins "… because".
pub(super) fn describe(error: sqlx::Error) -> String {
    let text = error.to_string().replace('\n', " ");
    if text.contains("not a database") || text.contains("malformed") {
        CORRUPT.into()
    } else if super::postgres::is_taken(&error) {
        text
    } else {
        format!("of an {text}")
    }
}
