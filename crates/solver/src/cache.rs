//! Keeps the 4x4 tables in a file: a header, the tables, and a CRC-32 of both.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tilerace_core::Size;

use crate::patterns::{Group, Patterns};

/// Names the format and the groups, so that tables of another shape are never taken for these.
fn header(groups: &[Group]) -> String {
    format!("tilerace pattern tables 1 {groups:?}\n")
}

fn checksum(header: &[u8], table: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(table);
    hasher.finalize().to_le_bytes()
}

/// None unless the file is there, whole and of this shape.
pub(crate) fn load(path: &Path, size: Size) -> Option<Patterns> {
    let mut file = File::open(path).ok()?;
    let Patterns { groups, mut table, .. } = Patterns::blank(size);
    let expected = header(&groups);
    let (mut header, mut sum) = (vec![0; expected.len()], [0; 4]);
    [&mut header[..], &mut table[..], &mut sum[..]]
        .into_iter()
        .try_for_each(|part| file.read_exact(part))
        .ok()?;
    (header == expected.as_bytes() && sum == checksum(&header, &table)).then_some(Patterns {
        size,
        groups,
        table,
    })
}

pub(crate) fn save(path: &Path, patterns: &Patterns) -> io::Result<()> {
    let header = header(&patterns.groups);
    let parts = [header.as_bytes(), &patterns.table, &checksum(header.as_bytes(), &patterns.table)];
    // Another process may be reading the file, or writing it too.
    let partial = path.with_extension(format!("{}.partial", std::process::id()));
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create(&partial)
        .and_then(|mut file| parts.iter().try_for_each(|part| file.write_all(part)))
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| _ = fs::remove_file(&partial))
}
