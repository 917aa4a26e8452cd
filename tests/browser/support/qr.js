import jsQR from "jsqr";

/** Runs in the page: an image's pixels, at a size that a scanner can read. */
async function pixelsOf(image) {
  await image.decode();
  const pen = new OffscreenCanvas(160, 160).getContext("2d");
  pen.drawImage(image, 0, 0, 160, 160);
  return [...pen.getImageData(0, 0, 160, 160).data].join();
}

/** What a phone's camera reads from the image of a QR code. */
export async function scan(image) {
  const pixels = await image.evaluate(pixelsOf);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), 160, 160).data;
}
