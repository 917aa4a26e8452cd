//! Checks that the decoders leave out. They paint over a missing end, and the WebP decoder
//! allocates for the size that a frame claims before it compares that with the canvas.

use tilerace_core::refusal;
use tilerace_core::wire::Refusal;

use super::recode::{MAX_SIDE, damaged, too_large};

fn has(bytes: &[u8], wanted: &[u8]) -> Result<(), Refusal> {
    bytes.windows(wanted.len()).any(|window| window == wanted).then_some(()).ok_or_else(damaged)
}

/// The end marker must come after the first scan begins. One before it belongs to a thumbnail,
/// and phones append other data after it.
pub(super) fn check_jpeg(file: &[u8]) -> Result<(), Refusal> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: &[u8] = &[0xFF, 0xD9];
    let mut at = 2;
    loop {
        match file.get(at..).unwrap_or_default() {
            [0xFF, START_OF_SCAN, scans @ ..] => return has(scans, END_OF_IMAGE),
            [0xFF, 0xFF, ..] => at += 1,
            &[0xFF, _, high, low, ..] => at += 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return Err(damaged()),
        }
    }
}

pub(super) fn check_png(file: &[u8]) -> Result<(), Refusal> {
    has(file, b"\0\0\0\0IEND")
}

pub(super) fn check_webp(file: &[u8]) -> Result<(), Refusal> {
    let (_, riff, _) = split_chunk(file).ok_or_else(damaged)?;
    let mut rest = riff.get(4..).unwrap_or_default();
    while !rest.is_empty() {
        let (name, body, after) = split_chunk(rest).ok_or_else(damaged)?;
        match (name, body) {
            (b"ANMF", _) => {
                return Err(refusal!(BadValue, "photo_animated", "A photo cannot be animated."));
            }
            (b"VP8 ", &[_, _, _, _, _, _, w0, w1, h0, h1, ..]) => {
                let side = |bytes| u32::from(u16::from_le_bytes(bytes) & 0x3FFF);
                if side([w0, w1]).max(side([h0, h1])) > MAX_SIDE {
                    return Err(too_large());
                }
            }
            _ => {}
        }
        rest = after;
    }
    Ok(())
}

/// A RIFF chunk's name and body, and what follows its padding.
fn split_chunk(bytes: &[u8]) -> Option<(&[u8; 4], &[u8], &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some((name, body, rest.get(body.len() % 2..).unwrap_or_default()))
}
