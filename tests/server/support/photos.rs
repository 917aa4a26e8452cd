use image::{ImageFormat, RgbImage};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Peer, Server, Value};

pub(crate) async fn upload(
    server: &Server,
    peer: &Peer,
    code: &Value,
    file: Vec<u8>,
) -> (u16, Value) {
    upload_to(server, peer, &format!("/api/rooms/{}/photo", code.as_str().unwrap()), file).await
}

pub(super) async fn upload_to(
    server: &Server,
    peer: &Peer,
    path: &str,
    file: Vec<u8>,
) -> (u16, Value) {
    let request = reqwest::Client::new().put(server.url(path));
    let request = request.bearer_auth(peer.token().as_str().unwrap());
    let response = request.body(file).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}

/// A square PNG of three bytes a pixel, which no encoder can make small.
pub(crate) fn noise(side: u32) -> Vec<u8> {
    let (mut rng, mut file) = (StdRng::seed_from_u64(1), std::io::Cursor::new(vec![]));
    let picture = RgbImage::from_fn(side, side, |_, _| image::Rgb(rng.random()));
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}
