/** Far enough apart that no flat fill, and no random one, passes for them. */
const COLOURS = [
  [224, 32, 32],
  [32, 224, 32],
  [32, 32, 224],
  [224, 224, 32],
];
const STRIPE_PX = 4;
/** Some browsers add faint noise against fingerprinting, which does a picture no harm. */
const TOLERANCE = 12;

/**
 * Whether a canvas gives back what was drawn on it. Firefox's `privacy.resistFingerprinting`, Tor
 * Browser and some extensions hand out junk with no error. Ask each time: a person can allow a site
 * while its page is open.
 */
export function canReadCanvas() {
  const side = STRIPE_PX * COLOURS.length;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return false;
  COLOURS.forEach((colour, stripe) => {
    pen.fillStyle = `rgb(${colour.join(" ")})`;
    pen.fillRect(0, stripe * STRIPE_PX, side, STRIPE_PX);
  });
  try {
    return pen.getImageData(0, 0, side, side).data.every((value, index) => {
      const row = Math.floor(index / 4 / side);
      const drawn = COLOURS[Math.floor(row / STRIPE_PX)][index % 4] ?? 255;
      return Math.abs(value - drawn) <= TOLERANCE;
    });
  } catch {
    return false;
  }
}
