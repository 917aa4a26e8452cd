use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, RgbaImage};

use crate::support::*;

/// Red on the left and blue on the right.
pub(crate) fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let colour = |x, y| if x < width / 2 { Rgb([255, (y % 7) as u8, 0]) } else { Rgb([0, 0, 255]) };
    let mut file = Cursor::new(vec![]);
    RgbImage::from_fn(width, height, colour).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub(crate) async fn fetch(server: &Server, picture: &Value) -> Option<Vec<u8>> {
    let id = picture.as_str().unwrap().strip_prefix("photo:").unwrap();
    let response = server.get(&format!("/api/photos/{id}")).await.error_for_status().ok()?;
    Some(response.bytes().await.unwrap().into())
}

/// A JPEG as a phone held upright saves it: turned by its EXIF, with a secret and a thumbnail's end.
fn from_a_phone() -> Vec<u8> {
    let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0GPS secret\xFF\xD9";
    let jpeg = picture(256, 128, ImageFormat::Jpeg);
    [&jpeg[..2], &[0xFF, 0xE1, 0, exif.len() as u8 + 2], exif, &jpeg[2..], b"trailing secret"]
        .concat()
}

#[tokio::test]
async fn a_photo_reaches_the_room_upright_and_without_its_metadata() {
    let server = Server::start().await;
    let (host, mut friend, code) = server.seated().await;
    let (status, answer) = upload(&server, &host, &code, from_a_phone()).await;
    assert_eq!(
        (status, &friend.expect("room").await["settings"]["picture"]),
        (200, &answer["picture"])
    );
    let served = fetch(&server, &answer["picture"]).await.unwrap();
    assert!(!served.windows(4).any(|bytes| bytes == b"Exif" || bytes == b"secr"));
    let upright = image::load_from_memory(&served).unwrap().into_rgb8();
    assert_eq!(upright.dimensions(), (128, 256));
    assert!(upright.get_pixel(64, 10)[0] > 200 && upright.get_pixel(64, 250)[2] > 200);
}

#[tokio::test]
async fn each_photo_replaces_the_last_and_goes_when_the_room_stops_showing_it() {
    let server = Server::start().await;
    let (mut host, _friend, code) = server.seated().await;
    let mut clear = Cursor::new(vec![]);
    RgbaImage::new(8, 8).write_to(&mut clear, ImageFormat::Png).unwrap();
    let (_, first) = upload(&server, &host, &code, clear.into_inner()).await;
    let served =
        image::load_from_memory(&fetch(&server, &first["picture"]).await.unwrap()).unwrap();
    assert_eq!(served.into_rgb8().get_pixel(0, 0).0, [255; 3], "transparent becomes white");

    let (_, second) = upload(&server, &host, &code, picture(2048, 16, ImageFormat::WebP)).await;
    assert_eq!(fetch(&server, &first["picture"]).await, None);
    assert!(fetch(&server, &second["picture"]).await.is_some());
    assert_eq!(host.refused(json!({"type": "configure", "listed": true})).await, "bad_value");
    assert_eq!(
        host.refused(json!({"type": "create", "picture": second["picture"]})).await,
        "bad_value"
    );
    host.enter(json!({"type": "configure", "picture": "fox"})).await;
    assert_eq!(fetch(&server, &second["picture"]).await, None);
}

#[tokio::test]
async fn anything_else_is_refused_with_its_cause() {
    let server = Server::start().await;
    let (host, mut friend, code) = server.seated().await;
    let cut = |file: Vec<u8>| file[..file.len() * 3 / 4].to_vec();
    let mut jpeg_bomb = picture(16, 16, ImageFormat::Jpeg);
    let frame = jpeg_bomb.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg_bomb[frame + 5..frame + 9].fill(0x7F);
    let small_canvas = b"VP8X\x0A\0\0\0\0\0\0\0\x0F\0\0\x0F\0\0";
    let huge_frame = b"VP8 \x0A\0\0\0\x10\0\0\x9D\x01\x2A\xFF\x3F\xFF\x3F";
    let webp_bomb = [b"RIFF\x28\0\0\0WEBP", &small_canvas[..], huge_frame].concat();
    for (file, status, cause) in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(), 400, "not a JPEG, PNG or WebP"),
        (b"GIF89a".to_vec(), 400, "not a JPEG, PNG or WebP"),
        (vec![], 400, "not a JPEG, PNG or WebP"),
        (cut(from_a_phone()), 400, "cut short"),
        (cut(picture(256, 256, ImageFormat::Png)), 400, "cut short"),
        (cut(picture(256, 256, ImageFormat::WebP)), 400, "cut short"),
        (picture(2049, 8, ImageFormat::Png), 413, "2048 pixels"),
        (picture(8, 2049, ImageFormat::WebP), 413, "2048 pixels"),
        (jpeg_bomb, 413, "2048 pixels"),
        (webp_bomb, 413, "2048 pixels"),
        (vec![0; 2 * 1024 * 1024 + 1], 413, "2 MB"),
    ] {
        let (found, error) = upload(&server, &host, &code, file).await;
        assert!(
            found == status && error["message"].as_str().unwrap().contains(cause),
            "{cause}: {found} {error}"
        );
    }
    friend.assert_quiet().await;
}

#[tokio::test]
async fn only_the_host_of_an_unlisted_room_uploads_and_only_while_there_is_space() {
    let server = Server::with(&["--photo-memory-mib", "0"]).await;
    let (mut host, mut friend, code) = server.seated().await;
    let file = || picture(8, 8, ImageFormat::Png);
    assert_eq!(upload(&server, &friend, &code, file()).await.0, 403);
    assert_eq!(upload(&server, &host, &json!("AAAAAAAAA"), file()).await.0, 404);
    assert_eq!(upload(&server, &host, &code, file()).await.1["code"], "busy");
    host.enter(json!({"type": "configure", "listed": true})).await;
    assert_eq!(upload(&server, &host, &code, file()).await.1["code"], "bad_value");
    friend.welcome["token"] = json!("forged");
    assert_eq!(upload(&server, &friend, &code, file()).await.0, 401);
}

#[tokio::test]
async fn a_replay_does_not_lead_to_the_photo() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.seated().await;
    let photo = upload(&server, &host, &code, picture(64, 64, ImageFormat::Png)).await.1;
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    let result = host.beat(&mut friend, &deal).await;
    let races = server.json(&format!("/api/players/{}/races", host.id())).await;
    assert_eq!(races["races"][0]["picture"], "numbers");
    assert_eq!(server.replay(&result).await["picture"], "numbers");
    assert!(fetch(&server, &photo["picture"]).await.is_some(), "the room still shows it");
}

#[tokio::test]
async fn a_stranger_who_watched_a_listed_room_is_not_told_its_later_photo() {
    let server = Server::start().await;
    let ([mut host, mut friend], code) = server.party(json!({"listed": true})).await;
    let mut stranger = server.guest().await;
    stranger.watch(&code).await;
    host.enter(json!({"type": "configure", "listed": false})).await;
    let picture = upload(&server, &host, &code, noise(8)).await.1["picture"].clone();
    friend.until(|room| room["settings"]["picture"] == picture).await;
    // On a cluster, each node answers in its turn.
    for _ in 0..3 {
        assert!(fetch(&server, &picture).await.is_some());
    }
    host.enter(json!({"type": "lock"})).await;
    let seen = stranger.until(|room| room["locked"] == true).await;
    for room in [seen, server.guest().await.watch(&code).await] {
        let shown = json!([room["settings"]["picture"], room["once_listed"]]);
        assert_eq!(shown, json!(["numbers", true]));
    }
}
