//! Decodes a stranger's file within limits, and encodes its pixels afresh.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    Rgb, RgbImage,
};
use tilerace_core::refusal;
use tilerace_core::wire::Refusal;

use super::container;

pub(super) const MAX_SIDE: u32 = 2048;
/// Twice the largest allowed picture, at 16 bits for each of four channels.
const MAX_DECODER_BYTES: u64 = 64 * 1024 * 1024;
const QUALITY: u8 = 85;

pub(super) fn to_plain_jpeg(upload: &[u8]) -> Result<Vec<u8>, Refusal> {
    let format = match image::guess_format(upload) {
        Ok(ImageFormat::Jpeg) => container::check_jpeg(upload).map(|()| ImageFormat::Jpeg)?,
        Ok(ImageFormat::Png) => container::check_png(upload).map(|()| ImageFormat::Png)?,
        Ok(ImageFormat::WebP) => container::check_webp(upload).map(|()| ImageFormat::WebP)?,
        _ => {
            return Err(refusal!(
                BadValue,
                "photo_format",
                "That file is not a JPEG, PNG or WebP picture."
            ));
        }
    };
    let picture = decode(upload, format).map_err(|error| match error {
        ImageError::Limits(_) => too_large(),
        _ => damaged(),
    })?;
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(&picture.into_rgb8())
        .or(Err(damaged()))?;
    jpeg.shrink_to_fit();
    Ok(jpeg)
}

fn decode(upload: &[u8], format: ImageFormat) -> Result<DynamicImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(upload), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    // The orientation is metadata, which is about to be lost.
    let orientation = decoder.orientation()?;
    // Turning makes a copy, so it comes after the pixels have shrunk to three bytes.
    let mut picture = DynamicImage::from(on_white(DynamicImage::from_decoder(decoder)?));
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// JPEG has no transparency, and dropping it would reveal whatever colours it hid.
fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|colour| (colour * alpha / 255 + 255 - alpha) as u8))
    })
}

pub(super) fn damaged() -> Refusal {
    refusal!(BadValue, "photo_damaged", "That picture is damaged or cut short.")
}

pub(super) fn too_large() -> Refusal {
    refusal!(
        TooLarge,
        "photo_pixels",
        "A photo has at most {count} pixels on each side.",
        count = MAX_SIDE
    )
}
