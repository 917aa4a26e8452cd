//! `tilerace backup`, `restore` and `copy`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::config::Database;
use crate::store::{Location, create_private, transfer};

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
    // A file under the final name is always a whole backup.
    let partial = file.with_added_extension(format!("{}.partial", std::process::id()));
    let cannot_write = |error: io::Error| format!("{} cannot be written: {error}.", file.display());
    create_private(&partial).map_err(cannot_write)?;
    let copied = with_progress(&source, &Location::Sqlite(partial.clone())).await;
    let kept =
        copied.and_then(|rows| fs::rename(&partial, &file).map(|()| rows).map_err(cannot_write));
    let rows = kept.inspect_err(|_| _ = fs::remove_file(&partial))?;
    Ok(writeln!(io::stdout(), "Saved {rows} rows in {}", file.display())?)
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
