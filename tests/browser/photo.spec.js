import { expect, test } from "./support/fixtures.js";

/** An EXIF segment with one tag, orientation 6: to be shown turned a quarter clockwise. */
const TURNED = "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000";

/** Runs in the page: a JPEG whose quarters, as stored, are red, green / blue, yellow. */
function drawQuarters([width, height]) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  ["#f00", "#0f0", "#00f", "#ff0"].forEach((colour, index) => {
    pen.fillStyle = colour;
    pen.fillRect(((index % 2) * width) / 2, ((index >> 1) * height) / 2, width / 2, height / 2);
  });
  // A black band along one short side, which a central crop leaves out.
  pen.fillStyle = "#000";
  pen.fillRect(0, 0, width / 10, height);
  return canvas.toDataURL("image/jpeg").split(",")[1];
}

async function turnedPhoto(page, width, height) {
  const jpeg = Buffer.from(await page.evaluate(drawQuarters, [width, height]), "base64");
  const exif = Buffer.from(TURNED.replaceAll(" ", ""), "hex");
  return Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
}

/** Runs in the page: an image's size, and the colours near its four corners. */
async function inspect(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const pen = new OffscreenCanvas(20, 20).getContext("2d");
  pen.drawImage(image, 0, 0, 20, 20);
  const corners = [0, 1, 2, 3].map((index) => {
    const { data } = pen.getImageData((index % 2) * 19, (index >> 1) * 19, 1, 1);
    return [0, 1, 2].map((channel) => (data[channel] > 127 ? "f" : "0")).join("");
  });
  return { width: image.width, height: image.height, corners };
}

const UPRIGHT = ["00f", "f00", "ff0", "0f0"];
/** With the black band, which is now along the top. */
const WHOLE = ["000", "000", "ff0", "0f0"];

async function expectUprightOnBoard({ page, ownBoard }) {
  await expect(ownBoard).toHaveAttribute("data-picture", "shown");
  const face = ownBoard.locator(".tile-face").first();
  const background = await face.evaluate((element) => getComputedStyle(element).backgroundImage);
  const { width, height, corners } = await page.evaluate(inspect, /"(.*)"/.exec(background)[1]);
  expect([width / height, corners]).toEqual([1, UPRIGHT]);
}

test("a picked photo stands upright, is cropped, and is sent nowhere", async ({ visit }) => {
  const ada = await visit("/practice");
  const buffer = await turnedPhoto(ada.page, 800, 600);
  await ada.button("Puzzle").click();
  const sent = [];
  ada.page.on("request", (request) => request.postDataBuffer() && sent.push(request.url()));
  await ada.page
    .getByLabel("Your photo")
    .setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer });
  await expectUprightOnBoard(ada);
  expect(sent).toEqual([]);
});

/** Runs in the page: hands it a file as a drop or a paste does. */
function hand([gesture, bytes]) {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "photo.jpg", { type: "image/jpeg" }));
  const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  const event =
    gesture === "drop" ? new DragEvent(gesture, init) : new ClipboardEvent(gesture, init);
  document.querySelector(".board").dispatchEvent(event);
}

for (const gesture of ["drop", "paste"]) {
  test(`a photo comes by ${gesture}, and a bad file is refused with its cause`, async ({
    visit,
  }) => {
    const ada = await visit("/practice");
    await expect(ada.ownBoard).toBeVisible();
    await ada.page.evaluate(hand, [gesture, [...Buffer.from("plain text")]]);
    await ada.expectText("That file is not a JPEG, PNG or WebP picture.");
    await ada.page.evaluate(hand, [gesture, [0xff, 0xd8, 0xff, 0]]);
    await ada.expectText("That picture is damaged");
    await ada.page.evaluate(hand, [gesture, [...(await turnedPhoto(ada.page, 200, 150))]]);
    await expectUprightOnBoard(ada);
  });
}

test("a 48-megapixel photo is turned and shrunk", async ({ visit }) => {
  const { page } = await visit("/practice");
  const photo = (await turnedPhoto(page, 8000, 6000)).toString("base64");
  const url = await page.evaluate(async (base64) => {
    const { preparePhoto } = await loadModule("js/pictures/photo.js");
    const file = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    return URL.createObjectURL(await preparePhoto(file, { maxSide: 1000 }));
  }, photo);
  expect(await page.evaluate(inspect, url)).toEqual({ width: 750, height: 1000, corners: WHOLE });
});

async function upload(host, width, height) {
  const buffer = await turnedPhoto(host.page, width, height);
  await host.invite();
  await host.button("Room settings").click();
  await host.page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer });
  await host.button("Save").click();
}

test("a host's 48-megapixel photo is taken whole, to suit a board of any shape", async ({
  visit,
}) => {
  const host = await visit();
  await upload(host, 8000, 6000);
  await host.expectText("3×3 · Photo");
  const src = await host.page.locator('img[src*="api/photos/"]').first().getAttribute("src");
  const expected = { width: 1536, height: 2048, corners: WHOLE };
  expect(await host.page.evaluate(inspect, src)).toEqual(expected);
  async function cornersOn(width, height) {
    const crop = async ([src, size]) =>
      (await loadModule("js/board/picture.js")).croppedPicture(src, size);
    const cropped = await host.page.evaluate(crop, [src, { width, height }]);
    return (await host.page.evaluate(inspect, cropped.url)).corners;
  }
  expect([await cornersOn(3, 3), await cornersOn(3, 4)]).toEqual([UPRIGHT, WHOLE]);
});

test.describe("when the server refuses a photo", () => {
  test.use({ expectedErrors: /status of 4\d\d/ });

  test("the dialog gives its reason, and Save can be tried again", async ({ visit }) => {
    const host = await visit();
    const spoil = (route) => route.continue({ postData: "<svg/>" });
    await host.page.route("**/photo", spoil, { times: 1 });
    const answer = host.page.waitForResponse("**/photo");
    await upload(host, 400, 300);
    await host.expectText((await (await answer).json()).message);
    await host.button("Save").click();
    await host.expectText("3×3 · Photo");
  });
});
