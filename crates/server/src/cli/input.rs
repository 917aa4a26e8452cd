//! Text files as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file or else standard input, as UTF-8 with no byte-order mark. Windows and spreadsheets also
/// save UTF-16, which such a mark reveals.
pub(super) fn open(path: Option<&Path>) -> Result<impl Read + Send + use<>, String> {
    let source: Box<dyn Read + Send> = match path {
        Some(path) => Box::new(
            File::open(path)
                .map_err(|error| format!("{} cannot be read: {error}.", path.display()))?,
        ),
        None => Box::new(io::stdin()),
    };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source))
}
