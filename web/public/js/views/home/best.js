import { t } from "../../i18n/index.js";
import { followRoute } from "../../session/follow.js";
import { setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";

/** @import { Profile } from "../profile/figures.js" */

const REFRESH_MS = 10 * 60_000;

/**
 * Shows the player's best time in any race at the chosen size.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {HTMLElement} element
 * @returns {() => void} To be called when the size has changed.
 */
export function ownBest(context, size, element) {
  /** @type {Profile["sizes"]} */
  let sizes = {};

  function draw() {
    const ms = sizes[size()]?.best.time?.time_ms;
    setText(element, ms ? t("home.best", { size: formatSize(size()), time: formatTime(ms) }) : "");
  }

  followRoute(context, {
    path: () => `api/players/${context.connection.player?.id}`,
    everyMs: () => REFRESH_MS,
    show(/** @type {Profile} */ profile) {
      ({ sizes } = profile);
      draw();
    },
  });
  return draw;
}
