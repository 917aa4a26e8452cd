//! `tilerace backup`, `restore` and `copy`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use tempfile::TempDir;

use super::Failure;
use crate::config::Database;
use crate::serve::Signals;
use crate::store::{Location, transfer};

const SCRATCH_PREFIX: &str = ".tilerace-backup-";
const LOCK: &str = "lock";

#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// The backup, a SQLite file whichever database it comes from
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub(super) struct CopyArgs {
    /// The postgres:// URL of an empty database
    #[arg(long, env = "TILERACE_COPY_TO", hide_env_values = true)]
    to: String,
    #[command(flatten)]
    database: Database,
}

pub(super) async fn backup(FileArgs { file, database }: FileArgs) -> Result<(), Failure> {
    let source = Location::of(&database)?;
    if file.exists() {
        return Err(format!("{} exists already; choose a new name.", file.display()).into());
    }
    let mut signals = Signals::listen()?;
    // A file under the final name is always a whole backup.
    let cannot_write = |error: io::Error| format!("{} cannot be written: {error}.", file.display());
    let scratch = Scratch::beside(&file).map_err(cannot_write)?;
    let partial = scratch.folder.path().join("partial.db");
    let target = Location::Sqlite(partial.clone());
    let rows = tokio::select! {
        rows = with_progress(&source, &target) => rows?,
        () = signals.next() => return Err("The backup was interrupted, and nothing is saved.".into()),
    };
    fs::rename(partial, &file).map_err(cannot_write)?;
    Ok(writeln!(io::stdout(), "Saved {rows} rows in {}", file.display())?)
}

/// A folder for a backup while it is written, which goes when this is dropped.
struct Scratch {
    /// Held by a backup that is running.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Also removes those that a backup left behind when it was killed.
    fn beside(file: &Path) -> io::Result<Self> {
        let file = std::path::absolute(file)?;
        let parent = file.parent().unwrap_or(&file);
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let is_left =
                || File::open(entry.path().join(LOCK)).is_ok_and(|l| l.try_lock().is_ok());
            if entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX) && is_left() {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Some network drives have no locks. Nothing is ever taken for left behind on those.
        let _ = lock.try_lock();
        Ok(Self { _lock: lock, folder })
    }
}

pub(super) async fn restore(FileArgs { file, database }: FileArgs) -> Result<(), Failure> {
    let target = Location::of(&database)?;
    let _no_server = target.lock()?;
    let rows = with_progress(&Location::Sqlite(file), &target).await?;
    Ok(writeln!(io::stdout(), "Restored {rows} rows")?)
}

pub(super) async fn copy(CopyArgs { to, database }: CopyArgs) -> Result<(), Failure> {
    let (source, target) = (Location::of(&database)?, Location::postgres(&to)?);
    // What a running server wrote after the copy would be left behind.
    let _no_server = source.lock()?;
    let rows = with_progress(&source, &target).await?;
    Ok(writeln!(io::stdout(), "Copied {rows} rows")?)
}

async fn with_progress(from: &Location, to: &Location) -> Result<u64, String> {
    let style = ProgressStyle::with_template(
        "{msg:10} {wide_bar} {human_pos}/{human_len} rows, {eta} left",
    );
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let report = |table: &str, done, total| {
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(table.to_owned());
    };
    let copied = transfer(from, to, &report).await;
    bar.finish_and_clear();
    copied
}
